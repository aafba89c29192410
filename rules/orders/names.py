"""Finding a ship by the start of any word of her name."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from rules.base.errors import Ambiguous
from rules.base.text import escape_markdown, listed, quote
from rules.orders.words import is_number, join_thousands, words_of

# The words that mean the same in every game. No ship may be named with one.
COMMANDS = ("ready", "unready", "orders", "clear", "help", "chart")
KEYWORDS = frozenset({*COMMANDS, "all", "standing", "next", "now", "none", "and", "will", "bearing"})

# What else people's keyboards give for the marks that part one order from another.
SEPARATORS = str.maketrans("，、،；؛\u037e：", ",,,;;;:")
_SPLITTING = re.compile(r"[,;:`]")
_EDGES = re.compile(r"^\W+|\W+$")
_TITLES = ("the", "hms", "uss")


def spoken(name: str) -> str:
    """A name as it is written in an order, where commas, colons and semicolons would split it."""
    return " ".join(_SPLITTING.sub(" ", join_thousands(name).translate(SEPARATORS)).split())


def name_key(words: Sequence[str]) -> str:
    """What two spellings of one name have in common: `L'Hermione` and `lhermione`."""
    return "".join(f"{word} " if is_number(word) else word for word in words)


def _start(word: str) -> str:
    """What to look for among spaced words. A number matches only in full: Gunboat 1 is not Gunboat 12."""
    return f" {word} " if is_number(word) else f" {word}"


class Names:
    """An index of names. Get one from `names_of`."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._words = {name: words_of(name) for name in names}
        self._exact = {name_key(words): name for name, words in self._words.items()}
        self.in_full = {words: name for name, words in self._words.items()}
        self._spaced = {name: f" {' '.join(words)} " for name, words in self._words.items()}
        self._all_spaced = "".join(self._spaced.values())
        # One word may be typed as two: Iron Duke for Ironduke.
        self.most_words = max(map(len, self._words.values()), default=0) + 1
        # A long message asks about the same few words thousands of times, and each asking tries every name.
        self._partly = lru_cache(maxsize=256)(self._partly_matching)

    def exact(self, words: Sequence[str]) -> str | None:
        return self._exact.get(name_key(words))

    def begins(self, word: str) -> bool:
        """Whether some word of some name begins so."""
        return _start(word) in self._all_spaced

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for words in self._words.values() for word in words)

    def has_word(self, word: str) -> bool:
        return word in self.words

    def matching(self, words: Sequence[str]) -> list[str]:
        """Every name that these words could mean. An exact name wins."""
        if exact := self.exact(words):
            return [exact]
        if not words or not all(map(self.begins, words)):
            return sorted(self._run_together(words[0])) if len(words) == 1 else []
        return list(self._partly(tuple(words)))

    def _partly_matching(self, words: tuple[str, ...]) -> list[str]:
        start = _start(max(words, key=len))
        return sorted(
            name for name, spaced in self._spaced.items() if start in spaced and self._in_order(words, name)
        )

    def leading(self, words: tuple[str, ...]) -> tuple[str, int] | None:
        """The name that the most words at the front spell, and how many they are."""
        if name := self.in_full.get(words):
            return name, len(words)
        start = self.after_titles(words)
        words = words[start : start + self.most_words + 1]
        for length in range(min(len(words), self.most_words), 0, -1):
            found = self.matching(words[:length])
            if not found or self._ends_in_a_square(words, length):
                continue
            if len(found) > 1:
                typed, options = quote(" ".join(words[:length])), listed(map(escape_markdown, found), "or")
                raise Ambiguous(f"{typed} could be {options}. Give more of the name.")
            return found[0], start + length
        return None

    def after_titles(self, words: Sequence[str]) -> int:
        """Where the name begins: `the Ajax` is not the start of Theseus, but `The Sullivans` is a name."""
        at = 0
        while at < 2 and at + 1 < len(words) and words[at] in _TITLES:
            if self.matching(words[at : at + 2]) or self.exact(words[at : at + 1]):
                break
            if words[at + 1] not in _TITLES and not self.matching(words[at + 1 : at + 2]):
                break
            at += 1
        return at

    @cached_property
    def punctuated(self) -> re.Pattern[str] | None:
        """Finds, as they stand, the names that are not typed as they are `spoken`."""
        # A mark at either end is left out, or the name would swallow a separator that stands beside it.
        cores = (_EDGES.sub("", name) for name in self.names if spoken(name) != name)
        names = sorted((core for core in cores if spoken(core) != core), key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.I) if names else None

    def _run_together(self, word: str) -> list[str]:
        """Match a name typed without its breaks, as in `lherm` for L'Hermione."""
        return [] if is_number(word) else [name for key, name in self._exact.items() if key.startswith(word)]

    def _in_order(self, words: Sequence[str], name: str) -> bool:
        rest = iter(self._words[name])
        return all(
            any(part == word if is_number(word) else part.startswith(word) for part in rest) for word in words
        )

    def _ends_in_a_square(self, words: Sequence[str], length: int) -> bool:
        """Tell whether the words end in a square: in `Swift F3`, F does not begin Swift Fox."""
        if not 1 < length < len(words) or len(words[length - 1]) > 1 or not is_number(words[length]):
            return False
        return not self.exact(words[:length]) and bool(self.exact(words[: length - 1]))


@lru_cache(maxsize=64)  # every order of a fleet looks through the same lists
def _indexed(names: tuple[str, ...]) -> Names:
    return Names(names)


def names_of(names: Sequence[str]) -> Names:
    return _indexed(tuple(names))
