"""Practice games and gunnery drills, of which each person has only his latest."""

from sqlite3 import Connection

from storage.rows import NO_SERVER


def keep_latest(db: Connection, user_id: int, most: int) -> None:
    db.execute(
        """DELETE FROM games WHERE status = 'ended' AND id IN
           (SELECT id FROM games WHERE channel_id = ? AND guild_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (user_id, NO_SERVER, most),
    )


def keep_drill(db: Connection, user_id: int, seed: int, error: float, now: float) -> float | None:
    """Store a drill's error, and return that of the one before. A last answer sent twice is still one drill."""
    last = db.execute("SELECT seed, error, error_before FROM drills WHERE user_id = ?", (user_id,)).fetchone()
    before: float | None = last and (last[2] if last[0] == seed else last[1])
    db.execute("REPLACE INTO drills VALUES (?, ?, ?, ?, ?)", (user_id, seed, error, before, now))
    return before


def delete_all(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM games WHERE channel_id = ? AND guild_id = ?", (user_id, NO_SERVER))
