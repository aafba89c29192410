"""Open the port on which the chart is served, for a club or for one player's own machine."""

import asyncio
import os
import socket
import ssl
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import Context

import aiohttp
import truststore
from aiohttp import web

from bot.umpire.service.umpire import Locks, Umpire
from bot.web import access, guard
from bot.web.address import Address
from bot.web.app import make_app
from bot.web.front import PLAYER
from bot.web.visitor import Names
from rules.base.errors import Refusal

MOST_CONNECTIONS = (
    800  # of the 1,024 files that a process may usually have open, which the database needs too
)
NAMES_KEPT = 600  # seconds
_PATIENCE = 10  # seconds for the public address to answer


class PortTaken(Refusal):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise PortTaken(f"Cannot listen on port {port} of `{host}`: {cause}.") from None


@asynccontextmanager
async def local_site(umpire: Umpire, port: int) -> AsyncIterator[str]:
    """Serve one player on loopback, and give the address. Port 0 is any that is free."""
    with listen("127.0.0.1", port) as listener:
        port = listener.getsockname()[1]
        origins = [f"http://{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]
        app = make_app(umpire, [guard.gate(origins), guard.as_user(PLAYER.user_id)], local=True)
        async with _serving(app, listener):
            yield origins[0]


class ClubSite:
    def __init__(self, address: Address) -> None:
        self._address = address

    @asynccontextmanager
    async def serve(self, bot: guard.Host) -> AsyncIterator[None]:
        (url, host, port), umpire, crowd = self._address, bot.umpire, guard.Crowd(bot)
        middlewares = [crowd.hold_back, guard.gate([url]), crowd.admit]
        app = make_app(umpire, middlewares, names=_remembered(bot.names_in))
        access.add_routes(app, url)
        try:
            listener = listen(host, port)
        except PortTaken as refusal:
            raise PortTaken(f"{refusal} Set `WEATHERGAGE_WEB_LISTEN` to another.") from None
        async with _serving(app, listener):
            umpire.web_url = url
            yield

    async def fault(self) -> str | None:
        """Visit the public address as a player would, and say what to mend if the bot does not answer there."""
        trust, patience = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT), aiohttp.ClientTimeout(_PATIENCE)
        try:
            async with (
                aiohttp.ClientSession(timeout=patience) as session,
                session.get(self._address.url, ssl=trust, allow_redirects=False) as response,
            ):
                if await response.content.read(200) == access.GREETING.encode():
                    return None
                cause = f"HTTP {response.status}, and not the bot's greeting"
                if response.status == web.HTTPMisdirectedRequest.status_code:
                    return "The proxy changes the `Host` header. Have it pass on the one that it was sent."
        except (aiohttp.ClientError, OSError) as error:
            cause = type(error).__name__
        return (
            f"`WEATHERGAGE_WEB_URL` does not lead to the bot ({cause}). "
            "Check that the tunnel is running, and that it points to `WEATHERGAGE_WEB_LISTEN`."
        )


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


@asynccontextmanager
async def _serving(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    app.on_response_prepare.append(guard.add_headers)
    # An access log would hold onlookers' keys, and a compressed body could outgrow the limit.
    runner = web.AppRunner(
        app, access_log=None, auto_decompress=False, keepalive_timeout=75, shutdown_timeout=0.5
    )
    await runner.setup()

    def connect() -> asyncio.Protocol:
        assert runner.server is not None
        return runner.server() if len(runner.server.connections) < MOST_CONNECTIONS else _TurnedAway()

    # In a context of its own, so that no request is taken for part of the work of whoever opened the port.
    opening = asyncio.get_running_loop().create_server(connect, sock=listener)
    server = await Context().run(asyncio.create_task, opening)
    try:
        yield
    finally:
        server.close()
        await runner.cleanup()


def _remembered(names: Names) -> Names:
    """Keep members' names for a while, or each look at a page would take requests that reports need."""
    known: dict[tuple[int, int], str] = {}
    asking, since = Locks(), time.monotonic()

    async def look_up(guild_id: int, user_ids: list[int]) -> dict[int, str]:
        nonlocal known, since
        if time.monotonic() - since > NAMES_KEPT:
            known, since = {}, time.monotonic()
        kept = known
        if any((guild_id, user) not in kept for user in user_ids):
            async with asking[guild_id]:
                fetched = await names(guild_id, [user for user in user_ids if (guild_id, user) not in kept])
                kept.update({(guild_id, user): name for user, name in fetched.items()})
        return {user: kept[guild_id, user] for user in user_ids}

    return look_up
