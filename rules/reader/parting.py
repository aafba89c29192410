"""Cutting a clause where it turns to other ships with no colon, so that each part has its address in front."""

from collections.abc import Iterator

from rules.orders.clause import Clause
from rules.orders.names import Names
from rules.reader.address import SPARING, Fleet
from rules.reader.patterns import Words
from rules.reader.wording import Wording

_JOINTS = ("and", "then", "while", "whilst", "but", "meanwhile")
_WHO = ("who", "which")
_FOR_ALL = ("fire", "hold", "steer", "turn", "engage", "target")  # `all` before others may be her engines


def parted(clause: Clause, fleet: Fleet, wording: Wording) -> Iterator[Clause]:
    """Yield the parts of `Ajax port 2 Exeter port 3`, `stop with Ajax` or `all fire but Ajax`."""
    words, start = clause.words, 0
    at, taking = max(fleet.leading(words), 1), wording.vocabulary.before_own
    in_phrase = max(wording.phrase_end(words, 0), 1)
    while at < len(words):
        length = fleet.leading(words[at:])
        if length and at >= in_phrase:
            before, named, after = words[start:at], words[at : at + length], words[at + length :]
            before = before[before[0] == "but" and len(before) > 1 :]
            ordered = len(before) > fleet.leading(before) + 1
            if before[-1] in SPARING and ordered and (not after or after[0] in _WHO or before[-1] != "but"):
                yield Clause(clause.text, _sparing(before[:-1], named, fleet))
                words, start, at, in_phrase = (
                    (*named, *after[after[0] in _WHO :]) if after else (),
                    0,
                    length,
                    0,
                )
                continue
            if before[-1] in ("for", "with") and ordered and not after and not fleet.leading(before):
                words = (*words[:start], *named, *before[:-1])
                break
            sure = wording.vocabulary.hedges.first_words.isdisjoint(before)
            kind = fleet.groups.kind(named)
            if (
                (kind == "all" or (ordered and sure and _is_a_name(named, before, fleet, wording)))
                and not after
                and (before[-1] not in taking or "you" in named)
                and not fleet.leading(before)
            ):
                words = (*words[:start], *named, *before)
                break
            joined = before[-1] in _JOINTS
            grouped = ordered and (
                kind in ("rest", "front", "back", "back_half")
                or (kind == "all" and "".join(after[:1]) in _FOR_ALL)
            )
            if (
                after
                and before[-1] not in taking
                and (joined or grouped or _is_a_name(named, before, fleet, wording))
            ):
                yield Clause(clause.text, before[:-1] if joined else before)
                start = at - (before[-1] == "but")
        in_phrase = max(in_phrase, wording.phrase_end(words, at))
        at += length or max(wording.name_length(words, at), 1)
    yield Clause(clause.text, words[start:])


def name_first(words: Words, fleet: Fleet, own: Names, wording: Wording) -> Words:
    """Put an address that follows its verb in front, as in `turn Ajax to port`."""
    if words[0] == "place" and (end := 1 + fleet.leading(words[1:])) > 1:
        several = fleet.is_named(words[1:end]) and fleet.named([Clause("", words[1:end])])[1:]
        return (*words[1:end], "place", *words[end:]) if several else words
    if words[0] in wording.vocabulary.handling and words[1:] and own.has_word(words[1]):
        for end in range(min(len(words), own.most_words + 1), 1, -1):
            if own.exact(words[1:end]):
                return (*words[1:end], words[0], *words[end:])
    if words[0] in wording.vocabulary.handling and (end := 1 + fleet.leading(words[1:])) > 1:
        # Not `hold all guns`, `stop both` or `keep line`.
        grouped = own.names[1:] and words[end:] and not wording.phrase_end(words, 0) > 1
        return (*words[1:end], words[0], *words[end:]) if grouped else words
    return words


def name_in_front(
    words: Words, fleet: Fleet, own: Names, wording: Wording, openers: frozenset[str], verbs: frozenset[str]
) -> int:
    """Count the words before the verb, if they are an address in shortened names."""
    if not (words[0] in ("all", "hms", "uss") or own.matching(words[:1]) or own.exact(words[:2])):
        return 0
    follows = wording.vocabulary.after_names.first_words | wording.vocabulary.lead_ins.first_words - {"and"}
    ends = [word in openers or word in follows for word in words]
    for length in range(min(len(words), own.most_words), 0, -1):
        if own.exact(words[:length]) and (length == len(words) or ends[length]):
            return length if fleet.is_clearly_named(words[:length]) else 0
    verb = next((at for at in range(1, len(words)) if ends[at] or wording.phrase_end(words, at)), len(words))
    # A word on its own may be the tail of the order before it, as `fast` is of a launch of torpedoes.
    in_full = verb < len(words) or all(
        word in ("and", "all", "ships") or own.has_word(word) for word in words
    )
    named = words[0] not in verbs and fleet.is_clearly_named(words[:verb])
    return verb if in_full and named else 0


def _sparing(order: Words, spared: Words, fleet: Fleet) -> Words:
    length = fleet.leading(order)
    return (*(order[:length] or ("those",)), "but", *spared, *order[length:])


def _is_a_name(named: Words, before: Words, fleet: Fleet, wording: Wording) -> bool:
    """Tell whether words in mid-clause surely begin an address: they are no words of orders."""
    handled = len(before) == 1 and before[0] in wording.vocabulary.handling
    return not handled and (named[0] in ("rest", "others") or named[0] not in wording.vocabulary.of_orders)
