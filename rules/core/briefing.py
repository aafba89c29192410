"""The frame of all that a captain is told about his ships. Each game supplies the sentences."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from rules.base.text import count, escape_markdown, listed
from rules.core.fate import Fate
from rules.core.landmarks import coast_in_words, dangers_in_words
from rules.core.sightings import contacts_in_words, lookouts_news, sight_in_words, size_told
from rules.core.story import ALWAYS, FATE, FIRE, HARM, SQUADRON, Score, StoryLine, division_name, ships_do
from rules.core.victory import Standing
from rules.core.view import AnyView

_ViewT = TypeVar("_ViewT", bound=AnyView)

_MOST_IN_A_ROLL = 2 * SQUADRON  # a captain of no more has a line for each ship, if there is room
_MOST_DANGERS = 3
_BADLY_HURT = 0.5  # of her crew, hull or points


class Listing(NamedTuple):
    """A ship as the view knows her."""

    name: str
    side: str
    fate: Fate
    condition: str  # Markdown, such as "31 of 94 men lost"


class Alert(NamedTuple):
    """Why a ship needs a decision, in words that suit one ship or several: "Near the edge of the sea"."""

    plight: str
    weight: float = FATE


class Narrator(ABC, Generic[_ViewT]):
    """Tells the captain of some ships how the battle stands, in lines of Markdown."""

    def __init__(self, view: _ViewT, ships: Sequence[str]) -> None:
        self.view, self.ships = view, ships

    @classmethod
    def roster(cls, view: _ViewT, /) -> list[Listing]:
        self = cls(view, ())
        return [
            Listing(name, side, view.known[name].fate, self._fate_and_condition(name))
            for name, side in view.scenario.side_of.items()
            if name in view.known and name not in view.unidentified
        ]

    @classmethod
    def known_standings(cls, view: _ViewT, /) -> list[Standing]:
        return [ship for ship in cls(view, ()).standings() if ship.name not in view.unidentified]

    @classmethod
    def briefing(cls, view: _ViewT, ships: Sequence[str], /) -> list[str]:
        return [line.text for line in cls(view, ships)._by_ships() if line.text]

    @classmethod
    def glance(
        cls, view: _ViewT, ships: Sequence[str], divisions: Mapping[str, Sequence[str]], /
    ) -> list[StoryLine]:
        self = cls(view, ships)
        return list(self._by_ships() if len(ships) <= SQUADRON else self._by_divisions(divisions))

    @classmethod
    def in_words(cls, view: _ViewT, ships: Sequence[str], /) -> list[str]:
        self = cls(view, ships)
        limited = view.scenario.visibility and self.has_begun()
        lines = [*self.losses(), *(line.text for line in self._lookouts()), *self.describe_waters()]
        lines += [sight_in_words(view)] if limited else []
        lines += coast_in_words(view)
        for name in ships:
            lines += self.describe(name) if name in view.own else self._farewell(name)
            if name in view.own and self.has_begun():
                lines += dangers_in_words(view, name, _MOST_DANGERS if len(ships) <= SQUADRON else 1)
        strangers = contacts_in_words(view, self._afloat, self.where) if limited else ()
        return [*lines, *self.describe_others(), *strangers]

    @cached_property
    def _afloat(self) -> list[str]:
        return [name for name in self.ships if name in self.view.own]

    def _lookouts(self) -> Iterator[StoryLine]:
        come = [
            name for name in self._afloat if self.view.scenario.entry_of[name].arrives == self.view.turn > 1
        ]
        if come:
            yield StoryLine(f"**{ships_do(come, 'join')} the battle.**", ALWAYS)
        if self.view.scenario.visibility and self.has_begun():
            yield from lookouts_news(self.view, self._afloat, self.where)

    def contact_line(self, name: str, label: str) -> StoryLine:
        """Tell all that is known of a contact that is not identified, from one of his ships."""
        contact, where = self.view.unidentified[label], self.where(name, label)
        if contact.found == self.view.turn and len(self.ships) == 1:
            return StoryLine("")  # the lookouts have just told him
        return StoryLine(f"{label}, {size_told(contact)}, is {where}.", FATE + 0.4, f"{label} is {where}.")

    def _first_lines(self) -> Iterator[StoryLine]:
        yield from self._lookouts()
        yield from (StoryLine(line, ALWAYS) for line in (*self.losses(), *self.opening()))

    def _by_ships(self) -> Iterator[StoryLine]:
        yield from self._first_lines()
        for name in self.ships:
            if name in self.view.own:
                yield from self.brief(name)
            else:
                yield StoryLine(self._farewell(name)[0], FATE)
        for at, line in enumerate(self.closing()):
            yield line if at else line._replace(text=self.set_apart(line.text))

    def _by_divisions(self, divisions: Mapping[str, Sequence[str]]) -> Iterator[StoryLine]:
        own = self._afloat
        yield from self._first_lines()
        yield from (self._division(*each, len(own)) for each in _parted(own, divisions, "Your fleet"))
        yield from self._expected()
        yield from self._enemy()
        alerts = [*self._alerts(own), *self.closing_for_a_fleet()]
        for at, line in enumerate(alerts):
            yield line if at else line._replace(text=f"\n{line.text}")

    def _division(self, title: str, ships: list[str], commanded: int) -> StoryLine:
        """Tell how one of his divisions goes, what it did, and where its enemy lies."""
        score = self._score.told(ships)
        told = f"\n**{title}** ({self._strength(ships)})" + (f" {score}." if score else ".")
        pairs = [
            (name, enemy) for name in ships for enemy in self.view.enemies.nearest(self.view.place(name))
        ]
        if not (self.has_begun() and pairs):
            return StoryLine(told, FATE + 0.5)
        name, enemy = min(pairs, key=self._gap)
        short = f"{told}\nFrom {self._sighted(name, enemy)}"
        if commanded > _MOST_IN_A_ROLL:
            return StoryLine(short, FATE + 0.5)
        roll = (f"From {self._sighted(name, self.opponent(name) or enemy)}" for name, enemy in pairs)
        return StoryLine("\n".join((told, *roll)), FATE + 0.5, short)

    def _sighted(self, name: str, enemy: str) -> str:
        return f"{escape_markdown(name)}, {escape_markdown(enemy)} is {self.where(name, enemy)}."

    def _gap(self, pair: tuple[str, str]) -> float:
        return self.view.enemies.measure(*map(self.view.place, pair))

    def _strength(self, ships: Sequence[str]) -> str:
        """Write `5 ships, heading north`. Ships that steer apart have no one heading."""
        told = count(len(ships), "ship")
        if not self.has_begun():
            return told
        course, steering = Counter(map(self.course, ships)).most_common(1)[0]
        if 2 * steering <= len(ships):
            return told
        return f"{told}, {course}" if steering == len(ships) else f"{told}, {steering} {course}"

    def _expected(self) -> Iterator[StoryLine]:
        coming = (name for name in self.ships if self.view.known[name].fate == "expected")
        for arrival, ships in _grouped((self._arrival(name), name) for name in coming).items():
            yield StoryLine(f"Due in {arrival}: {listed(map(escape_markdown, ships), most=6)}.", HARM + 0.5)

    def _arrival(self, name: str) -> str:
        return f"turn {self.view.scenario.entry_of[name].arrives}"

    def _enemy(self) -> Iterator[StoryLine]:
        """Tell of each enemy side by its divisions, and name the ships that are worth finishing."""
        view, scenario = self.view, self.view.scenario
        if strangers := [one for name, one in view.unidentified.items() if name in view.enemies.places]:
            large = sum(one.large for one in strangers)
            told = f"{count(len(strangers), 'contact')}, {large or 'none'} of them large"
            yield StoryLine(f"\n**Not identified:** {told}.", FATE + 0.4)
        identified = view.enemies.places.keys() - view.unidentified.keys()
        for side in scenario.side_names if self.has_begun() else ():
            if ships := [name for name in scenario.ships_of(side) if name in identified]:
                opening, whole = f"\n**The enemy**, {escape_markdown(side)}:", self._strength(ships)
                parts = _parted(ships, scenario.divisions_of(side), "")
                each = "; ".join(f"{title} ({self._strength(its)})" for title, its in parts)
                long = f"{opening} {each if len(parts) > 1 else whole}."
                yield StoryLine(long, FATE + 0.4, f"{opening} {whole}.")
                yield from self._worst("Worst hurt", ships, HARM + 0.6)

    def _worst(self, label: str, ships: Iterable[str], weight: float) -> Iterator[StoryLine]:
        hurt = [name for name in ships if self._standings[name].loss]
        hurt.sort(key=lambda name: -self._standings[name].loss)
        if told := [f"{escape_markdown(name)} ({self.hurt(name)})" for name in hurt[:SQUADRON]]:
            yield StoryLine(f"{label}: {listed(told)}.", weight, f"{label}: {told[0]}.")

    def _alerts(self, own: Sequence[str]) -> Iterator[StoryLine]:
        """Name the ships that need a decision, with those in the same plight together."""
        plights: dict[Alert, list[str]] = {}
        for name in own:
            for alert in self.alerts(name):
                plights.setdefault(alert, []).append(escape_markdown(name))
        for (plight, weight), ships in sorted(plights.items(), key=lambda each: -each[0].weight):
            long, short = (f"**{plight}:** {listed(ships, most=most)}." for most in (6, SQUADRON))
            yield StoryLine(long, weight, short)
        dire = any(self._standings[name].loss >= _BADLY_HURT for name in own)
        yield from self._worst("Your worst hurt", own, FATE if dire else FIRE + 0.9)

    def _fate_and_condition(self, name: str) -> str:
        ship = self._standings[name]
        if ship.fate == "fighting":
            return self.condition(name)
        if ship.fate == "expected":
            return f"arrives in {self._arrival(name)}"
        if ship.fate == "unseen":
            mark = self.view.marks.get(name)
            return f"last seen in turn {mark.seen}" if mark else "not in sight"
        return f"**{'escaped' if ship.escaped else ship.fate}**, {self.condition(name)}"

    @cached_property
    def _standings(self) -> dict[str, Standing]:
        return {ship.name: ship for ship in self.standings()}

    @cached_property
    def _score(self) -> Score:
        return self.score()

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
        actions, remarks = _grouped(self.actions()), _grouped(self.remarks())
        news = {}
        for name in self.ships:
            if (fate := self.view.known[name].fate) == "expected":
                news[name] = f"arrives in {self._arrival(name)}."
            elif fate != "fighting":
                news[name] = f"{listed([*actions[name], f'has {fate}'])}."
            elif opening := listed(actions[name]) or self.inaction(remarked=bool(remarks[name])):
                news[name] = " ".join([f"{opening}.", *remarks[name]])
            else:
                news[name] = ""
        return news

    def news_line(self, name: str, heading: str) -> StoryLine:
        """Follow a ship's heading with her news, or for want of room with her score alone."""
        score = self._score.told([name])
        return StoryLine(f"{heading} {self.news[name]}", ALWAYS, f"{heading} {score}." if score else heading)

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
    def hurt(self, name: str, /) -> str:
        """Say it in fewer still, to go in brackets after her name."""

    @abstractmethod
    def standings(self) -> Iterable[Standing]:
        """Give the standing of every ship in the view."""

    @abstractmethod
    def score(self) -> Score: ...

    def has_begun(self) -> bool:
        """Say whether the fleets are placed, so that where a ship lies means something."""
        return True

    @abstractmethod
    def course(self, name: str, /) -> str:
        """Say how any fighting ship goes, such as "heading north"."""

    @abstractmethod
    def where(self, name: str, enemy: str, /) -> str:
        """Say where an enemy lies from one of his ships, such as "4 squares to port"."""

    def opponent(self, name: str, /) -> str:
        """Name the enemy that matters most to her, or give "" for the nearest."""
        return ""

    @abstractmethod
    def alerts(self, name: str, /) -> Iterable[Alert]:
        """Give each reason why one of a fleet's ships needs a decision."""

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
    def brief(self, name: str, /) -> Iterable[StoryLine]:
        """Give the briefing's lines for one of his fighting ships."""

    @abstractmethod
    def closing(self) -> Iterable[StoryLine]:
        """Give the briefing's last lines, such as what he must decide."""

    def closing_for_a_fleet(self) -> Iterable[StoryLine]:
        """Give them for a briefing by divisions, which has told of the enemy already."""
        return self.closing()

    def describe_waters(self) -> Iterable[str]:
        """Put the picture's wind and sea into words."""
        return ()

    @abstractmethod
    def describe(self, name: str, /) -> Iterable[str]:
        """Put into words all that the picture shows of one of his fighting ships."""

    @abstractmethod
    def describe_others(self) -> Iterable[str]:
        """Put into words all that the picture shows of the identified ships that are not his."""


def _parted(
    ships: Sequence[str], divisions: Mapping[str, Sequence[str]], whole: str
) -> list[tuple[str, list[str]]]:
    """Part ships under titles. `whole` is the title of a fleet that has no divisions."""
    division_of = {ship: division_name(name) for name, its in divisions.items() for ship in its}
    rest = "Others" if any(ship in division_of for ship in ships) else whole
    return list(_grouped((division_of.get(ship, rest), ship) for ship in ships).items())


def _grouped(pairs: Iterable[tuple[str, str]]) -> defaultdict[str, list[str]]:
    grouped = defaultdict[str, list[str]](list)
    for ship, words in pairs:
        grouped[ship].append(words)
    return grouped
