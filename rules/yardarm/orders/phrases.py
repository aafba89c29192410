"""Phrases that reports, briefings, menus and charts share."""

from rules.base.text import count, escape_markdown
from rules.sea.collisions import Size
from rules.sea.compass import POINT, hand_name, point_in_words, seen_from_deck
from rules.sea.geometry import bearing_to
from rules.yardarm.mechanics.gunnery import Gauge, Sight, Station
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import Hitch, NoShot, Sailed
from rules.yardarm.model.ships import Rating, Ship
from rules.yardarm.model.tables import Ranges
from rules.yardarm.model.vocabulary import RANGE_NAMES, figure

GUN_NAMES = {"long": "long guns", "carronades": "carronades"}
SILENCES = {
    "out of range": "out of range",
    "out of arc": "no gun bears",
    "masked": "another hull masks her guns",
    "land": "land is in the way",
    "gone": "out of the fight",
    "saved": "she is saving her broadside",
}
HITCHES: dict[Hitch, str] = {
    "allowance": "That is as far as she can turn.",
    "eye": "Only a tack crosses the wind.",
    "not beating": "She cannot tack, as she is not beating close to the wind.",
    "no helm": "She cannot answer her helm this turn.",
    "edge": "She is keeping off the edge of the sea.",
    "shoal": "She is keeping off the ground.",
}


def armament(rating: Rating) -> str:
    return " and ".join(f"{GUN_NAMES[battery.guns]} {figure(battery.factor)}" for battery in rating.batteries)


def bracket_name(ranges: Ranges, yards: int) -> str:
    if yards > ranges.reach:
        return RANGE_NAMES[-1]
    return " or ".join(RANGE_NAMES[bracket] for bracket in dict.fromkeys(ranges.brackets[yards]))


def sight_between(view: YardarmView, ship: Ship, other: Ship) -> Sight:
    """Measure from one ship to another. A mere contact is a point, since her hull is not known."""
    own, theirs = (
        Station.of(
            each.pose,
            Size(0, 0) if each.name in view.unidentified else view.scenario.sizes[each.name],
            view.scenario.ratings[each.name].arc if each.hold == "ashore" else None,
        )
        for each in (ship, other)
    )
    return Gauge(view.scenario.tables).sight(own, theirs)


def lies(view: YardarmView, ship: Ship, other: Ship) -> str:
    """Where one ship is from another: `122 yd to port (Musket Shot)`."""
    yards = sight_between(view, ship, other).yards
    where = seen_from_deck(ship.heading * POINT, bearing_to(ship.at, other.at))
    return f"{yards:,} yd {where} ({bracket_name(view.scenario.tables.ranges, yards)})"


def move_told(sailed: Sailed) -> str:
    """Describe a move, in words that follow the ship's name."""
    heading = point_in_words(sailed.heading * POINT)
    way = f"{sailed.yards} yd under easy sail" if sailed.easy else f"{sailed.yards} yd"
    turn = f"{count(abs(sailed.turned), 'point')} to {hand_name(sailed.turned)}"
    match sailed.manoeuvre:
        case "tack":
            told = f"tacks, and lies head to wind, {heading}."
        case "fill":
            told = f"fills on the new tack, {heading}, and makes {way}."
        case "fall off":
            told = f"falls off to {heading}, and makes {way}."
        case "drift":
            told = f"drifts {sailed.yards} yd downwind."
        case "lie":
            told = (
                f"swings {turn}, to head {heading}."
                if sailed.turned
                else f"stays as she lies, heading {heading}."
            )
        case "stop":
            told = f"sails {way}, turns {turn} to {heading}, and **stops in irons**, too near the wind."
        case _:
            course = f"turning {turn} to head" if sailed.turned else "heading"
            told = f"sails {way}, {course} {heading}."
    if sailed.hitch:
        told += f" {HITCHES[sailed.hitch]}"
    if sailed.stopped_by:
        told += f" **She stops short of {escape_markdown(sailed.stopped_by)}.**"
    return told + (" She is eased clear." if sailed.eased else "")


def silence_told(event: NoShot) -> str:
    """Say why a ship did not fire, in words that follow her name."""
    if event.why == "held":
        return "holds her fire"
    if event.why == "repelling":
        return "gives up her broadside to repel boarders"
    if event.why == "saved" and not event.target:
        return "saves her broadside for a shorter range"
    why = SILENCES[event.why]
    return f"cannot fire at {escape_markdown(event.target)}: {why}" if event.target else f"cannot fire: {why}"
