"""The front page of local play: begin a game against the computer, or take one up again."""

import time
from contextlib import suppress
from functools import partial
from typing import Literal

from aiohttp import web
from pydantic import BaseModel

from bot.chart.svg import draw_svg
from bot.sharing.lanes import LIGHT
from bot.umpire.actions import seating
from bot.umpire.display.board import turn_name
from bot.umpire.display.offers import OFFERS
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.pace import Pace
from bot.umpire.model.unreadable import Unreadable
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import resolution
from bot.web.choices import Json
from bot.web.game import body_of, compressed
from rules.core.options import options_of
from rules.core.scenario import Scenario
from rules.play.pictures import is_by_eye
from rules.play.setting import opening_scene
from rules.registry import GAMES, ruleset_named
from rules.scenario.catalogue import beginners_first, built_in, entry
from storage import games, players
from storage.rows import NO_SERVER, Seat

PLAYER = Caller(user_id=1, request=0)


class Wanted(BaseModel):
    scenario: str
    side: str | None = None
    level: Literal["easy", "medium", "hard"] = "easy"
    options: str | None = None
    visibility: str | None = None


async def begin(
    umpire: Umpire, scenario: Scenario, side: str | None, level: str, seed: str | None = None
) -> int:
    """Start a game with the player on a side, or on the first, and the computer on the rest. Return its id."""
    his = seating.named(side, scenario.side_names, "side") if side else scenario.side_names[0]
    # A channel has one open game, so each is given a channel of its own.
    game_id = await umpire.open(PLAYER, NO_SERVER, time.time_ns(), scenario, Pace(), seed)
    await umpire.act_in_thread(game_id, _start, his, level)
    return game_id


def _start(game: Game, his: str, level: str) -> None:
    for number, side in enumerate(game.scenario.side_names, 1):
        ships = list(game.scenario.ships_of(side))
        game.seats.append(
            Seat(number, side, ships, PLAYER.user_id)
            if side == his
            else Seat(number, side, ships, None, level)
        )
    game.extra_writes.append(partial(players.enrol, user_id=PLAYER.user_id, since=PLAYER.request))
    resolution.begin(game, PLAYER.request)
    game.outbox.clear()


class FrontPage:
    def __init__(self, umpire: Umpire) -> None:
        self._umpire = umpire

    async def games(self, request: web.Request) -> web.Response:
        begun = []
        for held in reversed(await self._umpire.db.read(games.seats_held, PLAYER.user_id)):
            with suppress(Unreadable):
                game = await self._umpire.load(held.game)
                side = game.seats_of(PLAYER.user_id)[0].side
                begun.append(
                    {
                        "id": held.game,
                        "title": game.scenario.title,
                        "detail": f"{turn_name(game.turn)} · {side}",
                    }
                )
        return compressed({"begun": begun} | await LIGHT.run(_catalogue))

    async def opening(self, request: web.Request) -> web.Response:
        scenario = built_in(request.query.get("scenario", "")).with_visibility(
            request.query.get("visibility")
        )
        if is_by_eye(scenario):
            return compressed({})
        scene = await LIGHT.run(opening_scene, scenario)
        return compressed({"alt": scene.alt, **draw_svg(scene)._asdict()})

    async def start(self, request: web.Request) -> web.Response:
        wanted = await body_of(request, Wanted)
        scenario = built_in(wanted.scenario).with_options(wanted.options).with_visibility(wanted.visibility)
        return web.json_response({"id": await begin(self._umpire, scenario, wanted.side, wanted.level)})


def _catalogue() -> Json:
    scenarios = [(entry(name), built_in(name)) for name in beginners_first()]
    return {
        "lessons": [
            {
                "scenario": offer.name,
                "title": offer.scenario.title,
                "pitch": offer.pitch,
                "options": offer.options,
            }
            for offer in OFFERS.values()
        ],
        "games": [
            {"name": game, "title": ruleset_named(game).title, "options": options_of(game)} for game in GAMES
        ],
        "scenarios": [
            {
                "name": listing.name,
                "game": scenario.rules,
                "title": listing.title,
                "figures": listing.figures,
                "briefing": scenario.briefing,
                "sides": scenario.side_names,
                "options": [option for option in options_of(scenario.rules) if scenario.has_option(option)],
                "visibility": scenario.visibility.kind if scenario.visibility else "",
            }
            for listing, scenario in scenarios
        ],
    }
