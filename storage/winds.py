"""The wind of a channel that has no game."""

import json
from sqlite3 import Connection
from typing import NamedTuple

from storage.rows import Place


class ChannelWind(NamedTuple):
    wind: float
    deck: list[int]


def find(db: Connection, channel_id: int) -> ChannelWind | None:
    found = db.execute("SELECT wind, deck FROM winds WHERE channel_id = ?", (channel_id,)).fetchone()
    return ChannelWind(found[0], json.loads(found[1])) if found else None


def keep(db: Connection, place: Place, wind: ChannelWind) -> None:
    """Store a wind. Where the bot is a guest the time is kept too, since nothing else would ever delete it."""
    channel_id, guild_id, user_id, used_at = place
    db.execute(
        "REPLACE INTO winds VALUES (?, ?, ?, ?, ?, ?)",
        (
            channel_id,
            guild_id,
            user_id,
            wind.wind,
            json.dumps(wind.deck),
            None if guild_id or user_id else used_at,
        ),
    )
