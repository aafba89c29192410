"""Ask for consent to a ruling, and hold it until all who have a say have agreed. `consulting` says who they are."""

from typing import Any

from bot.umpire.actions import consulting, seating
from bot.umpire.actions.consulting import Groups, players_in
from bot.umpire.actions.rulings import APPLY, ConsentRequest, RulingKind, told_of
from bot.umpire.display.board import ship_list
from bot.umpire.display.briefings import seat_title
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import CANCEL, Action, Button, Message, mention
from rules.base.errors import Refusal
from rules.base.text import escape_markdown, listed
from storage.rows import Seat

MOST_REQUESTS = 25
DONE = "Done, and announced in the channel."


def propose(game: Game, caller: Caller, kind: RulingKind, terms: dict[str, Any]) -> str:
    """Apply a ruling now if nobody need agree, or else ask for consent in the channel."""
    request = ConsentRequest(id=caller.request, by=caller.user_id, kind=kind, terms=terms, agreed=[])
    consulting.must_stand(game, request)
    needs = consulting.awaited(game, request)
    others = [one for one in _pending(game) if not request.replaces(one)]
    if not needs:
        _keep(game, others)
        APPLY[kind](game, request)
        return "Done." if game.practice else DONE
    if len(others) >= MOST_REQUESTS:
        seating.tell_lapsed(game, others.pop(0).by, "Too many newer ones are waiting.")
    _keep(game, [*others, _ask(game, request, needs)])
    return f"That needs the consent of {_names(needs)}, so I have asked in the channel."


def _names(groups: Groups) -> str:
    return listed((listed(map(mention, group), "or", most=4) for group in groups), most=6)


def _ask(game: Game, request: ConsentRequest, needs: Groups) -> ConsentRequest:
    buttons = [
        Button("Agree", game.action("agree", detail=request.id), "success"),
        Button("Decline", game.action("decline", detail=request.id), "danger"),
    ]
    text = f"{mention(request.by)} asks to {request.wording.rstrip('.')}. That needs the consent of {_names(needs)}."
    if request.gives_ships and game.under_way:
        text += " A captain is shown the orders that his side has saved."
    for seat in told_of(game, request):
        game.tell(seat.user_id, f"{seat_title(game, seat)}\n{mention(request.by)} asks to {request.in_full}.")
    game.post(Message(text=text, buttons=buttons, pings=[user for group in needs for user in group]))
    return request.model_copy(update={"needs": needs})


def answer(game: Game, caller: Caller, action: Action) -> str:
    request = next((one for one in _pending(game) if str(one.id) == action.detail), None)
    if request is None:
        game.must_be_round(action)
        raise Refusal("That request has already been settled or replaced.")
    return _answer(game, caller, request, agrees=action.verb == "agree")


def _is_asked(game: Game, caller: Caller, request: ConsentRequest) -> bool:
    return any(caller.user_id in group for group in consulting.awaited(game, request))


def _answer(game: Game, caller: Caller, request: ConsentRequest, *, agrees: bool) -> str:
    if not _is_asked(game, caller, request) and (agrees or caller.user_id != request.by):
        raise Refusal("That is for the players who were asked, and have not yet agreed.")
    others = [one for one in _pending(game) if one.id != request.id]
    _keep(game, others)
    asked = request.wording_for(caller.user_id).rstrip(".")
    game.post(f"{mention(caller.user_id)} {'agrees' if agrees else 'declines'} to {asked}.")
    if not agrees:
        return "You have declined."
    consulting.must_stand(game, request)
    request = request.model_copy(update={"agreed": [*consulting.agreed_to(game, request), caller.user_id]})
    if consulting.awaited(game, request):
        _keep(game, [*others, request])
        return "You have agreed. Others have yet to."
    APPLY[request.kind](game, request)
    return "You have agreed."


def review(game: Game) -> None:
    """Bring the waiting requests into line with the game, after any change to it."""
    if game.row.pause == "fault":
        return
    for request_id in [one["id"] for one in game.row.consent_requests]:
        # Granting one request may do away with another.
        if request := next((one for one in _pending(game) if one.id == request_id), None):
            _review(game, request)


def _review(game: Game, request: ConsentRequest) -> None:
    others = [one for one in _pending(game) if one.id != request.id]
    try:
        consulting.must_stand(game, request)
    except Refusal as refusal:
        _keep(game, others)
        seating.tell_lapsed(game, request.by, str(refusal))
        return
    request = request.model_copy(update={"agreed": consulting.agreed_to(game, request)})
    needs = consulting.awaited(game, request)
    # Any other ruling goes on waiting, so that whoever takes an empty seat may still decline it.
    if not needs and request.gives_ships:
        _keep(game, others)
        APPLY[request.kind](game, request)
        return
    if needs and {user for group in request.needs for user in group}.isdisjoint(
        user for group in needs for user in group
    ):
        request = _ask(game, request, needs)
    _keep(game, sorted([*others, request], key=lambda one: one.id))


def people_in(game: Game) -> set[int]:
    """Return everyone who has a seat, has made a request, or is to be seated by one."""
    named = (user for one in _pending(game) for user in (one.by, one.terms.get("user")) if user)
    return {*players_in(game.seats), *named}


def _pending(game: Game) -> list[ConsentRequest]:
    return [ConsentRequest.model_validate(request) for request in game.row.consent_requests]


def _keep(game: Game, requests: list[ConsentRequest]) -> None:
    game.row.consent_requests = [request.model_dump() for request in requests]


def join(game: Game, caller: Caller, typed_side: str, typed_ships: str | None) -> str:
    side = seating.named(typed_side, game.scenario.side_names, "side")
    seating.recognise(game, caller)
    ships = seating.ships_to_join(game, caller.user_id, side, typed_ships)
    return ask_for_ships(game, caller, side, ships, picked=bool(typed_ships))


def take_offered_seat(game: Game, caller: Caller, action: Action) -> str:
    game.must_be_under_way()
    seat = game.seat(action.seat)
    if seat is None or not seat.offered or not game.command_of(seat):
        raise Refusal("That seat is no longer on offer. `/game status` shows who has which ships.")
    return ask_for_ships(game, caller, seat.side, game.command_of(seat), picked=False)


def ask_for_ships(game: Game, caller: Caller, side: str, ships: list[str], *, picked: bool) -> str:
    reply = propose(
        game, caller, "join", {"side": side, "ships": ships, "user": caller.user_id, "picked": picked}
    )
    return seating.welcome(game, seating.holders(game, ships)[0]) if reply == DONE else reply


def hand_over(game: Game, caller: Caller, typed: str, user_id: int) -> str:
    """Give some of the caller's ships to another player.

    Someone from outside the side is asked first, since a seat binds him to it for the whole game.
    """
    own = [ship for seat in seating.own_seats(game, caller) for ship in game.command_of(seat)]
    ships = seating.ships_named(typed, own)
    side = game.scenario.side_of[ships[0]]
    if user_id == caller.user_id or any(game.scenario.side_of[ship] != side for ship in ships):
        raise Refusal("Name ships of one side, and another player to take them.")
    terms = {"side": side, "ships": ships, "user": user_id, "picked": True}
    return propose(game, caller, "join", terms)


def _fighting_seat(game: Game, caller: Caller) -> Seat:
    game.must_be_under_way()
    seat = next((seat for seat in seating.own_seats(game, caller) if game.command_of(seat)), None)
    if seat is None:
        raise Refusal("You have no ship that is still fighting.")
    return seat


def ask_resign(game: Game, caller: Caller) -> Message:
    seat = _fighting_seat(game, caller)
    text = f"Resign for {escape_markdown(seat.side)}? That strikes {ship_list(game.in_play(seat.side))}."
    return Message(text=text, buttons=[Button("Resign", game.action("resign"), "danger"), CANCEL])


def resign(game: Game, caller: Caller, action: Action) -> str:
    game.must_be_round(action)
    return propose(game, caller, "resign", {"side": _fighting_seat(game, caller).side})


def draw(game: Game, caller: Caller, confirmed: Action | None = None) -> str | Message:
    _fighting_seat(game, caller)
    if confirmed:
        game.must_be_round(confirmed)
    for request in _pending(game):
        if request.kind == "draw" and _is_asked(game, caller, request):
            return _answer(game, caller, request, agrees=True)
    offer = ConsentRequest(id=caller.request, by=caller.user_id, kind="draw", agreed=[])
    consulting.must_stand(game, offer)
    if not confirmed and not consulting.awaited(game, offer):
        text = "No other side has a player in command to ask. End the game as a draw now?"
        return Message(text=text, buttons=[Button("Draw", game.action("draw"), "danger"), CANCEL])
    return propose(game, caller, "draw", {})
