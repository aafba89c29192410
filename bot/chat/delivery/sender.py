"""Send the outbox: in order for each address, each message once, and no address waiting on another."""

import asyncio
import logging
from collections.abc import Container, Iterable
from contextlib import nullcontext, suppress
from functools import partial

import discord

from bot.chat.base import fitting, message_args
from bot.chat.base.advice import ADVICE, ARCHIVED, NO_PERMISSION
from bot.chat.base.fitting import Post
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
from bot.chat.delivery.dm_channels import DMChannels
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

_TOO_MANY_EDITS = 30046  # of messages that are over an hour old
_STAND_IN = (
    "A message of mine was spoilt before I could send it. `/game status` and `/orders` show how things stand."
)
_REOPENING = Message(text="-# This thread was archived, so I have reopened it to keep the board true.")
_MOST_UNDER_WAY = 32  # bounds the pictures that are held in memory
_CROWD = 12  # messages under way, from which they are spaced out
_HISTORY_SEARCHED = 2000
DELIVERY_WAIT = 5
LONGEST_STALL = 180  # seconds for which messages may be due, and none go, in a healthy bot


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
        self._stalled_since: float | None = None
        self.dms = DMChannels(client)

    @property
    def stalled(self) -> bool:
        """Whether messages have been due for minutes, and none has gone."""
        return self._stalled_since is not None and self._umpire.now() - self._stalled_since > LONGEST_STALL

    async def send_what_is_due(self) -> None:
        addresses = await self._db.read(outbox.addresses)
        self._stalled_since = (self._stalled_since or self._umpire.now()) if addresses else None
        self.wake(addresses, again=False)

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

    async def _empty(self, address: int) -> None:
        try:
            while self._backoff.allows(address) and (row := await self._db.read(outbox.next_for, address)):
                await self._deliver_or_set_aside(row)
                self._tried.discard(row.id)
                self._stalled_since = None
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
                return
            # A DM channel may be slow to open, so the message takes no room meanwhile.
            if row.private:
                channel = await self.dms.of(row.address, row.dm_id)
            else:
                channel = self._client.get_partial_messageable(row.address)
            async with nullcontext() if message.prompt else self._room.place():
                await self._post(channel, row, message)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            log.warning("Discord refuses a message to %d: %s", row.address, error)
            await self._refused(row, message, error)

    async def _post(self, channel: discord.PartialMessageable, row: OutboxRow, message: Message) -> None:
        """Send a new message, and record that it has gone.

        A layout's notification is blank. So one that is to alert somebody goes as a plain message, which is whole
        in itself, and is then edited into a layout. In a crowd it stays plain, since others await their news.
        """
        if row.private:
            message = await with_names(self._client, message, row.address)
        else:
            message = fitting.naming_pinged(message)
        alerts = message.sheet and not message.prompt and (message.notice or any(message.pings))
        first = fitting.announced(message) if alerts else fitting.fitted(message)
        sent, post = await self._send(channel, row, message, first)
        await self._db.write(outbox.delivered, row, sent.channel.id, sent.id, message.opens)
        log.debug("game %s: message %d delivered", row.game, sent.id)
        with suppress(*NETWORK_FAULTS):  # the message has gone even if an edit fails
            if alerts and post is first and not self._in_a_crowd:
                await _edit(sent, fitting.fitted(message))
            elif not row.private and message_args.names_unpinged(post):
                await _edit(
                    sent, post._replace(file=None)
                )  # which allows the mentions that were not to sound

    @property
    def _in_a_crowd(self) -> bool:
        return self._room.in_use >= _CROWD

    async def _rewrite(self, row: OutboxRow, message: Message) -> None:
        if (board_id := message.edits or row.board_id) and not await self._outdated(row, message):
            # Only the board itself knows which kind it went as, and whether its picture went too.
            channel = self._client.get_partial_messageable(row.address)
            sent = await channel.fetch_message(board_id)
            post = message_args.refitted(message, sent)
            try:
                await _edit(sent, post)
            except discord.HTTPException as error:
                if error.code == ARCHIVED:
                    await channel.send(**message_args.to_send(_REOPENING), nonce=row.nonce, silent=True)
                    await _edit(sent, post)
                elif post.file and refuses_uploads(error):
                    await _edit(sent, fitting.without_files(post))
                # That limit passes, but the next report must not wait for an edit of the last.
                elif error.code != _TOO_MANY_EDITS or not await self._db.read(outbox.has_news_behind, row):
                    raise
        await self._db.write(outbox.discard, row)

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

    async def _send(
        self, channel: discord.PartialMessageable, row: OutboxRow, message: Message, post: Post
    ) -> tuple[discord.Message, Post]:
        """Send a post, or as much of it as Discord will take, unless it has gone already. Return what went."""
        plainer, words = fitting.in_a_file(post), fitting.without_files(post)
        forms = {one.text: one for one in (plainer, words, post)}
        doubtful = row.id <= self._inherited or row.id in self._tried
        if doubtful and (found := await self._find(channel, row, forms)):
            return found, forms[message_args.text_in(found)]
        pictures = await self._renderer.pictures(message)
        if not message.prompt and self._in_a_crowd:
            await asyncio.sleep(self._pacer.book())
        self._tried.add(row.id)
        if message.opens:
            self._unrecorded.add(row.address)
        send, public = partial(channel.send, nonce=row.nonce), not row.private
        try:
            return await send(**message_args.to_send(post, pictures, public=public)), post
        except discord.HTTPException as error:
            if refuses_uploads(error) and (pictures or post.file):
                second = words
            elif _is_message_at_fault(error):
                second = plainer
            else:
                raise
        return await send(**message_args.to_send(second, public=public)), second

    async def _find(
        self, channel: discord.PartialMessageable, row: OutboxRow, texts: Container[str]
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
            cause = ADVICE.get(error.code, NO_PERMISSION)
            try:
                await self._umpire.act(row.game, failures.channel_lost, row.address, cause)
            except Unreadable:
                await self._db.write(outbox.block, row.address)


async def _edit(sent: discord.Message, post: Post) -> None:
    await sent.edit(**message_args.to_rewrite(post, sent))


def _is_message_at_fault(error: discord.HTTPException) -> bool:
    """Say whether Discord refused the message itself, as against the place that it was sent to."""
    return error.status == TOO_LARGE or error.code in (*BLOCKED_WORDS, *BAD_MESSAGE)
