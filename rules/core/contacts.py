"""Orders that name a contact, or a ship that is not in sight (C11)."""

from rules.base.errors import Forbidden
from rules.base.text import code, escape_markdown, listed
from rules.core.knowledge import named_in
from rules.core.view import AnyView
from rules.orders.order import Order


def unseen_in(view: AnyView, order: Order) -> str | None:
    """Find a ship that an order names, and that its side cannot see."""
    named = (view.known[name] for name in named_in(order) if name in view.known)
    return next((ship.name for ship in named if ship.fate in ("unseen", "expected")), None)


def not_in_sight(view: AnyView, name: str, said: str) -> Forbidden:
    """Refuse an order that needs her place. The words are the same wherever she is, and whatever her fate."""
    ship = escape_markdown(name)
    if view.known[name].fate == "expected":
        return Forbidden(f"{code(said)}: {ship} has not yet arrived (C15).")
    mark = view.marks.get(name)
    why = (
        f"{ship} was last seen in turn {mark.seen}" if mark else f"{ship} is not in sight, or not identified"
    )
    ways = listed(map(escape_markdown, view.enemies.places), "or", most=6)
    advice = f"Name {ways}." if ways else "No enemy is in sight."
    if mark and view.is_measured:
        advice += f" To look for her there, send {code(f'go to {view.spelled(mark.at)}')}."
    return Forbidden(f"{code(said)}: {why} (C11). {advice}")
