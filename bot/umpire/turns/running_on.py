"""Play a turn's move, and those that follow it if every player has said `run on` (C16)."""

import logging
from collections.abc import Mapping
from typing import NamedTuple, cast

from bot.umpire.display.board import turn_name
from bot.umpire.model.game import Game
from bot.umpire.turns import standing_orders
from rules.core.ruleset import Level
from rules.orders.order import Order
from rules.play.battle import Battle
from rules.play.running import alarm, lasts
from storage.rows import SavedOrder

log = logging.getLogger(__name__)


class Run(NamedTuple):
    course: list[Battle]  # the position before the first move, and after each
    lapsed: dict[int, list[str]]  # by seat


def moves_agreed(game: Game) -> int:
    """Give the most moves that every player allows. The computer always agrees."""
    return min((seat.moves if seat.ready else 1 for seat in game.captains()), default=1)


def play(game: Game, minded: Mapping[int, list[Order]]) -> Run:
    """Play until a player would want the helm back, and leave the orders as the next turn needs them.

    `minded` has the umpire's orders for each seat that gave none.
    """
    most, course = moves_agreed(game) if game.row.status == "running" else 1, [game.battle]
    sides = {seat.side for seat in game.seats if seat.manned}
    while True:
        _move(game, minded)
        course.append(game.battle)
        if game.battle.state.outcome:
            return Run(course, {})
        stops = len(course) > most or any(alarm(course[0], course[-2], course[-1], side) for side in sides)
        intents = [] if stops else _intents(game)
        standing_orders.carry_over(game, intents)
        lapsed = standing_orders.lapse(game)
        if stops or lapsed:
            game.drop_orders(one._replace(timing="queued") for one in intents)
            return Run(course, lapsed)


def _intents(game: Game) -> list[SavedOrder]:
    """List the orders of intent that were given for one move, and hold only because the game runs on."""
    following = {order._replace(timing="now")[:4] for order in game.stored.orders if order.timing == "next"}
    voyages = [saved for saved, _ in standing_orders.voyages(game)]
    return [
        saved
        for side in game.scenario.side_names
        for saved in game.saved_in_force(side)
        if saved.timing != "standing"
        and saved not in voyages
        and saved._replace(timing="now")[:4] not in following
        and any(map(lasts, game.recall([saved])))
    ]


def _move(game: Game, minded: Mapping[int, list[Order]]) -> None:
    given = [*_all_orders(game), *((seat, order) for seat, its in minded.items() for order in its)]
    orders, dice = _steered(game, given), game.dice()
    after = game.battle.resolve((order for _, order in orders), dice)
    game.record("turn", after=after, orders=orders, rolls=dice.rolls)
    log.info("game %d: %s resolved", game.row.id, turn_name(game.turn - 1).lower())


def _steered(game: Game, orders: list[tuple[int, Order]]) -> list[tuple[int, Order]]:
    """Put plain orders in the place of intents, so that a record replays whatever becomes of the steering."""
    seats = {(order.side, order.ship, order.kind): seat for seat, order in orders}
    steerers = {order.ship: seat for seat, order in orders if order.steers}
    return [
        (seats[key] if (key := (o.side, o.ship, o.kind)) in seats else steerers[o.ship], o)
        for o in game.battle.steered(order for _, order in orders)
    ]


def _all_orders(game: Game) -> list[tuple[int, Order]]:
    """Every order for this turn, with the seat that gave it."""
    orders: dict[tuple[str, str, str], tuple[int, Order]] = {}
    for side in game.scenario.side_names:
        for saved in game.saved_in_force(side):
            orders |= {(side, o.ship, o.kind): (saved.seat, o) for o in game.recall([saved])}
    ordered = {ship for _, ship, _ in orders}
    commanded = {seat.side for seat in game.captains()}
    for seat in game.seats:
        ships = [ship for ship in game.ships_of(seat) if ship not in ordered]
        if ships and not seat.manned:
            for order in game.battle.computer_orders(
                seat.side, ships, cast(Level, seat.level), game.computers_seed
            ):
                # What concerns the whole side is for its players to decide.
                if order.ship or seat.side not in commanded:
                    orders.setdefault((seat.side, order.ship, order.kind), (seat.number, order))
    return list(orders.values())
