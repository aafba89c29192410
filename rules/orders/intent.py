"""Orders of intent (C8): they name a ship or a place to steer by, and leave the helm to be worked out each turn."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

from rules.orders.clause import YARDS, Cursor
from rules.orders.names import names_of, spoken
from rules.orders.order import Order

Purpose = Literal["close", "keep", "run", "follow", "rake", "go"]

INTENT_VERBS = ("close", "keep", "run", "follow", "rake", "go")
FARTHEST_KEPT = 100_000
_OPENINGS: dict[str, Purpose] = {
    "close with": "close",
    "run from": "run",
    "follow": "follow",
    "rake": "rake",
    "keep from": "keep",  # as a menu's form puts it
}
_WAYS = {"east": (1, 0), "west": (-1, 0), "north": (0, 1), "south": (0, -1)}
_WAYS |= {word[0]: way for word, way in _WAYS.items()}


class Destination(NamedTuple):
    at: tuple[int, int]  # as `View.place` has it
    spelled: str


class Intent(Order):
    """It takes the place of a helm order. The record holds the plain orders that it came to."""

    secret: ClassVar[bool] = True
    steers: ClassVar[bool] = True

    purpose: Purpose
    mark: str = ""  # the ship that she steers by, unless she has a destination
    destination: Destination | None = None  # for `go`
    distance: int = 0  # for `keep`, in the game's own unit

    @property
    def kind(self) -> str:
        return "helm"

    @property
    def spelled(self) -> str:
        if self.destination:
            return f"go to {self.destination.spelled}"
        opening = {"close": "close with", "keep": f"keep {self.distance} from", "run": "run from"}
        return f"{opening.get(self.purpose, self.purpose)} {spoken(self.mark)}"


def read_yards(cursor: Cursor) -> Destination | None:
    """Read a place on open water: `1200 east 300 south`, either way round, or `1200 -300`."""
    figures: list[tuple[float, tuple[int, int] | None]] = []
    while len(figures) < 2 and (yards := cursor.number()) is not None:
        cursor.take(*YARDS)
        figures.append((yards, cursor.one_of(_WAYS)))
    if not figures:
        return None
    ways = [way for _, way in figures if way] or [_WAYS["east"], _WAYS["north"]]
    if len(figures) == 1 and not figures[0][1]:
        return None  # a course, as in `go to 090`
    if len(figures) != 2 or len(ways) != 2 or bool(ways[0][0]) == bool(ways[1][0]):
        raise cursor.puzzled(
            "Give a place in yards from the middle of the sea, both ways, as in `go to 1200 east 300 south`."
        )
    east, north = (
        round(sum(yards * way[axis] for (yards, _), way in zip(figures, ways, strict=True)))
        for axis in (0, 1)
    )
    return Destination((east, north), yards_spelled(east, north))


def yards_spelled(east: int, north: int) -> str:
    return f"{abs(east)} {'west' if east < 0 else 'east'} {abs(north)} {'south' if north < 0 else 'north'}"


def read_intent(
    cursor: Cursor,
    ship: str,
    side_of: Mapping[str, str],
    units: Sequence[str],
    read_place: Callable[[Cursor], Destination | None] = read_yards,
) -> list[Intent] | None:
    """Read an order of intent, or take nothing and give None.

    The list is empty if she is herself the mark, since `all: follow Ajax` reaches Ajax too.
    """
    before, distance = cursor.rest, 0.0
    if not before or before[0] not in INTENT_VERBS:
        return None
    if cursor.take("go to"):
        if destination := read_place(cursor):
            return [Intent(ship=ship, side=side_of[ship], purpose="go", destination=destination)]
        cursor.rest = before
        return None
    purpose = cursor.one_of(_OPENINGS)
    if not purpose and cursor.take("keep") and (number := cursor.number()) is not None:
        purpose, distance = "keep", number
        cursor.take(*units)
        if not cursor.take("from"):
            cursor.rest = before
            return None
    if not purpose:
        cursor.rest = before
        return None
    mark = _mark(cursor, side_of, side_of[ship], friend=purpose == "follow")
    if purpose == "keep" and before[1] == "from" and cursor.take("at"):
        distance = cursor.number() or 0
        cursor.take(*units)
    if purpose == "keep" and (distance % 1 or not 1 <= distance <= FARTHEST_KEPT):
        raise cursor.puzzled(f"Give the distance to keep in whole {units[0]}s, from 1 to {FARTHEST_KEPT:,}.")
    order = Intent(ship=ship, side=side_of[ship], purpose=purpose, mark=mark, distance=int(distance))
    return [] if mark == ship else [order]


def _mark(cursor: Cursor, side_of: Mapping[str, str], side: str, *, friend: bool) -> str:
    """Read any ship's name. Part of a name is looked for first among those that the order would suit."""
    everyone = names_of(list(side_of))
    likely = [name for name in side_of if (side_of[name] == side) == friend]
    if everyone.exact(cursor.rest):
        return cursor.ship(everyone.names)
    suited = names_of(likely).leading(cursor.rest) or not everyone.leading(cursor.rest)
    return cursor.ship(likely if suited else everyone.names)
