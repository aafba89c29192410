"""A captain's use of a coast: going round it, sheltering behind a shoal, and when to anchor or leave (C12, C13)."""

from math import dist

from rules.sea.collisions import Pose
from rules.sea.compass import POINT
from rules.sea.geometry import advance, bearing_to
from rules.yardarm.captain.courses import Course
from rules.yardarm.captain.squadron import Foe
from rules.yardarm.mechanics.gunnery import Gauge, Station
from rules.yardarm.mechanics.movement import Handling
from rules.yardarm.mechanics.view import YardarmView

_TELLING = 0.25  # of her usual broadside: less is hardly worth lying at anchor for
_GOOD_BERTH = 0.7  # and what she must be able to give from a place, to anchor there
_REFUGE = 0.3  # the worth in broadsides of having a shoal between
_LEE_SHORE = 45  # yards, within which a ship that is adrift anchors
_CLOSING = 20  # yards a turn, at which an enemy is taken to be coming to her
_OUTSHOT = 1.5  # times her own fire
_PATIENCE = 0.6  # of the turn limit, for which a ship that began at anchor waits to be attacked


def must_go_round(own: Handling, foe: Foe) -> bool:
    """Tell whether ground keeps her from an enemy whom she cannot fight from where she is."""
    here, there = own.ship.at, foe.handling.ship.at
    if not (own.water and own.under_sail):
        return False
    if own.water.is_clear(here, there):  # far to leeward, she has still to beat along the shore
        beats = own.helming.off_wind(bearing_to(here, there)) < 0
        return beats and dist(here, there) > 1.5 * own.tables.ranges.reach
    return own.scenario.coast.land.blocks(here, there) or _weight(foe, dist(here, there)) < 2 * _TELLING


def refuge(own: Handling, mine: Course, foe: Foe) -> float:
    """Value a move for leaving a shoal that only she can cross between her and an enemy who wants to close."""
    hers, ends = foe.handling, (foe.course.move.end, mine.move.end)
    if not (hers.water and hers.under_sail) or foe.duel.best_ranges[0] <= foe.duel.best_ranges[1]:
        return 0
    return _REFUGE if own.water.is_clear(*ends) and not hers.water.is_clear(*ends) else 0


def cable_orders(own: Handling, mine: Course, foes: list[Foe], view: YardarmView) -> list[str]:
    ship = own.ship
    if ship.hold == "anchored" and not ship.grappled and not own.aloft.dismasted:
        return _leaving(own, mine, foes, view)
    if ship.is_held or ship.cable_cut or ship.grappled or not own.scenario.coast:
        return []
    if own.adrift:
        to_leeward = advance(ship.at, own.wind * POINT, -_LEE_SHORE)
        return [] if own.water.is_clear(ship.at, to_leeward) else ["anchor"]
    foe = foes[0]
    if not foe.handling.ship.is_held or (foe.duel.boarders and foe.duel.boarders.wanted):
        return []
    given = _from_anchor(own, mine.move.end, foe)
    taken = foe.duel.her_guns.at(
        max(0, int(dist(mine.move.end, foe.handling.ship.at)) - foe.duel.guns.between)
    )
    return ["anchor"] if given >= max(_GOOD_BERTH, taken) else []


def _leaving(own: Handling, mine: Course, foes: list[Foe], view: YardarmView) -> list[str]:
    """Stay while her guns tell or soon will. Else cut if she is outshot, or weigh if the enemy will not come to her."""
    here, nearest = own.ship.at, foes[0]
    given = max(_from_anchor(own, here, foe) for foe in foes)
    taken = max(foe.duel.fire(mine, foe.course)[1] for foe in foes)
    closing = dist(here, nearest.course.move.end) < dist(here, nearest.handling.ship.at) - _CLOSING
    if given >= 2 * _TELLING or closing:
        return []
    if taken > _OUTSHOT * given + _TELLING / 2:
        return ["cut cable"]
    if given >= _TELLING:
        return []
    # Once a consort has left the line to fight, there is nothing more to wait for.
    broken = any(own.scenario.entry_of[name].anchored and not ship.is_held for name, ship in view.own.items())
    awaits = own.rating.entry.anchored and view.turn <= _PATIENCE * own.scenario.turn_limit
    return [] if awaits and not broken else ["weigh"]


def _weight(foe: Foe, apart: float) -> float:
    guns = foe.duel.guns
    return guns.at(max(0, int(apart) - guns.between))


def _from_anchor(own: Handling, at: tuple[float, float], foe: Foe) -> float:
    """Estimate her broadside from a place, once she has swung to the wind or turned on her springs."""
    hers = foe.handling
    if own.scenario.coast.land.blocks(at, hers.ship.at):
        return 0
    gun, target = (
        Station.of(Pose(*at, own.wind * POINT), own.rating.size),
        Station.of(hers.ship.pose, hers.rating.size),
    )
    share = 1 if own.rating.entry.springs else Gauge(own.tables).sight(gun, target).share
    return share * _weight(foe, dist(at, hers.ship.at))
