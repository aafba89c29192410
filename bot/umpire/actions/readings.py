"""Ask a player what he meant, and hold each likely message until he presses its button."""

from functools import partial
from hashlib import sha256

from bot.umpire.display.refusals import did_you_mean
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Action, Message
from rules.base.errors import OrderError
from storage import players
from storage.rows import Seat


def offer_likely(game: Game, seat: Seat, error: OrderError) -> Message:
    """Answer a doubt. Nothing changes in the game."""
    return did_you_mean(error, [hold_for_a_press(game, seat, text) for text in error.likely])


def hold_for_a_press(game: Game, seat: Seat, text: str) -> Action:
    """Hold order text for a seat, and return the action of the button that gives it."""
    # From the words themselves, so that a button can never come to stand for others. No id of Discord's is negative.
    digest = sha256(f"{seat.user_id} {game.action('', seat)} {text}".encode(errors="replace")).digest()
    held = -int.from_bytes(digest[:7])
    game.extra_writes.append(
        partial(players.hold_message, user_id=seat.user_id or 0, message_id=held, text=text, now=game.now)
    )
    return game.action("meant", seat, held)
