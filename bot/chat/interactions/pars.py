"""Start the work on a par, and keep its progress shown in the answer to the command that asked for it."""

import asyncio
from functools import partial

from bot.chat.base.failures import error_message
from bot.chat.interactions.context import game_here
from bot.chat.interactions.responses import Interaction, caller, rewrite
from bot.sharing.queues import Owner, on_behalf_of
from bot.umpire.model.messages import Message
from bot.umpire.service import pars
from rules.base.errors import Refusal


async def ask_for_par(interaction: Interaction, name: str | None) -> str:
    client, guild_id = interaction.client, interaction.guild_id or 0
    game = await game_here(interaction)
    asked = await client.umpire.db.read(pars.request, guild_id, caller(interaction), name, game)
    key, command = ("par", interaction.user.id), asyncio.current_task()
    if client.tasks.is_running(key):
        raise Refusal("I am still working out the last par that you asked for. Ask again when it is done.")
    assert command
    client.tasks.start(key, partial(_work, interaction, asked, command))
    return pars.progress(asked)


async def _work(interaction: Interaction, asked: pars.Request, command: asyncio.Task[object]) -> None:
    async def show(text: str) -> None:
        await rewrite(interaction, Message(text=text))

    await asyncio.wait([command])  # or its own answer might overwrite a later one
    try:
        with on_behalf_of(Owner(asked.guild_id, interaction.user.id)):
            await show(await pars.work_out(interaction.client.umpire, asked, show))
    except Exception as error:
        await rewrite(interaction, error_message(error))
