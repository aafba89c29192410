"""The ways in which a captain names a contact: `Contact B`, a bare `B`, or the label that she had before (C11)."""

from rules.base.errors import NotUnderstood
from rules.base.text import escape_markdown, listed, quote
from rules.core.view import AnyView
from rules.orders.clause import Clause
from rules.orders.words import is_number
from rules.reader.manoeuvres import name_words
from rules.reader.patterns import Words

_BEFORE_A_LETTER = frozenset({
    "at", "on", "upon", "with", "from", "toward", "towards", "or",
    "attack", "board", "chase", "engage", "illuminate", "rake", "searchlight", "shoot", "target", "torpedo",
})  # fmt: skip
_AFTER_CONTACT_A = ("", "and", "or", "then", "with", "at", "to", "ready")  # after others, `a` is the article
_ARTICLES = (("a", "range"), ("a", "distance"))  # left in, the `a` would be taken for the start of a name
_AIMING = frozenset({"fire", "searchlight", "searchlights", "guns", "close", "concentrate"})


def with_labels_read(view: AnyView, clause: Clause) -> Clause:
    """Put each label, however it is written, as the name by which the side now knows her."""
    if not view.scenario.visibility:
        return clause
    names, words, at, read = view.by_letter, clause.words, 0, list[str]()
    while at < len(words):
        letter = words[at + 1] if words[at] == "contact" and words[at + 1 :] else ""
        if letter in names:
            read += name_words(names[letter])
            at += 1
        elif len(letter) == 1 and letter.isalpha() and not view.names.matching(words[at : at + 2]):
            ways = listed(map(escape_markdown, view.enemies.places), "or", most=6)
            advice = f"Name {ways}." if ways else "No enemy is in sight."
            raise NotUnderstood(f"{quote(clause.text)}: you have no Contact {letter.upper()}. {advice}")
        elif words[at] in names and _is_bare_label(view, words, at):
            read += name_words(names[words[at]])
        elif words[at : at + 2] not in _ARTICLES:
            read.append(words[at])
        at += 1
    return Clause(clause.text, tuple(read))


def _is_bare_label(view: AnyView, words: Words, at: int) -> bool:
    """Tell a label from an article, a point of the compass, a square, or the start of a name such as Z 2."""
    word, before, after = words[at], words[at - 1] if at else "", "".join(words[at + 1 : at + 2])
    if before not in _BEFORE_A_LETTER or view.names.exact((word,)):
        return False
    if after and is_number(after):
        return len(after) > 2 and not view.names.matching((word, after))
    if word in ("n", "e", "s", "w") and before in ("on", "upon", "toward", "towards"):
        return not _AIMING.isdisjoint(words)
    return after in _AFTER_CONTACT_A if word == "a" or len(word) > 1 else True
