"""See each fixture through: find its games a place, open and start them, and score it.

Every step is one transaction, and the next is worked out from what is stored, so a kill at any moment loses nothing.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from bot.club.actions import challenges, entries, fixture_games, rounds
from bot.club.display import words
from bot.club.scoring import verdicts
from bot.umpire.model.game import Caller
from bot.umpire.model.pace import DAY, HOUR, MINUTE, read_pace
from bot.umpire.model.unreadable import Unreadable
from bot.umpire.service.umpire import Locks, Umpire
from rules.base.errors import Refusal
from rules.base.text import shorten
from storage import fixtures, games, leagues, restores, results
from storage.errors import StorageError
from storage.fixtures import Fixture
from storage.leagues import League
from storage.results import Result

LONGEST_WAIT = 7 * DAY  # of an accepted challenge, for somewhere to be played
_WHILE_WAITING = 10 * MINUTE

_P = ParamSpec("_P")
_T = TypeVar("_T")

log = logging.getLogger(__name__)


class Unreachable(Exception):
    """Discord did not answer, and may later."""


class Servers(Protocol):
    """What the club needs of Discord."""

    async def name(self, guild_id: int, user_id: int) -> str | None:
        """Return a member's name, or None if he has left the server."""

    async def thread(self, guild_id: int, channel_id: int, name: str, mark: str, since: int) -> int | None:
        """Find the thread whose name ends in `mark` and whose id is above `since`, or open it.

        Return None if that is not allowed.
        """

    async def deliver(self, channel_id: int) -> None:
        """Wait a little for what is queued for a channel to be sent."""


class _File(NamedTuple):
    """All that is stored about a fixture."""

    fixture: Fixture
    league: League | None
    users: list[int | None]
    out: set[int]  # the members who have withdrawn or been forgotten
    ended: list[Result]
    open_game: int | None


def _file(db: Connection, fixture_id: int) -> _File | None:
    if (fixture := fixtures.find(db, fixture_id)) is None:
        return None
    users = {member: results.user_of(db, member) for member in (fixture.first, fixture.second or 0)}
    withdrawn = {one.member for one in leagues.entrants(db, fixture.league) if one.withdrawn}
    played = fixtures.games_of(db, fixture.id)
    return _File(
        fixture,
        leagues.find(db, fixture.league),
        list(users.values()),
        {member for member, user in users.items() if user is None or member in withdrawn},
        [results.of_game(db, game) or _void(game) for game, is_open in played if not is_open],
        next((game for game, is_open in played if is_open), None),
    )


def _void(game: int) -> Result:
    """Stand in for the result of a game that never started, or could not be read."""
    return Result(game, 0, "", "", 2, None, "referee", {}, [])


class Secretary:
    def __init__(self, umpire: Umpire, servers: Servers) -> None:
        self._umpire, self._db, self._servers = umpire, umpire.db, servers
        self._locks = Locks()
        self._waits: dict[int, int] = {}  # seconds, for each fixture whose last attempt failed

    async def write(
        self, work: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        """Make one change to the club, and set going whatever it has queued or made due."""
        result = await self._db.write(work, *args, **named)
        self._umpire.on_club_change()
        return result

    async def sweep(self) -> None:
        if await self._db.read(leagues.unstarted, self._umpire.now() - entries.OPEN_FOR):
            await self.write(entries.lapse, self._umpire.now())

    async def run_due(self, fixture_id: int) -> None:
        """Do what is due in one fixture. Whatever goes wrong stays with it, and is tried again."""
        async with self._locks[fixture_id]:
            with suppress(StorageError):  # it stays due, and the games' own failures are in the log
                if await self._db.write(fixtures.take_up, fixture_id, self._umpire.now()):
                    await self._db.write(fixtures.rest, fixture_id, await self._attempt(fixture_id))

    async def _attempt(self, fixture_id: int) -> float | None:
        try:
            until = await self._attend(fixture_id)
        except Unreadable:
            return None  # its game is set aside, and wakes it by going on or ending
        except (Unreachable, StorageError, Refusal) as error:
            log.warning("fixture %d: will be tried again: %s", fixture_id, error)
        except Exception:
            log.exception("fixture %d: cannot go on, and will be tried again", fixture_id)
        else:
            self._waits.pop(fixture_id, None)
            return until
        self._waits[fixture_id] = min(2 * self._waits.get(fixture_id, 0), HOUR) or MINUTE
        return self._umpire.now() + self._waits[fixture_id]

    async def _attend(self, fixture_id: int) -> float | None:
        """Take every step that can be taken now, and return when the next falls due."""
        while file := await self._db.read(_file, fixture_id):
            fixture, now = file.fixture, self._umpire.now()
            if file.open_game:
                members = zip((fixture.first, fixture.second), file.users, strict=True)
                staying = [None if member in file.out else user for member, user in members]
                return await self._umpire.act_in_thread(
                    file.open_game, fixture_games.attend, fixture, staying, self._umpire.back_at
                )
            if fixture.state == "offered" and now < fixture.since + challenges.OPEN_FOR:
                return fixture.since + challenges.OPEN_FOR
            if fixture.state == "offered":
                await self.write(challenges.lapse, fixture.id, "offered", "since nobody accepted it")
            elif fixture.state != "playing":
                return None
            elif verdict := _verdict(file):
                await self.write(rounds.conclude, fixture.id, verdict, now)
            elif not await self._open_game(file):
                return now + _WHILE_WAITING
        return None

    async def _open_game(self, file: _File) -> bool:
        """Open a fixture's next game, or find that it cannot be played. Return False if it must wait for a place."""
        fixture, names = file.fixture, []
        for member, user in zip((fixture.first, fixture.second or 0), file.users, strict=True):
            if (name := await self._servers.name(fixture.guild_id, user or 0)) is None:
                await self.write(_departed, fixture, member)
                return True
            names.append(shorten(name, 24))
        scenario = await self._db.read(words.scenario_of, fixture)
        about = f"{file.league.name}, round {fixture.round}" if file.league else scenario.title
        place = await self._place(fixture, f"{' v '.join(names)} · {shorten(about, 36)}")
        if place is None:
            if not file.league and not file.ended and self._umpire.now() >= fixture.since + LONGEST_WAIT:
                await self.write(challenges.lapse, fixture.id, "playing", "for want of a free channel")
            elif not fixture.told_to_wait:
                await self.write(fixture_games.tell_to_wait, fixture.id)
            return False
        request = max(fixture.request, place)
        seat = partial(fixture_games.seat, planned=fixture, played=len(file.ended), request=request)
        try:
            await self._umpire.open(
                Caller(0, request), fixture.guild_id, place, scenario, read_pace(fixture.pace), prepare=seat
            )
        except fixture_games.Overtaken:
            return True
        except Refusal:
            if await self._is_free(place):
                raise
            return True  # another game has just taken it
        await self._servers.deliver(place)
        return True

    async def _place(self, fixture: Fixture, name: str) -> int | None:
        """Return the first that is free of where it has been played so far, its own thread, and its channel."""
        if fixture.place and await self._is_free(fixture.place):
            return fixture.place
        since = await self._db.read(restores.latest)  # an older thread may be of play that a restore undid
        thread = await self._servers.thread(
            fixture.guild_id, fixture.channel_id, name, f" #{fixture.id}", since
        )
        for place in filter(None, (thread, fixture.channel_id)):
            if await self._is_free(place):
                return place
        return None

    async def _is_free(self, channel_id: int) -> bool:
        return not (await self._db.read(games.in_channel, channel_id) or (0, False))[1]


def _verdict(file: _File) -> verdicts.Verdict | None:
    fixture, knockout = file.fixture, bool(file.league and file.league.format == "knockout")
    verdict = verdicts.decide(fixture, file.ended, knockout=knockout)
    if verdict is None and file.out:
        return verdicts.forfeit(fixture.first in file.out, fixture.second in file.out)
    return verdict


def _departed(db: Connection, fixture: Fixture, member: int) -> None:
    """Deal with a member who is found to have left the server when his game is to open."""
    if league := leagues.find(db, fixture.league):
        leagues.withdraw(db, league.id, member)
        news = f"{words.name(db, member)} has left the server, and so {words.bold(league.name)}."
        words.post(db, league.channel_id, news)
    else:
        challenges.lapse(db, fixture.id, "playing", "since one of them has left the server")
