"""The edge of the sea, and running away, for the games on open water (C3, C7)."""

from collections.abc import Iterable
from math import dist
from typing import Annotated

from pydantic import Field

from rules.base.model import Model
from rules.sea.compass import swing
from rules.sea.geometry import Box, Point, advance, bearing_to, stable_round

TURNS_TO_WITHDRAW = 5
_Length = Annotated[int, Field(ge=200, le=1_000_000)]


class Sea(Model):
    """A scenario's `[sea]`."""

    size: tuple[_Length, _Length] = Field(
        description="Yards from west to east and from south to north, centred on [0, 0]"
    )

    @property
    def box(self) -> Box:
        return -self.size[0] / 2, -self.size[1] / 2, self.size[0] / 2, self.size[1] / 2

    def room(self, point: Point) -> float:
        """Yards to the nearest edge; negative off the sea."""
        return stable_round(min(self.size[0] / 2 - abs(point[0]), self.size[1] / 2 - abs(point[1])))

    def room_ahead(self, point: Point, heading: float, yards: float) -> float:
        """Measure the room left after holding on for so many yards, to tell whether a ship must turn away."""
        return self.room(advance(point, heading, yards))

    def nearest_on(self, point: Point) -> Point:
        """The point itself, or if it is off the sea the nearest on its edge."""
        east, north = self.size[0] // 2, self.size[1] // 2
        return max(-east, min(east, point[0])), max(-north, min(north, point[1]))

    def open_to(self, edges: str) -> "Sea":
        """The sea as it is to a ship that is bound off it by these edges (C10), and need not shun them."""
        return _OpenSea(size=self.size, exits=edges) if edges else self


class _OpenSea(Sea):
    exits: str

    def room(self, point: Point) -> float:
        closed = (to_edge(self.box, point, edge) for edge in "NESW" if edge not in self.exits)
        return stable_round(min(closed, default=max(self.size)))

    def nearest_on(self, point: Point) -> Point:
        return point if self.room(point) >= 0 else super().nearest_on(point)


def to_edge(box: Box, point: Point, edge: str) -> float:
    (west, south, east, north), (x, y) = box, point
    return {"N": north - y, "E": east - x, "S": y - south, "W": x - west}[edge]


def edges_passed(box: Box, point: Point) -> str:
    """The edges on or beyond which a point lies, such as "S", or off a corner "SE"."""
    return "".join(edge for edge in "NSEW" if to_edge(box, point, edge) <= 0)


def runs_away(start: Point, end: Point, enemies: Iterable[Point]) -> bool:
    """Whether a move leads away from the nearest enemy. The caller has found her out of range of them all."""
    nearest = min(enemies, key=lambda enemy: (stable_round(dist(start, enemy)), enemy), default=None)
    if nearest is None or start == end:
        return False
    return abs(swing(bearing_to(start, nearest), bearing_to(start, end))) > 90
