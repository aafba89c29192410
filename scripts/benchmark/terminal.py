"""Time each terminal command in a process of its own, from its launch to its end."""

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from math import cos, sin, tau
from pathlib import Path
from time import perf_counter

from bot.cli.app import COMMANDS

from .club import open_duels, start_game, umpire_of
from .hosted import DATABASE, hosted
from .sampling import ROOT, require, scratch
from .stages import Stage, stages
from .table import Row, duration

_SHOWN = 4  # of the slowest, in the manual
_ISLAND = [[0.01 * cos(tau * n / 200), 50 + 0.01 * sin(tau * n / 200)] for n in [*range(200), 0]]


def _timed(folder: Path, command: str, typed: str = "", exits: int = 0) -> float:
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("DISCORD_", "WEATHERGAGE_"))
    }
    environment |= {"PYTHONPATH": str(ROOT), "WEATHERGAGE_DATABASE": str(folder / DATABASE)}
    start = perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "bot", *command.split()],
        input=typed,
        text=True,
        capture_output=True,
        cwd=folder,
        env=environment,
        check=False,
    )
    seconds = perf_counter() - start
    require(done.returncode == exits, f"`{command}` exited with {done.returncode}: {done.stderr[-300:]}")
    return seconds


async def _store(folder: Path, stage: Stage) -> None:
    async with umpire_of(folder / DATABASE) as umpire:
        await start_game(umpire, 1, stage.scenario)


def _in_a_battle(stage: Stage) -> dict[str, float]:
    with scratch() as folder:
        name = stage.built_in or stage.file[0]
        (folder / stage.file[0]).write_bytes(stage.file[1])
        asyncio.run(_store(folder, stage))
        return {
            "check": _timed(folder, f"check {name}"),
            "play": _timed(folder, f"play {name} --seed bench --out played", "ready\nquit\n"),
            "verify": _timed(folder, "verify played/game.json"),
            "export": _timed(folder, "export 1 exported.json"),
            "backup": _timed(folder, "backup copy.sqlite3"),
            "restore": _timed(folder, "restore copy.sqlite3"),
        }


async def _start_up(folder: Path) -> float:
    await open_duels(folder / DATABASE, range(1, 4))
    async with hosted(folder) as bot:
        return bot.start_up


def _in_no_battle() -> dict[str, float]:
    with scratch() as folder:
        island = {"type": "Polygon", "coordinates": [_ISLAND]}
        (folder / "map.geojson").write_text(json.dumps(island))
        return {
            "run": asyncio.run(_start_up(folder)),
            "--help": _timed(folder, "--help"),
            "roll": _timed(folder, "roll 4d6kh3"),
            "scenarios": _timed(folder, "scenarios"),
            "coast": _timed(folder, "coast map.geojson"),
            "drill": _timed(folder, "drill --seed 7 --out drilled", "9000\n" * 10),
            "simulate": _timed(folder, "simulate constitution-java --games 1"),
            "doctor": _timed(folder, "doctor --offline", exits=2),  # for want of a token
            "health": _timed(folder, "health", exits=1),
        }


def rows() -> Iterator[Row]:
    battles, plain = {stage.name: _in_a_battle(stage) for stage in stages()}, _in_no_battle()
    timed = {f"`weathergage {command}`": [seconds] for command, seconds in plain.items()}
    for command in next(iter(battles.values())):
        timed[f"`weathergage {command}` ({'; '.join(battles)})"] = [one[command] for one in battles.values()]
    left_out = set(COMMANDS).difference(plain, *battles.values())
    require(not left_out, f"these commands were not timed: {', '.join(sorted(left_out))}")
    for place, (work, times) in enumerate(sorted(timed.items(), key=lambda one: -max(one[1]))):
        yield Row(work, "; ".join(map(duration, times)), in_manual=place < _SHOWN or "roll" in work)
