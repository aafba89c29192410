"""Second thoughts: `no wait`, `make that 3`. They reach back into this message, or else into the last."""

from collections.abc import Iterator, Sequence

from rules.base.errors import Ambiguous
from rules.base.text import quote
from rules.orders.clause import HANDS, Clause, clause_of
from rules.orders.words import is_number
from rules.reader.context import Told
from rules.reader.draft import Draft
from rules.reader.patterns import Words
from rules.reader.wording import Wording

_TURNS = ("points", "point", "degrees")
_FOLLOWS = {
    "squares": ("ahead",),
    "square": ("ahead",),
    "knots": ("speed",),
    **dict.fromkeys(_TURNS, (*HANDS,)),
}
_ALIKE = 5  # of two numbers that might be corrected, one that is this many times off is not meant


def second_thoughts(clause: Clause, wording: Wording) -> Iterator[Clause | str]:
    """Cut a clause at each correction, and yield its kind between the parts."""
    hedges, words = wording.vocabulary.hedges, clause.words
    spared, start, at = wording.in_names(words), 0, 0
    while at < len(words):
        found = None if at in spared else hedges.longest(words, at)
        phrase_end = wording.phrase_end(words, at)
        if (
            at == 0
            and words[0] == "no"
            and words[1:]
            and (is_number(words[1]) or words[1] in ("don", "dont"))
        ):
            yield "correction"
            start = at = 1
        elif found and found.end > phrase_end and found.meaning in ("correction", "afterthought"):
            before = Clause(clause.text, words[start:at])
            # `fire at Ajax instead` is itself the correction.
            closing = found.end == len(words) and words[at] in ("instead", "actually", "rather")
            yield from (found.meaning, before) if closing else (before, found.meaning)
            start = at = found.end
        else:
            at = max(phrase_end, found.end if found else 0, at + 1)
    yield Clause(clause.text, words[start:])


class Amending:
    """Puts a new number, side or enemy in place of the one in an earlier order."""

    def __init__(self, draft: Draft, wording: Wording, latest: Sequence[Told]) -> None:
        self._draft, self._wording, self._latest = draft, wording, latest

    def amend(self, clause: Clause, ships: Sequence[str] | None) -> bool:
        """Take a clause that is only such a part, and say whether it was one."""
        said = clause.words[clause.words[0] in ("only", "to", "at") :]
        said = said[:-1] if said[-1:] == ("only",) else said
        if not said or not self._spans(said, said) or not self._is_whole(said):
            return False
        if pending := self._draft.pending(ships):
            for clauses in pending:
                # In one message it is the latest such order that he corrects.
                at = max((n for n, one in enumerate(clauses) if self._spans(one.words, said)), default=0)
                clauses[at] = Clause(clause.text, self._chosen(clause, said, [clauses[at].words])[1])
            return True
        told: dict[str, list[Told]] = {}
        for one in self._latest:
            if one.ship in (ships or (one.ship,)) and self._spans(clause_of(one.spelled).words, said):
                told.setdefault(one.ship, []).append(one)
        if not told:
            return False
        if not ships and len({tuple(one.spelled for one in hers) for hers in told.values()}) > 1:
            whose = Ambiguous(f"{quote(clause.text)}: for which ship? Put her name first.")
            told = self._draft.doubts.settle(whose, [{ship: hers} for ship, hers in told.items()])
        for ship, hers in told.items():
            orders = [clause_of(one.spelled).words for one in hers]
            # A target is corrected wherever she was named, as for each of two broadsides.
            named = not is_number(said[0]) and said[0] not in HANDS
            for group in [[n] for n in range(len(hers))] if named else [list(range(len(hers)))]:
                at, words = self._chosen(clause, said, [orders[n] for n in group])
                self._draft.add(hers[group[at]].when, [ship], Clause(clause.text, words))
        return True

    def _is_whole(self, said: Words) -> bool:
        if is_number(said[0]):
            return len(said) == 1 or (len(said) == 2 and said[1] in (*_FOLLOWS, "yards"))
        return len(said) == (1 if said[0] in HANDS else self._wording.name_length(said, 0))

    def _spans(self, words: Words, said: Words) -> list[tuple[int, int]]:
        """Find where an order has a part of the same sort as `said`."""
        spans, at = [], 0
        while at < len(words):
            name, word = self._wording.name_length(words, at), words[at]
            if is_number(said[0]):
                fits = not name and is_number(word)
                if words is not said and (after := _FOLLOWS.get("".join(said[1:2]))):
                    fits = fits and words[at - 1] in after
            else:
                fits = word in HANDS if said[0] in HANDS else bool(name)
            if fits:
                spans.append((at, at + (name or 1)))
            at += name or 1
        return spans

    def _chosen(self, clause: Clause, said: Words, orders: list[Words]) -> tuple[int, Words]:
        places = [(n, *span) for n, words in enumerate(orders) for span in self._spans(words, said)]
        if is_number(said[0]) and len(places) > 1:
            new = abs(float(said[0]))
            # A slip of the finger leaves a nought off.
            places = [
                one for one in places if orders[one[0]][one[1]] + "0" == said[0] and new > 999
            ] or places
            alike = [one for one in places if new / _ALIKE <= float(orders[one[0]][one[1]]) <= new * _ALIKE]
            places = alike or places
        part = said if said[-1] in _TURNS or not is_number(said[0]) else said[:1]
        ways = []
        for n, start, end in places:
            unit = part[-1] in _TURNS and "".join(orders[n][end : end + 1]) in _TURNS
            ways.append((n, (*orders[n][:start], *part, *orders[n][end + unit :])))
        if len(ways) == 1:
            return ways[0]
        error = Ambiguous(f"{quote(clause.text)}: in place of what? Give the whole order again.")
        return self._draft.doubts.settle(error, ways, "amendment")
