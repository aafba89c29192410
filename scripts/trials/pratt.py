"""The bouts of Fletcher Pratt's game: the levels against each other, and a newcomer against each."""

from collections.abc import Sequence
from random import Random

from rules.orders.names import spoken
from rules.pratt.display.example import example
from rules.pratt.mechanics.view import PrattView
from rules.scenario.catalogue import built_in

from .bouts import Bout, Player, computer, gauntlet, ladder


def newcomer(view: PrattView, ships: Sequence[str], chance: Random) -> str:
    """He sends each briefing's sample order as it stands, and never thinks of torpedoes."""
    return "\n".join(f"{spoken(name)}: {example(view, [name])}" for name in ships)


def careless(view: PrattView, ships: Sequence[str], chance: Random) -> str:
    """The newcomer, when he gives no orders in one turn of four."""
    return newcomer(view, ships, chance) if chance.random() < 0.75 else ""


def _always(order: str) -> Player:
    return lambda view, ships, chance: "\n".join(f"{spoken(name)}: {order}" for name in ships)


def _runs_away(view: PrattView, ships: Sequence[str], chance: Random) -> str:
    return _always(f"run from {spoken(view.reports.names[0])}")(view, ships, chance)


# Their guns fire at will.
PASSIVE = {
    "lies still": _always("stop"),
    "holds on": _always("steady"),
    "circles": _always("port 60"),
    "runs away": _runs_away,
}


def bouts() -> list[Bout]:
    easy, found = computer("easy"), list[Bout]()
    for name in ("cruiser-duel", "duel-by-eye"):
        duel = built_in(name)
        found += [
            *ladder(name, duel),
            Bout(f"{name} newcomer against easy", [duel], newcomer, easy, wins=(60, 100)),
            Bout(f"{name} careless newcomer against easy", [duel], careless, easy, wins=(25, 100)),
            Bout(f"{name} newcomer against hard", [duel], newcomer, wins=(0, 9)),
            *gauntlet(name, duel, PASSIVE, {}),
        ]
    return found
