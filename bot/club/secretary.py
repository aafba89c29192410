"""See each fixture through: find its games a place, open and start them, and score it.

Every step is one transaction, and the next is worked out from what is stored, so a kill at any moment loses nothing.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from bot.club.actions import challenges, entries, fixture_games, ladder, pauses, places, rounds
from bot.club.actions.fixture_games import Case
from bot.club.display import words
from bot.club.scoring import verdicts
from bot.umpire.actions import referee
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

    async def is_deleted(self, guild_id: int, channel_id: int) -> bool:
        """Say whether a channel or thread is known to have been deleted."""

    async def deliver(self, channel_id: int) -> None:
        """Wait a little for what is queued for a channel to be sent."""


def _case(db: Connection, fixture_id: int) -> Case | None:
    if (fixture := fixtures.find(db, fixture_id)) is None:
        return None
    users = {member: results.user_of(db, member) for member in (fixture.first, fixture.second or 0)}
    withdrawn = {one.member for one in leagues.entrants(db, fixture.league) if one.withdrawn}
    played = fixtures.games_of(db, fixture.id)
    return Case(
        fixture,
        leagues.find(db, fixture.league),
        list(users.values()),
        {member for member, user in users.items() if user is None or member in withdrawn},
        [results.of_game(db, game) or _void(game) for game, is_open in played if not is_open],
        next((game for game, is_open in played if is_open), None),
        fixtures.stuck_in(db, fixture.id),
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
        """Do what is due in the club that belongs to no one fixture."""
        now = self._umpire.now()
        if await self._db.read(leagues.unstarted, now - entries.OPEN_FOR):
            await self.write(entries.lapse, now)
        if await self._db.read(leagues.due_to_resume, now):
            await self.write(pauses.end_timed, now)
        await ladder.catch_up(self._db)

    async def run_due(self, fixture_id: int) -> None:
        """Do what is due in one fixture. Whatever goes wrong stays with it, and is tried again."""
        async with self._locks[fixture_id]:
            with suppress(StorageError):  # it stays due, and the games' own failures are in the log
                if await self._db.write(fixtures.take_up, fixture_id, self._umpire.now()):
                    await self.write(fixtures.rest, fixture_id, await self._attempt(fixture_id))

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
        while case := await self._db.read(_case, fixture_id):
            fixture, now = case.fixture, self._umpire.now()
            changes = await self._db.read(pauses.holiday_changes, fixture.league, now)
            if changes:
                await self.write(pauses.review_holiday, fixture.league, now)
                case = await self._db.read(_case, fixture_id) or case
                fixture = case.fixture
            if case.open_game:
                return await self._attend_game(case, case.open_game)
            if fixture.state == "offered" and now < fixture.since + challenges.OPEN_FOR:
                return fixture.since + challenges.OPEN_FOR
            if fixture.state == "offered":
                await self.write(challenges.lapse, fixture.id, "offered", "since nobody accepted it")
            elif fixture.state != "playing":
                await self._finish(fixture.league)
                return None
            elif verdict := _verdict(case):
                await self.write(rounds.conclude, fixture.id, verdict, now, fixture.after_game)
            elif wait := await self._open_game(case):
                return now + wait
        return None

    async def _attend_game(self, case: Case, game_id: int) -> float | None:
        fixture, stuck = case.fixture, case.stuck_in
        # With no place, it has been moved by one of its people.
        if stuck and (fixture.place is None or await self._servers.is_deleted(fixture.guild_id, stuck)):
            if place := await self._place(case, await self._names(case)):
                news = "This game has a new place, since I could not post in the last."
                await self._umpire.act(game_id, referee.relocate, place, news)
            else:
                await self._wait_for_place(fixture)
        return await self._umpire.act_in_thread(game_id, fixture_games.attend, case)

    async def _finish(self, league_id: int | None) -> None:
        """End a league if every fixture is done, once its champion is known to be still in the server."""
        while found := await self._db.read(_complete, league_id):
            league, champion, user_id = found
            if champion and await self._servers.name(league.guild_id, user_id or 0) is None:
                await self.write(_departed, league.id, champion)
            else:
                await self.write(rounds.finish, league.id, champion, self._umpire.now())

    async def _names(self, case: Case) -> list[str | None]:
        return [await self._servers.name(case.fixture.guild_id, user or 0) for user in case.users]

    async def _open_game(self, case: Case) -> float:
        """Open a fixture's next game, or find that it cannot be played. Return how long it must wait for a place."""
        fixture, names = case.fixture, await self._names(case)
        if None in names:
            if case.league:
                await self.write(_departed, case.league.id, fixture.members[names.index(None)])
            else:
                await self.write(
                    challenges.lapse, fixture.id, "playing", "since one of them has left the server"
                )
            return 0
        place = await self._place(case, names)
        if place is None:
            if not case.league and not case.ended and self._umpire.now() >= fixture.since + LONGEST_WAIT:
                await self.write(challenges.lapse, fixture.id, "playing", "for want of a free channel")
            return await self._wait_for_place(fixture)
        scenario, request = await self._db.read(words.scenario_of, fixture), max(fixture.request, place)
        seat = partial(fixture_games.seat, planned=fixture, played=len(case.ended), request=request)
        try:
            await self._umpire.open(
                Caller(0, request), fixture.guild_id, place, scenario, read_pace(fixture.pace), prepare=seat
            )
        except fixture_games.Overtaken:
            return 0
        except Refusal:
            if await self._is_free(place):
                raise
            return 0  # another game has just taken it
        await self._servers.deliver(place)
        return 0

    async def _wait_for_place(self, fixture: Fixture) -> float:
        """Say why a fixture has no place, if that has not been said, and return how long to wait."""
        if fixture.told == places.LOST:
            return DAY
        if await self._servers.is_deleted(fixture.guild_id, fixture.channel_id):
            await self.write(places.tell_lost, fixture.id)
            return DAY
        if not fixture.told_to_wait:
            await self.write(places.tell_to_wait, fixture.id)
        return _WHILE_WAITING

    async def _place(self, case: Case, names: list[str | None]) -> int | None:
        """Return the first that is usable of a fixture's place so far, its own thread, and its channel."""
        fixture = case.fixture
        if fixture.place and await self._is_usable(fixture.guild_id, fixture.place):
            return fixture.place
        scenario = await self._db.read(words.scenario_of, fixture)
        about = f"{case.league.name}, round {fixture.round}" if case.league else scenario.title
        name = f"{' v '.join(shorten(one or words.FORGOTTEN, 24) for one in names)} · {shorten(about, 36)}"
        # A fixture that is begun afresh may have other players, so it has a thread of its own.
        mark = f" #{fixture.id}.{fixture.after_game}" if fixture.after_game else f" #{fixture.id}"
        since = await self._db.read(restores.latest)  # an older thread may be of play that a restore undid
        thread = await self._servers.thread(fixture.guild_id, fixture.channel_id, name, mark, since)
        if thread and await self._is_free(thread):
            return thread
        return fixture.channel_id if await self._is_usable(fixture.guild_id, fixture.channel_id) else None

    async def _is_usable(self, guild_id: int, channel_id: int) -> bool:
        return await self._is_free(channel_id) and not await self._servers.is_deleted(guild_id, channel_id)

    async def _is_free(self, channel_id: int) -> bool:
        return not (await self._db.read(games.in_channel, channel_id) or (0, False))[1]


def _verdict(case: Case) -> verdicts.Verdict | None:
    fixture, knockout = case.fixture, bool(case.league and case.league.format == "knockout")
    verdict = verdicts.decide(fixture, case.ended, knockout=knockout)
    if verdict is None and case.out:
        return verdicts.forfeit(fixture.first in case.out, fixture.second in case.out)
    return verdict


def _complete(db: Connection, league_id: int | None) -> tuple[League, int | None, int | None] | None:
    """Return a running league in which every fixture is done, with its champion as a member and as a user."""
    league = leagues.find(db, league_id)
    if league is None or league.status != "running" or not fixtures.all_done(db, league.id):
        return None
    champion = rounds.champion(db, league)
    return league, champion, results.user_of(db, champion)


def _departed(db: Connection, league_id: int, member: int) -> None:
    if league := leagues.find(db, league_id):
        entries.withdraw(db, league, member, f"has left the server, and so {words.bold(league.name)}")
