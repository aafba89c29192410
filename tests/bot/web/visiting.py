"""A club whose chart is served on loopback, and a client that asks for it as a browser would."""

import json
import re
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from typing import NamedTuple
from unittest.mock import patch

import aiohttp

from bot.web.address import read_address
from tests.bot.club import labels, open_club, text_of


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: dict

    @property
    def json(self):
        assert self.status == 200, self.body
        return json.loads(self.body)


class Client:
    """It connects to loopback whatever the public address is, as a tunnel does."""

    def __init__(self, session, address, path="/"):
        self._session, self.address, self.path, self.cookie = session, address, path, ""

    async def ask(self, method, path="", headers=None, **options):
        url = self.address.url
        usual = {
            "Host": url.partition("://")[2],
            "Cookie": self.cookie,
            "Origin": url if method == "POST" else "",
        }
        headers = {name: value for name, value in (usual | (headers or {})).items() if value}
        where = f"http://127.0.0.1:{self.address.port}{path if path.startswith('/') else self.path + path}"
        async with self._session.request(method, where, headers=headers, **options) as response:
            if cookie := response.headers.get("Set-Cookie"):
                self.cookie = cookie.partition(";")[0]
            return Answer(response.status, await response.read(), dict(response.headers))

    async def get(self, path="", **query):
        return await self.ask("GET", path, params=query or None)

    async def enter(self, link):
        page, _, token = link.removeprefix(self.address.url).partition("#")
        self.path = page.removesuffix("enter")
        return await self.ask("POST", page, data=token)

    async def order(self, text="", **tap):
        tap = {"round": (await self.get("state")).json["round"], "text": text} | tap
        return await self.ask("POST", "orders", json=tap)


def link_in(message):
    return re.search(r"<(http[^>]+)>", text_of(message))[1]


class Visits:
    def __init__(self, club, session, address):
        self._club, self._session, self.address = club, session, address

    def stranger(self, path="/"):
        return Client(self._session, self.address, path)

    async def link_for(self, who):
        briefing = next(one for one in reversed(self._club.dms(who)) if "Open chart" in labels(one))
        answer = await self._club.press(who, briefing, "Open chart")
        assert answer.response.ephemeral
        return link_in(answer)

    async def player(self, who):
        client = self.stranger()
        assert (await client.enter(await self.link_for(who))).status == 204
        return client

    def onlookers_link(self):
        return link_in(self._club.posted("Watch in a browser")[-1])

    def onlooker(self):
        return self.stranger(self.onlookers_link().removeprefix(self.address.url))


@asynccontextmanager
async def club_with_chart(database, url=None, **options):
    """Open a club that has `web`, through which its chart is visited. Refusals do not wait."""
    port = free_port()
    address = read_address(url or f"http://127.0.0.1:{port}", f"127.0.0.1:{port}")
    async with AsyncExitStack() as stack:
        stack.enter_context(patch("bot.web.guard.PENALTY", 0))
        session = await stack.enter_async_context(aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()))
        club = await stack.enter_async_context(open_club(database, web=address, **options))
        stack.push_async_callback(club.env.bot._serving.aclose)
        club.web = Visits(club, session, address)
        yield club
