"""List a player's games: for `/games`, and to ask which of them a message is for."""

from collections.abc import Callable, Sequence

from bot.umpire.display import briefings
from bot.umpire.display.board import commanders, deadline_line, ship_list, turn_name, waiting_line
from bot.umpire.model.game import Game, GameSeat
from bot.umpire.model.messages import Action, Button, Menu, Message, Option, joined, laid_out
from rules.base.text import escape_markdown, quote, shorten
from storage.rows import Seat

_MOST_BUTTONS = 5  # more are easier to choose among in a menu

ChannelName = Callable[[int], str]


def my_games(seats: Sequence[GameSeat], refereed: Sequence[Game] = ()) -> Message:
    if not seats and not refereed:
        return Message(
            text="You have no seat in any game. `/help` offers practice, `/club challenge` finds an opponent, "
            "and in a channel `/game new` opens a game."
        )
    soonest = sorted(seats, key=lambda one: one.game.row.deadline or float("inf"))
    own = [joined(briefings.seat_title(*one) + _against(*one), _what_is_owed(*one)) for one in soonest]
    return laid_out("**Your games**", [*own, *map(_as_referee, refereed)])


def _against(game: Game, seat: Seat) -> str:
    others = [one for one in game.seats if one.side != seat.side and not one.kept_for]
    return f" · against {commanders(others)}" if others else ""


def _as_referee(game: Game) -> str:
    standing = waiting_line(game) if game.under_way else "Not started."
    return f"{escape_markdown(game.scenario.title)} · {game.place} · you referee\n{standing}"


def _what_is_owed(game: Game, seat: Seat) -> str:
    if not game.under_way:
        return f"Not started. You have {ship_list(seat.ships)}."
    if game.row.pause == "fault":
        return deadline_line(game)
    if not game.has_a_turn(seat) and game.command_of(seat):
        standing = briefings.idle_line(game, seat)
    elif not game.has_a_turn(seat):
        standing = f"{escape_markdown(seat.side)} has no ship of yours left fighting."
    elif seat.offered:
        standing = "The computer minds your ships until you give orders."
    elif game.owes_orders(seat):
        standing = "**You owe orders.**"
    else:
        standing = "You are ready." if seat.ready else "Your orders are in, but you have not said `ready`."
    return f"{turn_name(game.turn)}. {standing} {deadline_line(game)}"


def which_game(seats: Sequence[GameSeat], text: str, held: int, channel_name: ChannelName) -> Message:
    """Ask which seat the message `held` is for, with a button or a menu option for each."""
    choices = [
        (
            f"{shorten(game.scenario.title, 30)} · {shorten(seat.side, 20)} "
            + ("(practice)" if game.practice else channel_name(game.row.channel_id)),
            game.action("which", seat, held),
        )
        for game, seat in seats
    ]
    lines = [f"{number}. {briefings.seat_title(*one)}" for number, one in enumerate(seats, 1)]
    message = laid_out(f"Which game is {quote(text)} for? Nothing is saved until you choose.", lines)
    if len(choices) <= _MOST_BUTTONS:
        buttons = [Button(f"{n}. {label}", action, "primary") for n, (label, action) in enumerate(choices, 1)]
        message = message.model_copy(update={"buttons": buttons})
    else:
        options = [Option(f"{n}. {label}", str(action)) for n, (label, action) in enumerate(choices, 1)]
        message = message.model_copy(update={"menus": [Menu("Choose the game", Action("among"), options)]})
    return message
