"""A sample order that is legal now, for a captain who wonders what to type."""

from collections.abc import Sequence

from rules.degre.mechanics.sailing import Traffic, runs_open
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import bearing, distance
from rules.degre.model.orders import move_words, place_words
from rules.orders.names import spoken
from rules.sea.compass import swing


def example(view: DeGreView, ships: Sequence[str]) -> str:
    ship, wind = next((view.own[name] for name in ships if name in view.own), None), view.waters.wind
    if ship is None or (wind is None and ship.side not in view.scenario.zones):
        return "ready"
    address = f"{spoken(ship.name)}: " if len(ships) > 1 else ""
    if ship.hold == "ashore" and wind is None:
        return "ready"
    if ship.is_held and wind is not None:
        return address + ("weigh" if ship.hold == "anchored" else "fire at will")
    if wind is None:
        return address + place_words(ship.at, ship.heading)
    enemy = next(map(view.known.__getitem__, view.enemies.nearest(ship.at)), ship)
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
