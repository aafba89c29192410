"""A way out: whether a ship that goes under the guns of one lying in wait can leave again next turn."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from rules.degre.mechanics.sailing import TURNS, Rig
from rules.degre.model.grid import Square, ahead, distance, on_sea

WayOut = tuple[float, tuple[Square, ...]]


class Ambush(NamedTuple):
    """An enemy who lies still."""

    at: Square
    costs: Sequence[float]  # of her fire, at each range from 0; beyond them it is nothing


class Retreat:
    """One ship's ways out, as the wind, the edge and the `taken` squares allow."""

    def __init__(
        self, rig: Rig, wind: int, sea: Square, ambushes: Sequence[Ambush], taken: Collection[Square]
    ) -> None:
        self._rig, self._wind, self._sea = rig, wind, sea
        self._taken = {*taken, *(ambush.at for ambush in ambushes)}
        self._danger: dict[Square, float] = {}
        for (column, row), costs in ambushes:
            for east, south, gap in _around(len(costs) - 1):
                square = column + east, row + south
                self._danger[square] = self._danger.get(square, 0) + costs[gap]
        self._along = cache(self._best_along)

    def best(self, at: Square, heading: int) -> WayOut:
        """The least danger that she can reach from there, and the squares that lead to it."""
        if not self._danger.get(at):
            return 0, ()
        return min([self._along(at, (heading + turn) % 360) for turn in TURNS])

    def _best_along(self, at: Square, course: int) -> WayOut:
        path: tuple[Square, ...] = ()
        best = self._danger[at], path
        for step in range(self._rig.afloat_for(at, course, self._rig.allowance(course, self._wind))):
            square = ahead(at, course, step + 1)
            if square in self._taken or not on_sea(square, self._sea):
                break
            path += (square,)
            if (danger := self._danger.get(square, 0)) < best[0]:
                best = danger, path
        return best


@cache
def _around(reach: int) -> list[tuple[int, int, int]]:
    """Each offset within that reach, and its range."""
    span = range(-reach, reach + 1)
    return [(x, y, distance((0, 0), (x, y))) for x, y in product(span, span)]
