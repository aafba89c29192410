"""`undo`: a seat remembers what each of its player's messages changed, until the turn closes."""

import json
from typing import NamedTuple

from bot.umpire.model.game import Game
from rules.base.errors import Refusal
from rules.reader.context import Context, Told
from storage.rows import SavedOrder, Seat

MOST_UNDONE = 10


class Change(NamedTuple):
    """What one message did."""

    given: list[SavedOrder]
    dropped: list[SavedOrder]  # cleared or replaced; one that was given again is in both
    divisions: str  # the seat's, before it


def _changes(game: Game, seat: Seat) -> list[Change]:
    round_, changes = json.loads(seat.changes) if seat.changes else (None, [])
    return [
        Change(list(map(SavedOrder._make, given)), list(map(SavedOrder._make, dropped)), divisions)
        for given, dropped, divisions in changes
        if round_ == game.row.round
    ]


def _keep(game: Game, seat: Seat, changes: list[Change]) -> None:
    seat.changes = json.dumps([game.row.round, changes[-MOST_UNDONE:]]) if changes else ""


def note_change(
    game: Game, seat: Seat, before: list[SavedOrder], divisions: str, given: list[SavedOrder]
) -> None:
    """Remember what a message did to a seat that had these orders and divisions."""
    now = game.saved_by(seat)
    unchanged = set(before).intersection(now).difference(given)
    added, dropped = ([order for order in orders if order not in unchanged] for orders in (now, before))
    _keep(game, seat, [*_changes(game, seat), Change(added, dropped, divisions)])


def undo(game: Game, seat: Seat) -> None:
    """Put the seat's orders and divisions back as they were before its last message."""
    if not (changes := _changes(game, seat)):
        raise Refusal(
            "There is nothing to take back this turn. `clear` drops every order, even a standing one."
        )
    given, dropped, seat.divisions = changes.pop()
    held = {"", *seat.ships}  # a ship may have been handed over since
    game.drop_orders(order for order in given if order.ship in held)
    restored = (order for order in dropped if order.ship in held)
    game.stored.orders = list({order[:4]: order for order in (*game.stored.orders, *restored)}.values())
    _keep(game, seat, changes)


def context_of(game: Game, seat: Seat) -> Context:
    """Gather what the seat's next message may refer to."""
    own, changes = set(game.ships_of(seat)), _changes(game, seat)

    def told(orders: list[SavedOrder]) -> list[Told]:
        return [
            Told("now" if order.timing == "queued" else order.timing, order.ship, order.kind, order.spelled)
            for order in orders
            if order.ship in own
        ]

    latest = told(changes[-1].given) if changes else []
    return Context(game.divisions(seat), told(game.saved_in_force(seat.side)), latest)
