"""Phrases that menus, reports, briefings and charts share."""

from rules.base.text import count, escape_markdown, listed
from rules.core.mooring import HOLDS_TOLD
from rules.degre.mechanics.gunnery import Shot
from rules.degre.mechanics.sailing import Rig
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.events import Broadside, Cannonade, NoShot, Sailed
from rules.degre.model.grid import bearing, distance, square_name
from rules.degre.model.orders import Turn
from rules.degre.model.ships import Ship
from rules.sea.compass import hand_name, point_name, read_point, roughly, swing

HINDRANCES = {
    "wind": "The wind allows no more (G4).",
    "turn": "She can turn only 90° at a time (G5).",
    "edge": "She stops at the edge of the sea.",
    "turned from edge": "She turns away from the edge of the sea.",
    "shore": "She stops short of the shallows.",
    "turned from shore": "She turns away from the shallows.",
    "held": "**She is held fast, and cannot make that move.**",
    "leader gone": "The ship that she was to follow is gone, so she holds on.",
    "at rest": "She has not moved, and can turn no farther (G9).",
    "circle": "Her line has no leader, so she holds on.",
}
_NO_SHOT = {
    "gone": "who is out of the fight",
    "friend": "who is a friend",
    "out of range": "who is out of range",
    "does not bear": "on whom those guns do not bear",
    "unseen": "who is not in sight",
    "land": "who is behind the land",
    "masked": "who is masked by ",
}
_BEARINGS = {
    0: "dead ahead",
    45: "on the {} bow",
    90: "on the {} beam",
    135: "on the {} quarter",
    180: "dead astern",
}


def hull_told(view: DeGreView, ship: Ship) -> str:
    if contact := view.unidentified.get(ship.name):
        return "a large ship" if contact.large else "a small ship"
    return f"hull {ship.hull} of {view.scenario.figures[ship.name].hull}"


def condition_told(view: DeGreView, ship: Ship) -> str:
    """Her hull, what the `fleet` option makes of her, and what holds her."""
    marks = {"crippled": view.crippled, "in line": view.in_line}
    marked = (mark for mark, ships in marks.items() if ship.name in ships)
    return ", ".join(filter(None, (hull_told(view, ship), *marked, HOLDS_TOLD[ship.hold])))


def why_those_dice(shot: Broadside | Shot) -> str:
    """What the `fleet` option or the dark did to a broadside's dice, to follow its name."""
    causes = {"crippled": shot.crippled, "raking": shot.rake, "in line": shot.in_line}
    causes["target not identified"] = shot.unidentified
    told = ", ".join(word for word, applies in causes.items() if applies)
    return told and f" ({told})"


def speeds_told(rig: Rig) -> str:
    beat, reach, run = rig.speeds
    return f"{count(beat, 'square')} slanting towards the wind, {reach} across it and {run} away from it"


def fleet_told(view: DeGreView) -> list[str]:
    """The `fleet` option in a few words, if it is on."""
    fleet = view.scenario.fleet
    if fleet is None:
        return []
    line, rake = (count(dice, "die", "dice") for dice in (fleet.line_dice, fleet.rake_dice))
    return [
        f"A friend in the next square ahead or astern, on your heading, adds {line}. Firing from dead ahead "
        f"or astern of an enemy adds {rake}. At {fleet.crippled_percent}% of her hull a ship is crippled: "
        f"slower, and with half her dice. One that does not move turns only {fleet.turn_at_rest}°."
    ]


def berth_told(ship: Ship) -> str:
    return f"{square_name(ship.at)} heading {point_name(ship.heading)}"


def wind_to_come(view: DeGreView) -> str:
    source = view.scenario.wind.source
    if (given := read_point(source)) is not None:
        return f"the wind is from the {roughly(given)}"
    return "the wind is rolled" if source == "roll" else "a Wind Card is drawn"


def hits_told(shot: Broadside | Cannonade) -> str:
    return count(shot.hits, "hit") if shot.hits else "no hit"


def dice_told(shot: Broadside) -> str:
    dice = " ".join(f"**{die}**" if die >= shot.needs else str(die) for die in shot.dice)
    hits = f"**{hits_told(shot)}**" if shot.hits else hits_told(shot)
    return f"range {shot.range}, needing {shot.needs}: {dice} → {hits}"


def hits_on_told(view: DeGreView) -> str:
    by_range = enumerate(view.scenario.tables.hits_on, 1)
    needs = listed(f"{least} or more at {count(far, 'square')}" for far, least in by_range)
    return f"To hit, a die needs {needs}."


def no_shot_told(balk: NoShot) -> str:
    """Name the target that a ship could not fire at, and say why."""
    return f"{escape_markdown(balk.target)}, {_NO_SHOT[balk.why]}{escape_markdown(balk.masked_by)}"


def move_told(move: Sailed) -> str:
    """Describe a move, past or planned, in words that follow the ship's name."""
    steps, end = distance(move.start, move.end), square_name(move.end)
    parts = [f"follows {escape_markdown(move.leader)}"] if move.leader else []
    if move.opening:
        parts.append(f"turns {Turn(move.opening).spelled}")
    if move.withdrew:
        fate = "escapes" if move.escaped else "withdraws"
        parts.append(
            f"sails {point_name(move.course)} from {square_name(move.start)} **off the sea, and {fate}**"
        )
    elif steps:
        parts.append(f"sails {steps} {point_name(move.course)} from {square_name(move.start)} to **{end}**")
    else:
        how = ", head to wind" if move.in_irons else ""
        parts.append(
            f"lies at **{end}**{how}" + ("" if move.closing else f", heading {point_name(move.course)}")
        )
    if move.closing:
        parts.append(f"turns {Turn(move.closing).spelled} to head {point_name(move.heading)}")
    notes = (
        [f"**She stops short to keep clear of {escape_markdown(move.stopped_by)}.**"]
        if move.stopped_by
        else []
    )
    notes += [HINDRANCES[why] for why in move.hindrances if not (why == "edge" and move.stopped_by)]
    return " ".join([", ".join(parts) + ".", *notes])


def relative_bearing(ship: Ship, other: Ship) -> str:
    off = int(swing(ship.heading, bearing(ship.at, other.at)))
    return _BEARINGS[abs(off)].format(hand_name(off))
