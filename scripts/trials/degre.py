"""De Gre's scripted players and bouts."""

from collections.abc import Callable, Sequence
from math import dist
from random import Random

from rules.core.victory import decide
from rules.degre.captain.choice import TEMPERS, orders_of
from rules.degre.mechanics.sailing import Run, Traffic, run_of, runs_open
from rules.degre.mechanics.turn import standings_of
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import Square, bearing
from rules.degre.model.orders import move_words
from rules.degre.model.ships import Ship
from rules.orders.names import spoken
from rules.scenario.catalogue import built_in
from rules.sea.compass import swing

from .bouts import Bout, Player, computer, gauntlet, ladder

EVEN = ("squadrons", "line-ahead", "line-of-battle")


def each_ship(order: Callable[[DeGreView, Ship, Ship], str]) -> Player:
    """The player who gives every ship an order that depends only on her and the nearest enemy."""

    def play(view: DeGreView, ships: Sequence[str], _: Random) -> str:
        mine = [] if view.waters.wind is None else [view.own[name] for name in ships]
        return "\n".join(
            f"{spoken(ship.name)}: {order(view, ship, view.known[view.enemies.nearest(ship.at)[0]])}"
            for ship in mine
        )

    return play


def _runs(view: DeGreView, ship: Ship) -> list[Run]:
    runs = runs_open(ship, view.rigs[ship.name], view.waters.wind or 0, view.scenario.sea.size)
    return list(filter(Traffic(view.own.values()).is_clear, runs))


def _off_beam(at: Square, heading: int, enemy: Ship) -> float:
    return abs(abs(swing(heading, bearing(at, enemy.at))) - 90)


def _beam_on(view: DeGreView, ship: Ship, run: Run, enemy: Ship) -> str:
    """That run, and the closing turn that brings the enemy most nearly abeam."""
    closings = view.rigs[ship.name].closings(run.opening, run.steps)
    closing = min(closings, key=lambda turn: _off_beam(run.end, run.course + turn, enemy))
    return move_words(run.opening, run.steps, closing)


def abeam(view: DeGreView, ship: Ship, enemy: Ship) -> str:
    run = min(_runs(view, ship), key=lambda run: (_off_beam(run.end, run.course, enemy), -run.steps))
    return _beam_on(view, ship, run, enemy)


def hard_over(view: DeGreView, ship: Ship, enemy: Ship) -> str:
    return "port 90" if any(run.opening == -90 for run in _runs(view, ship)) else "port 45"


def camping(*, corner: bool) -> Player:
    """Make for the nearest corner or edge, and lie there with her broadside to the enemy."""

    def order(view: DeGreView, ship: Ship, enemy: Ship) -> str:
        east, south = (length - 1 for length in view.scenario.sea.size)
        column, row = view.scenario.entries[min(view.scenario.ships_of(ship.side))].square
        berth = east * (2 * column > east), south * (2 * row > south)

        def astray(run: Run) -> tuple[float, int]:
            return dist(run.end, berth) if corner else abs(run.end[1] - berth[1]), run.steps

        return _beam_on(view, ship, min([run_of(ship, 0, 0), *_runs(view, ship)], key=astray), enemy)

    return each_ship(order)


def keeping(squares: int) -> Player:
    return each_ship(lambda view, ship, enemy: f"keep {squares} from {spoken(enemy.name)}")


running = each_ship(lambda view, ship, enemy: f"run from {spoken(enemy.name)}")


def running_when_ahead(view: DeGreView, ships: Sequence[str], chance: Random) -> str:
    """Fight at two squares until the turn limit would give a win, and then run."""
    outcome = decide(standings_of(view.scenario, view.known.values()), last_turn=True)
    return (running if outcome and outcome.winner == view.side else keeping(2))(view, ships, chance)


def ignoring_the_line(view: DeGreView, ships: Sequence[str], chance: Random) -> str:
    """`hard`, but blind to what a line is worth. Ships that chance to be in one still get its die."""
    return orders_of(view, ships, TEMPERS["hard"]._replace(station=0), chance)


PASSIVE: dict[str, Player] = {
    "no orders": lambda view, ships, chance: "",
    "lying still": each_ship(lambda view, ship, enemy: "stop"),
    "lying beam on": each_ship(lambda view, ship, enemy: _beam_on(view, ship, run_of(ship, 0, 0), enemy)),
    "circling": each_ship(lambda view, ship, enemy: "starboard 45"),
    "circling tightly": each_ship(hard_over),
    "keeping 4": keeping(4),
    "running away": running,
    "camping on the edge": camping(corner=False),
    "camping in a corner": camping(corner=True),
}
ACTIVE: dict[str, Player] = {
    "keeping 2": keeping(2),
    "keeping abeam": each_ship(abeam),
    "running when ahead": running_when_ahead,
}


def bouts() -> list[Bout]:
    lines = [
        Bout(
            f"{name} fleet: keeping a line",
            [built_in(name).with_options("fleet")],
            computer("hard"),
            ignoring_the_line,
            wins=(61, 100),
        )
        for name in ("line-ahead", "line-of-battle")
    ]
    return lines + [
        bout
        for name in EVEN
        for bout in (*gauntlet(name, built_in(name), PASSIVE, ACTIVE), *ladder(name, built_in(name)))
    ]
