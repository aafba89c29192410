"""The real `weathergage`, in processes of its own, against a fake Discord."""

import atexit
import json
import os
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self

from tests.process.fake_discord import FakeDiscord, until
from tests.process.payloads import TOKEN


@cache
def _launcher() -> subprocess.Popen[str]:
    command, root = [sys.executable, "-m", "tests.process.launcher"], Path(__file__).parents[2]
    launcher = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(launcher.communicate)
    return launcher


def _ask(request: dict[str, Any]) -> Any:
    launcher = _launcher()
    assert launcher.stdin
    assert launcher.stdout
    print(json.dumps(request), file=launcher.stdin, flush=True)
    return json.loads(launcher.stdout.readline())


class Process:
    def __init__(self, pid: int, output: Path) -> None:
        self.pid, self._output = pid, output
        self._code: int | None = None

    @property
    def output(self) -> str:
        return self._output.read_text() if self._output.exists() else ""

    @property
    def ended(self) -> bool:
        if self._code is None:
            self._code = _ask({"poll": self.pid})
        return self._code is not None

    async def exit_code(self) -> int | None:
        await until(lambda: self.ended)
        return self._code

    def send(self, how: signal.Signals) -> None:
        if not self.ended:  # so it has not been reaped, and the id is still its own
            os.kill(self.pid, how)

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int | None:
        self.send(how)
        return await self.exit_code()


class BotProcess:
    """`quick` ticks every 50 ms, and reconnects and opens DMs at once. Without `pictures`, no scene is drawn."""

    process: Process

    def __init__(
        self, fake: FakeDiscord, folder: Path, *, quick: bool = True, pictures: bool = False
    ) -> None:
        self.fake, self.folder, self.database = fake, folder, folder / "club.sqlite3"
        self.environment = {"DISCORD_TOKEN": TOKEN, "WEATHERGAGE_DATABASE": str(self.database)}
        self.prelude = ""  # Python for each process to run first
        self._options = {"quick": quick, "pictures": pictures}
        self._processes: list[Process] = []
        self._skipped = 0.0
        self.skip(0)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for process in self._processes:
            await process.stop(signal.SIGKILL)

    def launch(self, *arguments: str) -> Process:
        output = self.folder / f"output-{len(self._processes)}.log"
        request = {"arguments": arguments, "environment": self.environment, "prelude": self.prelude}
        places = {"port": self.fake.port, "folder": str(self.folder), "output": str(output)}
        self._processes.append(Process(_ask({**request, **places, **self._options}), output))
        return self._processes[-1]

    async def command(self, *arguments: str) -> tuple[int | None, str]:
        process = self.launch(*arguments)
        return await process.exit_code(), process.output

    async def start(self) -> None:
        """Run the bot, and wait until it is on the gateway."""
        sessions, self.process = len(self.fake.gateway.identified), self.launch("run")
        await until(lambda: len(self.fake.gateway.identified) > sessions or self.process.ended)
        assert not self.process.ended, self.process.output

    async def kill(self) -> None:
        await self.process.stop(signal.SIGKILL)

    def skip(self, seconds: float) -> None:
        """Put the bot's clock forward."""
        self._skipped += seconds
        (self.folder / "clock.new").write_text(str(self._skipped))
        (self.folder / "clock.new").replace(self.folder / "clock")

    @property
    def output(self) -> str:
        """Of every process so far."""
        return "".join(process.output for process in self._processes)

    @contextmanager
    def locked(self) -> Iterator[sqlite3.Connection]:
        """Hold the database for writing, behind the bot's back."""
        with closing(sqlite3.connect(self.database)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def change(self, statement: str) -> None:
        with self.locked() as db:
            db.execute(statement)

    def rows(self, query: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(query, values).fetchall()
