"""Typed text as a row of words, whatever the phone did to it."""

import re
import unicodedata
from decimal import Decimal

_UNACCENTED = {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ʼ": "'"}
_THOUSANDS = re.compile(r"(?:(?<=\d),|(?<=\d)(?<!\d{4})[\u202f\u2009])(?=\d{3}(?!\d))")
_DEGREES = re.compile(r"(?<=\d) ?[°º˚]")
_HALF = re.compile(r"(?:(?<=\d) )?½")
# A minus sign is kept, so that `port -3` is refused and not read as `port 3`.
_WORD = re.compile(
    r"((?:(?<![^\W_])(?<!-)-)?(?:[0-9]+(?:\.[0-9]+)?|(?<![^\W_])(?<!\.)\.[0-9]+))(k(?![^\W_]))?"
    r"|[^\W0-9_]+"
)


def join_thousands(text: str) -> str:
    return _THOUSANDS.sub("", text)


def words_of(text: str) -> tuple[str, ...]:
    """Split text into plain lower-case words and numbers: `Stbd 45°` is stbd, 45, deg; `18.5k` is 18500."""
    text = join_thousands(text)
    if not text.isascii():
        text = "".join(map(_folded, _HALF.sub(".5", _DEGREES.sub(" deg ", text))))
    return tuple(
        f"{(Decimal(found[1]) * 1000).normalize():f}" if found[2] else found[0]
        for found in _WORD.finditer(text.lower())
    )


def _folded(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Pd" or character == "−":
        return "-"
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    bare = "".join(
        _UNACCENTED.get(c, c) for c in letters if unicodedata.category(c) not in ("Mn", "Mc", "Me", "Cf")
    )
    # A raised digit or a fraction must not join the digits before it, nor ™ the letters.
    return f" {bare} " if category in ("No", "So") else bare


def is_number(word: str) -> bool:
    return word[-1] in "0123456789"
