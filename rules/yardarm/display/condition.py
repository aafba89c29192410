"""The wind, and how each ship handles, in words."""

from collections.abc import Iterator
from math import dist

from rules.base.text import count, escape_markdown, listed
from rules.core.mooring import HOLDS_TOLD
from rules.sea.compass import POINT, hand_name, point_in_words
from rules.sea.edge import TURNS_TO_WITHDRAW
from rules.sea.geometry import advance
from rules.yardarm.mechanics.loading import Charge
from rules.yardarm.mechanics.movement import Handling, side_of_wind
from rules.yardarm.mechanics.rigging import Aloft, aloft_of
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import WindStrength
from rules.yardarm.model.orders import NO_ORDERS
from rules.yardarm.model.ships import Ship
from rules.yardarm.model.vocabulary import BRACKETS, STRENGTHS

_EDGE_WARNING = 2  # moves


def wind_named(view: YardarmView) -> str:
    """`Wind`, or with its strength, `Strong wind`."""
    return f"{view.waters.strength.capitalize()} wind" if view.scenario.weather else "Wind"


def wind_told(view: YardarmView) -> str:
    return f"{wind_named(view)} from the {point_in_words(view.waters.wind * POINT)}."


def strength_told(change: WindStrength) -> str:
    if change.old == change.new:
        return f"stays {change.new}"
    rises = STRENGTHS.index(change.new) > STRENGTHS.index(change.old)
    return f"{'rises' if rises else 'drops'} to {change.new}"


def aloft_told(aloft: Aloft) -> str:
    """`1 mast down, 40% slower`, or nothing if her rigging has cost her nothing."""
    if aloft.dismasted:
        return "dismasted"
    masts = aloft.masts_lost and f"{count(aloft.masts_lost, 'mast')} down"
    return ", ".join(part for part in (masts, aloft.speed_lost and f"{aloft.speed_lost}% slower") if part)


def plight(view: YardarmView, ship: Ship) -> str:
    """Her rigging, her grapnels and what holds her, each after a comma, as bare text."""
    parts = (
        aloft_told(aloft_of(view.scenario, ship)),
        ship.grappled and f"grappled to {listed(ship.grappled)}",
        HOLDS_TOLD[ship.hold],
    )
    return "".join(f", {part}" for part in parts if part)


def adrift_told(handling: Handling) -> str:
    if foes := listed(map(escape_markdown, handling.ship.grappled)):
        return f"**You are grappled to {foes},** and the crews fight. You may `repel boarders` or `cut free`."
    return "**You are dismasted:** you drift and cannot steer, but your guns still fire."


def held_told(handling: Handling) -> str:
    """Say what a captain may do with a ship that is at anchor or aground, or with a battery."""
    ship, table = handling.ship, handling.scenario.coast_table
    if ship.hold == "ashore":
        return f"Your guns bear within {table.battery_arc}° of {point_in_words(ship.heading * POINT)}."
    if ship.is_aground:
        needs = table.floats_if_slow if ship.hold == "touched" else table.floats_on
        return f"**You are aground,** and float off on a {needs} or more. You cannot turn, but your guns still fire."
    swing = "you swing to the wind"
    if handling.on_springs:
        swing = f"turn up to {count(handling.turns()[-1], 'point')} on your springs"
    if ship.hold == "weighing":
        return f"Your anchor will be up after this turn; meanwhile {swing}."
    heading = point_in_words(ship.heading * POINT)
    return f"You lie at anchor, heading {heading}: {swing}. `weigh` or `cut cable` to leave."


def guns_told(handling: Handling) -> Iterator[str]:
    """How her guns are laid and loaded, where that is not as usual."""
    ship, charge = handling.ship, Charge(handling, NO_ORDERS)
    parts = ["You fire high until `fire low`."] if ship.high else []
    if ship.saved_for is not None:
        parts.append(f"Your broadside waits for {BRACKETS[ship.saved_for]}, or for `fire at will`.")
    elif charge.care != 1:
        parts.append(f"Your first broadside will do × {charge.care:g}.")
    lee = side_of_wind(ship.heading, handling.wind, 1)
    if (heel := charge.heel(ship.heading, lee)) != 1:
        better = hand_name(lee if heel > 1 else -lee)
        parts.append(f"As you heel, your {better} guns do {abs(heel - 1):.0%} more, and the others less.")
    if parts:
        yield " ".join(parts)


def without_way(handling: Handling) -> str:
    return HOLDS_TOLD[handling.ship.hold] or ("drifting" if handling.adrift else "stopped by the wind")


def helm_told(handling: Handling) -> str:
    """Say what her captain may do with her this turn."""
    ship = handling.ship
    if handling.adrift or ship.grappled:
        return adrift_told(handling)
    if ship.is_held:
        return held_told(handling)
    if not handling.answers_helm:
        course = point_in_words(handling.gathering_way(ship.easy).heading * POINT)
        why = "You are tacking" if ship.tacking else "The wind has stopped you"
        return f"**{why}:** you creep off {course}, and cannot steer this turn."
    port, starboard = -handling.turns()[0], handling.turns()[-1]
    turn = f"{count(port, 'point')} " + (
        "either way" if port == starboard else f"to port or {starboard} to starboard"
    )
    speed, course = handling.speed(handling.attitude, ship.easy), point_in_words(ship.heading * POINT)
    sail = " (half speed until `full sail`)" if ship.easy else ""
    tack = ", or `tack`" if handling.may_tack else ""
    return f"You sail {speed} yd {course}{sail}: turn up to {turn}{tack}."


def warnings(handling: Handling) -> Iterator[str]:
    ship, sea = handling.ship, handling.sea
    if ship.turns_away:
        yield (
            f"**Warning:** she is out of range and sailing away. After "
            f"{count(TURNS_TO_WITHDRAW - ship.turns_away, 'more such turn')} she has withdrawn."
        )
    if danger := ground_ahead(handling):
        yield f"**Warning:** {danger}."
    if sea and nears_the_edge(handling):
        room = max(sea.room(ship.at), 0)
        yield f"**Warning:** the sea ends {room:.0f} yd off. If ordered off it she withdraws."


def ground_ahead(handling: Handling) -> str:
    """Name the ground that she would strike within two moves if she held straight on, with its distance."""
    ship = handling.ship
    if not handling.water or ship.is_held or ship.grappled:
        return ""
    move = handling.turning(0, ship.easy) if handling.answers_helm else handling.gathering_way(ship.easy)
    way = (handling.wind + 16 if handling.adrift else move.heading) * POINT
    strike = handling.water.strike(
        (ship.at, advance(ship.at, way, _EDGE_WARNING * dist(move.start, move.end)))
    )
    where = "to leeward, so `anchor`" if handling.adrift else "ahead"
    return (
        f"{escape_markdown(strike.ground.told)} lies {dist(ship.at, strike.at):.0f} yd {where}"
        if strike
        else ""
    )


def nears_the_edge(handling: Handling) -> bool:
    sea = handling.sea
    if handling.ship.is_held:
        return False
    return sea is not None and sea.room(handling.ship.at) < _EDGE_WARNING * handling.speed("quarter")
