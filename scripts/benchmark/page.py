"""The chart in a browser: its weight, its quickness, its memory, and what a flood of requests costs a turn."""

import asyncio
import gzip
import json
import re
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from statistics import mean, median
from time import monotonic

import aiohttp

from bot.umpire.model.links import onlookers_key
from bot.umpire.service.umpire import utc_now
from rules.scenario.documents import scenario_from
from storage import passes

from .club import mark_delivered, open_duels, player, start_game, umpire_of
from .hosted import DATABASE, Hosted, hosted
from .lines import DRILLS, two_lines
from .neighbours import report_time
from .sampling import require, scratch
from .table import Row, compared, duration, size, title

_DUELS = range(1, 251)
_SHIPS, _TAPS, _FLOOD, _SAMPLES = 31, 20, 200, 16
_AHEAD = {"yardarm": (100, 3000), "degre": (5.5, 22.5), "pratt": (2000, 30000)}  # a place to tap, in the SVG
_MOST_BYTES, _MOST_WAIT, _MOST_MEMORY, _MOST_DELAY = 60e3, 0.1, 50e6, 1.2


class Page:
    def __init__(self, session: aiohttp.ClientSession, url: str, path: str, cookie: str = "") -> None:
        self._session, self._url, self._path = session, url, path
        self._headers = {"Cookie": f"chart={cookie}", "Origin": url, "Accept-Encoding": "gzip"}
        self.received = 0  # bytes, with the headers

    async def ask(self, path: str, tap: object = None) -> tuple[int, str]:
        where = self._url + (path if path.startswith("/") else self._path + path)
        async with self._session.request(
            "POST" if tap else "GET", where, json=tap, headers=self._headers
        ) as got:
            body = await got.read()
            self.received += len(body) + sum(len(name) + len(value) + 4 for name, value in got.raw_headers)
            return got.status, (gzip.decompress(body) if "Content-Encoding" in got.headers else body).decode()

    async def text(self, path: str, tap: object = None) -> str:
        status, text = await self.ask(path, tap)
        require(status == 200, f"the page's request for {path} was answered {status}")
        return text

    async def load(self) -> str:
        """Fetch the page, every file that it or its scripts name, and the first chart. Return its stamp."""
        texts, fetched = [await self.text("")], set[str]()
        for text in texts:
            for name in set(re.findall(r"""(?:/static/|["']\./)([\w-]+\.\w+)""", text)) - fetched:
                fetched.add(name)
                texts.append(await self.text(f"/static/{name}"))
        require(any(name.endswith(".js") for name in fetched), "the page has no script")
        return await self.look()

    async def look(self) -> str:
        state = json.loads(await self.text("state"))
        require(state.get("chart"), "the page had no chart")
        return str(state["stamp"])


async def _prepare(folder: Path) -> dict[tuple[int, int], str]:
    """Open the duels, and after them a battle of each game. Return each player's cookie, by game and side."""
    await open_duels(folder / DATABASE, _DUELS)
    async with umpire_of(folder / DATABASE) as umpire:
        for number, game in enumerate(DRILLS, _DUELS.stop):
            document = two_lines(game, _SHIPS + 1).document()
            document["sides"][1]["ships"].pop()
            await start_game(umpire, number, scenario_from(document))
        await umpire.db.write(mark_delivered)
        seats = [(game, side) for game in range(1, _DUELS.stop + len(DRILLS)) for side in (0, 1)]
        now = utc_now().timestamp()
        return await umpire.db.write(
            lambda db: {seat: passes.issue(db, "cookie", player(*seat), seat[0], now) for seat in seats}
        )


@asynccontextmanager
async def _served(folder: Path) -> AsyncIterator[tuple[Hosted, aiohttp.ClientSession, str]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        listen = f"127.0.0.1:{probe.getsockname()[1]}"
    settings = {"WEATHERGAGE_WEB_URL": f"http://{listen}", "WEATHERGAGE_WEB_LISTEN": listen}
    async with (
        hosted(folder, settings) as bot,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), auto_decompress=False) as session,
    ):
        await bot.catch_up()
        yield bot, session, f"http://{listen}"


async def _weight(pages: list[Page]) -> Row:
    for page in pages:
        await page.load()
    most = max(page.received for page in pages)
    work = "The page of a duel: bytes sent up to its first chart"
    return Row(work, size(most), "", "", f"< {size(_MOST_BYTES)}", most < _MOST_BYTES)


async def _taps(page: Page, game: str) -> Row:
    ships = two_lines(game, _SHIPS + 1).ships_of(two_lines(game, 2).side_names[0])
    state, waits = json.loads(await page.text("state")), []
    for ship, _ in zip(cycle(ships), range(_TAPS + 1)):
        tap = {"round": state["round"], "seen": state["seen"], "ships": [ship], "at": _AHEAD[game]}
        start = monotonic()
        state = json.loads(await page.text("orders", tap))
        waits.append(monotonic() - start)
        require(not state["refused"] and state["chart"], f"a tap was refused: {state['reply']}")
    wait, work = median(waits[1:]), f"{title(game)}, {_SHIPS} ships on the page: a tap to its preview"
    slowest, target = f"slowest: {duration(max(waits[1:]))}", f"< {duration(_MOST_WAIT)}"
    return Row(work, duration(wait), slowest, "", target, wait < _MOST_WAIT)


async def _memory(bot: Hosted, pages: list[Page]) -> Row:
    before, waiting = bot.memory(), []
    for page in pages:
        waiting.append(asyncio.create_task(_keep_open(page, await page.look())))
    await asyncio.sleep(2)
    more, still_open = bot.peak_memory() - before, not any(task.done() for task in waiting)
    await _stop(waiting)
    require(still_open, "a page was dropped")
    work = f"{len(pages)} open pages, of {len(_DUELS)} duels"
    return Row(work, f"{size(more)} more", "", "", f"< {size(_MOST_MEMORY)}", more < _MOST_MEMORY)


async def _keep_open(page: Page, stamp: str) -> None:
    while True:
        await page.text(f"wait?stamp={stamp}")


async def _flood(bot: Hosted, requests: list[tuple[Page, str]]) -> Row:
    answered, duels = [0], iter(_DUELS[1:])

    async def pester(page: Page, path: str) -> None:
        while True:
            await page.ask(path)
            answered[0] += 1

    alone = [await report_time(bot, next(duels)) for _ in range(_SAMPLES + 3)][3:]
    flood = [asyncio.create_task(pester(*one)) for one, _ in zip(cycle(requests), range(_FLOOD))]
    beside = [await report_time(bot, next(duels)) for _ in range(_SAMPLES)]
    lasted = not any(task.done() for task in flood)
    await _stop(flood)
    require(lasted and answered[0] > _FLOOD, "the flood stopped")
    work = f"{_FLOOD} connections flood the page: another game's report"
    return compared(work, mean(beside), mean(alone), "without them", _MOST_DELAY)


async def _stop(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def _measure(folder: Path) -> list[Row]:
    cookies = await _prepare(folder)
    async with _served(folder) as (bot, session, url):
        pages = {seat: Page(session, url, f"/game/{seat[0]}/", cookie) for seat, cookie in cookies.items()}
        rows = [await _weight([pages[number, 0] for number in _DUELS[: len(DRILLS)]])]
        rows.append(await _memory(bot, [page for (number, _), page in pages.items() if number in _DUELS]))
        rows += [await _taps(pages[number, 0], game) for number, game in enumerate(DRILLS, _DUELS.stop)]
    async with _served(folder) as (bot, session, url):
        battle = _DUELS.stop
        captain = Page(session, url, f"/game/{battle}/", cookies[battle, 0])
        onlooker = Page(session, url, f"/watch/{battle}-{onlookers_key(str(battle))}/")
        guesser = Page(session, url, f"/game/{battle}/", "guess")
        await onlooker.look()
        requests = [(captain, "state"), (onlooker, "state"), (onlooker, "wait"), (guesser, "state")]
        return [*rows, await _flood(bot, [*requests, (guesser, "/static/game.js")])]


def rows() -> Iterator[Row]:
    with scratch() as folder:
        yield from asyncio.run(_measure(folder))
