"""Doubts about a message. It is refused at the first, and then read every way to find what to offer."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

from rules.base.errors import OrderError

_T = TypeVar("_T")


class _Fork(Exception):
    def __init__(self, ways: int) -> None:
        self.ways = ways


class Doubts:
    """One reading of a message. Only a reading that is `guessing` has answers, and it is never obeyed."""

    def __init__(self, answers: tuple[int, ...] | None = None) -> None:
        self.guessing = answers is not None
        self._answers = iter(answers or ())
        self._settled: dict[Hashable, int] = {}

    def settle(self, error: OrderError, ways: Sequence[_T], about: Hashable = None) -> _T:
        """Raise the error, or if guessing choose a way. Doubts `about` one thing are settled alike."""
        if not self.guessing or not ways:
            raise error
        if len(ways) == 1:
            return ways[0]
        key = (about, len(ways))
        answer = (
            self._settled[key] if about is not None and key in self._settled else next(self._answers, None)
        )
        if answer is None:
            raise _Fork(len(ways))
        self._settled[key] = answer
        return ways[answer]


def guesses(read: Callable[[Doubts], _T], tries: int) -> Iterator[_T]:
    """Yield what `read` gives for each way of settling its doubts, the likeliest first."""
    paths: list[tuple[int, ...]] = [()]
    for _ in range(tries):
        if not paths:
            return
        answers = paths.pop()
        try:
            yield read(Doubts(answers))
        except _Fork as fork:
            paths += [(*answers, way) for way in reversed(range(fork.ways))]
        except OrderError:
            pass
