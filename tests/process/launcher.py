"""Loads the bot once, and forks a process of the real command line for each request on standard input.

That saves the second which imports would take at every start. A process can reach its fake and nothing else.
"""

import gc
import json
import os
import signal
import sys
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import AsyncMock, patch

import discord
import yarl

import bot.cli.app
from bot import cli, create_bot
from bot.chat.client import WeatherGage
from rules.reader.vocabulary import vocabulary_of
from rules.registry import GAMES

_ADDRESS_AT = {"socket.connect": 1, "socket.sendto": 1, "socket.sendmsg": 1, "socket.bind": 1}
_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")


def guard(port: int, event: str, args: tuple[Any, ...]) -> None:
    if event == "socket.bind" and "{}:{}".format(*args[1]) == _own_port():
        return
    if event in _ADDRESS_AT and args[_ADDRESS_AT[event]] not in (None, ("127.0.0.1", port)):
        raise RuntimeError(f"refused {event} to {args[_ADDRESS_AT[event]]}: only the fake may be reached")
    if event in _LOOKUPS and args[0] != "127.0.0.1":
        raise RuntimeError(f"refused a look-up of {args[0]}: only the fake may be reached")


def _own_port() -> str | None:
    """The chart may listen where it is told to, if that is on loopback."""
    listen = os.getenv("WEATHERGAGE_WEB_LISTEN", "")
    return listen if listen.startswith("127.0.0.1:") else None


def _clock(folder: Path) -> datetime:
    return datetime.now(UTC) + timedelta(seconds=float((folder / "clock").read_text()))


def _become(request: dict[str, Any]) -> None:
    port, folder = request["port"], Path(request["folder"])
    sys.addaudithook(partial(guard, port))
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    patch.object(bot, "create_bot", partial(create_bot, clock=partial(_clock, folder))).start()
    if request["quick"]:
        WeatherGage._ticker.change_interval(seconds=0.05)
        patch.object(WeatherGage, "before_identify_hook", AsyncMock()).start()
        patch("bot.chat.delivery.dm_channels.AT_ONCE", 10_000).start()
    if not request["pictures"]:
        patch("bot.sharing.workers.ENABLED", False).start()
        patch("bot.chart.draw", lambda scene: b"a chart").start()
        patch("bot.chart.animate", lambda scenes: b"a replay").start()
    os.chdir(folder)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "WEATHERGAGE_"))]:
        del os.environ[name]
    os.environ.update(request["environment"])
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream in (1, 2):
        os.dup2(os.open(request["output"], os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.stdin, sys.argv = Path(os.devnull).open(), ["weathergage", *request["arguments"]]  # noqa: SIM115
    exec(request["prelude"], {})
    cli.main()


def main() -> None:
    """`{"poll": PID}` is answered with an exit code or null, and anything else with a new process's id."""
    children: set[int] = set()
    for game in GAMES:
        vocabulary_of(game)
    gc.freeze()  # or each child would copy all of our memory merely to look for garbage in it
    for line in sys.stdin:
        request = json.loads(line)
        answer: int | None
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            children.discard(ended)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif answer := os.fork():
            children.add(answer)
        else:
            _become(request)
            return
        print(json.dumps(answer), flush=True)
    for child in children:
        os.kill(child, signal.SIGKILL)


if __name__ == "__main__":
    main()
