"""Time each request that the page makes, over HTTP on loopback."""

import json
from pathlib import Path
from time import perf_counter
from typing import Any

import aiohttp

from bot.web import front
from bot.web.app import make_app
from bot.web.site import local_site
from rules.play.pictures import is_by_eye
from rules.scenario.catalogue import FIRST_GAMES, built_in

from .club import umpire_of
from .sampling import require
from .stages import Stage, typed_orders
from .stopwatch import Wait

_TURNS = 2


class _Browser:
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session, self.game = session, 0
        self.waits: list[Wait] = []

    async def ask(self, route: str, query: str = "", body: object = None, *, note: str = "") -> Any:
        method, path = route.split()
        start = perf_counter()
        async with self._session.request(method, path.format(game=self.game) + query, json=body) as got:
            content = await got.read()
        self.waits.append(Wait(f"`{route}`{note}", perf_counter() - start))
        require(got.status == 200, f"{route} was answered {got.status}: {content[:200]!r}")
        return json.loads(content) if got.content_type == "application/json" else None

    async def order(self, state: dict[str, Any], text: str, note: str = "") -> Any:
        tap = {"round": state["round"], "seen": state["seen"], "text": text}
        state = await self.ask("POST /game/{game}/orders", body=tap, note=note)
        require(not state["refused"], f"orders on the page were refused: {state['reply']}")
        return state


async def page_waits(database: Path, stage: Stage) -> list[Wait]:
    """Play a few turns of local play, in which `ready` waits for the computer's orders and the turn."""
    async with umpire_of(database) as umpire:
        routes = {
            f"`{route.method} {route.resource.canonical}`"
            for route in make_app(umpire, [], local=True).router.routes()
            if route.resource and route.method != "HEAD"
        }
        async with (
            local_site(umpire, 0) as url,
            aiohttp.ClientSession(url, headers={"Origin": url}) as session,
        ):
            page, name = _Browser(session), stage.built_in or FIRST_GAMES["yardarm"]
            await page.ask("GET /")
            await page.ask("GET /static", "/game.js")
            await page.ask("GET /opening", f"?scenario={name}")
            await page.ask("POST /games", body={"scenario": name})
            by_eye = stage.scenario if is_by_eye(stage.scenario) else built_in(FIRST_GAMES["pratt"])
            page.game = await front.begin(umpire, by_eye, None, "hard")
            await page.ask("GET /game/{game}/picture")
            page.game = await front.begin(umpire, stage.scenario, None, "hard", "bench")
            await page.ask("GET /games")
            await page.ask("GET /game/{game}/")
            for _ in range(_TURNS):
                state = await page.ask("GET /game/{game}/state")
                battle = (await umpire.load(page.game)).battle
                state = await page.order(state, typed_orders(battle, stage.scenario.side_names[0]))
                await page.order(state, "ready", ", with the computer's turn")
                await page.ask("GET /game/{game}/wait", "?stamp=old")
            await page.ask("GET /game/{game}/state", "?turn=1")
    left_out = routes - {wait.what for wait in page.waits}
    require(not left_out, f"these requests were not timed: {', '.join(sorted(left_out))}")
    return page.waits
