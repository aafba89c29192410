"""A ship's card for paper, in no one game's terms. A game fills it in and `bot.chart` draws it."""

from collections.abc import Sequence
from typing import NamedTuple


class Grid(NamedTuple):
    """A table on a printed card. The first cell of each row is its label."""

    title: str
    rows: list[list[str]]
    across: int = 12  # the most columns before it folds
    ranges: Sequence[int] = ()  # of its columns, if they go by range


class PrintedCard(NamedTuple):
    """All that is printed for one ship, in bare text and not Markdown."""

    name: str
    side: str
    lines: list[str]
    grids: list[Grid]
