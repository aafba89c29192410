"""Duels and leagues that go on while their bot is killed again and again, and their audit. `scripts/soak` runs this."""

import argparse
import asyncio
import json
import re
import signal
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from tests.process import fake_discord
from tests.process.bot_process import BotProcess
from tests.process.fake_discord import Exchange, FakeDiscord, until
from tests.process.leagues import League
from tests.process.payloads import Json, components, text_channel, text_of, turn_of

SHIPS = {"United States": "Enterprise", "Britain": "Halcyon"}
_HELM = ("port 1", "port 2", "starboard 1", "starboard 2")
_LONG_LIFE = 12  # one life in so many first clears the outbox, since drawing a replay outlasts most lives


def is_briefing(message: Json) -> bool:
    return any(part.get("label") == "Type orders" for part in components(message))


class Table:
    """Two players who know only what Discord shows them. Neither ever repeats an order that was acknowledged."""

    def __init__(self, trial: "Trial") -> None:
        self.trial, self.fake, self.random = trial, trial.fake, trial.random
        self.channel = self.fake.new_id()
        self.players = {side: self.fake.new_id() for side in SHIPS}
        self.acknowledged: dict[tuple[int, str], str] = {}  # by turn and ship

    async def play(self) -> None:
        host = self.players["Britain"]
        await self._slash(host, "game new", scenario="enterprise-halcyon")
        for side, user in self.players.items():
            await self._slash(user, "game join", side=side)
        await self._slash(host, "game start")
        turn = 1
        while await until(partial(self._next, turn)) == "open" and not self.trial.winding_up:
            await asyncio.gather(*(self._take_turn(side, turn) for side in SHIPS))
            turn += 1

    def _next(self, turn: int) -> str | None:
        for post in self.fake.posts(self.channel):
            if "The seed was" in text_of(post):
                return "over"
            if f"**Turn {turn}.**" in text_of(post):
                return "open"
        return None

    async def _take_turn(self, side: str, turn: int) -> None:
        user = self.players[side]
        for order in [*self.random.sample(_HELM, self.random.randint(1, 2)), "steady"]:
            reply = await self._order(user, order)
            if turn_of(reply):
                assert turn_of(reply) == turn, f"an order for turn {turn} got: {text_of(reply)}"
                assert f"`{order}`" in text_of(reply), f"{order} was read back as: {text_of(reply)}"
                self.acknowledged[turn, SHIPS[side]] = order
                self.trial.tally["orders acknowledged"] += 1
                read_back = reply
            if (turn, SHIPS[side]) in self.acknowledged and self.random.random() < 0.8:
                break
        if self.random.random() < 0.5:
            await self._dm(user, "ready")
        else:
            await self.trial.insist(lambda: self.fake.press(user, read_back, "Ready"))

    async def _order(self, user: int, order: str) -> Json:
        if self.random.random() < 0.7:
            return await self._dm(user, order)
        return await self._slash(user, "orders", text=order)

    async def _dm(self, user: int, text: str) -> Json:
        await asyncio.sleep(self.random.uniform(0, 0.05))
        before = len(self.replies(user))
        self.trial.tally["DMs sent while the bot was down"] += not self.fake.gateway.connected
        await self.fake.dm(user, text)
        reply = (await until(lambda: self.replies(user)[before:]))[0]
        assert "Too late" not in text_of(reply), "a DM sent after the report was called late"
        return reply

    async def _slash(self, user: int, name: str, **options: str) -> Json:
        return await self.trial.insist(lambda: self.fake.slash(user, self.channel, name, **options))

    def replies(self, user: int) -> list[Json]:
        return [m for m in self.fake.dms(user) if not is_briefing(m) and " is over. " not in text_of(m)]

    def audit(self, bot: BotProcess) -> None:
        query = """SELECT document FROM entries JOIN games ON id = game
                   WHERE channel_id = ? AND act = 'turn' ORDER BY number"""
        turns = [json.loads(document) for (document,) in bot.rows(query, self.channel)]
        numbers = list(range(1, max((turn for turn, _ in self.acknowledged), default=0) + 1))
        assert [turn["turn"] for turn in turns] == numbers, "a turn was not resolved exactly once"
        recorded = {
            (turn["turn"], order["ship"]): order["order"]
            for turn in turns
            for order in (*turn["orders"], *(turn["hidden"] or {}).get("orders", ()))
        }
        assert recorded == self.acknowledged, "the record differs from the orders acknowledged"

        posts = self.fake.posts(self.channel)
        over = int("The seed was" in text_of(posts[-1]))
        # The lobby and the opening come before the reports, and the ending after.
        assert list(map(turn_of, posts)) == [0, 0, *numbers, *[0] * over], (
            "a post is missing, doubled or astray"
        )
        assert all(turn["hash"][:12] in text_of(post) for turn, post in zip(turns, posts[2:], strict=False))
        for user in self.players.values():
            dms, replies = self.fake.dms(user), self.replies(user)
            briefed = [turn_of(message) for message in dms if is_briefing(message)]
            assert briefed == list(range(1, len(turns) + 2 - over)), "a briefing is missing or doubled"
            sent = len(self.fake.messages[self.fake.dm_channel(user)]) - len(dms)
            assert len(replies) == sent, "a DM was not answered exactly once"
        self.trial.tally.update({"games": 1, "games fought to the end": over, "turns": len(turns)})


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

    async def run(self, kills: int, tables: int = 4) -> Counter[str]:
        async with asyncio.TaskGroup() as group:
            for _ in range(tables):
                group.create_task(self._keep_playing())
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

    async def _keep_leagues(self) -> None:
        while not self.winding_up:
            self.leagues.append(League(self, ("knockout", "round robin")[len(self.leagues) % 2]))
            await self.leagues[-1].play()

    async def _keep_playing(self) -> None:
        while not self.winding_up:
            self.tables.append(Table(self))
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
