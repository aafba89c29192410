"""`run on` and `run on 3`: `ready`, with leave to play so many moves without asking (C16)."""

import re

from rules.base.errors import NotUnderstood
from rules.base.text import quote

MOST_MOVES = 5
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RUN_ON = (
    rf"\brun[ -]*on(?: +for)?(?: *(?P<moves>-?[0-9]+(?:\.[0-9]+)?|{'|'.join(_WORDS)})(?: +more)?"
    r"(?: +(?:move|turn|round)s?)?)?"
)
# Only at the end of a clause, since `run on a broad reach` is a helm order.
_SAID = re.compile(rf"{RUN_ON}(?=(?: +please)?[ `*]*(?:[\r\n,;.!?]|\Z))", re.IGNORECASE)


def as_ready(text: str) -> str:
    """Give the message with `ready` in place of `run on`, for the reader of orders."""
    return _SAID.sub("ready", text)


def moves_allowed(text: str) -> int:
    """Say for how many moves a message that says `ready` or `run on` gives leave."""
    moves = 1
    for said in _SAID.finditer(text):
        number = (said["moves"] or str(MOST_MOVES)).lower()
        asked = _WORDS.index(number) + 1 if number in _WORDS else float(number)
        if asked not in range(1, MOST_MOVES + 1):
            raise NotUnderstood(f"{quote(said[0])}. You can run on for 1 to {MOST_MOVES} moves: `run on 3`.")
        moves = int(asked)
    return moves
