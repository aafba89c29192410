"""Standing and queued orders, which lapse when they can no longer be carried out."""

from collections import defaultdict
from collections.abc import Iterable

from bot.umpire.model.game import Game
from rules.base.errors import OrderError
from rules.base.text import code, escape_markdown, listed
from rules.core.voyage import destination_of, has_arrived
from rules.orders.order import Order
from storage.rows import SavedOrder


def carry_over(game: Game, lasting: Iterable[SavedOrder] = ()) -> None:
    """Drop the orders of the turn that has closed, and bring those given for the next into force.

    A `go to`, and any order that is `lasting`, is queued again, unless the next turn has one of its kind.
    """
    again = [*lasting, *(saved for saved, _ in voyages(game) if saved.timing != "standing")]
    kept = (order for order in game.stored.orders if order.timing in ("standing", "next"))
    carried = (one if one.timing == "standing" else one._replace(timing="queued") for one in (*again, *kept))
    game.stored.orders = list({order[:4]: order for order in carried}.values())


def voyages(game: Game) -> list[tuple[SavedOrder, Order]]:
    """List the orders in force that send a ship to a place."""
    in_force = (saved for side in game.scenario.side_names for saved in game.saved_in_force(side))
    helms = (saved for saved in in_force if saved.kind == "helm")
    return [(saved, order) for saved in helms for order in game.recall([saved]) if destination_of(order)]


def lapse(game: Game) -> dict[int, list[str]]:
    """Drop what is done or what the new turn forbids, and give the lines that tell each seat why."""
    holder = {ship: seat.number for seat in game.seats for ship in seat.ships}
    notes: defaultdict[int, list[str]] = defaultdict(list)
    for saved, order in voyages(game):
        place = destination_of(order)
        if place and saved.timing != "now" and has_arrived(game.battle.view(saved.side), order):
            game.drop_orders([saved])
            notes[holder.get(saved.ship, saved.seat)].append(
                f"**Arrived:** {escape_markdown(saved.ship)} is at {place.spelled}. She holds on unless ordered."
            )
    for side in sorted({order.side for order in game.stored.orders}):
        # Dropping one order may uncover a standing one, or spoil another ship's.
        while faults := [
            (orders, why) for stale, why in faults_of(game, side) if (orders := _from_earlier_turns(stale))
        ]:
            for orders, why in faults:
                game.drop_orders(orders)
                which = listed(f"{order.timing} order {code(order.spelled)}" for order in orders)
                notes[holder.get(orders[0].ship, orders[0].seat)].append(
                    f"**Lapsed:** the {which} for {escape_markdown(orders[0].ship or side)}. {why}"
                )
    return notes


def _from_earlier_turns(orders: list[SavedOrder]) -> list[SavedOrder]:
    """Keep only standing and queued orders.

    One given for this very turn does not lapse: it is carried out as far as it can be (C4).
    """
    return [order for order in orders if order.timing != "now"]


def faults_of(game: Game, side: str) -> list[tuple[list[SavedOrder], str]]:
    """The side's orders in force that are not legal now, and why."""
    fighting = {"", *game.battle.fighting(side)}
    by_ship: defaultdict[str, list[SavedOrder]] = defaultdict(list)
    readable: dict[SavedOrder, list[Order]] = {}
    faults = []
    for saved in game.saved_in_force(side):
        if saved.ship in fighting:
            by_ship[saved.ship].append(saved)
            readable[saved] = game.recall([saved])
        else:
            faults.append(([saved], "She is out of the fight."))

    def objection(ships: list[str], *without: SavedOrder) -> str:
        try:
            game.battle.check(
                side, ships, [o for saved, read in readable.items() if saved not in without for o in read]
            )
        except OrderError as error:
            return str(error)
        return ""

    if not objection(list(by_ship)):
        return faults
    for ship, orders in by_ship.items():
        if why := objection([ship]):
            culprit = next((order for order in reversed(orders) if not objection([ship], order)), None)
            # Several may be at fault, as when she was to steer by and fire at a ship that has struck.
            alone = {} if culprit else {one: objection([ship], *set(orders) - {one}) for one in orders}
            faults += [([one], fault) for one, fault in alone.items() if fault] or [
                ([culprit] if culprit else orders, why)
            ]
    return faults
