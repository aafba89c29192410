"""The moves that a captain chooses among, in the form that is quickest to weigh."""

from functools import lru_cache
from typing import NamedTuple

from rules.sea.compass import POINT
from rules.sea.geometry import Point, direction, whole
from rules.yardarm.mechanics.movement import Handling, Move, side_of_wind
from rules.yardarm.model.events import Sailed
from rules.yardarm.model.orders import NO_ORDERS, turn_spelled


class Leg(NamedTuple):
    """Half a move."""

    x: float
    y: float
    run_east: float
    run_north: float
    east: float  # her heading, as a vector one yard long
    north: float
    lee: int  # the hand to which she heels, or 0 if she is upright


class Course(NamedTuple):
    """A move, with the first leg of the next, to which its heading commits her."""

    helm: str
    move: Move
    first: Leg
    second: Leg
    third: Leg
    allowance: int  # the points that she may turn after that

    @property
    def ahead(self) -> Point:
        """Where holding on would take her by the end of the next turn."""
        return self.third.x + 2 * self.third.run_east, self.third.y + 2 * self.third.run_north


def courses(handling: Handling, *, step: int, sails: tuple[bool, ...]) -> list[Course]:
    """Her moves that keep way on, stay on the sea and keep off the ground, at every `step` points of helm."""
    if handling.on_springs:
        return [
            course(handling, handling.turning(t, sails[0]))
            for t in sorted(handling.turns(), key=abs)
            if t % step == 0
        ]
    if not handling.answers_helm:
        return [course(handling, handling.gathering_way(easy)) for easy in sails]
    heading, sea = handling.ship.heading, handling.sea
    turns = [turn for turn in handling.turns() if handling.attitude_on(heading + turn) != "no way"]
    moves = [
        handling.turning(t, easy)
        for easy in sails
        for t in turns
        if t % step == 0 or t in (turns[0], turns[-1])
    ]
    found = [course(handling, move) for move in moves if not (sea and sea.room(move.end) < 1)]
    if handling.may_tack:
        found.append(course(handling, handling.tack(sails[0])))
    if handling.water:
        rooms = [handling.sea_room(each.move) for each in found]
        most = max(rooms, default=-1)
        found = [each for each, room in zip(found, rooms, strict=True) if room == most >= 0]
        return found or [course(handling, handling.under(NO_ORDERS))._replace(helm="steady")]
    return found or [course(handling, handling.turning(0, True))]


@lru_cache(maxsize=128)  # an enemy's moves are asked for both as his habits and as his replies
def course(handling: Handling, move: Move) -> Course:
    heading, stopped = handling.course_after(move), move.manoeuvre in ("tack", "stop")
    steers = handling.answers_helm or handling.on_springs
    allowance = handling.turns()[-1] if handling.on_springs else 0 if stopped else handling.allowance
    attitude = handling.attitude_on(heading)
    yards = handling.speed(attitude) / (4 if stopped else 2) if handling.under_sail else 0
    (x, y), (east, north) = move.end, direction(heading * POINT)
    return Course(
        "tack" if move.manoeuvre == "tack" else turn_spelled(move.turned) if steers else "",
        move,
        _leg(handling, move.start, move.middle, move.first_heading),
        _leg(handling, move.middle, move.end, move.heading),
        _leg(handling, move.end, (x + east * yards, y + north * yards), heading),
        allowance,
    )


def _leg(handling: Handling, start: Point, end: Point, heading: int) -> Leg:
    heels = (
        handling.breeze.heel
        and handling.under_sail
        and handling.attitude_on(heading) not in ("running", "no way")
    )
    lee = side_of_wind(heading, handling.wind, 0) if heels else 0
    if handling.ship.hold == "ashore":  # it fires ahead, much as a ship that lay athwart would
        heading += 8
    return Leg(*start, end[0] - start[0], end[1] - start[1], *direction(heading * POINT), lee)


def after(handling: Handling, move: Move) -> Handling:
    """The ship as a move leaves her."""
    tacking, side = move.manoeuvre == "tack", side_of_wind(move.first_heading, handling.wind, 1)
    way = {"easy": move.easy, "tacking": tacking, "falls_to": -side if tacking else side}
    return _moved(handling, move.end, move.heading, way)


def before(handling: Handling, sailed: Sailed, *, easy: bool) -> Handling:
    """The ship as she was before her last move, though in today's wind."""
    return _moved(handling, sailed.track[0], sailed.heading - sailed.turned, {"tacking": False, "easy": easy})


def _moved(handling: Handling, to: Point, heading: int, way: dict[str, int]) -> Handling:
    ship = handling.ship.model_copy(
        update={"x": whole(to[0]), "y": whole(to[1]), "heading": heading % 32} | way
    )
    return Handling(handling.scenario, ship, handling.waters)
