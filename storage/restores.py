"""What keeps the buttons and threads of undone play from acting on a restored database."""

from sqlite3 import Connection

from storage import settings

_RESTORED = "restored at"


def mark(db: Connection, discord_id: int) -> None:
    """Note a restore, at the time of an id of Discord's, and skip every id of ours that undone play can have used.

    Nothing says how far that play got, since its database may be lost. So ids go on from the clock's
    milliseconds, which rise faster than rows are made.
    """
    settings.put(db, _RESTORED, str(discord_id))
    # Otherwise the bot would take every order of the lost turns, from its DMs, as orders for one turn.
    db.execute("UPDATE players SET last_read = max(last_read, ?) WHERE last_read", (discord_id,))
    numbered = db.execute("SELECT name FROM sqlite_master WHERE instr(sql, 'AUTOINCREMENT')").fetchall()
    for (table,) in numbered:
        values = first_number(db), table
        if not db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", values).rowcount:
            db.execute("INSERT INTO sqlite_sequence (seq, name) VALUES (?, ?)", values)


def latest(db: Connection) -> int:
    """An id of Discord's that is above all those from before the latest restore; 0 if there has been none."""
    return int(settings.get(db, _RESTORED) or 0)


def first_number(db: Connection) -> int:
    """The number from which ids and rounds have gone on since the latest restore."""
    return latest(db) >> 22  # an id's upper bits count milliseconds


def note_undone(db: Connection, game: int, kept: int, resumed: int) -> None:
    db.execute("INSERT INTO undone_rounds VALUES (?, ?, ?)", (game, kept, resumed))


def is_undone(db: Connection, game: int, round_: int) -> bool:
    query = "SELECT 1 FROM undone_rounds WHERE game = :game AND kept < :round AND :round < resumed"
    return db.execute(query, {"game": game, "round": round_}).fetchone() is not None


def open_games(db: Connection) -> list[int]:
    return [game for (game,) in db.execute("SELECT id FROM games WHERE status != 'ended'")]
