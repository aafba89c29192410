"""The connection. Everything else in this package is a plain function to hand to `read` or `write`."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from itertools import count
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
_MOST_A_COMMIT = 32  # so that the first of a crowd is not kept waiting for the last
# A spoilt byte in one row would otherwise be taken for a failure of the whole disk.
_as_text = methodcaller("decode", "utf-8", "replace")


@dataclass
class _Job:
    work: Callable[[sqlite3.Connection], Any]
    writes: bool
    result: Any = None
    fault: BaseException | None = None


class Database:
    """Runs each read, and each whole transaction, as one job on aiosqlite's thread.

    So no task can undo another's work or read it half done, and cancelling a task cannot leave a transaction
    open: it commits or rolls back whether or not anyone still waits for it. Writes that are waiting at the same
    time share one commit, and so one flush of the disk.
    """

    def __init__(self, connection: sqlite3.Connection, worker: aiosqlite.Connection, path: Path) -> None:
        self.path = path
        self.on_failure: Callable[[], None] | None = None  # called whenever the disk fails
        self._connection, self._worker = connection, worker
        self._waiting: dict[int, _Job] = {}  # by number, oldest first
        self._numbers = count()

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open the database, first creating or migrating it."""
        path = await asyncio.to_thread(path.resolve)
        connection = await asyncio.to_thread(_connect, path)
        database = cls(connection, await _daemon_worker(connection), path)
        # An SQL function is aiosqlite's public way to run Python on its thread. SQLite lets one use the
        # connection for anything but VACUUM.
        await database._worker.create_function("run_job", 1, database._run_job)
        return database

    async def close(self) -> None:
        """Finish the jobs that are waiting, and close the file."""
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
        number = next(self._numbers)
        job = self._waiting[number] = _Job(work, writes)
        await self._worker.execute_fetchall("SELECT run_job(?)", (number,))
        if job.fault is None:
            return cast(_T, job.result)
        # The other kinds, such as a broken constraint, are the work's fault and not the disk's.
        if type(job.fault) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise job.fault
        if self.on_failure:
            self.on_failure()
        raise StorageError(str(job.fault)) from job.fault

    def _run_job(self, number: int) -> None:
        """Run a job on aiosqlite's thread. A write takes the other waiting writes with it."""
        job = self._waiting.pop(number, None)
        if job is None:  # an earlier write took it
            return
        batch = [job]
        try:
            if job.writes:
                # A copy, since the event loop may add a job meanwhile.
                others = [key for key, other in self._waiting.copy().items() if other.writes]
                batch += [self._waiting.pop(key) for key in others[: _MOST_A_COMMIT - 1]]
                _commit_together(self._connection, batch)
            else:
                job.result = job.work(self._connection)
        except BaseException as error:
            for failed in batch:
                failed.fault = error


def _commit_together(connection: sqlite3.Connection, jobs: list[_Job]) -> None:
    """Run the jobs in one transaction. One that fails is undone alone, unless the disk has failed."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for job in jobs:
            connection.execute("SAVEPOINT work")
            try:
                job.result = job.work(connection)
            except Exception as error:
                if not connection.in_transaction:  # SQLite has undone the others' work too
                    raise
                job.fault = error
                connection.execute("ROLLBACK TO work")
            connection.execute("RELEASE work")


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


def _daemon_worker(connection: sqlite3.Connection) -> aiosqlite.Connection:
    """Wrap a connection for aiosqlite, with a thread that does not keep the process alive.

    SQLite survives being cut off, so a program that never closes the bot should still be able to exit. A thread
    is a daemon if the thread that made it is one.
    """
    made: list[aiosqlite.Connection] = []
    maker = Thread(target=lambda: made.append(aiosqlite.Connection(lambda: connection, 64)), daemon=True)
    maker.start()
    maker.join()
    return made[0]


def _connect(path: Path) -> sqlite3.Connection:
    connection = None
    try:
        if path.is_dir():
            raise StorageError("it is a folder. Name a file in it.")
        must_be_ours(path) if path.exists() else make_private(path)
        # It is opened on this thread, and from then on used only on aiosqlite's.
        connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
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
