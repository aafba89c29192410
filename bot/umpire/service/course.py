"""Read a game's past a turn at a time, since the whole of a long one would not fit in memory."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from bot.umpire.model.game import stored_battle
from rules.base.errors import Refusal
from rules.play.battle import Battle
from storage import entries
from storage.database import read_apart

_T = TypeVar("_T")


@dataclass(frozen=True)
class Fetched(Sequence[_T]):
    """Something of each of these entries, fetched whenever it is asked for and never kept. Use it in a thread."""

    numbers: Sequence[int]
    fetch: Callable[[int], _T]

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, at: Any) -> Any:
        return (
            Fetched(self.numbers[at], self.fetch) if isinstance(at, slice) else self.fetch(self.numbers[at])
        )

    def __iter__(self) -> Iterator[_T]:
        return map(self.fetch, self.numbers)


def stored(path: Path, read: Callable[[Connection, int, int], str | None], game: int, number: int) -> str:
    """Read one entry's JSON. No entry is ever rewritten, so those read at different times belong together."""
    found = read_apart(path, read, game, number)
    if found is None:
        raise Refusal("That game no longer exists.")
    return found


def battles(path: Path, game: int, scenario: str, numbers: Sequence[int]) -> Fetched[Battle]:
    return Fetched(numbers, partial(_battle, path, game, scenario))


def _battle(path: Path, game: int, scenario: str, number: int) -> Battle:
    return stored_battle(scenario, stored(path, entries.state, game, number))
