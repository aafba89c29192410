"""Space out requests, so that they fill Discord's limits without running into them.

Discord bans an address that is told to wait 10,000 times in ten minutes. And messages that were told to wait all
come back at once, which holds up commands.
"""

import time
from collections.abc import Callable

PER_SECOND = 48  # of Discord's 50, which leaves some for replies
BURST = 16


class Pacer:
    def __init__(
        self, now: Callable[[], float] = time.monotonic, *, per_second: float = PER_SECOND, burst: int = BURST
    ) -> None:
        self._now, self._latest = now, float("-inf")
        self._gap, self._burst = 1 / per_second, burst

    def book(self) -> float:
        """Take the next place in the stream, and return the seconds until it comes."""
        now = self._now()
        self._latest = max(self._latest + self._gap, now - (self._burst - 1) * self._gap)
        return max(0, self._latest - now)

    def hold(self, seconds: float) -> None:
        """Give no more places for a time."""
        self._latest = max(self._latest, self._now() + seconds)
