"""Handing over and deleting what is kept about a person or a server."""

from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

from storage import fixtures
from storage.outbox import IS_SIGNAL
from storage.rows import IN_A_DM, NO_SERVER

# One that is still open first lapses, with a warning.
_OLD_PRACTICE = (
    f"guild_id = {NO_SERVER} AND status = 'ended' AND max(opened_at, coalesce(warned_at, 0)) <= :left"
)
_HIS = "(SELECT id FROM members WHERE user_id = :user)"
_ABOUT_A_PLAYER = {
    "player": "SELECT * FROM players WHERE user_id = :user",
    "seats": """SELECT game, guild_id, channel_id, status, number, side, ships, ready, missed, last_orders,
                       divisions, changes
                FROM seats JOIN games ON id = game WHERE user_id = :user""",
    "unresolved_orders": """SELECT orders.game, ship, timing, spelled FROM orders
                            JOIN seats ON seats.game = orders.game AND number = seat WHERE user_id = :user""",
    "refereed": "SELECT id AS game, guild_id, channel_id, status FROM games WHERE referee_id = :user",
    "requests_for_consent": "SELECT id AS game, guild_id, channel_id FROM games WHERE instr(motions, :user)",
    "held_messages": "SELECT message_id, text, held_at FROM held_messages WHERE user_id = :user",
    "last_message_sent": "SELECT message_id FROM deliveries WHERE address = :user",
    "unsent_messages": "SELECT game, letter FROM outbox WHERE address = :user",
    "unsent_signals": f"SELECT game, letter FROM outbox WHERE {IS_SIGNAL} AND instr(letter, '<@' || :user || '>')",
    "kept_seats": "SELECT game, side, ships FROM seats WHERE kept_for = '<@' || :user || '>'",
    "kept_scenarios": "SELECT guild_id, name, document FROM kept_scenarios WHERE user_id = :user",
    "uploads": "SELECT guild_id, scenario, kept_as, shared FROM uploads WHERE user_id = :user",
    "held_uploads": "SELECT channel_id, held_at, upload FROM held_uploads WHERE user_id = :user",
    "results": f"""SELECT members.guild_id, game, side, late, has_left, heard_at, ordered, turns, missed, hurried,
                          excused, ended_at, rules, title, winner, reason, margins, overturned
                   FROM members JOIN parts ON member = id LEFT JOIN results USING (game) WHERE id IN {_HIS}""",
    "fixtures": f"""SELECT guild_id, channel_id, league, round, state, first IN {_HIS} AS named_first,
                                       score, how, margin FROM fixtures WHERE first IN {_HIS} OR second IN {_HIS}""",
    "leagues_entered": f"""SELECT guild_id, id AS league, name, lot, withdrawn, champion IS member AS champion
                           FROM entrants JOIN leagues ON id = league WHERE member IN {_HIS}""",
    "ratings": f"SELECT guild_id, ratings.* FROM ratings JOIN members ON id = member WHERE id IN {_HIS}",
    "rated_games": f"SELECT member, game, mark, rating FROM rated_games WHERE member IN {_HIS}",
    "absences": "SELECT since, until FROM absences WHERE user_id = :user",
    "league_requests": f"""SELECT league, kind FROM proposals
                           WHERE asker IN {_HIS} OR member IN {_HIS} OR other IN {_HIS}""",
    "leagues_organised": f"SELECT guild_id, id AS league, name FROM leagues WHERE organiser IN {_HIS}",
    "last_drill": "SELECT seed, error, error_before, ended_at FROM drills WHERE user_id = :user",
    "chart_passes": "SELECT game, kind, hash, expires_at FROM passes WHERE user_id = :user",
    "dm_winds": "SELECT channel_id, wind, deck FROM winds WHERE user_id = :user",
    "dm_tables": "SELECT channel_id, used_at, what, document FROM table_entries WHERE user_id = :user",
}


def about_player(db: Connection, user_id: int) -> dict[str, list[dict[str, object]]]:
    copy = {}
    for name, query in _ABOUT_A_PLAYER.items():
        rows = db.execute(query, {"user": user_id})
        columns = [column[0] for column in rows.description]
        copy[name] = [dict(zip(columns, row, strict=True)) for row in rows]
    return copy


def forget_player(db: Connection, user_id: int) -> None:
    """Delete a player's id wherever it is stored.

    The caller has already deleted his practice, and taken him out of his open games.
    Records name seats, and results and leagues name numbered members, so they stay whole.
    """
    for challenge in fixtures.offered_by_or_to(db, user_id):
        fixtures.delete(db, challenge)
    for statement in (
        "UPDATE seats SET user_id = NULL, divisions = '', changes = '' WHERE user_id = :user",
        "UPDATE games SET referee_id = NULL WHERE referee_id = :user",
        "UPDATE games SET board = replace(board, :mention, 'a player') WHERE instr(board, :mention)",
        # His own requests for consent go. In other people's he becomes a user who does not exist.
        """UPDATE games SET motions = CASE WHEN json_valid(motions) THEN
               (SELECT replace(json_group_array(json(value)), :user, '0') FROM json_each(motions)
                WHERE :user NOT IN (json_extract(value, '$.by'), coalesce(json_extract(value, '$.terms.user'), 0)))
           ELSE '[]' END WHERE instr(motions, :user)""",
        f"DELETE FROM outbox WHERE address = :user OR ({IS_SIGNAL} AND instr(letter, :mention))",
        "UPDATE seats SET kept_for = 'a player' WHERE kept_for = :mention",
        """UPDATE outbox SET letter = replace(replace(letter, :mention, 'a player'), :user, '0')
           WHERE instr(letter, :mention)
           OR CASE WHEN json_valid(letter) THEN :user IN (SELECT value FROM json_each(letter, '$.pings')) END""",
        "DELETE FROM deliveries WHERE address = :user",
        "DELETE FROM drills WHERE user_id = :user",
        "DELETE FROM winds WHERE user_id = :user",
        "DELETE FROM table_entries WHERE user_id = :user",
        "UPDATE uploads SET kept_as = NULL WHERE user_id = :user AND NOT shared",
        "UPDATE uploads SET user_id = NULL WHERE user_id = :user",
        "DELETE FROM kept_scenarios WHERE user_id = :user AND private",  # nobody else could open it
        "UPDATE kept_scenarios SET user_id = NULL WHERE user_id = :user",
        "DELETE FROM held_uploads WHERE user_id = :user",
        f"UPDATE fixtures SET wake_at = 0 WHERE state = 'playing' AND (first IN {_HIS} OR second IN {_HIS})",
        f"DELETE FROM entrants WHERE member IN {_HIS} AND league IN (SELECT id FROM leagues WHERE status = 'open')",
        f"DELETE FROM proposals WHERE asker IN {_HIS} OR member IN {_HIS}",
        "DELETE FROM absences WHERE user_id = :user",
        "DELETE FROM passes WHERE user_id = :user",
        "UPDATE members SET user_id = NULL WHERE user_id = :user",
        "DELETE FROM players WHERE user_id = :user",
    ):
        db.execute(statement, {"user": user_id, "mention": f"<@{user_id}>"})


def empty_log(db: Connection) -> None:
    """Empty the write-ahead log, in which deleted rows linger. Not for use within a transaction."""
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def note_departure(db: Connection, guild_id: int, now: float) -> None:
    db.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild_id, now))


def note_return(db: Connection, guild_id: int) -> None:
    db.execute("DELETE FROM departures WHERE guild_id = ?", (guild_id,))


def note_membership(db: Connection, guild_ids: Collection[int], now: float) -> None:
    """Catch up with the servers that removed or re-added the bot while it was down."""
    if db.execute("SELECT 1 FROM games WHERE guild_id = ? AND status != 'ended'", (IN_A_DM,)).fetchone():
        guild_ids = {*guild_ids, IN_A_DM}
    known = db.execute(
        """SELECT guild_id FROM games UNION SELECT guild_id FROM winds WHERE guild_id IS NOT NULL
           UNION SELECT guild_id FROM table_entries WHERE guild_id IS NOT NULL
           UNION SELECT guild_id FROM members UNION SELECT guild_id FROM kept_scenarios"""
    )
    for (guild_id,) in known.fetchall():
        if guild_id not in guild_ids and guild_id != NO_SERVER:
            note_departure(db, guild_id, now)
    for (guild_id,) in db.execute("SELECT guild_id FROM departures").fetchall():
        if guild_id in guild_ids:
            note_return(db, guild_id)


class Limits(NamedTuple):
    """The times up to which each kind of thing has expired."""

    left: float  # a server that removed the bot, and practice
    held: float  # messages and uploads
    used: float  # tables, winds and drills
    away: float  # absences
    now: float  # links and cookies


def has_expired(db: Connection, limits: Limits) -> bool:
    query = f"""SELECT 1 FROM departures WHERE left_at <= :left
                UNION ALL SELECT 1 FROM games WHERE {_OLD_PRACTICE}
                UNION ALL SELECT 1 FROM table_entries WHERE used_at <= :used
                UNION ALL SELECT 1 FROM drills WHERE ended_at <= :used
                UNION ALL SELECT 1 FROM winds WHERE used_at <= :used
                UNION ALL SELECT 1 FROM held_uploads WHERE held_at <= :held
                UNION ALL SELECT 1 FROM passes WHERE expires_at <= :now
                UNION ALL SELECT 1 FROM absences WHERE until <= :away
                UNION ALL SELECT 1 FROM held_messages WHERE held_at <= :held LIMIT 1"""
    return db.execute(query, limits._asdict()).fetchone() is not None


def delete_expired(db: Connection, limits: Limits) -> None:
    gone = "(SELECT guild_id FROM departures WHERE left_at <= :left)"
    expired = f"guild_id IN {gone} OR {_OLD_PRACTICE}"
    for statement in (
        "DELETE FROM held_messages WHERE held_at <= :held",
        "DELETE FROM absences WHERE until <= :away",
        "DELETE FROM passes WHERE expires_at <= :now",
        "DELETE FROM drills WHERE ended_at <= :used",
        # One who has left a game has no seat in it, but is still a member of its server.
        f"""DELETE FROM players WHERE user_id IN (SELECT user_id FROM
            (SELECT user_id, {expired} AS goes FROM seats JOIN games ON id = game
             UNION ALL SELECT user_id, guild_id IN {gone} FROM members) GROUP BY user_id HAVING min(goes))""",
        f"DELETE FROM games WHERE {expired}",
        f"DELETE FROM winds WHERE guild_id IN {gone} OR used_at <= :used",
        f"DELETE FROM table_entries WHERE guild_id IN {gone} OR used_at <= :used",
        f"DELETE FROM kept_scenarios WHERE guild_id IN {gone}",
        f"DELETE FROM uploads WHERE guild_id IN {gone}",
        "DELETE FROM held_uploads WHERE held_at <= :held",
        f"DELETE FROM members WHERE guild_id IN {gone}",  # and with them its leagues and fixtures
        "DELETE FROM departures WHERE left_at <= :left",
        """DELETE FROM scenarios WHERE digest NOT IN
           (SELECT scenario FROM games UNION SELECT scenario FROM fixtures UNION SELECT scenario FROM leagues
            UNION SELECT scenario FROM round_scenarios UNION SELECT scenario FROM proposals WHERE scenario NOT NULL)""",
        """DELETE FROM deliveries WHERE address NOT IN (SELECT channel_id FROM games UNION SELECT user_id FROM players
           UNION SELECT channel_id FROM fixtures UNION SELECT channel_id FROM leagues)""",
    ):
        db.execute(statement, limits._asdict())
