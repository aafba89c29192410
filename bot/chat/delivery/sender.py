"""Send the outbox: in order for each address, each message once, and no address waiting on another."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from functools import partial

import discord

from bot.chat.base import message_args
from bot.chat.base.tasks import (
    BAD_MESSAGE,
    BLOCKED_WORDS,
    NETWORK_FAULTS,
    TOO_LARGE,
    Backoff,
    Tasks,
    is_transient,
    refuses_uploads,
)
from bot.chat.delivery.names import with_names
from bot.chat.delivery.pacer import Pacer
from bot.renderer import Renderer
from bot.sharing.queues import FairQueue, Owner, on_behalf_of
from bot.umpire.model.messages import Message
from bot.umpire.model.unreadable import Unreadable
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import failures
from storage import games, outbox, owners, players
from storage.errors import StorageError
from storage.rows import OutboxRow

log = logging.getLogger(__name__)

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
_NO_PERMISSION = f"Ask a moderator to give me these permissions there: {', '.join(PERMISSIONS.values())}."
_ARCHIVED = 50083
_CAUSES = {
    10003: "The channel has been deleted.",
    50001: f"If it is a private thread, @mention me in it to add me. {_NO_PERMISSION}",
    _ARCHIVED: "The thread is archived: reopen it.",
    160005: "The thread is locked: ask a moderator to unlock it.",
    **dict.fromkeys(BLOCKED_WORDS, "AutoMod blocks my messages: ask a moderator to exempt me."),
}
_STAND_IN = (
    "A message of mine was spoilt before I could send it. `/game status` and `/orders` show how things stand."
)
_REOPENING = Message(text="-# This thread was archived, so I have reopened it to keep the board true.")
_MOST_UNDER_WAY = 32  # bounds the pictures that are held in memory
_CROWD = 12  # messages under way, from which they are spaced out
_HISTORY_SEARCHED = 2000
DELIVERY_WAIT = 5


class Sender:
    def __init__(
        self, client: discord.Client, umpire: Umpire, renderer: Renderer, tasks: Tasks, inherited: int
    ) -> None:
        """Set up delivery.

        Any row up to the id `inherited` may have been sent by the last process just before it died.
        """
        self._client, self._umpire, self._db = client, umpire, umpire.db
        self._renderer, self._tasks, self._inherited = renderer, tasks, inherited
        self._tried: set[int] = set()
        self._unrecorded: set[int] = set()  # addresses that may have a turn's news, unknown to the database
        self._backoff = Backoff(umpire.now)
        self._room = FairQueue(_MOST_UNDER_WAY, each=_MOST_UNDER_WAY // 2)
        self._pacer = Pacer()

    def wake(self, addresses: Iterable[int], *, again: bool = True) -> None:
        for address in dict.fromkeys(addresses):
            if self._backoff.allows(address):
                self._tasks.start(("delivery", address), partial(self._empty, address), again=again)

    async def flush(self, addresses: list[int], seconds: float) -> None:
        self.wake(addresses, again=False)
        await self._tasks.wait_for((("delivery", address) for address in addresses), seconds)

    async def keep_pace(self) -> None:
        """Wait until a message of the present owner's could begin to be sent."""
        async with self._room.place():
            pass

    async def load_pending(self) -> None:
        self._unrecorded.update(await self._db.read(outbox.addresses))

    async def settle(self, addresses: Iterable[int]) -> None:
        """Wait until a turn's news to these addresses is recorded as sent.

        Whoever has seen it must not be called late.
        """
        if unrecorded := self._unrecorded.intersection(addresses):
            await self.flush(list(unrecorded), DELIVERY_WAIT)

    async def dm_channel(self, user_id: int, dm_id: int | None) -> discord.PartialMessageable:
        dm_id = dm_id or (await self._client.create_dm(discord.Object(user_id))).id
        return self._client.get_partial_messageable(dm_id, type=discord.ChannelType.private)

    async def _empty(self, address: int) -> None:
        try:
            while self._backoff.allows(address) and (row := await self._db.read(outbox.next_for, address)):
                await self._deliver_or_set_aside(row)
                self._tried.discard(row.id)
                self._backoff.succeeded(address)
            if self._backoff.allows(address):
                self._unrecorded.discard(address)
        except (*NETWORK_FAULTS, StorageError) as error:
            log.warning("delivery to %d will be tried again: %s: %s", address, type(error).__name__, error)
            self._backoff.failed(address)
        except Exception:
            self._backoff.failed(address)
            raise

    async def _deliver_or_set_aside(self, row: OutboxRow) -> None:
        try:
            message = Message.model_validate_json(row.message)
            server, referee = await self._db.read(owners.of_game, row.game)
            with on_behalf_of(Owner(server, row.address if message.prompt and row.private else referee)):
                async with (
                    nullcontext() if message.prompt or message.edits is not None else self._room.place()
                ):
                    await self._deliver(row, message)
        except NETWORK_FAULTS:  # some of which are ValueErrors too
            raise
        except (ValueError, TypeError, LookupError):
            log.exception("game %s: a message to %d cannot be read, and is set aside", row.game, row.address)
            await self._db.write(outbox.set_aside, row, await self._stand_in(row))

    async def _stand_in(self, row: OutboxRow) -> str | None:
        """Write what goes in place of a spoilt message. That may have been the turn's news, which the game awaits."""
        if _STAND_IN in row.message:
            return None
        game = await self._db.read(games.load, row.game or 0)
        opens = game.row.round if game and game.row.announced is None else None
        return Message(text=_STAND_IN, opens=opens).model_dump_json(exclude_defaults=True)

    async def _deliver(self, row: OutboxRow, message: Message) -> None:
        try:
            if message.edits is not None:
                await self._rewrite(row, message)
            else:
                if row.private:
                    message = await with_names(self._client, message, row.address)
                sent = await self._send(row, message_args.fitted(message))
                await self._db.write(outbox.delivered, row, sent.channel.id, sent.id, message.opens)
                log.debug("game %s: message %d delivered", row.game, sent.id)
                if not row.private and message_args.names_unpinged(message):
                    await self._show_names(sent, message)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            log.warning("Discord refuses a message to %d: %s", row.address, error)
            await self._refused(row, message, error)

    async def _rewrite(self, row: OutboxRow, message: Message) -> None:
        if (board_id := message.edits or row.board_id) and not await self._outdated(row, message):
            # Only the board itself knows which kind it went as, and whether its picture went too.
            channel = self._client.get_partial_messageable(row.address)
            sent = await channel.fetch_message(board_id)
            try:
                await _edit(sent, message)
            except discord.HTTPException as error:
                if error.code != _ARCHIVED:
                    raise
                await channel.send(**message_args.to_send(_REOPENING), nonce=row.nonce, silent=True)
                await _edit(sent, message)
        await self._db.write(outbox.discard, row)

    async def _show_names(self, sent: discord.Message, message: Message) -> None:
        """Allow the mentions that were not to sound, by an edit. The message has gone even if this fails."""
        with suppress(*NETWORK_FAULTS):
            await _edit(sent, message.model_copy(update={"text": message_args.text_in(sent)}))

    async def _outdated(self, row: OutboxRow, message: Message) -> bool:
        """Say whether the next row edits the same board, so that this edit can be skipped.

        Discord limits each channel's rate, and a crowd getting ready must not keep its report waiting.
        """
        following = await self._db.read(outbox.next_for, row.address, row.id)
        if following is None or following.game != row.game:
            return False
        with suppress(ValueError):  # it is set aside in its own turn
            return Message.model_validate_json(following.message).edits == message.edits
        return False

    async def _send(self, row: OutboxRow, message: Message) -> discord.Message:
        if row.private:
            channel = await self.dm_channel(row.address, row.dm_id)
        else:
            channel = self._client.get_partial_messageable(row.address)
        plainer = message_args.as_file(
            message, "Discord would not take this message as text, so it is in the file."
        )
        words = message_args.without_files(message)
        doubtful = row.id <= self._inherited or row.id in self._tried
        if doubtful and (found := await self._find(channel, row, (message.text, plainer.text, words.text))):
            return found
        pictures = await self._renderer.pictures(message)
        if not message.prompt and self._room.in_use >= _CROWD:
            await asyncio.sleep(self._pacer.book())
        self._tried.add(row.id)
        if message.opens:
            self._unrecorded.add(row.address)
        try:
            return await channel.send(
                **message_args.to_send(message, pictures, public=not row.private), nonce=row.nonce
            )
        except discord.HTTPException as error:
            if refuses_uploads(error) and (pictures or message.attachment):
                second = words
            elif _is_message_at_fault(error):
                second = plainer
            else:
                raise
        return await channel.send(**message_args.to_send(second, public=not row.private), nonce=row.nonce)

    async def _find(
        self, channel: discord.PartialMessageable, row: OutboxRow, texts: tuple[str, ...]
    ) -> discord.Message | None:
        """Look in the channel's history for a message that may already have been sent.

        Discord honours a nonce for only a few minutes.
        """
        after = discord.Object(row.last_sent) if row.last_sent else None
        try:
            async for sent in channel.history(limit=_HISTORY_SEARCHED if after else 100, after=after):
                if (
                    sent.author == self._client.user
                    and message_args.text_in(sent) in texts
                    and not sent.interaction_metadata
                ):
                    return sent
        except discord.HTTPException as error:
            if is_transient(error):
                raise
        return None

    async def _refused(self, row: OutboxRow, message: Message, error: discord.HTTPException) -> None:
        unwanted = _is_message_at_fault(error) and error.code not in BLOCKED_WORDS
        if message.edits is not None or unwanted or not (row.private or row.game):
            await self._db.write(outbox.discard, row)
        elif row.private:
            # He is told first, so that a crash between the two cannot leave him waiting for DMs.
            try:
                for game_id in await self._db.read(games.of_player, row.address):
                    with suppress(Unreadable):
                        await self._umpire.act(game_id, failures.dm_closed, row.address)
            finally:
                await self._db.write(players.close_dm, row.address)
        elif row.game:
            cause = _CAUSES.get(error.code, _NO_PERMISSION)
            try:
                await self._umpire.act(row.game, failures.channel_lost, row.address, cause)
            except Unreadable:
                await self._db.write(outbox.block, row.address)


async def _edit(sent: discord.Message, message: Message) -> None:
    await sent.edit(**message_args.to_rewrite(message, sent))


def _is_message_at_fault(error: discord.HTTPException) -> bool:
    """Say whether Discord refused the message itself, as against the place that it was sent to."""
    return error.status == TOO_LARGE or error.code in (*BLOCKED_WORDS, *BAD_MESSAGE)
