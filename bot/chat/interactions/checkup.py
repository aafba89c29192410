"""Do in a channel each kind of thing that a game needs of Discord, note how each went, and clear up."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot import chart
from bot.chat.base import fitting, message_args
from bot.chat.base.advice import ADVICE
from bot.chat.base.requests import wait_at_most
from bot.chat.base.tasks import NETWORK_FAULTS
from bot.chat.delivery.gateway import ask_gateway
from bot.chat.interactions.findings import AUTOMATIC, CONTROLS, Findings
from bot.chat.interactions.responses import Interaction
from bot.sharing.lanes import PICTURES
from bot.umpire.model.messages import Attachment, Message, text_file
from rules.play.setting import opening_scene
from rules.scenario.catalogue import FIRST_GAMES, built_in

log = logging.getLogger(__name__)

LONGEST_WAIT = 60  # seconds
_MISSING_PERMISSION = 50013
_WORDS = "**Checkup.** I am testing what a game needs, and will delete this in a moment."
_REPORT = CONTROLS.model_copy(update={"text": _WORDS})
_REPORT_IT = "Send the text below in a bug report."
_NEEDS = {
    "message": "Send Messages (in a thread, Send Messages in Threads)",
    "panel": "Embed Links",
    "report with a picture": "Send Messages and Attach Files",
    "edit": "Read Message History",
    "file": "Send Messages and Attach Files",
    "history": "Read Message History",
    "thread": "Create Public Threads and Send Messages in Threads",
}


class _Wrong(Exception):
    """Discord took a request, but the result is not what a game needs. Its words say how to mend that."""


class _Untried(Exception):
    """A step cannot be tried, for the reason that it gives."""


class Checkup:
    def __init__(self, interaction: Interaction, guild: discord.Guild) -> None:
        self._interaction, self._client, self._guild = interaction, interaction.client, guild
        self._channel = self._client.get_partial_messageable(interaction.channel_id or 0)
        self._findings = Findings()
        self._sent: list[discord.Message] = []
        self._thread: discord.Thread | None = None

    async def run(self) -> Findings:
        """Try every step. If Discord hangs, return what is known, and leave the rest to finish and clear up."""
        try:
            await wait_at_most(LONGEST_WAIT, self._try_everything())
        except TimeoutError:
            hung = next(step for step in AUTOMATIC if step not in self._findings.results)
            advice = "Discord did not answer within a minute. Check the host's connection, and try again."
            self._findings.failed(hung, "no answer", advice)
        return self._findings

    async def _try_everything(self) -> None:
        words = fitting.fitted(Message(text=_WORDS))
        report, picture = None, []
        async with self._step("drawing"):
            scene = opening_scene(built_in(FIRST_GAMES["yardarm"]))
            picture = [Attachment("chart.png", await PICTURES.run_apart(chart.draw, scene), scene.alt)]
        async with self._step("message"):
            await self._send(self._channel, words)
        async with self._step("panel"):
            if not (
                await self._send(self._channel, words._replace(panel="A long message goes on here."))
            ).embeds:
                raise _Wrong(_permissions_for("panel"))
        async with self._step("report with a picture"):
            if not picture:
                raise _Untried("no picture was drawn")
            report = await self._send(self._channel, fitting.fitted(_REPORT), *picture)
        async with self._step("edit"):
            await self._edit(report)
        async with self._step("file"):
            file = text_file("checkup.txt", "A game's record comes as a file like this.\n")
            if not (await self._send(self._channel, words._replace(file=file))).attachments:
                raise _Wrong(_permissions_for("file"))
        async with self._step("history"):
            await self._look_for_last(self._channel)
        async with self._step("thread"):
            await self._send(await self._open_thread(), words)
        async with self._step("DM"):
            await self._brief(picture)
        async with self._step("member look-up"):
            await self._guild.fetch_member(self._interaction.user.id)
        async with self._step("gateway"):
            await ask_gateway(self._guild, self._interaction.user.id)
        async with self._step("chart in a browser"):
            await self._visit_site()
        async with self._step("clearing up"):
            await self._clear_up()

    @asynccontextmanager
    async def _step(self, name: str) -> AsyncIterator[None]:
        """Note how a step goes. Only an error's kind and numbers are kept, since its words may hold a token."""
        try:
            yield
        except _Untried as reason:
            self._findings.results[name] = f"not tried: {reason}"
        except _Wrong as advice:
            self._findings.failed(name, "no error, but the wrong result", str(advice))
        except discord.HTTPException as error:
            self._findings.failed(
                name, f"Discord's code {error.code}, HTTP {error.status}", _advice(name, error)
            )
        except NETWORK_FAULTS as error:
            self._findings.failed(name, type(error).__name__, "Check the host's connection, and try again.")
        except Exception as error:
            log.exception("the checkup of the %s failed", name)
            self._findings.failed(name, type(error).__name__, f"The host's log has the cause. {_REPORT_IT}")
        else:
            self._findings.results[name] = "ok"

    async def _send(
        self, channel: discord.abc.Messageable, post: fitting.Post, *files: Attachment
    ) -> discord.Message:
        nonce = f"{self._interaction.id}-{len(self._sent)}"
        self._sent.append(await channel.send(**message_args.to_send(post, files), nonce=nonce, silent=True))
        return self._sent[-1]

    async def _edit(self, report: discord.Message | None) -> None:
        if report is None:
            raise _Untried("there was no report to edit")
        sent = await self._channel.fetch_message(report.id)
        post = message_args.refitted(_REPORT.model_copy(update={"footer": "This line is an edit."}), sent)
        await _rewrite(sent, post)

    async def _look_for_last(self, channel: discord.PartialMessageable) -> None:
        if not self._sent or self._sent[-1].channel.id != channel.id:
            raise _Untried("there was no message to look for")
        last = self._sent[-1].id
        # Without the permission, Discord gives an empty history and no error.
        if last not in [one.id async for one in channel.history(limit=10, after=discord.Object(last - 1))]:
            raise _Wrong(_permissions_for("history"))

    async def _open_thread(self) -> discord.Thread:
        channel = self._guild.get_channel(self._channel.id)
        if not isinstance(channel, discord.TextChannel):
            raise _Untried("only a text channel can have threads")
        self._thread = await channel.create_thread(
            name="Weather Gage checkup", type=discord.ChannelType.public_thread, auto_archive_duration=60
        )
        return self._thread

    async def _brief(self, picture: list[Attachment]) -> None:
        """Send a DM as a briefing goes, first plain and then as a layout, and read it back as missed orders are."""
        dm = await self._client.create_dm(self._interaction.user)
        channel = self._client.get_partial_messageable(dm.id, type=discord.ChannelType.private)
        await _rewrite(
            await self._send(channel, fitting.announced(_REPORT), *picture), fitting.fitted(_REPORT)
        )
        await self._look_for_last(channel)

    async def _visit_site(self) -> None:
        if self._client.site is None:
            raise _Untried("the host has not set WEATHERGAGE_WEB_URL")
        if fault := await self._client.site.fault():
            raise _Wrong(fault)

    async def _clear_up(self) -> None:
        failures: list[Exception] = []
        for message in [*self._sent, *await self._thread_notices()]:
            try:
                with suppress(discord.NotFound):
                    await message.delete()
            except NETWORK_FAULTS as error:
                failures.append(error)
        if self._thread:
            try:
                await self._thread.delete()
            except discord.Forbidden:
                await self._thread.edit(archived=True)
                self._findings.notes.append(
                    "I closed my empty test thread. Deleting it needs Manage Threads."
                )
        if failures:
            raise failures[0]

    async def _thread_notices(self) -> list[discord.Message]:
        """Find Discord's own line in the channel, which says that the bot has started a thread."""
        if self._thread:
            with suppress(*NETWORK_FAULTS):  # the history has a step of its own
                since = self._channel.history(limit=20, after=discord.Object(self._interaction.id))
                lines = [one async for one in since if one.type is discord.MessageType.thread_created]
                return [
                    one
                    for one in lines
                    if one.author == self._client.user and one.content == self._thread.name
                ]
        return []


async def _rewrite(sent: discord.Message, post: fitting.Post) -> None:
    edited = await sent.edit(**message_args.to_rewrite(post, sent))
    before, after = ([file.name for file in message_args.files_in(one)] for one in (sent, edited))
    if after != before or message_args.text_in(edited) != post.text:
        raise _Wrong(f"The edited message lost its picture or its words. {_REPORT_IT}")


def _permissions_for(step: str) -> str:
    return f"In this channel's settings, give my role {_NEEDS[step]}."


def _advice(step: str, error: discord.HTTPException) -> str:
    if error.code == _MISSING_PERMISSION and step in _NEEDS:
        return _permissions_for(step)
    if step == "clearing up":
        return "Delete my test messages, and any thread named Weather Gage checkup, by hand."
    if error.status >= 500 or error.status == 429:
        return "Discord is in trouble, or busy. Try again later."
    return ADVICE.get(error.code, _REPORT_IT)
