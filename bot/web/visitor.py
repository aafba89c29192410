"""Who is asking, and what every handler needs to answer him."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from aiohttp import web

from bot.umpire.service.umpire import Umpire

Names = Callable[[int, list[int]], Awaitable[dict[int, str]]]  # of some of a server's members


class Visitor(NamedTuple):
    user_id: int | None  # None for an onlooker
    game: int  # 0 on the front page


UMPIRE = web.AppKey("umpire", Umpire)
VISITOR = web.RequestKey("visitor", Visitor)  # which the middleware sets


def visitor_of(request: web.Request) -> Visitor:
    return request[VISITOR]
