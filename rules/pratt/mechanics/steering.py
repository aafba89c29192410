"""From orders of intent to helm and speed (C8). An enemy is taken to be where the lookouts report her."""

from collections.abc import Iterable, Sequence
from itertools import product

from rules.core.pilot import ByShip, ForPlace, Goal, Leg, Passing, Waters
from rules.core.steering import in_sequence, intents_in, made_plain, steerable
from rules.orders.intent import Intent
from rules.pratt.mechanics.movement import Course, along_arc, arc, course_of
from rules.pratt.mechanics.shore import sea_room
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


def _straight(goal: Goal) -> Goal:
    """Mark a goal on the horizon as one to which no way round need be found."""
    goal.bound_for = None
    return goal


class _Pilot:
    def __init__(self, view: PrattView, orders: Sequence[PrattOrder]) -> None:
        self.view, self.scenario, self.sheets = view, view.scenario, by_ship(view.own, orders)
        self.yards_a_knot = view.scenario.tables.move.yards_a_knot
        self.waters = Waters(
            view.scenario.sea,
            {n: ship.hull for n, ship in view.scenario.warships.items()},
            view.scenario.exits,
            view.scenario.water_for,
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

        if self._course(name, self.sheets[name]).held:
            self.unheeded.remove(name)
            return []

        def best(turns: Iterable[float], knots: Iterable[float], *otherwise: _Option) -> _Option:
            options = product(sorted({max(-most, min(most, turn)) for turn in turns}, key=abs), knots)
            legs = {(t, k): self._leg(along_arc(start, t, k * self.yards_a_knot), k) for t, k in options}
            ranked = self.waters.ranked(legs, goal)
            paths = ((one, arc(start, one[0], one[1] * self.yards_a_knot)) for one in ranked)
            rooms = dict.fromkeys(otherwise, 1.0)
            for one, path in paths:
                rooms.setdefault(one, room := sea_room(self.scenario, name, path, one[1]))
                if room == 1 and self.waters.is_clear(name, path, self.unheeded):
                    return one
            return max(rooms, key=rooms.__getitem__)

        reach = most // _COARSE + 1
        turn, knots = best((_COARSE * step for step in range(-reach, reach + 1)), [*speeds[::4], speeds[-1]])
        alike = [one for one in speeds if abs(one - knots) <= 3]
        turn, knots = best((turn + _FINE * step for step in range(-3, 4)), alike, (turn, knots))
        helm = Helm(ship=name, side=intent.side, turn=turn or None)
        speed = self.sheets[name].speed
        if speed is None or intent.purpose == "follow" or self.scenario.water_for(name):
            speed = Speed(ship=name, side=intent.side, knots=knots)
        self.unheeded.remove(name)
        self._expect(name, ShipOrders(helm, speed, cable=self.sheets[name].cable))
        return [helm, speed]

    def _speeds(self, intent: Intent) -> list[float]:
        """List the speeds that she may make, the fastest first."""
        name, (least, most) = intent.ship, self.view.speeds(intent.ship)
        if self.sheets[name].speed:
            most = self._course(name, self.sheets[name]).speed
            least = least if intent.purpose == "follow" or self.scenario.water_for(name) else most
        elif self._comes_round_by_eye(intent):
            most = max(least, min(most, _COMING_ROUND))
        between = (float(knots) for knots in range(int(least) + 1, int(most) + 1))
        return sorted({least, most, *between}, reverse=True)

    def _comes_round_by_eye(self, intent: Intent) -> bool:
        """Tell whether her destination is abeam or astern. Not knowing how near, she must slow or circle it."""
        if not (intent.destination and self.view.by_eye):
            return False
        position = self.view.own[intent.ship].position
        far = _by_the_compass(position.at, intent.destination.at)
        return abs(swing(position.heading, bearing_to(position.at, far))) > _ABEAM

    def _goal(self, intent: Intent) -> Goal:
        view = self.view
        here, pace = view.own[intent.ship].position.at, view.speeds(intent.ship)[1] * self.yards_a_knot
        water = self.scenario.water_for(intent.ship)
        if intent.destination:
            place = intent.destination.at
            if not view.by_eye:
                return ForPlace(intent.ship, here, place, pace)
            return _straight(
                ForPlace(intent.ship, here, _by_the_compass(here, water.lead(here, place)), pace)
            )
        mark, hostile = self.waters.ships[intent.mark], intent.mark not in view.own
        yards: float = RAKING if intent.purpose == "rake" else intent.distance or ALONGSIDE
        if intent.purpose == "follow":
            yards = max(
                INTERVAL, sum(self.scenario.warships[n].hull.length for n in (intent.ship, intent.mark))
            )
        elif hostile and view.by_eye:
            there = mark.path[0][:2]
            far = _by_the_compass(here, there if intent.purpose == "run" else water.lead(here, there))
            return _straight(
                ByShip(intent, Passing((), Leg(Pose(*far, 0), far)), yards, here, pace, hostile=False)
            )
        return ByShip(intent, mark, yards, here, pace, hostile=hostile)

    def _expect(self, name: str, sheet: ShipOrders) -> None:
        ship = self.view.own[name]
        course = self._course(name, sheet)
        wake = [position.at for position in ship.wake[-1:]]
        self.waters.expect(name, Passing(course.path, self._leg(course.path[-1], course.speed), wake))

    def _course(self, name: str, sheet: ShipOrders) -> Course:
        return course_of(self.scenario, self.view.own[name], self.view.own[name].position, sheet)

    def _leg(self, end: Pose, knots: float) -> Leg:
        return Leg(end, advance(end[:2], end.heading, knots * self.yards_a_knot))
