"""Where the hard captain takes an enemy to be: the places that the plot weighs (P14), and her habits."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from rules.pratt.mechanics.plot import Guess, guesses
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.afloat import Position
from rules.sea.compass import swing
from rules.sea.geometry import bearing_to

_ALIKE = 8  # degrees by which two turns may differ and still be one habit
_HABIT = 8  # how much likelier she is to turn as far again, if she has done so twice
# The same two, for the angle off her beam at which she keeps her enemy.
_ALIKE_ABEAM = 4
_HABIT_ABEAM = 20


class Belief(NamedTuple):
    guesses: list[Guess]  # their weights add up to 1
    mean: Position


def belief(view: PrattView, enemy: str) -> Belief:
    seen = view.reports.of[enemy]
    if view.scenario.withholds_ranges:
        return Belief([Guess(seen.position.pose, seen.position.speed, 1.0)], seen.position)
    ship = view.tracked[enemy]
    maybe = _by_habit(guesses(view.scenario, ship, seen), ship.wake, view.own[seen.lookout].wake)
    at = sum(one.pose.x * one.weight for one in maybe), sum(one.pose.y * one.weight for one in maybe)
    heading = seen.position.heading + sum(
        swing(seen.position.heading, one.pose.heading) * one.weight for one in maybe
    )
    return Belief(maybe, Position.of(at, heading, seen.position.speed))


def _by_habit(maybe: list[Guess], wake: Sequence[Position], ours: Sequence[Position]) -> list[Guess]:
    """Favour a turn of the size of her last, or a course that puts us as far off her beam, either way."""
    if len(wake) < 3:
        return maybe
    maybe = _favoured(maybe, wake, [one.heading for one in wake], 0, _ALIKE, _HABIT)
    if len(ours) < len(wake):
        return maybe
    lines = [bearing_to(hers.at, one.at) for hers, one in zip(wake, ours[-len(wake) :], strict=True)]
    return _favoured(maybe, wake, lines, 90, _ALIKE_ABEAM, _HABIT_ABEAM)


def _favoured(
    maybe: list[Guess],
    wake: Sequence[Position],
    marks: Sequence[float],
    angle: float,
    alike: float,
    odds: float,
) -> list[Guess]:
    """Favour steering as far from `angle` off each turn's mark as she last did, if she has done so twice."""

    def off(heading: float, mark: float) -> float:
        return abs(abs(swing(mark, heading)) - angle)

    def like_her_last(heading: float, mark: float) -> float:
        return exp(-(((off(heading, mark) - off(wake[-1].heading, marks[-2])) / alike) ** 2))

    habit = odds * like_her_last(wake[-2].heading, marks[-3])
    weights = [one.weight * (1 + habit * like_her_last(one.pose.heading, marks[-1])) for one in maybe]
    total = sum(weights)
    return [one._replace(weight=weight / total) for one, weight in zip(maybe, weights, strict=True)]
