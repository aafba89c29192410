"""Words that keep an order from being one: questions, negations, conditions and choices."""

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
    "surmise": QUESTION,
}


def unhedged(clause: Clause, wording: Wording, draft: Draft, doubts: Doubts) -> Clause:
    """Refuse a hedged clause. When only guessing, give the order that may lie under the hedge."""
    hedges, words = wording.vocabulary.hedges, clause.words
    if hedges.first_words.isdisjoint(words):
        return clause
    spared, at = wording.in_names(words), 0
    while at < len(words):
        found = None if at in spared else hedges.longest(words, at)
        # `don't fire` and `fire when ready` are orders in their own right.
        phrase_end = wording.phrase_end(words, at)
        if not found or phrase_end >= found.end or found.meaning not in _WHY:
            at = max(phrase_end, at + 1)
            continue
        kind, before, after = found.meaning, words[:at], words[found.end :]
        error = Ambiguous(f"{quote(clause.text)} {_WHY[kind]}")
        if kind in ("negation", "surmise"):
            raise NotUnderstood(*error.args)
        if kind == "question":
            words = doubts.settle(error, [before + after])
        elif kind == "condition":
            # What follows the `if` tells of what may happen, so none of it is offered as an order.
            words = doubts.settle(error, [before])
        elif before:
            words = doubts.settle(error, [before, *_in_place_of(before, after)])
        else:
            words, retracts = doubts.settle(error, [(after, True), ((), False)])
            if retracts:
                draft.retract()
        spared, at = wording.in_names(words), 0
    return Clause(clause.text, words)


def _in_place_of(before: Words, after: Words) -> list[Words]:
    """What the second half of `port 2 or 3` or `fire at Ajax or Mars` may stand for."""
    if len(after) == 1 and len(before) > 1:
        return [before[:-1] + after] if is_number(after[0]) else [after, before[:-1] + after]
    return [after]
