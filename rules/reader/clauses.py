"""One clause of a message: for whom and for which turn it is, and whether it is a command or a ship's order."""

import re
from functools import cache

from rules.base.errors import Ambiguous, Forbidden, NotUnderstood, OrderError
from rules.base.text import quote
from rules.orders.clause import HANDS, Clause
from rules.orders.names import COMMANDS, KEYWORDS, names_of
from rules.orders.order import Order
from rules.orders.words import is_number, words_of
from rules.reader.address import SPARING, Fleet
from rules.reader.ambiguity import Doubts
from rules.reader.commands import ASKS, CLEARING, WHENS, When, command_in, when_in
from rules.reader.context import Context
from rules.reader.corrections import Amending, second_thoughts
from rules.reader.draft import Draft
from rules.reader.gist import Gist
from rules.reader.giving import Giving
from rules.reader.groups import Groups
from rules.reader.headings import Headings
from rules.reader.hedges import DOUBTING_SIGNS, unhedged
from rules.reader.manoeuvres import OPPOSITE, for_ship, name_words
from rules.reader.parting import name_first, name_in_front, parted
from rules.reader.patterns import Patterns, Words
from rules.reader.vocabulary import vocabulary_of
from rules.reader.wording import QUARTERS, Wording

# Words carry no such signs, so `speed +5` and `speed 20%` would pass for `speed 5` and `speed 20`.
_RELATIVE = re.compile(r"[+±<>≤≥%](?:(?<!%)(?<!\w.)\d|(?<=\d%)|(?<=\d %))")
_FOLLOW_HER = re.compile(
    r"(?:follow|conform)( her| him| behind| astern| on)?"
    r"( in line( ahead| astern)?| round|( in)?( her)? (wake|track|lead))?"
)
_NOW = re.compile(r"(?<!from )\bnow\b", re.IGNORECASE)
# After these, `all` and `both` may be her engines or her guns.
_HER_OWN = {
    "all": ("stop", "ahead", "back", "astern", "full", "engines"),
    "both": ("at", "on", "fire", "batteries", "broadsides", "guns", "sides", "engines", "hold"),
}


@cache
def _openers(game: str, verbs: frozenset[str]) -> frozenset[str]:
    return verbs | {*COMMANDS, *WHENS} | vocabulary_of(game).openers


def _after(table: Patterns[bool], words: Words) -> Words:
    while words and (found := table.longest(words, 0)):
        words = words[found.end :]
    return words


class ClauseReader:
    def __init__(self, draft: Draft, ships: list[str], context: Context, *, loosely: bool) -> None:
        self.context = context
        self.draft, self.ships, self.message, self.doubts = draft, ships, draft.message, draft.doubts
        self.ruleset, self.view = draft.ruleset, draft.view
        self.own, self.everyone = names_of(ships), names_of(list(self.view.scenario.side_of))
        self.vocabulary = vocabulary_of(self.ruleset.name)
        self.openers = _openers(self.ruleset.name, self.ruleset.verbs)
        self.wording = Wording(self.vocabulary, self.everyone, self._enemies, self.doubts)
        groups = Groups(ships, self.vocabulary, self.view, context.divisions)
        self.fleet = Fleet(self.own, self.everyone, groups, self.vocabulary.known)
        self.giving = Giving(draft, ships, context)
        self.amending = Amending(draft, self.wording, context.latest)
        self.headings = Headings()
        self.gist = Gist(draft, self.vocabulary, self.everyone, self._tried) if loosely else None
        self.open_address = False  # names with no colon, to which more may be added
        self._names: list[Clause] = []  # of the last address
        self._addressed = 0  # how many came before it
        self.all_told = False  # whether a sentence to `the rest` has just ended
        self._quarters = False  # whether this message has used such as `S2` for a move
        self.untimed = False  # whether this sentence has an order that does not say when it is for
        self.signs_answered = 0  # the question marks that were on a question that can be answered

    def read(self, clause: Clause) -> None:
        if self.wording.is_plain(clause.words) and not self.own.begins(clause.words[0]):
            self._order(clause, None)
            self.headings.answered()
            self.open_address = False
            return
        led_in = Clause(clause.text, self.without_lead_in(clause.words))
        for part in parted(led_in, self.fleet, self.wording) if len(self.ships) > 1 else [clause]:
            for thought in second_thoughts(part, self.wording):
                if isinstance(thought, str):
                    self.giving.correction = self.giving.correction or clause.text
                elif thought.words:
                    self._read(thought)
        if clause.text.endswith("."):
            self.open_address = False
            self.all_told = bool(self._names) and self.fleet.groups.kind(self._names[0].words) == "rest"

    def finish(self) -> None:
        self.headings.finish()
        self.giving.finish()

    def has_meaning(self, words: Words) -> bool:
        """Whether the words begin an order, or are any other word that an address could not be told from."""
        kept = self.vocabulary.groups.longest(words, 0)
        return (
            words[0] in (*self.openers, *KEYWORDS)
            or bool(kept and kept.meaning in ("all", "rest", "those"))
            or self.is_order(Clause("", words))
        )

    def _read(self, clause: Clause) -> None:
        if self._is_readdressed(clause):
            return
        if clause.words[0] in SPARING and self.fleet.leading(clause.words[1:]) and not self.open_address:
            clause, self.giving.excepted = Clause(clause.text, clause.words[1:]), True
        clause = unhedged(clause, self.wording, self.draft, self.doubts)
        words, ready = self._before_ready(self.without_lead_in(clause.words))
        when, words = self._timed(clause, words)
        if words and (clause := self._after_any_name(Clause(clause.text, words))).words:
            if not when and self.headings.when in WHENS[1:] and _NOW.search(clause.text):
                error = Ambiguous(
                    f"{quote(clause.text)} is under `{self.headings.when}:`. Put `now:` before it."
                )
                when = self.doubts.settle(error, [WHENS[0], self.headings.when])
            amends = self.giving.correction or (self.headings.unanswered and clause.words[0] == "only")
            if amends and self.amending.amend(clause, self.headings.ships):
                self.giving.correction, self.giving.excepted = "", False
            elif words := self._gist_of(clause):
                self._orders(Clause(clause.text, words), when)
            self.headings.answered()
            self.open_address = False
        if ready:
            self.message.ready = True
            self.headings.answered()

    def _gist_of(self, clause: Clause) -> Words:
        if not self.gist or not self.ships:
            return clause.words
        return self.gist.of(clause, self.headings.ships, addressed=bool(self.headings.unanswered))

    def _tried(self, clause: Clause) -> list[Order] | None:
        """Read a clause for the first ship addressed, without giving it to her. A command gives None."""
        ships, orders = self.headings.ships or self.ships, list[Order]()
        words = self._in_full(self.wording.manner(clause.words)[1])
        for plain in self.wording.plain(Clause(clause.text, words), Doubts()):
            if command_in(plain.words) or plain.words[0] in ("form", "likewise", "place", *CLEARING):
                return None
            loose = self.ruleset.read_unaddressed(self.view, self.ships, plain)
            hers = for_ship(self.view, plain, ships[0], ships)
            orders += self.ruleset.read(self.view, ships[0], [hers]) if loose is None else loose
        return orders

    def _is_readdressed(self, clause: Clause) -> bool:
        """Take `I meant Linnet`, or `I meant Linnet not Kestrel`."""
        words = clause.words
        if not self.giving.correction or {"meant", "mean"}.isdisjoint(words_of(clause.text)):
            return False
        at = words.index("not") if "not" in words else len(words)
        meant, denied = words[:at], words[at + 1 :]
        if not meant or any(self.fleet.leading(names) < len(names) for names in (meant, denied)):
            return False
        self.address([Clause(clause.text, meant)])
        wrong = self.fleet.named([Clause(clause.text, denied)]) if denied else []
        self.giving.readdress(clause, self.headings.ships or [], wrong)
        self.headings.answered()
        return True

    def _in_full(self, words: Words) -> Words:
        """Supply what the address makes plain: whom to follow, that an enemy is a target, that `S2` is a move."""
        ships = self.headings.ships
        if not ships or not words:
            return words
        others = [earlier for earlier in self.fleet.groups.addressed if earlier != ships]
        if _FOLLOW_HER.fullmatch(" ".join(words)) and others and len(others[-1]) == 1:
            return ("follow", *name_words(others[-1][0]))
        if self.wording.is_enemy(words):
            return ("fire", "at", *words)
        # Several ships cannot be meant for one square.
        stepped = (
            words[0] in QUARTERS and "".join(words[1:2]).isdigit() and "squares" in self.vocabulary.known
        )
        if stepped and (ships[1:] or self._quarters):
            self._quarters = True
            return (QUARTERS[words[0]], *words[1:])
        return words

    def _orders(self, clause: Clause, when: When | None) -> None:
        manner, words = self.wording.manner(clause.words)
        words = self._in_full(words)
        plains = self.wording.plain(Clause(clause.text, words))
        in_line = [plain.words[2:] for plain in plains if plain.words[:2] == ("form", "line")]
        if manner or in_line or any(OPPOSITE in plain.words for plain in plains):
            # Such an order is to the whole fleet, unless he has just said to whom.
            lone = len(self.headings.ships or ()) == 1 and not self.headings.unanswered
            if self.headings.ships is None or (lone and (in_line or manner == "succession")):
                self.headings.ships = self.ships
        if in_line or manner == "succession":
            ships = self.headings.ships or self.ships
            self.giving.form_line(
                when or self.headings.when or "now", ships, Clause(clause.text, sum(in_line, ()))
            )
        for plain in plains:
            if plain.words[:2] != ("form", "line") and not self._command(plain, when):
                self._order(plain, when)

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
                if command_in(plain.words) or plain.words[:2] == ("form", "line"):
                    return True
                if self.ships and self.ruleset.read_unaddressed(self.view, self.ships, plain) is None:
                    self.ruleset.read(
                        self.view, self.ships[0], [for_ship(self.view, plain, self.ships[0], self.ships[:1])]
                    )
        except OrderError:
            return False
        return True

    def address(self, names: list[Clause]) -> None:
        groups = self.fleet.groups
        if self.open_address:  # the names go on, and after a `but` they are spared too
            if self.giving.correction and self._names[-1].text == self.giving.correction:
                raise Ambiguous(f"{quote(self.giving.correction)}: is the last order hers? Give it again.")
            names = list({name.words: name for name in (*self._names, *names)}.values())
            del groups.addressed[self._addressed :]
        else:
            self._addressed = len(groups.addressed)
        ships, groups.spared = self.fleet.named_and_spared(names)
        if self.open_address:
            self.headings.ships = ships
        else:
            self.headings.address(ships, names[-1].text)
        self._names, self.all_told = names, False
        self.giving.one_by_one = all(self.own.has_word(name.words[0]) for name in names)
        if len(ships) < len(self.ships) or self.giving.one_by_one:
            groups.addressed.append(ships)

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
        words = name_first(clause.words, self.fleet, self.own, self.wording)
        if words[0] in ("she", "you") and words[1:] and self.headings.unanswered:
            return Clause(clause.text, _after(self.vocabulary.after_names, words[1:]))
        length = self.fleet.leading(words) or name_in_front(
            words, self.fleet, self.own, self.wording, self.openers, self.ruleset.verbs
        )
        if not length:
            return clause
        if words[:length] == ("both",) and words[1:2] and words[1] in _HER_OWN["both"]:
            several = len({ship for ships in self.fleet.groups.addressed for ship in ships}) > 1
            if not several and (self.headings.ships or len(self.ships) != 2):
                return clause
            if len(self.headings.ships or ()) == 1 and self.headings.unanswered:
                return clause
        # A ship may be called Chase, but one called Tack needs her colon.
        if (words[0] in self.ruleset.verbs or not self.own.exact(words[:length])) and self._is_one_order(
            clause, length
        ):
            return clause
        if self.headings.unanswered and not self.open_address:
            # The address has just been given, so `Ajax: all stop` is for Ajax.
            return Clause(clause.text, words[1:]) if words[0] in ("all", "both") and words[1:] else clause
        if self.open_address and words[0] in ("all", "both", "each") and words[length:]:
            return Clause(clause.text, words[length:])
        engines = words[:length] == ("all",) and "".join(words[1:2]) in _HER_OWN["all"]
        if engines and "all" in words_of(clause.text) and self.headings.ships not in (None, self.ships):
            raise Ambiguous(f"{quote(clause.text)}: for all your ships? Write `all:`, or leave out `all`.")
        self.address([Clause(clause.text, words[:length])])
        self.open_address = True
        rest, ships = words[length:], len(self.headings.ships or ())
        counted = rest[:1] == (str(ships),) and "".join(rest[1:2]) in (
            *self.vocabulary.handling,
            "fire",
            "hold",
        )
        if ships > 1 and rest[1:] and (rest[0] in ("all", "both", "each") or counted):
            rest = rest[1:]
        return Clause(clause.text, self.without_lead_in(_after(self.vocabulary.after_names, rest)))

    def _is_one_order(self, clause: Clause, length: int) -> bool:
        """Tell whether what might be an address begins the order itself, as in `all guns fire`."""
        return (clause.words[:length] != ("both",) or not clause.words[1:]) and self.is_order(clause)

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
            several = len(self.fleet.groups.addressed) > 1 and len(self.headings.ships or ()) < len(
                self.ships
            )
            all_guns = (
                several and not self.headings.unanswered and words_of(clause.text)[:2] == ("all", "guns")
            )
            if self.all_told or all_guns:
                whom = Ambiguous(f"{quote(clause.text)}: for all your ships, or the last that you named?")
                self.headings.ships = self.doubts.settle(whom, [self.ships, self.headings.ships])
                self.all_told = False
            self.giving.give(when, self.headings.ships, clause)
        else:
            self.giving.give_read(when, loose)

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
        elif command == "likewise" or clause.words[:1] == ("likewise",):
            self.giving.copy(when or self.headings.when, self.headings.ships, clause)
        elif command == "undo":
            self.giving.take_back(clause)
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
