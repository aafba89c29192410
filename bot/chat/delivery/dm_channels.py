"""Open players' DM channels a few at a time. Discord blocks, or flags, a bot that opens many at once."""

import asyncio

import discord

from bot.chat.delivery.pacer import Pacer

# Discord publishes no figure. These have a league of 64 briefed within half a minute.
AT_ONCE, PER_SECOND = 8, 2
REST = 30  # seconds for which none is opened after Discord has complained
_TOO_FAST = 40003


class DMChannels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._pacer = Pacer(per_second=PER_SECOND, burst=AT_ONCE)
        self._queue = (
            asyncio.Lock()
        )  # places are booked one at a time, so that a rest holds back all who wait

    async def of(self, user_id: int, dm_id: int | None) -> discord.PartialMessageable:
        """Return a player's DM channel. It needs opening only if its id is not known."""
        dm_id = dm_id or await self._open(user_id)
        return self._client.get_partial_messageable(dm_id, type=discord.ChannelType.private)

    async def _open(self, user_id: int) -> int:
        async with self._queue:
            await asyncio.sleep(self._pacer.book())
        try:
            return (await self._client.create_dm(discord.Object(user_id))).id
        except discord.HTTPException as error:
            if error.code == _TOO_FAST:
                self._pacer.hold(REST)
            raise
