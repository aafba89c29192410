"""A captain's briefing: what the last turn did, where the enemy lies, and what he must decide."""

from collections.abc import Iterator, Sequence

from rules.base.text import count, escape_markdown, listed
from rules.core.story import SQUADRON, ship_heading, ships_lost, times
from rules.degre.display.story import wind_has_shifted
from rules.degre.mechanics.sailing import Traffic, runs_open
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.events import Broadside, Damaged, NoShot, Sailed
from rules.degre.model.grid import bearing, distance, square_name, whole_sea
from rules.degre.model.orders import move_words, place_words
from rules.degre.model.state import ShipState
from rules.degre.orders.phrases import (
    HINDRANCES,
    condition_told,
    no_shot_told,
    wind_to_come,
)
from rules.orders.names import spoken
from rules.sea.compass import roughly, seen_from_deck, swing


def briefing(view: DeGreView, ships: Sequence[str]) -> list[str]:
    mine, wind = [view.own[name] for name in ships if name in view.own], view.state.wind
    if wind is None:
        return [*placing(view), *(f"{ship_heading(ship.name, ships)} is at {_berth(ship)}." for ship in mine)]
    news = last_turn(view, ships)
    lines = [
        *losses(view),
        f"{'**The wind has shifted**, and is' if wind_has_shifted(view) else 'Wind'} from the {roughly(wind)}.",
    ]
    for ship in mine:
        told = f"{ship_heading(ship.name, ships)} ({condition_told(view, ship)}) "
        if len(ships) > SQUADRON:
            lines.append(told + (news[ship.name] or f"is at {_berth(ship)}."))
            continue
        squares = view.rigs[ship.name].allowance(ship.heading, wind)
        way = (
            f"can sail {count(squares, 'square')} {roughly(ship.heading)}"
            if squares
            else f"must turn to sail: the wind is {'dead ahead' if ship.heading == wind else 'too near your bow'}"
        )
        lines.append(told + (f"{news[ship.name]} You {way}." if news[ship.name] else f"{way}."))
        lines += _where(view, ship)
    lines += [
        f"{ship_heading(name, ships)} {news[name]}" for name in ships if name not in view.own and news[name]
    ]
    return [*lines, "\n" * (len(ships) > 1) + "Choose course and speed, and whether to `roll wind`."]


def losses(view: DeGreView) -> list[str]:
    gone = [hurt.ship for hurt in view.state.happened(Damaged) if not hurt.hull]
    gone += [move.ship for move in view.state.happened(Sailed) if move.withdrew and not move.escaped]
    return ships_lost(view.scenario, view.side, gone)


def last_turn(view: DeGreView, ships: Sequence[str]) -> dict[str, str]:
    """What each of these ships did and suffered, in sentences that follow her name, or "" for nothing."""
    deeds: dict[str, list[str]] = {name: [] for name in view.ships}
    notes = dict.fromkeys(view.ships, "")
    for move in view.state.happened(Sailed):
        if move.withdrew:
            deeds[move.ship].append("has escaped" if move.escaped else "has withdrawn")
        elif move.stopped_by:
            deeds[move.ship].append(f"stopped short of {escape_markdown(move.stopped_by)}")
        elif move.hindrances:
            deeds[move.ship].append(f"ended at {square_name(move.end)}")
            notes[move.ship] = "".join(f" {HINDRANCES[why]}" for why in move.hindrances)
    for shot in view.state.happened(Broadside):
        target, hull = escape_markdown(shot.target), view.ships[shot.target].hull
        left = f" (leaving {hull})" if hull else ""
        deed = "raked" if shot.rake else "hit"
        deeds[shot.ship].append(
            f"{deed} {target} {times(shot.hits)}{left}" if shot.hits else f"missed {target}"
        )
    for hurt in view.state.happened(Damaged):
        deeds[hurt.ship] += [f"took {count(hurt.hits, 'hit')}"] + ["**struck**"] * (not hurt.hull)
    for balk in view.state.happened(NoShot):
        deeds[balk.ship].append(f"could not fire at {no_shot_told(balk)}")
    return {name: f"{listed(deeds[name])}.{notes[name]}" if deeds[name] else "" for name in ships}


def _berth(ship: ShipState) -> str:
    return f"{square_name(ship.at)}, heading {roughly(ship.heading)}"


def _where(view: DeGreView, ship: ShipState) -> Iterator[str]:
    for enemy in map(view.ships.__getitem__, view.enemies.nearest(ship.at)):
        hull = f"hull {enemy.hull}" + ", crippled" * (enemy.name in view.crippled)
        yield (
            f"{escape_markdown(enemy.name)} ({hull}) is {count(distance(ship.at, enemy.at), 'square')} "
            f"{seen_from_deck(ship.heading, bearing(ship.at, enemy.at))}, heading {roughly(enemy.heading)}."
        )


def placing(view: DeGreView) -> list[str]:
    zones, sea = view.scenario.zones, whole_sea(view.scenario.sea.size)
    zone = zones.get(view.side or "")
    lines = [
        f"Place your ships within **{zone.told}**, in secret, or leave them as they are."
        if zone
        else "Your ships start where they are. Say `ready` while the others place theirs.",
        f"Then {wind_to_come(view)}. The sea runs from {sea.told}, with A1 in the north-west.",
    ]
    for side in view.scenario.side_names:
        if side != view.side:
            where = f"places within {zones[side].told}" if side in zones else "starts as the scenario has it"
            fleet = count(len(view.scenario.ships_of(side)), "ship")
            lines.append(f"{escape_markdown(side)}, with {fleet}, {where}.")
    return lines


def example(view: DeGreView, ships: Sequence[str]) -> str:
    ship, wind = next((view.own[name] for name in ships if name in view.own), None), view.state.wind
    if ship is None or (wind is None and ship.side not in view.scenario.zones):
        return "ready"
    address = f"{spoken(ship.name)}: " if len(ships) > 1 else ""
    if wind is None:
        return address + place_words(ship.at, ship.heading)
    enemy = next(map(view.ships.__getitem__, view.enemies.nearest(ship.at)), ship)
    rig = view.rigs[ship.name]
    runs = runs_open(ship, rig, wind, view.scenario.sea.size)
    run = min(
        filter(Traffic(view.fighting.values()).is_clear, runs),
        key=lambda run: (not run.steps, distance(run.end, enemy.at), -run.steps),
    )
    beam_on = min(
        rig.closings(run.opening, run.steps),
        key=lambda turn: abs(abs(swing(run.course + turn, bearing(run.end, enemy.at))) - 90),
    )
    if enemy is ship or distance(run.end, enemy.at) > len(view.scenario.tables.hits_on):
        return address + move_words(run.opening, run.steps, 0)
    return f"{address}{move_words(run.opening, run.steps, beam_on)}, fire at {spoken(enemy.name)}"
