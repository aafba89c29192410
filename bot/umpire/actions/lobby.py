"""Share out ships on a club night: the choice that Join offers, and seats that are kept for someone."""

from collections.abc import Mapping, Sequence

from bot.umpire.actions import allegiance, consent, seating
from bot.umpire.display import board
from bot.umpire.display.board import ship_list
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Action, Button, Menu, Message, Option, mention
from rules.base.errors import Refusal
from rules.base.text import count, escape_markdown
from storage.rows import Seat

_MOST_OFFERED = 25  # Discord's limit for a menu


def offer_ships(game: Game, caller: Caller, action: Action) -> Message | str:
    """Answer a Join button. With one ship to have, or a seat kept for him, there is nothing to choose."""
    side = game.scenario.side_names[int(action.detail)]
    ships = game.scenario.ships_of(side)
    seating.recognise(game, caller)
    if len(ships) == 1 or any(seat.side == side for seat in seating.kept_for(game, caller.user_id)):
        return consent.join(game, caller, side, None)
    allegiance.must_be_free_to_sit(game, caller.user_id, side)
    holder = {ship: seat for seat in game.seats for ship in seat.ships}
    free = game.unseated_ships(side)
    options = [
        Option(
            ship,
            str(ships.index(ship)),
            _part(game, ship, ships[0]) + _standing(holder.get(ship), caller),
        )
        for ship in sorted(ships, key=lambda ship: ship in holder)[:_MOST_OFFERED]
    ]
    text = f"Which of {escape_markdown(side)}'s ships will you command? Choose one or several."
    if len(ships) > len(options):
        text += " `/game join` can name any of the others."
    label = (
        f"Take {'all ' if len(free) > 1 else 'the '}{count(len(free), 'free ship')}"
        if free
        else "Take a share"
    )
    return Message(
        text=text,
        menus=[Menu("Choose your ships", action._replace(verb="ships"), options, len(options))],
        buttons=[Button(label, action._replace(verb="share"), "primary")],
    )


def _part(game: Game, ship: str, first: str) -> str:
    return "Shore battery. " if game.scenario.entry_of[ship].shore else "Flagship. " if ship == first else ""


def _standing(seat: Seat | None, caller: Caller) -> str:
    if seat is None:
        return "Free"
    if seat.kept_for:
        return "Kept for someone"
    if seat.user_id is None:
        return "The computer's"
    return "Yours" if seat.user_id == caller.user_id else "Another player's"


def take_share(game: Game, caller: Caller, action: Action) -> str:
    side = game.scenario.side_names[int(action.detail)]
    if free := game.unseated_ships(side):
        return consent.ask_for_ships(game, caller, side, free, picked=False)
    return consent.join(game, caller, side, None)


def take_chosen(game: Game, caller: Caller, action: Action, values: Sequence[str]) -> str:
    """Seat a player in the ships that he chose from the menu, in place of any that he had."""
    side = game.scenario.side_names[int(action.detail)]
    ships = [ship for at, ship in enumerate(game.scenario.ships_of(side)) if str(at) in values]
    if not ships:
        raise Refusal("Choose at least one ship.")
    reply = consent.ask_for_ships(game, caller, side, ships, picked=True)
    for seat in game.seats_of(caller.user_id):
        if set(ships) < set(seat.ships):
            seat.ships = ships
            board.refresh_board(game)
            return seating.welcome(game, seat)
    return reply


def keep_seat(game: Game, caller: Caller, typed: str, user_id: int | None) -> str:
    """Keep ships for a member, who is neither seated nor written to until he joins; or free them."""
    if game.row.status != "lobby" or not game.is_referee(caller):
        raise Refusal("Only the referee keeps seats, and only before the start.")
    ships = seating.ships_named(typed, list(game.scenario.side_of))
    for seat in seating.holders(game, ships):
        if seat.user_id:
            raise Refusal(
                f"{mention(seat.user_id)} commands {ship_list(seat.ships)}. `/referee substitute` replaces him."
            )
        seat.ships = [ship for ship in seat.ships if ship not in ships]
    game.seats[:] = [seat for seat in game.seats if seat.ships]
    keep_seats(game, dict.fromkeys(ships, mention(user_id)) if user_id else {})
    return f"{ship_list(ships)}: " + (f"kept for {mention(user_id)}." if user_id else "free for anyone.")


def keep_seats(game: Game, players: Mapping[str, str]) -> None:
    """Keep each of these free ships for a player, who is given by a mention or by his name."""
    for ship, player in players.items():
        side = game.scenario.side_of[ship]
        seat = next((s for s in game.seats if (s.side, s.kept_for) == (side, player)), None)
        if seat is None:
            number = max((s.number for s in game.seats), default=0) + 1
            game.seats.append(seat := Seat(number, side, [], offered=True, kept_for=player))
        seat.ships.append(ship)
    board.refresh_board(game)
