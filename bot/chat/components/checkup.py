"""Handle the button, menu and form that finish a checkup."""

from bot.chat.base.message_args import text_in
from bot.chat.components import forms
from bot.chat.components.handlers import Handler, chosen, in_place
from bot.chat.interactions.findings import BY_HAND, Findings
from bot.chat.interactions.responses import Answer, Interaction, with_retries
from bot.umpire.model.messages import Action
from rules.base.errors import Refusal
from rules.orders.menus import Blank


async def _note(interaction: Interaction, action: Action) -> Answer:
    findings, step = Findings.read(text_in(interaction.message) if interaction.message else ""), action.detail
    if not findings.results or step not in BY_HAND:
        raise Refusal("That was only a sample. Use the controls under the answer to `/club checkup`.")
    if step == "button" or chosen(interaction) or any(forms.answers(interaction.data)):
        findings.results[step] = "ok"
    else:
        findings.failed(step, "it came back empty", "Send the text below in a bug report.")
    return findings.message()


async def _open_form(interaction: Interaction, action: Action) -> None:
    form = forms.form("Checkup", Action("checkup", detail="form"), [Blank("Type anything", "", "ahoy")])
    await with_retries(lambda: interaction.response.send_modal(form))


VERBS: dict[str, Handler] = {"checkup": in_place(_note), "checkup-form": _open_form}
