"""All ships sail at once, and those that would collide stop short (G6, C6)."""

from collections.abc import Iterable, Mapping

from rules.core.mooring import Grounding
from rules.degre.mechanics.fleet import rig_of
from rules.degre.mechanics.plotting import Plot, escapes_by, plot_moves
from rules.degre.mechanics.sailing import Rig, Run, halfway, run_of
from rules.degre.mechanics.shore import ground_in
from rules.degre.model.events import Sailed
from rules.degre.model.grid import Size, Square, ahead, on_sea
from rules.degre.model.orders import OrderBook
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import Ship, ShipState
from rules.sea.compass import swing


def sail(
    scenario: DeGreScenario,
    ships: Mapping[str, ShipState],
    wind: int,
    book: OrderBook,
    lying: Iterable[Ship] = (),
) -> tuple[dict[str, ShipState], list[Sailed], dict[str, Grounding]]:
    """These ships after their moves, the moves, and what any struck. Those `lying` stay, and may be in the way."""
    plots = plot_moves(scenario, ships, wind, book)
    runs = {ship.name: run_of(ship, 0, 0) for ship in lying} | {name: one.run for name, one in plots.items()}
    ends, stopped_by = _walk(runs, scenario.sea.size)
    after, moves, groundings = {}, [], {}
    for name, ship in ships.items():
        plot, withdrew = plots[name], not on_sea(ends[name], scenario.sea.size)
        rig = rig_of(scenario, ship.name, ship.hull, ship.hold)
        grounds = None if name in stopped_by else plot.grounds
        if grounds and (ground := ground_in(scenario, name, grounds)):
            groundings[name] = Grounding(ground, plot.slowly)
        elif ship.at_anchor and not scenario.entries[name].springs:
            plot = plot._replace(closing=int(swing(ship.heading, wind)))
        elif ends[name] == ship.at:
            plot = _at_rest(ship, rig, plot)
        move = Sailed(
            ship=name,
            start=ship.at,
            end=ends[name],
            opening=plot.run.opening,
            course=plot.run.course,
            closing=0 if withdrew else plot.closing,
            allowed=rig.allowance(plot.run.course, wind),
            in_irons=plot.run.course == wind and not ship.is_held,
            leader=plot.leader,
            hindrances=plot.hindrances,
            stopped_by=stopped_by.get(name, ""),
            grounds=grounds,
            withdrew=withdrew,
            escaped=withdrew and escapes_by(scenario, name, ship.at, plot.run.course),
        )
        moves.append(move)
        after[name] = ship.model_copy(
            update={
                "at": ahead(move.end, move.course, -1) if withdrew else move.end,
                "heading": move.heading,
                "speed": plot.speed,
                "fate": "withdrawn" if withdrew else "fighting",
            }
        )
    return after, moves, groundings


def hauled_round(ship: ShipState) -> ShipState:
    """Turn a ship that floats off to seaward. She struck at the side of her square, and so is still in it."""
    return ship.model_copy(update={"heading": (ship.heading + 180) % 360})


def _at_rest(ship: ShipState, rig: Rig, plot: Plot) -> Plot:
    """Cut short the turns of a ship that has not moved (G9)."""
    opening, closing = rig.at_rest(plot.run.opening, plot.closing)
    if (opening, closing) == (plot.run.opening, plot.closing):
        return plot
    return plot._replace(
        run=run_of(ship, opening, 0), closing=closing, hindrances=(*plot.hindrances, "at rest")
    )


def _walk(runs: Mapping[str, Run], size: Size) -> tuple[dict[str, Square], dict[str, str]]:
    """Where each ship ends, and for each that was stopped short, the ship in her way."""
    # Division is correctly rounded, so equal fractions of the turn are equal floats on every machine.
    moments: dict[float, list[str]] = {}
    for name, run in runs.items():
        for step in range(1, run.steps + 1):
            moments.setdefault(step / run.steps, []).append(name)
    places = {name: run.start for name, run in runs.items()}
    holders = {square: name for name, square in places.items()}
    stopped_by: dict[str, str] = {}
    for moment in sorted(moments):
        steps = {
            name: ahead(places[name], runs[name].course)
            for name in moments[moment]
            if name not in stopped_by and places[name] in holders
        }
        stopped_by |= _fouls({n: to for n, to in steps.items() if on_sea(to, size)}, steps, places, holders)
        steps = {name: to for name, to in steps.items() if name not in stopped_by}
        for name in steps:
            del holders[places[name]]
        places |= steps
        holders |= {to: name for name, to in steps.items() if on_sea(to, size)}
    return places, stopped_by


def _fouls(
    entering: Mapping[str, Square],
    leaving: Mapping[str, Square],
    places: Mapping[str, Square],
    holders: Mapping[Square, str],
) -> dict[str, str]:
    """Which of the ships that step at one moment cannot, and for whom."""
    meetings: dict[Square, list[str]] = {}
    for name in sorted(entering):
        to = entering[name]
        meetings.setdefault(halfway(to, to), []).append(name)
        meetings.setdefault(halfway(places[name], to), []).append(name)
    fouls = {name: met[name == met[0]] for _, met in sorted(meetings.items()) if len(met) > 1 for name in met}
    fouls |= {n: holders[to] for n, to in entering.items() if to in holders and holders[to] not in leaving}
    # A ship that stops stays in her square, and so stops the one that was to enter it as she left.
    bound_for = {to: name for name, to in entering.items()}
    stopping = list(fouls)
    while stopping:
        name = stopping.pop()
        astern = bound_for.get(places[name])
        if astern is not None and astern not in fouls:
            fouls[astern] = name
            stopping.append(astern)
    return fouls
