"""`play --browser`: the chart that can be touched, against the computer, on this machine alone."""

import asyncio
import sys
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from bot.cli.process_lock import lock_database
from bot.cli.settings import load_settings
from bot.umpire.service.umpire import Umpire
from bot.web import front
from bot.web.site import PortTaken, local_site
from rules.core.ruleset import Level
from rules.core.scenario import Scenario
from storage.database import Database

USUAL_PORT = 8765


def play_in_browser(
    scenario: Scenario | None, side: str, level: Level, seed: str | None, port: int | None
) -> None:
    """Serve the front page until interrupted, having begun a game if a scenario is given."""
    club = load_settings().database
    database = club.with_name(f"{club.stem}.browser.sqlite3")  # so that these games never touch a club's
    with lock_database(database), suppress(KeyboardInterrupt):
        asyncio.run(_serve(database, scenario, side, level, seed, port))


async def _serve(
    database: Path, scenario: Scenario | None, side: str, level: Level, seed: str | None, port: int | None
) -> None:
    async with AsyncExitStack() as stack:
        umpire = Umpire(await Database.open(database))
        stack.push_async_callback(umpire.db.close)
        try:
            url = await stack.enter_async_context(local_site(umpire, USUAL_PORT if port is None else port))
        except PortTaken as refusal:
            if port is not None:
                raise PortTaken(f"{refusal} Give `--port` another, or leave it out.") from None
            url = await stack.enter_async_context(local_site(umpire, 0))
        link = (
            f"{url}/game/{await front.begin(umpire, scenario, side, level, seed)}/" if scenario else f"{url}/"
        )
        print(f"Open {link}")
        print("Ctrl-C stops. Your games are kept, and `play --browser` takes them up again.", flush=True)
        if sys.stdout.isatty():
            await asyncio.to_thread(webbrowser.open, link)
        await asyncio.Event().wait()
