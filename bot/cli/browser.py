"""`play --browser`: the chart that can be touched, against the computer, on this machine alone."""

import asyncio
import json
import os
import sys
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path
from threading import Thread

from bot.cli.process_lock import lock_database
from bot.cli.settings import load_settings
from bot.cli.signals import stop_signal
from bot.umpire.service.umpire import Umpire
from bot.web import front
from bot.web.site import PortTaken, local_site
from rules.core.ruleset import Level
from rules.core.scenario import Scenario
from storage import games
from storage.database import Database

USUAL_PORT = 8765


def play_in_browser(
    scenario: Scenario | None, side: str, level: Level, seed: str | None, port: int | None
) -> None:
    """Serve the front page until interrupted, having begun or found a game if a scenario is given."""
    club = load_settings().database
    database = club.with_name(f"{club.stem}.browser.sqlite3")  # so that these games never touch a club's
    with lock_database(database):
        asyncio.run(_serve(database, scenario, side, level, seed, port))


async def _serve(
    database: Path, scenario: Scenario | None, side: str, level: Level, seed: str | None, port: int | None
) -> None:
    async with AsyncExitStack() as stack:
        stop = stack.enter_context(stop_signal())
        umpire = Umpire(await Database.open(database))
        stack.push_async_callback(umpire.db.close)
        try:
            url = await stack.enter_async_context(local_site(umpire, USUAL_PORT if port is None else port))
        except PortTaken as refusal:
            if port is not None:
                raise PortTaken(f"{refusal} Give `--port` another, or leave it out.") from None
            url = await stack.enter_async_context(local_site(umpire, 0))
        link = f"{url}/"
        if scenario:
            begun = await _unfinished(umpire, scenario, side, level) if seed is None else None
            link += f"game/{begun or await front.begin(umpire, scenario, side, level, seed)}/"
        print(f"Open {link}")
        if scenario and begun:
            print("That is the game that you left unfinished. The front page can begin another.")
        print("Ctrl-C stops. Your games are kept, and `play --browser` takes them up again.", flush=True)
        if sys.stdout.isatty() and _has_a_screen():
            Thread(target=webbrowser.open, args=(link,), daemon=True).start()  # it may not return
        await stop.wait()


def _has_a_screen() -> bool:
    """Without one, the browser that Python finds would be a terminal's, which cannot show the chart."""
    return sys.platform in ("win32", "darwin") or bool(os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))


async def _unfinished(umpire: Umpire, scenario: Scenario, side: str, level: Level) -> int | None:
    """Find the open game that the same command began before."""
    digest = games.digest_of(json.dumps(scenario.document()))
    for held in reversed(await umpire.db.read(games.seats_held, front.PLAYER.user_id)):
        game = await umpire.load_unchecked(held.game)
        alike = (seat.side == side if seat.user_id else seat.level == level for seat in game.seats)
        if game.row.scenario == digest and all(alike):
            return held.game
    return None
