"""Secret placing (G1) and late arrivals (C15). In either, two ships may want one square."""

from collections.abc import Container, Mapping, Sequence

from rules.degre.mechanics.shore import dangers_to
from rules.degre.model.events import Arrived, Displaced
from rules.degre.model.grid import Square, Zone, rings, whole_sea
from rules.degre.model.orders import OrderBook
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import ShipState
from rules.dice.rolls import Dice


def as_placed(scenario: DeGreScenario, ship: ShipState, book: OrderBook) -> ShipState:
    """Where her own order puts her, if it is for a square in her zone."""
    order, zone = book.place.get(ship.name), scenario.zones.get(ship.side)
    if order is None or zone is None or not zone.holds(order.at):
        return ship
    if ship.hold == "ashore" or order.at in dangers_to(scenario, ship.name):
        return ship
    heading = ship.heading if order.heading is None else order.heading
    return ship.model_copy(update={"at": order.at, "heading": heading})


def place(
    scenario: DeGreScenario, ships: Mapping[str, ShipState], book: OrderBook, dice: Dice
) -> tuple[dict[str, ShipState], list[Displaced]]:
    placed = {name: as_placed(scenario, ship, book) for name, ship in ships.items()}
    events = [
        Displaced(ship=name, wanted=order.at, at=ship.at)
        for name, ship in placed.items()
        if (order := book.place.get(name)) and order.at != ship.at
    ]
    claims: dict[Square, list[str]] = {}
    for name, ship in placed.items():
        claims.setdefault(ship.at, []).append(name)
    taken, sea = set(claims), whole_sea(scenario.sea.size)
    for square, rivals in sorted(claims.items()):
        sitting = [name for name in rivals if ships[name].at == square]
        rolls = {} if sitting or len(rivals) == 1 else _dice_for_it(rivals, dice)
        winner = sitting[0] if sitting else max(rivals, key=lambda name: rolls.get(name, 0))
        for name in rivals:
            if name != winner:
                zone = scenario.zones[ships[name].side]
                foul = taken | dangers_to(scenario, name)
                at = _nearest_free(square, zone, foul) or _nearest_free(square, sea, foul) or ships[name].at
                taken.add(at)
                placed[name] = placed[name].model_copy(update={"at": at})
                thrown = (rolls[name], rolls[winner]) if rolls else ()
                events.append(Displaced(ship=name, wanted=square, at=at, by=winner, rolls=thrown))
    return placed, events


def arrive(
    scenario: DeGreScenario, ships: Sequence[ShipState], turn: int
) -> tuple[tuple[ShipState, ...], list[Arrived]]:
    """Bring on the ships that are due as this turn opens, each at her square or the nearest that is free."""
    taken, sea = {ship.at for ship in ships if ship.fate == "fighting"}, whole_sea(scenario.sea.size)
    after, events = [], []
    for ship in ships:
        due = ship.fate == "expected" and (scenario.entries[ship.name].arrives or 1) <= turn
        at = ship.at if due else None
        if at in taken:
            at = _nearest_free(ship.at, sea, taken | dangers_to(scenario, ship.name))
        if at:
            taken.add(at)
            events.append(Arrived(ship=ship.name, at=at))
            after.append(ship.model_copy(update={"at": at, "fate": "fighting"}))
        else:
            after.append(ship)
    return tuple(after), events


def _dice_for_it(rivals: list[str], dice: Dice) -> dict[str, int]:
    """Settle who gets a square by a d100 each, thrown again while the highest is shared."""
    while True:
        rolls = {name: dice.roll(100, name, "placing") for name in rivals}
        second, best = sorted(rolls.values())[-2:]
        if best > second:
            return rolls


def _nearest_free(square: Square, zone: Zone, taken: Container[Square]) -> Square | None:
    for ring in rings(square):
        if free := [near for near in ring if zone.holds(near) and near not in taken]:
            return min(free, key=lambda near: (abs(near[0] - square[0]) + abs(near[1] - square[1]), near))
    return None
