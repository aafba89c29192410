"""The `backup` and `restore` commands, which copy the database and put a copy back."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.process_lock import lock_database
from bot.cli.settings import load_settings
from bot.umpire.service.restoring import take_up_restored
from rules.base.text import count
from storage import backups

_DISCORD_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)


def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy to write.")]) -> None:
    """Copy the database, even while the bot runs."""
    games = backups.back_up(load_settings().database, file.expanduser())
    print(
        f"Backed up {count(games, 'game')} to {file}. It holds secret orders and seeds, so keep it private."
    )


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A copy that `backup` wrote.")],
) -> None:
    """Go back to a backup. Stop the bot first."""
    settings, now = load_settings(), datetime.now(UTC)
    database, web_url = settings.database, settings.web.url if settings.web else ""
    discord_id = int((now - _DISCORD_EPOCH).total_seconds() * 1000) << 22
    told: list[int] = []
    unreadable: list[int] = []

    def prepare(copy: Path) -> None:
        told[:], unreadable[:] = asyncio.run(take_up_restored(copy, discord_id, web_url))

    with lock_database(database):
        kept = backups.restore(database, file.expanduser(), f"{now:%Y%m%d-%H%M%S}", prepare)
    print(f"Restored {file}. {count(len(told), 'open game')} will be told of new dice when the bot starts.")
    for game in unreadable:
        print(f"Game {game} cannot be read in this backup, and is set aside. Its referee can end it.")
    if kept:
        print(f"The database that it replaced is now {kept}")
