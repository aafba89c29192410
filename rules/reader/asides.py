"""Talk among the orders: greetings, remarks and reasons. The reply quotes what was passed over."""

import re
from collections.abc import Iterator

from rules.orders.clause import HANDS, Clause
from rules.orders.names import Names
from rules.reader.patterns import Words
from rules.reader.vocabulary import Vocabulary
from rules.sea.compass import read_point

# What the guns do anyway, so that it is no condition.
_GUNNERY = frozenset({"fire", "firing", "shoot", "engage", "blast", "broadside", "guns", "attack", "target"})
_HOLDING = frozenset({"hold", "cease", "check", "don", "dont", "no", "not", "save"})
_HELM = frozenset({*HANDS, "steer", "course", "heading"})
_FIGURE = re.compile(r"\d")


def without_asides(
    pieces: list[Clause], vocabulary: Vocabulary, names: Names
) -> Iterator[tuple[Clause, Words]]:
    """Part each of a sentence's clauses into its orders and the talk around them."""
    for at, piece in enumerate(pieces):
        # `open the range, steer east` says what the helm order is for. Another ship's does not count.
        steered = any(
            _steers(one.words) and not names.has_word(one.words[0]) for one in pieces[at + 1 : at + 2]
        )
        yield _parted(piece, vocabulary, names, steered=steered)


def _steers(words: Words) -> bool:
    return _GUNNERY.isdisjoint(words) and any(word in _HELM or read_point(word) is not None for word in words)


def _parted(clause: Clause, vocabulary: Vocabulary, names: Names, *, steered: bool) -> tuple[Clause, Words]:
    words, asides = clause.words, vocabulary.asides
    for at, word in enumerate(words):
        found = asides.longest(words, at) if word in asides.first_words else None
        if not found or names.matching(words[at : found.end]):
            continue
        before, tail = words[:at], words[at:]
        guns, held = not _GUNNERY.isdisjoint(before), not _HOLDING.isdisjoint(before)
        if found.meaning == "remark" and at == 0 and "so" in tail:
            return Clause(clause.text, words[words.index("so") + 1 :]), words[: words.index("so")]
        if found.meaning == "greeting" or (found.meaning == "able" and guns and not held):
            return Clause(clause.text, before + words[found.end :]), ()
        if found.meaning == "purpose" and _is_talk(words[found.end :], vocabulary, "and"):
            if before[-1:] == ("to",) and _steers(before):
                return Clause(clause.text, before[:-1]), tail
            if steered and all(names.has_word(word) or word in ("to", "all", "and") for word in before):
                return Clause(clause.text, before), tail
        leading = found.meaning == "remark" and vocabulary.without_filler(before) in ((), ("no",))
        trailing = before and (found.meaning == "reason" or (found.meaning == "wait" and guns and held))
        if (leading or trailing) and _is_talk(words[found.end :], vocabulary):
            return Clause(clause.text, before), tail
    return clause, ()


def _is_talk(words: Words, vocabulary: Vocabulary, *allowed: str) -> bool:
    """Tell whether nothing in these words could be an order, or could qualify one."""
    return vocabulary.never_talk.difference(allowed).isdisjoint(words) and not any(map(_FIGURE.search, words))
