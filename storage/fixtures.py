"""Fixtures: two members who are to play each other, by a challenge or in a league."""

from dataclasses import astuple, dataclass, fields
from sqlite3 import Connection
from typing import Literal

from storage import results

State = Literal["offered", "later", "playing", "done"]  # `later` is in a league's coming round
Score = Literal["", "first", "second", "draw", "neither"]  # who won
# `conceded` is entered by the loser himself. `void` is for a game that ended without being played.
How = Literal["", "played", "forfeit", "bye", "entered", "conceded", "void"]


@dataclass
class Fixture:
    id: int
    guild_id: int
    channel_id: int
    scenario: str  # its digest
    pace: str
    first: int  # a member; the challenger
    second: int | None  # None in an open challenge or a bye
    state: State
    request: int  # the last that Discord numbered for it
    since: float  # when it was offered, or fell to be played
    legs: int = 1
    first_side: int | None = None  # by its number; None leaves it to the dice
    place: int | None = None  # the thread or channel of its games
    wake_at: float | None = None
    told_to_wait: bool = False
    league: int | None = None
    round: int = 0
    score: Score = ""
    how: How = ""
    margin: float = 0  # by which the first is ahead
    after_game: int = 0  # it has been begun afresh, and games up to this one no longer decide it
    told: str = ""  # what its organiser and players were last warned of, so that they are warned once

    @property
    def members(self) -> tuple[int, ...]:
        return (self.first, self.second) if self.second else (self.first,)


_IN_HAND = -1  # as `wake_at`
_COLUMNS = [field.name for field in fields(Fixture)]


def add(db: Connection, fixture: Fixture) -> None:
    query = f"INSERT INTO fixtures ({', '.join(_COLUMNS)}) VALUES (NULL{', ?' * (len(_COLUMNS) - 1)})"
    fixture.id = db.execute(query, astuple(fixture)[1:]).lastrowid or 0


def save(db: Connection, fixture: Fixture) -> None:
    """Store a fixture that was read in this same transaction."""
    settings = ", ".join(f"{name} = ?" for name in _COLUMNS)
    db.execute(f"UPDATE fixtures SET {settings} WHERE id = ?", (*astuple(fixture), fixture.id))


def delete(db: Connection, fixture: Fixture) -> None:
    db.execute("DELETE FROM fixtures WHERE id = ?", (fixture.id,))
    for member in (fixture.first, fixture.second):
        results.drop_if_unused(db, member)


def _where(db: Connection, condition: str, *values: object) -> list[Fixture]:
    query = f"SELECT {', '.join(_COLUMNS)} FROM fixtures WHERE {condition} ORDER BY id"
    return [Fixture(*row) for row in db.execute(query, values)]


def find(db: Connection, fixture_id: int | None) -> Fixture | None:
    return next(iter(_where(db, "id = ?", fixture_id)), None)


def offered(db: Connection, guild_id: int) -> list[Fixture]:
    return _where(db, "guild_id = ? AND state = 'offered'", guild_id)


def offered_by_or_to(db: Connection, user_id: int) -> list[Fixture]:
    his = "(SELECT id FROM members WHERE user_id = ?)"
    return _where(db, f"state = 'offered' AND (first IN {his} OR second IN {his})", user_id, user_id)


def of_league(db: Connection, league: int) -> list[Fixture]:
    return _where(db, "league = ?", league)


def being_played_by(db: Connection, member: int | None) -> list[Fixture]:
    return _where(db, "state = 'playing' AND (first = ? OR second = ?)", member, member)


def being_played(db: Connection, league: int | None) -> list[Fixture]:
    return _where(db, "league = ? AND state = 'playing'", league)


def all_done(db: Connection, league: int) -> bool:
    return not db.execute("SELECT 1 FROM fixtures WHERE league = ? AND state != 'done'", (league,)).fetchone()


def games_of(db: Connection, fixture_id: int) -> list[tuple[int, bool]]:
    """The games that decide a fixture, and any other of its games that is still open, each with whether it is."""
    query = """SELECT games.id, status != 'ended' FROM games JOIN fixtures ON fixtures.id = fixture
               WHERE fixture = ? AND (games.id > after_game OR status != 'ended') ORDER BY games.id"""
    return db.execute(query, (fixture_id,)).fetchall()


def results_of(db: Connection, fixture_id: int) -> list[results.Result]:
    return [result for game, _ in games_of(db, fixture_id) if (result := results.of_game(db, game))]


def turns_played(db: Connection, fixture_id: int) -> int:
    """How far a fixture's open game has got."""
    query = """SELECT count(*) FROM games JOIN entries ON game = id
               WHERE fixture = ? AND status != 'ended' AND act = 'turn'"""
    return int(db.execute(query, (fixture_id,)).fetchone()[0])


def stuck_in(db: Connection, fixture_id: int) -> int | None:
    """Return the channel of a fixture's open game, if the game waits because nothing can be posted there."""
    query = """SELECT channel_id FROM games WHERE fixture = ? AND status != 'ended' AND (pause = 'channel'
               OR status = 'lobby' AND EXISTS (SELECT 1 FROM outbox WHERE game = games.id AND blocked = 1))"""
    found = db.execute(query, (fixture_id,)).fetchone()
    return found[0] if found else None


def due(db: Connection, now: float) -> list[int]:
    return [one for (one,) in db.execute("SELECT id FROM fixtures WHERE wake_at <= ? ORDER BY id", (now,))]


def wake(db: Connection, fixture_id: int) -> None:
    db.execute("UPDATE fixtures SET wake_at = 0 WHERE id = ?", (fixture_id,))


def move(db: Connection, fixture_id: int, place: int) -> None:
    db.execute("UPDATE fixtures SET place = ? WHERE id = ?", (place, fixture_id))


def take_up(db: Connection, fixture_id: int, now: float) -> bool:
    """Say whether a fixture is due, and if so mark it as in hand. It stays due, in case the bot is killed."""
    query = "UPDATE fixtures SET wake_at = ? WHERE id = ? AND wake_at <= ?"
    return bool(db.execute(query, (_IN_HAND, fixture_id, now)).rowcount)


def rest(db: Connection, fixture_id: int, until: float | None) -> None:
    """Set when a fixture is next looked at, unless something has woken it since it was taken up."""
    db.execute("UPDATE fixtures SET wake_at = ? WHERE id = ? AND wake_at = ?", (until, fixture_id, _IN_HAND))


def wake_waiting(db: Connection, guild_id: int, channel_id: int) -> None:
    """Wake the fixtures that wait for a channel to be free."""
    query = """UPDATE fixtures SET wake_at = 0
               WHERE guild_id = ? AND state = 'playing' AND channel_id = ? AND told_to_wait"""
    db.execute(query, (guild_id, channel_id))
