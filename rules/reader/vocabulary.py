"""A game's `vocabulary.toml`, laid over the one that all games share, which explains the format."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

from rules.orders.clause import HANDS
from rules.reader.patterns import Patterns, Words

_T = TypeVar("_T")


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
        # What each word is about, of those that may be shed from an order, and of those that matter in talk.
        self.idle, self.subjects = (
            {
                word: subject
                for layer in layers
                for subject, words in layer.get(key, {}).items()
                for word in words.split()
            }
            for key in ("idle", "subjects")
        )
        self.mended = frozenset(self._listed("mended"))
        # The first words of a clause that corrects an earlier order, with that order's kind.
        self.amends: dict[str, str] = self._table("amends")

        forms = "|".join(self._listed("plain")).replace("(", "(?:").replace("SHIP", "(.+?)")
        self.plain = re.compile(forms)

        self.filler = Patterns(
            (phrase, key == "filler") for key in ("filler", "not_filler") for phrase in self._listed(key)
        )
        self._respelled = cache(self._as_met)  # a set's words recur in every phrase that uses it
        self.lead_ins, self.after_names, self.enemy = map(self._marked, ("lead_ins", "after_names", "enemy"))
        self.turns = self._marked("turns")
        self.hedges, self.whens = self._sorted("hedges"), self._sorted("whens")
        self.sayings, self.manners, self.marks = map(self._sorted, ("sayings", "manners", "marks"))
        self.classes = self._table("classes")
        classes = [(f"[all] [{{n}}] ({entry['said']})", kind) for kind, entry in self.classes.items()]
        self.groups = self._patterns([*self._entries("groups"), *classes])
        self.asides = Patterns((self._with_sets(phrase), kind) for phrase, kind in self._entries("asides"))

        phrases: list[tuple[str, Meaning]] = []
        for layer in layers:
            for plain, ways in layer.get("phrases", {}).items():
                phrases += ((way, Meaning((self._plain(plain),))) for way in ways)
            for doubt in layer.get("doubts", ()):
                meaning = Meaning(tuple(map(self._plain, doubt["likely"])), doubt["ask"])
                phrases += ((way, meaning) for way in doubt["said"])
        self.phrases = self._patterns(phrases)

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

    def _with_sets(self, phrase: str) -> str:
        return re.sub(r"<(\w+)>", lambda name: self._with_sets(self._sets[name[1]]), phrase)

    def _as_met(self, words: Words) -> Words:
        """Put a phrase's words as they will be met: with their filler gone, and respelled."""
        return tuple(self.words.get(word, word) for word in self.without_filler(words))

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

    def _patterns(self, entries: Iterable[tuple[str, _T]]) -> Patterns[_T]:
        return Patterns(((self._with_sets(phrase), meaning) for phrase, meaning in entries), self._respelled)

    def _entries(self, key: str) -> list[tuple[str, str]]:
        return [(phrase, kind) for kind, phrases in self._table(key).items() for phrase in phrases]

    def _marked(self, key: str) -> Patterns[bool]:
        return self._patterns((phrase, True) for phrase in self._listed(key))

    def _sorted(self, key: str) -> Patterns[str]:
        return self._patterns(self._entries(key))


@cache
def vocabulary_of(game: str) -> Vocabulary:
    paths = (files("rules") / folder / "vocabulary.toml" for folder in ("reader", game))
    return Vocabulary(*(tomllib.loads(path.read_text("utf-8")) for path in paths if path.is_file()))
