"""Examining a database file, backing it up and restoring it. None of this goes through the bot's connection."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from storage.errors import StorageError
from storage.files import SIDE_FILES, beside, copy_to, flush_fully, open_to_read
from storage.schema import APPLICATION_ID, migrations, version_of


class Examined(NamedTuple):
    version: int
    games: int
    under_way: int
    stuck: list[tuple[int, int, str]]  # each game's id, channel and kind of pause


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database to read, refusing one that is not ours or is too new."""
    with closing(open_to_read(path)) as db:
        try:
            if not version_of(db, len(migrations())):
                raise StorageError("it is empty.")
        except (sqlite3.Error, StorageError) as error:
            raise StorageError(f"Cannot use {path}: {error}") from error
        try:
            yield db
        except sqlite3.Error as error:
            raise StorageError(f"{path} is damaged: {error}") from error


def examine(path: Path) -> Examined:
    with reading(path) as db:
        return _examine(db)


def _examine(db: sqlite3.Connection) -> Examined:
    if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))
    stuck = db.execute(
        "SELECT id, channel_id, pause FROM games WHERE pause IN ('channel', 'fault')"
    ).fetchall()
    (version,), (games,) = db.execute("PRAGMA user_version"), db.execute("SELECT count(*) FROM games")
    (under_way,) = db.execute("SELECT count(*) FROM games WHERE status IN ('running', 'paused')").fetchone()
    return Examined(version[0], games[0], under_way, stuck)


def back_up(database: Path, target: Path) -> int:
    """Copy the database to `target`, and return its number of games.

    A damaged one is refused, so that it cannot replace a good backup.
    """
    with reading(database) as db:
        try:
            _must_be_free(target, database)
        except OSError as error:
            raise StorageError(f"Cannot write the backup {target}: {error.strerror}.") from error
        games = _examine(db).games
        copy_to(db, target)
    return games


def _must_be_free(target: Path, database: Path) -> None:
    if _is_part_of(target, database):
        raise StorageError(
            f"{target} is the live database, or one of its files. Give the backup another name."
        )
    if target.is_dir():
        raise StorageError(f"{target} is a folder. Name a file in it, such as {target / 'club.backup'}.")
    if target.exists() and not _may_be_replaced(target):
        raise StorageError(
            f"{target} exists and is not a backup, so I will not replace it. Give another name."
        )


def _is_part_of(path: Path, database: Path) -> bool:
    own = (beside(database, suffix) for suffix in ("", *SIDE_FILES, ".lock", ".alive"))
    return any(
        path.resolve() == one or (path.exists() and one.exists() and path.samefile(one)) for one in own
    )


def _may_be_replaced(path: Path) -> bool:
    if not path.is_file() or beside(path, "-wal").exists():  # a device, or a database that is in use
        return False
    with suppress(sqlite3.Error), closing(open_to_read(path, live=False)) as db:
        return not path.stat().st_size or db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    return False


def restore(
    database: Path, backup: Path, stamp: str, prepare: Callable[[Path], object] = lambda copy: None
) -> Path | None:
    """Put a backup in the database's place, and give the new name of what was there. Nothing may have it open.

    `prepare` changes the copy first, so that a restore which is cut short leaves the database as it was.
    """
    if _is_part_of(backup, database):
        raise StorageError(f"{backup} is the live database. Name a backup.")
    if database.is_dir():
        raise StorageError(f"{database} is a folder. WEATHERGAGE_DATABASE must name a file.")
    with reading(backup) as db:
        _examine(db)
    try:
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=f"{database.name}.restoring-", dir=database.parent) as folder:
            staged = Path(folder, database.name)
            with reading(backup) as db:
                copy_to(db, staged)
            prepare(staged)
            with closing(sqlite3.connect(staged)) as copy:
                flush_fully(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that all of it is in the one file
            kept = _set_aside(database, stamp)
            staged.replace(database)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot restore {backup}: {error}") from error
    return kept


def _set_aside(database: Path, stamp: str) -> Path | None:
    """Rename the database and its side files, and return the new name.

    SQLite would play a log that was left behind into the restored database.
    """
    kept = beside(database, f".replaced-{stamp}")
    while kept.exists():
        kept = beside(kept, "+")
    for suffix in (*SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            beside(database, suffix).rename(beside(kept, suffix))
    return kept if kept.exists() else None
