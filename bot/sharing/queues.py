"""Decide whose work goes next: each server in turn, and within it each member in turn."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Owner(NamedTuple):
    """Whose share some work comes out of: whoever asked for it, or else whoever opened its game."""

    server: int = 0
    member: int = 0
    prompt: bool = False  # whether someone is waiting for it

    @property
    def account(self) -> int:
        """A member has one account in all servers. Work that is no member's is its server's."""
        return self.member or self.server


_NOBODY = Owner()
_owner = ContextVar("owner", default=_NOBODY)
present_owner = _owner.get


@contextmanager
def on_behalf_of(owner: Owner) -> Iterator[None]:
    token = _owner.set(owner)
    try:
        yield
    finally:
        _owner.reset(token)


class FairQueue:
    """A semaphore of so many `places`, of which one member may hold `each`. Prompt work goes first."""

    def __init__(self, places: int, each: int) -> None:
        self._free, self._each = places, each
        self._held: Counter[int] = Counter()
        # By promptness, server and account. Whoever is served goes to the end of his dict.
        self._waiting: dict[bool, dict[int, dict[int, deque[asyncio.Future[None]]]]] = {True: {}, False: {}}

    @property
    def in_use(self) -> int:
        return self._held.total()

    def waiting(self, owner: Owner) -> int:
        return sum(len(accounts.get(owner.account, ())) for accounts in self._waiting[owner.prompt].values())

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        """Wait for the present owner's turn, and hold a place."""
        owner, granted = present_owner(), asyncio.get_running_loop().create_future()
        accounts = self._waiting[owner.prompt].setdefault(owner.server, {})
        accounts.setdefault(owner.account, deque()).append(granted)
        self._grant()
        try:
            await granted
            yield
        finally:
            if not granted.cancelled():
                self._free += 1
                self._held -= Counter([owner.account])
                self._grant()

    def _grant(self) -> None:
        while self._free and (found := self._take_next()):
            account, granted = found
            if not granted.cancelled():
                self._free -= 1
                self._held[account] += 1
                granted.set_result(None)

    def _take_next(self) -> tuple[int, asyncio.Future[None]] | None:
        for servers in self._waiting.values():
            for server, accounts in servers.items():
                account = next((one for one in accounts if self._held[one] < self._each), None)
                if account is None:
                    continue
                line = accounts.pop(account)
                granted = line.popleft()
                if line:
                    accounts[account] = line
                del servers[server]
                if accounts:
                    servers[server] = accounts
                return account, granted
        return None
