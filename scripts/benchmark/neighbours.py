"""What one member's 250-ship games cost another member of the same server."""

import asyncio
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean
from time import monotonic

from bot.umpire.actions import seating
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.pace import DAY, Pace
from bot.umpire.service.umpire import utc_now

from .club import CHANNELS, GUILDS, mark_delivered, open_duels, player, skip_flushes, umpire_of
from .hosted import DATABASE, Hosted, hosted
from .lines import two_lines
from .sampling import require, scratch
from .table import Row, compared

_SHIPS, _LEFT, _SAMPLES = 250, 8, 16
_DUELS = range(1, 2 * _SAMPLES + 4)  # of which three warm the bot up
_HOG = player(0, 0)
_MOST = 1.2


def _in_days(days: int) -> datetime:
    return utc_now() + timedelta(days=days)


def _leave_to_computer(game: Game) -> None:
    for side in game.scenario.side_names:
        seating.assign(game, side, game.scenario.ships_of(side), None, 1)
    seating.start(game, Caller(_HOG, 1), watching=True)


async def _prepare(folder: Path) -> None:
    """Open the duels, and his games, whose first turn is a day away."""
    await open_duels(folder / DATABASE, _DUELS, lambda: _in_days(2))
    battle = two_lines("pratt", _SHIPS, lasting=True)
    channels = [CHANNELS + _DUELS.stop + number for number in range(_LEFT)]
    async with umpire_of(folder / DATABASE, lambda: _in_days(1)) as umpire:
        await umpire.db.read(skip_flushes)
        for channel in channels:
            scenario = battle.model_copy(update={"title": f"Battle {channel}"})
            game_id = await umpire.open(Caller(_HOG, 1), GUILDS, channel, scenario, Pace(DAY), f"{channel}")
            await umpire.act(game_id, _leave_to_computer)
        await umpire.db.write(mark_delivered)


def _his_turns(bot: Hosted) -> int:
    return bot.counted(f"SELECT total(round - 1) FROM games WHERE referee_id = {_HOG}")


async def report_time(bot: Hosted, duel: int) -> float:
    """Time a duel from its last `ready` until its report is in the channel, with its chart."""
    fake, channel = bot.fake, CHANNELS + duel
    first = await fake.slash(player(duel, 0), channel, "orders", text="ready")
    await first.answer()
    await asyncio.sleep(0.15)
    last = await fake.slash(player(duel, 1), channel, "orders", text="ready")
    await bot.until(lambda: fake.posts(channel), "a duel's report")
    seconds: float = monotonic() - last.sent_at
    require(fake.posts(channel)[0]["attachments"], "a report had no chart")
    await asyncio.sleep(0.15)
    return seconds


async def _left(folder: Path) -> list[Row]:
    await _prepare(folder)
    async with hosted(folder) as bot:
        await bot.catch_up()
        duels = iter(_DUELS)
        alone = [await report_time(bot, next(duels)) for _ in range(_SAMPLES + 3)][3:]
        bot.put_clock_forward(DAY + 60)
        await bot.until(lambda: _his_turns(bot), "his first turn")
        beside, before = [], _his_turns(bot)
        for step, duel in enumerate(duels, 2):
            bot.put_clock_forward(DAY + 60 * step)  # so that his games are always due
            beside.append(await report_time(bot, duel))
        require(_his_turns(bot) > before, "his games stood still")
    work = f"One member leaves {_LEFT} games of {_SHIPS} ships to the computer: another's report"
    return [compared(work, mean(beside), mean(alone), "without them", _MOST)]


def left_to_the_computer() -> Iterator[Row]:
    with scratch() as folder:
        yield from asyncio.run(_left(folder))
