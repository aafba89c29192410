"""The record of each game, which only grows. Long JSON is stored as a zlib blob, and short JSON as text."""

import zlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from storage.rows import EntryRow

_LONGEST_TEXT = 16_000  # characters; a duel's turns are shorter, and are spared the work


class Heading(NamedTuple):
    """What a record needs besides its entries."""

    game: int
    seed: str  # that it began with
    salt: str
    over: bool
    entries: int
    scenario: str


def _packed(text: str | None) -> str | bytes | None:
    return zlib.compress(text.encode(), 3) if text and len(text) > _LONGEST_TEXT else text


def unpacked(stored: str | bytes) -> str:
    """A spoilt blob comes out empty, so that it fails where spoilt text does: as JSON."""
    try:
        return zlib.decompress(stored).decode(errors="replace") if isinstance(stored, bytes) else stored
    except zlib.error:
        return ""


def append(db: Connection, game: int, entries: Iterable[EntryRow]) -> None:
    for *first, document, awaits, state in entries:
        values = game, *first, _packed(document), awaits, _packed(state)
        db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)


def heading(db: Connection, game: int) -> Heading | None:
    query = """SELECT id, coalesce(nullif(first_seed, ''), seed), salt, status = 'ended', entries, document
               FROM games JOIN scenarios ON digest = scenario WHERE id = ?"""
    found = db.execute(query, (game,)).fetchone()
    return Heading(*found) if found else None


def document(db: Connection, game: int, number: int) -> str | None:
    found = db.execute(
        "SELECT document FROM entries WHERE game = ? AND number = ?", (game, number)
    ).fetchone()
    return unpacked(found[0]) if found else None


def state(db: Connection, game: int, number: int) -> str | None:
    found = db.execute("SELECT state FROM entries WHERE game = ? AND number = ?", (game, number)).fetchone()
    return unpacked(found[0]) if found else None


def position(db: Connection, game: int, number: int) -> tuple[str, str] | None:
    """The scenario, and the state after one entry."""
    found = db.execute(
        """SELECT scenarios.document, state FROM entries JOIN games ON id = game
           JOIN scenarios ON digest = scenario WHERE game = ? AND number = ?""",
        (game, number),
    ).fetchone()
    return (found[0], unpacked(found[1])) if found else None


def awaiting(db: Connection, game: int, first: int, last: int) -> list[int]:
    """The entry whose state awaited each of these turns. After a rollback, the latest is the one that counts."""
    query = """SELECT max(number) FROM entries WHERE game = ? AND awaits BETWEEN ? AND ?
               GROUP BY awaits ORDER BY awaits"""
    return [number for (number,) in db.execute(query, (game, first, last))]


def turn_after(db: Connection, game: int, number: int) -> int:
    query = "SELECT max(awaits) FROM entries WHERE game = ? AND number = ?"
    return int(db.execute(query, (game, number)).fetchone()[0] or 0)


def first_turn(db: Connection, game: int) -> int:
    return int(db.execute("SELECT min(awaits) FROM entries WHERE game = ?", (game,)).fetchone()[0] or 0)
