"""Where the hard captain takes an enemy to be: the places that the plot weighs (P14), and her habits."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp
from typing import NamedTuple

from rules.pratt.mechanics.plot import Guess, guesses
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.afloat import Position
from rules.sea.compass import swing

_ALIKE = 8  # degrees by which two turns may differ and still be one habit
_HABIT = 8  # how much likelier she is to turn as far again, if she has done so twice


class Belief(NamedTuple):
    guesses: list[Guess]  # their weights add up to 1
    mean: Position


def belief(view: PrattView, enemy: str) -> Belief:
    seen = view.reports.of[enemy]
    if view.scenario.withholds_ranges:
        return Belief([Guess(seen.position.pose, seen.position.speed, 1.0)], seen.position)
    maybe = _by_habit(guesses(view.scenario, view.tracked[enemy], seen), view.tracked[enemy].wake)
    at = sum(one.pose.x * one.weight for one in maybe), sum(one.pose.y * one.weight for one in maybe)
    heading = seen.position.heading + sum(
        swing(seen.position.heading, one.pose.heading) * one.weight for one in maybe
    )
    return Belief(maybe, Position.of(at, heading, seen.position.speed))


def _by_habit(maybe: list[Guess], wake: Sequence[Position]) -> list[Guess]:
    """Favour a turn of the size of her last, either way, as far as that was like the one before."""
    turns = [abs(swing(before.heading, after.heading)) for before, after in pairwise(wake)]
    if len(turns) < 2:
        return maybe

    def like_her_last(turn: float) -> float:
        return exp(-(((abs(turn) - turns[-1]) / _ALIKE) ** 2))

    habit, heading = _HABIT * like_her_last(turns[-2]), wake[-1].heading
    weights = [one.weight * (1 + habit * like_her_last(swing(heading, one.pose.heading))) for one in maybe]
    total = sum(weights)
    return [one._replace(weight=weight / total) for one, weight in zip(maybe, weights, strict=True)]
