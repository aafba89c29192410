"""Naming the ships. As room runs out the notes go, then names are cut short, then numbers stand for them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import dist
from statistics import fmean
from typing import NamedTuple

from bot.chart.hulls import Figure
from bot.chart.labels import NAME, NOTE, NUMBER, SMALL_NAME, Label, Tag, damage_shown
from bot.chart.layout import FAR, NEAR, Anchor, Choice, Layout, Request
from bot.chart.lettering import Type, abridged, legible, ship_name, wrapped
from bot.chart.water import square_name

MOST_NUMBERED = 72  # beyond this the key would be larger than the chart
_LANDMARKS = 25
_MOST_NOTED, _MOST_NAMED, _MOST_NAMED_ON_GRID = 10, 64, 32
_WIDEST, _SHORT = 560, 200  # pixels

Choices = Mapping[str, Choice]


class Entry(NamedTuple):
    """A line of the key under the chart."""

    number: str  # or on a grid her square
    name: str
    side: int


class Naming(NamedTuple):
    labels: list[Label]
    key: list[Entry]
    unnamed: int  # ships for which there was no room at all
    layout: Layout  # with these labels on it


class _Ship(NamedTuple):
    figure: Figure
    name: str

    @property
    def anchor(self) -> Anchor:
        return Anchor(*self.figure.keel, self.figure.radius)

    def tag(self, style: Type, noted: bool = False, room: int = _WIDEST) -> Tag:
        hull = self.figure.hull
        note = legible(hull.note) or ("" if hull.fate == "fighting" else hull.fate)
        notes = tuple(wrapped(note, NOTE, room, 2)) if noted and len(note) > 7 else ()
        aside = f"  {note}" if (noted or hull.look == "lost") and note and not notes else ""
        lines = wrapped(self.name, style, room, 2) if room > _SHORT else [abridged(self.name, style, room)]
        pips = hull.pips if hull.fate == "fighting" else 0
        return Tag(
            tuple(lines), style, hull.side, "plate", notes, damage_shown(hull), aside, pips, hull.yours
        )

    def numbered(self, number: int) -> Tag:
        hull = self.figure.hull
        return Tag((str(number),), NUMBER, hull.side, "plate", damage=damage_shown(hull), yours=hull.yours)


def name_ships(
    figures: Sequence[Figure], layout: Layout, before: Choices, keyed: bool = True, gridded: bool = False
) -> Naming:
    """The fullest labelling that fits. Numbers are used only if the picture is `keyed` to explain them."""
    named = sorted((f for f in figures if f.hull.name.strip()), key=lambda f: (f.hull.side, f.hull.name))
    ships = [_Ship(figure, ship_name(figure.hull.name)) for figure in named]
    layout = replace(layout, ships=[ship.anchor for ship in ships])
    large = keyed or len(ships) <= 2  # a replay or a close-up has less room
    if large and len(ships) <= _MOST_NOTED:
        trial = layout.copy()
        labels, left = _arranged(
            [(ship, ship.tag(NAME, noted=True)) for ship in ships], trial, FAR[:4], before, 1
        )
        if not left:
            return Naming(labels, [], 0, trial)
    most = _MOST_NAMED_ON_GRID if gridded else _MOST_NAMED
    if len(ships) <= most and (naming := _by_name(ships, layout.copy(), before, keyed)):
        return naming
    if keyed and gridded:
        return _by_square(ships, layout)
    return _by_number(ships if keyed else (), Naming([], [], len(ships), layout.copy()))


def _arranged(
    tagged: Sequence[tuple[_Ship, Tag]],
    layout: Layout,
    reach: Sequence[int],
    before: Choices,
    spare: int = 999,
) -> tuple[list[Label], list[_Ship]]:
    """The labels that found room, and the ships whose labels did not."""
    # From the middle outwards, since ships on the fringe have the most water to spare.
    middle = [fmean(ship.figure.at[axis] for ship, _ in tagged) if tagged else 0 for axis in (0, 1)]
    tagged = sorted(tagged, key=lambda pair: dist(pair[0].figure.at, middle))
    requests = [Request(ship.anchor, tag.size, before.get(ship.figure.hull.name)) for ship, tag in tagged]
    placed = list(zip(tagged, layout.arrange(requests, reach, spare), strict=True))
    labels = [Label(tag, spot, ship.figure.hull.name) for (ship, tag), spot in placed if spot]
    return labels, [ship for (ship, _), spot in placed if not spot]


def _by_name(ships: Sequence[_Ship], layout: Layout, before: Choices, keyed: bool) -> Naming | None:
    style, spare = (
        NAME if keyed and len(ships) <= 8 else SMALL_NAME,
        2 + len(ships) // 10 if keyed else len(ships),
    )
    labels, left = _arranged(
        [(ship, ship.tag(style, room=330)) for ship in ships], layout, FAR, before, spare
    )
    if not left:
        return Naming(labels, [], 0, layout)
    if len(left) > spare:
        return None
    cut = Counter(abridged(name, SMALL_NAME, _SHORT) for name in {ship.name for ship in ships})
    short = [(ship, tag) for ship in left if cut[(tag := ship.tag(SMALL_NAME, room=_SHORT)).lines[0]] == 1]
    more, _ = _arranged(short, layout, FAR, {})
    left = [ship for ship in left if all(label.ship != ship.figure.hull.name for label in more)]
    naming = _by_number(left if keyed else (), Naming(labels + more, [], len(left), layout))
    return None if keyed and naming.unnamed else naming


def _by_square(ships: Sequence[_Ship], layout: Layout) -> Naming:
    """List the ships in the key by their squares. A grid needs no numbers, so the sea is left clear."""
    listed = ships if len(ships) <= MOST_NUMBERED else ()
    hulls = [(ship.name, ship.figure.hull) for ship in listed]
    key = [Entry(square_name(hull.at), name, hull.side) for name, hull in hulls]
    return Naming([], key, len(ships) - len(key), layout)


def _by_number(ships: Sequence[_Ship], naming: Naming) -> Naming:
    # In a great fleet the numbers are spread evenly, so that every part of it has a ship to know it by.
    chosen = ships if len(ships) <= MOST_NUMBERED else ships[:: -(-len(ships) // _LANDMARKS)]
    tagged = [(ship, ship.numbered(number)) for number, ship in enumerate(chosen, 1)]
    labels, _ = _arranged(tagged, naming.layout, FAR if len(ships) <= MOST_NUMBERED else NEAR, {})
    shown = {label.tag.lines[0] for label in labels}
    key = [Entry(tag.lines[0], ship.name, tag.side) for ship, tag in tagged if tag.lines[0] in shown]
    return Naming(naming.labels + labels, key, naming.unnamed - len(key), naming.layout)
