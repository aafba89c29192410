"""Read players' DMs: those that arrive, and those that were sent while the bot was away."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.chat.base import message_args
from bot.chat.base.failures import error_message
from bot.chat.base.tasks import NETWORK_FAULTS, Backoff, Tasks, is_transient
from bot.chat.delivery.names import channel_name
from bot.chat.delivery.sender import DELIVERY_WAIT, Sender
from bot.sharing.queues import Owner, on_behalf_of
from bot.sharing.throttle import Throttle, TooFast
from bot.umpire.model.game import Caller
from bot.umpire.model.messages import Action, Message, read_action
from bot.umpire.service.routing import NO_SEAT, IncomingOrders
from bot.umpire.service.umpire import Locks, Umpire
from storage import games, players
from storage.errors import StorageError
from storage.rows import Player

log = logging.getLogger(__name__)

_PLAYERS_A_TICK = 20  # leaves most of Discord's 50 requests a second for play
_MOST_MISSED = 1000
_BACKLOG_WAIT = 60  # nobody is waiting for the reply to a missed message, and a restart has much to deliver


class Inbox:
    def __init__(
        self, client: discord.Client, umpire: Umpire, sender: Sender, tasks: Tasks, throttle: Throttle
    ) -> None:
        self._client, self._umpire, self._db = client, umpire, umpire.db
        self._sender, self._tasks, self._throttle = sender, tasks, throttle
        self._locks = Locks()
        self._backoff = Backoff(umpire.now)
        self._caught_up: dict[int, int] = {}  # each player, and the last of his messages that history gave
        self._unsaved: dict[int, discord.Message] = {}  # told "not saved", and not yet marked as read
        self._too_fast: dict[int, list[discord.Message]] = {}  # refused, and waiting to be marked as read
        self._swept: int | None = 0  # the last player that the sweep has reached; None when it is done

    def fall_behind(self) -> None:
        """Mark every player's DMs as needing to be caught up with.

        Discord does not replay what was sent between two connections.
        """
        self._caught_up, self._swept = {}, 0

    async def sweep(self) -> None:
        """Catch up with a few more players. Nobody's game or next message waits for his place in this queue."""
        page = self._backoff.waiting()
        if self._swept is not None:
            fresh = await self._db.read(players.seated_after, self._swept, _PLAYERS_A_TICK)
            self._swept = fresh[-1] if len(fresh) == _PLAYERS_A_TICK else None
            page += fresh
        for user_id in page:
            self._tasks.start(("catching up", user_id), partial(self.catch_up, user_id))
        if self._unsaved:
            self._tasks.start("marking DMs as read", self._mark_unsaved)

    async def _mark_unsaved(self) -> None:
        """Mark as read the DMs that were answered "not saved".

        Otherwise a restart would take such an order, over whatever he has ordered since.
        """
        with suppress(StorageError):
            for user_id, dm in list(self._unsaved.items()):
                await self._db.write(players.mark_read, user_id, dm.channel.id, dm.id)
                if self._unsaved[user_id] is dm:
                    del self._unsaved[user_id]

    async def settle(self, user_id: int) -> None:
        """Read a player's missed DMs before his command, so that an older order does not overwrite it."""
        if user_id not in self._caught_up:
            self._tasks.start(("catching up", user_id), partial(self.catch_up, user_id))
            await self._tasks.wait_for([("catching up", user_id)], DELIVERY_WAIT)

    async def catch_up(self, user_id: int) -> bool:
        """Read a player's missed DMs, and return whether all that he has sent has now been read."""
        async with self._locks[user_id]:
            return await self._catch_up(user_id)

    async def receive(self, dm: discord.Message) -> None:
        user_id = dm.author.id
        try:
            self._throttle.admit(user_id)
        except TooFast as refusal:
            await self._refuse(dm, refusal)
            return
        self._too_fast.pop(user_id, None)
        async with self._locks[user_id]:
            # If his history cannot be had just now, this message is read from it later, in its place.
            if await self._catch_up(user_id) and dm.id > self._caught_up.get(user_id, 0):
                await self._read(dm)

    async def _refuse(self, dm: discord.Message, refusal: TooFast) -> None:
        """Refuse a DM that came too fast. It is marked as read first, or his history would give it to be taken.

        The mark covers all before it, so it waits for those to be read. Refusals in a row share one mark.
        """
        user_id = dm.author.id
        if run := self._too_fast.get(user_id):
            run.append(dm)
            return
        run = self._too_fast[user_id] = [dm]
        async with self._locks[user_id]:
            try:
                caught_up = await self._catch_up(user_id)
            finally:
                if self._too_fast.get(user_id) is run:
                    del self._too_fast[user_id]
            if not caught_up or run[-1].id <= self._caught_up.get(user_id, 0):
                return  # it is taken from his history instead, in its place, and so is not refused
            try:
                await self._db.write(players.mark_read, user_id, dm.channel.id, run[-1].id)
            except StorageError:
                self._unsaved[user_id] = run[-1]
        if not refusal.told:
            await _say(dm.channel, Message(text=str(refusal)))

    async def edited(self, dm: discord.Message) -> None:
        with suppress(TooFast):
            self._throttle.admit(dm.author.id)
            text = "I do not read edits, so your orders are unchanged. Send the correction as a new message."
            await _say(dm.channel, Message(text=text))

    async def _catch_up(self, user_id: int) -> bool:
        caught_up = self._caught_up  # a reconnection meanwhile replaces it, and so undoes this catching up
        if user_id in caught_up:
            return True
        if not self._backoff.allows(user_id):
            return False
        player = await self._db.read(players.find, user_id) or Player(user_id)
        try:
            missed = await self._missed(player)
        except NETWORK_FAULTS as error:
            if is_transient(error):
                log.warning("the DMs of %d will be read later: %s: %s", user_id, type(error).__name__, error)
                self._backoff.failed(user_id)
                return False
            missed = []
        for dm in missed:
            await self._read(dm, missed=True)
        self._backoff.succeeded(user_id)
        caught_up[user_id] = missed[-1].id if missed else player.last_read
        return True

    async def _missed(self, player: Player) -> list[discord.Message]:
        if not player.last_read:
            return []
        channel = await self._sender.dms.of(player.user_id, player.dm_id)
        history = channel.history(limit=_MOST_MISSED, after=discord.Object(player.last_read))
        return sorted([one async for one in history if is_written(one)], key=lambda one: one.id)

    async def _read(self, dm: discord.Message, *, missed: bool = False) -> None:
        user_id = dm.author.id
        log.debug("reading DM %d%s", dm.id, ", sent while the bot was away" if missed else "")
        try:
            seats = await self._db.read(games.seats_held, user_id)
            if not seats:
                # Straight back, so that nothing is stored about a stranger.
                await _say(dm.channel, Message(text=NO_SEAT))
                await self._db.write(players.mark_read, user_id, dm.channel.id, dm.id)
                return
            # Whether it is late depends on when the turn's news went out, which may not yet be written down.
            unsure = [seat.channel_id for seat in seats if missed or seat.announced is None]
            if unsure:
                await self._sender.flush([user_id, *unsure], _BACKLOG_WAIT if missed else DELIVERY_WAIT)
            incoming = IncomingOrders(self._umpire, Caller(user_id, dm.id), dm.content, dm.channel.id)
            with on_behalf_of(Owner(member=user_id, prompt=not missed)):
                await incoming.answer(seats, partial(channel_name, self._client), _replied_to(dm))
        except Exception as error:
            if await _say(dm.channel, error_message(error)):
                self._unsaved[user_id] = dm


def is_written(dm: discord.Message) -> bool:
    """Say whether a person wrote a message, as against a bot or Discord's own notice of a pin or a call."""
    return not dm.author.bot and not dm.is_system()


def _replied_to(dm: discord.Message) -> Action | None:
    """Find the game that a DM replies about, from the buttons of the message replied to, if all are of one game."""
    original = dm.reference.resolved if dm.reference else None
    rows = original.components if isinstance(original, discord.Message) else []
    ids = (getattr(part, "custom_id", None) or "" for row in rows for part in getattr(row, "children", ()))
    actions = [action for action in map(read_action, ids) if action and action.game]
    return actions[0] if len({action.game for action in actions}) == 1 else None


async def _say(channel: discord.abc.Messageable, message: Message) -> bool:
    try:
        await channel.send(**message_args.to_send(message))
    except NETWORK_FAULTS as error:
        log.warning("a reply by DM was not delivered: %s: %s", type(error).__name__, error)
        return False
    return True
