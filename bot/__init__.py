"""Weather Gage: a Discord bot that umpires naval wargames."""

import os
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.chat.client import WeatherGage
    from bot.web.address import Address

__all__ = ["create_bot"]


def create_bot(
    database: Path, clock: Callable[[], datetime] = lambda: datetime.now(UTC), *, web: "Address | None" = None
) -> "WeatherGage":
    """Create the Discord client, not yet connected. `await client.tick()` does all that is due by `clock`.

    It has one shard. Set `client.shard_count = None` before connecting to let Discord choose.
    It serves the chart in a browser if `web`, or else `WEATHERGAGE_WEB_URL` in the environment, gives an address.
    """
    # Imported here, so that the command line's other work does not wait for discord.py to load.
    from bot.chat.client import WeatherGage
    from bot.web.address import read_address
    from bot.web.site import ClubSite

    web = web or read_address(os.getenv("WEATHERGAGE_WEB_URL", ""), os.getenv("WEATHERGAGE_WEB_LISTEN", ""))
    return WeatherGage(Path(database), clock, ClubSite(web) if web else None)
