"""What the commands and buttons for a real table share: where they are used, the dice, and answering in public."""

import re
from collections.abc import Sequence
from random import SystemRandom

from bot.chat.interactions.responses import Interaction, Response
from bot.umpire.model.messages import Message
from bot.umpire.service import tabletop
from rules.core.tabletop import TableAction
from rules.dice.loose import LooseDice
from rules.play.tabletop import Tabletop, When
from storage.rows import Place

DICE = LooseDice(SystemRandom())


def place_of(interaction: Interaction) -> Place:
    """Say whose the table is. Where the bot is only a guest, by a user's own install, it is nobody's."""
    guild_id, channel_id, now = (
        interaction.guild_id,
        interaction.channel_id or 0,
        interaction.client.umpire.now(),
    )
    if guild_id is None:
        return Place(
            channel_id, None, None if interaction.context.private_channel else interaction.user.id, now
        )
    guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    return Place(channel_id, None if guest else guild_id, None, now)


async def enter(
    interaction: Interaction, actions: Sequence[TableAction], when: When = None, seen: int | None = None
) -> Response:
    db = interaction.client.umpire.db
    return Response(
        await db.write(tabletop.enter, place_of(interaction), actions, DICE, when, seen), public=True
    )


async def show(interaction: Interaction) -> Response:
    message = await interaction.client.umpire.db.read(tabletop.show, interaction.channel_id or 0)
    return Response(message, public=True)


async def undo(interaction: Interaction, seen: int | None = None) -> Response:
    message = await interaction.client.umpire.db.write(tabletop.undo, interaction.channel_id or 0, seen)
    return Response(message, public=True)


async def with_cards(interaction: Interaction, message: Message, table: Tabletop) -> Response:
    return Response(message, await interaction.client.renderer.ship_cards(table), public=True)


def turrets_in(typed: str) -> tuple[str, ...]:
    return tuple(
        word for word in re.findall(r"\w+", typed[:100].upper()) if word not in ("AND", "TURRET", "TURRETS")
    )
