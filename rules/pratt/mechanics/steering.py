"""From orders of intent to helm and speed (C8). An enemy is taken to be where the lookouts report her."""

from collections.abc import Iterable, Sequence
from itertools import product

from rules.core.pilot import ByShip, ForPlace, Goal, Leg, Passing, Waters
from rules.core.steering import in_sequence, intents_in, made_plain, steerable
from rules.core.voyage import steer_for
from rules.orders.intent import Intent
from rules.pratt.mechanics.movement import along_arc, arc, course_of
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import Helm, PrattOrder, ShipOrders, Speed, by_ship
from rules.sea.collisions import Pose
from rules.sea.compass import swing
from rules.sea.geometry import Point, advance, bearing_to, whole

ALONGSIDE = 2000  # yards, for `close with`
RAKING = 8000  # yards ahead or astern of her mark, for `rake`
INTERVAL = 1500  # yards between centres in a line, unless the ships are too long for it
_COARSE, _FINE = 15, 3  # degrees between the turns that she tries
_ABEAM, _COMING_ROUND = 67.5, 15.0  # degrees off her bow, and knots
_HORIZON = 1_000_000

_Option = tuple[float, float]  # a turn and a speed


def steer(view: PrattView, orders: Sequence[PrattOrder], /) -> list[PrattOrder]:
    if not (intents := intents_in(orders)):
        return list(orders)
    pilot = _Pilot(view, orders)
    sequence = steerable(in_sequence(intents, view.friends.places), pilot.waters.ships)
    pilot.unheeded |= {intent.ship for intent in sequence}
    return made_plain(orders, [order for intent in sequence for order in pilot.orders_for(intent)])


def _by_the_compass(here: Point, there: Point) -> Point:
    """Give the horizon on the nearest eighth of the compass, so that a helm by eye tells nothing of a range."""
    return advance(here, whole(bearing_to(here, there) / 45) * 45, _HORIZON)


class _Pilot:
    def __init__(self, view: PrattView, orders: Sequence[PrattOrder]) -> None:
        self.view, self.scenario, self.sheets = view, view.scenario, by_ship(view.own, orders)
        self.yards_a_knot = view.scenario.tables.move.yards_a_knot
        self.waters = Waters(
            view.scenario.sea,
            {n: ship.hull for n, ship in view.scenario.warships.items()},
            view.scenario.exits,
        )
        # By eye, to sheer off from an enemy would tell how near she is.
        self.unheeded = set(view.reports.names if view.by_eye else ())
        for name, sheet in self.sheets.items():
            self._expect(name, sheet)
        for name, seen in view.reports.of.items():
            path = arc(seen.position.pose, 0, seen.position.speed * self.yards_a_knot)
            self.waters.expect(name, Passing(path, self._leg(path[-1], seen.position.speed)))

    def orders_for(self, intent: Intent) -> list[PrattOrder]:
        name, start = intent.ship, self.view.own[intent.ship].position.pose
        most, goal, speeds = self.scenario.warships[name].turn, self._goal(intent), self._speeds(intent)

        def ranked(turns: Iterable[float], knots: Iterable[float]) -> list[_Option]:
            options = product(sorted({max(-most, min(most, turn)) for turn in turns}, key=abs), knots)
            legs = {(t, k): self._leg(along_arc(start, t, k * self.yards_a_knot), k) for t, k in options}
            return self.waters.ranked(legs, goal)

        def first_clear(options: list[_Option]) -> _Option | None:
            paths = ((one, arc(start, one[0], one[1] * self.yards_a_knot)) for one in options)
            return next((one for one, path in paths if self.waters.is_clear(name, path, self.unheeded)), None)

        reach = most // _COARSE + 1
        coarse = ranked((_COARSE * step for step in range(-reach, reach + 1)), [*speeds[::4], speeds[-1]])
        turn, knots = first_clear(coarse) or coarse[0]
        fine = ranked(
            (turn + _FINE * step for step in range(-3, 4)), [one for one in speeds if abs(one - knots) <= 3]
        )
        turn, knots = first_clear(fine) or (turn, knots)
        helm = Helm(ship=name, side=intent.side, turn=turn or None)
        speed = self.sheets[name].speed
        if speed is None or intent.purpose == "follow":
            speed = Speed(ship=name, side=intent.side, knots=knots)
        self.unheeded.remove(name)
        self._expect(name, ShipOrders(helm, speed))
        return [helm, speed]

    def _speeds(self, intent: Intent) -> list[float]:
        """List the speeds that she may make, the fastest first."""
        name, (least, most) = intent.ship, self.view.speeds(intent.ship)
        if self.sheets[name].speed:
            position, damage = self.view.own[name].position, self.view.known[name].damage
            most = course_of(self.scenario, name, position, damage, self.sheets[name]).speed
            least = least if intent.purpose == "follow" else most
        elif self._comes_round_by_eye(intent):
            most = max(least, min(most, _COMING_ROUND))
        between = (float(knots) for knots in range(int(least) + 1, int(most) + 1))
        return sorted({least, most, *between}, reverse=True)

    def _comes_round_by_eye(self, intent: Intent) -> bool:
        """Tell whether her destination is abeam or astern. Not knowing how near, she must slow or circle it."""
        if not (intent.destination and self.view.by_eye):
            return False
        position = self.view.own[intent.ship].position
        far = _by_the_compass(position.at, steer_for(self.view, intent.ship, intent.destination))
        return abs(swing(position.heading, bearing_to(position.at, far))) > _ABEAM

    def _goal(self, intent: Intent) -> Goal:
        view = self.view
        here, pace = view.own[intent.ship].position.at, view.speeds(intent.ship)[1] * self.yards_a_knot
        if intent.destination:
            place = steer_for(view, intent.ship, intent.destination)
            return ForPlace(intent.ship, here, _by_the_compass(here, place) if view.by_eye else place, pace)
        mark, hostile = self.waters.ships[intent.mark], intent.mark not in view.own
        yards: float = RAKING if intent.purpose == "rake" else intent.distance or ALONGSIDE
        if intent.purpose == "follow":
            yards = max(
                INTERVAL, sum(self.scenario.warships[n].hull.length for n in (intent.ship, intent.mark))
            )
        elif hostile and view.by_eye:
            far = _by_the_compass(here, mark.path[0][:2])
            mark, hostile = Passing((), Leg(Pose(*far, 0), far)), False
        return ByShip(intent, mark, yards, here, pace, hostile=hostile)

    def _expect(self, name: str, sheet: ShipOrders) -> None:
        ship = self.view.own[name]
        course = course_of(self.scenario, name, self.view.own[name].position, ship.damage, sheet)
        wake = [position.at for position in ship.wake[-1:]]
        self.waters.expect(name, Passing(course.path, self._leg(course.path[-1], course.speed), wake))

    def _leg(self, end: Pose, knots: float) -> Leg:
        return Leg(end, advance(end[:2], end.heading, knots * self.yards_a_knot))
