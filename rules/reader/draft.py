"""What a message asks for, and the gathering of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from rules.base.errors import Ambiguous, Forbidden, OrderError
from rules.base.text import code, escape_markdown
from rules.core.ruleset import AnyRuleset
from rules.core.view import AnyView
from rules.orders.clause import Clause
from rules.orders.order import Order
from rules.reader.ambiguity import Doubts
from rules.reader.commands import WHENS, When

MOST_ORDERS = 5000  # in one message, counting each once for every ship that it goes to
_MOST_MENDS = 4  # guessed at in what is said to one ship
_WORDS_IN_AN_ORDER = 4  # a longer clause counts as several, since games read orders that are run together


@dataclass
class ParsedMessage:
    """What a message asks for. Clearing comes before the orders that are kept here."""

    orders: dict[When, list[Order]] = field(default_factory=lambda: {when: [] for when in WHENS})
    cleared: set[tuple[When, str]] = field(default_factory=set)  # "" is the side's own orders
    again: set[tuple[When, str]] = field(default_factory=set)  # the ships to repeat their last orders
    ready: bool | None = None
    asks: set[str] = field(default_factory=set)  # of `ASKS`

    @property
    def changes_orders(self) -> bool:
        return bool(self.cleared or self.again or any(self.orders.values()))


class Draft:
    """Gathers each ship's clauses, since a game reads together all that is said to her."""

    def __init__(self, ruleset: AnyRuleset, view: AnyView, doubts: Doubts) -> None:
        self.ruleset, self.view, self.doubts, self.message = ruleset, view, doubts, ParsedMessage()
        self._clauses: dict[tuple[When, str], list[Clause]] = {}
        self._addresses: dict[tuple[When, str], tuple[str, ...]] = {}
        self._kept: dict[tuple[When, str, str], tuple[Order, tuple[str, ...]]] = {}  # with its address
        self._latest: list[tuple[When, str]] = []  # who was given the last clause
        self._left = MOST_ORDERS

    @property
    def has_orders(self) -> bool:
        return bool(self._clauses or self._kept or self.message.changes_orders or self.message.ready)

    def add(self, when: When, ships: Sequence[str], clause: Clause) -> None:
        self._spend(len(ships) * ceil(len(clause.words) / _WORDS_IN_AN_ORDER))
        address = tuple(ships)
        self._latest = [(when, ship) for ship in ships]
        for key in self._latest:
            # `all: ahead 2; Swift: port 45` gives Swift two orders, not the two halves of one move.
            if self._addresses.setdefault(key, address) != address:
                self._read(*key)
                self._addresses[key] = address
            self._clauses.setdefault(key, []).append(clause)

    def add_read(self, when: When, orders: Sequence[Order]) -> None:
        self._spend(len(orders))
        self._latest = []
        for order in orders:
            self._read(when, order.ship)  # so that the later order is still the later
            self._keep(when, order, (order.ship,))

    def retract(self) -> None:
        """Forget the last clause, and any `ready`."""
        for key in self._latest:
            del self._clauses.get(key, [])[-1:]
        self._latest, self.message.ready = [], None

    def clear(self, whens: Sequence[When], ships: Sequence[str]) -> None:
        self._spend(len(ships))
        for when in whens:
            for ship in ships:
                self._read(when, ship)  # a fault in what is cleared still spoils the message
                self.message.cleared.add((when, ship))
                self.message.again.discard((when, ship))
        gone = set(ships)
        self._kept = {
            key: kept for key, kept in self._kept.items() if key[0] not in whens or key[1] not in gone
        }

    def finished(self) -> ParsedMessage:
        for when, ship in list(self._clauses):
            self._read(when, ship)
        for (when, _, _), (order, _) in self._kept.items():
            self.message.orders[when].append(order)
        return self.message

    def _read(self, when: When, ship: str) -> None:
        if clauses := self._clauses.pop((when, ship), None):
            for order in self._orders(ship, clauses):
                self._keep(when, order, self._addresses[when, ship])

    def _orders(self, ship: str, clauses: list[Clause]) -> list[Order]:
        for _ in range(_MOST_MENDS):
            try:
                return self.ruleset.read(self.view, ship, clauses)
            except OrderError as error:
                said, mends = error.mends
                mend = self.doubts.settle(error, mends, error.mends)
                clauses = [
                    Clause(text, tuple(f" {' '.join(words)} ".replace(f" {said} ", f" {mend} ").split()))
                    for text, words in clauses
                ]
        return self.ruleset.read(self.view, ship, clauses)

    def _keep(self, when: When, order: Order, address: tuple[str, ...]) -> None:
        """Only an order to fewer ships overrides another of its kind, as in `all: steady; Ajax: port 2`."""
        key = (when, order.ship, order.kind)
        earlier, wider = self._kept.get(key, (order, address))
        if earlier is not order and earlier.spelled != order.spelled and not set(address) < set(wider):
            both = order.spelled, earlier.spelled
            error = Ambiguous(
                f"{escape_markdown(order.ship or 'Your side')} is told both {code(both[1])} and {code(both[0])}, "
                "and can do only one in a turn. Which is it to be?"
            )
            order = self.doubts.settle(error, [order, earlier], when)
        self._kept[key] = order, address

    def _spend(self, orders: int) -> None:
        self._left -= orders
        if self._left < 0:
            raise Forbidden(
                f"That is too much at once. A message can hold {MOST_ORDERS:,} orders of up to "
                f"{_WORDS_IN_AN_ORDER} words, counting each for every ship addressed. Send it in parts."
            )
