"""A roll's text as tokens and a comment."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.base.errors import Refusal
from rules.base.text import quote
from rules.dice.comments import may_change_a_roll

EXAMPLES = (
    "Try `2d6+3`, `d%`, `dA`, `4d6kh3`, `8d6 4+`, `4d6ro1`, `3d6!` or `6x 4d6kh3`; a comment follows `#`."
)

# One character for one, so that places in the text are kept. NFKC would turn `d6²` into `d62`.
_LOOK_ALIKES = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("‐‑‒–—―−➖", "-")
    | dict.fromkeys("×✕✖·⋅∗", "*")
    | dict.fromkeys("÷∕➗", "/")
    | {"➕": "+", "❗": "!", "[": "(", "]": ")", "`": " ", "\ufe0f": " "}
)
_SAME = {
    **dict.fromkeys(("≥", "=>"), ">="),
    **dict.fromkeys(("≤", "=<"), "<="),
    **dict.fromkeys(("!=", "<>"), "≠"),
    **dict.fromkeys(("avg", "av", "average"), "a"),
    **dict.fromkeys(("high", "highest"), "h"),
    **dict.fromkeys(("low", "lowest"), "l"),
    **{"==": "=", "plus": "+", "minus": "-", "keep": "k"},
}
_WORDS = "average|avg|av|highest|high|lowest|low|keep|drop|repeat|times|plus|minus|floor|ceil|round|[dakhlx]"
_WORD = re.compile(_WORDS, re.IGNORECASE | re.ASCII)
_TOKEN = re.compile(
    r"([0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?|[0-9]*\.[0-9]+|[0-9]+)|([^\W\d_]+)|[<>=!]=|=[<>]|<>|\S"
)
_OPENING = re.compile(r"\s*(?:[/!]?roll|[/!]r)\b\s*(?:dice:)?", re.IGNORECASE)
_REPEAT_MARK = re.compile(
    r"\s*[0-9]+\s*#(?=[\s(+-]*(?:[0-9.]|d\s*(?:[0-9%]|a(?:vg)?\b)|floor|ceil|round))", re.I
)
_FACES = ("one", "two", "three", "four", "five", "six")
_FACE = rf"(?P<n>[0-9]+|{'|'.join(_FACES)})(?:'?e?s)?(?![0-9a-z])"
_NEEDING = r"(?:(?:hits?|hitting|to hit|needs?|needing|saves?|saving|wounding|succeeding|success) )?(?:on )?(?:an? )?"
_THEN_A_NUMBER = r"(?=\s*[<>=≥≤]*\s*[0-9])"
# What is read only as a whole, since its letters begin ordinary words too, and the tokens that each comes to.
_PHRASES = {
    rf"(?<=\s){_NEEDING}{_FACE}(?:\+(?=\s*(?:$|[,;)]|(?!da|av|floor|ceil|round)[a-z]{{2}}|r))"
    r"| (?:or|and) (?:more|better|higher|above|over|up)\b)": ">= n",
    rf"(?<=\s){_NEEDING}{_FACE} (?:or|and) (?:less|fewer|lower|below|under)\b": "<= n",
    rf"re-? ?roll(?:s|ing)? (?:all |any )?{_FACE}(?: once\b)?": "ro n",
    rf"ro{_THEN_A_NUMBER}": "ro",
    rf"rr?{_THEN_A_NUMBER}": "r",
    r"ie(?=\s*[0-9])": "!",
    r"mi(?:n|nimum)?(?=\s*[0-9])": "min",
    r"ma(?:x|ximum)?(?=\s*[0-9])": "max",
    r"(?:tu|(?:as )?tens (?:and|&) (?:units|ones))\b": "tu",
    r"(?<!d)(?<!d )(?:avg?d|average (?:dice|die)\b)(?![0-9])": "d a",
    r"less(?=\s*[0-9])": "-",
}
_WORD_START = r"(?:(?<![^\W\d_])|(?<=[0-9 ]da)|(?<=^da)|(?<=avg)|(?<=avd))"
_PHRASE = re.compile(
    _WORD_START
    + "(?:"
    + "|".join(f"(?P<p{at}>{phrase.replace('?P<n>', f'?P<n{at}>')})" for at, phrase in enumerate(_PHRASES))
    + ")",
    re.IGNORECASE,
)
_MEANINGS = list(_PHRASES.values())


class Token(NamedTuple):
    word: str  # in its one spelling; "" at the end
    at: int


def tokens_of(text: str) -> tuple[list[Token], str]:
    """The tokens of the roll, which end with an empty one, and the comment as it was typed."""
    even = text.translate(_LOOK_ALIKES)
    start = opening.end() if (opening := _OPENING.match(even)) else 0
    repeat = _REPEAT_MARK.match(even, start)
    mark = even.find("#", repeat.end() if repeat else start)
    end = len(even) if mark < 0 else mark
    tokens: list[Token] = []
    for found in _pieces(even, start, end):
        if found.re is _PHRASE:
            tokens += _phrase_words(found)
        elif found[1]:
            tokens.append(Token(found[1].replace(",", ""), found.start()))
        elif not found[2]:
            tokens.append(Token(_SAME.get(found[0], found[0]), found.start()))
        elif words := _dice_words(found):
            tokens += words
        else:
            return [*tokens, Token("", found.start())], _trailing(text, even[:end], found.start())
    return [*tokens, Token("", end)], text[end + 1 :].strip()


def _pieces(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """Each phrase, and the tokens between them."""
    for phrase in _PHRASE.finditer(text, start, end):
        yield from _TOKEN.finditer(text, start, phrase.start())
        yield phrase
        start = phrase.end()
    yield from _TOKEN.finditer(text, start, end)


def _phrase_words(found: re.Match[str]) -> list[Token]:
    place = int(str(found.lastgroup)[1:])
    face = (found.groupdict().get(f"n{place}") or "").lower()
    number = str(_FACES.index(face) + 1) if face in _FACES else face
    return [Token(number if word == "n" else word, found.start()) for word in _MEANINGS[place].split()]


def _dice_words(letters: re.Match[str]) -> list[Token]:
    """The parts of a run of letters such as `dAkh`, or nothing if it is an ordinary word."""
    parts = [part.lower() for part in _WORD.findall(letters[0])]
    if sum(map(len, parts)) < len(letters[0]):
        return []
    return [Token(_SAME.get(part, part), letters.start()) for part in parts]


def _trailing(text: str, roll: str, at: int) -> str:
    words = roll[at:]
    apart = roll[:at].strip() and roll[at - 1] == " " and words[1:2].isalpha()
    unfinished = roll[:at].lower().endswith(("keep ", "drop "))
    if not apart or unfinished or may_change_a_roll(words):
        raise Refusal(f"I cannot read {quote(text[at : len(roll)])} as part of a roll. {EXAMPLES}")
    return text[at:]
