"""Take a player's message of orders: whole, or not at all."""

import re
from collections.abc import Callable, Sequence

from bot.umpire.actions import signals
from bot.umpire.actions.asks import ASKS, ask_in
from bot.umpire.actions.consent import ask_resign
from bot.umpire.actions.readings import offer_likely
from bot.umpire.actions.seating import own_seats
from bot.umpire.display import briefings, history, zooms
from bot.umpire.display.board import refresh_board, turn_name
from bot.umpire.display.menus import Page, read_page
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Action, Button, Message, joined, mention
from bot.umpire.turns import same_again, standing_orders, undoing
from bot.umpire.turns.schedule import all_ready, resume
from rules.base.errors import Forbidden, NotUnderstood, OrderError, Refusal
from rules.base.text import escape_markdown, listed, quote
from rules.orders.order import Order
from rules.reader.manoeuvres import kept_relative
from rules.reader.message import LONGEST_MESSAGE, ParsedMessage, When
from rules.reader.running_on import as_ready, moves_allowed
from storage.rows import SavedOrder, Seat

ReadBack = Callable[[Game, Seat, Sequence[str]], Message]


def read(game: Game, seat: Seat, text: str) -> ParsedMessage:
    if len(text) > LONGEST_MESSAGE:
        raise NotUnderstood(f"A message may have {LONGEST_MESSAGE:,} characters. Send that one in parts.")
    if ask := ask_in(text):
        return ParsedMessage(asks={ask})
    if zooms.zoom_in(game, seat, text) is not None:
        return ParsedMessage(asks={"zoom"})
    own = signals.parts_of(game, seat, text).orders
    if text and not own:
        return ParsedMessage()
    moves = moves_allowed(own)
    try:
        return game.battle.read(seat.side, game.ships_of(seat), as_ready(own), undoing.context_of(game, seat))
    except OrderError as error:
        if moves > 1:
            error.likely = tuple(re.sub(r"(?m)^ready\Z", f"run on {moves}", one) for one in error.likely)
        raise


def is_late(game: Game, sent: int) -> bool:
    """Whether a message was written before anyone could know of the present turn."""
    return game.row.announced is None or sent < game.row.announced


def take(
    game: Game, seat: Seat, text: str, *, late: bool = False, read_back: ReadBack = briefings.read_back
) -> Message:
    """Save what the message orders, and give the reply. On a refusal the caller drops the game unsaved."""
    game.must_be_under_way()
    try:
        parsed = read(game, seat, text)
    except OrderError as error:
        if late:
            raise _too_late(game) from None
        # A button would give his own orders and leave out what he had for his team-mates.
        if error.likely and signals.parts_of(game, seat, text).orders == text:
            return offer_likely(game, seat, error)
        raise
    if "zoom" in parsed.asks:
        return zooms.zoom(game, seat, zooms.zoom_in(game, seat, text) or "")
    parts, ordering = signals.parts_of(game, seat, text), parsed.changes_orders or parsed.ready is not None
    if late and (ordering or parts.suggestion):
        raise _too_late(game)
    notes = [
        *(_apply(game, seat, parsed, parts.orders) if ordering else ()),
        *signals.send(game, seat, parts),
    ]
    if notes and not parts.orders:
        return Message(text=joined(*notes))
    return _reply(game, seat, parsed, notes, read_back)


def _reply(game: Game, seat: Seat, parsed: ParsedMessage, notes: list[str], read_back: ReadBack) -> Message:
    if "resign" in parsed.asks:
        return ask_resign(game, Caller(seat.user_id or 0, 0))
    if "readiness" in parsed.asks:
        answer = "Yes, you are ready." if seat.ready else "No, you are not ready yet."
        return read_back(game, seat, [answer, *notes])
    if parsed.changes_orders:
        return read_back(game, seat, notes)
    if "history" in parsed.asks:
        return history.last_turn(game, seat)
    for ask in parsed.asks & ASKS.keys():
        return ASKS[ask](game, seat)
    if parsed.asks:
        return briefings.order_help(game, seat) if "help" in parsed.asks else briefings.briefing(game, seat)
    return read_back(game, seat, notes).model_copy(update={"picture": None})  # `ready` alone moves no track


def take_from_component(game: Game, seat: Seat, text: str, page: str) -> Message:
    """Save a component's order text, if any, and return that page of menus, or with no page a read-back."""
    game.must_be_under_way()
    try:
        parsed = read(game, seat, text) if text else ParsedMessage()
    except OrderError:
        parsed = None
    if parsed is None or parsed.asks:  # typed into a form, and answered as if it were a message
        answer = take(game, seat, text)
        back = [Button("Menus", game.action("page", seat, page or Page()))] if parsed is None else []
        return answer.model_copy(update={"buttons": [*answer.buttons, *back]})
    parts = signals.parts_of(game, seat, text)
    notes = [
        *(_apply(game, seat, parsed, parts.orders) if parts.orders else ()),
        *signals.send(game, seat, parts),
    ]
    message = (
        briefings.briefing(game, seat, notes, page=read_page(page))
        if page
        else briefings.read_back(game, seat, notes)
    )
    if game.row.status == "running" and all_ready(game):
        return message.model_copy(update={"menus": [], "buttons": []})
    return message


def briefings_for(game: Game, caller: Caller, pressed: Action | None = None) -> list[Message]:
    game.must_be_under_way()
    if pressed:
        game.must_be_round(pressed)
    if game.row.announced is None:
        game.row.announced = caller.request  # the report may be held up, but he now knows of the turn
    return [briefings.briefing(game, seat) for seat in own_seats(game, caller)]


def order_wind_shift(game: Game, caller: Caller) -> Message:
    seat = own_seats(game, caller)[0]
    return take(game, seat, game.battle.ruleset.wind_order or "", late=is_late(game, caller.request))


def _apply(game: Game, seat: Seat, parsed: ParsedMessage, text: str) -> list[str]:
    if not game.has_a_turn(seat):
        if game.command_of(seat):
            raise Refusal("No ship of yours has arrived yet, so there is nothing to order.")
        raise Refusal("You have no ship that is still fighting, so there is nothing to order.")
    if parsed.undo:
        undoing.undo(game, seat)
    before, divisions = game.saved_by(seat), seat.divisions
    given = _save(game, seat, parsed)
    game.divide(seat, parsed.divisions)
    if (notes := same_again.repeat(game, seat, parsed)) and (parsed.ready or seat.ready):
        parsed.ready = False  # or the turn might close before he had read them
        notes.append("So you are not marked ready.")
    if given or parsed.cleared or parsed.again or parsed.divisions:
        undoing.note_change(game, seat, before, divisions, given)
    seat.moves = moves_allowed(text) if parsed.ready else seat.moves
    _note_answer(game, seat, parsed)
    return [*_acknowledged(game, seat, parsed), *notes]


def _acknowledged(game: Game, seat: Seat, parsed: ParsedMessage) -> list[str]:
    """Tell what a message did that its orders, read back, do not show."""
    lines = ["Your last message is taken back."] if parsed.undo else []
    if parsed.divisions:
        told = (
            f"**{escape_markdown(name)}** ({listed(map(escape_markdown, ships), most=4)})"
            for name, ships in game.divisions(seat).items()
        )
        lines.append(f"Your divisions: {listed(told) or 'none'}.")
    if parsed.talk:
        lines.append(f"-# Not taken as an order: {listed(map(quote, parsed.talk), most=3)}.")
    return lines


def _too_late(game: Game) -> Refusal:
    return Refusal(
        "**Too late.** That arrived as the last turn closed, so it was not taken for that turn or for this. "
        f"{turn_name(game.turn)} is now open: read its report, and send your orders for it."
    )


def _save(game: Game, seat: Seat, parsed: ParsedMessage) -> list[SavedOrder]:
    game.drop_orders(
        order
        for order in game.saved_by(seat)
        if ("now" if order.timing == "queued" else order.timing, order.ship) in parsed.cleared
    )
    given = [
        SavedOrder(
            seat.side, order.ship, timing, order.kind, seat.number, _to_store(game, parsed, timing, order)
        )
        for timing, orders in parsed.orders.items()
        for order in orders
    ]
    earlier = game.stored.orders
    game.stored.orders = list({order[:4]: order for order in (*earlier, *given)}.values())
    # Next turn's orders cannot be judged yet: they are checked when it opens.
    if judged := [order for order in given if order.timing != "next"]:
        _check(game, seat.side, judged, earlier)
    return given


def _to_store(game: Game, parsed: ParsedMessage, when: When, order: Order) -> str:
    later = when != "now" and (when, order.ship, order.kind == "helm") in parsed.nearest
    return kept_relative(game.battle.view(order.side), order) if later else order.spelled


def _check(game: Game, side: str, given: list[SavedOrder], earlier: list[SavedOrder]) -> None:
    ships, in_force = [order.ship for order in given], game.saved_in_force(side)
    try:
        game.battle.check(side, ships, game.recall(in_force))
    except Forbidden:
        # An order that a ruling has since made impossible must not stand in the way of her others.
        saved, game.stored.orders = game.stored.orders, earlier
        stale = {order for orders, _ in standing_orders.faults_of(game, side) for order in orders} - set(
            given
        )
        game.stored.orders = saved
        game.battle.check(side, ships, game.recall(order for order in in_force if order not in stale))


def _note_answer(game: Game, seat: Seat, parsed: ParsedMessage) -> None:
    before = bool(seat.ready), bool(seat.offered), game.row.status
    seat.answered = seat.answered or parsed.changes_orders
    seat.ready = seat.ready if parsed.ready is None else parsed.ready
    seat.missed = 0
    if seat.offered:
        seat.offered = False
        game.post(f"{mention(seat.user_id or 0)} is back in command.")
    if game.row.pause == "silence" and (parsed.changes_orders or parsed.ready):
        resume(game, "Orders have come, so the game goes on.")
    if before != (bool(seat.ready), False, game.row.status):
        refresh_board(game)
