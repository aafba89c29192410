"""Decide who a request is from: a player by his cookie, and an onlooker by the key in his address."""

import hmac
from pathlib import Path

from aiohttp import web

from bot.umpire.model.links import onlookers_key
from bot.web.visitor import UMPIRE, Visitor
from storage import passes

GREETING = "This is Weather Gage. Press Open chart on a briefing in Discord."
_COOKIE = "chart"
_GAME = "/game/{game}/"
_LONGEST_ID = 18  # digits, which SQLite can hold
_NO_SEAT = (
    "This chart is not open to you now. If you have a seat, press Open chart in Discord for a new link."
)
_SPENT = "This link has been used, or is too old. Press Open chart in Discord for a new one."


def add_routes(app: web.Application, url: str) -> None:
    """Add a club's ways in. Onlookers get a game's pages at an address of their own, and no way to post."""
    for route in list(app.router.routes()):
        path = route.resource.canonical if route.resource else ""
        if route.method == "GET" and path.startswith(_GAME):
            watched = r"/watch/{game:\d+}-{key:[0-9a-f]+}/" + path.removeprefix(_GAME)
            app.router.add_get(watched, route.handler)

    async def enter(request: web.Request) -> web.Response:
        return await _enter(request, secure=url.startswith("https:"))

    app.router.add_get("/", _greet)
    app.router.add_get(r"/game/{door:\d+}/enter", _door)
    app.router.add_post(r"/game/{door:\d+}/enter", enter)


async def identify(request: web.Request) -> Visitor | None:
    """Name the visitor of a game's page, or refuse him. Any other page is the same for all, and has none."""
    if "game" not in request.match_info:
        return None
    umpire, game = request.app[UMPIRE], game_number(request, "game")
    if key := request.match_info.get("key"):
        seed = await umpire.db.read(passes.first_seed, game)
        if seed is None or not hmac.compare_digest(key, onlookers_key(seed)):
            raise web.HTTPNotFound(
                text="No game can be watched at this address. Use the link in its channel."
            )
        return Visitor(None, game)
    token = request.cookies.get(_COOKIE)
    user_id = await umpire.db.read(passes.holder, "cookie", token, game, umpire.now()) if token else None
    if not user_id:
        raise web.HTTPForbidden(text=_NO_SEAT)
    return Visitor(user_id, game)


def game_number(request: web.Request, part: str) -> int:
    digits = request.match_info.get(part, "0")
    if len(digits) > _LONGEST_ID:
        raise web.HTTPNotFound(text="There is no such game.")
    return int(digits)


async def _greet(request: web.Request) -> web.Response:
    return web.Response(text=GREETING)


async def _door(request: web.Request) -> web.FileResponse:
    """Show the button that spends a link. Fetching it, as a link preview does, spends nothing."""
    return web.FileResponse(Path(__file__).with_name("static") / "enter.html")


async def _enter(request: web.Request, *, secure: bool) -> web.Response:
    umpire, game = request.app[UMPIRE], game_number(request, "door")
    token, now = (await request.read()).decode(errors="replace"), umpire.now()
    # It is read first, so that guesses take no part in the commits that orders wait for.
    known = await umpire.db.read(passes.holder, "link", token, game, now)
    cookie = await umpire.db.write(passes.spend, token, game, now) if known else None
    if not cookie:
        raise web.HTTPForbidden(text=_SPENT)
    response = web.Response(status=204)
    response.set_cookie(
        _COOKIE,
        cookie,
        path=_GAME.format(game=game),
        max_age=passes.LIFETIMES["cookie"],
        secure=secure,
        httponly=True,
        samesite="Lax",
    )
    return response
