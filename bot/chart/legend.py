"""The legend: each side, and each symbol that this chart uses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from PIL import Image

from bot.chart.canvas import Canvas, Surface
from bot.chart.colours import INK, LIVERIES, NEUTRAL, PAPER, Liveries, Livery
from bot.chart.frame import SEEN
from bot.chart.framing import WIDTH
from bot.chart.hulls import Figure, draw_fallen_mast, draw_hull
from bot.chart.labels import damage_shown, draw_damage
from bot.chart.lettering import Type, fitted, legible, width
from bot.chart.shapes import corners
from bot.chart.shores import draw_swatch
from bot.chart.symbols import draw_area, draw_emblem, draw_hold, draw_mark, draw_shot, draw_track
from rules.core.scene import Hull, Scene
from rules.sea.geometry import Point

MARGIN = 16
_ROW, _GAP = 46, 28
_SIDE, _SYMBOL = Type(36, True), Type(32)
_IN_LIVERY = "side", "area", "hull yours"
_ROUND = "large", "contact", "lost", "anchored", "aground", "fort"  # of the symbols for hulls
_WORDS = {
    "hull yours": "yours",
    "shot full": "broadside", "shot half": "half broadside", "shot arrow": "firing arrow",
    "shot past": "last turn's fire", "shot heard": "",
    "area sight": "in sight", "area identified": "identified", "area light": "lit",
    "area full": "all guns bear", "area half": "half bear", "area zone": "",
    "area smoke": "smoke", "area escape": "escape", "area goal": "to reach",
    "track sailed": "", "track planned": "planned", "track torpedo": "torpedo run",
    "track reckoning": "course held",
    "mark splash": "splash", "mark hit": "hit", "mark torpedo": "torpedo", "mark reckoning": "reckoning",
    "mark aim": "aim", "mark grapnel": "grappled", "mark aircraft": "aircraft", "mark flare": "star shell",
    "hull large": "large contact", "hull contact": "small contact", "hull lost": "last seen",
    "shore land": "", "shore shoal": "shoal", "shore danger": "too shallow for you", "mark goal": "",
    "hull anchored": "at anchor", "hull aground": "aground", "hull fort": "battery",
    "hull unseen": "there, but unseen", "hull expected": "to arrive",
    "hull reported": "reported", "hull ghost": "", "hull struck": "struck", "hull sunk": "sunk",
    "hull withdrawn": "withdrawn", "hull mast": "mast down", "hull damage": "damage",
}  # fmt: skip


class Item(NamedTuple):
    symbol: str  # "side", or a key of _WORDS
    words: str
    side: int = 0

    @property
    def style(self) -> Type:
        return _SIDE if self.symbol == "side" else _SYMBOL

    @property
    def indent(self) -> int:
        small = self.symbol.startswith(("mark", "area", "shore")) or self.symbol.split()[-1] in _ROUND
        return 34 if self.symbol == "side" else 50 if small else 82

    @property
    def width(self) -> int:
        return self.indent + width(self.words, self.style)


def side_name(name: str, side: int) -> str:
    return legible(name, f"Side {side + 1}")


def _symbols(scene: Scene) -> Iterator[str]:
    yield from (f"shot {shot.style}" for shot in scene.shots)
    yield from (f"area {area.style}" for area in scene.areas)
    yield from (f"track {track.style}" for track in scene.tracks)
    yield from (f"mark {mark.style}" for mark in scene.marks)
    yield from (f"shore {shore.style}" for shore in scene.shores)
    if past := scene.past:
        yield from ("shot past" for _ in past.shots)
        yield from ("mark hit" for shot in past.shots if shot.hit)
        yield from (f"mark {mark.style}" for mark in past.marks)
    for hull in scene.hulls:
        look = "large" if hull.look == "contact" and hull.large else hull.look
        yield f"hull {hull.fate if look == 'solid' else look}"
        if damage_shown(hull) or hull.pips:
            yield "hull damage"
        if hull.masts_down and hull.fate == "fighting":
            yield "hull mast"
        if hull.build == "fort" or (hull.hold and hull.fate == "fighting"):
            yield f"hull {hull.hold or 'fort'}"
        if hull.yours:
            yield "hull yours"


def symbols_used(scenes: Sequence[Scene]) -> list[Item]:
    """List the symbols in these scenes that want explaining, with their words."""
    used = {symbol for scene in scenes for symbol in _symbols(scene)}
    shaded = {f"area {area.style}": area.side for scene in scenes for area in scene.areas}
    shaded["hull yours"] = next((hull.side for hull in scenes[0].hulls if hull.yours), 0)
    words = _WORDS | {symbol: text for scene in reversed(scenes) for symbol, text in scene.legend}
    return [
        Item(symbol, words[symbol], shaded.get(symbol, 0))
        for symbol in _WORDS
        if symbol in used and words[symbol]
    ]


def legend_rows(scenes: Sequence[Scene], room: float) -> list[list[Item]]:
    """The sides of the first scene and the symbols of them all, in rows that fit."""
    sides = [
        Item(
            "side",
            fitted(side_name(name, side), _SIDE, room / (1 if len(scenes[0].sides) <= 3 else 2) - 160),
            side,
        )
        for side, name in enumerate(scenes[0].sides[: len(LIVERIES)])
    ]
    symbols = [
        item._replace(words=fitted(legible(item.words), _SYMBOL, room - 100)) for item in symbols_used(scenes)
    ]
    together = _in_rows(sides + symbols, room)
    return min(_in_rows(sides, room) + _in_rows(symbols, room), together, key=len)


def _in_rows(items: Sequence[Item], room: float) -> list[list[Item]]:
    rows: list[list[Item]] = []
    for item in items:
        if not rows or sum(other.width + _GAP for other in rows[-1]) + item.width > room:
            rows.append([])
        rows[-1].append(item)
    return rows


def model_hull(scene: Scene) -> Hull:
    """Make the ship that stands for any other in a legend."""
    steam = any(hull.build == "steam" for hull in scene.hulls)
    return Hull((0, 0), 90, 1, 1, 0, build="steam" if steam else "sail")


def draw_legend(
    rows: Sequence[Sequence[Item]], scene: Scene, liveries: Liveries, scale: float = 1
) -> Image.Image:
    """Draw the legend as a strip."""
    model = model_hull(scene)
    darkness = (scene.beliefs[0] if scene.beliefs else scene).darkness
    canvas = Canvas(WIDTH, len(rows) * _ROW + 6, PAPER, liveries.palette, scale)
    for index, row in enumerate(rows):
        x, y = MARGIN, _ROW * (index + 0.5)
        for item in row:
            livery = liveries[item.side] if item.symbol.startswith(_IN_LIVERY) else NEUTRAL
            _draw_symbol(canvas, item.symbol, (x, y), livery, model, darkness)
            canvas.write(
                item.words, (x + item.indent, y), item.style, livery.ink if item.symbol == "side" else INK
            )
            x += item.width + _GAP
    return canvas.finish()


def _draw_symbol(canvas: Canvas, symbol: str, at: Point, livery: Livery, model: Hull, darkness: str) -> None:
    (x, y), (kind, _, style) = at, symbol.partition(" ")
    if kind == "side":
        draw_emblem(canvas, (x + 14, y), 13, livery)
    elif kind == "shot":
        draw_shot(canvas, at, (x + 72, y), style, livery, 0.85)
    elif kind == "track":
        draw_track(canvas, [(x + 3, y), (x + 64, y)], style, livery)
    elif kind == "area":
        swatch = corners((x, y - 18, x + 38, y + 18))
        draw_area(canvas, swatch, style, livery, darkness)
        canvas.polygon(
            swatch, None, INK if style in SEEN else livery.ink if style == "zone" else livery.fill, 2
        )
    elif kind == "shore":
        draw_swatch(canvas, corners((x, y - 17, x + 38, y + 17)), style)
    elif kind == "mark":
        draw_mark(canvas, (x + 20, y), style, livery, 12)
    elif style == "damage":
        draw_damage(canvas, (x, y - 7, x + 70, y + 7), 0.4)
    else:
        draw_hull_symbol(canvas, style, at, livery, model)


def draw_hull_symbol(canvas: Surface, style: str, at: Point, livery: Livery, model: Hull) -> None:
    x, y = at
    if style in ("anchored", "aground"):
        draw_hold(canvas, (x + 21, y), style, 19)
    elif style == "fort":
        draw_hull(canvas, Figure(replace(model, build="fort"), (x + 19, y), 36, 36), livery)
    elif style == "yours":
        draw_hull(canvas, Figure(replace(model, yours=True), (x + 36, y), 48, 12), livery)
    elif style in ("large", "contact", "lost"):
        symbol_of = replace(model, look="lost" if style == "lost" else "contact", large=style == "large")
        across = 32 if style == "contact" else 42
        draw_hull(canvas, Figure(symbol_of, (x + 21, y), across, across), livery)
    elif style == "mast":
        draw_fallen_mast(canvas, (x + 12, y + 10), 72, 54, 4)
    else:
        change: dict[str, Any] = {"look" if style in ("ghost", "reported") else "fate": style}
        draw_hull(
            canvas,
            Figure(replace(model, **change), (x + 36, y + 4 if style == "struck" else y), 68, 21),
            livery,
        )
