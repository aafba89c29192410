"""Make a change to the club from an interaction, and work out which channels its sender can see."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.chat.base.tasks import NETWORK_FAULTS
from bot.chat.interactions.responses import Interaction, caller
from bot.club.actions.challenges import Asking
from rules.base.errors import Refusal

_P = ParamSpec("_P")
_T = TypeVar("_T")


async def in_club(
    interaction: Interaction,
    work: Callable[Concatenate[Connection, Asking, _P], _T],
    *args: _P.args,
    **named: _P.kwargs,
) -> _T:
    """Run `work` in one transaction, for the server that the interaction came from."""
    if interaction.guild_id is None:
        raise Refusal("That works only in a server.")
    client = interaction.client
    asking = Asking(
        caller(interaction), interaction.guild_id, interaction.channel_id or 0, client.umpire.now()
    )
    return await client.secretary.write(work, asking, *args, **named)


def must_be_able_to_post(place: object, rights: discord.Permissions) -> None:
    """Refuse to move anything to where its mover has only the right to use commands."""
    in_thread = isinstance(place, discord.app_commands.AppCommandThread | discord.Thread)
    if not (rights.view_channel and (rights.send_messages_in_threads if in_thread else rights.send_messages)):
        raise Refusal("You can move a game only to a channel where you may post yourself.")


def plainly_sees(interaction: Interaction, channel_id: int) -> bool:
    """Say whether the sender can see a channel, from the cache alone. If that would take a request, he cannot."""
    guild, member = interaction.guild, interaction.user
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if channel_id == interaction.channel_id or channel is None or not isinstance(member, discord.Member):
        return channel_id == interaction.channel_id
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return False
    allowed = channel.permissions_for(member)
    private = isinstance(channel, discord.Thread) and channel.is_private()
    return allowed.view_channel and (allowed.manage_threads or not private)


async def can_see(interaction: Interaction, channel_id: int) -> bool:
    """Say whether the sender can see a channel, asking Discord if need be. In doubt, he cannot."""
    guild, member = interaction.guild, interaction.user
    if channel_id == interaction.channel_id:
        return True
    if guild is None or not isinstance(member, discord.Member):
        return False
    try:
        # An archived thread is not in the cache.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        allowed = channel.permissions_for(member)
        if isinstance(channel, discord.Thread) and channel.is_private() and not allowed.manage_threads:
            await channel.fetch_member(member.id)
    except (*NETWORK_FAULTS, discord.ClientException):
        return False
    return allowed.view_channel
