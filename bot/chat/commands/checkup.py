"""`/club checkup`, by which a host proves that the bot works in a channel of his server."""

from discord import app_commands

from bot.chat.interactions.checkup import Checkup
from bot.chat.interactions.responses import Answer, Interaction, caller, privately
from rules.base.errors import Refusal

_under_way: set[int] = set()  # servers


@app_commands.command(description="Test all that a game needs in this channel; for those with Manage Server")
@privately
async def checkup(interaction: Interaction) -> Answer:
    guild = interaction.guild
    if guild is None or not caller(interaction).manager:
        raise Refusal("A checkup is for a member with Manage Server, in one of that server's channels.")
    if guild.id in _under_way:
        raise Refusal("A checkup is already under way in this server. Wait for its answer.")
    _under_way.add(guild.id)
    try:
        return (await Checkup(interaction, guild).run()).message()
    finally:
        _under_way.discard(guild.id)
