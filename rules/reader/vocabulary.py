"""A game's `vocabulary.toml`, laid over the one that all games share, which explains the format."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from rules.orders.clause import HANDS
from rules.reader.patterns import Patterns, Words, spellings


class Meaning(NamedTuple):
    """The plain words for a phrase. With a question they are only guesses, to be offered."""

    readings: tuple[Words, ...]
    question: str = ""


class Vocabulary:
    def __init__(self, *layers: dict[str, Any]) -> None:
        self._layers = layers
        self._sets = self._table("sets")
        self.words = {typed: word for word, ways in self._table("words").items() for typed in ways.split()}
        self.before_names, self.before_own, self.handling, self.never_talk = (
            frozenset(self._listed(key)) for key in ("before_names", "before_own", "handling", "never_talk")
        )
        # The first words of a clause that corrects an earlier order, with that order's kind.
        self.amends: dict[str, str] = self._table("amends")

        forms = "|".join(self._listed("plain")).replace("(", "(?:").replace("SHIP", "(.+?)")
        self.plain = re.compile(forms)

        self.filler: Patterns[bool] = Patterns()
        for key in ("filler", "not_filler"):
            for phrase in self._listed(key):
                self.filler.add(spellings(phrase), key == "filler")
        self.lead_ins, self.after_names, self.enemy = map(self._marked, ("lead_ins", "after_names", "enemy"))
        self.turns = self._marked("turns")
        self.hedges, self.whens = self._sorted("hedges"), self._sorted("whens")
        self.sayings, self.manners, self.marks = map(self._sorted, ("sayings", "manners", "marks"))
        self.groups, self.classes = self._sorted("groups"), self._table("classes")
        for kind, entry in self.classes.items():
            self.groups.add(self._spellings([f"[all] ({entry['said']})"]), kind)
        self.asides: Patterns[str] = Patterns()
        for kind, phrases in self._table("asides").items():
            self.asides.add((words for phrase in phrases for words in spellings(phrase)), kind)

        self.phrases: Patterns[Meaning] = Patterns()
        for layer in layers:
            for plain, phrases in layer.get("phrases", {}).items():
                self._enter(phrases, Meaning((self._plain(plain),)))
            for doubt in layer.get("doubts", ()):
                self._enter(doubt["said"], Meaning(tuple(map(self._plain, doubt["likely"])), doubt["ask"]))

        tables = (
            self.filler,
            self.lead_ins,
            self.after_names,
            self.enemy,
            self.hedges,
            self.whens,
            self.phrases,
        )
        known = {*self.words, *HANDS, *self._listed("parts")}.union(*(table.vocabulary for table in tables))
        self.of_orders = frozenset(filter(str.isalpha, known))
        more = (self.sayings, self.manners, self.marks, self.groups)
        self.known = self.of_orders.union(*(filter(str.isalpha, table.vocabulary) for table in more))
        preambles = (table.first_words for table in (self.filler, self.lead_ins, self.hedges))
        self.preambles = frozenset[str]().union(*preambles) - {"the"}
        self.openers = frozenset(filter(str.isalpha, self.phrases.first_words)) | {
            typed for typed, word in self.words.items() if word in self.phrases.first_words
        }

    def _table(self, key: str) -> dict[str, Any]:
        return {name: value for layer in self._layers for name, value in layer.get(key, {}).items()}

    def _listed(self, key: str) -> list[str]:
        return [phrase for layer in self._layers for phrase in layer.get(key, ())]

    def _plain(self, order: str) -> Words:
        return tuple(order.replace(",", " ,").split())

    def _spellings(self, phrases: list[str]) -> Iterator[Words]:
        """Spell out phrases as they will be met: with their filler gone, and their words respelled."""
        for phrase in phrases:
            for words in spellings(re.sub(r"<(\w+)>", lambda name: self._sets[name[1]], phrase)):
                if not self.filler.first_words.isdisjoint(words):
                    words = self.without_filler(words)
                if words:
                    yield tuple(map(self.words.get, words, words))

    def without_filler(self, words: Words, spared: frozenset[int] = frozenset()) -> Words:
        kept: list[str] = []
        at = 0
        while at < len(words):
            found = self.filler.longest(words, at) if words[at] in self.filler.first_words else None
            end = found.end if found else at + 1
            if not (found and found.meaning and spared.isdisjoint(range(at, end))):
                kept += words[at:end]
            at = end
        return tuple(kept)

    def _marked(self, key: str) -> Patterns[bool]:
        table: Patterns[bool] = Patterns()
        table.add(self._spellings(self._listed(key)), True)
        return table

    def _sorted(self, key: str) -> Patterns[str]:
        table: Patterns[str] = Patterns()
        for kind, phrases in self._table(key).items():
            table.add(self._spellings(phrases), kind)
        return table

    def _enter(self, phrases: list[str], meaning: Meaning) -> None:
        for phrase in phrases:
            self.phrases.add(self._spellings([phrase]), meaning)


@cache
def vocabulary_of(game: str) -> Vocabulary:
    paths = (files("rules") / folder / "vocabulary.toml" for folder in ("reader", game))
    return Vocabulary(*(tomllib.loads(path.read_text("utf-8")) for path in paths if path.is_file()))
