"""Work out who must agree to a ruling, from the seats as they are now and not as they were when it was asked."""

from collections.abc import Iterable

from bot.umpire.actions import allegiance, seating
from bot.umpire.actions.rulings import ConsentRequest, present
from bot.umpire.model.game import Game
from bot.umpire.model.messages import mentioned
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from rules.core.victory import decide
from storage.rows import Seat

Groups = list[list[int]]  # of users: one of each group must agree


def players_in(seats: Iterable[Seat]) -> list[int]:
    return [seat.user_id for seat in seats if seat.user_id]


def awaited(game: Game, request: ConsentRequest) -> Groups:
    """Return the groups in which nobody has yet agreed."""
    agreed = {request.by, *agreed_to(game, request)}
    groups = dict.fromkeys(map(tuple, _with_a_say(game, request)))
    return [list(group) for group in groups if group and agreed.isdisjoint(group)]


def agreed_to(game: Game, request: ConsentRequest) -> list[int]:
    """Return who has agreed.

    The first release stored only who had not. The rest can be told from that, unless a player has since gone.
    """
    if request.agreed is not None:
        return request.agreed
    if len(game.row.sides_seen) > len(set(players_in(game.seats))):
        return []
    unheard = {user for group in request.needs for user in group}
    if request.gives_ships:
        unheard |= {request.terms["user"], *_order_givers(game, request)}
    return [user for group in _with_a_say(game, request) if unheard.isdisjoint(group) for user in group]


def must_stand(game: Game, request: ConsentRequest) -> None:
    """Refuse a request that could not be granted, whoever agreed."""
    if request.gives_ships:
        allegiance.must_be_free_to_sit(game, request.terms["user"], request.terms["side"])
        if set(request.terms["ships"]).isdisjoint(game.in_play(request.terms["side"])):
            raise Refusal("Those ships are out of the fight.")
    if request.kind in ("draw", "resign") and not any(map(game.command_of, game.seats_of(request.by))):
        raise Refusal("Only a player with a ship still fighting can ask for that.")
    if request.kind == "draw":
        _computer_must_agree(game, request.by)


def _computer_must_agree(game: Game, asker: int) -> None:
    """Refuse a draw that the computer declines. At night or in fog its answer must not tell the score."""
    consulted = {seat.side for seat in game.captains()} | allegiance.sides_seen(game, asker)
    if game.scenario.visibility:
        if any(game.in_play(side) for side in game.scenario.side_names if side not in consulted):
            raise Refusal("At night or in fog the computer cannot tell who is ahead, so it declines a draw.")
        return
    score = decide(game.battle.standings(), last_turn=True)
    if score and score.winner and score.winner not in consulted:
        raise Refusal(
            f"The computer, in command of {escape_markdown(score.winner)}, is ahead and declines a draw."
        )


def _with_a_say(game: Game, request: ConsentRequest) -> Groups:
    match request.kind:
        case "draw":
            return _other_sides(game, allegiance.sides_seen(game, request.by), game.captains())
        case "resign":
            return _each(seat for seat in game.captains() if seat.side == request.terms["side"])
        case "join":
            return [*_each(_losers(game, request)), *_keepers(game, request), *_to_seat(game, request)]
        case "substitute":
            return [*_to_unseat(game, request), *_to_seat(game, request)]
        case "end" if game.row.pause == "fault":
            return []  # or a game that cannot be played could not be ended either
    return opponents(game, request.by)


def _each(seats: Iterable[Seat]) -> Groups:
    return [[user] for user in players_in(seats)]


def _other_sides(game: Game, own: set[str], captains: list[Seat]) -> Groups:
    others = (side for side in game.scenario.side_names if side not in own)
    return [players_in(seat for seat in captains if seat.side == side) for side in others]


def opponents(game: Game, referee: int) -> Groups:
    """Return the sides against which a referee plays, or has played."""
    own = allegiance.sides_seen(game, referee)
    return _other_sides(game, own, present(game)) if own and game.under_way else []


def _losers(game: Game, request: ConsentRequest) -> list[Seat]:
    """Return the seats of the players in command who would lose a ship."""
    ships = request.terms["ships"]
    seats = [s for s in seating.holders(game, ships) if s.manned and s.user_id != request.terms["user"]]
    if game.row.status == "lobby":
        # Whoever took a whole side in the lobby has not yet chosen which ships are to be his.
        return [seat for seat in seats if seat.picked or set(seat.ships) <= set(ships)]
    return seats


def _keepers(game: Game, request: ConsentRequest) -> Groups:
    """Return, for each seat that is kept for someone else, him and the referee. Either may give it up."""
    seats = [seat for seat in seating.holders(game, request.terms["ships"]) if seat.kept_for]
    referee = [game.row.referee_id] if game.row.referee_id else []
    return [[*mentioned(seat.kept_for), *referee] for seat in seats]


def _to_unseat(game: Game, request: ConsentRequest) -> Groups:
    if not game.under_way:
        return []
    seats = [seat for seat in _losers(game, request) if seat in present(game) and seat.user_id != request.by]
    if not seats:
        return []
    own = allegiance.sides_seen(game, request.by)
    if request.terms["side"] in own or request.terms["user"] == request.by:
        return [*_each(seats), *opponents(game, request.by)]
    return opponents(game, request.by)


def _to_seat(game: Game, request: ConsentRequest) -> Groups:
    """Return who must agree to a newcomer on a side: he himself, and those whose orders he would be shown."""
    user, side = request.terms["user"], request.terms["side"]
    if not user or any(seat.side == side for seat in game.seats_of(user)):
        return []
    # A referee who has altered the game as a neutral must not then help himself to the side that he favoured.
    wronged = _other_sides(game, {side}, present(game)) if allegiance.has_ruled(game, user) else []
    return [[user], *([giver] for giver in _order_givers(game, request)), *wronged]


def _order_givers(game: Game, request: ConsentRequest) -> list[int]:
    """Return the players whose saved orders would still be there once the ships had changed hands."""
    given = {order.seat for order in game.stored.orders if order.side == request.terms["side"]}
    taken = set(request.terms["ships"])
    unseated = [seat for seat in seating.holders(game, list(taken)) if set(game.command_of(seat)) <= taken]
    return players_in(seat for seat in game.seats if seat.number in given and seat not in unseated)
