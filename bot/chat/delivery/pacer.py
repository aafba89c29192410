"""Space out a crowd's messages, so that they fill Discord's limit without running into it.

Discord bans an address that is told to wait 10,000 times in ten minutes. And messages that were told to wait all
come back at once, which holds up commands.
"""

import time
from collections.abc import Callable

PER_SECOND = 48  # of Discord's 50, which leaves some for replies
BURST = 16


class Pacer:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._latest = now, float("-inf")

    def book(self) -> float:
        """Take the next place in the stream, and return the seconds until it comes."""
        now = self._now()
        self._latest = max(self._latest + 1 / PER_SECOND, now - (BURST - 1) / PER_SECOND)
        return max(0, self._latest - now)
