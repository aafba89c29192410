"""From everyday words to a game's plain ones. A word that no phrase takes is left for the game to place."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache

from rules.base.errors import Ambiguous, Forbidden, NotUnderstood
from rules.base.text import escape_markdown, listed, quote
from rules.orders.clause import HANDS, Clause, Cursor
from rules.orders.names import Names, spoken
from rules.orders.numbers import NUMBER_WORDS, spoken_number
from rules.orders.words import is_number, words_of
from rules.reader.ambiguity import Doubts
from rules.reader.folding import is_slip, stems
from rules.reader.patterns import Filled, Words
from rules.reader.vocabulary import Meaning, Vocabulary

_ARTICLES = ("the", "a", "an", "my", "our", "your")
_NUMBERS: dict[str, Callable[[str], bool]] = {
    "{n}": lambda word: True,
    "{course}": lambda word: len(word) == 3 and word[0] == "0" and word.isdigit(),
    "{degrees}": lambda word: len(word) == 3 and word.isdigit() and int(word) <= 360,
    "{hundreds}": lambda word: 100 <= float(word) <= 1500,
    "{amount}": lambda word: word[0] not in "0-",
    "{small}": lambda word: word[0] not in "0-" and float(word) <= 10,
    "{yards}": lambda word: float(word) >= 500,
    "{few}": lambda word: word[0] not in "0-" and float(word) <= 16,
}
QUARTERS = {"n": "north", "e": "east", "s": "south", "w": "west"}
_STANDS_FOR = {("{ship}", "{foe}"), *(("{n}", blank) for blank in _NUMBERS)}
_SPACED_QUARTER = re.compile(r"(?<![\w'’])[nesw] [0-9]", re.IGNORECASE)
_MOST_STRANGE = 100  # different words that are looked up in one message, since each takes a millisecond
_NAME_SLIP = 0.75  # how like a name a strange word must be, to be taken for it
_SLIPS_MENDED = 4  # in one clause


class Wording:
    def __init__(
        self, vocabulary: Vocabulary, names: Names, enemies: Callable[[], list[str]], doubts: Doubts
    ) -> None:
        self.vocabulary, self._names, self._enemies, self._doubts = vocabulary, names, enemies, doubts
        self._last_enemy: Words = ()  # as he named her, for a `her` that follows
        self._strange: set[str] = set()
        self._fold = cache(self._folded)

    def is_plain(self, words: Words) -> bool:
        """Whether the words are an order in its canonical form, with any name in full, which is never reworded."""
        found = self.vocabulary.plain.fullmatch(" ".join(words))
        return bool(found and (not found.lastindex or self._names.exact(found[found.lastindex].split())))

    def tidied(self, clause: Clause) -> Clause:
        """Drop the filler, put numbers in figures and respell single words. Ships' names are left alone."""
        vocabulary, words = self.vocabulary, clause.words
        if self.is_plain(words):
            return clause
        words = tuple(part for word in words for part in self._fold(word))
        if self._doubts.guessing:
            words = self._mended(words)
        if not vocabulary.filler.first_words.isdisjoint(words):
            words = vocabulary.without_filler(words, self.in_names(words))
        if not vocabulary.words.keys().isdisjoint(words):
            spared = self.in_names(words)
            words = tuple(w if at in spared else vocabulary.words.get(w, w) for at, w in enumerate(words))
        if "half" in words:
            words = tuple(" ".join(words).replace(" and a half thousand", " thousand five hundred").split())
        if not NUMBER_WORDS.isdisjoint(words) or (len(words) > 3 and len(words[-1]) == len(words[-2]) == 1):
            words = self._in_figures(words)
        if not vocabulary.sayings.first_words.isdisjoint(words):
            words = self._resaid(words)
        if "squares" in vocabulary.known and _SPACED_QUARTER.search(clause.text):
            words = self._with_quarters(words)
        return clause if words == clause.words else Clause(clause.text, words)

    def name_length(self, words: Words, at: int) -> int:
        """Count the words of any ship's name that stands here."""
        return self._name_length(words, at)

    def is_enemy(self, words: Words) -> bool:
        """Whether the words are an enemy's name and nothing else."""
        fits = self._names.matching(words)
        clear = len(words[0]) > 3 and not self.vocabulary.known.issuperset(words)
        return clear and len(fits) == 1 and fits[0] in self._enemies()

    def _folded(self, word: str) -> Words:
        """Put a strange word as the only one that it can be: by its ending, as a slip, or as a ship's initials."""
        vocabulary, names = self.vocabulary, self._names
        if word in vocabulary.known or word in NUMBER_WORDS or is_number(word) or names.has_word(word):
            return (word,)
        if Cursor(Clause("", (word,))).point() is not None:
            return (word,)
        self._strange.add(word)
        if len(self._strange) > _MOST_STRANGE:
            return (word,)
        initials = [name for name in names.in_full if name[1:] and "".join(part[0] for part in name) == word]
        if len(initials) == 1 or names.matching((word,)):
            return initials[0] if len(initials) == 1 else (word,)
        if stem := next((stem for stem in stems(word) if stem in vocabulary.openers), None):
            return (stem,)
        ways: list[Words] = [
            (one,) for one in (*vocabulary.mended, *names.words) if len(word) > 3 and is_slip(word, one)
        ]
        if not ways and len(word) > 4:
            rivals = [one for one in {*names.words, *vocabulary.known} if one[0] == word[0]]
            near = get_close_matches(word, rivals, 2, _NAME_SLIP)
            ways = [(one,) for one in near] if names.words.issuperset(near) else []
        return ways[0] if len(ways) == 1 else (word,)

    def _resaid(self, words: Words) -> Words:
        spared, at, said = self.in_names(words), 0, list[str]()
        while at < len(words):
            found = None if at in spared else self.vocabulary.sayings.longest(words, at)
            said += found.meaning.split() if found else words[at : at + 1]
            at = found.end if found else at + 1
        return tuple(said)

    def _with_quarters(self, words: Words) -> Words:
        """Read `S 3` as south 3. `S3` and `to S 3` may be a square."""
        if not {"place", "put", "deploy", "position", "start", "to", "at"}.isdisjoint(words):
            return words
        spared = self.in_names(words)
        return tuple(
            QUARTERS.get(word, word)
            if at not in spared and any(map(is_number, words[at + 1 : at + 2]))
            else word
            for at, word in enumerate(words)
        )

    def plain(self, clause: Clause, doubts: Doubts | None = None) -> list[Clause]:
        """Put each known phrase in the game's own words, which may make several clauses of one."""
        words, at, plain = clause.words, 0, list[str]()
        while at < len(words):
            name = self._name_length(words, at, sure=True)
            found = (
                None
                if name
                else self.vocabulary.phrases.longest(words, at, self._measure, self._names_a_ship)
            )
            end = found.end if found else at + (name or 1)
            if found and found.filled and found.filled[-1][0] == "{turn}":
                end -= len(found.filled[-1][1])
            plain += self._reading(clause, *found[1:], doubts or self._doubts) if found else words[at:end]
            at = end
        if "," not in plain:
            return [Clause(clause.text, tuple(plain))] if plain else []
        parts = " ".join(plain).split(",")
        return [Clause(clause.text, tuple(part.split())) for part in parts if part.strip()]

    def manner(self, words: Words) -> tuple[str, Words]:
        """Take off a `together` or `in succession`, and say which it was."""
        if words[0] in ("concentrate", "focus", "gang", "general"):
            return "together", words
        spared = self.in_names(words)
        for at in range(len(words)):
            if at not in spared and (found := self.vocabulary.manners.longest(words, at)):
                return found.meaning, words[:at] + words[found.end :]
        return "", words

    def phrase_end(self, words: Words, at: int) -> int:
        found = self.vocabulary.phrases.longest(words, at, self._measure)
        return found.end if found else 0

    def in_names(self, words: Words) -> frozenset[int]:
        """The places of the words that belong to ships' names."""
        names, places = self._names, set[int]()
        for at, word in enumerate(words):
            if names.begins(word):
                length = self._name_length(words, at, sure=True)
                whole = word not in _ARTICLES and len(word) > 2 and names.has_word(word)
                places.update(range(at, at + (length or bool(whole or names.exact((word,))))))
        return frozenset(places)

    def _name_length(self, words: Words, at: int, *, sure: bool = False) -> int:
        """Count the words of a name here. To be `sure`, it must follow a word like `at`, or be long and whole."""
        names, word = self._names, words[at]
        expected = at > 0 and words[at - 1] in self.vocabulary.before_names
        if not names.begins(word) and ((sure and not expected) or not names.matching((word,))):
            return 0
        for length in range(min(len(words) - at, names.most_words), 0, -1):
            part = words[at : at + length]
            if names.exact(part):
                return length if expected or length > 1 or not sure else 0
            if (sure and not expected) or not names.matching(part):
                continue
            if not self.vocabulary.known.issuperset(part):
                return 0 if is_number(word) else length
            # `fire at sir` is at Sirius, but not `fire at the Ajax` or `fire at her`.
            last = all(map(is_number, words[at + length : at + length + 1]))
            meant_otherwise = self.vocabulary.enemy.longest(words, at) or word == "will"
            if expected and not meant_otherwise and (last or all(map(names.has_word, part))):
                return length
        return 0

    def _names_a_ship(self, filled: Filled, words: Words, end: int) -> bool:
        """A whole name outranks a phrase's own words: `fire at anyone` may be at a ship called Anyone."""
        blank, said = filled[-1] if filled else ("", ())
        if blank != "{ship}" or not self._names.exact(said):
            return False
        return words[end - len(said) - 1] in self.vocabulary.before_names

    def _measure(self, blank: str, words: Words, at: int) -> int:
        word = words[at]
        if blank == "{hand}":
            return word in HANDS
        if blank == "{turn}":
            turn = self.vocabulary.turns.longest(words, at, self._measure)
            return turn.end - at if turn else 0
        if blank == "{foe}":
            length = self._name_length(words, at)
            return length if length and self.is_enemy(words[at : at + length]) else 0
        if blank == "{letter}":
            return word in ("n", "e", "s", "w")
        if blank in ("{square}", "{lone_square}"):
            heading = Cursor(Clause("", (word,))).point() is not None
            column = word.isalpha() and (
                len(word) == 1 or (len(word) == 2 and word not in self.vocabulary.known)
            )
            named = column and "".join(words[at + 1 : at + 2]).isdigit()
            return 2 if named and not (heading and (blank == "{lone_square}" or len(word) > 1)) else 0
        if blank in _NUMBERS:
            return is_number(word) and _NUMBERS[blank](word)
        if blank == "{point}":
            if word[0] not in "nesw":
                return 0
            cursor = Cursor(Clause("", words[at : at + 4]))
            return 0 if cursor.point() is None else len(cursor.clause.words) - len(cursor.rest)
        name = self._name_length(words, at)
        if blank in ("{ship}", "{mark}") and (mark := self.vocabulary.marks.longest(words, at)):
            return max(mark.end - at, name)
        if blank == "{mark}":
            return 0
        enemy = (
            self.vocabulary.enemy.longest(words, at) if word in self.vocabulary.enemy.first_words else None
        )
        if enemy and enemy.end - at > name:
            return enemy.end - at
        return name if blank == "{ship}" else 0

    def _reading(self, clause: Clause, meaning: Meaning, filled: Filled, doubts: Doubts) -> list[str]:
        reading = meaning.readings[0] if meaning.readings else ()
        if meaning.question:
            kind = Ambiguous if meaning.readings else NotUnderstood
            reading = doubts.settle(kind(f"{quote(clause.text)}: {meaning.question}"), meaning.readings)
        left, plain = list(filled), list[str]()
        for word in reading:
            if word[0] != "{":
                plain.append(word)
                continue
            # Blanks are filled in order, and `{n}` stands for a number of any sort.
            fits = (one for one in left if one[0] == word or (word, one[0]) in _STANDS_FOR)
            said: Words = ()
            if found := next(fits, None):
                left.remove(found)
                said = found[1]
            plain += self._ship(clause, said, doubts) if word in ("{ship}", "{enemy}", "{mark}") else said
        return plain

    def _ship(self, clause: Clause, said: Words, doubts: Doubts) -> Words:
        enemy = self.vocabulary.enemy.longest(said, 0) if said else None
        enemies, mark = self._enemies(), self.vocabulary.marks.longest(said, 0) if said else None
        if mark and mark.end == len(said) and not self._names.exact(said):
            return (f"<{mark.meaning}>",)
        if said and (not enemy or enemy.end < len(said) or self._names.exact(said)):
            if set(self._names.matching(said)) & set(enemies):
                self._last_enemy = said
            return said
        if self._last_enemy and said in (("her",), ("him",), ("it",)):
            return self._last_enemy
        if not enemies:
            raise Forbidden(f"{quote(clause.text)}: no enemy is in sight.")
        if len(enemies) > 1:
            which = listed(map(escape_markdown, enemies), "or")
            enemies = [
                doubts.settle(Ambiguous(f"{quote(clause.text)}: which enemy? Name {which}."), enemies, "foe")
            ]
        return words_of(spoken(enemies[0]))

    def _in_figures(self, words: Words) -> Words:
        spared, at, figures = self.in_names(words), 0, list[str]()
        while at < len(words):
            number = None if at in spared else spoken_number(words[at : at + 12])
            figures.append(number[0] if number else words[at])
            at += number[1] if number else 1
        return tuple(figures)

    def _mended(self, words: Words) -> Words:
        """Guess at each word that is in no phrase and no name."""
        known = self.vocabulary.known | NUMBER_WORDS
        strange = [
            word
            for word in dict.fromkeys(words)
            if word not in known and not is_number(word) and not self._names.matching((word,))
            if Cursor(Clause("", (word,))).point() is None
        ]
        if len(strange) > _SLIPS_MENDED:
            return words
        for word in strange:
            rivals = sorted({*known, *self._names.words} - self.vocabulary.filler.vocabulary | {"please"})
            # Two letters changed about, as in `prot`, are the commonest slip and score badly.
            turned = [rival for rival in rivals if sorted(rival) == sorted(word)]
            near: list[Words] = [(rival,) for rival in (*turned, *get_close_matches(word, rivals, 3, 0.72))]
            halves = [(word[:at], word[at:]) for at in range(2, len(word) - 1)]
            near += [
                pair for pair in halves if all(half in known or self._names.has_word(half) for half in pair)
            ]
            mend = self._doubts.settle(NotUnderstood(), [*dict.fromkeys(near)] or [(word,)], word)
            words = tuple(part for each in words for part in (mend if each == word else (each,)))
        return words
