"""Build the handler of a verb from the work that it does and the way that it answers."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.chat.interactions.responses import Answer, Interaction, answer_in_place, answer_privately, caller
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Action
from rules.base.errors import Refusal
from storage import restores

Work = Callable[[Interaction, Action], Awaitable[Answer]]
Handler = Callable[[Interaction, Action], Awaitable[None]]


def privately(work: Work) -> Handler:
    """Answer in a new private message. For a button that others see, or whose message should stay."""
    return lambda interaction, action: answer_privately(
        interaction, lambda: _unless_undone(work, interaction, action)
    )


def in_place(work: Work) -> Handler:
    """Replace the private message that the button is on with the answer."""
    return lambda interaction, action: answer_in_place(
        interaction, lambda: _unless_undone(work, interaction, action)
    )


async def _unless_undone(work: Work, interaction: Interaction, action: Action) -> Answer:
    if action.round and await interaction.client.umpire.db.read(
        restores.is_undone, action.game, action.round
    ):
        raise Refusal(
            "That button is from play that was undone when the host restored a backup, so nothing was changed. "
            "Use the newest message."
        )
    return await work(interaction, action)


def saying(answer: Answer) -> Work:
    """Make work that does nothing but give a fixed answer."""

    async def say(interaction: Interaction, action: Action) -> Answer:
        return answer

    return say


def on_game(work: Callable[[Game, Caller, Action], Answer]) -> Work:
    """Make work that runs on the game which the button names, in one transaction."""
    return lambda interaction, action: interaction.client.umpire.act_in_thread(
        action.game, work, caller(interaction), action
    )


def on_seats(work: Callable[[Game, Caller, Action], Answer]) -> Work:
    """Do as `on_game` does, once those who have left the server are out of their seats."""

    async def act(interaction: Interaction, action: Action) -> Answer:
        await interaction.client.members.before_ruling(action.game, interaction.user.id)
        return await on_game(work)(interaction, action)

    return act


def chosen(interaction: Interaction) -> str:
    """Return the value chosen in a menu, or "" for a button."""
    data: Any = interaction.data
    return str(next(iter(data.get("values", ())), ""))
