"""Route a button, menu or submitted form to its handler by its id alone, so that all survive a restart."""

from typing import Any

from bot.chat.components import (
    account,
    campaign,
    checkup,
    club,
    details,
    drill,
    orders,
    pictures,
    practice,
    rulings,
    seats,
    tabletop,
    unreadable,
    uploads,
)
from bot.chat.components.handlers import Handler
from bot.chat.interactions.responses import Interaction, refuse
from bot.umpire.model.messages import read_action
from rules.base.errors import Refusal

VERB_TABLES: tuple[dict[str, Handler], ...] = (
    account.VERBS,
    campaign.VERBS,
    checkup.VERBS,
    club.VERBS,
    details.VERBS,
    drill.VERBS,
    orders.VERBS,
    pictures.VERBS,
    practice.VERBS,
    rulings.VERBS,
    seats.VERBS,
    tabletop.VERBS,
    unreadable.VERBS,
    uploads.VERBS,
)
_HANDLERS = {verb: handler for verbs in VERB_TABLES for verb, handler in verbs.items()}


async def on_component(interaction: Interaction) -> None:
    data: Any = interaction.data
    action = read_action(data.get("custom_id", ""))
    if action and action.verb in _HANDLERS:
        await _HANDLERS[action.verb](interaction, action)
    else:
        await refuse(interaction, Refusal("That button is not one of mine, so nothing was changed."))
