"""Words that keep an order from being one: questions, negations, conditions, choices and second thoughts."""

import re

from rules.base.errors import Ambiguous, NotUnderstood
from rules.base.text import quote
from rules.orders.clause import Clause
from rules.orders.words import is_number
from rules.reader.ambiguity import Doubts
from rules.reader.draft import Draft
from rules.reader.patterns import Words
from rules.reader.wording import Wording

# Signs are not words, so without this they would go unread.
DOUBTING_SIGNS = re.compile("[?¿？؟‽⁇⁈⁉❓❔🤔🤷❌❎✖🚫⛔🙅👎]")
QUESTION = "reads as a question or a doubt, and I take only orders."
_WHY = {
    "question": QUESTION,
    "negation": "says what not to do. Say what she is to do, such as `steady` or `hold fire`.",
    "condition": "has a condition, and an order cannot wait on one.",
    "choice": "leaves me a choice. Which is it to be?",
    "correction": "takes something back. What is to stand?",
    "afterthought": "may take something back. What is to stand?",
}


def unhedged(clause: Clause, wording: Wording, draft: Draft, doubts: Doubts, verbs: frozenset[str]) -> Clause:
    """Refuse a hedged clause. When only guessing, give the order that may lie under the hedge."""
    hedges, words = wording.vocabulary.hedges, clause.words
    if hedges.first_words.isdisjoint(words):
        return clause
    spared, at = wording.in_names(words), 0
    while at < len(words):
        found = None if at in spared else hedges.longest(words, at)
        # `don't fire` and `fire when ready` are orders in their own right.
        phrase_end = wording.phrase_end(words, at)
        if not found or phrase_end >= found.end:
            at = max(phrase_end, at + 1)
            continue
        kind, before, after = found.meaning, words[:at], words[found.end :]
        error = Ambiguous(f"{quote(clause.text)} {_WHY[kind]}")
        if kind == "negation":
            raise NotUnderstood(*error.args)
        if kind == "question":
            words = doubts.settle(error, [before + after])
        elif kind == "condition":
            then = [after[start:] for start, word in enumerate(after) if start and word in verbs]
            words = doubts.settle(error, [before] if before else [*then[-2:], ()])
        elif before and (after or kind != "afterthought"):
            ways = [before, *_in_place_of(before, after)]
            words = doubts.settle(error, ways if kind == "choice" else ways[::-1])
        elif kind == "choice" or draft.has_orders:
            after = before + after
            words, retracts = doubts.settle(
                error, [(after, True), (() if kind == "choice" else after, False)]
            )
            if retracts:
                draft.retract()
        else:
            words = before + after  # it corrects an earlier message, as any order may
        spared, at = wording.in_names(words), 0
    return Clause(clause.text, words)


def _in_place_of(before: Words, after: Words) -> list[Words]:
    """What the second half of `port 2 or 3` or `fire at Ajax or Mars` may stand for."""
    if len(after) == 1 and len(before) > 1:
        return [before[:-1] + after] if is_number(after[0]) else [after, before[:-1] + after]
    return [after]
