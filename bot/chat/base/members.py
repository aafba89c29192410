"""Unseat whoever has left a game's server.

Discord announces that only to a bot with a privileged intent, so we ask, at the moments when it matters.
"""

import asyncio
import logging
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.chat.base.requests import wait_at_most
from bot.chat.base.tasks import NETWORK_FAULTS
from bot.umpire.actions import consent, consulting, seating
from bot.umpire.model.game import Game
from bot.umpire.service.umpire import Locks, Umpire
from bot.umpire.turns.schedule import is_closing
from rules.base.errors import Refusal
from storage import games, owners

log = logging.getLogger(__name__)

TRUSTED = 600  # seconds for which an answer is good, where little hangs on it
_WAIT = 3  # seconds, after which a player counts as present
_AT_ONCE = 8
_MOST_REMEMBERED = 10_000
GONE = (10007, 10013)  # Unknown Member and Unknown User. No other error says that he has left
_WORTH_A_ROLL = 10  # players; the gateway takes only two requests a second, so a few are asked about singly
_A_ROLL = 100  # the most that the gateway answers for at once


class _Roll(NamedTuple):
    called_at: float
    present: set[int]


class Members:
    def __init__(self, client: discord.Client, umpire: Umpire) -> None:
        self._client, self._umpire = client, umpire
        self._asked: dict[tuple[int, int], float] = {}
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._rolls: dict[int, _Roll] = {}  # each server's latest
        self._calling = Locks()

    async def before_ruling(self, game_id: int, caller_id: int) -> None:
        """Check all whose consent a command may need. An onlooker's commands cannot make us ask again and again."""
        game = await self._umpire.load_unchecked(game_id)  # the command itself reads the battle
        others = consent.people_in(game) - {caller_id}
        involved = caller_id in consent.people_in(game) or caller_id == game.row.referee_id
        await self._check(game, others, afresh=others if involved else ())

    async def before_turn(self, game_id: int) -> None:
        """Check a game's people if its turn is about to close, so that no order of one who has left is played."""
        with suppress(Refusal):  # the game is gone or cannot be read, which is for the umpire to deal with
            game = await self._umpire.load(game_id)
            if is_closing(game):
                heard = consulting.players_in(seat for seat in game.captains() if not game.owes_orders(seat))
                await self._check(game, consent.people_in(game) - await self._roll(game), afresh=heard)

    async def _roll(self, game: Game) -> set[int]:
        """Return some who are known to have been in the server once a game's deadline had passed.

        When many games close together, the gateway vouches for a hundred players at a time, which takes none of the
        requests that their reports need. Asking for members by id needs no privileged intent.
        """
        guild, deadline = self._client.get_guild(game.row.guild_id), game.row.deadline
        if guild is None or deadline is None or game.now < deadline:
            return set()
        async with self._calling[guild.id]:
            now = self._umpire.now()
            self._rolls = {key: one for key, one in self._rolls.items() if 0 <= now - one.called_at < TRUSTED}
            if (roll := self._rolls.get(guild.id)) and deadline <= roll.called_at:
                return roll.present
            users = await self._umpire.db.read(owners.players_past_deadline, guild.id, now)
            if len(users) < _WORTH_A_ROLL:
                return set()
            roll = self._rolls[guild.id] = _Roll(now, set())
            # Whoever is not vouched for, for whatever reason, is asked about singly.
            with suppress(*NETWORK_FAULTS, discord.DiscordException, RuntimeError):
                for start in range(0, len(users), _A_ROLL):
                    some = users[start : start + _A_ROLL]
                    query = guild.query_members(user_ids=some, limit=_A_ROLL, cache=False)
                    roll.present.update(member.id for member in await wait_at_most(_WAIT, query))
            return roll.present

    async def after_dm(self, user_id: int) -> None:
        """Check a player who has written from outside any server. His answer has not waited for this."""
        for game_id, guild_id in await self._umpire.db.read(games.servers_of_player, user_id):
            if self._is_stale(guild_id, user_id) and await self._has_left(guild_id, user_id):
                with suppress(Refusal):  # one that cannot be read must not shield his other games
                    await self._umpire.act(game_id, seating.depart, user_id)

    async def _check(self, game: Game, users: Collection[int], afresh: Collection[int]) -> None:
        guild_id = game.row.guild_id
        doubtful = [user for user in users if user in afresh or self._is_stale(guild_id, user)]
        answers = await asyncio.gather(*(self._has_left(guild_id, user) for user in doubtful))
        for user_id, left in zip(doubtful, answers, strict=True):
            if left:
                await self._umpire.act(game.row.id, seating.depart, user_id)

    def _is_stale(self, guild_id: int, user_id: int) -> bool:
        return not 0 <= self._umpire.now() - self._asked.get((guild_id, user_id), 0) < TRUSTED

    async def _has_left(self, guild_id: int, user_id: int) -> bool:
        guild, now = self._client.get_guild(guild_id), self._umpire.now()
        if guild is None:
            return False
        if len(self._asked) > _MOST_REMEMBERED:
            self._asked.clear()
        self._asked[guild_id, user_id] = now
        try:
            await wait_at_most(_WAIT, self._fetch(guild, user_id, time.monotonic() + _WAIT))
        except NETWORK_FAULTS as error:
            if getattr(error, "code", 0) in GONE:
                self._asked.pop((guild_id, user_id), None)  # so that his other games find out too
                return True
            log.debug("no answer on whether %d is in server %d: %s", user_id, guild_id, type(error).__name__)
        return False

    async def _fetch(self, guild: discord.Guild, user_id: int, wanted_until: float) -> None:
        async with self._room:
            if (
                time.monotonic() < wanted_until
            ):  # or the questions that were given up would hold back new ones
                await guild.fetch_member(user_id)
