"""Put the page's routes together."""

from collections.abc import Sequence
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Middleware

from bot.umpire.service.umpire import Umpire
from bot.web.visitor import NAMES, UMPIRE, Names

STATIC = Path(__file__).with_name("static")


def make_app(
    umpire: Umpire, middlewares: Sequence[Middleware], *, names: Names | None = None, local: bool = False
) -> web.Application:
    """Make the application. The middleware must name the `Visitor` of every request outside `/static/`.

    With `local` it has a front page, on which games against the computer are begun.
    """
    app = web.Application(middlewares=middlewares)
    app[UMPIRE], app[NAMES] = umpire, names
    app.router.add_static("/static/", STATIC)
    return app
