"""The Discord client: it joins the gateway's events, and the passing of time, to the umpire."""

import asyncio
import logging
import math
import time
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import discord
from discord.ext import tasks

from bot.chat.base.members import Members
from bot.chat.base.tasks import NETWORK_FAULTS, Backoff, Tasks
from bot.chat.commands.tree import Tree
from bot.chat.components import router
from bot.chat.delivery.gateway import OUTAGE, Gateway
from bot.chat.delivery.inbox import Inbox, is_written
from bot.chat.delivery.sender import Sender
from bot.chat.delivery.servers import Servers, names_in
from bot.chat.interactions.base_client import BaseClient, Site
from bot.chat.interactions.responses import Interaction, admitted
from bot.club.secretary import Secretary
from bot.renderer import Renderer
from bot.sharing.lanes import LARGE_GAME
from bot.sharing.queues import FairQueue, Owner, on_behalf_of
from bot.sharing.throttle import Throttle
from bot.umpire.service import privacy
from bot.umpire.service.umpire import Clock, Locks, Umpire
from storage import erasure, fixtures, games, outbox, owners, players
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

TICK_SECONDS = 2
_CLOSING_GRACE = 5


class WeatherGage(BaseClient):
    def __init__(self, database: Path, clock: Clock, site: Site | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=1,
        )
        self.tree = Tree(self)
        self.throttle = Throttle()
        self.site, self._serving = site, AsyncExitStack()
        self.last_tick = -math.inf  # by `time.monotonic`, and only while on the gateway
        self._database, self._clock = database, clock
        self._db: Database | None = None
        self.tasks = Tasks()
        # By the wall clock, which unlike the monotonic one counts a machine's sleep.
        self._last_beat = math.inf
        self._registered = False
        self._visiting = Locks()
        # A game in which all are ready does not queue behind a thousand that have reached their deadline.
        self._slots = {prompt: asyncio.Semaphore(2) for prompt in (True, False)}
        # Nor does a small game queue behind large ones.
        self._closing = {
            (prompt, large): FairQueue(8, each=1 if large else 2)
            for prompt in (True, False)
            for large in (True, False)
        }

    async def setup_hook(self) -> None:
        self._db = db = await Database.open(self._database)
        self.umpire, self.renderer = Umpire(db, self._clock), Renderer(db, self.names_in)
        self._sender = Sender(self, self.umpire, self.renderer, self.tasks, await db.read(outbox.newest))
        await self._sender.load_pending()
        self._inbox = Inbox(self, self.umpire, self._sender, self.tasks, self.throttle)
        self.members = Members(self, self.umpire)
        self.secretary = Secretary(self.umpire, Servers(self, self._sender))
        self._gateway = Gateway(self, self.umpire, self.tasks)
        self._registering = Backoff(self.umpire.now)
        # While the disk refuses orders, a deadline must no more pass than in any other outage.
        db.on_failure = self._gateway.note_outage
        self.umpire.on_queued = lambda rows: self._sender.wake(row.address for row in rows)
        self.umpire.on_due = partial(self._run_due_soon, prompt=True)
        self.umpire.on_club_change = partial(self.tasks.start, "club", self._attend_club, again=True)
        if self.site:
            await self._serving.enter_async_context(self.site.serve(self))
        await self._register()

    async def names_in(self, guild_id: int, user_ids: list[int]) -> dict[int, str]:
        return await names_in(self, guild_id, user_ids)

    async def receive_visit(self, user_id: int, ordering: bool) -> None:
        async with self._visiting[user_id]:  # or a second request would pass while Discord is being asked
            await self.members.after_dm(user_id)
        if ordering:
            await self._inbox.settle(user_id)

    @property
    def stalled(self) -> bool:
        """Whether messages have been due for minutes, and none has gone."""
        return self._sender.stalled

    async def tick(self) -> None:
        """Do everything that is due: deadlines, reminders and deliveries."""
        await self._begin_what_is_due()
        await self.tasks.finish()

    async def settle(self, user_id: int, channel_id: int) -> None:
        await self._sender.settle((user_id, channel_id))
        await self._inbox.settle(user_id)

    async def close(self) -> None:
        """Let what is under way finish. Whatever cannot is in the database for the next start."""
        self._ticker.cancel()
        await self._serving.aclose()
        await self.tasks.stop(_CLOSING_GRACE)
        await super().close()
        db, self._db = self._db, None
        if db:
            await db.close()

    @tasks.loop(seconds=TICK_SECONDS)
    async def _ticker(self) -> None:
        # After a sleep the gateway still looks open, though it has long been dead.
        if time.time() - self._last_beat > OUTAGE:
            log.warning("this machine has been asleep or stalled, which counts as an outage")
            self._gateway.note_outage()
            self._inbox.fall_behind()
        self._last_beat = time.time()
        try:
            await self._begin_what_is_due()
        except Exception:  # one that got out would end the loop for good
            log.exception("the clock's work failed, and will be tried again")

    async def _begin_what_is_due(self) -> None:
        db = self.umpire.db
        await self._sender.send_what_is_due()
        if not self._registered and self._registering.allows(0):
            self.tasks.start("registering commands", self._register)
        self.tasks.start("deleting old data", partial(privacy.sweep, self.umpire))
        # Off the gateway, orders cannot reach us, so no deadline may pass.
        if self._gateway.connected:
            self.last_tick = time.monotonic()
            await self._inbox.sweep()
            for game_id in await db.read(games.due, self.umpire.now()):
                self._run_due_soon(game_id, prompt=False)
            self.tasks.start("lapsing leagues", self.secretary.sweep)
            await self._run_fixtures()

    async def _attend_club(self) -> None:
        self._sender.wake(await self.umpire.db.read(outbox.addresses))
        await self._run_fixtures()

    async def _run_fixtures(self) -> None:
        for fixture_id in await self.umpire.db.read(fixtures.due, self.umpire.now()):
            self.tasks.start(("fixture", fixture_id), partial(self.secretary.run_due, fixture_id), again=True)

    def _run_due_soon(self, game_id: int, *, prompt: bool) -> None:
        self.tasks.start(("game", game_id, prompt), partial(self._run_due, game_id, prompt), again=prompt)

    async def _run_due(self, game_id: int, prompt: bool) -> None:
        db = self.umpire.db
        # A few at a time, or a thousand of these would queue for the database ahead of someone who is waiting.
        async with self._slots[prompt]:
            owner = Owner(*await db.read(owners.of_game, game_id), prompt)
            large = await db.read(owners.has_more_ships, game_id, LARGE_GAME)
        with on_behalf_of(owner):
            async with self._closing[prompt, large].place():
                # To close turns faster than their news can go would only take time and memory from commands.
                if not prompt:
                    await self._sender.keep_pace()
                # No turn closes while one of its players may have orders that we have not read.
                if not await self._gateway.heard_since(await self.umpire.fell_due(game_id)):
                    return
                for user_id in await db.read(players.seated_in, game_id):
                    if not await self._inbox.catch_up(user_id):
                        return
                await self.members.before_turn(game_id)
                await self.umpire.run_due(game_id)

    async def _register(self) -> None:
        try:
            await self.tree.register(self.umpire.db)
            self._registered = True
        except (*NETWORK_FAULTS, StorageError) as error:
            log.warning("the commands will be registered later: %s: %s", type(error).__name__, error)
            self._registering.failed(0)

    async def on_shard_connect(self, shard_id: int) -> None:
        log.info("shard %d is on the gateway", shard_id)
        if shard_id == 0:  # which has all the DMs
            self._inbox.fall_behind()
        self._gateway.regained(shard_id, resumed=False)
        if not self._ticker.is_running():
            self._ticker.start()

    async def on_shard_resumed(self, shard_id: int) -> None:
        log.info("shard %d is back on the gateway", shard_id)
        self._gateway.regained(shard_id, resumed=True)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        log.info("shard %d is off the gateway; no deadline passes until it is back", shard_id)
        self._gateway.lost(shard_id)

    async def on_ready(self) -> None:
        log.info("connected as %s, in %d servers", self.user, len(self.guilds))
        if self.tasks.admit():
            guild_ids = {guild.id for guild in self.guilds}
            await self.umpire.db.write(erasure.note_membership, guild_ids, self.umpire.now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.umpire.db.write(erasure.note_return, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.umpire.db.write(erasure.note_departure, guild.id, self.umpire.now())

    async def on_message(self, message: discord.Message) -> None:
        # One that comes while we are stopping is read from its history at the next start.
        if message.guild is None and is_written(message) and self.tasks.admit():
            await self._inbox.receive(message)
            self._check_membership(message.author.id)

    def _check_membership(self, user_id: int) -> None:
        self.tasks.start(("membership", user_id), partial(self.members.after_dm, user_id))

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if edit.guild_id is None and edit.message.edited_at and is_written(edit.message):
            await self._inbox.edited(edit.message)

    async def on_interaction(self, interaction: Interaction) -> None:
        pressed = interaction.type in (
            discord.InteractionType.component,
            discord.InteractionType.modal_submit,
        )
        if pressed and await admitted(interaction):
            await router.on_component(interaction)
        if interaction.guild_id is None:
            self._check_membership(interaction.user.id)
