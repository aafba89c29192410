"""Every answer that a member waits for, in Discord and on the page, slowest first."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from unittest.mock import patch

import discord

from bot.chat.components.router import VERB_TABLES

from .lines import DRILLS, two_lines
from .page_requests import page_waits
from .sampling import require, scratch
from .stages import Stage, stages
from .stopwatch import Stopwatch, Wait
from .table import Row, duration
from .tour import NEWS, Tour

_SMALL_GAME, _PROMPT, _LONGEST = 31, 0.1, 1.0
_SHOWN = 5  # of each battle's slowest answers, in the manual


async def _really_sleep(seconds: float) -> None:
    await asyncio.to_thread(time.sleep, seconds)


@asynccontextmanager
async def stopwatch(database: Path, *, pictures: bool = True) -> AsyncIterator[Stopwatch]:
    opening = import_module("tests.bot.club").open_club
    # The umpire rests after reading a large game. The simulated server's clock would skip that, or never end it.
    really_sleeping = SimpleNamespace(**vars(asyncio) | {"sleep": _really_sleep})
    with (
        patch("bot.umpire.service.umpire.asyncio", really_sleeping),
        patch.multiple("bot.umpire.service.par_trial", _SPELL=0.01, MOST_SECONDS=0.01),
    ):
        async with opening(database, pictures=pictures) as club:
            club.env.bot.umpire.web_url = "https://chart.invalid"  # so that links are given; none is followed
            yield Stopwatch(club)


def everything(watch: Stopwatch) -> set[str]:
    """Name every slash command and every verb of a button, menu or form, as a `Wait` does."""
    tree = watch.club.env.bot.tree.walk_commands()
    commands = {f"/{one.qualified_name}" for one in tree if isinstance(one, discord.app_commands.Command)}
    return commands | {f"#{verb}" for table in VERB_TABLES for verb in table}


async def _warm_up(database: Path) -> None:
    """Play a turn of each game in other battles, so that the workers are up, as in a bot that is in use."""
    async with stopwatch(database) as watch:
        for game in DRILLS:
            for ships in (2, 26):
                tour = Tour(watch, Stage("", two_lines(game, ships)))
                await tour.take(tour.first_turn)


async def _measure(folder: Path) -> dict[str, list[Wait]]:
    await _warm_up(folder / "warm.sqlite3")
    waits = {}
    for stage in stages():
        async with stopwatch(folder / f"{stage.name}.sqlite3") as watch:
            await Tour(watch, stage).whole()
            wanted = everything(watch)
        waits[stage.name] = watch.waits + await page_waits(folder / f"{stage.name} page.sqlite3", stage)
    left_out = wanted - {wait.what for some in waits.values() for wait in some}
    require(not left_out, f"these were not timed: {', '.join(sorted(left_out))}")
    return waits


def _named(what: str) -> str:
    return {"/": f"`{what}`", "#": f"the `{what[1:]}` button"}.get(what[0], what)


def _slowest_first(waits: list[Wait]) -> list[Wait]:
    """Keep the median of each thing that was done more than once."""
    times = defaultdict(list)
    for what, seconds in waits:
        times[what].append(seconds)
    return sorted(
        (Wait(_named(what), median(some)) for what, some in times.items()), key=lambda w: -w.seconds
    )


def _verdict(stage: Stage, waits: list[Wait]) -> Row:
    times = [wait.seconds for wait in waits if wait.what not in NEWS]
    small = len(stage.scenario.side_of) <= _SMALL_GAME
    figure = sorted(times)[math.ceil(0.95 * len(times)) - 1] if small else max(times)
    which, most = ("95 in 100", _PROMPT) if small else ("the slowest", _LONGEST)
    work, beside = f"**{stage.name}: {which} of {len(times)} answers**", f"median: {duration(median(times))}"
    return Row(work, duration(figure), beside, "", f"≤ {duration(most)}", figure <= most)


def rows() -> Iterator[Row]:
    with scratch() as folder:
        waits = asyncio.run(_measure(folder))
    for stage in stages():
        yield _verdict(stage, waits[stage.name])
        for place, (what, seconds) in enumerate(_slowest_first(waits[stage.name])):
            yield Row(f"{stage.name}: {what}", duration(seconds), in_manual=place < _SHOWN)
