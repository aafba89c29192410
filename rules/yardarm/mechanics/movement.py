"""What the wind lets a ship do, and the move that her orders make of it (Y2 to Y6, C3)."""

from typing import NamedTuple

from rules.core.victory import escapes
from rules.sea.collisions import Pose
from rules.sea.compass import POINT, nearest_point, swing
from rules.sea.edge import Sea
from rules.sea.geometry import Point, advance, bearing_to, whole
from rules.yardarm.mechanics import rigging, weather
from rules.yardarm.model.events import Hitch, Manoeuvre
from rules.yardarm.model.orders import Helm, ShipOrders
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import Ship
from rules.yardarm.model.vocabulary import Attitude, Rig
from rules.yardarm.model.waters import WindyWaters

CLOSEST: dict[Rig, int] = {"square": 6, "fore-and-aft": 4}  # points from the wind, beating
HALF_STEPS = 5  # in each half of a move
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
        self.adrift = bool(ship.grappled) or self.aloft.dismasted
        self._pace = self.breeze.speed * ((100 - self.aloft.speed_lost) / 100)
        self.attitude = self.attitude_on(ship.heading)
        self.answers_helm = not ship.tacking and self.attitude != "no way" and not self.adrift
        self.may_tack = self.answers_helm and self.attitude == "beating"
        self.allowance = self.allowance_when(self.attitude) if self.answers_helm else 0

    def if_cut_free(self) -> "Handling":
        """How she handles once no grapnel holds her, which is what a helm order is given for (Y20)."""
        return Handling(self.scenario, self.ship.model_copy(update={"grappled": ()}), self.waters)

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
        return range(-min(self.allowance, self.to_the_eye(-1)), min(self.allowance, self.to_the_eye(1)) + 1)

    def under(self, orders: ShipOrders) -> Move:
        """What she does with these orders, as far as she can (C4). Her sail stays as it was last set."""
        easy = orders.sail.easy if orders.sail else self.ship.easy
        helm = orders.helm if steers(orders.helm) else None
        if not self.answers_helm:
            return self.gathering_way(easy)._replace(hitch="no helm" if helm else None)
        if helm is None:
            return self._holding_on(easy)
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

    def turning(self, turn: int, easy: bool) -> Move:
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
        if self.adrift:
            return self._drifting(easy)
        ship = self.ship
        heading = (self.wind + ship.falls_to * CLOSEST[self.rig]) % 32
        leg = self.speed("beating", easy) / 4
        middle, end = (self._leg(ship.at, heading, leg * legs) for legs in (1, 2))
        move = Move("fill" if ship.tacking else "fall off", easy, ship.at, middle, end, heading, heading)
        return _kept_on(self.sea, move) if self.sea else move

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
        """Choose her move with no helm order: straight on, or the least turn that clears the edge (C3)."""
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


def steers(helm: Helm | None) -> bool:
    """Tell whether an order moves the helm. `steady` is the same as no helm order."""
    return helm is not None and helm.how != "steady"


def leaves_sea(sea: Sea | None, orders: ShipOrders, move: Move) -> bool:
    """Tell whether a move takes her off the sea, which only a helm order can (C7)."""
    ordered = steers(orders.helm) and move.manoeuvre in ("sail", "stop") and move.hitch != "not beating"
    return sea is not None and ordered and sea.room((whole(move.end[0]), whole(move.end[1]))) < 0


def makes_escape(scenario: YardarmScenario, ship: str, end: Point) -> bool:
    """Tell whether ending there takes her off by the edge that she is bound for, which needs no order (C10)."""
    sea, place = scenario.sea, (whole(end[0]), whole(end[1]))
    return sea is not None and sea.room(place) < 0 and escapes(scenario, ship, sea.box, place)


def _kept_on(sea: Sea, move: Move) -> Move:
    return move._replace(middle=sea.nearest_on(move.middle), end=sea.nearest_on(move.end))
