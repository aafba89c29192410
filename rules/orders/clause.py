"""One order's words, and a cursor with which a game reads them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from rules.base.errors import NotUnderstood, OutOfRange
from rules.base.text import escape_markdown, listed, quote
from rules.orders.names import names_of
from rules.orders.numbers import spoken_number
from rules.orders.words import is_number, words_of
from rules.sea.compass import read_point

HANDS = {
    **dict.fromkeys(("starboard", "stbd", "stb", "starbord", "right"), 1),
    **dict.fromkeys(("port", "larboard", "left"), -1),
}
DEGREES = ("deg", "degs", "degree", "degrees")
POINTS = ("point", "points", "pt", "pts")
YARDS = ("yard", "yards", "yd", "yds")
_LONGEST_NUMBER = 12
_CLIPPED = {"nor": "north", "sou": "south"}
_T = TypeVar("_T")


class Clause(NamedTuple):
    text: str  # as typed, to be quoted in an error
    words: tuple[str, ...]


def clause_of(text: str) -> Clause:
    return Clause(text.strip(), words_of(text))


class Cursor:
    """Reads a clause from the front. Each method takes what it is asked for, or nothing."""

    def __init__(self, clause: Clause) -> None:
        self.clause = clause
        self.rest = clause.words

    def take(self, *phrases: str) -> str | None:
        """The first of these words or phrases that comes next."""
        for phrase in phrases:
            words = tuple(phrase.split())
            if self.rest[: len(words)] == words:
                self.rest = self.rest[len(words) :]
                return phrase
        return None

    def one_of(self, meanings: Mapping[str, _T]) -> _T | None:
        """The meaning of the next word, if it is one of these."""
        word = self.take(*meanings)
        return None if word is None else meanings[word]

    def number(self) -> float | None:
        if not (rest := self.rest):
            return None
        if is_number(word := rest[0]):
            self.rest = rest[1:]
            if len(word) > _LONGEST_NUMBER:
                raise self.puzzled("That number is too long.")
            return float(word) + 0.0  # which turns -0 into 0
        if (found := spoken_number(rest)) is None:
            return None
        self.rest = rest[found[1] :]
        return float(found[0])

    def hand(self) -> int | None:
        """1 for starboard and -1 for port, however they are put."""
        return self.one_of(HANDS)

    def point(self) -> float | None:
        """The bearing of a point of the compass."""
        for length in range(min(len(self.rest), 4), 0, -1):
            bearing = read_point("".join(_CLIPPED.get(word, word) for word in self.rest[:length]))
            if bearing is not None:
                self.rest = self.rest[length:]
                return bearing
        return None

    def bearing(self) -> float | None:
        """A point of the compass, or degrees."""
        degrees = self.number()
        if degrees is None:
            return self.point()
        self.take(*DEGREES)
        if not 0 <= degrees <= 360:
            raise self.out_of_range("A bearing is from 0 to 360 degrees, or a point such as SW.")
        return degrees % 360

    def ship(self, names: Sequence[str]) -> str:
        """One of these names, which must come next."""
        if not names:
            raise self.puzzled("There is no ship that this order could name.")
        found = names_of(names).leading(self.rest)
        if found is None:
            raise self.puzzled(f"Name one of these ships: {listed(map(escape_markdown, names), 'or')}.")
        self.rest = self.rest[found[1] :]
        return found[0]

    def finish(self, advice: str) -> None:
        """Refuse words left over, which would otherwise be ignored in silence."""
        self.take("please")
        if self.rest:
            raise self.puzzled(f"I cannot place {quote(' '.join(self.rest))}. {advice}")

    def puzzled(self, advice: str) -> NotUnderstood:
        return NotUnderstood(f"{quote(self.clause.text)}. {advice}")

    def out_of_range(self, advice: str) -> OutOfRange:
        return OutOfRange(f"{quote(self.clause.text)}. {advice}")
