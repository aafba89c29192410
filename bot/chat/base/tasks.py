"""Background work: one task for each key, and the waits between tries."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable

import aiohttp
import discord

from bot.sharing.queues import Owner, on_behalf_of

log = logging.getLogger(__name__)

NETWORK_FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_LONGEST_WAIT = 300
TOO_LARGE = 413
# The numbers are from the JSON error codes in Discord's documentation of August 2026.
_BAD_FILE = (20009, 30015, 40005, 50045, 50046, 50110, 50123)
_UPLOADS_REFUSED = (*_BAD_FILE, 50013, 400001)  # 50013 may be for want of Attach Files
BLOCKED_WORDS = (20031, 200000, 200001, 240000)  # by AutoMod, or by Discord's own filters
BAD_MESSAGE = (*_BAD_FILE, 50006, 50035, 50109)
# What will be refused again until somebody mends it. Limits of rate, and "try again later", are not among them.
_LASTING = {
    *BLOCKED_WORDS,
    *BAD_MESSAGE,
    *(
        10002,
        10003,
        10004,
        10007,
        10008,
        10013,
    ),  # no such application, channel, server, member, message or user
    *(20001, 20012, 50001, 50013, 160002),  # no access, or no permission
    *(20024, 40002, 40007, 50009, 50055, 50095, 50178, 60003),  # the server will not have this bot
    *(40058, 50003, 50008, 50024),  # the wrong kind of channel
    *(30033, 50083, 160004, 160005),  # a thread that is full, shut or already made
    *(50007, 50033, 50278),  # closed DMs
    *(10015, 10062, 40060, 40094, 50027),  # an interaction that has expired, or has had all its answers
    *(50005, 50021, 50068),  # a message that may not be edited
}


def is_transient(error: Exception) -> bool:
    """Say whether a failed request is worth trying again.

    Discord bans an address that keeps repeating what it has refused. But a 4xx may also be Cloudflare's, or a
    passing limit, so only the codes that are known to last are final.
    """
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status != TOO_LARGE and error.code not in _LASTING


def refuses_uploads(error: Exception) -> bool:
    """Say whether the same message might be taken without its files."""
    return isinstance(error, discord.HTTPException) and (
        error.status == TOO_LARGE or error.code in _UPLOADS_REFUSED
    )


class Tasks:
    """Runs background work, one task for each key.

    A task exists only while it has work, and one that fails takes no other with it.
    """

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._again: set[Hashable] = set()
        self._admitted: set[asyncio.Task[object]] = set()
        self._stopped = False

    def admit(self) -> bool:
        """Have `stop` wait for the present task too. Once stopping has begun, it must not start its work."""
        if not self._stopped and (task := asyncio.current_task()):
            self._admitted.add(task)
            task.add_done_callback(self._admitted.discard)
        return not self._stopped

    def is_running(self, key: Hashable) -> bool:
        return key in self._running

    def start(self, key: Hashable, work: Callable[[], Awaitable[object]], *, again: bool = False) -> None:
        """Start `work` unless its key is running.

        If it is, `again` has it run once more, for what it may have just missed.
        """
        if key in self._running:
            if again:
                self._again.add(key)
        elif not self._stopped:
            self._running[key] = asyncio.create_task(self._run(key, work))

    async def _run(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        try:
            with on_behalf_of(Owner()):  # not of whoever happened to start it
                await work()
                while key in self._again:
                    self._again.discard(key)
                    await work()
        except Exception:
            log.exception("%s failed", key)
        finally:
            self._again.discard(key)
            del self._running[key]

    async def wait_for(self, keys: Iterable[Hashable], seconds: float) -> None:
        if tasks := [self._running[key] for key in keys if key in self._running]:
            await asyncio.wait(tasks, timeout=seconds)

    async def finish(self) -> None:
        while self._running:
            await asyncio.wait(list(self._running.values()))

    async def stop(self, grace: float) -> None:
        self._stopped = True
        if tasks := [*self._running.values(), *self._admitted]:
            await asyncio.wait(tasks, timeout=grace)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


class Backoff:
    """Spaces out retries for each key.

    After a failure the next tick may try again; then the wait doubles from 2 seconds to 5 minutes.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._failed: dict[int, tuple[int, float]] = {}

    def failed(self, key: int) -> None:
        self._failed[key] = self._failed.get(key, (0, 0))[0] + 1, self._now()

    def succeeded(self, key: int) -> None:
        self._failed.pop(key, None)

    def allows(self, key: int) -> bool:
        times, failed_at = self._failed.get(key, (0, 0))
        wait = min(2 ** min(times - 1, 10), _LONGEST_WAIT)
        # The clock may have been set back.
        return times < 2 or not failed_at <= self._now() < failed_at + wait

    def waiting(self) -> list[int]:
        return list(self._failed)
