"""The hard captain: he weighs all that he knows, and tries each move against the next turn's fire."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from random import Random
from typing import NamedTuple

from rules.pratt.captain.belief import belief
from rules.pratt.captain.gunner import best_estimates, shell_worth
from rules.pratt.captain.optional import BLIND, behind_smoke, magazine_risk
from rules.pratt.captain.tubes import danger, feared, fronts, launch
from rules.pratt.mechanics.laying import lay_tubes
from rules.pratt.mechanics.movement import along_arc, arc, held_on
from rules.pratt.mechanics.shore import land_between, sea_room
from rules.pratt.mechanics.smoke import smoke_left
from rules.pratt.mechanics.targets import by_worth
from rules.pratt.mechanics.torpedoes import torpedo_damage
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.afloat import Position, Spread
from rules.pratt.model.orders import Fire, Helm, PrattOrder, Smoke, Speed, Torpedoes
from rules.pratt.model.warship import GROUPS, Mount, battery_of, group_of
from rules.pratt.orders.dividing import can_divide
from rules.sea.collisions import Pose
from rules.sea.compass import swing
from rules.sea.edge import TURNS_TO_WITHDRAW, runs_away
from rules.sea.geometry import Point, bearing_to, whole

_TARGETS = 4  # the nearest enemies, and the nearest worth her main guns, among which he chooses
_FOES = 3  # the nearest enemies, whose fire he steers by
_BOLDNESS = 1.3  # damage done counts for more than damage taken, so that equals come to grips
_ON_THE_RECKONING = 0.6  # the extra hits that a ship takes for being where she is expected
_PULL = 0.03  # of a turn's exchange of fire, for each 1,000 yards from the range that he wants
_WHIM = 0.2  # of a turn's exchange of fire: enough chance in his choice that it cannot be foreseen
_SMOKE = 0.3  # of a turn's exchange of fire: what a move of smoke must save, since it is soon spent
_SHELTER = 0.15  # of a turn's exchange of fire: the worth of a shoal between her and a stronger, deeper ship
_SLOW = 12  # knots
_LONGEST_RUN = 6000
_TOO_NEAR = 600  # yards from a friend, within which he will not fire on an enemy
_CLOSEST = 3500  # the least range that he seeks
_CHASE = 0.5  # as _PULL, for each 1,000 yards outside the range at which she can fight


class _Move(NamedTuple):
    turn: int
    speed: float
    smoke: bool = False


class Staff:
    """One side's planning for one turn."""

    def __init__(self, view: PrattView, chance: Random) -> None:
        self.view, self.chance = view, chance
        self.tables, self.warships = view.scenario.tables, view.scenario.warships
        self.spreads = list(view.spreads)
        # Every move that is tried asks again about the same enemies.
        self.guns, self.belief = cache(view.guns), cache(partial(belief, view))
        self.berths: dict[str, Point] = {}  # where the ships that have their orders will be

    def orders(self, names: Sequence[str]) -> dict[str, list[PrattOrder]]:
        # Every launch is settled before any helm, so that the others can keep clear of it.
        orders: dict[str, list[PrattOrder]] = {
            name: [*self._guns(name), *self._tubes(name)] for name in names
        }
        for name in names:
            move, side = _Helmsman(self, name).best(), self.view.scenario.side_of[name]
            flat_out = move.speed == self.view.speeds(name)[1]
            orders[name] += [
                Helm(ship=name, side=side, turn=move.turn or None),
                Speed(ship=name, side=side, knots="full" if flat_out else move.speed),
            ]
            if move.smoke:
                orders[name].append(Smoke(ship=name, side=side))
        return orders

    def fire_at(self, name: str, target: str, mount: Mount) -> Fire:
        warship, position, believed = self.warships[name], self.view.own[name].position, self.belief(target)
        guns = self.view.guns(name, mount, swing(position.heading, bearing_to(position.at, believed.mean.at)))
        gun = warship.batteries[battery_of(mount)]
        estimates = best_estimates(
            position.bow(warship), gun, max(1, guns), self.warships[target], believed, self.tables
        )
        return Fire(
            ship=name,
            side=self.view.scenario.side_of[name],
            battery=gun.name,
            turrets=group_of(mount),
            target=target,
            estimates=estimates,
            step=self.tables.salvo.least_step,
        )

    def _guns(self, name: str) -> Iterator[Fire]:
        view, here = self.view, self.view.own[name].position.at
        targets = {
            *view.reports.nearest(here, _TARGETS),
            *by_worth(view.scenario, name, here, view.reports)[:_TARGETS],
        }

        def best(mount: Mount) -> tuple[float, str]:
            return max((self._worth(name, mount, target), target) for target in targets)

        for battery in self.warships[name].batteries:
            worth, target = best(battery)
            divisible = battery == "main" and len(targets) > 1 and can_divide(view, name)
            halves = {group: best(group) for group in GROUPS if divisible}
            # He divides his fire only if the best target leaves one end of her idle.
            if len({enemy for gain, enemy in halves.values() if gain}) == 2:
                yield from (self.fire_at(name, enemy, group) for group, (_, enemy) in halves.items())
            elif worth:
                yield self.fire_at(name, target, battery)
            else:
                yield Fire(ship=name, side=self.view.scenario.side_of[name], battery=battery, hold=True)

    def _worth(self, name: str, mount: Mount, target: str) -> float:
        """Estimate the damage, counted the higher against a ship that hits hard for her size."""
        position, there, enemy = self.view.own[name].position, self.belief(target).mean, self.warships[target]
        near, places = self.view.friends.within(there.at, _TOO_NEAR), self.view.friends.places
        if any(math.dist(places[other], there.at) < _TOO_NEAR for other in near if other != name):
            return 0
        if land_between(self.view.scenario, position.at, there.at):
            return 0
        line, gun = bearing_to(position.at, there.at), self.warships[name].batteries[battery_of(mount)]
        shell = shell_worth(gun, enemy, math.dist(position.at, there.at), there.heading - line, self.tables)
        broadside = sum(self.guns(target, theirs.name) * theirs.pounds for theirs in enemy.batteries.values())
        menace = 1 + (30 * broadside + 1000 * self.view.torpedoes(target)) / enemy.points
        sight = BLIND if self.view.reports.screened(target, name) else 1
        return self.view.guns(name, mount, swing(position.heading, line)) * shell * menace * sight

    def _tubes(self, name: str) -> Iterator[Torpedoes]:
        loaded, position = self.view.torpedoes(name), self.view.own[name].position
        # Tubes go with the rest of her, so a ship that is losing them takes a longer shot.
        desperate = self.warships[name].loss(self.view.known[name].damage) > 0.35
        for target in self.view.reports.nearest(position.at, 2) if loaded else ():
            if self.view.known[target].hold == "ashore":
                continue
            if order := launch(
                self.view, name, self.belief(target).mean, _LONGEST_RUN * (1 + desperate / 2), 4
            ):
                fan = lay_tubes(order, position, loaded, self.view.reports, self.tables)
                tracks, origin = fan.tracks if fan else (), (position.x, position.y)
                self.spreads.append(
                    Spread(
                        ship=name,
                        launched=self.view.turn,
                        origin=origin,
                        tracks=tracks,
                        setting=order.setting,
                    )
                )
                yield order
                return


class _Helmsman:
    """Scores one ship's moves, in points of damage."""

    def __init__(self, staff: Staff, name: str) -> None:
        view = staff.view
        self.staff, self.view, self.name, self.tables = staff, view, name, staff.tables
        self.warship, self.position = staff.warships[name], view.own[name].position
        self.foes: dict[str, Position] = {}  # where each will be if she holds on
        for foe in view.reports.nearest(self.position.at, _FOES):
            now = staff.belief(foe).mean
            self.foes[foe] = held_on(now, now.speed, self.tables)
        self.nearest = next(iter(self.foes))
        self.water, self.mark = view.scenario.water_for(name), self.foes[self.nearest].at
        # With land between them she steers along the way round, as if her enemy lay at the end of it.
        self.going_round = land_between(view.scenario, self.position.at, staff.belief(self.nearest).mean.at)
        if self.going_round:
            self.mark = self.water.lead(self.position.at, staff.belief(self.nearest).mean.at)
        self.share = min(1, len(view.reports.names) / len(view.own)) / len(self.foes)  # of each foe's fire
        # Those that she could come within a length of, by any move.
        reach = view.speeds(name)[1] * self.tables.move.yards_a_knot + 2 * self.warship.target.length
        here = self.position.at
        self.berths = [berth for berth in staff.berths.values() if math.dist(berth, here) <= reach]
        self.threats = fronts(view, [*staff.spreads, *feared(view, name)], name)
        self.reckoned = held_on(self.position, self.position.speed, self.tables).at
        guns = view.batteries(name)
        tubes = self.tables.torpedo.fast.yards if view.torpedoes(name) else 0
        self.farthest = 0.85 * max((gun.reach for gun in guns), default=tubes)
        if self.farthest and (visibility := view.scenario.visibility):  # or he would lose her
            sees = max(visibility.range_in(view.turn + 1), view.scenario.entries[name].radar or 0)
            self.farthest = min(self.farthest, 0.85 * sees)
        self.wanted = self._best_range()
        if self.going_round and self.farthest:
            self.wanted = self.farthest = 0.0
        given, taken = self._dealt(name, self.nearest, self.wanted, None, 90), self._taken_at(self.wanted)
        self.stake = max(given + taken, self.warship.points / 100)

    def best(self) -> _Move:
        least, most = self.view.speeds(self.name)
        chance, limit = self.staff.chance, self.warship.turn
        turns = {-limit, limit} | {whole(limit * (n + chance.random()) / 5) for n in range(-5, 5)}
        moves = [_Move(turn, most) for turn in sorted(turns)]
        moves += [
            _Move(turn, max(least, round(most - chance.randint(4, 12), 2))) for turn in sorted(turns)[::2]
        ]
        if self.water:  # narrow water may call for all the slowing that she can do
            moves += [_Move(turn, max(least, min(most, _SLOW))) for turn in sorted(turns)[1::2]]
        if smoke_left(self.view.scenario, self.view.known[self.name]):
            moves += [_Move(turn, most, smoke=True) for turn in sorted({*sorted(turns)[::2], limit})]
        moves.sort(key=lambda move: -self._score(move) - _WHIM * self.stake * chance.random())
        move = next(filter(self._has_room, moves), moves[0])
        self.staff.berths[self.name] = along_arc(self.position.pose, move.turn, self._yards(move))[:2]
        return move

    def _has_room(self, move: _Move) -> bool:
        path = arc(self.position.pose, move.turn, self._yards(move)) if self.water else []
        return not path or sea_room(self.view.scenario, self.name, path, move.speed) == 1

    def _yards(self, move: _Move) -> float:
        return move.speed * self.tables.move.yards_a_knot

    def _dealt(self, firer: str, target: str, yards: float, off_bow: float | None, aspect: float) -> float:
        return self.tables.salvo.a_turn * sum(
            self.staff.guns(firer, battery, off_bow)
            * shell_worth(gun, self.staff.warships[target], yards, aspect, self.tables)
            for battery, gun in self.staff.warships[firer].batteries.items()
            if yards <= gun.reach
        )

    def _taken_at(self, yards: float) -> float:
        return self.share * sum(self._dealt(foe, self.name, yards, None, 90) for foe in self.foes)

    def _torpedo_worth(self, firer: str, target: str, yards: float) -> float:
        """Value torpedoes at a range. They count for less past one move's run, where they can be dodged."""
        victim, reach = self.staff.warships[target], self.tables.torpedo.fast.yards
        chance = min(4, self.view.torpedoes(firer)) * min(0.25, victim.target.length / (2 * yards + 1))
        return (
            chance
            * min(1, max(0, 2.2 - 2 * yards / reach))
            * min(victim.points, torpedo_damage(victim, self.tables) / 100)
        )

    def _best_range(self) -> float:
        """Find the range at which the exchange suits her best. A ship with nothing to fight with keeps away."""
        name, foe, farthest = self.name, self.nearest, self.farthest
        if not farthest:
            return math.dist(self.position.at, self.foes[foe].at) + self.staff.warships[foe].reach

        def gain(yards: float) -> float:
            given = self._dealt(name, foe, yards, None, 90) + self._torpedo_worth(name, foe, yards) / 2
            return _BOLDNESS * given - self._taken_at(yards) - self._torpedo_worth(foe, name, yards) / 2

        nearest = min(_CLOSEST, farthest)
        return max((nearest + (farthest - nearest) * n / 7 for n in range(8)), key=gain)

    def _score(self, move: _Move) -> float:
        end = along_arc(self.position.pose, move.turn, self._yards(move))
        there = self.mark
        yards = math.dist(end[:2], there)
        given, taken = self._exchange(move, end)
        expected = max(0, 1 - abs(yards - math.dist(self.reckoned, there)) / 500)
        score = _BOLDNESS * given - taken * (1 + _ON_THE_RECKONING * expected)
        if taken > given and self._behind_a_shoal(end):
            score += _SHELTER * self.stake
        # The range counts both now and after half a move more, so that she ends heading the right way.
        later = math.dist(along_arc(end, 0, self._yards(move) / 2)[:2], there)
        score -= _PULL * self.stake * (abs(yards - self.wanted) + abs(later - self.wanted)) / 2000
        score -= _CHASE * self.stake * max(0, (yards + later) / 2 - max(self.wanted, self.farthest)) / 1000
        if self.threats:
            path = arc(self.position.pose, move.turn, self._yards(move), 4)
            hit = min(self.warship.points, torpedo_damage(self.warship, self.tables) / 100)
            score -= 1.5 * hit * danger(path, self._yards(move), self.warship.target, self.threats)
        return score - self._seamanship(move, end) - _SMOKE * self.stake * move.smoke

    def _behind_a_shoal(self, end: Pose) -> bool:
        """Tell whether ground that she can cross, and her nearest enemy cannot, would lie between them."""
        hers, there = self.view.scenario.water_for(self.nearest), self.foes[self.nearest].at
        return (
            hers is not self.water
            and not hers.is_clear(there, end[:2])
            and self.water.is_clear(there, end[:2])
        )

    def _exchange(self, move: _Move, end: Pose) -> tuple[float, float]:
        """Estimate the next fire, given and taken. Each foe will have turned, so she counts as broadside on."""
        given, taken = 0.0, 0.0
        path = arc(self.position.pose, move.turn, self._yards(move)) if move.smoke else []
        for foe, there in self.foes.items():
            if land_between(self.view.scenario, end[:2], there.at):
                continue
            yards, off_bow = math.dist(end[:2], there.at), swing(end.heading, bearing_to(end[:2], there.at))
            # Her bearing is not certain either, so the worse side of it is reckoned with.
            fine = abs(off_bow) - 8 if abs(off_bow) < 90 else abs(off_bow) + 8
            fine = min(179, max(1, fine))
            ours, theirs = behind_smoke(self.view, self.name, path, foe, there.at) if path else (1, 1)
            given = max(given, ours * self._dealt(self.name, foe, yards, fine, 90))
            risk = magazine_risk(self.view, self.name, foe, yards, fine)
            taken += self.share * theirs * (self._dealt(foe, self.name, yards, None, fine) + risk)
        return given, taken

    def _seamanship(self, move: _Move, end: Pose) -> float:
        """Reckon the cost of leaving the sea or the fight, or of crowding a friend."""
        sea, points, cost = self.view.scenario.sea, self.warship.points, 0.0
        if sea:
            ahead = along_arc(end, 0, 0.7 * self._yards(move))
            cost += points * (10 * (sea.room(end[:2]) < 0) + max(0, -sea.room(ahead[:2])) / 2000)
        elif self.view.own[self.name].running >= TURNS_TO_WITHDRAW - 3:
            there = self.staff.belief(self.nearest).mean.at
            # If no one move can break the run, this one must at least bring her head round for the next.
            astern = max(0, abs(swing(end.heading, bearing_to(end[:2], there))) / 90 - 1)
            cost += points * (runs_away(self.position.at, end[:2], [there]) + astern)
        room = self.warship.target.length
        for berth in self.berths:
            if abs(berth[0] - end.x) < room and abs(berth[1] - end.y) < room:
                cost += self.stake
        return cost
