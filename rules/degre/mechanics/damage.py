"""Totting up a turn's hits against each ship's hull (G8)."""

from collections import Counter

from rules.degre.model.events import Broadside, Damaged
from rules.degre.model.ships import ShipState


def reckon(ships: dict[str, ShipState], broadsides: list[Broadside]) -> list[Damaged]:
    taken: Counter[str] = Counter()
    for broadside in broadsides:
        taken[broadside.target] += broadside.hits
    return [
        Damaged(ship=name, hits=hits, hull=max(ships[name].hull - hits, 0))
        for name, hits in sorted(taken.items())
        if hits
    ]


def harmed(ship: ShipState, hurt: Damaged) -> ShipState:
    return ship.model_copy(update={"hull": hurt.hull, "fate": "fighting" if hurt.hull else "struck"})
