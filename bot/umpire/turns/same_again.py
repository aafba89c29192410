"""`same again`: a seat remembers what its player ordered for the last turn, until he leaves it."""

import json
from collections.abc import Mapping

from bot.umpire.model.game import Game
from bot.umpire.turns.standing_orders import faults_of
from rules.base.errors import Refusal
from rules.base.text import code, escape_markdown, listed
from rules.core.ruleset import PLACING
from rules.reader.message import ParsedMessage
from storage.rows import SavedOrder, Seat

_MOST_NOTES = 5


def given(game: Game) -> dict[int, list[tuple[str, str, str]]]:
    """List each seat's own orders for the turn that is closing. Standing orders repeat by themselves."""
    found = {}
    for seat in game.seats:
        own = {
            (order.ship, order.kind): (order.ship, order.kind, order.spelled)
            for timing in ("queued", "now")
            for order in game.saved_by(seat)
            if (order.timing, order.seat) == (timing, seat.number) and game.turn != PLACING
        }
        found[seat.number] = sorted(own.values())
    return found


def remember(game: Game, orders: Mapping[int, list[tuple[str, str, str]]]) -> None:
    """Keep what was `given` as the orders of the last move, however many have been played on them."""
    for seat in game.seats:
        seat.last_orders = json.dumps([game.turn - 1, orders[seat.number]]) if orders[seat.number] else ""


def repeat(game: Game, seat: Seat, parsed: ParsedMessage) -> list[str]:
    """Save the last orders again, under any that the message gives. Return a line on each that could not be."""
    if not parsed.again:
        return []
    wanted = _wanted(game, seat, parsed)
    earlier, notes = game.stored.orders, []
    while True:
        game.stored.orders = list({order[:4]: order for order in (*earlier, *wanted)}.values())
        faults = [
            (spoilt, why)
            for orders, why in faults_of(game, seat.side)
            if (spoilt := [order for order in orders if order in wanted])
        ]
        if not faults:
            break
        for orders, why in faults:
            wanted = [order for order in wanted if order not in orders]
            which = listed(code(order.spelled) for order in orders)
            notes.append(
                f"**Not repeated:** {which} for {escape_markdown(orders[0].ship or seat.side)}. {why}"
            )
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"**Not repeated:** {len(notes) - _MOST_NOTES} more."]
    return notes


def _wanted(game: Game, seat: Seat, parsed: ParsedMessage) -> list[SavedOrder]:
    last, fighting = game.last_orders(seat), game.ships_of(seat)
    wanted = []
    for when, given in parsed.orders.items():
        ships = {ship for asked, ship in parsed.again if asked == when}
        whole = ships.issuperset(fighting)  # which takes in the side's orders, and those of ships since lost
        wanted += [order._replace(timing=when) for order in last if whole or order.ship in ships]
        replaced = {(order.ship, when, order.kind) for order in given}
        wanted = [order for order in wanted if order[1:4] not in replaced]
    asked = {ship for _, ship in parsed.again}
    standing = (order for order in game.saved_by(seat) if order.timing == "standing")
    if not wanted and asked.isdisjoint(order.ship for order in (*last, *standing)):
        raise Refusal(
            f"There is nothing to repeat: you gave {listed(map(escape_markdown, sorted(asked)), 'or', 5)} "
            "no orders last turn. None of that message was taken."
        )
    return wanted
