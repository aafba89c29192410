"""From an order of intent to a move (C8). `follow` is part of the turn itself: see line.py."""

from collections.abc import Sequence
from math import dist, inf

from rules.core.steering import in_sequence, intents_in, made_plain, steerable
from rules.degre.mechanics.plotting import plot_moves
from rules.degre.mechanics.routes import turns_to, way_round
from rules.degre.mechanics.sailing import Run, Traffic, runs_open
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import Square, ahead, bearing, distance
from rules.degre.model.orders import DeGreOrder, Helm, OrderBook, Speed, Turn
from rules.orders.intent import Intent
from rules.sea.compass import swing


def steer(view: DeGreView, orders: Sequence[DeGreOrder], /) -> list[DeGreOrder]:
    wind, intents = view.waters.wind, intents_in(orders)
    if wind is None or not intents:
        return made_plain(orders, ()) if intents else list(orders)
    view = view.with_cables_cut(orders)
    book = OrderBook(order for order in orders if order.side == view.side)
    sequence = in_sequence(intents, {name: ship.at for name, ship in view.own.items()})
    sequence = [one for one in steerable(sequence, view.fighting) if view.rigs[one.ship].turn_at_rest]
    runs = {name: plot.run for name, plot in plot_moves(view.scenario, view.fighting, wind, book).items()}
    traffic, steering = Traffic(view.fighting.values()), {intent.ship for intent in sequence}
    for name in runs.keys() - steering:
        # A follower will keep clear of her.
        if book.leader_of(name) is None:
            traffic.book(runs[name])
    steered: list[DeGreOrder] = []
    for intent in sequence:
        if intent.destination:
            place = intent.destination.at
            mark = Run(place, 0, 0, 0, place)
        else:
            mark = runs[intent.mark]
        pilot = _Pilot(view, wind, intent, mark, book.speed.get(intent.ship))
        run = runs[intent.ship] = pilot.best_run(traffic)
        traffic.book(run)
        steered += pilot.orders(run)
    return made_plain(orders, steered)


class _Pilot:
    def __init__(self, view: DeGreView, wind: int, intent: Intent, mark: Run, most: int | None) -> None:
        self.intent, self.mark, self.most, self.wind = intent, mark, most, wind
        self.ship, self.size = view.own[intent.ship], view.scenario.sea.size
        self.rig = view.rigs[intent.ship]
        self.gun_range = len(view.scenario.tables.hits_on) if intent.mark in view.enemies.places else 0
        self.turns = self._way(view)

    def _way(self, view: DeGreView) -> dict[Square, int]:
        """Count the turns to her goal from each square. By a ship on open water, she needs no such count."""
        start, goal, intent = self.ship.at, self.mark.end, self.intent
        if intent.destination:
            way = way_round(view.scenario, start, goal, self.rig, self.wind, 0)
            return way or turns_to([goal], start, self.rig, self.wind, self.size)
        if intent.purpose == "run":
            return {}
        return way_round(view.scenario, start, goal, self.rig, self.wind, max(int(intent.distance or 0), 2))

    def best_run(self, traffic: Traffic) -> Run:
        runs = runs_open(self.ship, self.rig, self.wind, self.size)
        ranked = sorted(
            (run for run in runs if self.most is None or run.steps <= self.most),
            key=lambda run: (*self._fault(run.end, self.mark.end), run.steps),
        )
        if self.intent.destination:
            # To lie still is never the way round a ship that lies in her path.
            ranked.sort(key=lambda run: not run.steps and run.end != self.mark.end)
        return next(filter(traffic.is_clear, ranked), ranked[0])

    def orders(self, run: Run) -> list[DeGreOrder]:
        ship, side = self.intent.ship, self.intent.side
        # She holds her speed afterwards (C3), and `full sail` does not hold her back on a better course.
        all_out = self.most is None and run.steps == self.rig.allowance(run.course, self.wind)
        return [
            Helm(ship=ship, side=side, opening=Turn(run.opening), closing=Turn(self._closing(run))),
            Speed(ship=ship, side=side, squares=None if all_out else run.steps),
        ]

    def _fault(self, at: Square, mark: Square) -> tuple[float, float, float]:
        return self.turns.get(at, inf), *self._astray(at, mark)

    def _astray(self, at: Square, mark: Square) -> tuple[float, float]:
        """How far from what is wanted: by the grid's range, and then as the crow flies."""
        if self.intent.purpose == "run":
            return -distance(at, mark), -round(dist(at, mark), 6)
        if self.intent.destination:
            return 0, round(dist(at, mark), 6)
        if self.intent.purpose == "rake":
            stations = (ahead(mark, self.mark.course, way) for way in (-1, 1))
            off_her_keel = (bearing(mark, at) - self.mark.course) % 180 != 0 or at == mark
            return min((distance(at, one) + off_her_keel, round(dist(at, one), 6)) for one in stations)
        wanted = self.intent.distance or 1
        return abs(distance(at, mark) - wanted), round(abs(dist(at, mark) - wanted), 6)

    def _closing(self, run: Run) -> int:
        """Turn her broadside to an enemy in range, and otherwise so that her next move can be the best."""
        mark = self.mark
        fights = self.intent.purpose not in ("run", "go") and distance(run.end, mark.end) <= self.gun_range
        onward = ahead(mark.end, mark.course, mark.steps)

        def fault(closing: int) -> tuple[float, tuple[float, float, float]]:
            heading = (run.course + closing) % 360
            off_beam = abs(abs(swing(heading, bearing(run.end, mark.end))) - 90) if fights else 0
            then = self.ship.model_copy(update={"at": run.end, "heading": heading})
            return off_beam, min(
                self._fault(one.end, onward) for one in runs_open(then, self.rig, self.wind, self.size)
            )

        return min(self.rig.closings(run.opening, run.steps), key=fault)
