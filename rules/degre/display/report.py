"""The channel's account of a turn, and its working: every die, the wind and every move."""

from rules.base.text import count, escape_markdown, listed
from rules.core.mooring import HoldChanged
from rules.core.ruleset import Report
from rules.degre.display import story
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.events import Broadside, Cannonade, Damaged, Displaced, NoShot, Sailed
from rules.degre.model.ships import Ship
from rules.degre.orders.phrases import (
    berth_told,
    dice_told,
    hits_told,
    move_told,
    no_shot_told,
    why_those_dice,
    wind_to_come,
)
from rules.sea.compass import point_name
from rules.sea.wind import WindFound, WindShift


def caption(view: DeGreView) -> str:
    """The wind, for the chart's subtitle."""
    wind, shifts = view.waters.wind, view.happened(WindShift)
    if wind is None:
        return "Placing the fleets"
    if shifts and shifts[0].old != wind:
        return f"Wind {point_name(shifts[0].old)}, shifting to {point_name(wind)}"
    return f"Wind {point_name(wind)}"


def report(view: DeGreView) -> Report:
    return Report(
        story.headline(view), story.story(view), _opening(view) if view.turn <= 1 else _working(view)
    )


def _working(view: DeGreView) -> list[str]:
    fighting = _fighting(view) or [story.silence(view)]
    shifts = [f"**{escape_markdown(s.by)} rolls the wind:** {s.told()}" for s in view.happened(WindShift)]
    return [*fighting, *shifts, *_moves(view), *(hold.told() for hold in view.happened(HoldChanged))]


def _opening(view: DeGreView) -> list[str]:
    scenario, fleets = view.scenario, []
    for side in scenario.side_names:
        ships = [view.known[name] for name in scenario.ships_of(side) if name not in view.unidentified]
        if view.waters.wind is None and side in scenario.zones:
            where = f" places within {scenario.zones[side].told}"
            each = (f"{escape_markdown(ship.name)} ({scenario.entries[ship.name].rate})" for ship in ships)
        else:
            where, each = "", (f"{escape_markdown(ship.name)} {_start(view, ship)}" for ship in ships)
        fleets.append(f"**{escape_markdown(side)}**{where}: {', '.join(each)}.")
    first = [found.told() for found in view.happened(WindFound)] or [
        f"The fleets are placed in secret, and then {wind_to_come(view)}."
    ]
    crowded = [story.displacement(event) for event in view.happened(Displaced)]
    return [*first, *crowded, *fleets]


def _start(view: DeGreView, ship: Ship) -> str:
    if ship.fate == "expected":
        return f"due in turn {view.scenario.entries[ship.name].arrives}"
    return "unseen" if ship.fate == "unseen" else f"at {berth_told(ship)}"


def _fighting(view: DeGreView) -> list[str]:
    lines = [_broadside(view, shot) for shot in view.shots]
    for hurt in view.happened(Damaged):
        if hurt.ship in view.unidentified:
            lines.append(f"**{escape_markdown(hurt.ship)} strikes.**")
            continue
        name, whole = escape_markdown(hurt.ship), view.scenario.figures[hurt.ship].hull
        crippled = " She is crippled." if hurt.ship in view.crippled else ""
        ending = crippled if hurt.hull else f" **{name} strikes.**"
        lines.append(f"{name} takes {count(hurt.hits, 'hit')}: hull {hurt.hull} of {whole}.{ending}")
    balked: dict[str, list[str]] = {}
    for balk in view.happened(NoShot):
        balked.setdefault(no_shot_told(balk), []).append(escape_markdown(balk.ship))
    return lines + [
        f"{listed(ships, most=len(ships))} cannot fire at {why}." for why, ships in balked.items()
    ]


def _broadside(view: DeGreView, shot: Broadside | Cannonade) -> str:
    if isinstance(shot, Cannonade):
        return f"{story.firer_told(shot)} fires at {story.target_told(shot)}: {hits_told(shot)}."
    broadside = f"a {'full' if shot.full else 'half'} {shot.battery} broadside"
    return (
        f"{escape_markdown(shot.ship)} fires {'its guns' if view.scenario.entries[shot.ship].shore else broadside}"
        f"{why_those_dice(shot)} at {escape_markdown(shot.target)}, {dice_told(shot)}."
    )


def _moves(view: DeGreView) -> list[str]:
    moves = {move.ship: move for move in view.happened(Sailed) if view.known[move.ship].hold != "ashore"}
    lines = []
    for side in view.scenario.side_names:
        if ships := sorted(moves.keys() & view.scenario.ships_of(side)):
            lines += [
                f"**{escape_markdown(side)}**",
                *(f"{escape_markdown(name)} {move_told(moves[name])}" for name in ships),
            ]
    return lines
