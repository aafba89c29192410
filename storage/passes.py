"""The links and cookies that admit a player to his chart in a browser. Only their hashes are stored."""

import secrets
from hashlib import sha256
from sqlite3 import Connection
from typing import Literal

from storage.rows import NO_SERVER

Kind = Literal["link", "cookie"]

LIFETIMES: dict[Kind, int] = {"link": 10 * 60, "cookie": 30 * 86400}  # seconds
MOST_HELD = 5  # of each kind, by one player for one game


def issue(db: Connection, kind: Kind, user_id: int, game: int, now: float) -> str:
    """Make a token, in place of the player's oldest if he has too many. The log hides anything of its shape."""
    token = secrets.token_hex(32)
    db.execute(
        "INSERT INTO passes VALUES (?, ?, ?, ?, ?)",
        (_hash(token), kind, user_id, game, now + LIFETIMES[kind]),
    )
    db.execute(
        """DELETE FROM passes WHERE rowid IN (SELECT rowid FROM passes WHERE game = ? AND user_id = ? AND kind = ?
                                              ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
        (game, user_id, kind, MOST_HELD),
    )
    return token


def holder(db: Connection, kind: Kind, token: str, game: int, now: float) -> int | None:
    """Find whose a token is, if it is good for this game and he still has a seat there."""
    found = db.execute(
        """SELECT user_id FROM passes JOIN seats USING (game, user_id)
           WHERE hash = ? AND kind = ? AND game = ? AND expires_at > ?""",
        (_hash(token), kind, game, now),
    ).fetchone()
    return int(found[0]) if found else None


def spend(db: Connection, token: str, game: int, now: float) -> str | None:
    """Exchange a link's token for a cookie's. It works once."""
    user_id = holder(db, "link", token, game, now)
    if user_id is None:
        return None
    db.execute("DELETE FROM passes WHERE hash = ?", (_hash(token),))
    return issue(db, "cookie", user_id, game, now)


def first_seed(db: Connection, game: int) -> str | None:
    """Find the seed from which a game's link for onlookers is made. Practice has no onlookers."""
    found = db.execute(
        "SELECT first_seed, seed FROM games WHERE id = ? AND guild_id != ?", (game, NO_SERVER)
    ).fetchone()
    return str(found[0] or found[1]) if found else None


def _hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
