"""Who uploaded the scenario of a server's game, challenge or league, and whether he has shared it."""

from sqlite3 import Connection
from typing import NamedTuple


class Origin(NamedTuple):
    uploaders: list[int]  # several if each sent the same file, and none if he has been forgotten
    shared: bool


def origin(db: Connection, guild_id: int, digest: str) -> Origin | None:
    """Find where a stored scenario came from. A built-in one has no origin."""
    query = "SELECT user_id, shared FROM uploads WHERE guild_id = ? AND scenario = ? ORDER BY rowid"
    rows = db.execute(query, (guild_id, digest)).fetchall()
    if not rows:
        return None
    return Origin([user for user, _ in rows if user], any(shared for _, shared in rows))


def origin_of_game(db: Connection, game: int) -> Origin | None:
    found = db.execute("SELECT guild_id, scenario FROM games WHERE id = ?", (game,)).fetchone()
    return origin(db, *found) if found else None


def kept_name(db: Connection, guild_id: int, digest: str) -> str | None:
    """Find the name under which the server keeps what a stored scenario was made from."""
    query = "SELECT max(kept_as) FROM uploads WHERE guild_id = ? AND scenario = ?"
    name: str | None = db.execute(query, (guild_id, digest)).fetchone()[0]
    return name


def point_game_at(db: Connection, game: int, digest: str) -> None:
    db.execute("UPDATE games SET scenario = ? WHERE id = ?", (digest, game))


def note(
    db: Connection, guild_id: int, digest: str, user_id: int | None, kept_as: str | None, *, shared: bool
) -> None:
    his = guild_id, digest, user_id
    query = """UPDATE uploads SET kept_as = coalesce(?, kept_as), shared = max(shared, ?)
               WHERE guild_id = ? AND scenario = ? AND user_id IS ?"""
    if not db.execute(query, (kept_as, shared, *his)).rowcount:
        db.execute("INSERT INTO uploads VALUES (?, ?, ?, ?, ?)", (*his, kept_as, shared))
