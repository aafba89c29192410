"""The times for which players have said that they are away."""

from sqlite3 import Connection
from typing import NamedTuple


class Absence(NamedTuple):
    since: float
    until: float


def of_user(db: Connection, user_id: int, ending_after: float) -> list[Absence]:
    query = "SELECT since, until FROM absences WHERE user_id = ? AND until > ? ORDER BY since"
    return list(map(Absence._make, db.execute(query, (user_id, ending_after))))


def in_game(db: Connection, game: int) -> dict[int, float]:
    """When the last absence of each of a game's players ends, or ended."""
    query = "SELECT user_id, max(until) FROM seats JOIN absences USING (user_id) WHERE game = ? GROUP BY 1"
    return dict(db.execute(query, (game,)))


def save(db: Connection, user_id: int, absence: Absence) -> None:
    """Store an absence, and wake his games to follow it."""
    db.execute("REPLACE INTO absences VALUES (?, ?, ?)", (user_id, *absence))
    query = """UPDATE games SET wake_at = 0
               WHERE status IN ('running', 'paused') AND id IN (SELECT game FROM seats WHERE user_id = ?)"""
    db.execute(query, (user_id,))
