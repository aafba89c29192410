"""The words that mean the same in every game. `vocabulary.toml` has the other ways in which people put them."""

from typing import Literal

from rules.orders.names import COMMANDS

When = Literal["now", "standing", "next"]
WHENS: tuple[When, ...] = ("now", "standing", "next")

CLEARING = ("clear", "cancel")
ASKS = ("orders", "help", "chart", "history", "readiness", "resign")  # these change nothing
_COMMANDS: dict[tuple[str, ...], str] = {
    (command,): command for command in (*COMMANDS, *ASKS, "again", "likewise", "undo")
}
_WHENS: dict[tuple[str, ...], When] = {
    **{(when, *tail): when for when in WHENS for tail in ((), ("order",), ("orders",))},
    ("next", "turn"): "next",
    ("this", "turn"): "now",
}


def command_in(words: tuple[str, ...]) -> str | None:
    """Find which command these plain words are, if any."""
    return _COMMANDS.get(words)


def when_in(words: tuple[str, ...]) -> tuple[When | None, tuple[str, ...]]:
    """A `standing` or `next turn` at either end of these words, and the other words."""
    for length in (2, 1):
        if when := _WHENS.get(words[:length]):
            return when, words[length:]
        if when := _WHENS.get(words[-length:]):
            return when, words[:-length]
    return None, words
