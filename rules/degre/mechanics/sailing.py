"""How far a ship can sail (G4), the moves open to her (G5), and which of them keep clear of others (G6)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.degre.model.grid import Size, Square, ahead, on_sea
from rules.degre.model.ships import Ship

HARDEST_TURN = 90
TURNS = (0, -45, 45, -90, 90)
_FACTORS = {0: 0, 45: 1, 90: 2, 135: 3, 180: 3}  # by degrees off the wind


def off_the_wind(heading: int, wind: int) -> int:
    return abs((heading - wind + 180) % 360 - 180)


class Rig(NamedTuple):
    """How one ship sails. The defaults are the author's rules, which the `fleet` option alters."""

    mobility: int = 1
    extra: int = 0  # squares more, or fewer, on any heading on which she can sail
    turn_at_rest: int = 2 * HARDEST_TURN  # both turns together
    dangers: frozenset[Square] = frozenset()  # the squares that are too shallow for her (C12)

    def danger_ahead(self, at: Square, course: int) -> Square | None:
        """What her next step would strike. She may pass one square's corner, but not between two."""
        there = ahead(at, course)
        if there in self.dangers:
            return there
        corners = (at[0], there[1]), (there[0], at[1])
        return corners[0] if course % 90 and self.dangers.issuperset(corners) else None

    def afloat_for(self, start: Square, course: int, steps: int) -> int:
        """How many of these steps keep her afloat."""
        for step in range(steps) if self.dangers else ():
            if self.danger_ahead(ahead(start, course, step), course):
                return step
        return steps

    def allowance(self, heading: int, wind: int) -> int:
        squares = self.mobility * _FACTORS[off_the_wind(heading, wind)]
        return squares and max(squares + self.extra, 0)

    @property
    def speeds(self) -> tuple[int, int, int]:
        """Her squares when beating, reaching and running."""
        return self.allowance(45, 0), self.allowance(90, 0), self.allowance(180, 0)

    @property
    def fastest(self) -> int:
        return self.allowance(180, 0)

    def closings(self, opening: int, steps: int) -> Sequence[int]:
        """The closing turns open to her after that run, the gentlest first."""
        return TURNS if steps else [turn for turn in TURNS if abs(opening + turn) <= self.turn_at_rest]

    def at_rest(self, opening: int, closing: int) -> tuple[int, int]:
        """As much of these two turns as she can make without moving (G9)."""
        if abs(opening + closing) <= self.turn_at_rest:
            return opening, closing
        turn = self.turn_at_rest if opening + closing > 0 else -self.turn_at_rest
        return within_helm(turn), turn - within_helm(turn)

    def nearest_closing(self, opening: int, steps: int, wanted: int) -> int:
        return min(self.closings(opening, steps), key=lambda turn: abs(turn - wanted))


def within_helm(turn: int) -> int:
    return max(-HARDEST_TURN, min(HARDEST_TURN, turn))


def sea_room(start: Square, course: int, steps: int, size: Size) -> int:
    """How many of these steps keep her on the sea."""
    while steps and not on_sea(ahead(start, course, steps), size):
        steps -= 1
    return steps


class Run(NamedTuple):
    """A move without its closing turn."""

    start: Square
    opening: int
    course: int
    steps: int
    end: Square

    def stays(self) -> Iterator[tuple[Square, float, float]]:
        """Each square that she is in, and from when to when. Step k of n is made at k/n of the turn."""
        for step in range(self.steps):
            yield ahead(self.start, self.course, step), step / self.steps, (step + 1) / self.steps
        yield self.end, float(self.steps > 0), 2

    def crossings(self) -> Iterator[tuple[Square, float]]:
        for step in range(self.steps):
            here = ahead(self.start, self.course, step)
            yield halfway(here, ahead(here, self.course)), (step + 1) / self.steps


def halfway(here: Square, there: Square) -> Square:
    """Twice the middle of a step. Two steps share it just when they swap squares or cross diagonals."""
    return here[0] + there[0], here[1] + there[1]


def run_of(ship: Ship, opening: int, steps: int) -> Run:
    course = (ship.heading + opening) % 360
    return Run(ship.at, opening, course, steps, ahead(ship.at, course, steps))


def runs_open(ship: Ship, rig: Rig, wind: int, size: Size) -> Iterator[Run]:
    """Every legal run that keeps her afloat and on the sea, the gentlest turns first."""
    for opening in TURNS:
        course = (ship.heading + opening) % 360
        least = abs(opening) > rig.turn_at_rest
        room = sea_room(ship.at, course, rig.allowance(course, wind), size)
        for steps in range(least, rig.afloat_for(ship.at, course, room) + 1):
            yield run_of(ship, opening, steps)


class Traffic:
    """Where a side's ships will be, and when. One whose run is not yet booked is taken to lie still."""

    def __init__(self, ships: Iterable[Ship]) -> None:
        self._lying = {ship.at for ship in ships}
        self._stays: dict[Square, list[tuple[float, float]]] = {}
        self._crossings: set[tuple[Square, float]] = set()

    def book(self, run: Run) -> None:
        self._lying.discard(run.start)
        self._crossings.update(run.crossings())
        for square, arrives, leaves in run.stays():
            self._stays.setdefault(square, []).append((arrives, leaves))

    def is_clear(self, run: Run) -> bool:
        for square, arrives, leaves in run.stays():
            if square != run.start and square in self._lying:
                return False
            if any(arrives < until and since < leaves for since, until in self._stays.get(square, ())):
                return False
        return self._crossings.isdisjoint(run.crossings())
