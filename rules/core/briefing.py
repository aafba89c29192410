"""The frame of all that a captain is told about his ships. Each game supplies the sentences."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from rules.base.text import escape_markdown, listed
from rules.core.fate import Fate
from rules.core.view import AnyView

_ViewT = TypeVar("_ViewT", bound=AnyView)


class Listing(NamedTuple):
    """A ship as the view knows her."""

    name: str
    side: str
    fate: Fate
    condition: str  # Markdown, such as "31 of 94 men lost"


class Narrator(ABC, Generic[_ViewT]):
    """Tells the captain of some ships how the battle stands, in lines of Markdown."""

    def __init__(self, view: _ViewT, ships: Sequence[str]) -> None:
        self.view, self.ships = view, ships

    @classmethod
    def roster(cls, view: _ViewT, /) -> list[Listing]:
        narrator = cls(view, ())
        return [
            Listing(name, side, view.known[name].fate, narrator.condition(name))
            for name, side in view.scenario.side_of.items()
        ]

    @classmethod
    def briefing(cls, view: _ViewT, ships: Sequence[str], /) -> list[str]:
        self = cls(view, ships)
        lines = [*self.losses(), *self.opening()]
        for name in ships:
            lines += self.brief(name) if name in view.own else self._farewell(name)
        closing = list(self.closing())
        return [*lines, *map(self.set_apart, closing[:1]), *closing[1:]]

    @classmethod
    def in_words(cls, view: _ViewT, ships: Sequence[str], /) -> list[str]:
        self = cls(view, ships)
        lines = [*self.losses(), *self.describe_waters()]
        for name in ships:
            lines += self.describe(name) if name in view.own else self._farewell(name)
        return [*lines, *self.describe_others()]

    def losses(self) -> list[str]:
        """Say which ships left the fight last turn, his own side's first."""
        gone, side_of = list(self.gone()), self.view.scenario.side_of
        ours = [name for name in gone if side_of[name] == self.view.side]
        losers = {"Your side": ours, "The enemy": [name for name in gone if name not in ours]}
        return [
            f"**{who} has lost {listed(map(escape_markdown, names), most=6)}.**"
            for who, names in losers.items()
            if names
        ]

    @cached_property
    def news(self) -> dict[str, str]:
        """What each of his ships did and suffered, in sentences that follow her name, or "" for nothing."""
        actions, remarks = _by_ship(self.actions()), _by_ship(self.remarks())
        news = {}
        for name in self.ships:
            if (fate := self.view.known[name].fate) != "fighting":
                news[name] = f"{listed([*actions[name], f'has {fate}'])}."
            elif opening := listed(actions[name]) or self.inaction(remarked=bool(remarks[name])):
                news[name] = " ".join([f"{opening}.", *remarks[name]])
            else:
                news[name] = ""
        return news

    def heading(self, name: str) -> str:
        """Open a ship's part with her name."""
        return self.set_apart(f"**{escape_markdown(name)}**")

    def set_apart(self, line: str) -> str:
        """Put a blank line before a new part, if the captain has several ships."""
        return f"\n{line}" if len(self.ships) > 1 else line

    def _farewell(self, name: str) -> list[str]:
        return [f"{self.heading(name)} {self.news[name]}"]

    def inaction(self, *, remarked: bool) -> str:
        """Say what follows the name of a ship that did nothing, or "" to pass over it."""
        return "did not fire" if remarked else ""

    @abstractmethod
    def condition(self, name: str, /) -> str:
        """Say in a few words how hurt any ship is."""

    @abstractmethod
    def gone(self) -> Iterable[str]:
        """Name the ships that were lost last turn. One that escaped is not lost."""

    @abstractmethod
    def actions(self) -> Iterable[tuple[str, str]]:
        """Pair ships with what they did or suffered last turn, such as "hit Ajax twice"."""

    @abstractmethod
    def remarks(self) -> Iterable[tuple[str, str]]:
        """Pair ships with whole sentences about lasting harm, and about orders that went wrong."""

    def opening(self) -> Iterable[str]:
        """Give the briefing's lines before any ship's, such as the wind."""
        return ()

    @abstractmethod
    def brief(self, name: str, /) -> Iterable[str]:
        """Give the briefing's lines for one of his fighting ships."""

    @abstractmethod
    def closing(self) -> Iterable[str]:
        """Give the briefing's last lines, such as what he must decide."""

    def describe_waters(self) -> Iterable[str]:
        """Put the picture's wind and sea into words."""
        return ()

    @abstractmethod
    def describe(self, name: str, /) -> Iterable[str]:
        """Put into words all that the picture shows of one of his fighting ships."""

    @abstractmethod
    def describe_others(self) -> Iterable[str]:
        """Put into words all that the picture shows of the ships that are not his."""


def _by_ship(pairs: Iterable[tuple[str, str]]) -> defaultdict[str, list[str]]:
    grouped = defaultdict[str, list[str]](list)
    for ship, words in pairs:
        grouped[ship].append(words)
    return grouped
