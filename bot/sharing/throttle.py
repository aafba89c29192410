"""Limit each user's rate of requests."""

import time
from collections.abc import Callable

from rules.base.errors import Refusal

BURST = 240
PER_SECOND = 2
_MOST_REMEMBERED = 10_000


class TooFast(Refusal):
    def __init__(self, *, told: bool) -> None:
        super().__init__(
            f"That was not taken: you may send {BURST} requests at once, and then {PER_SECOND} a second. "
            "Wait a minute, and send again whatever I have not answered."
        )
        self.told = told  # whether he has already heard this since he was last served


class Throttle:
    def __init__(self, now: Callable[[], float] = time.monotonic, scale: int = 1) -> None:
        """`scale` is how many of these requests count as one."""
        self._now, self._scale = now, scale
        self._paid_until: dict[int, float] = {}
        self._told: set[int] = set()

    def admit(self, user_id: int) -> None:
        now = self._now()
        paid_until = max(self._paid_until.get(user_id, now), now) + 1 / (PER_SECOND * self._scale)
        if paid_until > now + BURST / PER_SECOND:
            told = user_id in self._told
            self._told.add(user_id)
            raise TooFast(told=told)
        self._told.discard(user_id)
        self._paid_until[user_id] = paid_until
        if len(self._paid_until) > _MOST_REMEMBERED:
            self._paid_until = {user: until for user, until in self._paid_until.items() if until > now}
