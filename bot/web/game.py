"""Answer the requests of a game's page. Each finds the visitor's seat afresh."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, TypeVar

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from bot.renderer import Renderer
from bot.sharing.lanes import LIGHT
from bot.umpire.display import history
from bot.umpire.display.refusals import NOT_TAKEN, explain
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Message, joined, mentioned
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import resolution
from bot.umpire.turns.schedule import all_ready
from bot.web import taps
from bot.web.changes import Changes
from bot.web.choices import Json
from bot.web.markup import as_html
from bot.web.state import Past, picture_of, seat_of, shown, stamp
from bot.web.visitor import Names, Visitor, visitor_of
from rules.base.errors import Refusal
from rules.play.pictures import is_by_eye
from storage import entries

LONGEST_WAIT = 25  # seconds, which is less than a proxy's patience
_RECEIPTS_KEPT = 4096
_ModelT = TypeVar("_ModelT", bound=BaseModel)


class Asked(BaseModel):
    """What the page asks to see."""

    seat: int = 0
    ships: list[str] = []
    turn: Annotated[int, Field(ge=0, le=10**6)] | None = None
    seen: str = ""
    stamp: str = ""
    ticket: str = ""


def _asked(request: web.Request) -> Asked:
    try:
        return Asked.model_validate({**request.query, "ships": request.query.getall("ships", [])})
    except ValidationError as error:
        raise _unreadable(error) from None


async def body_of(request: web.Request, model: type[_ModelT]) -> _ModelT:
    try:
        return model.model_validate_json(await request.read())
    except ValidationError as error:
        raise _unreadable(error) from None


def _unreadable(error: ValidationError) -> web.HTTPBadRequest:
    fault = error.errors()[0]
    return web.HTTPBadRequest(text=f"{'.'.join(map(str, fault['loc'])) or 'The request'}: {fault['msg']}.")


def compressed(facts: Json) -> web.Response:
    response = web.json_response(facts)
    response.enable_compression()
    return response


async def drawn(renderer: Renderer, message: Message) -> web.Response:
    for picture in await renderer.pictures(message, prompt=True):
        return web.Response(body=picture.content, content_type="image/png")
    raise web.HTTPServiceUnavailable(text="The picture could not be drawn.")


class GamePage:
    def __init__(self, umpire: Umpire, names: Names | None, *, local: bool) -> None:
        """A `local` game has no bot behind it, so its turns are resolved here and its messages go nowhere."""
        self._umpire, self._names, self._local = umpire, names, local
        self.changes = Changes(umpire)
        self._receipts: deque[tuple[Visitor, str]] = deque(maxlen=_RECEIPTS_KEPT)

    async def state(self, request: web.Request) -> web.Response:
        visitor, asked = visitor_of(request), _asked(request)
        game, _ = await self._played_on(await self._umpire.load(visitor.game))
        facts = await self._facts(
            game, visitor, asked.seat, asked.ships, asked.seen, await self._past(game, asked.turn)
        )
        return compressed(facts | {"saved": bool(asked.ticket) and (visitor, asked.ticket) in self._receipts})

    async def orders(self, request: web.Request) -> web.Response:
        visitor, tap = visitor_of(request), await body_of(request, taps.Tap)
        if visitor.user_id is None:
            raise web.HTTPForbidden(text="An onlooker cannot give orders.")
        try:
            game, said, reply = await taps.take(self._umpire, visitor, tap, local=self._local)
        except Refusal as refusal:
            game, said, reply = await self._umpire.load(visitor.game), "", explain(refusal)
        buttons = [button for button in reply.buttons if button.action.verb in taps.PRESSABLE]
        # Orders that are only understood in part are answered with a question, and not taken.
        refused = not said or reply.text.endswith(NOT_TAKEN)
        if not refused:
            self._receipts.append((visitor, tap.ticket))
        game, notes = await self._played_on(game)
        facts = await self._facts(
            game, visitor, tap.seat, tap.ships, tap.seen, None, reply=reply.words, notes=notes
        )
        offers = [{"label": button.label, "press": str(button.action)} for button in buttons]
        return compressed(facts | {"said": said, "refused": refused, "offers": offers})

    async def picture(self, request: web.Request) -> web.Response:
        visitor, asked = visitor_of(request), _asked(request)
        game = await self._umpire.load(visitor.game)
        seat = seat_of(game, visitor, asked.seat)
        if not is_by_eye(game.scenario):
            raise web.HTTPNotFound(text="Only a game by eye has pictures here.")
        picture = picture_of(game, seat, await self._past(game, asked.turn))
        return await drawn(Renderer(self._umpire.db), Message(text="", picture=picture))

    async def wait(self, request: web.Request) -> web.Response:
        """Answer when what the visitor may know has changed, or after a while in any case."""
        visitor, asked = visitor_of(request), _asked(request)

        def stamp_of(game: Game) -> str:
            return stamp(game, seat_of(game, visitor, asked.seat))

        change = self.changes.next_to(visitor.game)  # before loading, so that no change is missed
        latest = stamp_of(await self._umpire.load_unchecked(visitor.game))
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                while latest == asked.stamp and not self.changes.closed:
                    await change.happened.wait()
                    last, change = change, self.changes.next_to(visitor.game)
                    latest = stamp_of(await last.game())
                    del last  # or every waiting page would keep a copy of its game alive
        return web.json_response({"stamp": latest})

    async def _played_on(self, game: Game) -> tuple[Game, str]:
        """Resolve a local game's turn if it is due. Also give the notes that a briefing would have had."""
        notes: list[str] = []
        while self._local and game.row.status == "running" and all_ready(game):
            notes += await self._umpire.act_in_thread(game.row.id, _resolve)
            game = await self._umpire.load(game.row.id)
        return game, joined(*notes)

    async def _past(self, game: Game, turn: int | None) -> Past | None:
        if turn is None or turn >= history.turns_played(game):
            return None
        (position,) = await self._umpire.db.read(entries.awaiting, game.row.id, turn + 1, turn + 1)
        state = await self._umpire.db.read(entries.state, game.row.id, position)
        return Past(position, state or "")

    async def _facts(
        self,
        game: Game,
        visitor: Visitor,
        seat: int,
        ships: Sequence[str],
        seen: str,
        past: Past | None,
        **more: str,
    ) -> Json:
        facts, words = await LIGHT.run(shown, game, seat_of(game, visitor, seat), ships, seen, past)
        words |= more
        users = sorted(set(mentioned(" ".join(words.values()))))
        names = await self._names(game.row.guild_id, users) if self._names and users else {}
        return facts | {"local": self._local} | {key: as_html(text, names) for key, text in words.items()}


def _resolve(game: Game) -> list[str]:
    if game.row.status != "running" or not all_ready(game):  # another request has done it
        return []
    told = resolution.resolve(game)
    game.outbox.clear()
    return [note for seat in game.seats if seat.user_id for note in told.get(seat.number, ())]
