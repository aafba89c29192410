"""One clause of a message: for whom and for which turn it is, and whether it is a command or a ship's order."""

import re
from functools import cache

from rules.base.errors import Ambiguous, Forbidden, NotUnderstood, OrderError
from rules.base.text import code, quote
from rules.orders.clause import HANDS, Clause
from rules.orders.names import COMMANDS, names_of, spoken
from rules.orders.words import is_number
from rules.reader.address import Fleet
from rules.reader.ambiguity import Doubts
from rules.reader.commands import ASKS, CLEARING, WHENS, When, command_in, when_in
from rules.reader.draft import Draft
from rules.reader.headings import Headings
from rules.reader.hedges import DOUBTING_SIGNS, unhedged
from rules.reader.patterns import Patterns, Words
from rules.reader.vocabulary import vocabulary_of
from rules.reader.wording import Wording

# Words carry no such signs, so `speed +5` and `speed 20%` would pass for `speed 5` and `speed 20`.
_RELATIVE = re.compile(r"[+±<>≤≥%](?:(?<!%)(?<!\w.)\d|(?<=\d%)|(?<=\d %))")
_NOW = re.compile(r"(?<!from )\bnow\b", re.IGNORECASE)


@cache
def _openers(game: str, verbs: frozenset[str]) -> frozenset[str]:
    return verbs | {*COMMANDS, *WHENS} | vocabulary_of(game).openers


def _after(table: Patterns[bool], words: Words) -> Words:
    while words and (found := table.longest(words, 0)):
        words = words[found.end :]
    return words


class ClauseReader:
    def __init__(self, draft: Draft, ships: list[str]) -> None:
        self.draft, self.ships, self.message, self.doubts = draft, ships, draft.message, draft.doubts
        self.ruleset, self.view = draft.ruleset, draft.view
        self.own, self.everyone = names_of(ships), names_of(list(self.view.scenario.side_of))
        self.vocabulary = vocabulary_of(self.ruleset.name)
        self.openers = _openers(self.ruleset.name, self.ruleset.verbs)
        self.wording = Wording(self.vocabulary, self.everyone, self._enemies, self.doubts)
        self.fleet = Fleet(self.own, self.everyone)
        self.headings = Headings()
        self.open_address = False  # names with no colon, to which more may be added
        self.untimed = False  # whether this sentence has an order that does not say when it is for
        self.signs_answered = 0  # the question marks that were on a question that can be answered

    def read(self, clause: Clause) -> None:
        if self.wording.is_plain(clause.words) and not self.own.begins(clause.words[0]):
            self._order(clause, None)
            self.headings.answered()
            self.open_address = False
            return
        clause = unhedged(clause, self.wording, self.draft, self.doubts, self.ruleset.verbs)
        words, ready = self._before_ready(self.without_lead_in(clause.words))
        when, words = self._timed(clause, words)
        if words and (clause := self._after_any_name(Clause(clause.text, words))).words:
            if not when and self.headings.when in WHENS[1:] and _NOW.search(clause.text):
                error = Ambiguous(
                    f"{quote(clause.text)} is under `{self.headings.when}:`. Put `now:` before it."
                )
                when = self.doubts.settle(error, [WHENS[0], self.headings.when])
            for plain in self.wording.plain(clause):
                if not self._command(plain, when):
                    self._order(plain, when)
            self.headings.answered()
            self.open_address = False
        if ready:
            self.message.ready = True
            self.headings.answered()

    def without_lead_in(self, words: Words) -> Words:
        leading = words and (words[0] in self.vocabulary.lead_ins.first_words)
        if not leading or (self.own.has_word(words[0]) and self.own.matching(words[:2])):
            return words
        return (
            words
            if self.wording.phrase_end(words, 0) == len(words)
            else _after(self.vocabulary.lead_ins, words)
        )

    def command(self, clause: Clause) -> str | None:
        try:
            plain = self.wording.plain(clause, Doubts())
        except OrderError:
            return None
        return command_in(plain[0].words) if len(plain) == 1 else None

    def is_order(self, clause: Clause) -> bool:
        """Whether the words, with no address, are an order or a command."""
        try:
            for plain in self.wording.plain(clause, Doubts()):
                if command_in(plain.words):
                    return True
                if self.ruleset.read_unaddressed(self.view, self.ships, plain) is None:
                    self.ruleset.read(self.view, self.ships[0], [plain])
        except OrderError:
            return False
        return True

    def address(self, names: list[Clause]) -> None:
        ships = self.fleet.named(names)
        if self.open_address:
            self.headings.ships = list(dict.fromkeys([*(self.headings.ships or []), *ships]))
        else:
            self.headings.address(ships, names[-1].text)

    def _enemies(self) -> list[str]:
        return [name for name in self.view.scenario.side_of if name in self.view.enemies.places]

    def _before_ready(self, words: Words) -> tuple[Words, bool]:
        """Take a `ready` off the end of an order, unless it ends a phrase such as `fire when ready`, or a name."""
        if len(words) > 1 and words[-1] in ("ready", "done") and not self.everyone.matching(words[-1:]):
            for at in range(max(len(words) - 5, 0), len(words)):
                if self.wording.phrase_end(words, at) == len(words):
                    if (
                        at
                        and self.command(Clause("", words[at:])) == "ready"
                        and words[at - 1] not in ("at", "make")
                    ):
                        return words[: at - (at > 1 and words[at - 1] in ("and", "then"))], True
                    break
        return words, False

    def _timed(self, clause: Clause, words: Words) -> tuple[When | None, Words]:
        """Take off a `next turn` or `from now on`. One in front reaches as far as it would with a colon."""
        whens = self.vocabulary.whens
        if whens.first_words.isdisjoint(words) or words[0] in CLEARING or self.command(Clause("", words)):
            return None, words
        for at in range(len(words)):
            found = None if at in self.wording.in_names(words[: at + 4]) else whens.longest(words, at)
            if not found or (at and found.end < len(words)):
                continue
            when, rest = when_in((found.meaning,))[0], words[:at] or self.without_lead_in(words[found.end :])
            assert when
            unclear = Ambiguous(
                f"{quote(clause.text)}: which orders are for which turn? Write `{when}:` before them."
            )
            if at:
                return (self.doubts.settle(unclear, [when]) if self.untimed and when != "now" else when), rest
            if self.untimed and not rest:
                raise unclear
            # `next turn left 2` may be what to do next.
            turns = (
                words[:2] == ("next", "turn") and rest and (rest[0] in (*HANDS, "to") or is_number(rest[0]))
            )
            if turns and self.doubts.settle(unclear, [False, True]):
                return None, words[1:]
            self.headings.open_period(when)
            return None, rest
        return None, words

    def _after_any_name(self, clause: Clause) -> Clause:
        """Take off an address that lacks its colon: `Ajax speed 20`, `Ajax, speed 20` or `turn Ajax to port`."""
        words = self._name_first(clause.words)
        if not (length := self._name_in_front(words)):
            return clause
        # A ship may be called Chase, but one called Tack needs her colon.
        if (words[0] in self.ruleset.verbs or not self.own.exact(words[:length])) and self.is_order(clause):
            return clause
        if self.headings.unanswered and not self.open_address:
            # The address has just been given, so `Ajax: all stop` is for Ajax.
            return Clause(clause.text, words[1:]) if words[0] == "all" and words[1:] else clause
        if words[:length] == ("all",) and self.headings.ships not in (None, self.ships):
            raise Ambiguous(f"{quote(clause.text)}: for all your ships? Write `all:`, or leave out `all`.")
        self.address([Clause(clause.text, words[:length])])
        self.open_address = True
        return Clause(clause.text, self.without_lead_in(_after(self.vocabulary.after_names, words[length:])))

    def _name_first(self, words: Words) -> Words:
        if words[0] in self.vocabulary.handling and words[1:] and self.own.has_word(words[1]):
            for end in range(min(len(words), self.own.most_words + 1), 1, -1):
                if self.own.exact(words[1:end]):
                    return (*words[1:end], words[0], *words[end:])
        return words

    def _name_in_front(self, words: Words) -> int:
        if not (
            words[0] in ("all", "hms", "uss") or self.own.matching(words[:1]) or self.own.exact(words[:2])
        ):
            return 0
        follows = self.vocabulary.after_names.first_words | self.vocabulary.lead_ins.first_words - {"and"}
        ends = [word in self.openers or word in follows for word in words]
        for length in range(min(len(words), self.own.most_words), 0, -1):
            if self.own.exact(words[:length]) and (length == len(words) or ends[length]):
                return length if self.fleet.is_clearly_named(words[:length]) else 0
        verb = next(
            (at for at in range(1, len(words)) if ends[at] or self.wording.phrase_end(words, at)), len(words)
        )
        # A word on its own may be the tail of the order before it, as `fast` is of a launch of torpedoes.
        in_full = verb < len(words) or all(
            word in ("and", "all", "ships") or self.own.has_word(word) for word in words
        )
        named = words[0] not in self.ruleset.verbs and self.fleet.is_clearly_named(words[:verb])
        return verb if in_full and named else 0

    def _order(self, clause: Clause, when: When | None) -> None:
        if clause.words[0] in ("standing", "next"):
            raise NotUnderstood(f"{quote(clause.text)}. Put a colon after the word: `{clause.words[0]}: …`.")
        if _RELATIVE.search(clause.text) and not any(map(_RELATIVE.search, self.everyone.names)):
            raise NotUnderstood(f"{quote(clause.text)}. Give the number itself, without + or %.")
        when = when or self.headings.when
        self.untimed = self.untimed or not (when or _NOW.search(clause.text))
        when = when or "now"
        loose = self.ruleset.read_unaddressed(self.view, self.ships, clause)
        if loose is None:
            self.draft.add(when, self._addressees(clause), clause)
        else:
            self.draft.add_read(when, loose)

    def _addressees(self, clause: Clause) -> list[str]:
        if not self.ships:
            raise Forbidden(f"{quote(clause.text)}: you have no ship that is still fighting.")
        if self.headings.ships is None and len(self.ships) > 1:
            # Words that are no order at all get that answer, not a question about whom they are for.
            self.ruleset.read(self.view, self.ships[0], [clause])
            whom = Ambiguous(
                f"{quote(clause.text)}: for which ship? Put her name first, as in "
                f"{code(f'{spoken(self.ships[0])}: {clause.text[:60]}')}, or `all:` for all of them."
            )
            return self.doubts.settle(whom, [self.ships, *([ship] for ship in self.ships)], "whom")
        return self.headings.ships or self.ships

    def _command(self, clause: Clause, when: When | None) -> bool:
        command = command_in(clause.words)
        if command == "ready" and "?" in clause.text:
            command = "readiness"
        if command in ("ready", "unready"):
            if self.headings.awaits_later_order or when in WHENS[1:]:
                later = when or self.headings.when
                raise Forbidden(f"{quote(clause.text)} can be said only for this turn, not under `{later}:`.")
            self.message.ready = command == "ready"
        elif command == "clear" or (clause.words == ("none",) and self.headings.awaits_later_order):
            self._clear(when, self.headings.ships)
        elif command == "again":
            when = when or self.headings.when or "now"
            self.message.again |= {(when, ship) for ship in self.headings.ships or self.ships}
        elif command in ASKS:
            self.message.asks.add(command)
            self.signs_answered += len(DOUBTING_SIGNS.findall(clause.text))
        else:
            return clause.words[0] in CLEARING and self._clear_some(clause)
        return True

    def _clear_some(self, clause: Clause) -> bool:
        """Read `clear standing`, `clear Ajax` and `clear all`. Any other such words are the game's."""
        when, words = when_in(clause.words[1:])
        if words in (("all",), ("all", "orders"), ("everything",)):
            self._clear(when, self.headings.ships if self.headings.unanswered else None)
        elif not words:
            self._clear(when, self.headings.ships)
        elif words[0] not in self.ruleset.verbs and self.fleet.is_clearly_named(words):
            self._clear(when, self.fleet.named([Clause(clause.text, words)]))
        else:
            return False
        return True

    def _clear(self, when: When | None, ships: list[str] | None) -> None:
        when = when or self.headings.when
        self.draft.clear([when] if when else WHENS, [*self.ships, ""] if ships is None else ships)
