"""Turn what a player did on the page into order text, and give it to the umpire as a DM would be."""

import re
import time
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from bot.umpire.actions import consent, orders
from bot.umpire.display import briefings, menus
from bot.umpire.display.board import turn_name
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Message, joined, read_action
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns.schedule import all_ready
from bot.web.choices import picked_of
from bot.web.state import seat_of
from bot.web.visitor import Visitor
from rules.base.errors import Refusal
from rules.core.ruleset import PLACING
from rules.orders.names import spoken
from rules.play.pictures import is_by_eye
from storage import players
from storage.rows import Seat

PRESSABLE = ("meant", "resign")  # the verbs of the buttons that a reply may carry on the page
_Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]


class Tap(BaseModel):
    """One thing done on the page. Besides typing, he may choose from a menu, tap the sea or an enemy, or press."""

    round: int  # that the page was showing
    seat: int = 0
    ships: list[str] = []  # that he has picked
    seen: str = ""
    ticket: str = Field(default="", max_length=40)  # by which the page can ask later whether this was saved
    text: str = ""
    choice: str = ""
    answers: list[str] = []
    at: tuple[_Coordinate, _Coordinate] | None = None  # as the SVG has it
    enemy: str = ""
    press: str = ""


class Taken(NamedTuple):
    game: Game
    said: str  # the order text that the tap came to
    reply: Message


async def take(umpire: Umpire, visitor: Visitor, tap: Tap, *, local: bool) -> Taken:
    """Save what a tap orders. If it is refused, nothing is."""
    pressed = read_action(tap.press)
    if pressed and pressed.verb == "resign":
        return await umpire.act_in_thread(visitor.game, _resign, visitor, tap, local)
    if pressed:
        held = int(pressed.detail) if re.fullmatch(r"-[0-9]{1,18}", pressed.detail) else 0
        text = await umpire.db.read(players.held_message, visitor.user_id or 0, held)
        if text is None or pressed.game != visitor.game:
            raise Refusal("That offer is no longer open, so nothing was changed.")
        tap = tap.model_copy(update={"text": text, "round": pressed.round})
    return await umpire.act(visitor.game, _take, visitor, tap, local)


def _seat_now(game: Game, visitor: Visitor, tap: Tap) -> Seat:
    seat = seat_of(game, visitor, tap.seat)
    assert seat is not None
    if game.row.status == "ended":
        raise Refusal("The game is over, so nothing was taken.")
    game.must_be_under_way()
    if tap.round != game.row.round:
        raise Refusal(
            "**Too late.** That was for a turn that has closed, so it was not taken. "
            f"{turn_name(game.turn)} is now open."
        )
    return seat


def _take(game: Game, visitor: Visitor, tap: Tap, local: bool) -> Taken:
    seat = _seat_now(game, visitor, tap)
    text, was_ready = tap.text or _order_text(game, seat, tap), seat.ready
    reply = orders.take(game, seat, text, read_back=_notes_alone)
    if local:
        game.outbox.clear()
    elif seat.ready and not was_ready and not all_ready(game) and game.saved_by(seat):
        game.tell(seat.user_id, briefings.read_back(game, seat))  # so that his DMs show what he settled on
    return Taken(game, text, reply)


def _notes_alone(game: Game, seat: Seat, notes: Sequence[str]) -> Message:
    return Message(text=joined(*notes))


def _resign(game: Game, visitor: Visitor, tap: Tap, local: bool) -> Taken:
    seat = _seat_now(game, visitor, tap)
    answer = consent.resign(game, Caller(seat.user_id or 0, time.time_ns()), game.action("resign"))
    if local:
        game.outbox.clear()
    return Taken(game, "resign", Message(text=answer))


def _order_text(game: Game, seat: Seat, tap: Tap) -> str:
    picked, value = picked_of(game, seat, tap.ships), tap.choice
    if not picked:
        raise Refusal("Pick one of your ships first.")
    if tap.at:
        if is_by_eye(game.scenario):
            raise Refusal("By eye the picture cannot be tapped. Use the menus.")
        place = game.battle.view(seat.side).spelled((tap.at[0], -tap.at[1]))
        value = f"{'place' if game.turn == PLACING else 'go to'} {place}"
    elif tap.enemy:
        value = f"fire at {spoken(tap.enemy)}"
    return menus.order_text(game, seat, menus.page_of(game, seat, picked), value, tap.answers)
