"""A way out: whether a ship that goes under the guns of one lying in wait can leave again next turn."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from rules.degre.mechanics.sailing import TURNS, Rig
from rules.degre.model.grid import Square, ahead, distance, on_sea


class Ambush(NamedTuple):
    """An enemy who lies still."""

    at: Square
    costs: Sequence[float]  # of her fire, at each range from 0; beyond them it is nothing


class Retreat:
    """One ship's ways out, as the wind, the edge and the `taken` squares allow."""

    def __init__(
        self, rig: Rig, wind: int, sea: Square, ambushes: Sequence[Ambush], taken: Collection[Square]
    ) -> None:
        self._rig, self._wind, self._sea, self._ambushes = rig, wind, sea, ambushes
        self._taken = {*taken, *(ambush.at for ambush in ambushes)}
        self.danger, self._along = cache(self._danger), cache(self._best_along)

    def best(self, at: Square, heading: int) -> tuple[float, tuple[Square, ...]]:
        """The least danger that she can reach from there, and the squares that lead to it."""
        if not self.danger(at):
            return 0, ()
        return min(self._along(at, (heading + turn) % 360) for turn in TURNS)

    def _danger(self, at: Square) -> float:
        return sum(
            ambush.costs[gap]
            for ambush in self._ambushes
            if (gap := distance(at, ambush.at)) < len(ambush.costs)
        )

    def _best_along(self, at: Square, course: int) -> tuple[float, tuple[Square, ...]]:
        path: tuple[Square, ...] = ()
        best = self.danger(at), path
        for step in range(self._rig.afloat_for(at, course, self._rig.allowance(course, self._wind))):
            square = ahead(at, course, step + 1)
            if square in self._taken or not on_sea(square, self._sea):
                break
            path += (square,)
            best = min(best, (self.danger(square), path))
        return best
