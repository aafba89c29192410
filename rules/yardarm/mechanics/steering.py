"""From orders of intent to helm and sail (C8)."""

from collections.abc import Sequence
from math import inf

from rules.core.pilot import ByShip, ForPlace, Goal, Leg, Passing, Waters
from rules.core.steering import in_sequence, intents_in, made_plain, steerable
from rules.orders.intent import Intent
from rules.sea.collisions import Pose
from rules.sea.compass import POINT, nearest_point
from rules.sea.geometry import advance, bearing_to
from rules.yardarm.mechanics.boarding import alongside
from rules.yardarm.mechanics.gunnery import Gauge, Station
from rules.yardarm.mechanics.movement import CLOSEST, Handling, Move, off_wind, side_of_wind
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import Sailed
from rules.yardarm.model.orders import NO_ORDERS, Helm, Sail, ShipOrders, YardarmOrder, by_ship

ALONGSIDE = 30  # yards between hulls, for `close with`
RAKING = 100  # yards between centres, for `rake`
INTERVAL = 100  # yards between centres in a line, unless the ships are too long for it
_NARROW = 2  # moves from the ground, within which she may shorten sail to turn in less room
_ABAFT_THE_BEAM = 10  # points from the wind, beyond which she wears for a place and does not tack


def steer(view: YardarmView, orders: Sequence[YardarmOrder], /) -> list[YardarmOrder]:
    if not (intents := intents_in(orders) | _boardings(view, orders)):
        return list(orders)
    pilot = _Pilot(view, orders)
    sequence = steerable(in_sequence(intents, view.friends.places), view.fighting)
    pilot.waiting = {intent.ship for intent in sequence}
    return made_plain(orders, [order for intent in sequence for order in pilot.orders_for(intent)])


def _boardings(view: YardarmView, orders: Sequence[YardarmOrder]) -> dict[str, Intent]:
    """`board` closes with the enemy, for a ship that is free to and has no other helm order (Y20)."""
    steered = {order.ship for order in orders if order.kind == "helm"}
    return {
        name: Intent(ship=name, side=view.scenario.side_of[name], purpose="close", mark=told.boards)
        for name, told in by_ship(orders).items()
        if told.boards and name not in steered and not view.known[name].grappled
    }


class _Pilot:
    def __init__(self, view: YardarmView, orders: Sequence[YardarmOrder]) -> None:
        self.view = view
        self.scenario = scenario = view.scenario
        self.told = by_ship(order for order in orders if order.side == view.side)
        self.handling = {
            name: view.handling(name).once_freed(self.told.get(name, NO_ORDERS)) for name in view.fighting
        }
        self.wakes = {sailed.ship: sailed.track for sailed in view.happened(Sailed)}
        self.waiting: set[str] = set()  # those yet to steer, who will keep clear of the rest
        self.waters = Waters(
            scenario.sea,
            scenario.sizes,
            scenario.exits,
            scenario.water_for,
            lambda name: self.handling[name].helming,
        )
        for name, handling in self.handling.items():
            self._expect(name, handling.under(self.told.get(name, NO_ORDERS)))

    def orders_for(self, intent: Intent) -> list[YardarmOrder]:
        name, handling = intent.ship, self.handling[intent.ship]
        if handling.ship.is_held:
            self.waiting.remove(name)
            return self._on_her_springs(intent)
        goal = self._goal(intent)
        moves = {option: handling.under(option) for option in self._options(intent, goal)}
        legs = {option: _leg(handling, move) for option, move in moves.items()}
        for option, move in moves.items():
            if move.manoeuvre == "tack":
                legs[option] = legs[option]._replace(handicap=self._against_tacking(intent))
        ranked = self.waters.ranked(legs, goal)
        ignored = self.waiting
        if self._boards(intent):
            ranked.sort(key=lambda one: -self._berth(intent, moves[one]))
            ignored = ignored | {intent.mark}
        elif intent.purpose == "rake":
            ranked.sort(key=lambda one: -self._rake(intent, moves[one]))
        best = self.waters.choose(name, ranked, legs, lambda one: moves[one].poses(), ignored)
        if handling.sea_room(moves[best]) < 0:  # left to herself, she stops short of the ground
            best = next(iter(moves))
        self.waiting.remove(name)
        self._expect(name, moves[best])
        return [order for order in best if order]

    def _on_her_springs(self, intent: Intent) -> list[YardarmOrder]:
        """Bring her broadside to bear on an enemy mark, which is all that a ship at anchor can do about one."""
        handling = self.handling[intent.ship]
        if not handling.on_springs or intent.destination or self.scenario.side_of[intent.mark] == intent.side:
            return []
        lies = nearest_point(bearing_to(handling.ship.at, self.waters.ships[intent.mark].leg.end[:2]))
        turn = min(
            handling.turns(), key=lambda n: (abs(off_wind(handling.ship.heading + n, lies) - 8), abs(n))
        )
        return [Helm(ship=intent.ship, side=intent.side, how="turn", points=turn)] if turn else []

    def _boards(self, intent: Intent) -> bool:
        return intent.purpose == "close" and self.told.get(intent.ship, NO_ORDERS).boards == intent.mark

    def _berth(self, intent: Intent, move: Move) -> float:
        """The share of her guns that bear where a move lets her grapple, if her mark holds on; -1 if nowhere."""
        table, own, hers = self.scenario.boarding, move.poses(), self.waters.ships[intent.mark].path
        size, her_size = (self.scenario.sizes[name] for name in (intent.ship, intent.mark))
        step = alongside(table, own, size, hers, her_size, touch=False) if table else None
        if step is None:
            return -1
        gun, target = Station.of(own[step], size), Station.of(hers[step], her_size)
        return Gauge(self.scenario.tables).sight(gun, target).share

    def _rake(self, intent: Intent, move: Move) -> float:
        """The most of her guns that a move brings to rake her mark from close by, if that ship holds on."""
        gauge, hers = Gauge(self.scenario.tables), self.waters.ships[intent.mark].path
        size, her_size = (self.scenario.sizes[name] for name in (intent.ship, intent.mark))
        sights = (
            gauge.sight(Station.of(gun, size), Station.of(target, her_size))
            for gun, target in zip(move.poses(), hers, strict=True)
        )
        return max((one.share for one in sights if one.rakes and one.yards <= 2 * RAKING), default=0)

    def _options(self, intent: Intent, goal: Goal) -> list[ShipOrders]:
        """Every helm that keeps way on her, the gentlest first, under each sail that she may set."""
        handling, ship, side = self.handling[intent.ship], intent.ship, intent.side
        helms = [Helm(ship=ship, side=side, how="steady")]
        if handling.answers_helm:
            helms += [
                Helm(ship=ship, side=side, how="turn", points=turn)
                for turn in sorted(handling.turns(), key=abs)
                if turn and handling.attitude_on(handling.ship.heading + turn) != "no way"
            ]
        if handling.may_tack:
            helms.append(Helm(ship=ship, side=side, how="tack"))
        given = self.told.get(ship, NO_ORDERS).sail
        if intent.purpose == "follow":
            sails = [True] if given and given.easy else [False, True]
        else:
            narrow = handling.water.is_near([handling.ship.at], _NARROW * handling.speed("beam"))
            sails = [given.easy] if given else [False, True] if goal.near or narrow else [False]
        return [ShipOrders(helm, Sail(ship=ship, side=side, easy=easy)) for easy in sails for helm in helms]

    def _against_tacking(self, intent: Intent) -> float:
        """Keep her from tacking merely to lie still, and have a line tack together."""
        handling = self.handling[intent.ship]
        beating = handling.speed("beating")
        if intent.destination:
            place = handling.water.lead(handling.ship.at, intent.destination.at, handling.helming)
            lies = nearest_point(bearing_to(handling.ship.at, place))
            across = side_of_wind(lies, handling.wind, 0) != side_of_wind(
                handling.ship.heading, handling.wind, 0
            )
            return 0 if across and off_wind(lies, handling.wind) <= _ABAFT_THE_BEAM else inf
        if intent.purpose != "follow":
            return beating / 2
        mark = self.waters.ships[intent.mark].leg
        course = nearest_point(bearing_to(mark.end[:2], mark.onward))
        side = side_of_wind(course, handling.wind, 0)
        if handling.attitude_on(course) != "beating" or side == side_of_wind(
            handling.ship.heading, handling.wind, 0
        ):
            return 2 * beating
        return -inf

    def _goal(self, intent: Intent) -> Goal:
        handling = self.handling[intent.ship]
        here, pace = handling.ship.at, handling.speed("beam")
        if intent.destination:
            place = intent.destination.at
            return ForPlace(
                intent.ship, here, place, pace, handling.wind * POINT, CLOSEST[handling.rig] * POINT
            )
        own, hers = self.scenario.sizes[intent.ship], self.scenario.sizes[intent.mark]
        if intent.purpose == "follow":
            yards = max(INTERVAL, own.length + hers.length)
        elif intent.purpose == "rake":
            yards = RAKING
        else:
            water = 0 if self._boards(intent) else intent.distance or ALONGSIDE
            yards = water + (own.beam + hers.beam) / 2
        hostile = self.scenario.side_of[intent.mark] != intent.side
        return ByShip(intent, self.waters.ships[intent.mark], yards, here, pace, hostile=hostile)

    def _expect(self, name: str, move: Move) -> None:
        wake = self.wakes.get(name, ())
        if wake and wake[-1] != move.start:  # the referee has moved her
            wake = ()
        self.waters.expect(name, Passing(move.poses(), _leg(self.handling[name], move), wake))


def _leg(handling: Handling, move: Move) -> Leg:
    heading, share = move.heading, 0.0 if handling.ship.is_held else 1.0
    if move.manoeuvre == "tack":
        heading, share = handling.course_after(move), 0.5
    yards = share * handling.speed(handling.attitude_on(heading), move.easy)
    return Leg(Pose(*move.end, heading * POINT), advance(move.end, heading * POINT, yards))
