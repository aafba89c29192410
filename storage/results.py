"""Who played in each of a server's games, and how it ended."""

import json
from collections import defaultdict
from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple


class Part(NamedTuple):
    """One member's part in a game."""

    member: int
    user_id: int | None  # None once he is forgotten
    side: str
    late: bool = False  # he took his seat after the start
    left: bool = False
    heard_at: float | None = None  # when he last acted in it; with None, he may not know that it began
    turns: int = 0  # that were played on his orders
    missed: int = 0  # turns that went on without him
    hurried: int = 0  # turns that a referee resolved before he had given orders
    excused: bool = False  # a referee took his seat, or altered the game, without asking him


class Result(NamedTuple):
    game: int
    ended_at: float
    rules: str
    title: str
    sides: int
    winner: str | None  # the one that counts
    reason: str
    margins: dict[str, float]
    parts: list[Part]
    overturned: bool = False  # by a league's organiser


def find_member(db: Connection, guild_id: int, user_id: int) -> int | None:
    query = "SELECT id FROM members WHERE guild_id = ? AND user_id = ?"
    found = db.execute(query, (guild_id, user_id)).fetchone()
    return found[0] if found else None


def member(db: Connection, guild_id: int, user_id: int) -> int:
    """Return the number under which a server keeps a user, giving him one if he has none."""
    return (
        find_member(db, guild_id, user_id)
        or db.execute("INSERT INTO members VALUES (NULL, ?, ?)", (guild_id, user_id)).lastrowid
        or 0
    )


def user_of(db: Connection, member_id: int | None) -> int | None:
    found = db.execute("SELECT user_id FROM members WHERE id = ?", (member_id,)).fetchone()
    return found[0] if found else None


def drop_if_unused(db: Connection, member_id: int | None) -> None:
    """Keep nothing of someone who was only challenged, or who left a league before it began."""
    db.execute(
        """DELETE FROM members WHERE id = :id AND NOT EXISTS (
               SELECT 1 FROM parts WHERE member = :id UNION ALL SELECT 1 FROM entrants WHERE member = :id
               UNION ALL SELECT 1 FROM fixtures WHERE first = :id OR second = :id
               UNION ALL SELECT 1 FROM proposals WHERE :id IN (asker, member)
               UNION ALL SELECT 1 FROM leagues WHERE organiser = :id)""",
        {"id": member_id},
    )


def note_seated(db: Connection, game: int, guild_id: int, user_id: int, side: str, late: bool) -> None:
    db.execute(
        """INSERT INTO parts (game, member, side, late, has_left) VALUES (?, ?, ?, ?, 0)
           ON CONFLICT DO UPDATE SET has_left = 0""",
        (game, member(db, guild_id, user_id), side, late),
    )


def note_left(db: Connection, game: int, guild_id: int, user_id: int) -> None:
    query = "UPDATE parts SET has_left = 1 WHERE game = ? AND member = ?"
    db.execute(query, (game, find_member(db, guild_id, user_id)))


def _among(name: str) -> str:
    """SQL for whether a part is that of one of the users in a parameter, which is a JSON list."""
    return (
        f"((SELECT user_id FROM members WHERE id = member) IN (SELECT value FROM json_each(:{name})) IS TRUE)"
    )


def note_heard(db: Connection, game: int, users: Collection[int], now: float, *, ordered: bool) -> None:
    """Note that players have acted. One who does so only after he was counted absent has come in late."""
    db.execute(
        f"""UPDATE parts SET heard_at = :now, ordered = ordered OR :ordered,
                             late = late OR has_left AND heard_at IS NULL
            WHERE game = :game AND {_among("users")}""",
        {"game": game, "users": json.dumps([*users]), "now": now, "ordered": ordered},
    )


def note_turn(db: Connection, game: int, played: list[int], hurried: list[int], idle: list[int]) -> None:
    """Count a turn for each user who has a part. Whoever is in none of the lists has missed it."""
    db.execute(
        f"""UPDATE parts SET turns = turns + {_among("played")}, hurried = hurried + {_among("hurried")},
            missed = missed + NOT {_among("present")} WHERE game = :game""",
        {
            "game": game,
            "played": json.dumps(played),
            "hurried": json.dumps(hurried),
            "present": json.dumps(played + hurried + idle),
        },
    )


def note_moves(db: Connection, game: int, users: list[int], moves: int) -> None:
    """Count as played on these users' orders each of a game's moves that they did not miss."""
    db.execute(
        f"""UPDATE parts SET turns = max(turns, :moves - missed - hurried)
            WHERE game = :game AND {_among("users")}""",
        {"game": game, "users": json.dumps(users), "moves": moves},
    )


def excuse(db: Connection, game: int, users: list[int]) -> None:
    query = f"UPDATE parts SET excused = 1 WHERE game = :game AND {_among('users')}"
    db.execute(query, {"game": game, "users": json.dumps(users)})


def add(db: Connection, guild_id: int, result: Result) -> None:
    """Store how a game ended. Its parts are stored already."""
    values = (guild_id, *result[:-3], json.dumps(result.margins))
    db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)", values)


def overturn(db: Connection, game: int, overturned: bool) -> bool:
    """Set whether a game's result is overturned, and return whether that changes it."""
    query = "UPDATE results SET overturned = :to WHERE game = :game AND overturned != :to"
    return bool(db.execute(query, {"game": game, "to": overturned}).rowcount)


def of_member(db: Connection, member_id: int | None) -> list[Result]:
    return _where(db, "game IN (SELECT game FROM parts WHERE member = ?)", member_id)


def of_game(db: Connection, game: int) -> Result | None:
    return next(iter(_where(db, "game = ?", game)), None)


def take_unrated(db: Connection, guild_id: int, most: int) -> list[Result]:
    """Return the oldest of a server's results that its ratings do not yet follow, and mark them as rated."""
    oldest = """game IN (SELECT game FROM results INDEXED BY results_to_rate WHERE guild_id = ? AND NOT rated
                         ORDER BY ended_at, game LIMIT ?)"""
    found = _where(db, oldest, guild_id, most)
    db.execute(f"UPDATE results SET rated = 1 WHERE {oldest}", (guild_id, most))
    return found


def _where(db: Connection, condition: str, *values: object) -> list[Result]:
    """The results that meet a condition on `game`, oldest first."""
    parts = defaultdict(list)
    for game, *part in db.execute(
        f"""SELECT game, member, user_id, side, late, has_left, heard_at, turns, missed, hurried, excused
            FROM parts JOIN members ON id = member WHERE {condition} ORDER BY member""",
        values,
    ):
        parts[game].append(Part(*part))
    rows = db.execute(
        f"""SELECT game, ended_at, rules, title, sides, winner, reason, margins, overturned FROM results
            WHERE {condition} ORDER BY ended_at, game""",
        values,
    )
    return [
        Result._make((*row, json.loads(margins), parts[row[0]], overturned))
        for *row, margins, overturned in rows
    ]
