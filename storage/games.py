"""Games, with their seats and unresolved orders."""

import hashlib
import json
from dataclasses import fields
from operator import attrgetter
from sqlite3 import Connection
from typing import Any, NamedTuple

from storage import absences, uploads
from storage.entries import unpacked
from storage.rows import GameRow, HeldSeat, LeagueOfGame, Player, SavedOrder, Seat, StoredGame

_STORED_AS = {"sides_seen": "oaths", "consent_requests": "motions"}
_GAME_FIELDS = [field.name for field in fields(GameRow)]
_GAME_COLUMNS = [_STORED_AS.get(name, name) for name in _GAME_FIELDS]
_GAME = ", ".join(_GAME_COLUMNS)
_SEAT_COLUMNS = [column.name for column in fields(Seat)]
_SEAT = ", ".join(_SEAT_COLUMNS)
_ORDER = ", ".join(SavedOrder._fields)
_LOAD_GAME = f"""SELECT {_GAME}, (SELECT document FROM scenarios WHERE digest = scenario),
    (SELECT state FROM entries WHERE game = id AND number = position) FROM games WHERE id = ?"""
_LOAD_SEATS = f"""SELECT {_SEAT}, {", ".join(Player._fields[1:])}
    FROM seats LEFT JOIN players USING (user_id) WHERE game = ? ORDER BY number"""
_LOAD_ORDERS = f"SELECT {_ORDER} FROM orders WHERE game = ?"
_fields_of_game, _fields_of_seat = attrgetter(*_GAME_FIELDS), attrgetter(*_SEAT_COLUMNS)


class Snapshot(NamedTuple):
    """A game's rows as plain values. Saving writes only what differs between two of them."""

    row: tuple[Any, ...]
    seats: frozenset[tuple[Any, ...]]
    orders: frozenset[SavedOrder]


def snapshot(game: StoredGame) -> Snapshot:
    return Snapshot(_game_values(game.row), frozenset(map(_seat_values, game.seats)), frozenset(game.orders))


def _game_values(row: GameRow) -> tuple[Any, ...]:
    *plain, sides_seen, consent_requests = _fields_of_game(row)
    return *plain, json.dumps(sides_seen), json.dumps(consent_requests) if consent_requests else "[]"


def _seat_values(seat: Seat) -> tuple[Any, ...]:
    number, side, ships, *rest = _fields_of_seat(seat)
    return number, side, tuple(ships), *rest


def _marks(count: int) -> str:
    return ", ".join("?" * count)


def digest_of(document: str) -> str:
    return hashlib.sha256(document.encode()).hexdigest()


def keep_scenario(db: Connection, scenario: dict[str, Any]) -> str:
    """Store a scenario for games that are yet to open, and give its digest."""
    document = json.dumps(scenario)
    db.execute("INSERT OR IGNORE INTO scenarios VALUES (?, ?)", (digest_of(document), document))
    return digest_of(document)


def scenario_document(db: Connection, digest: str) -> str:
    return str(db.execute("SELECT document FROM scenarios WHERE digest = ?", (digest,)).fetchone()[0])


def add(db: Connection, row: GameRow, scenario: str) -> int:
    """Store a new game, and give its id."""
    db.execute("INSERT OR IGNORE INTO scenarios VALUES (?, ?)", (row.scenario, scenario))
    values = (None, *_game_values(row)[1:])
    return db.execute(f"INSERT INTO games ({_GAME}) VALUES ({_marks(len(values))})", values).lastrowid or 0


def load(db: Connection, game: int) -> StoredGame | None:
    found = db.execute(_LOAD_GAME, (game,)).fetchone()
    if found is None:
        return None
    *values, sides_seen, consent_requests, scenario, state = found
    row = GameRow(*values)
    stored = StoredGame(row, [], [], scenario, state and unpacked(state), {})
    row.sides_seen = _read_json(stored, sides_seen, dict, "list of sides seen")
    row.consent_requests = _read_json(stored, consent_requests, list, "list of requests")
    for found in db.execute(_LOAD_SEATS, (game,)):
        seat = Seat(*found[: len(_SEAT_COLUMNS)])
        seat.ships = _read_json(stored, seat.ships, list, f"seat {seat.number}")
        stored.seats.append(seat)
        if seat.user_id is not None and found[-1] is not None:
            stored.players[seat.user_id] = Player(seat.user_id, *found[len(_SEAT_COLUMNS) :])
    stored.orders += map(SavedOrder._make, db.execute(_LOAD_ORDERS, (game,)))
    if row.guild_id > 0:
        stored.away = absences.in_game(db, game)
    if row.fixture:
        stored.league, stored.rivals = _league(db, row.fixture), _rivals(db, row.fixture)
    stored.origin = uploads.origin(db, row.guild_id, row.scenario)
    return stored


def _read_json(stored: StoredGame, text: Any, kind: type, part: str) -> Any:
    """Read a column of JSON. A spoilt one comes out empty, and is noted."""
    try:
        if isinstance(value := json.loads(text), kind):
            return value
    except (ValueError, TypeError):
        pass
    stored.unreadable.append(part)
    return kind()


def _league(db: Connection, fixture: int) -> LeagueOfGame | None:
    query = """SELECT name, user_id, pause != '' FROM fixtures JOIN leagues ON leagues.id = league
               JOIN members ON members.id = organiser WHERE fixtures.id = ?"""
    found = db.execute(query, (fixture,)).fetchone()
    return LeagueOfGame(*found) if found else None


def _rivals(db: Connection, fixture: int) -> set[int]:
    query = """SELECT user_id FROM fixtures JOIN entrants USING (league) JOIN members ON members.id = member
               WHERE fixtures.id = ? AND member NOT IN (first, second)"""
    return {user for (user,) in db.execute(query, (fixture,))}


def save(db: Connection, before: Snapshot, after: Snapshot) -> None:
    game = after.row[0]
    # Only the columns that changed, because delivery writes some of the others meanwhile.
    changed = {
        name: new for name, old, new in zip(_GAME_COLUMNS, before.row, after.row, strict=True) if old != new
    }
    if "round" in changed:
        changed |= {name: after.row[_GAME_COLUMNS.index(name)] for name in ("announced", "board_id")}
    if changed:
        settings = ", ".join(f"{name} = ?" for name in changed)
        db.execute(f"UPDATE games SET {settings} WHERE id = ?", (*changed.values(), game))
    for number in {seat[0] for seat in before.seats} - {seat[0] for seat in after.seats}:
        db.execute("DELETE FROM seats WHERE game = ? AND number = ?", (game, number))
    for number, side, ships, *rest in after.seats - before.seats:
        values = game, number, side, json.dumps(ships), *rest
        db.execute(f"REPLACE INTO seats (game, {_SEAT}) VALUES ({_marks(len(values))})", values)
    for order in before.orders - after.orders:
        db.execute(
            "DELETE FROM orders WHERE game = ? AND side = ? AND ship = ? AND timing = ? AND kind = ?",
            (game, *order[:4]),
        )
    for order in after.orders - before.orders:
        db.execute(f"INSERT INTO orders (game, {_ORDER}) VALUES (?, {_marks(len(order))})", (game, *order))


def in_channel(db: Connection, channel_id: int, earlier: int = 0) -> tuple[int, bool] | None:
    """One of the channel's games, counting back from the open or the last one, and whether it is open."""
    query = """SELECT id, status != 'ended' AS open FROM games WHERE channel_id = ?
               ORDER BY open DESC, id DESC LIMIT 1 OFFSET ?"""
    found = db.execute(query, (channel_id, earlier)).fetchone()
    return (found[0], bool(found[1])) if found else None


def refereed(db: Connection, guild_id: int, referee_id: int | None) -> list[tuple[int, int, str]]:
    """The id, channel and title of a server's open games, or of those that one user may be able to move."""
    query = """SELECT id, channel_id,
                      CASE WHEN json_valid(document) THEN json_extract(document, '$.title') ELSE '' END
               FROM games JOIN scenarios ON digest = scenario
               WHERE guild_id = :guild AND status != 'ended' AND (:referee IS NULL OR referee_id = :referee
                   OR pause = 'channel' AND id IN (SELECT game FROM seats WHERE user_id = :referee))
               ORDER BY pause != 'channel', id"""
    return db.execute(query, {"guild": guild_id, "referee": referee_id}).fetchall()


def open_in_guild(db: Connection, guild_id: int) -> int:
    query = "SELECT count(*) FROM games WHERE guild_id = ? AND status != 'ended'"
    return int(db.execute(query, (guild_id,)).fetchone()[0])


def open_to_list(db: Connection, guild_id: int) -> list[tuple[int, int]]:
    """The id and channel of each of a server's open games. Those that may have a free seat come first."""
    query = """SELECT id, channel_id FROM games WHERE guild_id = ? AND status != 'ended'
               ORDER BY status != 'lobby', NOT EXISTS (SELECT 1 FROM seats WHERE game = id AND offered), id DESC"""
    return db.execute(query, (guild_id,)).fetchall()


def of_referee(db: Connection, user_id: int) -> list[int]:
    """The open games that he referees without a seat."""
    query = """SELECT id FROM games WHERE referee_id = :user AND status != 'ended'
               AND id NOT IN (SELECT game FROM seats WHERE user_id = :user) ORDER BY id"""
    return [game for (game,) in db.execute(query, {"user": user_id})]


def of_player(db: Connection, user_id: int) -> list[int]:
    """The open games in which he has a seat."""
    query = """SELECT DISTINCT id FROM seats JOIN games ON id = game
               WHERE user_id = ? AND status != 'ended' ORDER BY id"""
    return [game for (game,) in db.execute(query, (user_id,))]


def seats_held(db: Connection, user_id: int) -> list[HeldSeat]:
    query = """SELECT id, number, round, channel_id, announced FROM seats JOIN games ON id = game
               WHERE user_id = ? AND status != 'ended' ORDER BY id, number"""
    return list(map(HeldSeat._make, db.execute(query, (user_id,))))


def servers_of_player(db: Connection, user_id: int) -> list[tuple[int, int]]:
    """The open games in which he has a seat, each with its server."""
    query = "SELECT DISTINCT id, guild_id FROM seats JOIN games ON id = game WHERE user_id = ? AND status != 'ended'"
    return db.execute(query, (user_id,)).fetchall()


def due(db: Connection, now: float) -> list[int]:
    return [
        game for (game,) in db.execute("SELECT id FROM games WHERE wake_at <= ? ORDER BY wake_at", (now,))
    ]
