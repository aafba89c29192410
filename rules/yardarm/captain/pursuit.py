"""Sailing for an objective: `Pursuit` for this game."""

from collections.abc import Callable, Collection
from math import dist

from rules.core.pursuit import OUTWARD, Pursuit, progress
from rules.orders.names import spoken
from rules.sea.compass import POINT, POINTS
from rules.sea.geometry import Point, advance, stable_round
from rules.yardarm.mechanics.movement import Handling, Move
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.orders import NO_ORDERS

_AHEAD = 6  # moves
_WATCHED = 3  # the nearest enemies
_SHYNESS = 0.4  # yards that a runner gives up, to be one yard farther out of range
_DELAY = 15  # yards by which a hunter would rather miss her mark than meet her a turn later
_GAPS = 20  # places tried along an edge, to either side
_EFFECTIVE = 0.6  # of the longest range


class YardarmPursuit(Pursuit[YardarmView]):
    def gunshot(self, ship: str, /) -> float:
        return _EFFECTIVE * self.view.scenario.tables.ranges.reach

    def make_for(self, ship: str, edge: str, /) -> str:
        if gap := self._way_round(ship, edge):
            return f"go to {self.view.spelled(gap)}"
        reach = self.view.scenario.tables.ranges.reach
        enemies = [self._held(name) for name in self.view.enemies.nearest(self.view.place(ship), _WATCHED)]

        def promise(track: list[Point]) -> float:
            under_fire = sum(max(0, reach - dist(track[n], enemy[n])) for enemy in enemies for n in (0, 1))
            return progress(track[2], edge) - _SHYNESS * under_fire

        return self._best(ship, promise)

    def _way_round(self, ship: str, edge: str) -> Point | None:
        """Find the nearest open water on that edge, if there is ground between her and the edge."""
        water, sea, here = self.view.scenario.water_for(ship), self.view.scenario.sea, self.view.place(ship)
        if not (water and sea):
            return None
        span = max(sea.size)
        abreast = sea.nearest_on(advance(here, OUTWARD[edge], span))
        if water.is_clear(here, abreast):
            return None
        along = (
            advance(abreast, OUTWARD[edge] + 90, span * n / _GAPS)
            for n in sorted(range(-_GAPS, _GAPS), key=abs)
        )
        return next(
            (at for at in map(sea.nearest_on, along) if not water.ground_at(at) and water.route(here, at)),
            None,
        )

    def head_off(self, ship: str, runner: str, edge: str, /) -> str:
        """Steer for where she will be. Once near, an order of intent lays the broadside on her."""
        here, there = self.view.place(ship), self.view.place(runner)
        if self.gunshots(ship)[runner] < 1 or not self.view.scenario.water_for(ship).is_clear(here, there):
            return f"close with {spoken(runner)}"
        if runner in self.view.unidentified and (sea := self.view.scenario.sea):
            # Her course is not known, but where she is bound is.
            ahead = sea.nearest_on(advance(there, OUTWARD[edge], dist(here, there)))
            return f"go to {self.view.spelled(ahead)}, full sail"
        hers = self._held(runner)
        return self._best(
            ship, lambda track: -min(dist(track[n], hers[n]) + _DELAY * n for n in range(_AHEAD))
        )

    def _held(self, ship: str) -> list[Point]:
        handling = self.view.handling(ship)
        return _track(handling, handling.under(NO_ORDERS))

    def _best(self, ship: str, promise: Callable[[list[Point]], float]) -> str:
        """The most promising move of those that keep her off the wrong edges, now and next turn."""
        handling = self.view.handling(ship)
        if not handling.answers_helm:
            return "full sail"
        moves = [handling.turning(turn, False) for turn in sorted(handling.turns(), key=abs)]
        moves = [move for move in moves if move.manoeuvre == "sail"]
        moves += [handling.tack(False)] if handling.may_tack else []

        def merit(move: Move) -> tuple[float, list[bool], float]:
            track, sea = _track(handling, move), handling.sea
            on_the_sea = [sea is None or sea.room(place) >= 1 for place in track[:2]]
            return handling.sea_room(move), on_the_sea, stable_round(promise(track))

        best = max(moves, key=merit)
        if handling.sea_room(best) < 1:
            return "steady, easy sail"
        return f"{'tack' if best.manoeuvre == 'tack' else f'steer {POINTS[best.heading]}'}, full sail"

    def facing(self, enemies: Collection[str], /) -> YardarmView:
        """Keep as well any ship that is grappled to one of these or of her side's, since it holds that one."""
        minded = [*self.view.ships, *(self.view.known[name] for name in enemies)]
        return super().facing({*enemies, *(name for ship in minded for name in ship.grappled)})


def _track(handling: Handling, move: Move) -> list[Point]:
    """Where she is after a move, and after each of the next if she holds on."""
    heading = handling.course_after(move)
    speed = 0 if handling.ship.is_held else handling.speed(handling.attitude_on(heading))
    return [advance(move.end, heading * POINT, speed * moves) for moves in range(_AHEAD)]
