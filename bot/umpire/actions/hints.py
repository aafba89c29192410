"""Show a player at practice what the computer would order in his place, and offer to take it."""

from bot.umpire.actions.readings import hold_for_a_press
from bot.umpire.display.board import turn_name
from bot.umpire.display.order_lines import alike, named, spellings
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Button, Message, laid_out
from rules.base.errors import Refusal
from rules.orders.names import spoken
from storage.rows import SavedOrder, Seat

TAKE = "take hint"  # stands for the button at a terminal


def hint(game: Game, seat: Seat) -> Message:
    """Answer a request for a hint. Nothing changes in the game."""
    orders = _advice(game, seat)
    heading = f"**Hint** · {turn_name(game.turn)}"
    if not orders:
        return laid_out(heading, ["The computer would give no orders this turn, and only say `ready`."])
    lines = [f"**{named(game, seat, ships)}**: {told}" for told, ships in alike(spellings(orders)).items()]
    how = f"`{TAKE}` puts" if game.at_terminal else "Taking it puts"
    footer = f"-# {how} these in place of your orders for this turn. You can still change them."
    message = laid_out(heading, ["The computer would order:", *lines], footer, "hint.txt")
    take = Button("Take the hint", hold_for_a_press(game, seat, _typed(orders)), "primary")
    return message.model_copy(update={"buttons": [take]})


def as_typed(game: Game, seat: Seat) -> str:
    """Write the message that would take the hint."""
    return _typed(_advice(game, seat))


def _typed(orders: list[SavedOrder]) -> str:
    # The side's own come first, since after a ship's name they would be taken for hers.
    in_order = sorted(orders, key=lambda order: bool(order.ship))
    return "\n".join(
        ["clear", *(f"{spoken(o.ship)}: {o.spelled}" if o.ship else o.spelled for o in in_order)]
    )


def _advice(game: Game, seat: Seat) -> list[SavedOrder]:
    game.must_be_under_way()
    if not game.practice:
        raise Refusal("Hints are for practice games only. `/help` offers one.")
    if not (ships := game.ships_of(seat)):
        raise Refusal("You have no ship that is still fighting, so there is nothing to order.")
    orders = game.battle.computer_orders(seat.side, ships, "hard", f"{game.row.seed}\nhint")
    return [SavedOrder(seat.side, one.ship, "now", one.kind, seat.number, one.spelled) for one in orders]
