"""Orders to a fleet that come to different words for each ship: her nearest enemy, her berth in a line."""

from collections.abc import Sequence

from rules.base.errors import Ambiguous, Forbidden
from rules.base.text import count, quote
from rules.core.view import AnyView
from rules.orders.clause import Clause
from rules.orders.names import spoken
from rules.orders.order import Order
from rules.orders.words import is_number, words_of
from rules.reader.patterns import Words
from rules.reader.places import with_places_found

# These stand in a clause for a ship until it is known whom the clause is for. No typed word is like them.
NEAREST, OPPOSITE = "<nearest>", "<opposite>"
_STORED_NEAREST = "the nearest enemy"


def name_words(ship: str) -> Words:
    return words_of(spoken(ship))


def nearest(view: AnyView, ship: str) -> str | None:
    return next(iter(view.enemies.nearest(view.place(ship))), None) if ship in view.own else None


def opposite(view: AnyView, ship: str) -> str | None:
    """Find the enemy whose place in her line is this ship's in her own. Ships to spare double on the last."""
    ours = [name for name in view.scenario.side_of if name in view.own]
    theirs = [name for name in view.scenario.side_of if name in view.enemies.places]
    return theirs[min(ours.index(ship), len(theirs) - 1)] if theirs else None


def enemies_in(view: AnyView, words: Words) -> list[str]:
    """Find the enemies that are named among some words, each by a word that fits her alone."""
    fits = (
        view.names.matching(words[at : at + (2 if word == "contact" else 1)])
        for at, word in enumerate(words)
        if len(word) > 3 and not is_number(word)
    )
    return list(dict.fromkeys(one[0] for one in fits if len(one) == 1 and one[0] in view.enemies.places))


def for_ship(view: AnyView, clause: Clause, ship: str, ships: Sequence[str]) -> Clause:
    """Give what a clause to these ships means for one of them."""
    words = with_places_found(view, ship, clause.words) if "to" in clause.words else clause.words
    for marker, find in ((NEAREST, nearest), (OPPOSITE, opposite)):
        if marker in words:
            if (enemy := find(view, ship)) is None:
                raise Forbidden(f"{quote(clause.text)}: no enemy is in sight.")
            words = tuple(
                part for word in words for part in (name_words(enemy) if word == marker else (word,))
            )
    if words[-1] == "respectively":
        words = _her_share(Clause(clause.text, words[:-1]), ships.index(ship), len(ships))
    if words[0] == "place" and ship != ships[0]:
        words = (*words, "astern", str(ships.index(ship)))
    return clause if words is clause.words else Clause(clause.text, words)


def figures_at_end(words: Words) -> Words:
    """Give the numbers that a clause ends in, with any `and` and `yards` among them."""
    at = len(words)
    while at and (is_number(words[at - 1]) or words[at - 1] in ("and", "yards")):
        at -= 1
    return words[at:]


def _her_share(clause: Clause, place: int, ships: int) -> Words:
    tail = figures_at_end(clause.words)
    figures = list(filter(is_number, tail))
    if len(figures) != ships:
        raise Ambiguous(
            f"{quote(clause.text)} has {count(len(figures), 'figure')} for {count(ships, 'ship')}. "
            "Give each ship her own order."
        )
    return (*clause.words[: -len(tail)], figures[place])


def kept_relative(view: AnyView, order: Order) -> str:
    """Spell an order against her nearest enemy so that, in a later turn, it is against the nearest then."""
    name = f" {spoken(nearest(view, order.ship) or '')}"
    spelled = order.spelled
    return f"{spelled.removesuffix(name)} {_STORED_NEAREST}" if spelled.endswith(name) else spelled


def made_definite(view: AnyView, ship: str, spelled: str) -> str | None:
    """Undo `kept_relative`. With no enemy in sight the order comes to nothing."""
    if not spelled.endswith(f" {_STORED_NEAREST}") or view.names.exact(words_of(_STORED_NEAREST)):
        return spelled
    enemy = nearest(view, ship)
    return enemy and spelled.removesuffix(_STORED_NEAREST) + spoken(enemy)
