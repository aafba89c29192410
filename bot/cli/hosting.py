"""Running the bot, and looking after it. `health` loads neither discord.py nor the games."""

import asyncio
import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.process_lock import LONGEST_SILENCE, has_heartbeat, lock_database
from bot.cli.settings import ENV_FILE, BadToken, load_settings
from rules.base.errors import Refusal
from rules.base.text import unmark
from storage.errors import StorageError

_HOLD = "If the token is no good, wait to be stopped. For Docker, which restarts whatever exits."


def run(hold: Annotated[bool, typer.Option("--hold", help=_HOLD)] = False) -> None:
    """Run the bot, with DISCORD_TOKEN from the environment or .env."""
    try:
        _run()
    except BadToken as refusal:
        if not hold:
            raise
        from bot.cli.serving import wait_to_be_stopped

        asyncio.run(wait_to_be_stopped(f"{unmark(str(refusal))} This one will not be tried again."))
        raise typer.Exit(2) from None


def _run() -> None:
    settings = load_settings()
    token, level, database = settings.token, settings.log_level, settings.database
    if token is None:
        _offer_a_game()
        return
    with lock_database(database):
        from bot.cli.logs import start_logging
        from bot.cli.serving import Unreachable, serve

        start_logging(level, token)
        try:
            asyncio.run(serve(database, token, settings.web))
        except (Refusal, StorageError):
            raise
        except Unreachable as error:
            print(error, file=sys.stderr)
            raise typer.Exit(1) from None
        except Exception:  # through the log, which keeps secrets out of a traceback
            logging.getLogger(__name__).exception("the bot has stopped on a fault")
            raise typer.Exit(1) from None


def _offer_a_game() -> None:
    misnamed = next(filter(Path.is_file, map(Path, (".env.txt", "env.txt", "env", ".env.rtf"))), None)
    print(
        "Weather Gage needs a Discord bot token.\n"
        "  1. At https://discord.com/developers/applications, choose New Application.\n"
        "  2. On its Bot page, choose Reset Token, and copy the token.\n"
        f"  3. Put the line DISCORD_TOKEN=your-token in the file {ENV_FILE.absolute()}, and run this again.\n"
        + (
            f"There is a file named {misnamed} here. If the token is in that, rename it .env\n"
            if misnamed
            else ""
        )
        + "docs/hosting.md has every step. `weathergage play` needs no token.",
        file=sys.stderr,
    )
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise typer.Exit(2)
    if typer.confirm("\nPlay the computer here in the meantime?", default=True):
        from bot.cli.play import play

        play()


def health() -> None:
    """Exit with 0 if the bot is connected to Discord and its messages are going, or else with 1."""
    if not has_heartbeat(load_settings().database):
        print(
            f"Not healthy: the bot is stopped, or has been off Discord for {LONGEST_SILENCE} seconds, "
            "or has had messages to send for minutes and sent none."
        )
        raise typer.Exit(1)
    print("Healthy.")
