"""A ship's card for paper, in no one game's terms. A game fills it in and `bot.chart` draws it."""

from typing import NamedTuple


class Grid(NamedTuple):
    """A table on a printed card. The first cell of each row is its label."""

    title: str
    rows: list[list[str]]


class PrintedCard(NamedTuple):
    """Its text is bare, not Markdown."""

    name: str
    side: str
    lines: list[str]
    grids: list[Grid]
