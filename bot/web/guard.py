"""Stand between the world and the page: check where a request is from, its size and its rate, and give it its turn."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from time import process_time
from typing import Protocol

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.sharing.queues import FairQueue, Owner, on_behalf_of
from bot.sharing.throttle import Throttle, TooFast
from bot.umpire.model.messages import plain
from bot.umpire.service.umpire import Umpire
from bot.web import access
from bot.web.visitor import VISITOR, Visitor
from rules.base.errors import Refusal
from storage.errors import StorageError

log = logging.getLogger(__name__)

LARGEST_BODY = 32 * 1024  # bytes, which hold the longest message that Discord would take, however it is spelt
MOST_UNDER_WAY = 1600  # requests
PENALTY = 1.0  # seconds for which a refusal waits, since a connection sends nothing more until it is answered
_BODY_WAIT, _GIVING_WAY, _LEAST_REST = 20, 1, 0.005  # seconds
_A_CROWD = 3  # requests waiting, which is more than a page has
_LOOKS_A_REQUEST = 4  # the page reads about this often for each order that it sends
_CONDITIONS = ("If-None-Match", "If-Modified-Since", "Range")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Server": "Weather Gage",
}
_ONLOOKERS = Owner(member=-1)  # all together have one member's share of the workers


class Host(Protocol):
    """What the page needs of the bot in whose process it runs."""

    umpire: Umpire
    throttle: Throttle  # against which orders count, wherever they are given

    async def names_in(self, guild_id: int, user_ids: list[int]) -> dict[int, str]: ...

    async def receive_visit(self, user_id: int, ordering: bool) -> None: ...

    async def until_idle(self) -> None: ...


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers["Cache-Control"] = "no-cache" if request.path.startswith("/static/") else "no-store"


def gate(origins: Collection[str]) -> Middleware:
    """Make the middleware that refuses another site's requests and large ones, and puts failures into words."""
    origin_of = {origin.partition("://")[2]: origin for origin in origins}

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        origin = origin_of.get(request.headers.get("Host", "").lower())
        if origin is None:
            raise web.HTTPMisdirectedRequest(text="Weather Gage is not served under that name.")
        # A browser names the origin of every POST, and of whatever another site's script asks to read.
        if request.headers.get("Origin", origin if request.method in ("GET", "HEAD") else "") != origin:
            raise web.HTTPForbidden(text="That came from another site, so it was not taken.")
        await _read_body(request)
        try:
            response = await handler(request)
        except Refusal as refusal:
            raise web.HTTPBadRequest(text=plain(str(refusal))) from None
        except StorageError as error:
            log.error("the database refused the page: %s", error)
            raise web.HTTPServiceUnavailable(text="Not saved: the host's disk may be full.") from None
        # aiohttp would give a compressed 304 a body, which spoils the connection's next answer.
        whole = request.method == "GET" and not any(name in request.headers for name in _CONDITIONS)
        if isinstance(response, web.FileResponse) and whole:
            response.enable_compression()
        return response

    return check


async def _read_body(request: web.Request) -> None:
    """Read any body now, so that a slow sender holds nobody's place later."""
    if not request.body_exists:
        return
    if request.content_length is None:
        raise web.HTTPLengthRequired
    if request.content_length > LARGEST_BODY:
        words = "That is too long, so it was not taken. Send it in parts."
        raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length, text=words)
    try:
        await asyncio.wait_for(request.read(), _BODY_WAIT)
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise web.HTTPRequestTimeout(text="That did not all arrive, so it was not taken.") from None


def as_user(user_id: int) -> Middleware:
    """Make the middleware for a player's own machine, on which every request is his."""

    @web.middleware
    async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
        request[VISITOR] = Visitor(user_id, access.game_number(request, "game"))
        return await handler(request)

    return admit


class Crowd:
    """Shares a club's bot among all who visit it, so that no number of requests holds up a turn."""

    def __init__(self, host: Host) -> None:
        self._host, self._orders, self._looks = host, host.throttle, Throttle(scale=_LOOKS_A_REQUEST)
        self._under_way = 0
        self._identifying = asyncio.Lock()  # so that a turn finds at most one look-up ahead of it
        self._players, self._onlookers = FairQueue(8, each=2), FairQueue(2, each=1)
        self._strangers = FairQueue(1, each=1)

    @web.middleware
    async def hold_back(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Bound the requests that are under way, and be slow to refuse."""
        if self._under_way >= MOST_UNDER_WAY:
            raise web.HTTPTooManyRequests(
                text="The chart is too busy. Try again, or give your orders in Discord."
            )
        self._under_way += 1
        try:
            return await handler(request)
        except web.HTTPClientError:
            await self._give_way(PENALTY)
            raise
        finally:
            self._under_way -= 1

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Name the visitor afresh, and answer him in his turn."""
        async with self._identifying:
            visitor = await access.identify(request)
        if visitor is None:
            return await self._in_turn(self._strangers, Owner(), request, handler)
        request[VISITOR] = visitor
        polling = request.path.endswith("/wait")  # which lasts, and so holds no place
        if visitor.user_id is None and polling:
            await self._give_way(PENALTY)
            return await handler(request)
        if visitor.user_id is None:
            return await self._in_turn(self._onlookers, Owner(server=visitor.game), request, handler)
        ordering = request.method == "POST"
        try:
            (self._orders if ordering else self._looks).admit(visitor.user_id)
        except TooFast as refusal:
            raise web.HTTPTooManyRequests(text=str(refusal)) from None
        await self._host.receive_visit(visitor.user_id, ordering)
        if polling:
            return await handler(request)
        return await self._in_turn(
            self._players, Owner(member=visitor.user_id, prompt=True), request, handler
        )

    async def _in_turn(
        self, queue: FairQueue, owner: Owner, request: web.Request, handler: Handler
    ) -> web.StreamResponse:
        """Answer one of an owner's requests. While he has many waiting, each lets the bot's own work go first.

        It then rests five times as long as it took, as does any whose sender has no name to limit his rate by.
        """
        with on_behalf_of(owner):
            async with queue.place():
                if crowded := queue.waiting(owner) >= _A_CROWD:
                    await self._give_way(0)
                start = process_time()
                try:
                    with on_behalf_of(owner if owner.member else _ONLOOKERS):
                        return await handler(request)
                finally:
                    if crowded or not owner.member:
                        await asyncio.sleep(_LEAST_REST + 5 * (process_time() - start))

    async def _give_way(self, seconds: float) -> None:
        """Wait so long, and then a little longer if the bot is at work on a turn or a message."""
        await asyncio.sleep(seconds)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._host.until_idle(), _GIVING_WAY)
