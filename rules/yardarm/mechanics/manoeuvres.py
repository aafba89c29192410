"""All that the orders settle before any die is rolled: where each ship goes, and what she can fire at."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence

from rules.core.mooring import cut_cables
from rules.core.victory import makes_escape
from rules.sea.coast import Ground
from rules.sea.collisions import sail_together
from rules.sea.compass import POINT
from rules.sea.geometry import whole
from rules.yardarm.mechanics import boarding
from rules.yardarm.mechanics.gunnery import Aim, Engagement
from rules.yardarm.mechanics.loading import Charge
from rules.yardarm.mechanics.lookouts import Held
from rules.yardarm.mechanics.movement import HALF_STEPS, Handling, leaves_sea
from rules.yardarm.model.events import NoShot, Sailed
from rules.yardarm.model.orders import NO_ORDERS, YardarmOrder, by_ship
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import Ship
from rules.yardarm.model.waters import WindyWaters


class Manoeuvres:
    """Every ship's move and shot under some orders: the turn itself, or with one side's, its forecast."""

    def __init__(
        self,
        scenario: YardarmScenario,
        fighting: Mapping[str, Ship],
        waters: WindyWaters,
        turn: int,
        orders: Sequence[YardarmOrder],
        held: Held,
    ) -> None:
        told, self._scenario, self._turn, self._held = by_ship(orders), scenario, turn, held
        fighting, _ = cut_cables(fighting, orders)
        self.handling = {name: Handling(scenario, ship, waters) for name, ship in fighting.items()}
        self.orders = {name: told.get(name, NO_ORDERS) for name in self.handling}
        self.moves = {name: handling.under(self.orders[name]) for name, handling in self.handling.items()}
        self.grappled = {name: set(handling.ship.grappled) for name, handling in self.handling.items()}
        self.charges = {name: Charge(each, self.orders[name]) for name, each in self.handling.items()}
        self._intended = {name: move.poses() for name, move in self.moves.items()}
        self._halted: dict[str, int] = {}  # the step at which grapnels stopped her
        self._struck_first: dict[str, Ground] = {}  # before they did
        self._sail()

    def _sail(self) -> None:
        scenario, sea = self._scenario, self._scenario.sea
        fast = {name for name, handling in self.handling.items() if handling.ship.is_held}
        self.passage = sail_together(self._intended, scenario.sizes, scenario.water_for, fast)
        self.struck = self.passage.struck | self._struck_first
        stopped = {*fast, *self.passage.stopped_by, *self.passage.struck}
        # Grappled ships keep together, so whatever stops one stops all.
        held = {
            other
            for name, handling in self.handling.items()
            if handling.ship.grappled and (name in stopped or (sea and sea.room(self.moves[name].end) < 1))
            for other in boarding.raft(name, self.grappled)
            if self.handling[other].ship.grappled and other not in self._halted
        }
        if held:
            self._halt(held, 0)
        else:
            self.engagement = Engagement(scenario, self.passage.paths, self._turn, self.charges, self._held)

    def _halt(self, ships: Iterable[str], step: int) -> None:
        for name in ships:
            if step < self._halted.get(name, math.inf):
                path = self._intended[name]
                pose = self.passage.paths[name][step]
                self._intended[name] = [*self.passage.paths[name][:step], *[pose] * (len(path) - step)]
                self._halted[name] = step
                if step and name in self.struck and pose[:2] == self.passage.paths[name][-1][:2]:
                    self._struck_first[name] = self.struck[name]
                if step <= HALF_STEPS:
                    move = self.moves[name]
                    self.moves[name] = move._replace(heading=move.first_heading, turned=0)
        self._sail()

    def next_throw(self, but: Collection[tuple[str, str]] = ()) -> tuple[int, str, str] | None:
        """The earliest chance to grapple: the step, the boarder and her target (Y20)."""
        throws = (
            (step, name, target)
            for name, told in self.orders.items()
            if (target := told.boards) and (name, target) not in but
            if (step := self.throw_of(name)) is not None
        )
        return min(throws, default=None)

    def throw_of(self, ship: str) -> int | None:
        """The step at which she can grapple the ship that she is told to board, if she can."""
        target, table, sizes = self.orders[ship].boards, self._scenario.boarding, self._scenario.sizes
        if not table or not target or target not in self.handling or target in self.grappled[ship]:
            return None
        if "ashore" in (self.handling[name].ship.hold for name in (ship, target)):
            return None
        paths, stopped_by = self.passage.paths, self.passage.stopped_by
        touch = stopped_by.get(ship) == target or stopped_by.get(target) == ship
        return boarding.alongside(table, paths[ship], sizes[ship], paths[target], sizes[target], touch=touch)

    def sure_of(self, ship: str, target: str) -> bool:
        """Whether her grapnels hold without a die."""
        return self.orders[target].boards == ship or self.handling[target].aloft.masts_lost > 0

    def grapple(self, ship: str, target: str, step: int) -> None:
        """Make two ships fast. They go no farther this turn."""
        self.grappled[ship].add(target)
        self.grappled[target].add(ship)
        self._halt(boarding.raft(ship, self.grappled), step)

    def sailed(self, ship: str) -> Sailed:
        move, path, stopped_by = self.moves[ship], self.passage.paths[ship], self.passage.stopped_by.get(ship)
        start, middle, end = path[0][:2], path[HALF_STEPS][:2], path[-1][:2]
        # Her move is told as it was measured, before her place is rounded or eased.
        reached = (
            path[-2][:2] if stopped_by else self._intended[ship][-1][:2] if ship in self._halted else move.end
        )
        if ship in self.struck:
            reached = end
            if path[-1].heading != move.heading * POINT:  # she struck before her helm went over
                move = move._replace(heading=move.first_heading, turned=0)
            move = move._replace(manoeuvre="sail") if move.manoeuvre == "stop" else move
        cut_short = move.manoeuvre in ("stop", "tack") and self._halted.get(ship, math.inf) <= HALF_STEPS
        return Sailed(
            ship=ship,
            manoeuvre="sail" if cut_short else move.manoeuvre,
            attitude=self.handling[ship].attitude,
            easy=move.easy,
            yards=whole(math.dist(start, middle) + math.dist(middle, reached)),
            turned=move.turned,
            heading=move.heading,
            track=tuple((whole(x), whole(y)) for x, y in (start, middle, end)),
            hitch=move.hitch,
            stopped_by=stopped_by,
            eased=ship in self.passage.eased,
        )

    def repels(self, ship: str) -> bool:
        return bool(self.grappled[ship]) and self.orders[ship].on_deck == "repel"

    def shot(self, ship: str) -> tuple[Aim | None, NoShot | None]:
        if self.repels(ship):
            return None, NoShot(ship=ship, target=None, why="repelling")
        return self.engagement.lay(ship, self.orders[ship].fire)

    def escapes(self, ship: str) -> bool:
        return makes_escape(self.handling[ship].scenario, ship, self.passage.paths[ship][-1][:2])

    def leaves_sea(self, ship: str) -> bool:
        if self.escapes(ship):
            return True
        sea, end = self._scenario.sea, self.passage.paths[ship][-1][:2]
        if sea is None or self.grappled[ship]:
            return False
        return leaves_sea(sea, self.orders[ship], self.moves[ship]) and sea.room(end) < 0
