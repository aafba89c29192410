"""Put the page's routes together."""

from collections.abc import Sequence
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.umpire.service.umpire import Umpire
from bot.web.front import FrontPage
from bot.web.game import GamePage
from bot.web.guard import LARGEST_BODY
from bot.web.visitor import UMPIRE, Names

STATIC = Path(__file__).with_name("static")


def make_app(
    umpire: Umpire, middlewares: Sequence[Middleware], *, names: Names | None = None, local: bool = False
) -> web.Application:
    """Make the application. The middleware must name the `Visitor` of every request outside `/static/`.

    With `local` it has a front page, on which games against the computer are begun.
    """
    app = web.Application(middlewares=middlewares, client_max_size=LARGEST_BODY)
    page = GamePage(umpire, names, local=local)
    app[UMPIRE], umpire.on_change = umpire, page.changes.announce

    async def release_pages(_: web.Application) -> None:
        page.changes.close()

    app.on_shutdown.append(release_pages)
    app.router.add_static("/static/", STATIC)
    game = r"/game/{game:\d{1,18}}/"
    app.router.add_get(game, _file("game.html"))
    app.router.add_get(game + "state", page.state)
    app.router.add_get(game + "picture", page.picture)
    app.router.add_get(game + "wait", page.wait)
    app.router.add_post(game + "orders", page.orders)
    if local:
        front = FrontPage(umpire)
        app.router.add_get("/", _file("front.html"))
        app.router.add_get("/games", front.games)
        app.router.add_get("/opening", front.opening)
        app.router.add_post("/games", front.start)
    return app


def _file(name: str) -> Handler:
    async def send(_: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / name)

    return send
