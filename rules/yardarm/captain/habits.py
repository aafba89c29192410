"""The plain ways of sailing that `hard` can see through: the same again, straight at her, or a set range."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from math import dist
from typing import NamedTuple

from rules.core.pilot import ByShip, Leg, Passing, Waters
from rules.orders.intent import Intent
from rules.sea.coast import between
from rules.sea.collisions import Pose
from rules.sea.compass import POINT, nearest_point
from rules.sea.geometry import stable_round
from rules.yardarm.captain.courses import Course, before, course, courses
from rules.yardarm.captain.tactics import Duel
from rules.yardarm.mechanics.movement import Handling, Move
from rules.yardarm.model.events import Sailed
from rules.yardarm.model.orders import NO_ORDERS

# The odds that he keeps to a habit: one that served him well, a tack, and one that took no heed of her at all.
_REPEATS, _TACKS_ON, _HEEDLESS = 0.15, 0.5, 0.85
_PER_BROADSIDE = 5  # the odds added for each broadside that his last move threw away
_EXPLAINED = 0.3  # and when it was no obvious move, and yet a habit explains it
_TRUSTING = 0.5  # and at most, when he seems to steer by her from a harmless distance
_RANGES = (0.15, 0.4, 0.65, 0.9)  # the shares of gunshot at which he may be trying to lie
_ASTRAY = 0.45  # and how far from such a range he may be found


class Outlook:
    """What the enemy can do about one ship, supposing that she holds on."""

    def __init__(self, enemy: Handling, mark: Handling, last: Sailed | Move | None) -> None:
        self.enemy, self.mark, self.last = enemy, mark, last

    def about(self, mark: Handling) -> "Outlook":
        """His outlook on her as she might otherwise lie. His own moves are not worked out again."""
        other = Outlook(self.enemy, mark, self.last)
        other.moves, other.legs = self.moves, self.legs
        return other

    @cached_property
    def held(self) -> Course:
        return course(self.mark, self.mark.under(NO_ORDERS))

    @cached_property
    def moves(self) -> list[Course]:
        """The gentlest first, under full sail before easy."""
        found = courses(self.enemy, step=1, sails=(False, True))
        return sorted(found, key=lambda each: (each.move.easy, each.helm == "tack", abs(each.move.turned)))

    @cached_property
    def legs(self) -> dict[int, Leg]:
        lying_still = self.enemy.speed("beating") / 2
        return {n: _leg(each, lying_still if each.helm == "tack" else 0) for n, each in enumerate(self.moves)}


Habit = Callable[[Outlook], Course]


class Reading(NamedTuple):
    """A habit that he may have, and what it comes to in this turn."""

    odds: float
    course: Course
    habit: Habit


def again(outlook: Outlook) -> Course:
    """The same move again, as far as he can. One who is turning and comes to the wind will tack."""
    enemy, last = outlook.enemy, outlook.last
    if not last or not enemy.answers_helm:
        return course(enemy, enemy.under(NO_ORDERS))
    # Out of a tack, he is going round if under full sail, and lying to if under easy.
    if last.manoeuvre == "fill":
        turn = 0 if last.easy else enemy.hard_over(enemy.ship.falls_to)
    elif last.turned:
        most = enemy.hard_over(1 if last.turned > 0 else -1)
        was_hard_over = abs(last.turned) == enemy.allowance_when(
            enemy.attitude_on(last.heading - last.turned)
        )
        turn = most if was_hard_over else min(last.turned, most, key=abs)
    else:
        return course(enemy, enemy.under(NO_ORDERS))
    return course(
        enemy, enemy.tack(last.easy) if not turn and enemy.may_tack else enemy.turning(turn, last.easy)
    )


def straight_at(outlook: Outlook) -> Course:
    moves = [each for each in outlook.moves if not each.move.easy]
    return min(
        moves or outlook.moves, key=lambda his: stable_round(dist(his.move.end, outlook.held.move.end))
    )


def keeping(share: float, outlook: Outlook) -> Course:
    """The move that holds that share of gunshot, as an order of intent would steer him (C8)."""
    enemy, mark = outlook.enemy, outlook.mark
    ship, size = enemy.ship, enemy.rating.size
    yards = share * enemy.tables.ranges.ends[-1] + (size.beam + mark.rating.size.beam) / 2
    intent = Intent(
        ship=ship.name, side=enemy.scenario.side_of[ship.name], purpose="keep", mark=mark.ship.name
    )
    goal = ByShip(intent, Passing((), _leg(outlook.held)), yards, ship.at, enemy.speed("beam"), hostile=True)
    legs = {n: leg for n, leg in outlook.legs.items() if goal.near or not outlook.moves[n].move.easy}
    return outlook.moves[Waters(enemy.sea, {ship.name: size}).ranked(legs or outlook.legs, goal)[0]]


def _leg(his: Course, handicap: float = 0) -> Leg:
    """The move as an order of intent weighs it, which supposes that he keeps the sail that he has set."""
    onward = between(his.move.end, his.ahead, 0.5) if his.move.easy else his.ahead
    return Leg(Pose(*his.move.end, his.move.heading * POINT), onward, handicap)


def _aims(own: Handling, enemy: Handling) -> list[Habit]:
    """What he may be steering for. To make for a range that is far off is only to come straight at her."""
    apart = dist(own.ship.at, enemy.ship.at) / enemy.tables.ranges.ends[-1]
    return [straight_at, *(partial(keeping, share) for share in _RANGES if abs(share - apart) < _ASTRAY)]


def habits_of(
    duel: Duel, own: Handling, enemy: Handling, last: Mapping[str, Sailed], *, closely: bool
) -> list[Reading]:
    """The habits that explain his last move, the likeliest first. The less it gained him, the likelier they are."""
    sailed, mine = last.get(enemy.ship.name), last.get(own.ship.name)
    now = Outlook(enemy, own, sailed)
    odds, habits = (
        _evidence(duel, now, sailed, mine, _aims(own, enemy) if closely else [])
        if sailed and mine
        else (_REPEATS, [again])
    )
    readings: dict[Move, Reading] = {}
    for habit in habits:
        his = habit(now)
        known = readings.get(his.move, Reading(0, his, habit))
        readings[his.move] = known._replace(odds=known.odds + odds / len(habits))
    return sorted(readings.values(), key=lambda reading: -stable_round(reading.odds))


def _evidence(
    duel: Duel, now: Outlook, sailed: Sailed, mine: Sailed, aims: list[Habit]
) -> tuple[float, list[Habit]]:
    if sailed.manoeuvre != "sail":
        return _TACKS_ON, [again]
    began = now.enemy.rating.entry.heading
    then = Outlook(before(now.enemy, sailed, easy=sailed.easy), before(now.mark, mine, easy=mine.easy), None)
    made = course(then.enemy, then.enemy.turning(sailed.turned, sailed.easy))
    # The sail that she carried before her last move is not recorded, so either may be what he steered by.
    outlooks = [then, then.about(before(now.mark, mine, easy=not mine.easy))] if aims else []
    habits = [aim for aim in aims if any(aim(each).move == made.move for each in outlooks)]
    if not sailed.turned and began is not None and nearest_point(began) == sailed.heading:
        return _HEEDLESS, [again] * max(1, len(habits)) + habits
    obvious = sailed.turned in (0, then.enemy.hard_over(-1), then.enemy.hard_over(1))
    aimed = bool(habits)
    if obvious:
        habits += [again] * max(1, len(habits) // 2)
    if not habits:
        return 0, []
    others = courses(then.enemy, step=2, sails=(sailed.easy,))
    regret = max(duel.worth(then.held, other)[1] for other in others) - duel.worth(then.held, made)[1]
    # The less his guns can do at this range, the less it costs her to be wrong.
    harm = duel.her_guns.at(max(0, int(dist(now.enemy.ship.at, now.mark.ship.at)) - duel.guns.between))
    trust = _TRUSTING * max(0, 1 - harm) if aimed else 0
    odds = _REPEATS + (0 if obvious else _EXPLAINED) + trust + _PER_BROADSIDE * stable_round(regret)
    return max(0, min(odds, _HEEDLESS)), habits
