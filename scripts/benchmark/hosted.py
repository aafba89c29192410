"""The real bot in a process of its own, and the fake Discord on 127.0.0.1 that is all it can reach."""

import asyncio
import json
import re
import signal
import sqlite3
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from time import monotonic
from typing import Any

from .club import CHANNELS, player
from .sampling import ROOT, require

DATABASE = "club.sqlite3"
_TIMEOUT = 120  # seconds after which a wait is taken for a hang


@dataclass
class Hosted:
    fake: Any  # tests.process.fake_discord.FakeDiscord, which like all of the tests has no checked types
    folder: Path
    process: asyncio.subprocess.Process
    start_up: float = 0  # seconds from launching it to its first answer

    async def until(self, condition: Callable[[], object], what: str) -> None:
        give_up = monotonic() + _TIMEOUT
        while not condition():
            self.require_health()
            require(monotonic() < give_up, f"the bot hung before {what}")
            await asyncio.sleep(0.005)

    def require_health(self) -> None:
        log = self.folder / "output.log"
        said = log.read_text() if log.exists() else ""
        if self.process.returncode is not None or "Traceback" in said:
            print(said[-4000:], file=sys.stderr)
            require(False, "the bot failed; its log is above")

    async def tick(self) -> float:
        result = self.folder / "tick"
        result.unlink(missing_ok=True)
        self.process.send_signal(signal.SIGUSR1)
        await self.until(result.exists, "finishing a tick")
        return float(result.read_text())

    async def catch_up(self) -> None:
        """A bot that has just started reads a few players' DMs at each tick. Hurry it through them all."""
        asked = -1
        while asked != len(self.fake.requests):
            asked = len(self.fake.requests)
            await self.tick()

    def peak_memory(self) -> float:
        """Of the bot and its workers, each at its own peak. What they share counts once for each."""
        return self.memory("VmHWM")

    def memory(self, field: str = "VmRSS") -> float:
        total = 0
        for file in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):  # it has just ended
                if re.search(rf"^P?Pid:\s*{self.process.pid}$", status := file.read_text(), re.MULTILINE):
                    total += sum(map(int, re.findall(rf"{field}:\s*(\d+) kB", status))) * 1024
        return total

    def counted(self, query: str) -> int:
        with closing(sqlite3.connect(f"{(self.folder / DATABASE).as_uri()}?mode=ro", uri=True)) as db:
            return int(db.execute(query).fetchone()[0])

    def answered_at(self, exchanges: list[Any]) -> list[float]:
        """The last request that bears an interaction's token is the one that finishes its answer."""
        last = {part: request.at for request in self.fake.requests for part in request.path.split("/")}
        return [last[one.token] for one in exchanges]

    async def draw_a_chart(self) -> None:
        """As any bot that has been running has done, so that a worker is up with its fonts."""
        drawn = await self.fake.slash(player(1, 0), CHANNELS + 1, "game chart")
        await self.until(lambda: drawn.messages, "drawing a chart")
        require(drawn.messages[0]["attachments"], "the chart was not drawn")

    def put_clock_forward(self, seconds: float) -> None:
        _set_clock(self.folder, seconds)


def _set_clock(folder: Path, seconds: float) -> None:
    draft = folder / "clock.new"
    draft.write_text(str(seconds))
    draft.replace(folder / "clock")


@asynccontextmanager
async def hosted(folder: Path, settings: dict[str, str] | None = None) -> AsyncIterator[Hosted]:
    """On the database in that folder, with the product's own timings and real pictures."""
    require(sys.platform == "linux", "a process's peak memory is read from Linux's /proc")
    async with import_module("tests.process.fake_discord").FakeDiscord() as fake:
        token = import_module("tests.process.payloads").TOKEN
        request = {
            "arguments": ["run"],
            "environment": {"DISCORD_TOKEN": token, "WEATHERGAGE_DATABASE": str(folder / DATABASE)}
            | (settings or {}),
            "port": fake.port,
            "folder": str(folder),
            "output": str(folder / "output.log"),
            "prelude": "",
            "quick": False,
            "pictures": True,
        }
        _set_clock(folder, 0)
        launched = monotonic()
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", f"{__package__}.hosted_bot", json.dumps(request), cwd=ROOT
        )
        try:
            bot = Hosted(fake, folder, process)
            await bot.until(lambda: fake.gateway.identified, "reaching the gateway")
            status = await fake.slash(player(1, 0), CHANNELS + 1, "game status")
            await bot.until(lambda: status.messages, "its first answer")
            bot.start_up = monotonic() - launched
            require("Duel 1" in await status.answer(), "the bot did not find its games")
            yield bot
            bot.require_health()
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
