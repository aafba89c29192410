"""Leagues and their entrants. Their games are in `fixtures`."""

from dataclasses import astuple, dataclass, fields
from sqlite3 import Connection
from typing import Literal, NamedTuple

from storage import results

Format = Literal["round robin", "knockout"]


@dataclass
class League:
    id: int
    guild_id: int
    channel_id: int
    organiser: int  # a member
    name: str
    format: Format
    scenario: str  # its digest
    pace: str
    made_at: float
    status: Literal["open", "running", "ended"] = "open"
    round: int = 0
    champion: int | None = None
    pause: Literal["", "organiser", "holiday"] = ""
    paused_at: float | None = None
    paused_until: float | None = None
    recalled_at: float | None = None  # when an organiser last ended a holiday
    ended_at: float | None = None  # None also in a league that ended before this was stored


class Entrant(NamedTuple):
    member: int
    user_id: int | None
    withdrawn: bool
    substitute: int | None = None  # the member who has taken over his games


class Attendance(NamedTuple):
    """How one seat of a league's running game is answering."""

    silent: bool  # he let the last deadline pass
    answered: bool  # he has given orders for this turn
    heard_at: float  # 0 if he has not acted in this game
    since: float  # when his fixture opened
    opened_at: float  # of the turn


_COLUMNS = [field.name for field in fields(League)]


def add(db: Connection, league: League) -> None:
    query = f"INSERT INTO leagues ({', '.join(_COLUMNS)}) VALUES (NULL{', ?' * (len(_COLUMNS) - 1)})"
    league.id = db.execute(query, astuple(league)[1:]).lastrowid or 0


def save(db: Connection, league: League) -> None:
    """Store a league that was read in this same transaction."""
    settings = ", ".join(f"{name} = ?" for name in _COLUMNS)
    db.execute(f"UPDATE leagues SET {settings} WHERE id = ?", (*astuple(league), league.id))


def delete(db: Connection, league: League) -> None:
    members = [league.organiser, *(one.member for one in entrants(db, league.id))]
    members += [one for (one,) in db.execute("SELECT member FROM proposals WHERE league = ?", (league.id,))]
    query = """UPDATE games SET fixture = NULL, forfeit_at = NULL,
                                wake_at = CASE status WHEN 'ended' THEN NULL ELSE 0 END
               WHERE fixture IN (SELECT id FROM fixtures WHERE league = ?)"""
    db.execute(query, (league.id,))
    db.execute("DELETE FROM leagues WHERE id = ?", (league.id,))
    for member in members:
        results.drop_if_unused(db, member)


def _where(db: Connection, condition: str, *values: object) -> list[League]:
    query = f"SELECT {', '.join(_COLUMNS)} FROM leagues WHERE {condition} ORDER BY status = 'ended', id DESC"
    return [League(*row) for row in db.execute(query, values)]


def find(db: Connection, league_id: int | None) -> League | None:
    return next(iter(_where(db, "id = ?", league_id)), None)


def of_guild(db: Connection, guild_id: int) -> list[League]:
    """A server's leagues, the newest first and those that have ended last."""
    return _where(db, "guild_id = ?", guild_id)


def of_user(db: Connection, user_id: int) -> set[int]:
    """The ids of the leagues that he has entered or organises."""
    query = """SELECT league FROM entrants JOIN members ON id = member WHERE user_id = :user
               UNION SELECT leagues.id FROM leagues JOIN members ON members.id = organiser WHERE user_id = :user"""
    return {league for (league,) in db.execute(query, {"user": user_id})}


def unstarted(db: Connection, made_before: float) -> list[League]:
    return _where(db, "status = 'open' AND made_at <= ?", made_before)


def due_to_resume(db: Connection, now: float) -> list[League]:
    return _where(db, "paused_until <= ?", now)


def entrants(db: Connection, league_id: int | None) -> list[Entrant]:
    """A league's entrants, in the order of its draw."""
    query = """SELECT member, user_id, withdrawn OR user_id IS NULL, substitute
               FROM entrants JOIN members ON id = member WHERE league = ? ORDER BY lot, member"""
    return [Entrant(*row) for row in db.execute(query, (league_id,))]


def enter(db: Connection, league_id: int, member: int, lot: int = 0) -> None:
    db.execute("REPLACE INTO entrants VALUES (?, ?, ?, 0, NULL)", (league_id, member, lot))


def strike_out(db: Connection, league_id: int, member: int) -> None:
    db.execute("DELETE FROM entrants WHERE league = ? AND member = ?", (league_id, member))
    results.drop_if_unused(db, member)


def withdraw(db: Connection, league_id: int, member: int) -> None:
    """Take an entrant out of a league that has begun, and wake his fixture to be forfeited."""
    db.execute("UPDATE entrants SET withdrawn = 1 WHERE league = ? AND member = ?", (league_id, member))
    db.execute(
        "UPDATE fixtures SET wake_at = 0 WHERE league = ? AND state = 'playing' AND ? IN (first, second)",
        (league_id, member),
    )


def reinstate(db: Connection, league_id: int, member: int) -> None:
    db.execute("UPDATE entrants SET withdrawn = 0 WHERE league = ? AND member = ?", (league_id, member))


def substitute(db: Connection, league_id: int, member: int, newcomer: int) -> None:
    """Withdraw an entrant, and give a newcomer his place in the draw."""
    query = (
        "INSERT INTO entrants SELECT league, ?, lot, 0, NULL FROM entrants WHERE league = ? AND member = ?"
    )
    db.execute(query, (newcomer, league_id, member))
    query = "UPDATE entrants SET withdrawn = 1, substitute = ? WHERE league = ? AND member = ?"
    db.execute(query, (newcomer, league_id, member))


def wake(db: Connection, league_id: int) -> None:
    db.execute("UPDATE fixtures SET wake_at = 0 WHERE league = ? AND state = 'playing'", (league_id,))


def scenarios(db: Connection, league_id: int) -> dict[int, str]:
    """The digest of the scenario of each round that has its own."""
    query = "SELECT round, scenario FROM round_scenarios WHERE league = ? ORDER BY round"
    return dict(db.execute(query, (league_id,)))


def set_scenario(db: Connection, league_id: int, round_: int, digest: str) -> None:
    db.execute("REPLACE INTO round_scenarios VALUES (?, ?, ?)", (league_id, round_, digest))
    query = "UPDATE fixtures SET scenario = ? WHERE league = ? AND round = ? AND state = 'later'"
    db.execute(query, (digest, league_id, round_))


_PARTS = "fixtures JOIN games ON fixture = fixtures.id JOIN parts ON parts.game = games.id"


def have_played(db: Connection, league_id: int) -> set[int]:
    """The members who have given an order in a league, or for whom a game played elsewhere was entered."""
    query = f"""SELECT member FROM {_PARTS} WHERE league = :league AND ordered
                UNION SELECT first FROM fixtures WHERE league = :league AND how = 'entered'
                UNION SELECT second FROM fixtures WHERE league = :league AND how = 'entered'"""
    return {member for (member,) in db.execute(query, {"league": league_id})}


def attendance(db: Connection, league_id: int, now: float) -> list[Attendance]:
    """The seats whose silence would mean something: not those of a game that waits for some other reason."""
    query = f"""SELECT (seats.missed > 0 OR pause = 'silence') AND stopped_at IS NULL, ready OR answered,
                       coalesce(heard_at, 0), since, opened_at
                FROM {_PARTS} JOIN members ON members.id = member
                JOIN seats ON seats.game = games.id AND seats.user_id = members.user_id
                WHERE league = ? AND state = 'playing' AND (status = 'running' OR pause = 'silence') AND NOT EXISTS
                    (SELECT 1 FROM seats JOIN absences USING (user_id) WHERE game = games.id AND until > ?)"""
    return list(map(Attendance._make, db.execute(query, (league_id, now))))


def finished_since(db: Connection, league_id: int, since: float) -> int:
    """Count the members who have no game open, but have acted in one since a time."""
    query = f"""SELECT count(*) FROM (SELECT 1 FROM {_PARTS} WHERE league = ? GROUP BY member
                HAVING max(heard_at) >= ? AND min(status = 'ended'))"""
    return int(db.execute(query, (league_id, since)).fetchone()[0])
