"""The fake's websocket: one shard, with sessions that can be resumed or lost."""

import asyncio
import json

from aiohttp import WSMsgType, web

from tests.process import payloads
from tests.process.payloads import Json

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11
_REQUEST_MEMBERS = 8


class Gateway:
    def __init__(self) -> None:
        self.guild = payloads.guild()
        self.url = ""
        self.open = asyncio.Event()  # while it is clear, a connection gets no greeting
        self.open.set()
        self.identified: list[Json] = []
        self.token_reset = False
        self.silent = False  # the connection looks open, but nothing passes until it is dropped
        self.answers_questions = True
        self.heartbeat_interval = 41_250
        self.questions = 0
        self.resumed = 0
        self.close_codes: list[int | None] = []
        self._socket: web.WebSocketResponse | None = None
        self._events: list[Json] | None = None  # the session's, for a resumption to replay

    @property
    def connected(self) -> bool:
        return self._socket is not None

    async def dispatch(self, name: str, data: Json) -> None:
        """With no session the event is lost, as on Discord."""
        if self._events is not None:
            self._events.append({"op": _DISPATCH, "t": name, "s": len(self._events) + 1, "d": data})
            await self._send(self._events[-1])

    async def drop(self, *, resumable: bool = True) -> None:
        socket, self._socket, self.silent = self._socket, None, False
        if not resumable:
            self._events = None
        if socket is not None:
            await socket.close(code=4000)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        await self.open.wait()
        try:
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": self.heartbeat_interval}})
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    await self._hear(socket, json.loads(frame.data))
        except ConnectionError:
            pass  # the bot was killed
        finally:
            self.close_codes.append(socket.close_code)
            if self._socket is socket:
                self._socket = None
        return socket

    async def _hear(self, socket: web.WebSocketResponse, frame: Json) -> None:
        asks = frame["op"] == _REQUEST_MEMBERS
        self.questions += asks
        if self.silent or (asks and not self.answers_questions):
            return
        if frame["op"] == _HEARTBEAT:
            await socket.send_json({"op": _ACK})
        elif self.token_reset:
            await socket.close(code=4004)
        elif frame["op"] == _IDENTIFY:
            self.identified.append(frame["d"])
            self._socket, self._events = socket, []
            ready: Json = {"session_id": str(len(self.identified)), "resume_gateway_url": self.url}
            ready |= {"user": payloads.user(payloads.BOT), "shard": [0, 1]}
            await self.dispatch("READY", ready | {"guilds": [payloads.guild() | {"unavailable": True}]})
            await self.dispatch("GUILD_CREATE", self.guild)
        elif asks:
            members = [payloads.member(int(one)) for one in frame["d"]["user_ids"][:100]]
            chunk: Json = {"guild_id": str(payloads.GUILD), "nonce": frame["d"]["nonce"], "members": members}
            await self.dispatch("GUILD_MEMBERS_CHUNK", chunk | {"chunk_index": 0, "chunk_count": 1})
        elif frame["op"] == _RESUME and self._events is None:
            await socket.send_json({"op": _INVALID_SESSION, "d": False})
        elif frame["op"] == _RESUME and self._events is not None:
            self._socket, self.resumed = socket, self.resumed + 1
            for event in self._events[frame["d"]["seq"] :]:
                await self._send(event)
            await self.dispatch("RESUMED", {})

    async def _send(self, event: Json) -> None:
        try:
            if self._socket is not None and not self.silent:
                await self._socket.send_json(event)
        except ConnectionError:
            self._socket = None
