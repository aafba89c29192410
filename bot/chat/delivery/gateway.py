"""Keep track of whether players' orders can reach the bot, so that no deadline passes while they cannot.

A dead connection looks open until discord.py misses its heartbeats, which takes a minute. But the gateway delivers in
order: once it has answered something that was asked after a deadline, all that was sent in time has arrived.
"""

import logging
import math
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.chat.base.requests import wait_at_most
from bot.chat.base.tasks import NETWORK_FAULTS, Tasks
from bot.umpire.service.umpire import Umpire

log = logging.getLogger(__name__)

OUTAGE = 60  # seconds off the gateway; Discord's routine reconnections are far shorter
ANSWER_WAIT = 5  # seconds
_ASKING = "asking the gateway"


class _Question(NamedTuple):
    asked_at: float
    latencies: dict[int, float]  # of each shard's last heartbeat before it


async def ask_gateway(guild: discord.Guild, user_id: int) -> None:
    """Have a server's shard answer something. Asking for a member by id needs no privileged intent."""
    await wait_at_most(ANSWER_WAIT, guild.query_members(user_ids=[user_id], cache=False))


class Gateway:
    def __init__(self, client: discord.AutoShardedClient, umpire: Umpire, tasks: Tasks) -> None:
        self._client, self._umpire, self._tasks = client, umpire, tasks
        self._offline: dict[int, float] = {}  # each shard that has lost the gateway, and since when
        self._unanswered: _Question | None = None  # the first since it was last heard from
        umpire.heard_at = -math.inf

    @property
    def connected(self) -> bool:
        return not self._offline

    def lost(self, shard_id: int) -> None:
        since = self._unanswered.asked_at if self._unanswered else self._umpire.now()
        self._offline.setdefault(shard_id, since)

    def regained(self, shard_id: int, *, resumed: bool) -> None:
        away_since = self._offline.pop(shard_id, math.inf if resumed else -math.inf)
        self._unanswered = None
        if self._umpire.now() - away_since > OUTAGE:
            self.note_outage()

    def note_outage(self) -> None:
        """Have every deadline that has passed by now extended."""
        self._umpire.back_at = self._umpire.now()

    async def heard_since(self, moment: float) -> bool:
        """Say whether the gateway has been heard from since a moment, asking it if need be. Games share a question."""
        if self._umpire.heard_at > self._umpire.now():  # the clock has been set back
            self._umpire.heard_at = -math.inf
        if self._umpire.heard_at < moment and self.connected:
            self._tasks.start(_ASKING, self._ask)
            await self._tasks.wait_for([_ASKING], ANSWER_WAIT)
        return self._umpire.heard_at >= moment

    async def _ask(self) -> None:
        question = _Question(self._umpire.now(), dict(self._client.latencies))
        first = self._unanswered = self._unanswered or question
        if first is not question and _have_beaten(first.latencies, question.latencies):
            self._hear(first)
            return
        with suppress(*NETWORK_FAULTS, discord.DiscordException, RuntimeError):
            for guild in self._one_for_each_shard():
                await ask_gateway(guild, self._client.user.id if self._client.user else 0)
            self._hear(question)
            return
        if first is question:
            log.warning("the gateway does not answer; no deadline passes until it is heard from")

    def _one_for_each_shard(self) -> list[discord.Guild]:
        available_last = sorted(self._client.guilds, key=lambda guild: not guild.unavailable)
        return list({guild.shard_id: guild for guild in available_last}.values())

    def _hear(self, question: _Question) -> None:
        if self.connected:
            self._umpire.heard_at, self._unanswered = question.asked_at, None


def _have_beaten(before: dict[int, float], after: dict[int, float]) -> bool:
    """Say whether each shard has had a heartbeat answered meanwhile, which does as well as an answer to a question."""
    return bool(after) and all(
        math.isfinite(now) and now != before.get(shard) for shard, now in after.items()
    )
