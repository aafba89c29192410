"""Duels and leagues that go on while their bot is killed again and again, and their audit. `scripts/soak` runs this."""

import argparse
import asyncio
import re
import signal
import sys
import tomllib
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import aiohttp

from bot.umpire.service import kept
from bot.web.address import read_address
from rules.scenario.loading import scenario_from
from storage import kept as shelf
from storage.database import Database
from tests.bot.web.visiting import free_port
from tests.process import fake_discord
from tests.process.bot_process import BotProcess
from tests.process.fake_discord import Exchange, FakeDiscord, until
from tests.process.leagues import League
from tests.process.payloads import GUILD, Json, text_channel, text_of
from tests.process.tables import FoggyTable, Table

_ISLAND = Path(__file__).with_name("foggy_island.toml")
_LONG_LIFE = 12  # one life in so many first clears the outbox, since drawing a replay outlasts most lives


class Trial:
    def __init__(self, bot: BotProcess, seed: int) -> None:
        self.bot, self.fake, self.random = bot, bot.fake, Random(seed)
        self._lives = Random(seed)  # apart, since how often the players have drawn depends on the timing
        self.fake.latency = lambda: self.random.uniform(0, 0.004)
        self.tables: list[Table] = []
        self.leagues: list[League] = []
        self.league_channel = self.fake.new_id()
        self.fake.gateway.guild["channels"].append(text_channel(self.league_channel))
        self.tally: Counter[str] = Counter()
        self.winding_up = False
        listen = f"127.0.0.1:{free_port()}"
        self.address = read_address(f"http://{listen}", listen)
        bot.environment |= {"WEATHERGAGE_WEB_URL": f"http://{listen}", "WEATHERGAGE_WEB_LISTEN": listen}

    async def run(self, kills: int, tables: int = 4) -> Counter[str]:
        await self._shelve_the_island()
        self.browser = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        async with self.browser, asyncio.TaskGroup() as group:
            for number in range(tables):
                group.create_task(self._keep_playing((Table, FoggyTable)[number % 2]))
            group.create_task(self._keep_leagues())
            for _ in range(kills):
                await self._live_and_die()
            self.winding_up = True
            await self.bot.start()
        await until(lambda: not self.bot.rows("SELECT 1 FROM outbox"))
        assert await self.bot.process.stop() == 0
        assert self.bot.rows("PRAGMA integrity_check") == [("ok",)]
        assert self.bot.rows("PRAGMA foreign_key_check") == []
        assert not re.search("ERROR|Traceback", self.bot.output), "the bot logged an error"
        for played in (*self.tables, *self.leagues):
            played.audit(self.bot)
        return self.tally

    async def insist(self, ask: Callable[[], Awaitable[Exchange]]) -> Json:
        """As a person would after "The application did not respond"."""
        while True:
            await asyncio.sleep(self.random.uniform(0, 0.05))
            await until(lambda: self.fake.gateway.connected)
            kills, exchange = self.tally["kills"], await ask()
            await until(lambda: exchange.messages or self.tally["kills"] > kills)  # noqa: B023
            if exchange.messages:
                answer = exchange.messages[0]
                assert "Too late" not in text_of(answer), "a command given after the report was called late"
                return answer

    async def _shelve_the_island(self) -> None:
        """Straight into the database, since the fake takes no uploads."""
        scenario = scenario_from(tomllib.loads(_ISLAND.read_text()))
        db = await Database.open(self.bot.database)
        await db.write(kept.keep, GUILD, self.fake.new_id(), scenario, scenario)
        await db.write(shelf.share, GUILD, FoggyTable.scenario)
        await db.close()

    async def _keep_leagues(self) -> None:
        while not self.winding_up:
            self.leagues.append(League(self, ("knockout", "round robin")[len(self.leagues) % 2]))
            await self.leagues[-1].play()

    async def _keep_playing(self, kind: type[Table]) -> None:
        while not self.winding_up:
            self.tables.append(kind(self))
            await self.tables[-1].play()

    async def _live_and_die(self) -> None:
        """A life is counted in requests, so that a slow machine gets as far as a quick one."""
        process = self.bot.launch("run")
        if self.tally["kills"] % _LONG_LIFE == _LONG_LIFE - 1:
            ((newest,),) = self.bot.rows("SELECT max(id) FROM outbox")
            await until(lambda: not self.bot.rows("SELECT 1 FROM outbox WHERE id <= ?", newest))
        last = len(self.fake.requests) + self._lives.randint(0, 120)
        await until(lambda: len(self.fake.requests) >= last or process.ended)
        await asyncio.sleep(self.random.uniform(0, 0.02))
        assert await process.stop(signal.SIGKILL) == -signal.SIGKILL, process.output
        await self.fake.gateway.drop(resumable=False)
        self.tally["kills"] += 1
        if self.tally["kills"] % 2:  # a long outage, in which what was on its way arrives and nonces expire
            await until(lambda: not self.fake.in_flight)
            self.fake.nonces.clear()
            self.tally["kills after which every nonce expired"] += 1
        await asyncio.sleep(self.random.uniform(0, 0.05))


async def _soak(folder: Path, kills: int, seed: int, pictures: bool) -> Counter[str]:
    async with FakeDiscord() as fake, BotProcess(fake, folder, pictures=pictures) as bot:
        return await Trial(bot, seed).run(kills)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/soak", description="Kill the bot while games are in play.")
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1, help="of the players' choices and the kills' moments")
    parser.add_argument("--pictures", action="store_true", help="draw the charts too, which is far slower")
    options, folder = parser.parse_args(), Path(mkdtemp(prefix="weathergage-soak-"))
    fake_discord.PATIENCE *= 5  # on a busy machine, a replay may wait minutes for a life that is long enough
    print(f"The database and the logs are in {folder}", file=sys.stderr)
    for what, number in sorted(
        asyncio.run(_soak(folder, options.kills, options.seed, options.pictures)).items()
    ):
        print(f"{number:7,} {what}")
    print("Nothing was lost, doubled or out of order, and the database passes its integrity check.")


if __name__ == "__main__":
    main()
