"""Games under the real umpire and database, with nobody at the other end of the outbox."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from itertools import count
from pathlib import Path
from sqlite3 import Connection

from bot.umpire.actions import seating
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Message
from bot.umpire.model.pace import DAY, Pace
from bot.umpire.service.routing import IncomingOrders
from bot.umpire.service.umpire import MOST_GAMES_A_SERVER, Clock, Umpire, utc_now
from rules.core.scenario import Scenario
from storage import games, outbox
from storage.database import Database

from .lines import DRILLS, SIDES, duels, order_text
from .sampling import require

# Discord's ids for the game of each number, far enough apart that no two kinds meet.
CHANNELS, PLAYERS, DMS = (kind * 10**16 for kind in range(2, 5))
GUILDS: int = import_module("tests.process.payloads").GUILD  # the fake's, so that its members are looked up
_ids = count(5 * 10**16)  # of messages, which rise with time


def player(game: int, side: int) -> int:
    return PLAYERS + 2 * game + side


def dm_of(user_id: int) -> int:
    return user_id - PLAYERS + DMS


def guild_of(game: int) -> int:
    return GUILDS + (game - 1) // MOST_GAMES_A_SERVER


@asynccontextmanager
async def umpire_of(path: Path, clock: Clock = utc_now) -> AsyncIterator[Umpire]:
    db = await Database.open(path)
    try:
        yield Umpire(db, clock)
    finally:
        await db.close()


async def start_game(umpire: Umpire, number: int, scenario: Scenario) -> None:
    """A player for each side. Games are to be started in order from 1, so that the number is the id."""
    referee = Caller(player(number, 0), next(_ids))

    def sit_down(game: Game) -> None:
        for index, side in enumerate(scenario.side_names):
            seating.assign(game, side, scenario.ships_of(side), player(number, index), next(_ids))
        seating.start(game, referee)

    opened = await umpire.open(referee, guild_of(number), CHANNELS + number, scenario, Pace(DAY), f"{number}")
    require(opened == number, "the games are out of order")
    await umpire.act(number, sit_down)


async def send_orders(umpire: Umpire, user_id: int, text: str) -> None:
    """All that the inbox does with a DM, up to the commit that holds the orders and their read-back."""
    incoming = IncomingOrders(umpire, Caller(user_id, next(_ids)), text, dm_of(user_id))
    reply = await incoming.answer(await umpire.db.read(games.seats_held, user_id))
    require(reply.buttons, f"orders were refused: {reply.text}")


async def open_duels(path: Path, numbers: range, clock: Clock = utc_now) -> None:
    """Of each game in turn, under way, with both players' orders saved and nobody ready."""
    scenarios = [duels(game, numbers) for game in DRILLS]
    async with umpire_of(path, clock) as umpire:
        await umpire.db.read(skip_flushes)
        for number in numbers:
            scenario = scenarios[number % len(scenarios)][number]
            await start_game(umpire, number, scenario)
            await umpire.db.write(mark_delivered)
            for index, side in enumerate(SIDES):
                await send_orders(umpire, player(number, index), order_text(scenario, side, 1))
        await umpire.db.write(mark_delivered)


def skip_flushes(db: Connection) -> None:
    """For a connection that only prepares a database, and is never timed."""
    db.execute("PRAGMA synchronous = OFF")


def mark_delivered(db: Connection) -> None:
    for address in outbox.addresses(db):
        while row := outbox.next_for(db, address):
            opens = Message.model_validate_json(row.message).opens
            outbox.delivered(db, row, dm_of(address) if row.private else address, next(_ids), opens)
