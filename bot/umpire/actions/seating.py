"""Who commands which ships: joining, leaving, handing over, and the computer's seats."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from bot.umpire.actions import allegiance
from bot.umpire.display import board, briefings
from bot.umpire.display.board import ship_list
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Message, is_mention, mention
from bot.umpire.turns import lapsing, resolution, results
from rules.base.errors import Refusal
from rules.base.text import escape_markdown, listed, quote
from rules.core.divisions import second_share
from rules.core.ruleset import Level
from rules.orders.names import name_key, names_of
from rules.orders.words import words_of
from rules.play.stakes import side_briefing
from storage import outbox, players
from storage.rows import Seat


def named(typed: str, names: Sequence[str], what: str) -> str:
    found = names_of(names).matching(words_of(typed[:200]))
    if len(found) != 1:
        fault = f"could be more than one {what}" if found else f"is no {what} here"
        raise Refusal(f"{quote(typed)} {fault}. Choose {listed(map(escape_markdown, found or names), 'or')}.")
    return found[0]


def ships_named(typed: str, names: Sequence[str]) -> list[str]:
    """Read the name of one ship, or of several with commas between."""
    if len(names_of(names).matching(words_of(typed[:200]))) == 1:
        return [named(typed, names, "ship")]
    parts = [part for part in typed.split(",") if part.strip()] or [typed]
    return list(dict.fromkeys(named(part, names, "ship") for part in parts))


def holders(game: Game, ships: Sequence[str]) -> list[Seat]:
    return [seat for seat in game.seats if not set(ships).isdisjoint(seat.ships)]


def kept_for(game: Game, user_id: int) -> list[Seat]:
    return [seat for seat in game.seats if seat.kept_for == mention(user_id)]


def recognise(game: Game, caller: Caller) -> None:
    """Put a member's mention on the seats that a fleet sheet keeps under one of his names."""
    names = {name_key(words_of(name)) for name in caller.names} - {""}
    for seat in game.seats:
        if seat.kept_for and name_key(words_of(seat.kept_for)) in names and not is_mention(seat.kept_for):
            seat.kept_for = mention(caller.user_id)


def assign(
    game: Game, side: str, ships: Sequence[str], user_id: int | None, request: int, level: str = "hard"
) -> Seat:
    """Put ships under a player, or with no player under the computer."""
    allegiance.must_have_open_seats(game)
    if user_id:
        allegiance.must_be_free_to_sit(game, user_id, side)
        game.extra_writes.append(partial(players.enrol, user_id=user_id, since=request))
        game.stored.players[user_id] = game.player(user_id)._replace(dm_closed=False)
    wanted = (side, user_id, level, False)
    seat = next(
        (s for s in game.seats if (s.side, s.user_id, s.level, s.offered and not user_id) == wanted), None
    )
    if seat is None:
        seat = Seat(max((s.number for s in game.seats), default=0) + 1, side, [], user_id, level)
        game.seats.append(seat)
    _take_ships(game, ships, seat)
    seat.ships = [ship for ship in game.scenario.ships_of(side) if ship in ships or ship in seat.ships]
    seat.ready, seat.offered, seat.missed = False, False, 0
    if game.under_way:
        allegiance.note_side_seen(game, seat)
        game.post(
            f"{board.who(seat).capitalize()} takes command of {ship_list(ships)} for {escape_markdown(side)}."
        )
        if user_id:
            secret = (
                [] if briefings.is_first_turn(game) else side_briefing(game.scenario, side)
            )  # never twice
            game.tell(user_id, briefings.briefing(game, seat, secret))
    else:
        game.seats[:] = [one for one in game.seats if one.ships]
        game.row.salt = resolution.stir_salt(game.row.salt, request)
    board.refresh_board(game)
    return seat


def _take_ships(game: Game, ships: Sequence[str], successor: Seat) -> None:
    """Take ships from those who have them."""
    _void(
        game,
        lambda one: not set(ships).isdisjoint(one["terms"].get("ships", ())),
        "Those ships have changed hands.",
    )
    for other in holders(game, ships):
        if other is not successor and other.user_id:
            _tell_loser(game, other, [ship for ship in other.ships if ship in ships], successor)
        if other is not successor and set(game.command_of(other)) <= set(ships):
            _vacate(game, other)
            other.offered = False
        other.ships = [ship for ship in other.ships if ship not in ships]
    # The computer takes no orders from a player. And the first release kept the orders of players who had gone.
    seated = {seat.number for seat in game.seats if seat.user_id}
    game.drop_orders(
        order
        for order in game.stored.orders
        if order.seat not in seated or (order.ship in ships and successor.user_id is None)
    )


def _tell_loser(game: Game, loser: Seat, ships: list[str], successor: Seat) -> None:
    left = [ship for ship in game.command_of(loser) if ship not in ships]
    news = (
        f"{f'Command of {ship_list(ships)}' if left else 'Your seat'} has passed to {board.who(successor)}."
    )
    news += f" You keep {ship_list(left)}." if left else ""
    if game.under_way and not game.player(loser.user_id or 0).dm_closed:
        game.tell(loser.user_id, f"{briefings.seat_title(game, loser)}\n{news}")
    else:  # before the start, nothing shows whether his DMs are open
        game.post(Message(text=f"{mention(loser.user_id or 0)}: {news}", pings=[loser.user_id or 0]))


def _vacate(game: Game, seat: Seat) -> None:
    """Take a player from his seat. His orders and his requests go with him."""
    game.drop_orders([*game.saved_by(seat), *(o for o in game.stored.orders if o.seat == seat.number)])
    _void(game, lambda one: one["by"] == seat.user_id, "He no longer has his seat.")
    seat.user_id, seat.ready, seat.answered, seat.last_orders = None, False, False, ""
    seat.changes = seat.divisions = ""  # which hold names of his own choosing


def _void(game: Game, condition: Callable[[dict[str, Any]], bool], why: str) -> None:
    for request in list(filter(condition, game.row.consent_requests)):
        game.row.consent_requests.remove(request)
        tell_lapsed(game, request["by"], why)


def tell_lapsed(game: Game, user_id: int, why: str) -> None:
    game.post(Message(text=f"A request by {mention(user_id)} has lapsed. {why}", pings=[user_id]))


def ships_to_join(game: Game, user_id: int, side: str, typed: str | None) -> list[str]:
    """Return the ships that a newcomer would get."""
    game.must_be_open()
    allegiance.must_be_free_to_sit(game, user_id, side)
    fighting = game.in_play(side)
    if not fighting:
        raise Refusal(f"{escape_markdown(side)} has no ship left fighting.")
    if typed:
        return ships_named(typed, fighting)
    if kept := [ship for seat in kept_for(game, user_id) if seat.side == side for ship in seat.ships]:
        return kept
    mine = [seat for seat in game.seats_of(user_id) if seat.side == side]
    if mine and not mine[0].offered:
        raise Refusal(f"You already command {ship_list(mine[0].ships)} for {escape_markdown(side)}.")
    return _share(game, side, fighting, mine)


def _share(game: Game, side: str, fighting: list[str], mine: list[Seat]) -> list[str]:
    """Choose a newcomer's ships: free ones, an offered seat's, the computer's, or part of the largest command."""
    seats = [seat for seat in game.seats if seat.side == side and game.command_of(seat)]
    held = {ship for seat in seats for ship in seat.ships}
    if free := [ship for ship in fighting if ship not in held]:
        return free
    seats = [seat for seat in seats if not seat.kept_for]
    for seat in sorted(seats, key=lambda seat: (seat not in mine, not seat.offered)):
        if not seat.manned:
            return game.command_of(seat)
    largest = max(map(game.command_of, seats), key=len, default=[])
    if len(largest) < 2:
        raise Refusal(
            f"Every ship of {escape_markdown(side)} has her own captain, or is kept for one. Try another side."
        )
    return second_share(largest, game.scenario.known_to(None).divisions_of(side))


def welcome(game: Game, seat: Seat) -> str:
    text = f"You command {ship_list(game.command_of(seat))} for {escape_markdown(seat.side)}."
    if len(allegiance.sides_seen(game, seat.user_id or 0)) > 1:
        text += " With two sides this is your practice game, and nobody else can join it. `/game leave` gives up both."
    return f"{text} Your briefing comes by DM{'' if game.under_way else ' when the game starts'}."


def _must_have_a_say(game: Game, caller: Caller) -> None:
    game.must_be_open()
    if not game.is_referee(caller) and not game.seats_of(caller.user_id):
        raise Refusal("That is for this game's players and its referee. `/game join` takes a seat.")


def seat_computer(game: Game, caller: Caller, side: str | None, typed: str | None, level: Level) -> str:
    """Give the computer the ships named, or else those of the side, or of all sides, that have no player."""
    _must_have_a_say(game, caller)
    sides = [named(side, game.scenario.side_names, "side")] if side else game.scenario.side_names
    if not side and not any(seat.user_id for seat in game.seats):
        raise Refusal("Join a side first. The computer then takes the ships that are left.")
    given = []
    for flag in sides:
        fighting = game.in_play(flag)
        taken = {ship for seat in game.seats if seat.user_id or seat.kept_for for ship in seat.ships}
        ships = ships_named(typed, fighting) if typed else [ship for ship in fighting if ship not in taken]
        for seat in holders(game, ships):
            unowned = not seat.user_id and (seat.offered or game.row.status == "lobby")
            if seat.kept_for and not game.is_referee(caller):
                raise Refusal(
                    f"{ship_list(seat.ships)}: {board.who(seat)}. Only the referee can change that."
                )
            own = seat.user_id == caller.user_id or unowned
            if not own:
                raise Refusal(
                    f"{board.who(seat).capitalize()} commands {ship_list(seat.ships)}. You can give up only your own."
                )
        if ships:
            results.note_aware(game, [caller.user_id])
            assign(game, flag, ships, None, caller.request, level)
            given += ships
    if not given:
        raise Refusal("Those ships all have captains. To give up one of your own, name her with `ship:`.")
    return f"The computer ({level}) commands {ship_list(given)}."


def own_seats(game: Game, caller: Caller) -> list[Seat]:
    game.must_be_open()
    if seats := game.seats_of(caller.user_id):
        return seats
    raise Refusal("You have no seat in this game. `/game join` takes one.")


def leave(game: Game, caller: Caller) -> str:
    for seat in own_seats(game, caller):
        _give_up(game, seat, "the game")
    results.note_aware(game, [caller.user_id])
    board.refresh_board(game)
    return "You have left the game."


def depart(game: Game, user_id: int) -> None:
    """Take out of a game someone who is no longer in its server."""
    if game.row.status == "ended":
        return
    _void(
        game,
        lambda one: user_id in (one["by"], one["terms"].get("user")),
        f"{mention(user_id)} has left the server.",
    )
    for seat in game.seats_of(user_id):
        _give_up(game, seat, "the server")
    board.refresh_board(game)


def _give_up(game: Game, seat: Seat, what: str) -> None:
    _vacate(game, seat)
    if not game.under_way:
        game.seats.remove(seat)
        return
    seat.offered = True
    if game.command_of(seat):
        resolution.offer_seat(game, seat, f"A captain of {escape_markdown(seat.side)} has left {what}.")


def replace_player(game: Game, seat: Seat, user_id: int, request: int) -> None:
    """Give a seat of a league's game to the substitute who has taken over its fixture."""
    results.excuse(game, [seat])
    _vacate(game, seat)
    seat.user_id, seat.offered, seat.missed = user_id, False, 0
    game.extra_writes.append(partial(players.enrol, user_id=user_id, since=request))
    game.post(f"{mention(user_id)} takes command for {escape_markdown(seat.side)}, as a substitute.")
    if game.under_way:
        allegiance.note_side_seen(game, seat)
        game.tell(user_id, briefings.briefing(game, seat, side_briefing(game.scenario, seat.side)))
    board.refresh_board(game)


def keep(game: Game, caller: Caller) -> str:
    """Put off an idle game's lapse."""
    _must_have_a_say(game, caller)
    if lapsing.warned_at(game):
        game.post(f"{mention(caller.user_id)} keeps the game open.")
    game.row.active_at = game.now
    return "It is kept. You will be warned again if it stays idle."


def start(game: Game, caller: Caller, *, watching: bool = False) -> str:
    """Start the game, once every side has a captain. `watching` allows a game with no player in it."""
    _must_have_a_say(game, caller)
    if game.under_way:
        raise Refusal("The game has already started. `/game status` shows how it stands.")
    first = {seat.side: seat for seat in sorted(game.seats, key=lambda s: (bool(s.user_id), -s.number))}
    if empty := [escape_markdown(side) for side in game.scenario.side_names if side not in first]:
        raise Refusal(f"Nobody commands {listed(empty)} yet. Use `/game join` or `/game computer`.")
    if not watching and not game.captains():
        raise Refusal("The computer has every side. Use `/game join` to take one.")
    taken = {ship for seat in game.seats if not seat.kept_for for ship in seat.ships}
    untaken = [ship for ship in game.scenario.side_of if ship not in taken]
    if untaken and game.row.referee_id and not game.is_referee(caller):
        raise Refusal(f"Nobody has yet taken {ship_list(untaken)}, so only the referee can start the game.")
    for side, seat in first.items():
        others = {ship for other in game.seats if other is not seat for ship in other.ships}
        seat.ships = [ship for ship in game.scenario.ships_of(side) if ship not in others]
    for seat in game.seats:
        allegiance.note_side_seen(game, seat)
    game.extra_writes.append(partial(outbox.unblock, address=game.row.channel_id))
    absent = [(seat, board.who(seat)) for seat in game.seats if seat.kept_for]
    for seat, _ in absent:
        seat.kept_for = ""
    resolution.begin(game, caller.request)
    for seat, kept in absent:
        resolution.offer_seat(game, seat, f"A seat was {kept}, who has not come.")
    return "The game has started. Briefings go by DM; `/orders` shows yours here, to you alone."
