"""Work out what a game's result does to its players' ratings, with openskill."""

from collections.abc import Mapping
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from storage.ratings import Mark, Rating
from storage.results import Part, Result

NEWCOMER = 1000
REAL_PLAY = 3  # turns on his own orders, below which a game cannot raise a member
PROVISIONAL = 5  # games that counted, below which a rating is marked so
_POINTS_A_UNIT = 40
_MODEL = PlackettLuce()
_RANKS: dict[Mark, list[float]] = {"W": [0, 1], "D": [0, 0], "L": [1, 0]}


class Showing(NamedTuple):
    """How one member did in a game."""

    part: Part
    mark: Mark
    rivals: list[Part]
    counts: bool  # whether it moves his rating


def newcomer() -> Rating:
    return Rating(_MODEL.mu, _MODEL.sigma)


def points(rating: Rating) -> int:
    """Return the skill that a member almost surely has, so that one lucky game does not top the ladder."""
    return NEWCOMER + round(_POINTS_A_UNIT * _floor(rating.mu, rating.sigma))


def _floor(mu: float, sigma: float) -> float:
    return mu - 3 * sigma


def is_unfinished(result: Result) -> bool:
    return result.reason in ("referee", "lapse", "forfeit") and result.winner is None


def showings(result: Result) -> list[Showing]:
    """Return a showing for each member whom a result rates."""
    starters = [part for part in result.parts if not part.late]
    on_two_sides = len({part.member for part in result.parts}) < len(result.parts)
    if result.overturned or on_two_sides or len({part.side for part in starters}) < result.sides:
        return []
    found = []
    for part in starters:
        rivals = [other for other in starters if other.side != part.side]
        mark = _mark(result, part, rivals)
        if mark == "L" and _answerable(part) and not all(other.excused for other in rivals):
            found.append(Showing(part, mark, rivals, counts=True))
        elif mark in ("W", "D") and not part.excused and any(map(_answerable, rivals)):
            earned = _played(result, part) and result.winner in (None, part.side)
            found.append(Showing(part, mark, rivals, earned))
    return found


def _mark(result: Result, part: Part, rivals: list[Part]) -> Mark | None:
    if part.left:
        return "L"
    if all(other.left for other in rivals):
        return "W"
    if is_unfinished(result):
        return None
    return "D" if result.winner is None else "W" if result.winner == part.side else "L"


def _answerable(part: Part) -> bool:
    """Say whether a member knew that the game had begun, and was left to play it."""
    return part.heard_at is not None and not part.excused and part.hurried <= part.turns


def _played(result: Result, part: Part) -> bool:
    """Say whether a member really played a game: for some turns, and for three in every four of them."""
    return result.reason != "agreement" and part.turns >= max(REAL_PLAY, 3 * part.missed)


def rate(result: Result, ratings: Mapping[int, Rating]) -> list[Showing]:
    """Apply a result to `ratings`, which has one for each of its members, and return its showings."""
    found = showings(result)
    skills = [_after(one, ratings) for one in found]
    for (part, mark, rivals, counts), skill in zip(found, skills, strict=True):
        own = ratings[part.member]
        own.mu, own.sigma = skill
        own.won += mark == "W"
        own.drawn += mark == "D"
        own.lost += mark == "L"
        own.counted += counts
        if _played(result, part):
            own.met |= {other.member: own.met.get(other.member, 0) + 1 for other in rivals}
    return found


def _after(showing: Showing, ratings: Mapping[int, Rating]) -> tuple[float, float]:
    """Rate a member as in a duel with the mean of his rivals, since more players give a side no more ships."""
    own, rivals = ratings[showing.part.member], [ratings[one.member] for one in showing.rivals]
    if not showing.counts:
        return own.mu, own.sigma
    mean = _MODEL.rating(fmean(one.mu for one in rivals), sqrt(fmean(one.sigma**2 for one in rivals)))
    rated = _MODEL.rate([[_MODEL.rating(own.mu, own.sigma)], [mean]], _RANKS[showing.mark])[0][0]
    weight = fmean(1 / (1 + own.met.get(one.member, 0)) for one in showing.rivals)
    mu, sigma = own.mu + weight * (rated.mu - own.mu), own.sigma + weight * (rated.sigma - own.sigma)
    # Any game makes a rating surer, which could otherwise raise it even for a loss.
    rise = _floor(mu, sigma) - _floor(own.mu, own.sigma)
    wrong_way = {"W": rise < 0, "D": False, "L": rise > 0}[showing.mark]
    return mu - rise if wrong_way else mu, sigma
