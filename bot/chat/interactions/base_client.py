"""Declare what commands and components may use of the client, so that they need not import it."""

from abc import ABC, abstractmethod
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

import discord
from discord import app_commands

from bot.chat.base.members import Members
from bot.chat.base.tasks import Tasks
from bot.club.secretary import Secretary
from bot.renderer import Renderer
from bot.sharing.throttle import Throttle
from bot.umpire.service.umpire import Umpire

Commands = tuple[app_commands.Group | app_commands.Command[Any, ..., Any], ...]


class Site(Protocol):
    """The chart in a browser, which runs beside the client and is handed to it."""

    def serve(self, bot: "BaseClient") -> AbstractAsyncContextManager[None]: ...

    async def fault(self) -> str | None: ...


class BaseClient(discord.AutoShardedClient, ABC):
    umpire: Umpire
    secretary: Secretary
    renderer: Renderer
    members: Members
    tasks: Tasks
    throttle: Throttle
    site: Site | None

    @abstractmethod
    async def settle(self, user_id: int, channel_id: int) -> None:
        """Finish recording what a user was sent, and reading what he sent, before his command runs."""

    @abstractmethod
    async def names_in(self, guild_id: int, user_ids: list[int]) -> dict[int, str]:
        """Fetch the names of some of a server's members."""

    @abstractmethod
    async def receive_visit(self, user_id: int, ordering: bool) -> None:
        """Do for a player in a browser what is done for one on Discord, before he is answered."""

    async def until_idle(self) -> None:
        """Wait until no turn is being closed, and no message is being sent."""
        await self.tasks.finish()
