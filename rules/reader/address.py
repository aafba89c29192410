"""Which of the sender's ships some words name."""

import re
from collections.abc import Sequence
from functools import cached_property

from rules.base.errors import Ambiguous, NotUnderstood, NotYours, OrderError
from rules.base.text import escape_markdown, listed, quote
from rules.orders.clause import Clause
from rules.orders.names import Names
from rules.reader.groups import FORMATIONS, Groups

SPARING = ("but", "except")
_THROUGH = ("to", "through", "thru")
_BACK_TO = (("back", "to"), ("down", "to"))
_DASH = r"\s*(?:[-–—]+>?|→|\.\.+|…)\s*"
# `not fire` is no order to Nottingham.
_NEGATIONS = ("no", "not", "don", "dont", "never")

Words = tuple[str, ...]


class Fleet:
    def __init__(self, own: Names, everyone: Names, groups: Groups, known: frozenset[str]) -> None:
        self._own, self._everyone, self.groups, self._known = own, everyone, groups, known

    def named(self, pieces: Sequence[Clause]) -> list[str]:
        """The ships of an address: names, runs of the line and groups, `but` any others."""
        return self.named_and_spared(pieces)[0]

    def named_and_spared(self, pieces: Sequence[Clause]) -> tuple[list[str], list[str]]:
        first, *others = pieces
        if not others and (ship := self._own.in_full.get(first.words)):
            return [ship], []
        named: list[str] = []
        spared: list[str] = []
        into, whole = named, False
        for piece in pieces:
            words = piece.words
            while words:
                if words[0] in ("and", "from", *SPARING) and words[1:] and not self._own.matching(words[:2]):
                    into, words = spared if words[0] in SPARING else into, words[1:]
                    continue
                says_all = bool(self._group_length(words)) and self.groups.kind(words) == "all"
                if into is named and named and (whole or says_all):
                    raise NotUnderstood(
                        f"{quote(first.text)}. Write `all:` alone, or `all but` and some names."
                    )
                ships, words = self._term(piece, words, into)
                into += ships
                whole = whole or says_all
        if ships := [ship for ship in dict.fromkeys(named) if ship not in spared]:
            return ships, spared
        raise NotUnderstood(f"{quote(first.text)} leaves no ship. {self._yours}")

    def leading(self, words: Words) -> int:
        """Count the words at the front that are an address, with no colon to go by."""
        end = at = 0
        while length := self._group_length(words[at:]) or self._name_length(words[at:]):
            if at and self._group_length(words[at:]) and self.groups.kind(words[at:]) in ("all", "those"):
                break
            at += length
            end = at = at + 2 * self._is_her_division(words[at:])
            at += words[at : at + 2] in _BACK_TO and bool(self._name_length(words[at + 2 :]))
            at += "".join(words[at : at + 1]) in ("and", *SPARING, *_THROUGH)
        return end

    def is_named(self, words: Words) -> bool:
        """Whether all of these words are an address."""
        try:
            return bool(words and self.named([Clause("", words)]))
        except OrderError:
            return False

    def is_clearly_named(self, words: Words) -> bool:
        """Tell whether words are an address with no colon to go by. A stray letter or `not` is none."""
        if self._own.exact(words) and not words[0].isdigit():
            return True
        clear = 0 < len(words) <= 4 * self._own.most_words and len(words[0]) > 2
        return clear and words[0] not in _NEGATIONS and self.is_named(words)

    def _name_length(self, words: Words) -> int:
        if not words or not (self._own.begins(words[0]) or self._own.exact(words[:2])):
            return 0
        for length in range(min(len(words), self._own.most_words), 0, -1):
            part = words[:length]
            if self._own.exact(part) and not part[0].isdigit():
                return length
            clear = (
                len(part[-1]) > 3 - (length > 1)
                and part[-1] not in self._known
                and not self._everyone.exact(part)
            )
            # Alone, the start of a word may be the tail of the order before, as `fast` is of a launch.
            clear = clear and (length < len(words) or self._own.has_word(part[-1]))
            if clear and len(self._own.matching(part)) == 1 == len(self._everyone.matching(part)):
                return length
        return 0

    def _group_length(self, words: Words) -> int:
        """Count the words of a group at the front, unless they begin a ship's name, as in All Saints."""
        length = self.groups.length(words)
        longer = words[: length + 1]
        if not length or self._own.exact(words[:length]) or (longer[length:] and self._own.matching(longer)):
            return 0
        if self.groups.kind(words) == "astern":
            whom = words[length : length + 1] == ("her",) or self._name_length(words[length:])
            return length + whom if whom else 0
        return length

    def _is_her_division(self, words: Words) -> bool:
        return words[:1] == ("s",) and not FORMATIONS.isdisjoint(words[1:2])

    def _term(self, piece: Clause, words: Words, before: list[str]) -> tuple[list[str], Words]:
        """Read a group, a ship or a run of the line, and give the words that are left."""
        if length := self._group_length(words):
            if self.groups.kind(words) == "astern":
                return self._astern(piece, words[:length], before), words[length:]
            return self.groups.ships(Clause(piece.text, words[:length])), words[length:]
        most = self._everyone.most_words + 2
        ship, length = self._first_ship(piece, words[:most])
        rest = words[length:]
        if self._is_her_division(rest):
            if hers := next((held for held in self.groups.divisions.values() if ship in held), None):
                return hers, rest[2:]
            raise NotUnderstood(f"{quote(piece.text)}: {escape_markdown(ship)} is in no division.")
        rest = rest[rest[:2] in _BACK_TO :]
        through = len(rest) > 1 and rest[0] in _THROUGH
        if through or (rest and re.search(f"{words[length - 1]}{_DASH}{rest[0]}", piece.text.casefold())):
            last, length = self._first_ship(piece, rest[through : through + most])
            start, end = sorted(map(self._own.names.index, (ship, last)))
            return list(self._own.names[start : end + 1]), rest[through + length :]
        return [ship], rest

    def _astern(self, piece: Clause, words: Words, before: list[str]) -> list[str]:
        whom = words[self.groups.length(words) :]
        last = before or next(reversed(self.groups.addressed), [])
        leaders = last if whom == ("her",) else [self._first_ship(piece, whom)[0]]
        if len(leaders) != 1:
            raise Ambiguous(f"{quote(piece.text)}: astern of which ship? Name her.")
        return self.groups.astern_of(leaders[0], words)

    def _first_ship(self, piece: Clause, words: Words) -> tuple[str, int]:
        # Another's ship named in full is never taken for the start of one of the sender's own.
        start = self._everyone.after_titles(words)
        for end in range(len(words), start, -1):
            if exact := self._everyone.exact(words[start:end]):
                goes_on = end < len(words) and self._own.matching(words[start : end + 1])
                if goes_on or self._own.exact(words[start:end]):
                    break
                raise self._foreign(piece, exact)
        if found := self._own.leading(words):
            return found
        if len(anyone := self._everyone.matching(words[start:])) == 1:
            raise self._foreign(piece, anyone[0])
        raise NotUnderstood(
            f"{quote(piece.text)} is before a colon, but names no ship of yours. {self._yours}"
        )

    def _foreign(self, piece: Clause, ship: str) -> NotYours:
        return NotYours(
            f"{quote(piece.text)}: {escape_markdown(ship)} takes no orders from you. {self._yours}"
        )

    @cached_property
    def _yours(self) -> str:
        return f"You command {listed(map(escape_markdown, self._own.names)) or 'no ship that is still fighting'}."
