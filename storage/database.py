"""The connection. Everything else in this package is a plain function to hand to `read` or `write`."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from operator import methodcaller
from pathlib import Path
from threading import Thread
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

import aiosqlite

from storage.errors import StorageError
from storage.files import flush_fully, make_private, open_to_read
from storage.schema import migrate, must_be_ours

_P = ParamSpec("_P")
_T = TypeVar("_T")
_RUN_BATCH = "-- run the next batch"
_MOST_A_BATCH = 32  # so that the first of a crowd is not kept waiting for the last
# A spoilt byte in one row would otherwise be taken for a failure of the whole disk.
_as_text = methodcaller("decode", "utf-8", "replace")


@dataclass(slots=True)
class _Job:
    work: Callable[[sqlite3.Connection], Any]
    writes: bool
    done: asyncio.Future[None]
    result: Any = None
    fault: BaseException | None = None


class _Connection(sqlite3.Connection):
    """A connection that runs its oldest waiting batch of jobs when it is given the script `_RUN_BATCH`.

    aiosqlite has no public way to run a function on its thread, but it does call this method there.
    """

    def __init__(self, *args: Any, **named: Any) -> None:
        super().__init__(*args, **named)
        self.batches: deque[list[_Job]] = deque()

    def executescript(self, script: str, /) -> sqlite3.Cursor:
        if script != _RUN_BATCH:
            return super().executescript(script)
        batch = self.batches.popleft()
        writes = [job for job in batch if job.writes]
        for job in batch:
            if not job.writes:
                try:
                    job.result = job.work(self)
                except BaseException as error:
                    job.fault = error
            elif job is writes[0]:
                self._commit_together(writes)
        return self.cursor()

    def _commit_together(self, jobs: list[_Job]) -> None:
        """Commit with one shared flush. Each job is undone alone if it fails, unless the disk has."""
        try:
            with self:
                self.execute("BEGIN IMMEDIATE")
                for job in jobs:
                    self._attempt(job)
        except BaseException as error:
            for job in jobs:
                job.fault = error

    def _attempt(self, job: _Job) -> None:
        self.execute("SAVEPOINT work")
        try:
            job.result = job.work(self)
        except Exception as error:
            if not self.in_transaction:  # SQLite has undone the others' work too
                raise
            job.fault = error
            self.execute("ROLLBACK TO work")
        self.execute("RELEASE work")


class Database:
    """Runs each read, and each whole transaction, as one job on aiosqlite's thread.

    So no task can undo another's work or read it half done, and cancelling a task cannot leave a transaction
    open: it commits or rolls back whether or not anyone still waits for it. Jobs that come while the thread is
    busy go to it together, since the trip costs more than most of them do.
    """

    def __init__(self, connection: _Connection, worker: aiosqlite.Connection, path: Path) -> None:
        self.path = path
        self.on_failure: Callable[[], None] | None = None  # called whenever the disk fails
        self._connection, self._worker = connection, worker
        self._waiting: deque[_Job] = deque()
        self._trip: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open the database, first creating or migrating it."""
        path = await asyncio.to_thread(path.resolve)
        connection = await asyncio.to_thread(_connect, path)
        return cls(connection, await _daemon_worker(connection), path)

    async def close(self) -> None:
        """Finish the jobs that are waiting, and close the file."""
        while self._trip:
            await asyncio.wait([self._trip])
        await self._worker.close()

    async def read(
        self, work: Callable[Concatenate[sqlite3.Connection, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        return await self._run(lambda connection: work(connection, *args, **named), writes=False)

    async def write(
        self, work: Callable[Concatenate[sqlite3.Connection, _P], _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        """Do all of `work` or none of it. When this returns, it is on the disk."""
        return await self._run(lambda connection: work(connection, *args, **named), writes=True)

    async def _run(self, work: Callable[[sqlite3.Connection], _T], *, writes: bool) -> _T:
        job = _Job(work, writes, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._trip is None:
            self._set_out()
        await job.done
        if job.fault is None:
            return cast(_T, job.result)
        # The other kinds, such as a broken constraint, are the work's fault and not the disk's.
        if type(job.fault) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise job.fault
        if self.on_failure:
            self.on_failure()
        raise StorageError(str(job.fault)) from job.fault

    def _set_out(self) -> None:
        batch: list[_Job] = []
        self._trip = asyncio.create_task(self._carry(batch))
        self._trip.add_done_callback(partial(self._come_back, batch))

    async def _carry(self, batch: list[_Job]) -> None:
        batch += [self._waiting.popleft() for _ in range(min(len(self._waiting), _MOST_A_BATCH))]
        self._connection.batches.append(batch)
        await self._worker.executescript(_RUN_BATCH)

    def _come_back(self, batch: list[_Job], trip: asyncio.Task[None]) -> None:
        self._trip = None
        if self._waiting:
            self._set_out()
        fault = asyncio.CancelledError() if trip.cancelled() else trip.exception()
        for job in batch:
            job.fault = fault or job.fault
            if not job.done.cancelled():
                job.done.set_result(None)


def read_apart(
    path: Path, work: Callable[Concatenate[sqlite3.Connection, _P], _T], *args: _P.args, **named: _P.kwargs
) -> _T:
    """Read on a connection of its own, for a thread or a process that cannot await `Database.read`."""
    try:
        with closing(open_to_read(path)) as connection:
            connection.text_factory = _as_text
            return work(connection, *args, **named)
    except sqlite3.DatabaseError as error:
        raise StorageError(f"Cannot read {path}: {error}") from error


def _daemon_worker(connection: _Connection) -> aiosqlite.Connection:
    """Wrap a connection for aiosqlite, with a thread that does not keep the process alive.

    SQLite survives being cut off, so a program that never closes the bot should still be able to exit. A thread
    is a daemon if the thread that made it is one.
    """
    made: list[aiosqlite.Connection] = []
    maker = Thread(target=lambda: made.append(aiosqlite.Connection(lambda: connection, 64)), daemon=True)
    maker.start()
    maker.join()
    return made[0]


def _connect(path: Path) -> _Connection:
    connection = None
    try:
        if path.is_dir():
            raise StorageError("it is a folder. Name a file in it.")
        must_be_ours(path) if path.exists() else make_private(path)
        # It is opened on this thread, and from then on used only on aiosqlite's.
        connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False, factory=_Connection)
        connection.text_factory = _as_text
        flush_fully(connection)
        migrate(connection, path)
        make_private(path)
        for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")
    except (OSError, sqlite3.Error, StorageError) as error:
        if connection:
            connection.close()
        raise StorageError(f"Cannot open the database {path}: {error}") from error
    return connection
