"""`go to` a place that has a name on the chart."""

import re

from rules.base.errors import NotUnderstood
from rules.base.text import escape_markdown, listed, quote
from rules.core.landmarks import landfall, place_names
from rules.core.view import AnyView
from rules.orders.clause import Clause
from rules.orders.names import Names, names_of
from rules.orders.words import words_of
from rules.reader.patterns import Words

_GOING = frozenset(
    {"go", "head", "make", "move", "proceed", "run", "sail", "stand", "steam", "steer", "course"}
)
_TO = frozenset({"to", "for", "toward", "towards", "into"})
_NOT_A_PLACE = frozenset({"north", "south", "east", "west", "port", "starboard", "wind", "enemy", "middle"})
_MARKED = re.compile(r"<place(\d+)>")  # it stands for a place until it is known whom the clause is for


def with_places_marked(view: AnyView, clause: Clause, known: frozenset[str]) -> Clause:
    """Put `make for Cape Heron` as a `go to`, before any word of the name can be taken for an order."""
    words = clause.words
    at = next((at for at in range(len(words) - 2) if words[at] in _GOING and words[at + 1] in _TO), None)
    if at is None or not (names := place_names(view.scenario)):
        return clause
    places, said = names_of(names), words[at + 2 :]
    said = said[places.after_titles(said) :]
    if view.names.exact(said):
        return clause
    if not (length := _name_length(places, said)):
        strange = (len(word) > 3 and word.isalpha() and word not in known for word in said)
        if any(strange) and not (view.names.begins(said[0]) or said[0] in known - places.words):
            ways = listed(map(escape_markdown, names), "or", most=8)
            raise NotUnderstood(f"{quote(clause.text)}: the chart has no such place. Name {ways}.")
        return clause
    name, _ = places.leading(said[:length]) or ("", 0)
    before = words[: at - (words[at - 1 : at + 1] == ("set", "course"))]
    return Clause(clause.text, (*before, "go", "to", f"<place{names.index(name)}>", *said[length:]))


def _name_length(places: Names, said: Words) -> int:
    """Count the words of a place's name. Part of one must be whole words that end the clause, and no direction."""
    for length in range(min(len(said), places.most_words), 0, -1):
        if places.exact(said[:length]):
            return length
    distinct = any(len(word) > 3 and word not in _NOT_A_PLACE for word in said)
    return len(said) if distinct and all(map(places.has_word, said)) and places.matching(said) else 0


def with_places_found(view: AnyView, ship: str, words: Words) -> Words:
    """Put each marked place as the place on the sea that it is for this ship."""
    found = list[str]()
    for word in words:
        if marked := _MARKED.fullmatch(word):
            name = place_names(view.scenario)[int(marked[1])]
            found += words_of(view.spelled(landfall(view, ship, name)))
        else:
            found.append(word)
    return tuple(found)
