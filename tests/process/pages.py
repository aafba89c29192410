"""A game's page, kept open in a browser while its bot is killed again and again."""

import asyncio
from http import HTTPStatus

import aiohttp

from tests.bot.web.visiting import Client
from tests.process import fake_discord
from tests.process.fake_discord import until


class Page:
    """It asks again whenever the line drops, and is never shown less than it has been."""

    def __init__(self, trial, path="/"):
        self.trial, self._client = trial, Client(trial.browser, trial.address, path)
        self.turns_seen = 0

    async def _once(self, request):
        """Give None if the bot died first, or asked for patience."""
        await until(lambda: self.trial.fake.gateway.connected)
        try:
            answer = await request()
            if answer.status != HTTPStatus.TOO_MANY_REQUESTS:
                return answer
        except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
            self.trial.tally["page requests cut off"] += 1
        await asyncio.sleep(0.1)
        return None

    async def _insist(self, request):
        async with asyncio.timeout(fake_discord.PATIENCE):
            while not (answer := await self._once(request)):
                pass
        return answer.json

    async def enter(self, link):
        """A link whose answer was lost may have been spent, so the player needs another."""
        answer = await self._once(lambda: self._client.enter(link))
        assert not answer or answer.status == HTTPStatus.NO_CONTENT, answer.body
        return bool(answer)

    async def state(self):
        seen, state = self.turns_seen, await self._insist(lambda: self._client.get("state"))
        assert state["last"] >= seen, "a turn that a page had shown was lost"
        self.turns_seen = max(self.turns_seen, state["last"])
        return state

    async def order(self, round_, text):
        tap = {"round": round_, "text": text}
        return await self._insist(lambda: self._client.ask("POST", "orders", json=tap))

    async def follow(self):
        while True:
            stamp = (await self.state())["stamp"]
            self.trial.tally["pages refreshed"] += 1
            await self._insist(lambda: self._client.get("wait", stamp=stamp))  # noqa: B023
