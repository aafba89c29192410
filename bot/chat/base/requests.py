"""Wait a limited time for a request to Discord, without cancelling it.

discord.py holds back every request while one sleeps out a global rate limit, and lets them go only when that one
wakes. If it were cancelled in its sleep, the bot would never be heard again. So no code may put `asyncio.timeout`,
`wait_for` or a task group around a request: `wait_at_most` gives up the wait, and leaves the request to finish.
"""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

_T = TypeVar("_T")

_under_way: set[asyncio.Future[Any]] = set()  # the event loop keeps only weak references to its tasks


async def wait_at_most(seconds: float, requests: Awaitable[_T]) -> _T:
    """Return the result of `requests`, or raise `TimeoutError` and let them run on unheard."""
    task = asyncio.ensure_future(requests)
    _under_way.add(task)
    task.add_done_callback(_forget)
    done, _ = await asyncio.wait([task], timeout=seconds)
    if not done:
        raise TimeoutError
    return task.result()


def _forget(task: asyncio.Future[Any]) -> None:
    _under_way.discard(task)
    if not task.cancelled():
        task.exception()  # or asyncio would log the failure of a request that nobody is waiting for
