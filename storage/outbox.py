"""The queue of messages to send. Each is written with what it tells of, and removed once Discord has it."""

import secrets
from collections.abc import Iterable
from sqlite3 import Connection

from storage.rows import OutboxRow

# `blocked` is 0 in the queue, 1 behind a lost channel, 2 when set aside, and 3 for a signal that awaits a briefing.
IS_SIGNAL = """instr(letter, '"signal":true')"""
MOST_HELD_SIGNALS = 10


def add(db: Connection, rows: Iterable[OutboxRow]) -> None:
    # A message waits behind any that are blocked, so that a channel's reports stay in order.
    # Only a game can unblock a channel, so a message of no game never waits.
    for row in rows:
        db.execute(
            """INSERT INTO outbox (game, address, private, letter, nonce, blocked)
               VALUES (:game, :address, :private, :message, :nonce,
                       :game IS NOT NULL AND EXISTS (SELECT 1 FROM outbox WHERE blocked = 1 AND address = :address))""",
            row._asdict() | {"nonce": secrets.token_hex(12)},
        )


def addresses(db: Connection) -> list[int]:
    query = "SELECT address FROM outbox WHERE blocked = 0 GROUP BY address ORDER BY min(id)"
    return [address for (address,) in db.execute(query)]


def newest(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM outbox").fetchone()[0])


def next_for(db: Connection, address: int, after: int = 0) -> OutboxRow | None:
    found = db.execute(
        """SELECT game, address, private, letter, outbox.id, nonce, message_id, dm_id, board_id FROM outbox
           LEFT JOIN deliveries USING (address) LEFT JOIN players ON user_id = address
           LEFT JOIN games ON games.id = game
           WHERE blocked = 0 AND address = ? AND outbox.id > ? ORDER BY outbox.id LIMIT 1""",
        (address, after),
    ).fetchone()
    return OutboxRow(*found) if found else None


def has_news_behind(db: Connection, row: OutboxRow) -> bool:
    """Say whether a turn's news is waiting behind a message."""
    query = (
        """SELECT 1 FROM outbox WHERE blocked = 0 AND address = ? AND id > ? AND instr(letter, '"opens":')"""
    )
    return db.execute(query, (row.address, row.id)).fetchone() is not None


def discard(db: Connection, row: OutboxRow) -> None:
    db.execute("DELETE FROM outbox WHERE id = ?", (row.id,))


def delivered(db: Connection, row: OutboxRow, channel_id: int, message_id: int, opens: int | None) -> None:
    """Remove a sent message from the outbox, and record its id.

    `opens` is the round that this message was the news of, if any.
    """
    if not db.execute("DELETE FROM outbox WHERE id = ?", (row.id,)).rowcount:
        return  # its addressee was forgotten, or its game moved, while it was on its way
    db.execute("REPLACE INTO deliveries VALUES (?, ?)", (row.address, message_id))
    if row.private:
        db.execute("UPDATE players SET dm_id = ? WHERE user_id = ?", (channel_id, row.address))
    if opens is not None:
        db.execute(
            """UPDATE games SET announced = min(coalesce(announced, :message), :message),
               board_id = CASE WHEN channel_id = :address THEN :message ELSE board_id END
               WHERE id = :game AND round = :round""",
            {"message": message_id, "address": row.address, "game": row.game, "round": opens},
        )


def set_aside(db: Connection, row: OutboxRow, stand_in: str | None) -> None:
    """Keep a message that cannot be sent out of the queue for good, and leave any `stand_in` in its place."""
    db.execute(
        """INSERT INTO outbox (game, address, private, letter, nonce, blocked)
           SELECT game, address, private, letter, nonce, 2 FROM outbox WHERE id = ?""",
        (row.id,),
    )
    if stand_in:
        db.execute("UPDATE outbox SET letter = ? WHERE id = ?", (stand_in, row.id))
    else:
        discard(db, row)


def block(db: Connection, address: int) -> None:
    db.execute(
        "UPDATE outbox SET blocked = 1 WHERE blocked = 0 AND game IS NOT NULL AND address = ?", (address,)
    )


def unblock(db: Connection, address: int) -> None:
    db.execute("UPDATE outbox SET blocked = 0 WHERE blocked = 1 AND address = ?", (address,))


def readdress(db: Connection, game: int, channel_id: int) -> None:
    db.execute(
        "UPDATE outbox SET address = ?, blocked = 0 WHERE game = ? AND NOT private AND blocked < 2",
        (channel_id, game),
    )


def hold_signal(db: Connection, row: OutboxRow) -> None:
    """Keep a signal for the next briefing of a player whose DMs are closed. The oldest give way."""
    add(db, [row])
    hold_queued_signals(db, row.address)


def hold_queued_signals(db: Connection, user_id: int) -> None:
    db.execute(f"UPDATE outbox SET blocked = 3 WHERE blocked = 0 AND address = ? AND {IS_SIGNAL}", (user_id,))
    db.execute(
        """DELETE FROM outbox WHERE id IN
           (SELECT id FROM outbox WHERE blocked = 3 AND address = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (user_id, MOST_HELD_SIGNALS),
    )


def held_signals(db: Connection, game: int, user_id: int) -> list[OutboxRow]:
    query = (
        "SELECT game, address, private, letter, id FROM outbox WHERE blocked = 3 AND address = ? AND game = ?"
    )
    return [OutboxRow(*row) for row in db.execute(f"{query} ORDER BY id", (user_id, game))]


def release_signals(db: Connection, user_id: int) -> None:
    db.execute("UPDATE outbox SET blocked = 0 WHERE blocked = 3 AND address = ?", (user_id,))


def drop_held_signals(db: Connection, game: int, user_id: int | None = None, last: int | None = None) -> None:
    db.execute(
        """DELETE FROM outbox WHERE blocked = 3 AND game = ?
           AND address = coalesce(?, address) AND id <= coalesce(?, id)""",
        (game, user_id, last),
    )
