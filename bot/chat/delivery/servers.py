"""Give the club what it needs of Discord: members' names, threads, and word that a message has gone."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.chart.lettering import legible
from bot.chat.base.members import GONE
from bot.chat.base.requests import wait_at_most
from bot.chat.base.tasks import NETWORK_FAULTS, is_transient
from bot.chat.delivery.sender import DELIVERY_WAIT, Sender
from bot.club.secretary import Unreachable

_UNNAMED = "A member"

_UNKNOWN_CHANNEL, _TOO_MANY_THREADS = 10003, 160006
_ROLL_WAIT, A_ROLL = 2, 100  # seconds, and the most members that the gateway answers for at once
_NAMES_WAIT = 20  # seconds, after which a picture is drawn with the names that have come
_AT_ONCE = 8
_LONGEST_NAME = 100  # of a thread


async def _name(guild: discord.Guild, user_id: int) -> str | None:
    try:
        member = await guild.fetch_member(user_id)
    except NETWORK_FAULTS as error:
        return None if getattr(error, "code", 0) in GONE else _UNNAMED
    # A user name is plain letters, so it can be drawn when his own choice cannot.
    return await asyncio.to_thread(legible, member.display_name, member.name)


async def names_in(client: discord.Client, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
    """Fetch members' names for a picture. They are never stored."""
    names, guild, room = (
        dict.fromkeys(user_ids, _UNNAMED),
        client.get_guild(guild_id),
        asyncio.Semaphore(_AT_ONCE),
    )

    async def fetch(guild: discord.Guild, user_id: int) -> None:
        async with room:
            names[user_id] = await _name(guild, user_id) or "a former member"

    if guild:
        with suppress(TimeoutError):
            await wait_at_most(_NAMES_WAIT, asyncio.gather(*(fetch(guild, user) for user in names)))
    return dict(names)  # a late answer still writes to the original


async def departed(guild: discord.Guild | None, user_ids: list[int]) -> set[int]:
    """Return which of at most `A_ROLL` users have left a server. If the gateway does not answer, none has."""
    if guild and user_ids:
        with suppress(*NETWORK_FAULTS, discord.DiscordException, RuntimeError):
            asked = guild.query_members(user_ids=user_ids, limit=A_ROLL, cache=False)
            return {*user_ids} - {member.id for member in await wait_at_most(_ROLL_WAIT, asked)}
    return set()


class Servers:
    def __init__(self, client: discord.Client, sender: Sender) -> None:
        self._client, self._sender = client, sender

    def _guild(self, guild_id: int) -> discord.Guild:
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            raise Unreachable(f"server {guild_id} is not available")
        return guild

    async def name(self, guild_id: int, user_id: int) -> str | None:
        return await _name(self._guild(guild_id), user_id)

    async def thread(self, guild_id: int, channel_id: int, name: str, mark: str, since: int) -> int | None:
        guild, me = self._guild(guild_id), self._client.user and self._client.user.id
        # One may have been opened just before a kill. The gateway has told us of it since.
        for thread in guild.threads:
            ours = (thread.parent_id, thread.owner_id) == (channel_id, me)
            if ours and thread.id > since and thread.name.endswith(mark):
                return thread.id
        channel = guild.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None
        try:
            made = await channel.create_thread(
                name=name[: _LONGEST_NAME - len(mark)] + mark,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=10080,
            )
        except NETWORK_FAULTS as error:
            if is_transient(error) and getattr(error, "code", 0) != _TOO_MANY_THREADS:
                raise Unreachable(f"no thread was opened: {type(error).__name__}") from error
            return None
        return made.id

    async def is_deleted(self, guild_id: int, channel_id: int) -> bool:
        guild = self._guild(guild_id)
        try:
            if guild.get_channel_or_thread(channel_id) is None:  # nor is an archived thread in the cache
                await guild.fetch_channel(channel_id)
        except NETWORK_FAULTS as error:
            if is_transient(error):
                raise Unreachable(f"no answer about a channel: {type(error).__name__}") from error
            return getattr(error, "code", 0) == _UNKNOWN_CHANNEL
        return False

    async def deliver(self, channel_id: int) -> None:
        await self._sender.flush([channel_id], DELIVERY_WAIT)
