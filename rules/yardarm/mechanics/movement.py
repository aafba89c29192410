"""What the wind lets a ship do, and the move that her orders make of it (Y2 to Y6, C3, C12, C13)."""

from math import dist
from typing import NamedTuple

from rules.core.mooring import swung
from rules.sea.collisions import Pose
from rules.sea.compass import POINT, nearest_point, swing
from rules.sea.edge import Sea
from rules.sea.geometry import Point, advance, bearing_to, stable_round, whole
from rules.sea.water import Helming
from rules.yardarm.mechanics import rigging, weather
from rules.yardarm.model.events import Hitch, Manoeuvre
from rules.yardarm.model.orders import Helm, ShipOrders
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import Ship
from rules.yardarm.model.vocabulary import Attitude, Rig
from rules.yardarm.model.waters import WindyWaters

CLOSEST: dict[Rig, int] = {"square": 6, "fore-and-aft": 4}  # points from the wind, beating
HALF_STEPS = 5  # in each half of a move
_SHOAL_LOOKOUT = 3  # moves ahead
_EDGE_LOOKOUT = 1.5  # moves ahead


def off_wind(heading: int, wind: int) -> int:
    return min((heading - wind) % 32, (wind - heading) % 32)


def attitude_of(rig: Rig, heading: int, wind: int) -> Attitude:
    points = off_wind(heading, wind)
    if points <= 6:
        return "no way" if points < CLOSEST[rig] else "beating"
    return "beam" if points <= 9 else "quarter" if points <= 13 else "running"


def side_of_wind(heading: int, wind: int, otherwise: int) -> int:
    """Tell which side of the wind's eye her head is: 1 clockwise, -1 not, `otherwise` if in line."""
    clockwise = (heading - wind) % 32
    return otherwise if clockwise in (0, 16) else 1 if clockwise < 16 else -1


class Move(NamedTuple):
    """One turn's sailing: a leg, a turn and a leg (Y3)."""

    manoeuvre: Manoeuvre
    easy: bool
    start: Point
    middle: Point
    end: Point
    first_heading: int
    heading: int
    turned: int = 0
    hitch: Hitch | None = None

    def poses(self) -> list[Pose]:
        """Where she is at each tenth of the turn. Half way comes twice: before her turn and after it."""
        poses = []
        for (x0, y0), (x1, y1), heading in (
            (self.start, self.middle, self.first_heading * POINT),
            (self.middle, self.end, self.heading * POINT),
        ):
            east, north = (x1 - x0) / HALF_STEPS, (y1 - y0) / HALF_STEPS
            poses += [Pose(x0 + east * step, y0 + north * step, heading) for step in range(HALF_STEPS + 1)]
        return poses


class Handling:
    """One ship in this turn's wind."""

    def __init__(self, scenario: YardarmScenario, ship: Ship, waters: WindyWaters) -> None:
        self.ship, self.waters, self.wind, self.tables = ship, waters, waters.wind, scenario.tables
        self.sea = scenario.sea and scenario.sea.open_to(scenario.exits(ship.name))
        self.scenario, self.rating = scenario, scenario.ratings[ship.name]
        self.rig = self.rating.entry.rig
        self.breeze = weather.breeze_of(scenario, waters.strength)
        self.aloft = rigging.aloft_of(scenario, ship)
        self.water = scenario.water_for(ship.name)
        self.adrift = not ship.is_held and (bool(ship.grappled) or self.aloft.dismasted)
        self.under_sail = not (self.adrift or ship.is_held)
        self.on_springs = ship.at_anchor and bool(self.rating.entry.springs) and not ship.grappled
        self._pace = self.breeze.speed * ((100 - self.aloft.speed_lost) / 100)
        self.attitude = self.attitude_on(ship.heading)
        self.answers_helm = not ship.tacking and self.attitude != "no way" and self.under_sail
        self.may_tack = self.answers_helm and self.attitude == "beating"
        self.allowance = self.allowance_when(self.attitude) if self.answers_helm else 0

    def if_cut_free(self) -> "Handling":
        """How she handles once no grapnel holds her, which is what a helm order is given for (Y20)."""
        return Handling(self.scenario, self.ship.model_copy(update={"grappled": ()}), self.waters)

    def once_freed(self, orders: ShipOrders) -> "Handling":
        """How she handles if these orders cut her grapnels or her cable."""
        handling = self.if_cut_free() if orders.on_deck == "cut" else self
        if not (orders.cable and orders.cable.how == "cut cable" and self.ship.at_anchor):
            return handling
        return Handling(self.scenario, handling.ship.model_copy(update={"hold": "free"}), self.waters)

    def attitude_on(self, heading: int) -> Attitude:
        return attitude_of(self.rig, heading, self.wind)

    def allowance_when(self, attitude: Attitude) -> int:
        sound = self.rating.turning
        points = max(
            sound - self.ship.helm_lost - self.aloft.helm_lost, min(sound, self.tables.crippled.helm)
        )
        if attitude == "beating":
            points = max(1, points - self.tables.turning.fewer_beating)
        table = self.scenario.weather
        return points + weather.extra_helm(table, self.speed(attitude, self.ship.easy)) if table else points

    def speed(self, attitude: Attitude, easy: bool = False) -> int:
        sail = self.tables.speeds.easy_sail if easy else 1
        return whole(self.rating.speeds[attitude] * (100 - self.ship.speed_lost) / 100 * sail * self._pace)

    def to_the_eye(self, hand: int) -> int:
        """The points that she can turn that way before she is head to wind."""
        return hand * (self.wind - self.ship.heading) % 32

    def turns(self) -> range:
        """Every legal turn, from port to starboard."""
        if self.on_springs:
            most = int(self.scenario.coast_table.springs / POINT)
            return range(-most, most + 1)
        return range(-min(self.allowance, self.to_the_eye(-1)), min(self.allowance, self.to_the_eye(1)) + 1)

    def under(self, orders: ShipOrders) -> Move:
        """What she does with these orders, as far as she can (C4). Her sail stays as it was last set."""
        easy = orders.sail.easy if orders.sail else self.ship.easy
        helm = orders.helm if steers(orders.helm) else None
        if self.ship.is_held:
            return self._lying(helm, easy)
        if not self.answers_helm:
            return self.gathering_way(easy)._replace(hitch="no helm" if helm else None)
        if helm is None:
            straight = self.turning(0, easy)
            stops_in_time = orders.anchors and not self.water.strike(straight.poses())
            return straight if stops_in_time and self._on_the_sea(straight) else self._holding_on(easy)
        if helm.how == "tack":
            return self.tack(easy) if self.may_tack else self._holding_on(easy)._replace(hitch="not beating")
        wanted, turns = self._turn_for(helm), self.turns()
        turn = max(turns[0], min(turns[-1], wanted))
        move = self.turning(turn, easy)
        return (
            move
            if turn == wanted
            else move._replace(hitch="eye" if move.heading == self.wind else "allowance")
        )

    def _lying(self, helm: Helm | None, easy: bool) -> Move:
        """Stay where she is held. At anchor she swings to the wind, or turns on her springs (C13)."""
        if not (helm and self.on_springs) or helm.how == "tack":
            return self.turning(0, easy)._replace(hitch="no helm" if helm else None)
        most = self.turns()[-1]
        wanted = {"turn": helm.points, "hard": helm.points * most}.get(
            helm.how, _shortest(self.ship.heading, helm.points)
        )
        turn = max(-most, min(most, wanted))
        return self.turning(turn, easy)._replace(hitch=None if turn == wanted else "allowance")

    def turning(self, turn: int, easy: bool) -> Move:
        if (ship := self.ship).is_held:
            lies = swung(self.scenario, ship, ship.heading * POINT, turn * POINT, self.wind * POINT)
            to = ship.heading if ship.grappled else nearest_point(lies)
            return Move("lie", easy, ship.at, ship.at, ship.at, ship.heading, to, _shortest(ship.heading, to))
        start, first, leg = self.ship.at, self.ship.heading, self.speed(self.attitude, easy) / 2
        middle, heading = self._leg(start, first, leg), (first + turn) % 32
        if self.attitude_on(heading) == "no way":
            return Move("stop", easy, start, middle, middle, first, heading, turn)
        return Move("sail", easy, start, middle, self._leg(middle, heading, leg), first, heading, turn)

    def _leg(self, start: Point, heading: int, yards: float) -> Point:
        end = advance(start, heading * POINT, yards)
        if not self.breeze.leeway:
            return end
        return advance(end, self.wind * POINT, -weather.leeway(self.breeze, self.attitude_on(heading), yards))

    def _drifting(self, easy: bool) -> Move:
        """Drift downwind (Y19, Y20). She goes by whole yards, so that grappled ships keep their places."""
        ship, table = self.ship, self.scenario.boarding if self.ship.grappled else self.scenario.rigging
        yards = table.drift * self.breeze.speed if table else 0
        east, north = map(whole, advance((0, 0), self.wind * POINT, -yards))
        middle, end = ((ship.x + east * share, ship.y + north * share) for share in (0.5, 1))
        move = Move("drift", easy, ship.at, middle, end, ship.heading, ship.heading)
        return _kept_on(self.sea, move) if self.sea else move

    def tack(self, easy: bool) -> Move:
        ship = self.ship
        turn = -side_of_wind(ship.heading, self.wind, 1) * off_wind(ship.heading, self.wind)
        return Move("tack", easy, ship.at, ship.at, ship.at, ship.heading, self.wind, turn)

    def gathering_way(self, easy: bool) -> Move:
        """Get her under way: she swings to beating, then makes half her beating speed (Y4, Y5).

        A ship that is grappled or dismasted only drifts.
        """
        if not self.under_sail:
            return self._drifting(easy) if self.adrift else self.turning(0, easy)
        ship = self.ship
        heading = (self.wind + ship.falls_to * CLOSEST[self.rig]) % 32
        leg = self.speed("beating", easy) / 4
        middle, end = (self._leg(ship.at, heading, leg * legs) for legs in (1, 2))
        move = Move("fill" if ship.tacking else "fall off", easy, ship.at, middle, end, heading, heading)
        return self._kept_afloat(_kept_on(self.sea, move) if self.sea else move)

    def _turn_for(self, helm: Helm) -> int:
        if helm.how == "turn":
            return helm.points
        if helm.how == "hard":
            return self.hard_over(helm.points)
        # Counted from the wind's eye, so that she wears round to a course that lies across it.
        now, course = self.to_the_eye(-1), (helm.points - self.wind) % 32
        return (32 if course == 0 and now > 16 else course) - now

    def hard_over(self, hand: int) -> int:
        """As far as she can turn and still keep way on."""
        return hand * min(self.allowance, self.to_the_eye(hand) - CLOSEST[self.rig])

    def _holding_on(self, easy: bool) -> Move:
        """Choose her move with no helm order: the least turn, if any, that keeps her off the ground (C12)."""
        move = self._off_the_edge(easy)
        if self.sea_room(move) == 1:
            return move
        turns = sorted(range(self.hard_over(-1), self.hard_over(1) + 1), key=abs)
        moves = [*(self.turning(turn, easy) for turn in turns), *([self.tack(easy)] if self.may_tack else ())]
        moves = [_kept_on(self.sea, move) if self.sea else move for move in moves]

        def merit(move: Move) -> tuple[float, bool]:
            return self.sea_room(self._kept_afloat(move)), not self.sea or self._room_ahead(
                self.sea, move
            ) >= 0

        best = max(moves, key=merit)
        if merit(best)[0] < 1:  # hemmed in, she heads for the longest stretch of open water
            best = max(moves, key=lambda move: (merit(move)[0], self._water_ahead(self._kept_afloat(move))))
        return self._kept_afloat(best)._replace(hitch="shoal")

    @property
    def helming(self) -> Helming:
        return Helming(self.allowance_when("beam") * POINT, self.wind * POINT, CLOSEST[self.rig] * POINT)

    def course_after(self, move: Move) -> int:
        """The heading on which she sails on from a move. Out of a tack or out of irons, she is beating."""
        if move.manoeuvre not in ("tack", "stop"):
            return move.heading
        side = side_of_wind(move.first_heading, self.wind, 1) * (-1 if move.manoeuvre == "tack" else 1)
        return (self.wind + side * CLOSEST[self.rig]) % 32

    def sea_room(self, move: Move) -> float:
        """Give 1 if a move leaves her room to keep off the ground, less if not, and -1 if it grounds her."""
        if not (self.water and self.under_sail):
            return 1
        if self.water.strike((move.start, move.middle, move.end)):
            return -1
        course = self.course_after(move)
        yards = self.speed(self.attitude_on(course), move.easy)
        return self.water.sea_room((*move.end, course * POINT), yards, self.helming)

    def _water_ahead(self, move: Move) -> float:
        """Measure how far she could sail on from a move, adding a yard for each degree off the nearest danger."""
        course, lookout = self.course_after(move) * POINT, _SHOAL_LOOKOUT * self.speed("beam")
        strike = self.water.strike((move.end, advance(move.end, course, lookout)))
        ahead = dist(move.end, strike.at) if strike else lookout
        danger = next(self.water.dangers(move.end, lookout), None)
        return stable_round(ahead + (abs(swing(course, bearing_to(move.end, danger.at))) if danger else 180))

    def _kept_afloat(self, move: Move) -> Move:
        """Back her sails, so that she stops short of the ground on which an unordered move would put her."""
        if not (self.water and (strike := self.water.strike((move.start, move.middle, move.end)))):
            return move
        stop = self.water.last_afloat(move.start, move.middle) if strike.leg else move.start
        return move._replace(middle=stop, end=stop, hitch="shoal")

    def _on_the_sea(self, move: Move) -> bool:
        return not self.sea or self.sea.room(move.end) >= 0

    def _off_the_edge(self, easy: bool) -> Move:
        """Hold straight on, or make the least turn that clears the edge (C3)."""
        straight, sea = self.turning(0, easy), self.sea
        if sea is None or self._room_ahead(sea, straight) >= 0:
            return straight
        moves = [self.turning(turn, easy) for turn in range(self.hard_over(-1), self.hard_over(1) + 1)]
        clear = [move for move in moves if self._room_ahead(sea, move) >= 0]
        if clear:
            move = min(clear, key=lambda move: (abs(move.turned), -self._room_ahead(sea, move)))
        else:
            move = self._for_open_water(moves, easy)
        return _kept_on(sea, move)._replace(hitch="edge")

    def _for_open_water(self, moves: list[Move], easy: bool) -> Move:
        """Steer for the middle of the sea, when no one turn can clear the edge."""
        middle = bearing_to(self.ship.at, (0, 0))
        move = min(moves, key=lambda move: abs(swing(move.heading * POINT, middle)))
        across = side_of_wind(nearest_point(middle), self.wind, 0) == -side_of_wind(
            move.heading, self.wind, 1
        )
        return self.tack(easy) if move.turned == 0 and across and self.may_tack else move

    def _room_ahead(self, sea: Sea, move: Move) -> float:
        lookout = _EDGE_LOOKOUT * self.speed(self.attitude, move.easy)
        return sea.room_ahead(move.end, move.heading * POINT, lookout)


def _shortest(heading: int, course: int) -> int:
    return (course - heading + 16) % 32 - 16


def steers(helm: Helm | None) -> bool:
    """Tell whether an order moves the helm. `steady` is the same as no helm order."""
    return helm is not None and helm.how != "steady"


def leaves_sea(sea: Sea | None, orders: ShipOrders, move: Move) -> bool:
    """Tell whether a move takes her off the sea, which only a helm order can (C7)."""
    ordered = steers(orders.helm) and move.manoeuvre in ("sail", "stop") and move.hitch != "not beating"
    return sea is not None and ordered and sea.room((whole(move.end[0]), whole(move.end[1]))) < 0


def _kept_on(sea: Sea, move: Move) -> Move:
    return move._replace(middle=sea.nearest_on(move.middle), end=sea.nearest_on(move.end))
