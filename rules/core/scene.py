"""What a chart shows, in no one game's terms. A game builds a scene from a view and `bot.chart` draws it.

Places are in the game's own units, x east and y north. `side` is an index into `Scene.sides`. Text is bare,
not Markdown. On a grid, the centre of column c (A is 0) and row r (the first is 0) is (c, -r).
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal, Self

from rules.core.fate import Fate
from rules.sea.geometry import Box, Point, advance


def column_name(column: int) -> str:
    """A grid's columns run A to Z, then AA, AB and so on."""
    first, last = divmod(column, 26)
    return (column_name(first - 1) if first > 0 else "") + ascii_uppercase[last]


def commanded(fighting: Collection[str], ships: Collection[str]) -> list[str]:
    """Choose which of a side's fighting ships a preview is about: the captain's, or if he has none, all."""
    return [name for name in fighting if name in ships] or list(fighting)


def circle(centre: Point, radius: float, points: int = 72) -> tuple[Point, ...]:
    return tuple(advance(centre, 360 * step / points, radius) for step in range(points))


def squares(south_west: Point, north_east: Point) -> tuple[Point, ...]:
    """Outline a block of a grid's squares, from the centres of two at its corners."""
    west, south, east, north = *(at - 0.5 for at in south_west), *(at + 0.5 for at in north_east)
    return (west, south), (east, south), (east, north), (west, north)


@dataclass(frozen=True, slots=True)
class Hull:
    at: Point
    heading: float
    length: float  # drawn to scale, but never too small to see
    beam: float
    side: int
    name: str = ""  # no label if empty
    note: str = ""  # a few words under the name, dropped first when room is short
    damage: float = 0  # how full her bar is, from 0 to 1
    fate: Fate = "fighting"
    build: Literal["sail", "steam", "fort"] = "sail"
    # A ghost is where she was or will be; a reported hull is where a lookout believes her to be.
    # A contact, and the mark where a lost ship was last seen, are symbols with no heading or length.
    look: Literal["solid", "ghost", "reported", "contact", "lost"] = "solid"
    large: bool = False  # as such a symbol
    yours: bool = False  # commanded by the captain whom the picture is for
    pips: int = 0  # the damage bar is ruled into so many, and is shown even when empty
    masts_down: float = 0  # the share of her masts that have fallen
    hold: Literal["", "anchored", "aground"] = ""

    @property
    def is_symbol(self) -> bool:
        return self.look in ("contact", "lost")


@dataclass(frozen=True, slots=True)
class Track:
    points: tuple[Point, ...]
    side: int
    style: Literal["sailed", "planned", "torpedo", "reckoning"] = "sailed"


@dataclass(frozen=True, slots=True)
class Shot:
    start: Point
    end: Point
    side: int
    style: Literal["full", "half", "arrow", "heard"] = (
        "full"  # a broadside, a firing arrow, or gunfire's bearing
    )
    label: str = ""
    hit: bool = False  # a broadside that did harm


@dataclass(frozen=True, slots=True)
class Ring:
    """A range bracket. It does not widen the frame."""

    centre: Point
    radius: float
    side: int
    label: str = ""


@dataclass(frozen=True, slots=True)
class Area:
    """Water under the guns, a placing zone, a way of escape, a place to reach, or where an enemy may be.

    In darkness it may be water in `sight`, water near enough for a ship to be `identified`, or water under a
    `light`. The others widen a grid's frame.
    """

    corners: tuple[Point, ...]
    side: int
    style: Literal["full", "half", "zone", "escape", "goal", "smoke", "sight", "identified", "light"] = "zone"


@dataclass(frozen=True, slots=True)
class Shore:
    """A piece of land, or a shoal. It does not widen the frame."""

    # Closed outlines with the ground on their left, so a lagoon's is clockwise.
    rings: tuple[tuple[Point, ...], ...]
    name: str = ""
    depth: float | None = None  # feet over a shoal
    dangerous: bool = False  # a shoal that would stop a ship of the captain whom the picture is for

    @property
    def style(self) -> Literal["land", "shoal", "danger"]:
        return "land" if self.depth is None else "danger" if self.dangerous else "shoal"


@dataclass(frozen=True, slots=True)
class Mark:
    at: Point
    style: Literal["splash", "hit", "torpedo", "reckoning", "aim", "grapnel", "aircraft", "flare", "goal"]
    side: int
    label: str = ""
    count: int = 1  # of shells that hit this one spot


@dataclass(frozen=True, slots=True)
class Rose:
    wind: float  # where it comes from
    speeds: tuple[tuple[float, float], ...] = ()  # heading and distance, for a ship that sails
    caption: str = ""  # what the distances are, such as "squares"
    slowest: tuple[tuple[float, float], ...] = ()  # if it is for unlike ships, `speeds` are the fastest
    strength: Literal["", "light", "fresh", "strong"] = ""

    @classmethod
    def of(
        cls, wind: float, headings: Sequence[float], ships: Iterable[Sequence[float]], caption: str
    ) -> Self:
        """Build the rose for one or more ships, from the distance that each sails on each heading."""
        each = list(zip(headings, zip(*ships, strict=True), strict=True))
        fastest, slowest = (tuple((heading, pick(runs)) for heading, runs in each) for pick in (max, min))
        return cls(wind, fastest, caption, () if slowest == fastest else slowest)


@dataclass(frozen=True, slots=True)
class Scene:
    title: str
    alt: str  # the picture in words, most important first: it is cut at 1,024 characters
    subtitle: str = ""
    sides: tuple[str, ...] = ()
    hulls: tuple[Hull, ...] = ()
    tracks: tuple[Track, ...] = ()
    shots: tuple[Shot, ...] = ()
    rings: tuple[Ring, ...] = ()
    areas: tuple[Area, ...] = ()
    marks: tuple[Mark, ...] = ()
    shores: tuple[Shore, ...] = ()
    rose: Rose | None = None
    grid: tuple[int, int] | None = None  # columns and rows
    edge: Box | None = None  # of the sea
    unit: str = ""  # for the scale bar; with none there is no bar, and no ruling to measure by
    span: float = 1  # the frame is at least this wide
    # With a centre the frame is a square of exactly `span`, and each hull is drawn at exactly her length.
    centre: Point | None = None
    include: tuple[Point, ...] = ()  # further places that the frame must hold
    focus: tuple[Point, ...] = ()  # in a zoom, the only places that it must hold
    # The last turn's tracks, shots and marks. They are drawn faintly, under the rest.
    past: "Scene | None" = None
    close_ups: tuple["Scene", ...] = ()  # titled panels under the chart, most important first
    darkness: Literal["", "night", "fog"] = ""  # it covers all but the areas in sight
    notice: str = ""  # written across a sea that has nothing on it
    beliefs: tuple["Scene", ...] = ()  # in a replay, what each side knew of this moment
    tally: int = 0  # hits, counted out one by one in a close-up
    # The game's own words for the legend, such as ("shot half", "at long range"); "" leaves a symbol out. The
    # keys are "shot", "area", "track", "shore" or "mark" with a style, and "hull" with a look, a fate, a hold,
    # "large", "fort", "yours" or "damage". "shot past" is the last turn's fire.
    legend: tuple[tuple[str, str], ...] = ()

    def on_the_sea(self, at: Point) -> Point:
        """Give the nearest place within the sea's edge, or on a grid within the middles of its outer squares."""
        squares = self.grid and (0, 1 - self.grid[1], self.grid[0] - 1, 0)
        west, south, east, north = squares or self.edge or (*at, *at)
        return min(max(at[0], west), east), min(max(at[1], south), north)
