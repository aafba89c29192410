"""Handle the buttons about a player himself: his reminders, his signals, his link to the chart and his stored data."""

from bot.chat.components.handlers import Handler, in_place, privately, saying
from bot.chat.interactions.responses import Answer, Interaction, caller
from bot.umpire.actions.asks import MUTED
from bot.umpire.model.messages import Action
from bot.umpire.service import invitations, privacy
from storage import players


async def _quiet(interaction: Interaction, action: Action) -> Answer:
    await interaction.client.umpire.db.write(players.set_reminders, interaction.user.id, False)
    return "Your reminders are off. `/games reminders: True` turns them on again."


async def _mute(interaction: Interaction, action: Action) -> Answer:
    await interaction.client.umpire.db.write(players.set_signals, interaction.user.id, False)
    return MUTED


async def _open_chart(interaction: Interaction, action: Action) -> Answer:
    return await invitations.invite(interaction.client.umpire, action.game, interaction.user.id)


VERBS: dict[str, Handler] = {
    "open-chart": privately(_open_chart),
    "quiet": privately(_quiet),
    "mute": privately(_mute),
    "copy": privately(
        lambda interaction, _: privacy.copy_for(interaction.client.umpire, interaction.user.id)
    ),
    "ask-forget": privately(saying(privacy.ASK_FORGET)),
    "forget": in_place(lambda interaction, _: privacy.forget(interaction.client.umpire, caller(interaction))),
}
