"""`export`, which gives the host any game's record, however long."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.settings import load_settings
from bot.umpire.service.records import StoredRecord
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from storage import backups, games

_GAME = "Its number, or the id of its channel for the latest game there."


def export(
    game: Annotated[int, typer.Argument(metavar="GAME", min=1, max=2**63 - 1, help=_GAME)],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, gzipped if it ends in .gz.")],
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Open an upload's private briefings, once the game is over.")
    ] = False,
) -> None:
    """Write a game's record, as /game record gives it, even while the bot runs."""
    database, target = load_settings().database, file.expanduser()
    with backups.reading(database) as db:
        found = games.in_channel(db, game) if game >= 2**48 else None  # Discord's ids are all larger
    try:
        record = StoredRecord(database, found[0] if found else game, secrets=secrets)
        with target.open("xb") as stream:
            try:
                record.write(stream, zipped=target.suffix.lower() == ".gz")
                stream.flush()
            except BaseException:
                target.unlink()
                raise
    except OSError as error:
        raise Refusal(f"Cannot write {escape_markdown(str(file))}: {error.strerror}.") from None
    except ValueError:
        raise Refusal(f"What is stored of game {game} cannot be read. Export it from a backup.") from None
    held = "" if record.over else " The game is not over, so it holds only what is public."
    print(f"Wrote the record of {record.title!r} to {file}.{held}")
