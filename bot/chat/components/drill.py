"""Handle the gunnery drill's buttons and its form."""

from bot.chat.components import forms
from bot.chat.components.handlers import Handler, in_place, privately
from bot.chat.interactions.responses import Answer, Interaction, Response, with_retries
from bot.umpire.model.messages import Action
from bot.umpire.service.drill import Drill, page
from rules.orders.menus import Blank


async def _show(interaction: Interaction, drill: Drill) -> Answer:
    client = interaction.client
    shown = await page(client.umpire.db, interaction.user.id, drill, client.umpire.now())
    return Response(shown.message, [await client.renderer.drawn("drill.png", shown.scene)])


async def _ask(interaction: Interaction, action: Action) -> None:
    form = forms.form("Gunnery drill", action._replace(verb="range"), [Blank("The range, in yards", "", "")])
    await with_retries(lambda: interaction.response.send_modal(form))


async def _answer(interaction: Interaction, action: Action) -> Answer:
    return await _show(interaction, Drill.named_by(action).answered("".join(forms.answers(interaction.data))))


VERBS: dict[str, Handler] = {
    "drill": privately(lambda interaction, _: _show(interaction, Drill.new())),
    "ask-range": _ask,
    "range": in_place(_answer),
}
