"""Answer an interaction within Discord's three seconds, privately unless the answer is meant for all."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeAlias

import discord

from bot.chat.base import message_args
from bot.chat.base.failures import error_message
from bot.chat.base.fitting import Post, fitted, without_files
from bot.chat.base.tasks import NETWORK_FAULTS, is_transient, refuses_uploads
from bot.chat.delivery.names import with_commanders, with_names
from bot.chat.interactions.base_client import BaseClient
from bot.chat.interactions.labels import as_values
from bot.sharing.queues import Owner, on_behalf_of
from bot.umpire.model.game import Caller
from bot.umpire.model.messages import Attachment, Message, mentioned
from rules.base.errors import Refusal
from storage.errors import StorageError

log = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction[BaseClient]
_P = ParamSpec("_P")
_TIMEOUT = 1.5  # seconds that work may take before its answer must be deferred
_RETRY_WAITS = (0.25, 1, 3)
_ALREADY_ANSWERED = 40060


class Response(NamedTuple):
    message: Message
    attachments: Sequence[Attachment] = ()
    public: bool = False
    more: Sequence[Message] = ()  # further private messages
    sequels: Iterable["Response"] = ()  # and those with files, each read only when its turn comes


Answer = Response | Message | str
_Command = Callable[Concatenate[Interaction, _P], Coroutine[Any, Any, None]]


def caller(interaction: Interaction) -> Caller:
    permissions, user = interaction.permissions, interaction.user
    names = user.name, user.global_name or "", user.display_name
    return Caller(user.id, interaction.id, permissions.manage_guild or permissions.administrator, names)


def _asker(interaction: Interaction) -> Owner:
    return Owner(interaction.guild_id or 0, interaction.user.id, prompt=True)


def privately(work: Callable[Concatenate[Interaction, _P], Awaitable[Answer]]) -> _Command[_P]:
    """Wrap a command whose answer only its sender sees. What the channel should know goes by the outbox."""

    @wraps(work)
    async def command(interaction: Interaction, /, *args: _P.args, **named: _P.kwargs) -> None:
        await answer_privately(interaction, lambda: _run(work, interaction, *args, **named))

    return command


def publicly(work: Callable[Concatenate[Interaction, _P], Awaitable[Answer]]) -> _Command[_P]:
    """Wrap a quick command whose `Response` says whether the whole channel sees it."""

    @wraps(work)
    async def command(interaction: Interaction, /, *args: _P.args, **named: _P.kwargs) -> None:
        task = asyncio.create_task(_attempt(interaction, lambda: _run(work, interaction, *args, **named)))
        if (await asyncio.wait([task], timeout=_TIMEOUT))[0]:
            await _answer_now(interaction, task.result()[0])
            return
        await with_retries(lambda: interaction.response.defer(ephemeral=True, thinking=True))
        response = (await task)[0]
        await _fill_in(interaction, response)
        if response.public:
            await _send(interaction, response, interaction.followup.send)

    return command


async def _run(
    work: Callable[Concatenate[Interaction, _P], Awaitable[Answer]],
    interaction: Interaction,
    /,
    *args: _P.args,
    **named: _P.kwargs,
) -> Answer:
    await as_values(interaction, named)
    return await work(interaction, *args, **named)


async def answer_privately(interaction: Interaction, work: Callable[[], Awaitable[Answer]]) -> None:
    if await with_retries(lambda: interaction.response.defer(ephemeral=True, thinking=True)):
        await _fill_in(interaction, (await _attempt(interaction, work))[0])


async def answer_in_place(interaction: Interaction, work: Callable[[], Awaitable[Answer]]) -> None:
    """Rewrite the private message whose button was pressed. A refusal leaves it as it was."""
    if await with_retries(interaction.response.defer):
        response, done = await _attempt(interaction, work)
        if done and interaction.message and interaction.message.flags.components_v2:
            # Discord never lets a layout become a plain message again.
            response = response._replace(message=response.message.model_copy(update={"sheet": True}))
        await (_fill_in(interaction, response) if done else _follow_up(interaction, response.message))


async def admitted(interaction: Interaction) -> bool:
    """Admit an interaction, or refuse it if the bot is shutting down. Shutting down waits for those admitted."""
    if interaction.client.tasks.admit():
        return True
    if interaction.type is not discord.InteractionType.autocomplete:
        await refuse(
            interaction, Refusal("I am shutting down, so that was not done. Try again when I am back.")
        )
    return False


async def refuse(interaction: Interaction, error: Exception) -> None:
    message = error_message(error)
    if interaction.response.is_done():
        await _follow_up(interaction, message)
    else:
        await _answer_now(interaction, Response(message))


async def _answer_now(interaction: Interaction, response: Response) -> None:
    """Give the first answer. Drawing, uploading or fetching a name may outlast the three seconds, so defer those."""
    message = response.message
    has_files = response.attachments or message.picture or message.figure or fitted(message).file
    if not has_files and (interaction.guild_id or not mentioned(message.words)):
        await _send(interaction, response, interaction.response.send_message)
    elif await with_retries(lambda: interaction.response.defer(ephemeral=not response.public, thinking=True)):
        await _fill_in(interaction, response)


async def with_retries(request: Callable[[], Awaitable[object]]) -> bool:
    """Make a request, retrying transient faults, and return whether Discord took it.

    discord.py itself retries only some.
    """
    for wait in (*_RETRY_WAITS, None):
        try:
            await request()
        except NETWORK_FAULTS as error:
            if getattr(error, "code", 0) == _ALREADY_ANSWERED:
                return True  # an earlier try arrived, and only its reply was lost
            if wait is None or not is_transient(error) or refuses_uploads(error):
                # Not the error's text, which for a network fault may hold the interaction's token.
                log.warning(
                    "an answer was not delivered: %s %s", type(error).__name__, getattr(error, "code", "")
                )
                break
            await asyncio.sleep(wait)
        else:
            return True
    return False


async def _attempt(interaction: Interaction, work: Callable[[], Awaitable[Answer]]) -> tuple[Response, bool]:
    try:
        interaction.client.throttle.admit(interaction.user.id)
        await interaction.client.settle(interaction.user.id, interaction.channel_id or 0)
        umpire = interaction.client.umpire
        with (
            on_behalf_of(_asker(interaction)),
            umpire.presence.awaiting(
                caller(interaction), in_server=interaction.guild_id is not None
            ) as pending,
        ):
            answer = await work()
            for game_id in list(pending.due):
                await umpire.run_due(game_id)
    except Exception as error:
        return Response(error_message(error)), False
    if isinstance(answer, str):
        answer = Message(text=answer)
    response = Response(answer) if isinstance(answer, Message) else answer
    return response._replace(more=[*response.more, *pending.news]), True


async def _show(
    interaction: Interaction,
    response: Response,
    request: Callable[[Post, Sequence[Attachment]], Awaitable[object]],
) -> None:
    """Make a request with a response and its files. The work is done by now, so if they cannot go, the words do."""
    client, message, files = interaction.client, response.message, list(response.attachments)
    with suppress(StorageError, *NETWORK_FAULTS), on_behalf_of(_asker(interaction)):
        if interaction.guild_id is None:
            message = await with_names(client, message, interaction.user.id)
        else:
            message = await with_commanders(client, message)
        files += await client.renderer.pictures(message, prompt=True)
    post = fitted(message)
    if not await with_retries(lambda: request(post, files)) and (files or post.file):
        words = without_files(post, more_lost=bool(response.attachments))
        await with_retries(lambda: request(words, ()))


async def _send(interaction: Interaction, response: Response, send: Callable[..., Awaitable[object]]) -> None:
    public = response.public
    await _show(
        interaction,
        response,
        lambda *parts: send(**message_args.to_send(*parts, public=public), ephemeral=not public),
    )


async def _fill_in(interaction: Interaction, response: Response) -> None:
    await _show(
        interaction,
        response,
        lambda *parts: interaction.edit_original_response(**message_args.to_edit(*parts)),
    )
    for sequel in response.sequels:
        await _send(interaction, sequel, interaction.followup.send)
    for message in response.more:
        await _follow_up(interaction, message)


async def rewrite(interaction: Interaction, message: Message) -> None:
    """Replace an answer that has been given. Discord allows that for 15 minutes."""
    await _fill_in(interaction, Response(message))


async def _follow_up(interaction: Interaction, message: Message) -> None:
    await _send(interaction, Response(message), interaction.followup.send)
