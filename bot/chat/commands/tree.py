"""The slash commands as one tree, and registering it with Discord."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from bot.chat.base import command_links
from bot.chat.commands import club, dice, game, help, league, referee, tabletop
from bot.chat.interactions.base_client import BaseClient, Commands
from bot.chat.interactions.responses import Interaction, admitted, refuse
from rules.base.errors import Refusal
from storage import settings
from storage.database import Database

log = logging.getLogger(__name__)

_COMMANDS: Commands = (
    *game.COMMANDS,
    *referee.COMMANDS,
    *club.COMMANDS,
    *league.COMMANDS,
    *dice.COMMANDS,
    *tabletop.COMMANDS,
    *help.COMMANDS,
)
# These answer only through their interaction, so they need no bot in the channel.
_ANYWHERE: Commands = (*dice.COMMANDS, *tabletop.COMMANDS, help.rules, help.privacy_)


class Tree(app_commands.CommandTree[BaseClient]):
    def __init__(self, client: BaseClient) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        for command in _COMMANDS:
            self.add_command(command)
        self._offer_to_users(True)
        command_links.remember({})

    def _offer_to_users(self, offered: bool) -> None:
        for command in _ANYWHERE:
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=offered)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=offered
            )

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await admitted(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        stale = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
        await refuse(
            interaction,
            Refusal("That command has changed. Restart Discord and try again.") if stale else error,
        )

    async def register(self, db: Database) -> None:
        """Register the commands with Discord if they have changed, and learn their ids.

        Discord allows a bot only 200 new commands a day.
        """
        # A command may name only the kinds of install that the host has turned on for the application.
        app = self.client.application
        self._offer_to_users(not (app and app.guild_integration_config and not app.user_integration_config))
        commands = [command.to_dict(self) for command in self.get_commands()]
        digest = hashlib.sha256(json.dumps([self.client.application_id, commands]).encode()).hexdigest()
        unchanged = await db.read(settings.get, "commands") == digest
        known = await self._known_to_discord() if unchanged else []
        if {one.name for one in known} != {one.name for one in _COMMANDS}:
            known = await self.sync()
            await db.write(settings.put, "commands", digest)
            log.info("registered %d commands with Discord", len(commands))
        ids = {one.name: one.id for one in known}
        runnable = (
            one.qualified_name for one in self.walk_commands() if isinstance(one, app_commands.Command)
        )
        command_links.remember({name: ids[name.split()[0]] for name in runnable if name.split()[0] in ids})

    async def _known_to_discord(self) -> list[app_commands.AppCommand]:
        try:
            return await self.fetch_commands()
        except discord.NotFound:
            return []
