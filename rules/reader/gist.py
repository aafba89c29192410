"""A second reading of words that are no order as they stand: with idle words shed, or passed over as talk.

Whatever is left out is on a subject, such as the helm, and must be beside an order on that subject.
"""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from itertools import combinations
from typing import NamedTuple

from rules.base.errors import Ambiguous, NotUnderstood, OrderError
from rules.orders.clause import HANDS, Clause
from rules.orders.names import Names
from rules.orders.order import Order
from rules.orders.words import is_number
from rules.reader.draft import Draft
from rules.reader.manoeuvres import enemies_in
from rules.reader.patterns import Words
from rules.reader.vocabulary import Vocabulary
from rules.sea.compass import read_point

_TRIES = 200  # readings of a clause with words left out, in one message
_TRIES_IN_A_GUESS = 20
_LONGEST = 24  # words in such a clause
_OPENS_TALK = frozenset(
    {"to", "and", "as", "for", "with", "she", "he", "they", "we", "it", "i", "that", "keep"}
)
_POSSESSIVES = ("her", "his", "their", "its")
_SLIP = 0.8  # how like a word that matters a strange one may be, in talk
_SUBJECTS = {"helm": {"helm", "move"}, "speed": {"speed", "move"}, "sail": {"speed", "move"}}

Read = Callable[[Clause], list[Order] | None]  # None for a command


class _Talk(NamedTuple):
    words: Words
    subjects: set[str]
    ships: list[str] | None
    error: OrderError  # to be raised if no order bears it out


def _subjects_of(orders: list[Order]) -> set[str]:
    subjects = {"any"} if orders else set()
    for order in orders:
        subjects |= _SUBJECTS.get(order.kind, {"guns"})
    return subjects


class Gist:
    def __init__(self, draft: Draft, vocabulary: Vocabulary, names: Names, read: Read) -> None:
        self._names = names
        self._draft, self._vocabulary, self._read = draft, vocabulary, read
        self._tries = _TRIES_IN_A_GUESS if draft.doubts.guessing else _TRIES
        self._addressed = False  # whether the first word in hand cannot be meant for a ship's name
        self._talk: list[_Talk] = []

    def of(self, clause: Clause, ships: list[str] | None, *, addressed: bool) -> Words:
        """Give the words of a clause that are its order, which may be none."""
        words, self._addressed = clause.words, addressed
        if len(words) > _LONGEST:
            return words
        try:
            self._read(clause)
        except (NotUnderstood, Ambiguous) as fault:
            error = fault
        except OrderError:
            return words
        else:
            return words
        if isinstance(error, NotUnderstood) and (shed := self._shed(clause)):
            return shed
        if isinstance(error, Ambiguous) and self._draft.doubts.guessing:
            return words
        for at in range(len(words) - 1, -1, -1):
            subjects = (
                self._talked_of(words[at:], whole=not at) if not at or words[at] in _OPENS_TALK else None
            )
            # `and come back` is a further order, and `with the bow guns` a part of this one.
            if subjects is None or (at and subjects and words[at] in ("and", "with")):
                continue
            if not at and subjects and ships and self._is_sequel(words, ships[0]):
                break
            order = words[:at] and self._shed(Clause(clause.text, words[:at]))
            # One word alone, or a few strange ones, may be a slip for an order or a name.
            worded = addressed or not self._vocabulary.idle.keys().isdisjoint(words)
            if order or (not at and (subjects or (worded and words[1:]))):
                self._talk.append(_Talk(words[at:], subjects | {"any"}, ships, error))
                self._draft.message.talk.append(" ".join(words[at:]) if at else clause.text.rstrip("."))
                return order
        return words

    def _is_sequel(self, words: Words, ship: str) -> bool:
        """Tell whether words would change a helm order that she has already, as `then come back` would."""
        bidden = self._addressed or self._vocabulary.idle.get(words[0]) == "move"
        return bidden and self._draft.has_clause("now", ship, "helm")

    def check(self) -> None:
        """Refuse talk that may have been an order, since none was given on its subject."""
        given = self._draft.message.orders["now"]
        for talk in self._talk:
            theirs = [[order for order in given if order.ship == ship] for ship in talk.ships or ()]
            if not all(self._bears_out(orders, talk) for orders in theirs or [given]):
                raise talk.error

    def _bears_out(self, orders: list[Order], talk: _Talk) -> bool:
        view, spelled = self._draft.view, " ".join(order.spelled for order in orders)
        # `steady` carries out no wish to turn.
        done = [one for one in orders if one.spelled != "steady" or talk.subjects.isdisjoint({"helm"})]
        hands = {"port" if word in ("port", "left") else "starboard" for word in talk.words if word in HANDS}
        turned = {word for one in done if one.kind == "helm" for word in one.spelled.split() if word in HANDS}
        enemies = enemies_in(view, talk.words) if len(view.enemies.places) > 1 else []
        return (
            talk.subjects <= _subjects_of(done)
            and (not hands or turned <= hands)
            and all(enemy in spelled for enemy in enemies)
        )

    def _shed(self, clause: Clause) -> Words:
        """Find the order that is left by shedding the fewest idle words, if there is only one."""
        for shortened in self._shortened(clause.words):
            found: dict[str, Words] = {}
            for words, subjects in shortened:
                if self._tries <= 0:
                    return ()
                self._tries -= 1
                ranged = any(is_number(word) and len(word) > 3 for word in words)
                try:
                    orders = self._read(Clause(clause.text, words)) or []
                except Ambiguous:
                    found.setdefault("", words)  # for the question to be put
                except OrderError:
                    continue
                else:
                    if orders and subjects <= _subjects_of(orders) | ({"range"} if ranged else set()):
                        found.setdefault(", ".join(order.spelled for order in orders), words)
            if found:
                sure = [words for reading, words in found.items() if reading] or [found[""]]
                return () if sure[1:] else sure[0]
        return ()

    def _shortened(self, words: Words) -> Iterator[Iterator[tuple[Words, set[str]]]]:
        idle = {at: subject for at in range(len(words)) if (subject := self._idle(words, at))}
        for count in range(min(len(idle), len(words) - 1) + 1):
            yield (
                (tuple(word for at, word in enumerate(words) if at not in shed), {idle[at] for at in shed})
                for shed in combinations(idle, count)
            )

    def _idle(self, words: Words, at: int) -> str | None:
        word, vocabulary = words[at], self._vocabulary
        # `her speed 25` tells of the enemy, and `fire at 2 points to port` is no turn.
        aimed = at and word in ("at", "on", "to") and vocabulary.subjects.get(words[at - 1]) == "guns"
        if (word in _POSSESSIVES and not at) or self._names.has_word(word):
            return None
        steers = not at and words[1:] and (words[1] in (*HANDS, "ahead") or read_point(words[1]) is not None)
        if (
            steers
            and self._addressed
            and word.isalpha()
            and len(word) > 2
            and word not in vocabulary.known
            and self._talked_of((word,), whole=True) == set()
        ):
            return "move"  # a verb of his own, as in `zig left 30`
        return "range" if aimed else vocabulary.idle.get(word)

    def _is_group(self, word: str) -> bool:
        return word not in self._vocabulary.idle and bool(self._vocabulary.groups.longest((word,), 0))

    def _talked_of(self, words: Words, *, whole: bool) -> set[str] | None:
        """Find the subjects of some words, or None if they cannot be mere talk."""
        vocabulary, found = self._vocabulary, set[str]()
        for word in words:
            subject = vocabulary.subjects.get(word)
            if word in HANDS:
                subject = "helm" if whole and vocabulary.subjects.get(words[0]) == "helm" else "never"
            elif is_number(word) or (word != "s" and read_point(word) is not None) or self._is_group(word):
                subject = "never"
            elif subject is None and word not in vocabulary.idle and len(word) > 2:
                if any(ship not in self._draft.view.enemies.places for ship in self._names.matching((word,))):
                    subject = "never"
                elif word not in vocabulary.known:
                    near = get_close_matches(word, [*vocabulary.subjects, *self._names.words], 1, _SLIP)
                    subject = vocabulary.subjects.get(near[0], "never") if near else None
            found.add(subject or "any")
        # Whatever else it holds, a clause that opens as a gun order is on the guns.
        if whole and (opening := vocabulary.phrases.longest(words, 0, lambda blank, *_: blank == "{ship}")):
            found |= {"guns"} if ("fire",) in (reading[:1] for reading in opening.meaning.readings) else set()
        hands = not HANDS.keys().isdisjoint(words)
        return None if "never" in found or (hands and "guns" in found) else found - {"any"}
