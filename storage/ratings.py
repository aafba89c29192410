"""Each member's rating as it stands, so that showing a ladder need not go through every result."""

import json
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Literal, NamedTuple

Mark = Literal["W", "D", "L"]
ALL_GAMES = ""  # as `rules`


@dataclass
class Rating:
    mu: float
    sigma: float
    won: int = 0
    drawn: int = 0
    lost: int = 0
    counted: int = 0  # the games that could move it
    met: dict[int, int] = field(default_factory=dict)  # how many real games he has had against each member


class RatedGame(NamedTuple):
    game: int
    mark: Mark
    rating: int  # after it


def find(db: Connection, member: int, rules: str) -> Rating | None:
    query = "SELECT mu, sigma, won, drawn, lost, counted, met FROM ratings WHERE member = ? AND rules = ?"
    if (row := db.execute(query, (member, rules)).fetchone()) is None:
        return None
    rating = Rating(*row[:-1])
    rating.met = dict(json.loads(row[-1]))
    return rating


def save(db: Connection, member: int, rules: str, one: Rating) -> None:
    figures = one.mu, one.sigma, one.won, one.drawn, one.lost, one.counted, json.dumps([*one.met.items()])
    db.execute("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (member, rules, *figures))


def of_guild(db: Connection, guild_id: int, rules: str) -> dict[int, Rating]:
    """The rating of each user who has not been forgotten, without `met`."""
    query = """SELECT user_id, mu, sigma, won, drawn, lost, counted FROM members JOIN ratings ON member = id
               WHERE guild_id = ? AND rules = ? AND user_id IS NOT NULL ORDER BY id"""
    return {user: Rating(*row) for user, *row in db.execute(query, (guild_id, rules))}


def add_game(db: Connection, member: int, game: RatedGame) -> None:
    db.execute("INSERT INTO rated_games VALUES (NULL, ?, ?, ?, ?)", (member, *game))


def games_of(db: Connection, member: int | None) -> list[RatedGame]:
    query = "SELECT game, mark, rating FROM rated_games WHERE member = ? ORDER BY id"
    return list(map(RatedGame._make, db.execute(query, (member,))))


def mark_stale(db: Connection, guild_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO stale_ladders VALUES (?)", (guild_id,))


def clear_if_stale(db: Connection, guild_id: int) -> None:
    """Delete a server's ratings if a result has changed, so that all are worked out again."""
    if db.execute("DELETE FROM stale_ladders WHERE guild_id = ?", (guild_id,)).rowcount:
        for table in ("ratings", "rated_games"):
            query = f"DELETE FROM {table} WHERE member IN (SELECT id FROM members WHERE guild_id = ?)"
            db.execute(query, (guild_id,))
        db.execute("UPDATE results SET rated = 0 WHERE guild_id = ?", (guild_id,))


def behind(db: Connection) -> list[int]:
    """The servers whose ratings do not yet follow all their results."""
    query = """SELECT guild_id FROM results INDEXED BY results_to_rate WHERE NOT rated
               UNION SELECT guild_id FROM stale_ladders"""
    return [guild_id for (guild_id,) in db.execute(query)]
