"""The orders for a ship's anchor (C13), which are the same in every game."""

from typing import Literal

from rules.orders.clause import Cursor
from rules.orders.order import Order

How = Literal["anchor", "weigh", "cut cable"]
_WORDS: dict[str, How] = {
    "weigh anchor": "weigh",
    "weigh": "weigh",
    "anchor": "anchor",
    "cut cable": "cut cable",
}
CABLE_VERBS = ("anchor", "weigh", "cut")
CABLE_HELP = "`anchor`, `weigh` (it takes two turns), `cut cable`: where there is land or a shoal"


class Cable(Order):
    how: How

    @property
    def kind(self) -> str:
        return "cable"

    @property
    def spelled(self) -> str:
        return self.how


def read_cable(cursor: Cursor, ship: str, side: str) -> Cable | None:
    """Read an order for her anchor, or take nothing and give None."""
    how = cursor.one_of(_WORDS)
    return Cable(ship=ship, side=side, how=how) if how else None
