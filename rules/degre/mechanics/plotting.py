"""From a ship's orders, or the lack of them, to the move that she will try to make (C3, C4)."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.core.steering import columns
from rules.core.victory import escapes
from rules.degre.mechanics.fleet import rig_of
from rules.degre.mechanics.line import closing_in_line, run_in_line
from rules.degre.mechanics.routes import turns_onward, way_round
from rules.degre.mechanics.sailing import (
    TURNS,
    Rig,
    Run,
    Traffic,
    run_of,
    runs_open,
    sea_room,
    within_helm,
)
from rules.degre.model.events import Hindrance
from rules.degre.model.grid import Size, Square, ahead, bearing
from rules.degre.model.orders import STEADY, Helm, OrderBook
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import Ship
from rules.sea.compass import swing


class Plot(NamedTuple):
    run: Run
    closing: int
    speed: int | None  # what she will hold next turn
    hindrances: tuple[Hindrance, ...] = ()
    leader: str = ""  # her next ahead, if she follows
    grounds: Square | None = None  # the square that she will strike, unless she is stopped first
    slowly: bool = False


def plot_moves(
    scenario: DeGreScenario, ships: Mapping[str, Ship], wind: int, book: OrderBook
) -> dict[str, Plot]:
    """A plot for each of these ships. None depends on another side's orders."""
    leaders, lost = _leaders(ships, book)
    plots = {}
    for name, ship in ships.items():
        if name not in leaders:
            plot = _own_plot(scenario, ship, wind, book)
            plots[name] = plot._replace(hindrances=(lost[name], *plot.hindrances)) if name in lost else plot
    for side in {ships[name].side for name in leaders}:
        fleet = {name: ship for name, ship in ships.items() if ship.side == side}
        traffic = Traffic(fleet.values())
        for name in fleet.keys() - leaders.keys():
            traffic.book(plots[name].run)
        for name, next_ahead in columns({name: ship.at for name, ship in fleet.items()}, leaders):
            ship, most = fleet[name], book.speed.get(name)
            rig = rig_of(scenario, ship.name, ship.hull, ship.hold)
            runs = runs_open(ship, rig, wind, scenario.sea.size)
            guide = plots[next_ahead].run
            turns = way_round(scenario, ship.at, guide.end, rig, wind, 2)
            run = run_in_line((r for r in runs if most is None or r.steps <= most), guide, traffic, turns)
            traffic.book(run)
            closing = rig.nearest_closing(run.opening, run.steps, closing_in_line(run, guide))
            if turns.get(run.end):  # she has still to work round land
                closing = min(
                    (turns_onward(turns, run.end, run.course + one, rig, wind), abs(one - closing), one)
                    for one in rig.closings(run.opening, run.steps)
                )[2]
            plots[name] = Plot(run, closing, most, leader=next_ahead)
    return plots


def _leaders(ships: Mapping[str, Ship], book: OrderBook) -> tuple[dict[str, str], dict[str, Hindrance]]:
    """Whom each follower follows, and why any that were told to follow cannot."""
    leaders: dict[str, str] = {}
    lost: dict[str, Hindrance] = {}
    for name, ship in ships.items():
        leader = book.leader_of(name)
        if leader is None or ship.is_held:
            continue
        if leader not in ships or ships[leader].side != ship.side:
            lost[name] = "leader gone"
        elif book.in_circle(name):
            lost[name] = "circle"
        else:
            leaders[name] = leader
    return leaders, lost


def _own_plot(scenario: DeGreScenario, ship: Ship, wind: int, book: OrderBook) -> Plot:
    helm, size = book.helm.get(ship.name), scenario.sea.size
    first, last = (helm.opening, helm.closing) if isinstance(helm, Helm) else (STEADY, STEADY)
    opening = within_helm(first.from_heading(ship.heading))
    course = (ship.heading + opening) % 360
    closing = within_helm(last.from_heading(course))
    hindrances: tuple[Hindrance, ...] = ()
    if (opening, closing) != (first.from_heading(ship.heading), last.from_heading(course)):
        hindrances += ("turn",)

    rig, speed = rig_of(scenario, ship.name, ship.hull, ship.hold), book.speed.get(ship.name, ship.speed)
    steps, ordered = _steps(rig, course, wind, speed), book.speed.get(ship.name)
    if ship.is_held:
        able = rig.at_rest(opening, closing)
        balked = bool(ordered) or able != (opening, closing)
        return Plot(run_of(ship, able[0], 0), able[1], speed, ("held",) if balked else ())
    if (afloat := rig.afloat_for(ship.at, course, steps)) < steps:
        if isinstance(helm, Helm):
            struck = rig.danger_ahead(ahead(ship.at, course, afloat), course)
            return Plot(
                run_of(ship, opening, afloat), 0, speed, hindrances, grounds=struck, slowly=steps == 1
            )
        if ordered is not None:
            return Plot(run_of(ship, 0, afloat), 0, speed, ("shore",))
        run = _clear_of_edge(ship, rig, wind, speed, size)
        return Plot(run, 0, speed, ("turned from shore" if run.opening else "shore",))
    if ordered is not None:
        # Only a number of squares, given this turn, can take her off the sea (C7).
        if steps < ordered:
            hindrances += ("wind",)
    elif (room := sea_room(ship.at, course, steps, size)) < steps and not escapes_by(
        scenario, ship.name, ship.at, course
    ):
        if (first, last) == (STEADY, STEADY):
            run = _clear_of_edge(ship, rig, wind, speed, size)
            return Plot(run, 0, speed, ("turned from edge" if run.opening else "edge",))
        steps, hindrances = room, (*hindrances, "edge")
    return Plot(run_of(ship, opening, steps), closing, speed, hindrances)


def escapes_by(scenario: DeGreScenario, ship: str, start: Square, course: int) -> bool:
    """Tell whether this course leaves the grid by an edge that she is bound for, which needs no order (C10)."""
    columns, rows = size = scenario.sea.size
    column, row = ahead(start, course, sea_room(start, course, max(size), size) + 1)
    return escapes(scenario, ship, (-1, -rows, columns, 1), (column, -row))


def _steps(rig: Rig, course: int, wind: int, speed: int | None) -> int:
    allowed = rig.allowance(course, wind)
    return allowed if speed is None else min(speed, allowed)


def _clear_of_edge(ship: Ship, rig: Rig, wind: int, speed: int | None, size: Size) -> Run:
    """The least turn that leaves room, from the edge and the shore, for this move and, if it can, for the next."""
    middle: Square = size[0] // 2, size[1] // 2

    def option(opening: int) -> tuple[tuple[bool, bool, bool, int, float], Run]:
        course = (ship.heading + opening) % 360
        steps = _steps(rig, course, wind, speed)
        onward = rig.afloat_for(ship.at, course, sea_room(ship.at, course, 2 * steps, size))
        room = min(steps, onward)
        cramped = onward < 2 * steps or not room
        outward = abs(swing(course, bearing(ship.at, middle)))
        # With no way open she turns as far inward as she can, so as to get clear next turn.
        fault = not room, room < steps, cramped, abs(opening) if room else 0, outward
        return fault, run_of(ship, opening, room)

    return min(map(option, TURNS))[1]
