"""The scenarios that a server keeps, and uploads that wait for their owner's word."""

from sqlite3 import Connection
from typing import NamedTuple


class Kept(NamedTuple):
    name: str
    title: str
    rules: str
    size: str  # "2 v 1 ships"
    user_id: int | None  # who uploaded it, unless he has been forgotten
    private: bool  # it has secrets, and he has not shared it

    def is_open_to(self, user_id: int) -> bool:
        return not self.private or user_id == self.user_id


def of_server(db: Connection, guild_id: int) -> list[Kept]:
    """List a server's scenarios, the newest first."""
    query = f"SELECT {', '.join(Kept._fields)} FROM kept_scenarios WHERE guild_id = ? ORDER BY rowid DESC"
    return [Kept(*row) for row in db.execute(query, (guild_id,))]


def document(db: Connection, guild_id: int, name: str) -> str | None:
    query = "SELECT document FROM kept_scenarios WHERE guild_id = ? AND name = ?"
    found = db.execute(query, (guild_id, name)).fetchone()
    return found[0] if found else None


def put(db: Connection, guild_id: int, entry: Kept, text: str) -> None:
    columns = f"guild_id, {', '.join(Kept._fields)}, document"
    db.execute(
        f"REPLACE INTO kept_scenarios ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (guild_id, *entry, text)
    )


def revise(db: Connection, guild_id: int, name: str, old: str, new: str) -> bool:
    """Replace a scenario's document, and say whether it was still there to replace."""
    query = "UPDATE kept_scenarios SET document = ? WHERE guild_id = ? AND name = ? AND document = ?"
    return bool(db.execute(query, (new, guild_id, name, old)).rowcount)


def share(db: Connection, guild_id: int, name: str) -> None:
    """Open a scenario to everyone, and with it the games that have been played from it."""
    db.execute("UPDATE kept_scenarios SET private = 0 WHERE guild_id = ? AND name = ?", (guild_id, name))
    db.execute("UPDATE uploads SET shared = 1 WHERE guild_id = ? AND kept_as = ?", (guild_id, name))


def remove(db: Connection, guild_id: int, name: str) -> None:
    db.execute("DELETE FROM kept_scenarios WHERE guild_id = ? AND name = ?", (guild_id, name))
    db.execute("UPDATE uploads SET kept_as = NULL WHERE guild_id = ? AND kept_as = ?", (guild_id, name))


def hold_upload(db: Connection, user_id: int, channel_id: int, request: int, now: float, text: str) -> None:
    """Hold a queried upload, in place of any that he left waiting in this channel."""
    db.execute("REPLACE INTO held_uploads VALUES (?, ?, ?, ?, ?)", (user_id, channel_id, request, now, text))


def held_upload(db: Connection, user_id: int, channel_id: int, request: str) -> str | None:
    query = "SELECT upload FROM held_uploads WHERE user_id = ? AND channel_id = ? AND request = ?"
    found = db.execute(query, (user_id, channel_id, request)).fetchone()
    return found[0] if found else None


def drop_upload(db: Connection, user_id: int, channel_id: int) -> None:
    db.execute("DELETE FROM held_uploads WHERE user_id = ? AND channel_id = ?", (user_id, channel_id))
