"""A club on a simulated server: the real client, real SQLite, and a clock that the test moves."""

import json
import re
import sqlite3
from contextlib import ExitStack, asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from itertools import count
from unittest.mock import patch

import discord
import simcord
from simcord.results import to_discord_message

from bot import create_bot
from bot.chat.base.command_links import unlinked
from bot.chat.base.message_args import text_in

DUEL = "enterprise-halcyon"


class Clock:
    def __init__(self, now=datetime(2027, 3, 10, 12, tzinfo=UTC)):
        self.now = now

    def __call__(self):
        return self.now


def text_of(message):
    """Of a message, or of all that answered an interaction."""
    if isinstance(message, simcord.InteractionResult):
        assert message.acknowledged
        return "\n".join(text_of(one) for one in (message.response, *message.followups) if one)
    message = getattr(message, "message", message)
    panels = (embed.description for embed in message.embeds)
    return unlinked("\n".join([message.content or text_in(message), *panels]))


def components(message):
    message = getattr(message, "message", message)
    return [part for row in message.components for part in getattr(row, "children", ())]


def labels(message):
    return [part.label for part in components(message) if hasattr(part, "label")]


def menu(message, words):
    return next(part for part in components(message) if words in (getattr(part, "placeholder", None) or ""))


class Club:
    def __init__(self, env, database, clock):
        self.env, self.database, self.clock = env, database, clock
        self.guild = env.create_guild("The club")
        self.channel = self.guild.create_text_channel("bridge")
        self.alice, self.bob = self.member("alice"), self.member("bob")

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def slash(self, who, command, /, channel=None, **options):
        result = await who.slash(channel or self.channel, command, **options)
        assert result.acknowledged
        return result

    async def says(self, who, command, /, channel=None, **options):
        """The words that answer a command."""
        return text_of(await self.slash(who, command, channel, **options))

    async def open(self, scenario=DUEL, seats=None, channel=None, referee=None, **options):
        """Open a game and start it. `seats` maps each side to a member, or to None for the computer."""
        seats = seats or {"United States": self.alice, "Britain": self.bob}
        referee = referee or next(filter(None, seats.values()))
        options |= {} if "file" in options else {"scenario": scenario}
        assert "is open" in await self.says(referee, "game new", channel, **options)
        for side, who in seats.items():
            await self.slash(who or referee, "game join" if who else "game computer", channel, side=side)
        assert "has started" in await self.says(referee, "game start", channel)

    async def spar(self, referee=None, **options):
        """Alice's Alert against Bob's Badger."""
        await self.open(
            seats={"Red": self.alice, "Blue": self.bob}, referee=referee, file=sparring(), **options
        )

    async def turn(self, *players):
        for who in players or (self.alice, self.bob):
            await self.dm(who, "ready")

    def deadline(self):
        """As the channel is shown it."""
        board = next(one for one in reversed(self.posts()) if "Record `" in one.content)
        found = re.search(r"Deadline <t:(\d+):f>", board.content)
        return found and datetime.fromtimestamp(int(found[1]), UTC)

    def dms(self, who):
        return self._from_the_bot(who.user.dm_channel)

    def posts(self, channel=None):
        return [one for one in self._from_the_bot(channel or self.channel) if not one.flags.ephemeral]

    def _from_the_bot(self, channel, after=0):
        """A layout has no `content`, so its text is put there, for tests to read both kinds alike."""
        kept = self.env.backend.messages.get(channel.id, {})
        messages = [
            to_discord_message(self.env, kept[key])
            for key in sorted(kept)
            if key > after and kept[key].visible_to(None)
        ]
        for one in messages:
            one.content = text_in(one)
        return [one for one in messages if one.author.bot]

    def posted(self, words, channel=None):
        return [one for one in self.posts(channel) if words in text_of(one)]

    def reports(self, channel=None):
        return [one for one in self.posts(channel) if one.content.startswith(("**Turn ", "**Placing"))]

    async def working(self, report):
        """The words behind a report's Working button, with those in its file."""
        answer = (await self.press(self.alice, report, "Working")).response
        return "\n".join([text_of(answer), *(self.content(one).decode() for one in answer.attachments)])

    async def dm(self, who, text):
        """Send a DM, and give the first reply."""
        sent = await who.send_dm(text)
        return self._from_the_bot(who.user.dm_channel, after=sent.id)[0]

    async def press(self, who, message, label):
        result = await self._presser(who, message).click(message, label=label)
        assert result.acknowledged
        return result

    async def choose(self, who, message, words, *values):
        result = await self._presser(who, message).select(
            message, list(values), custom_id=menu(message, words).custom_id
        )
        assert result.acknowledged
        return result

    async def submit(self, who, shown, *answers):
        """Fill in the form that a press in a DM has opened."""
        return await who.user.submit_modal(shown, {str(number): text for number, text in enumerate(answers)})

    def _presser(self, who, message):
        channel_id = getattr(message, "channel_id", None) or message.channel.id
        return who if self.env.backend.get_channel(channel_id).guild_id else who.user

    async def wait(self, **span):
        self.clock.now += timedelta(**span)
        await self.env.bot.tick()
        await self.env.settle()

    async def restart(self, **downtime):
        old = self.env.bot
        self.clock.now += timedelta(**downtime)
        await self.env.restart_bot(create_bot(self.database, self.clock))
        await old.umpire.db.close()

    def rows(self, query, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query, values).fetchall()

    def saved(self):
        """Every unresolved order."""
        return sorted(self.rows("SELECT ship, timing, spelled FROM orders"))

    def content(self, attachment):
        return self.env.backend.cdn.get(attachment.url)

    def check_limits(self):
        """Those of Discord's limits that simcord leaves unchecked, and that nothing can ping unasked."""
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            body = body.get("data") or body
            assert len(str(body.get("nonce", ""))) <= 25
            assert len(body.get("choices", ())) <= 25
            assert all(0 < len(choice["name"]) <= 100 for choice in body.get("choices", ()))
            if body.get("content") or body.get("flags", 0) & discord.MessageFlags.components_v2.flag:
                assert body["allowed_mentions"]["parse"] == []
        for messages in self.env.backend.messages.values():
            for attachment in (one for message in messages.values() for one in message.attachments):
                assert attachment["size"] <= 10 * 2**20
                assert len(attachment["description"] or "") <= 1024
                assert attachment["description"] or not attachment["filename"].endswith((".png", ".gif"))


class _Server(simcord.Env):
    """Looks again after 2 ms, not 50, when it finds a finished task's callback yet to run."""

    async def _settle_internal(self, **named):
        await super()._settle_internal(**named | {"idle": 0.002})


def _described(scene):
    return repr(scene).encode()


@asynccontextmanager
async def open_club(database, clock=None, *, pictures=False, web=None):
    """Unless `pictures` is set, a picture holds its scene as text, since drawing would take most of the time."""
    clock, seeds = clock or Clock(), (f"seed-{number:059}" for number in count())
    with ExitStack() as patches:
        patches.enter_context(patch("bot.umpire.service.umpire.new_seed", seeds.__next__))
        patches.enter_context(patch("bot.chat.delivery.dm_channels.AT_ONCE", 10_000))
        if not pictures:
            patches.enter_context(patch("bot.chart.draw", _described))
            patches.enter_context(patch("bot.chart.animate", lambda frames: _described(list(frames))))
        env = _Server(create_bot(database, clock, web=web), settle_timeout=60)
        await env.start()
        try:
            club = Club(env, database, clock)
            await env.settle()
            yield club
            club.check_limits()
            env.raise_errors()
        finally:
            await env.shutdown()
            await env.bot.umpire.db.close()


def sparring(**fleets):
    """A scenario file of brigs that sail abreast and can hardly hurt each other, so that a game lasts."""
    lines, east = ['format = 1\nrules = "yardarm"\ntitle = "Sparring"\nturn_limit = 200'], 0
    lines.append('[wind]\nfrom = "N"\n[sea]\nsize = [50000, 50000]')
    for side, ships in (fleets or {"Red": ["Alert"], "Blue": ["Badger"]}).items():
        lines.append(f"[[sides]]\nname = {json.dumps(side)}")
        for ship in ships:
            lines.append(
                f'[[sides.ships]]\nname = {json.dumps(ship)}\nnation = "GB"\ntons = 900\ncrew = 200\n'
                f'guns = "long"\nbroadside_lb = 10\nat = [{east}, 0]\nheading = "S"'
            )
            east += 40
    return "sparring.toml", "\n".join(lines).encode()
