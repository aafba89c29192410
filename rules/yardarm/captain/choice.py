"""The computer's orders.

`hard` weighs each of her moves against the likely replies of the nearest enemy. `easy` steers straight for him,
and often misjudges the helm. `medium` is `hard` at a distance, and in close action one or the other by chance.
"""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

from rules.core.mooring import cable_choices
from rules.core.ruleset import Level
from rules.orders.names import spoken
from rules.sea.edge import runs_away
from rules.sea.geometry import stable_round
from rules.yardarm.captain.courses import Course, after, course, courses
from rules.yardarm.captain.guessing import Guess, guesses
from rules.yardarm.captain.guns import usual_broadside
from rules.yardarm.captain.habits import Outlook, Reading, habits_of, straight_at
from rules.yardarm.captain.pilotage import cable_orders, must_go_round, refuge
from rules.yardarm.captain.squadron import Foe, in_company, target
from rules.yardarm.captain.tactics import Duel
from rules.yardarm.mechanics.gunnery import Gauge
from rules.yardarm.mechanics.movement import Handling
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import Sailed
from rules.yardarm.model.orders import NO_ORDERS
from rules.yardarm.model.ships import Ship
from rules.yardarm.orders.menus import plain_controls

_WATCHED = 3  # the nearest enemies, and as many friends
_CROWD = 12  # ships; in a bigger battle she weighs fewer moves
_FIRST_CAUTION, _LAST_CAUTION, _PATIENCE = 1.15, 0.7, 30
_CHASTENED = 1.5  # her added caution, for each whole surrender level by which she is behind
_CHOOSY = 0.4  # and against an enemy whose every move she can foresee
_BOLDEST = 0.55  # the share of her caution that is left against a much weaker ship
_OUTMATCHED = 0.55  # the share of the enemy's might below which she is not chastened by being behind
_TURN_BACK = 2  # turns of sailing away, after which she makes sure that she does not withdraw (C7)
_SHOALING = 0.5  # the cost in broadsides of heading off the sea
_SIFTING = 3  # the replies against which she tries every move
_PURSUED = 6  # the best of those moves, which she weighs in full
_FORESEEN = 0.45  # the odds of a habit from which she looks a turn further
_SEQUEL = 0.9  # and what that turn counts for
_LAPSES = 0.7  # the share of turns in range in which `easy` misjudges the helm and forgets the deck
_CLOSE_ACTION = 0.7  # of gunshot
_ATTENTIVE = 0.45  # the share of turns in close action in which `medium` plays as `hard` does
_RESTLESS = 0.15  # the share of turns in which `random` does something with her anchor
_WHIM = 0.05  # moves within this of the best are chosen among by chance, so that she cannot be read


def captain(view: YardarmView, ships: Sequence[str], level: Level, chance: Random, /) -> str:
    plot, lines = _Plot(view, chance), []
    for name in sorted(name for name in ships if name in view.fighting):
        ship = view.fighting[name]
        if level == "random":
            orders = [chance.choice(menu.choices).order for menu in plain_controls(view, name, [])]
            if (cables := cable_choices(view, name)) and chance.random() < _RESTLESS:
                orders = [chance.choice(cables).order]
        else:
            hard = level == "hard" or (level == "medium" and not plot.flustered(ship))
            orders = plot.orders(ship, hard=hard) if view.enemies_of(ship, 1) else ["fire at will"]
        lines.append(f"{spoken(name)}: {', '.join(orders) or 'fire at will'}")
    return "\n".join(lines)


class _Plot:
    """One side's thinking for one turn. Each ship allows for the moves already chosen for her friends."""

    def __init__(self, view: YardarmView, chance: Random) -> None:
        self.view, self.chance = view, chance
        self.gauge = Gauge(view.scenario.tables)
        self.step = 1 if len(view.fighting) == 2 else 2 if len(view.fighting) <= _CROWD else 3
        self.last = {sailed.ship: sailed for sailed in view.happened(Sailed)}
        self.expected: dict[str, Course] = {}
        self.handling, self.replies = cache(view.handling), cache(self._replies)

    def flustered(self, ship: Ship) -> bool:
        """Tell whether `medium` plays this turn as `easy` would, which she does only in close action."""
        apart = min((math.dist(ship.at, enemy.at) for enemy in self.view.enemies_of(ship, 1)), default=0)
        return apart < _CLOSE_ACTION * self.gauge.reach and self.chance.random() > _ATTENTIVE

    def orders(self, ship: Ship, *, hard: bool) -> list[str]:
        enemies = self.view.enemies_of(ship, _WATCHED)
        if not ship.is_held:  # a battery is worth less powder than any ship
            enemies.sort(key=lambda enemy: enemy.hold == "ashore")
        enemies = enemies if hard else enemies[:1]
        enemies = [self.view.fighting[name] for name in ship.grappled[:_WATCHED]] or enemies
        foes = [Foe(self.handling(e.name), self._duel(ship, e), self._expected(e.name)) for e in enemies]
        own = self.handling(ship.name)
        duel, replies = foes[0].duel, [(1.0, foes[0].course)]
        in_range = math.dist(ship.at, enemies[0].at) <= self.gauge.reach
        lapsed = not hard and in_range and self.chance.random() < _LAPSES
        if hard:
            moves = self._moves(ship, enemies[0])
            habits, replies = self._guesses(own, foes[0], moves)
            mine = self._choose(own, moves, foes, habits, replies)
        elif lapsed:
            mine = self.chance.choice(courses(own, step=2, sails=(False,)))
        else:
            mine = straight_at(Outlook(own, foes[0].handling, None))
        self.expected[ship.name] = mine
        aim, fire = target(mine, foes)
        boarders = None if lapsed else duel.boarders
        helm = [
            *filter(None, (mine.helm, "" if ship.is_held else "easy sail" if mine.move.easy else "full sail"))
        ]
        if cable := cable_orders(own, mine, foes, self.view):
            helm = [] if cable == ["cut cable"] else helm
        elif must_go_round(own, foes[0]):
            helm = [f"close with {spoken(enemies[0].name)}"]
        broadside = duel.guns.this_turn(mine, foes[0].course) if ship.grappled else duel.guns.at(0)
        return [
            *(() if boarders and boarders.bent_on else helm),  # `board` steers her alongside (Y20)
            *cable,
            *fire,
            *aim.duel.guns.loading(mine, replies if aim is foes[0] else [(1, aim.course)]),
            *(boarders.orders(broadside) if boarders else ()),
        ]

    def _moves(self, ship: Ship, enemy: Ship) -> list[Course]:
        moves = courses(self.handling(ship.name), step=self.step, sails=(False, True))
        if ship.turns_away < _TURN_BACK:
            return moves
        return [m for m in moves if not runs_away(ship.at, m.move.end, [enemy.at])] or [
            min(moves, key=lambda m: stable_round(math.dist(m.ahead, enemy.at)))
        ]

    def _guesses(self, own: Handling, foe: Foe, moves: list[Course]) -> tuple[list[Reading], list[Guess]]:
        """The enemy's habits, and all the replies that she reckons with."""
        ship, enemy = own.ship, foe.handling.ship
        if math.dist(ship.at, enemy.at) > 2 * self.gauge.reach:
            return [], [(1, foe.course)]
        habits = habits_of(foe.duel, own, foe.handling, self.last, closely=self.step < 3)
        foe.duel.caution *= 1 + _CHOOSY * max((habit.odds for habit in habits), default=0)
        as_set = [move for move in moves if move.move.easy == ship.easy and move.helm != "tack"] or moves
        feared = [self._expected(ship.name), as_set[0], as_set[-1]]
        return habits, guesses(foe.duel, feared, self.replies(enemy.name), [habit[:2] for habit in habits])

    def _choose(
        self, own: Handling, moves: list[Course], foes: list[Foe], habits: list[Reading], replies: list[Guess]
    ) -> Course:
        ship, foe = own.ship, foes[0]
        names = self.view.friends.nearest(ship.at, _WATCHED + 1)
        friends = [(self.handling(name), self._expected(name)) for name in names if name != ship.name]

        def against(mine: Course, some: list[Guess]) -> float:
            return sum(odds * foe.duel.worth(mine, reply)[0] for odds, reply in some)

        def besides(mine: Course) -> float:
            shoaling = _SHOALING if own.sea and own.sea.room(mine.ahead) < 0 else 0
            whim = 0 if ship.is_held else self.chance.random() * _WHIM
            others = in_company(own, mine, foes, friends) + refuge(own, mine, foe)
            return others - shoaling + whim

        # Every move is tried against his likeliest replies, and only the best of them against the rest.
        replies = sorted(replies, key=lambda guess: -stable_round(guess[0]))
        first, rest = replies[:_SIFTING], replies[_SIFTING:]
        share = sum(odds for odds, _ in first)
        tried = [(against(mine, first), besides(mine), mine) for mine in moves]
        tried.sort(key=lambda each: -stable_round(each[0] / share + each[1]))
        ranked = [(alone + against(mine, rest) + more, mine) for alone, more, mine in tried[:_PURSUED]]
        ranked.sort(key=lambda pair: -stable_round(pair[0]))
        foreseen = habits and habits[0].odds >= _FORESEEN
        return _further(own, foe, ranked, habits[0]) if foreseen else ranked[0][1]

    def _duel(self, ship: Ship, enemy: Ship) -> Duel:
        own, hers = self.handling(ship.name), self.handling(enemy.name)
        turns_left = self.view.scenario.turn_limit - self.view.turn
        return Duel(self.gauge, own, hers, self._caution(ship, enemy), turns_left)

    def _caution(self, ship: Ship, enemy: Ship) -> float:
        """Weigh a broadside taken against one given.

        She starts by shunning an even exchange and ends by seeking one, so that two of her come to a decision.
        """
        spent = min(self.view.turn / min(self.view.scenario.turn_limit, _PATIENCE), 1)
        caution = _FIRST_CAUTION + (_LAST_CAUTION - _FIRST_CAUTION) * spent**4
        own, other = (self.view.scenario.ratings[each.name] for each in (ship, enemy))
        # The ship that would win a plain exchange of broadsides has the less reason to shun one.
        might, their_might = (usual_broadside(rating) * rating.defense.factor for rating in (own, other))
        # Under a par she has as much, since an even exchange only matches it.
        boldness = 1 if self.view.scenario.par else min(1, max(their_might / might, _BOLDEST))
        # One that is getting the worst of it picks her moments with more care. An outmatched one is behind
        # from the first broadside, and more care would only turn the action into a long chase.
        outmatched = might < _OUTMATCHED * their_might
        behind = 0 if outmatched else (ship.points - enemy.points) / own.resolve.level
        return caution * boldness * (1 + _CHASTENED * max(0, min(behind, 0.3)))

    def _expected(self, name: str) -> Course:
        """The move chosen for her, or failing that the one she makes if she holds on."""
        if name not in self.expected:
            self.expected[name] = course(self.handling(name), self.handling(name).under(NO_ORDERS))
        return self.expected[name]

    def _replies(self, name: str) -> list[Course]:
        sails = (False, True) if self.step == 1 else (self.view.fighting[name].easy,)
        return courses(self.handling(name), step=2 if self.step < 3 else 16, sails=sails)


def _further(own: Handling, foe: Foe, ranked: list[tuple[float, Course]], reading: Reading) -> Course:
    """The best of these moves when she looks a whole turn further, as she can if he keeps to his habit."""
    (odds, his, habit), duel = reading, foe.duel
    outlook = Outlook(after(foe.handling, his.move), own, his.move)

    def reconsidered(worth: float, mine: Course) -> float:
        moved = after(own, mine.move)
        sequels, then = courses(moved, step=3, sails=(False, True)), habit(outlook.about(moved))
        given, taken = duel.fire(mine, his)
        foreseen = given - duel.caution * taken + _SEQUEL * max(duel.worth(each, then)[0] for each in sequels)
        return stable_round(worth + odds * (foreseen - duel.worth(mine, his)[0]))

    return max(ranked, key=lambda pair: reconsidered(*pair))[1]
