"""How long a report or a briefing may be, and how much of that some words take up."""

import re

from rules.base.text import unmark

LONGEST_REPORT, LONGEST_BRIEFING = 700, 900  # visible characters: about a phone's screen under the picture
A_NAME = 22  # allowed for a person or a place, whose name only the reader's own screen knows
_SHOWN = {r"<[@#]\d+>": A_NAME, r"<t:\d+:[fd]>": 26, r"<t:\d+:R>": 16}


def room_taken(*parts: str) -> int:
    """Count the characters that a reader sees of these parts, each on a line of its own."""
    text = "".join(f"{part}\n" for part in parts if part)
    for tag, width in _SHOWN.items():
        text = re.sub(tag, "x" * width, text)
    return len(unmark(text))
