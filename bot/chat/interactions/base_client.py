"""Declare what commands and components may use of the client, so that they need not import it."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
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

    def serve(
        self,
        umpire: Umpire,
        names: Callable[[int, list[int]], Awaitable[dict[int, str]]],
        throttle: Throttle,
        on_visit: Callable[[int, bool], Awaitable[None]],
    ) -> AbstractAsyncContextManager[None]: ...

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
