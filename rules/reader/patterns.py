"""A table of phrases, and the finding of the longest that stands at some place among words.

In a phrase, `(a|b)` is either, `[a|b]` is either or neither, `^` and `$` are the ends of the clause, and a
word in braces is a blank, which whoever searches knows how to fill.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

Words = tuple[str, ...]
Filled = tuple[tuple[str, Words], ...]  # each blank, with the words that stood in it
Measure = Callable[[str, Words, int], int]  # how many words from this place on fill this blank
Sure = Callable[[Filled, Words, int], bool]  # whether the blanks of a phrase that ends here are surely meant

_PART = re.compile(r"[()\[\]|]|[^()\[\]|]+")
_T = TypeVar("_T")

_Choices = list[list["Words | _Choices"]]


def _choices(parts: Iterator[str], respelled: Callable[[Words], Words]) -> _Choices:
    """Read the choices up to the bracket that closes them."""
    choices: _Choices = [[]]
    for part in parts:
        if part in ")]":
            break
        if part == "|":
            choices.append([])
        elif part in "([":
            inner = _choices(parts, respelled)
            choices[-1].append([*inner, []] if part == "[" else inner)
        elif words := tuple(part.replace("'", " ").split()):
            choices[-1].append(respelled(words))
    return choices


@dataclass(slots=True, eq=False)
class _Step:
    """A word of a phrase, and what may follow it. A number is the end of the phrase with that meaning."""

    word: str
    following: list["_Step | int"]


class _Node:
    """All that may come next after some words. Spelling every phrase out beforehand would take a second."""

    def __init__(self, steps: Iterable[_Step | int]) -> None:
        self._steps = dict.fromkeys(steps)
        self.meaning = max((step for step in self._steps if isinstance(step, int)), default=None)

    @cached_property
    def words(self) -> dict[str, "_Node"]:
        following: dict[str, list[_Step | int]] = {}
        for step in self._steps:
            if isinstance(step, _Step):
                following.setdefault(step.word, []).extend(step.following)
        return {word: _Node(steps) for word, steps in following.items()}

    @cached_property
    def blanks(self) -> dict[str, "_Node"]:
        return {word: node for word, node in self.words.items() if word[0] == "{"}


class Found(NamedTuple, Generic[_T]):
    end: int
    meaning: _T
    filled: Filled


class Patterns(Generic[_T]):
    def __init__(
        self, entries: Iterable[tuple[str, _T]], respelled: Callable[[Words], Words] = tuple
    ) -> None:
        """Take phrases with their meanings. Each run of words between brackets is `respelled`."""
        self.vocabulary: set[str] = set()
        self._meanings: list[_T] = []
        steps: list[_Step | int] = []
        for phrase, meaning in entries:
            steps += self._linked(_choices(iter(_PART.findall(phrase)), respelled), [len(self._meanings)])
            self._meanings.append(meaning)
        self._root = _Node(steps)
        self.first_words = set(self._root.words) - {"^"}
        if opening := self._root.words.get("^"):
            self.first_words.update(opening.words)

    def _linked(self, choices: _Choices, following: list[_Step | int]) -> list[_Step | int]:
        firsts: list[_Step | int] = []
        for choice in choices:
            steps = following
            for part in reversed(choice):
                if isinstance(part, list):
                    steps = self._linked(part, steps)
                    continue
                self.vocabulary.update(part)
                for word in reversed(part):
                    steps = [_Step(word, steps)]
            firsts += steps
        return firsts

    def longest(
        self, words: Words, at: int, measure: Measure | None = None, sure: Sure = lambda *_: False
    ) -> Found[_T] | None:
        """Find the longest phrase at a place. Of two as long, one whose blanks are `sure` wins, then the one
        with more ends or fewer blanks, and then the one entered later.
        """
        best, best_rank = None, (at, False, 0, 0)
        paths: list[tuple[_Node, int, Filled, int]] = [(self._root, at, (), 0)]
        if at == 0 and "^" in self._root.words:
            paths.append((self._root.words["^"], 0, (), 1))
        while paths:
            node, end, filled, ends = paths.pop()
            if (
                node.meaning is not None
                and (rank := (end, sure(filled, words, end), ends, -len(filled))) > best_rank
            ):
                best, best_rank = Found(end, self._meanings[node.meaning], filled), rank
            if end == len(words):
                if last := node.words.get("$"):
                    paths.append((last, end, filled, ends + 1))
                continue
            if following := node.words.get(words[end]):
                paths.append((following, end + 1, filled, ends))
            for blank, following in node.blanks.items():
                if measure and (length := measure(blank, words, end)):
                    paths.append(
                        (following, end + length, (*filled, (blank, words[end : end + length])), ends)
                    )
        return best
