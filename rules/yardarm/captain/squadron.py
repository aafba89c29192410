"""What the other ships add to a captain's duel with the nearest enemy: masking, fouling, and whom to fire at."""

from math import dist
from typing import NamedTuple

from rules.orders.names import spoken
from rules.sea.geometry import nearest_on_segment, stable_round
from rules.yardarm.captain.courses import Course
from rules.yardarm.captain.tactics import Duel
from rules.yardarm.mechanics.movement import Handling

_FOULING = 0.5  # the cost of running aboard a friend, in broadsides

Friend = tuple[Handling, Course]


class Foe(NamedTuple):
    handling: Handling
    duel: Duel
    course: Course  # if she holds on


def in_company(own: Handling, mine: Course, foes: list[Foe], friends: list[Friend]) -> float:
    """What the ships other than the nearest enemy add to a move's worth, or take from it."""
    if len(foes) == 1 and not friends:
        return 0
    fires = [foe.duel.fire(mine, foe.course) for foe in foes]
    clear = [
        given * _clear(mine, foe.course, friends) if given else 0
        for (given, _), foe in zip(fires, foes, strict=True)
    ]
    taken = sum(taken for _, taken in fires[1:]) / (1 + len(friends))
    length = own.rating.size.length
    fouls = sum(
        dist(mine.move.end, hers.move.end) < (length + friend.rating.size.length) / 2.5
        for friend, hers in friends
    )
    return max(clear) - fires[0][0] - foes[0].duel.caution * taken - _FOULING * fouls


def _clear(mine: Course, enemy: Course, friends: list[Friend]) -> float:
    """The share of her fire that no friend masks, judged half way through the turn and at its end."""
    masked = 0
    for moment in (0, 1):
        start, end, *places = (
            (each.move.middle, each.move.end)[moment]
            for each in (mine, enemy, *(hers for _, hers in friends))
        )
        masked += any(
            dist(place, nearest_on_segment(place, start, end)) < friend.rating.size.length / 3
            for place, (friend, _) in zip(places, friends, strict=True)
        )
    return 1 - masked * masked / 4


def target(mine: Course, foes: list[Foe]) -> tuple[Foe, list[str]]:
    """Choose the ship that her fire brings nearest to striking, with an order if `fire at will` would not."""
    given = [stable_round(foe.duel.guns.this_turn(mine, foe.course)) for foe in foes]
    best = max(range(len(foes)), key=lambda n: stable_round(given[n] / _endurance(foes[n].handling)))
    order = f"fire at {spoken(foes[best].handling.ship.name)}"
    return foes[best], [order] if given[best] < max(given) else []


def _endurance(enemy: Handling) -> float:
    """Roughly the damage that she can still take. A broadside's worth is always left, for bad dice."""
    return enemy.rating.defense.factor * (max(enemy.rating.resolve.level - enemy.ship.points, 0) + 3)
