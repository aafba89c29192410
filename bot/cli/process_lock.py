"""Keep a database to one process with a lock file, and show that the bot is alive with a heartbeat file."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from storage.files import beside

LONGEST_SILENCE = 90  # seconds; longer than any routine reconnection to Discord


@contextmanager
def lock_database(database: Path) -> Iterator[None]:
    """Hold the database's lock file, or refuse if another process has it.

    The system lets the lock go however its process ends.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(beside(database, ".lock"), timeout=0, mode=0o600)
    try:
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise Refusal(
            f"Weather Gage is already running on {escape_markdown(str(database))}. Stop that one first."
        ) from None
    except OSError as error:
        raise Refusal(
            f"Cannot write in {escape_markdown(str(database.parent))}: {error.strerror}. "
            "Set `WEATHERGAGE_DATABASE` to a file in a folder of your own."
        ) from None
    try:
        yield
    finally:
        lock.release()


def mark_heartbeat(database: Path, *, alive: bool) -> None:
    heartbeat = beside(database, ".alive")
    with suppress(OSError):  # which then shows as a failing health check
        if alive:
            heartbeat.touch(0o600)
        else:
            heartbeat.unlink()


def has_heartbeat(database: Path) -> bool:
    try:
        return time.time() - beside(database, ".alive").stat().st_mtime < LONGEST_SILENCE
    except OSError:
        return False
