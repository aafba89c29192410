"""Answer a player who asks for more than his briefing tells: details, the working, a hint, or all in words."""

from collections.abc import Callable
from functools import partial

from bot.umpire.actions import hints
from bot.umpire.display import board, briefings, history
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Message
from storage import players
from storage.rows import Seat


def ask_in(text: str) -> str | None:
    """Find which of `ASKS` a whole message is, if any. Within orders these words may be ships' names."""
    words = (word for word in text.casefold().strip(" \n.!?`").split() if word not in _FILLING)
    ask = " ".join(sorted(words))
    return ask if ask in ASKS else None


def _choose_words(game: Game, seat: Seat, *, wanted: bool) -> Message:
    user_id = seat.user_id or 0
    game.stored.players[user_id] = game.player(user_id)._replace(in_words=wanted)
    game.extra_writes.append(partial(players.set_in_words, user_id=user_id, wanted=wanted))
    if wanted:
        note = "Your briefings now tell everything in words. `words off` makes them short again."
    else:
        note = "Your briefings are short again."
    return briefings.briefing(game, seat, [f"-# {note}"])


def _choose_signals(game: Game, seat: Seat, *, wanted: bool) -> Message:
    game.extra_writes.append(partial(players.set_signals, user_id=seat.user_id or 0, wanted=wanted))
    return Message(text="You will get your team-mates' signals." if wanted else MUTED)


MUTED = "Your team-mates' signals are muted, in every game. The order `signals on` brings them back."
_FILLING = frozenset({"in", "the", "show", "please"})
ASKS: dict[str, Callable[[Game, Seat], Message]] = {
    "details": briefings.details,
    **dict.fromkeys(("history", "replay"), history.last_turn),
    "briefing full": briefings.in_full,
    **dict.fromkeys(("hint", "a hint", "a give hint me"), hints.hint),
    "working": lambda game, seat: board.working(game.battle, seat.side),
    "words": briefings.in_words,
    "always words": partial(_choose_words, wanted=True),
    "off words": partial(_choose_words, wanted=False),
    **dict.fromkeys(("on signals", "signals unmute", "unmute"), partial(_choose_signals, wanted=True)),
    **dict.fromkeys(("off signals", "mute signals", "mute"), partial(_choose_signals, wanted=False)),
}
