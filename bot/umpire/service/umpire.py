"""Load a game, let one piece of work change it, and commit the change with its messages."""

import asyncio
import json
import logging
import math
import secrets
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from datetime import UTC, datetime
from functools import partial
from time import perf_counter
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.sharing.lanes import HEAVY, LARGE_GAME, LIGHT, TooMuch
from bot.sharing.queues import FairQueue, Owner, on_behalf_of, present_owner
from bot.umpire.actions import consent
from bot.umpire.display import board
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.pace import Pace
from bot.umpire.model.unreadable import Unreadable, unreadable_part
from bot.umpire.service.course import battles
from bot.umpire.service.presence import Presence
from bot.umpire.turns import failures, holdups, lapsing, resolution, results
from bot.umpire.turns.schedule import all_ready, wake_time
from rules.base.errors import Refusal
from rules.core.scenario import Scenario
from rules.play.battle import Battle
from storage import entries, games, outbox, owners, uploads
from storage.database import Database
from storage.errors import StorageError
from storage.rows import IN_A_DM, GameRow, OutboxRow, StoredGame

MOST_GAMES_A_SERVER = 1000
MOST_LARGE_GAMES = 25  # that one member may have open, in all servers
NO_GAME = "There is no game in this channel. `/game new` opens one."
CHANNEL_TAKEN = (
    "That channel already has a game. Finish it, or `/referee end` it, or use a thread or another channel."
)
_BETWEEN_ERROR_LOGS = 60  # seconds

Clock = Callable[[], datetime]
_P = ParamSpec("_P")
_T = TypeVar("_T")

log = logging.getLogger(__name__)


def utc_now() -> datetime:
    return datetime.now(UTC)


def new_seed() -> str:
    return secrets.token_hex(32)


class NoSuchGame(Refusal):
    pass


class Locks:
    """A lock for each key, kept only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Umpire:
    def __init__(self, db: Database, clock: Clock = utc_now) -> None:
        self.db, self.clock = db, clock
        self.back_at = clock().timestamp()  # when the bot last came back from an outage
        self.heard_at = math.inf  # all that players sent before this has arrived
        self.on_queued: Callable[[Iterable[OutboxRow]], None] = lambda rows: None
        self.on_due: Callable[[int], None] = lambda game_id: None
        self.on_change: Callable[[int], None] = lambda game_id: None
        self.on_club_change: Callable[[], None] = lambda: None
        self.web_url = ""  # the public address of the chart in a browser, if the host serves it
        self.presence = Presence()
        self.practising = Locks()  # by user, while he starts a practice game
        self._locks = Locks()
        self._reading = FairQueue(1, each=1)
        self._error_logged_at = 0.0
        self._set_aside: set[int] = set()

    def now(self) -> float:
        now = self.clock().timestamp()
        # After the clock is set back, new deadlines would otherwise seem to lie within the last outage.
        self.back_at = min(self.back_at, now)
        return now

    async def load(self, game_id: int) -> Game:
        """Load a game for reading. Changes to it are not saved. One that cannot be read is set aside."""
        game = await self.load_unchecked(game_id)
        part = await self._read_in(game)
        if part is None:
            self._set_aside.discard(game_id)
            return game
        if game_id not in self._set_aside:
            self._set_aside.add(game_id)
            try:
                if await self._salvage(game, failures.set_aside):
                    log.error("game %d: set aside, because its %s cannot be read", game_id, part)
            except StorageError:
                self._set_aside.discard(game_id)
                raise
        raise Unreadable(game)

    async def _read_in(self, game: Game) -> str | None:
        """Read a game's scenario and state, and name any part that cannot be read.

        A large one holds the interpreter throughout, so a thread would not help. Instead they are read one at a
        time, and each leaves the loop to others for as long again.
        """
        if sum(len(seat.ships) for seat in game.seats) <= LARGE_GAME:  # its scenario is yet to be read
            return unreadable_part(game)
        async with self._reading.place():
            start = perf_counter()
            part = unreadable_part(game)
            await asyncio.sleep(perf_counter() - start)
        return part

    async def salvage(
        self, game_id: int, work: Callable[Concatenate[Game, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        """Do as `act` does, to a game that cannot be read. `work` must need neither its scenario nor its state."""
        async with self._locks[game_id]:
            game = await self.load_unchecked(game_id)
            return await self._salvage(game, lambda game: work(game, *args, **named))

    async def _salvage(self, game: Game, work: Callable[[Game], _T]) -> _T:
        before, lineup = games.snapshot(game.stored), results.lineup(game)
        result = work(game)
        lapsing.note_activity(game, changed=False)
        game.row.wake_at = None if game.row.status == "ended" else lapsing.next_step(game)
        await self._commit(game, before, club=results.note(game, lineup, readable=False))
        return result

    async def load_unchecked(self, game_id: int) -> Game:
        stored = await self.db.read(games.load, game_id)
        if stored is None:
            raise NoSuchGame("That game no longer exists.")
        game = Game(stored, self.now())
        game.web_url = self.web_url
        return game

    async def game_in(self, channel_id: int, earlier: int = 0) -> int:
        """Find the id of the channel's open game, or else of its last, or of one so many before that."""
        found = await self.db.read(games.in_channel, channel_id, earlier)
        if found is None:
            raise Refusal("This channel has not had that many games." if earlier else NO_GAME)
        return found[0]

    async def act(
        self, game_id: int, work: Callable[Concatenate[Game, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        """Run `work` on a game under its lock, and commit the result. If `work` raises, nothing of it is kept."""
        return await self._act(game_id, partial(_apply, work, args, named), in_thread=False)

    async def act_in_thread(
        self, game_id: int, work: Callable[Concatenate[Game, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        """Do as `act` does, but off the event loop. It is for work that may resolve a turn.

        A large game goes to a worker process, so `work` must change nothing but the game.
        """
        return await self._act(game_id, partial(_apply, work, args, named), in_thread=True)

    async def _act(self, game_id: int, work: Callable[[Game], tuple[Game, _T]], *, in_thread: bool) -> _T:
        async with self._locks[game_id]:
            game = await self.load(game_id)
            before, lineup = games.snapshot(game.stored), results.lineup(game)
            with on_behalf_of(_owner_of(game)):
                if in_thread and game.row.status != "ended" and _is_large(game.scenario):
                    game = copy(game)  # which leaves its battle behind, since the wait may be long
                    game, result = await HEAVY.run_apart(work, game)
                elif in_thread or _is_large(game.scenario):
                    game, result = await LIGHT.run(work, game)
                else:
                    game, result = work(game)
            if game.history_request:
                first, last, _ = game.history_request
                numbers = await self.db.read(entries.awaiting, game_id, first, last)
                past = battles(self.db.path, game_id, game.stored.scenario, numbers)
                with on_behalf_of(_owner_of(game)):
                    game = await (HEAVY.run_apart if _is_large(game.scenario) else LIGHT.run)(
                        _finish, game, past
                    )
            consent.review(game)
            holdups.watch(game)
            lapsing.note_activity(game, changed=games.snapshot(game.stored)[1:] != before[1:])
            game.row.wake_at = wake_time(game)
            pending, news = self.presence.divert(game)
            await self._commit(game, before, club=results.note(game, lineup))
            if pending:
                pending.hear(game, news)
        return result

    async def _commit(self, game: Game, before: games.Snapshot, *, club: bool) -> None:
        after = games.snapshot(game.stored)
        if after == before and not game.outbox and not game.extra_writes:
            return
        try:
            await self.db.write(_store, game, before, after)
        except sqlite3.IntegrityError as error:
            if "channel_id" in str(error):
                raise Refusal(CHANNEL_TAKEN) from None
            raise
        self.on_queued(game.outbox)
        self.on_change(game.row.id)
        if club:
            self.on_club_change()
        if game.row.wake_at is not None and game.row.wake_at <= game.now:
            self.on_due(game.row.id)

    async def open(
        self,
        caller: Caller,
        guild_id: int,
        channel_id: int,
        scenario: Scenario,
        pace: Pace,
        seed: str | None = None,
        prepare: Callable[[sqlite3.Connection, Game], None] | None = None,
    ) -> int:
        """Open a lobby, whose message commits to the seed before anything that salts it has happened.

        `prepare` posts in place of that message, and may change the game, within the same transaction.
        """
        if guild_id == IN_A_DM:
            raise Refusal("A game needs a server's channel, so use `/game new` there.")
        document = json.dumps(scenario.document())
        digest = games.digest_of(document)
        seed = new_seed() if seed is None else seed
        salt = resolution.stir_salt("", caller.request)
        row = GameRow(0, guild_id, channel_id, caller.user_id, digest, seed, salt, str(pace))
        game = Game(StoredGame(row, [], [], document, None, {}), self.now())
        row.active_at, row.wake_at = game.now, wake_time(game)

        def create(db: sqlite3.Connection) -> None:
            if (games.in_channel(db, channel_id) or (0, False))[1]:
                raise Refusal(CHANNEL_TAKEN.replace("That", "This"))
            if not game.practice and games.open_in_guild(db, guild_id) >= MOST_GAMES_A_SERVER:
                raise Refusal(
                    f"A server may have {MOST_GAMES_A_SERVER:,} open games. Finish or end one first."
                )
            limited = caller.user_id and not game.practice and _is_large(scenario)
            if limited and owners.open_with_more_ships(db, caller.user_id, LARGE_GAME) >= MOST_LARGE_GAMES:
                raise Refusal(
                    f"You may have opened {MOST_LARGE_GAMES} games of more than {LARGE_GAME} ships at a time. "
                    "Finish or end one first: `/games` lists them."
                )
            row.id = games.add(db, row, document)
            game.stored.origin = uploads.origin(db, guild_id, digest)
            before = games.snapshot(game.stored)
            prepare(db, game) if prepare else board.post_lobby(game)
            outbox.unblock(db, channel_id)
            _store(db, game, before, games.snapshot(game.stored))

        await self.db.write(create)
        log.info("game %d: opened in channel %d", row.id, channel_id)
        self.on_queued(game.outbox)
        return row.id

    async def fell_due(self, game_id: int) -> float:
        """Return the time up to which players must have been heard before `run_due` acts on a game."""
        try:
            return _fell_due(await self.load(game_id))
        except (NoSuchGame, Unreadable):
            return -math.inf

    async def run_due(self, game_id: int) -> None:
        """Do what is due in one game. Whatever goes wrong stays with that game."""
        try:
            try:
                await self.act_in_thread(game_id, _run_due, self.back_at, self.heard_at)
            except Unreadable:
                await self.salvage(game_id, lapsing.run_due, self.back_at, failures.lapse_unplayable)
            except (NoSuchGame, TooMuch):
                return  # deleted since it was found to be due, or left for the next tick
            except StorageError:
                raise
            except Exception:
                log.exception("game %d: cannot go on", game_id)
                await self.act(game_id, failures.fault)
        except (StorageError, Refusal) as error:
            # A full disk fails every due game at every tick, and the log may be on that disk.
            if abs(self.now() - self._error_logged_at) >= _BETWEEN_ERROR_LOGS:
                self._error_logged_at = self.now()
                log.error("game %d: nothing saved, and will be tried again: %s", game_id, error)


def _fell_due(game: Game) -> float:
    row = game.row
    if row.status == "running" and all_ready(game):  # which waits for nobody
        return -math.inf
    times = row.wake_at, row.deadline, row.forfeit_at
    return max((time for time in times if time and time <= game.now), default=-math.inf)


def _run_due(game: Game, back_at: float, heard_at: float) -> None:
    if _fell_due(game) <= heard_at:
        resolution.run_due(game, back_at)


def _apply(
    work: Callable[..., _T], args: tuple[object, ...], named: dict[str, object], game: Game
) -> tuple[Game, _T]:
    return game, work(game, *args, **named)


def _finish(game: Game, past: Sequence[Battle]) -> Game:
    assert game.history_request
    game.history_request.then(past)
    return game


def _is_large(scenario: Scenario) -> bool:
    return len(scenario.side_of) > LARGE_GAME


def _owner_of(game: Game) -> Owner:
    asker = present_owner()
    return asker if asker.account else Owner(game.row.guild_id, game.row.referee_id or 0)


def _store(db: sqlite3.Connection, game: Game, before: games.Snapshot, after: games.Snapshot) -> None:
    games.save(db, before, after)
    entries.append(db, game.row.id, game.entries)
    for write in game.extra_writes:
        write(db)
    outbox.add(db, game.outbox)
