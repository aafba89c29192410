"""A small Discord on 127.0.0.1, for the real client to talk to, with faults to order.

async with FakeDiscord() as fake, BotProcess(fake, folder) as bot:
    await bot.start()
    exchange = await fake.slash(user, channel, "game new", scenario="enterprise-halcyon")
    print(await exchange.answer())

Users and channels are any ids from `fake.new_id()`. All channels are in one server, of which all are members.
"""

import asyncio
import json
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self, TypeVar

from aiohttp import web

from tests.process import payloads
from tests.process.fake_gateway import Gateway
from tests.process.payloads import BOT, EPHEMERAL, TOKEN, Json

_T = TypeVar("_T")
_EPOCH = 1_420_070_400_000
_API = "/api/v10"
PATIENCE = 60  # seconds after which a wait is taken for a hang; nothing is judged by it


async def until(condition: Callable[[], _T | None], patience: float | None = None) -> _T:
    async with asyncio.timeout(patience or PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110 - some conditions are another process's doing
            await asyncio.sleep(0.005)
    return found


class Request(NamedTuple):
    method: str
    path: str
    status: int  # 0 if no reply was given
    at: float  # by `time.monotonic`


@dataclass
class Fault:
    """`reset` cuts the connection at once, `lost` after doing what was asked, and `hold` waits for `release`."""

    route: str  # a pattern for "POST /channels/1/messages"
    how: int | Literal["reset", "lost", "hold"]  # or an HTTP status
    code: int = 0
    times: float = float("inf")
    hits: int = 0
    global_wait: float = 0  # seconds for which a 429 stops every route
    release: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class Exchange:
    """An interaction, and what the bot has said to it."""

    id: int
    token: str
    channel: int
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged_at: float | None = None
    original: Json | None = None
    reply: Json | None = None  # a form, or autocomplete's choices
    messages: list[Json] = field(default_factory=list)  # the answer first, once it has any words

    async def answer(self) -> str:
        return payloads.text_of((await until(lambda: self.messages))[0])


class Refused(Exception):
    def __init__(self, status: int, code: int = 0) -> None:
        self.status, self.code = status, code


class FakeDiscord:
    def __init__(self) -> None:
        self.url, self.gateway = "", Gateway()
        self.application = payloads.application()
        self.messages: dict[int, list[Json]] = defaultdict(list)  # by channel; no interaction's answers
        self.requests: list[Request] = []
        self.faults: list[Fault] = []
        self.nonces: dict[str, Json] = {}  # clear it to have them expire
        self.exchanges: dict[str, Exchange] = {}
        self.latency: Callable[[], float] = lambda: 0  # seconds, each way
        self.rate_limit = 0  # requests a second, if any; interactions are exempt, as on Discord
        self.uploads_refused = 0  # the code with which they are, if any
        self.archived: set[int] = set()  # threads
        self.private_threads: set[int] = set()  # to which the bot has not been added
        self.managers: set[int] = set()  # with Manage Server
        self.in_flight = 0
        self.commands: list[Json] = []
        self._dm_channels: dict[int, int] = {}
        self._last_id = 0
        self._window = 0, 0  # a second, and the requests in it

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=100 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        for route, work in self._routes().items():
            method, path = route.split()
            app.router.add_route(method, _API + path, self._handler(work))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port: int = self._runner.addresses[0][1]
        self.url, self.gateway.url = f"http://127.0.0.1:{self.port}", f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    # What people do

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - _EPOCH) << 22)
        return self._last_id

    def dm_channel(self, user: int) -> int:
        return self._dm_channels.get(user) or self._dm_channels.setdefault(user, self.new_id())

    async def dm(self, user: int, text: str) -> None:
        await self.gateway.dispatch(
            "MESSAGE_CREATE", self._store(self.dm_channel(user), user, {"content": text})
        )

    async def slash(self, user: int, channel: int, name: str, /, **options: Any) -> Exchange:
        return await self.interact(user, channel, {"type": 2, "data": payloads.command(name, options)})

    async def press(self, user: int, message: Json, label: str) -> Exchange:
        button = next(part for part in payloads.components(message) if part.get("label") == label)
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        return await self.interact(
            user, int(message["channel_id"]), {"type": 3, "data": data, "message": message}
        )

    async def interact(self, user: int, channel: int, event: Json) -> Exchange:
        exchange = Exchange(self.new_id(), f"aW50ZXJhY3Rpb246{secrets.token_urlsafe(24)}", channel)
        self.exchanges[exchange.token] = exchange
        private = self._dm_channels.get(user) == channel
        event |= payloads.interaction(exchange.id, exchange.token, user, channel, private=private)
        if user in self.managers:
            event["member"]["permissions"] = str(1 << 5)
        if channel in self.private_threads:
            event["channel"] = payloads.private_thread(channel)
        await self.gateway.dispatch("INTERACTION_CREATE", event)
        return exchange

    def posts(self, channel: int) -> list[Json]:
        return [message for message in self.messages[channel] if message["author"]["bot"]]

    def dms(self, user: int) -> list[Json]:
        """From the bot."""
        return self.posts(self.dm_channel(user))

    def fail(self, route: str, how: int | Literal["reset", "lost", "hold"], **more: Any) -> Fault:
        self.faults.append(Fault(route, how, **more))
        return self.faults[-1]

    # What the bot asks

    def _routes(self) -> dict[str, Callable[..., object]]:
        limits = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {
            "GET /users/@me": lambda _: payloads.user(BOT),
            "GET /users/@me/guilds": lambda _: [payloads.guild()],
            "GET /oauth2/applications/@me": lambda _: self.application,
            "GET /gateway/bot": lambda _: {
                "url": self.gateway.url,
                "shards": 1,
                "session_start_limit": limits,
            },
            "GET /applications/{app}/commands": lambda _, app: self.commands,
            "PUT /applications/{app}/commands": self._register,
            "GET /guilds/{guild}/members/{user}": lambda _, guild, user: payloads.member(int(user)),
            "POST /users/@me/channels": self._open_dm,
            "GET /channels/{channel}/messages": self._history,
            "POST /channels/{channel}/messages": self._post,
            "POST /channels/{channel}/threads": self._open_thread,
            "GET /channels/{channel}/messages/{message}": self._fetch,
            "PATCH /channels/{channel}/messages/{message}": self._edit,
            "DELETE /channels/{channel}/messages/{message}": self._delete,
            "DELETE /channels/{channel}": self._delete_thread,
            "PATCH /channels/{channel}": self._edit_thread,
            "POST /interactions/{number}/{token}/callback": self._acknowledge,
            "PATCH /webhooks/{app}/{token}/messages/@original": self._fill_in,
            "POST /webhooks/{app}/{token}": self._follow_up,
        }

    def _handler(self, work: Callable[..., object]) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            self.in_flight, status = self.in_flight + 1, 0
            try:
                response = await self._respond(request, work)
                status = response.status
            except ConnectionError:
                response = web.Response()
                if request.transport:
                    request.transport.abort()
            finally:
                self.in_flight -= 1
                self.requests.append(
                    Request(request.method, request.path[len(_API) :], status, time.monotonic())
                )
            return response

        return handle

    async def _respond(self, request: web.Request, work: Callable[..., object]) -> web.Response:
        body, route = await _body_of(request), f"{request.method} {request.path[len(_API) :]}"
        fault = next((f for f in self.faults if f.hits < f.times and re.search(f.route, route)), None)
        how = fault.how if fault else None
        if fault:
            fault.hits += 1
        if "token" not in request.match_info:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _reply({"code": 0, "message": "401: Unauthorized"}, 401)
            if wait := self._rate_limited():
                return _reply({"retry_after": wait, "global": True}, 429)
        if fault and isinstance(how, int):
            limit = {"retry_after": fault.global_wait or 0.05, "global": bool(fault.global_wait)}
            return _reply({"code": fault.code, "message": "A fault", **limit}, how)
        if fault and how == "hold":
            await fault.release.wait()
        if how == "reset":
            raise ConnectionResetError
        await asyncio.sleep(self.latency())
        try:
            if self.uploads_refused and request.content_type == "multipart/form-data":
                raise Refused(403, self.uploads_refused)
            if int(request.match_info.get("channel", 0)) in self.private_threads:
                raise Refused(403, 50001)
            response = _reply(work(body, **request.match_info))
        except Refused as refusal:
            response = _reply({"code": refusal.code, "message": "Refused"}, refusal.status)
        if how == "lost":
            raise ConnectionResetError
        await asyncio.sleep(self.latency())
        return response

    def _rate_limited(self) -> float:
        second, part = divmod(time.monotonic(), 1)
        self._window = int(second), 1 + (self._window[1] if self._window[0] == second else 0)
        return 1 - part if 0 < self.rate_limit < self._window[1] else 0

    def _register(self, body: list[Json], app: str) -> list[Json]:
        self.commands = [one | {"id": str(self.new_id()), "application_id": app} for one in body]
        return self.commands

    def _open_dm(self, body: Json) -> Json:
        return payloads.dm_channel(self.dm_channel(int(body["recipient_id"])), int(body["recipient_id"]))

    def _open_thread(self, body: Json, channel: str) -> Json:
        thread = payloads.private_thread(self.new_id()) | {
            "guild_id": str(payloads.GUILD),
            "owner_id": str(BOT),
        }
        thread |= {"name": body["name"], "type": body["type"], "parent_id": channel}
        self.gateway.guild["threads"].append(thread)
        self._announcing = asyncio.create_task(self.gateway.dispatch("THREAD_CREATE", thread))
        return thread

    def _history(self, query: Json, channel: str) -> list[Json]:
        after, before = int(query.get("after", 0)), int(query.get("before", 2**63))
        found = [one for one in self.messages[int(channel)] if after < int(one["id"]) < before]
        most = int(query.get("limit", 50))
        return (found[:most] if "after" in query else found[-most:])[::-1]

    def _post(self, body: Json, channel: str) -> Json:
        if not payloads.is_valid(body) or len(str(body.get("nonce", ""))) > 25:
            raise Refused(400, 50035)
        if body.get("enforce_nonce") and body["nonce"] in self.nonces:
            return self.nonces[body["nonce"]]
        self.archived.discard(int(channel))
        message = self._store(int(channel), BOT, body)
        self.nonces[body.get("nonce", "")] = message
        return message

    def _store(self, channel: int, author: int, body: Json) -> Json:
        self.messages[channel].append(payloads.message(self.new_id(), channel, author, body))
        return self.messages[channel][-1]

    def _fetch(self, query: Json, channel: str, message: str) -> Json:
        for one in reversed(self.messages[int(channel)]):
            if one["id"] == message:
                return one
        raise Refused(404, 10008)

    def _edit(self, body: Json, channel: str, message: str) -> Json:
        original = self._fetch({}, channel, message)
        if int(channel) in self.archived:
            raise Refused(400, 50083)
        if not payloads.is_valid(body, original):
            raise Refused(400, 50035)
        return payloads.edited(original, body)

    def _delete(self, body: Json, channel: str, message: str) -> None:
        self.messages[int(channel)].remove(self._fetch({}, channel, message))

    def _delete_thread(self, body: Json, channel: str) -> None:
        raise Refused(403, 50013)  # the invitation does not ask for Manage Threads

    def _edit_thread(self, body: Json, channel: str) -> Json:
        thread: Json = next(one for one in self.gateway.guild["threads"] if one["id"] == channel)
        thread["thread_metadata"] |= body
        return thread

    def _acknowledge(self, body: Json, number: str, token: str) -> Json:
        exchange = self.exchanges[token]
        if exchange.acknowledged_at is not None:
            raise Refused(400, 40060)
        exchange.acknowledged_at = time.monotonic()
        if body["type"] in (8, 9):
            exchange.reply = body["data"]
            return {"interaction": {"id": number, "type": 2}}
        data = (
            {"flags": EPHEMERAL} if body["type"] == 6 else body.get("data") or {}
        )  # 6 rewrites a private one
        exchange.original = payloads.message(self.new_id(), exchange.channel, BOT, data)
        if payloads.text_of(exchange.original):
            exchange.messages.append(exchange.original)
        return {"interaction": {"id": number, "type": 2}}

    def _fill_in(self, body: Json, app: str, token: str) -> Json:
        exchange = self.exchanges[token]
        if exchange.original is None:
            raise Refused(404, 10015)
        if not payloads.text_of(exchange.original):
            exchange.messages.append(exchange.original)
        return payloads.edited(exchange.original, body)

    def _follow_up(self, body: Json, app: str, token: str) -> Json:
        exchange = self.exchanges[token]
        exchange.messages.append(payloads.message(self.new_id(), exchange.channel, BOT, body))
        return exchange.messages[-1]


async def _body_of(request: web.Request) -> Any:
    if request.method == "GET":
        return dict(request.query)
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}")
    form: Any = await request.post()
    body = json.loads(form["payload_json"])
    listed = {f"files[{one['id']}]": one for one in (body.get("data") or body).get("attachments", ())}
    for name in form.keys() - {"payload_json"}:
        with form[name].file as file:
            listed.get(name, {})["size"] = len(file.read())  # one that is not listed is dropped
    return body


def _reply(content: object, status: int = 200) -> web.Response:
    # discord.py wants this very content type, and takes a 429 without `Via` for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
    return web.Response(body=json.dumps(content).encode(), status=status, headers=headers)
