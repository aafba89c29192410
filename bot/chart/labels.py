"""Words on the sea: what a label holds, and how it is drawn."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.chart.canvas import Canvas
from bot.chart.colours import FIRE, FLASH, INK, SEA, WHITE, Colour, Livery
from bot.chart.layout import NEAR, Anchor, Layout, Request, Spot
from bot.chart.lettering import Type, width
from bot.chart.shapes import Rect, grown
from bot.chart.symbols import draw_emblem
from rules.core.scene import Hull
from rules.sea.geometry import Point

NAME, SMALL_NAME, NOTE, NUMBER = Type(42, True), Type(36, True), Type(36), Type(32, True)
_BAR, _RULED_BAR = 12, 22
_MOST_PIPS = 20


class Tag(NamedTuple):
    """The words of one label."""

    lines: tuple[str, ...]
    style: Type
    side: int
    backing: Literal["plate", "badge", "water"] = "water"  # for a ship, a shot, and anything else
    notes: tuple[str, ...] = ()
    damage: float = 0
    aside: str = ""  # a note short enough to follow the name
    pips: int = 0
    yours: bool = False

    @property
    def bar(self) -> int:
        """The height of the damage bar."""
        return _RULED_BAR if self.pips and self.style == NAME else _BAR if self.damage else 0

    @property
    def indent(self) -> int:
        """Room for the side's emblem, which only full-size names have."""
        return 34 if self.style == NAME else 0

    @property
    def padding(self) -> tuple[int, int]:
        return (0, 0) if self.backing == "water" else (12, 5) if self.style == NAME else (7, 2)

    @property
    def size(self) -> tuple[float, float]:
        wide = [width(line, self.style) + self.indent + width(self.aside, NOTE) for line in self.lines]
        wide += [width(note, NOTE) for note in self.notes]
        high = len(self.lines) * self.style.height + len(self.notes) * NOTE.height
        return max(*wide, 26) + 2 * self.padding[0], high + 2 * self.padding[1] + self.bar


class Label(NamedTuple):
    tag: Tag
    spot: Spot
    ship: str = ""


def damage_shown(hull: Hull) -> float:
    return min(hull.damage, 1) if hull.damage > 0 and hull.fate != "sunk" and hull.look != "ghost" else 0


def remark(tag: Tag, anchors: Sequence[Anchor], layout: Layout, reach: Sequence[int] = (8,)) -> Label | None:
    """Place a label by the first of its anchors that has room."""
    for anchor in anchors:
        if spot := layout.place(Request(anchor, tag.size), reach):
            return Label(tag, spot)
    return None


def laid_on(places: Sequence[Point], tag: Tag, layout: Layout, air: int) -> Label | None:
    """Place a label on the line that it describes, at the clearest of these places."""
    across, up = tag.size[0] / 2, tag.size[1] / 2
    rects = [(x - across, y - up, x + across, y + up) for x, y in places]
    clear = [rect for rect in rects if layout.is_clear(grown(rect, air))]
    if not clear:
        return None
    rect = min(clear, key=lambda rect: layout.clutter(grown(rect, air)) // 12)
    layout.reserve_words(rect)
    return Label(tag, Spot(rect, (rect[:2], rect[:2]), (0, 0)))


def draw_leader(canvas: Canvas, label: Label, livery: Livery) -> None:
    length = label.spot.choice[0]
    if length > NEAR[0] or label.tag.backing != "water":  # a short one could be read as a minus sign
        if label.spot.astray:
            canvas.line(label.spot.leader, WHITE, 11)
        canvas.line(label.spot.leader, livery.ink, 6 if label.spot.astray else 3.5)
    if label.ship and (label.spot.astray or length > NEAR[1]):  # a long one may pass other ships on its way
        canvas.disc(label.spot.leader[0], 10 if label.spot.astray else 7, livery.ink, WHITE, 2)


def draw_label(canvas: Canvas, label: Label, livery: Livery) -> None:
    tag, rect = label.tag, label.spot.rect
    left, top = rect[0] + tag.padding[0], rect[1] + tag.padding[1]
    ink, halo = WHITE if tag.backing == "badge" else livery.ink, SEA if tag.backing == "water" else None
    if tag.backing != "water":
        fill = FLASH if tag.yours else WHITE if tag.backing == "plate" else livery.ink
        canvas.plate(rect, fill, livery.ink)
    if tag.bar:
        bar = rect[0], rect[3] - tag.bar, rect[2], rect[3]
        draw_damage(canvas, bar, tag.damage, livery.ink, tag.pips if tag.bar == _RULED_BAR else 0)
    if tag.indent:
        draw_emblem(canvas, (left + 13, top + tag.style.height / 2), 12, livery)
    for line in tag.lines:
        x = left + tag.indent if tag.indent else (rect[0] + rect[2]) / 2
        canvas.write(
            line, (x, top + tag.style.height / 2), tag.style, ink, "left" if tag.indent else "centre", halo
        )
        top += tag.style.height
    canvas.write(tag.aside, (rect[2] - tag.padding[0], top - tag.style.height / 2 + 2), NOTE, INK, "right")
    for note in tag.notes:
        canvas.write(note, (left, top + NOTE.height / 2), NOTE, INK)
        top += NOTE.height


def draw_damage(canvas: Canvas, rect: Rect, share: float, edge: Colour = INK, pips: int = 0) -> None:
    left, top, right, bottom = rect
    canvas.plate(rect, WHITE, edge)
    if share:
        canvas.block((left + 1, top + 1, left + max((right - left) * share - 1, 5), bottom - 1), FIRE)
    for pip in range(1, pips if pips <= _MOST_PIPS else 0):
        x = left + (right - left) * pip / pips
        canvas.block((x - 1, top, x + 1, bottom), edge)
