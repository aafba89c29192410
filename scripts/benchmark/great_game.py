"""Play the largest game that the limits allow: 250 ships under Pratt's rules, by eye, all firing every turn."""

from collections.abc import Iterator
from math import dist
from pathlib import Path

from bot.umpire.model.game import Game
from rules.orders.order import Order
from rules.pratt.model.state import PrattState
from storage import entries
from storage.rows import Seat

from .club import mark_delivered, skip_flushes, start_game, umpire_of
from .lines import require_a_fight, two_lines

SHIPS = 250


def _orders(game: Game, seat: Seat) -> Iterator[Order]:
    """As they are spelled when saved, since reading a message is no part of what is measured."""
    state = game.battle.state
    assert isinstance(state, PrattState)
    at = {station.name: station.position.at for station in state.stations}
    (enemy,) = (other for other in game.seats if other is not seat)
    for ship, target in zip(seat.ships, enemy.ships, strict=True):
        yards = round(dist(at[ship], at[target]))
        text = f"fire at {target} {yards - 200} {yards - 50} {yards + 200} step 100, "
        text += f"secondary at {target} {yards}, course {(10, 350)[game.turn % 2]:03}"
        yield from game.battle.recall(seat.side, ship, text)


def _fight(game: Game) -> None:
    """Record a turn, without the report and briefings, which take as long again and are not kept."""
    orders, dice = [(seat.number, order) for seat in game.seats for order in _orders(game, seat)], game.dice()
    after = game.battle.resolve((order for _, order in orders), dice)
    game.record("turn", after=after, orders=orders, rolls=dice.rolls)


async def play_to(path: Path, turns: int) -> None:
    """Open the game, or carry it on, until it has had so many turns."""
    async with umpire_of(path) as umpire:
        await umpire.db.read(skip_flushes)
        if not await umpire.db.read(entries.heading, 1):
            await start_game(umpire, 1, two_lines("pratt", SHIPS, lasting=True, options=["by-eye"]))
            await umpire.db.write(mark_delivered)
        while (game := await umpire.load(1)).turn <= turns:
            await umpire.act(1, _fight)
        require_a_fight(game.battle)
