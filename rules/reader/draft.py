"""What a message asks for, and the gathering of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from rules.base.errors import Ambiguous, Forbidden, OrderError
from rules.base.text import code, escape_markdown
from rules.core.ruleset import AnyRuleset
from rules.core.view import AnyView
from rules.core.voyage import destination_of, has_arrived
from rules.orders.cable import Cable
from rules.orders.clause import Clause
from rules.orders.order import Order
from rules.reader.ambiguity import Doubts
from rules.reader.commands import WHENS, When
from rules.reader.manoeuvres import NEAREST, for_ship, name_words

MOST_ORDERS = 5000  # in one message, counting each once for every ship that it goes to
_MOST_MENDS = 4  # guessed at in what is said to one ship
_LOOKED_BACK = 6  # of her clauses, for what a correction or a bare range refers to; all would take seconds
_WORDS_IN_AN_ORDER = 4  # a longer clause counts as several, since games read orders that are run together


@dataclass
class ParsedMessage:
    """What a message asks for. Clearing comes before the orders that are kept here."""

    orders: dict[When, list[Order]] = field(default_factory=lambda: {when: [] for when in WHENS})
    cleared: set[tuple[When, str]] = field(default_factory=set)  # "" is the side's own orders
    again: set[tuple[When, str]] = field(default_factory=set)  # the ships to repeat their last orders
    ready: bool | None = None
    asks: set[str] = field(default_factory=set)  # of `ASKS`
    undo: bool = False  # whether his last message is first to be taken back
    divisions: dict[str, str] = field(default_factory=dict)  # ships, each with her new division or ""
    # Orders against her nearest enemy: when, the ship, and whether it is her helm order or another.
    nearest: set[tuple[When, str, bool]] = field(default_factory=set)
    talk: list[str] = field(default_factory=list)  # what was passed over as no order

    @property
    def changes_orders(self) -> bool:
        return bool(self.cleared or self.again or self.undo or self.divisions or any(self.orders.values()))


class Draft:
    """Gathers each ship's clauses, since a game reads together all that is said to her."""

    def __init__(self, ruleset: AnyRuleset, view: AnyView, doubts: Doubts) -> None:
        self.ruleset, self.view, self.doubts, self.message = ruleset, view, doubts, ParsedMessage()
        self._clauses: dict[tuple[When, str], list[Clause]] = {}
        self._addresses: dict[tuple[When, str], tuple[str, ...]] = {}
        self._kept: dict[tuple[When, str, str], tuple[Order, tuple[str, ...]]] = {}  # with its address
        self._latest: list[tuple[When, str]] = []  # who was given the last clause
        self._in_line: dict[tuple[When, str], tuple[str, ...]] = {}  # with the address that formed it
        self._left = MOST_ORDERS

    @property
    def has_orders(self) -> bool:
        return bool(
            self._clauses or self._kept or self.message.cleared or self.message.again or self.message.ready
        )

    def add(self, when: When, ships: Sequence[str], clause: Clause) -> None:
        self._spend(len(ships) * ceil(len(clause.words) / _WORDS_IN_AN_ORDER))
        address = tuple(ships)
        self._latest = [(when, ship) for ship in ships]
        for key in self._latest:
            # `all: ahead 2; Swift: port 45` gives Swift two orders, not the two halves of one move.
            if self._addresses.setdefault(key, address) != address:
                self._read(*key)
                self._addresses[key] = address
            hers = for_ship(self.view, clause, key[1], ships)
            self._clauses.setdefault(key, []).append(hers)
            if NEAREST in clause.words:
                self.message.nearest |= {(*key, kind == "helm") for kind in self._kinds(key[1], [hers])}

    def form_line(self, when: When, ships: Sequence[str], leader: str) -> None:
        """Have the ships follow a leader. A helm order to them all is then hers alone."""
        self._spend(len(ships))
        follow = Clause(f"follow {leader}", ("follow", *name_words(leader)))
        for ship in ships:
            if ship != leader:
                self._in_line[when, ship] = tuple(ships)
                self._read(when, ship)
                for order in self.ruleset.read(self.view, ship, [follow]):
                    self._keep(when, order, tuple(ships))

    def pending(self, ships: Sequence[str] | None) -> list[list[Clause]]:
        """Give the clauses so far of those of these ships that were given the last, for correcting in place."""
        keys = (key for key in self._latest if ships is None or key[1] in ships)
        return [clauses for key in keys if (clauses := self._clauses.get(key))]

    def has_clause(self, when: When, ship: str, kind: str) -> bool:
        """Say whether this message has yet given her an order of this kind."""
        try:
            return kind in self._kinds(ship, self._clauses.get((when, ship), []))
        except OrderError:
            return True

    def make_way(self, when: When, ships: Sequence[str], clause: Clause) -> bool:
        """Take back what this message has given of the kinds that a clause gives. Say whether there was any."""
        found = False
        for ship in ships:
            kinds = self._kinds(ship, [for_ship(self.view, clause, ship, ships)])
            clauses = self._clauses.get((when, ship), [])
            if clauses and set() < self._kinds(ship, clauses[-1:]) <= kinds:
                found = bool(clauses.pop())  # in its place, which matters to de Gre's turns
            elif kinds & self._kinds(ship, clauses):
                self._read(when, ship)
            for kind in kinds:
                found = bool(self._kept.pop((when, ship, kind), None)) or found
        return found

    def _kinds(self, ship: str, clauses: list[Clause]) -> set[str]:
        return {order.kind for order in self._orders(ship, clauses[-_LOOKED_BACK:])}

    def add_read(self, when: When, orders: Sequence[Order], *, correcting: bool) -> None:
        self._spend(len(orders))
        self._latest = []
        for order in orders:
            self._read(when, order.ship)  # so that the later order is still the later
            if correcting:
                self._kept.pop((when, order.ship, order.kind), None)
            self._keep(when, order, (order.ship,))

    def retract(self) -> bool:
        """Forget the last clause, and any `ready`. Say whether there was a clause to forget."""
        pending = self.pending(None)
        for clauses in pending:
            clauses.pop()
        self._latest, self.message.ready = [], None
        return bool(pending)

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
            if isinstance(order, Cable) and order.how == "anchor":
                self._refuse_anchoring_on_the_way(when, order.ship)
        return self.message

    def _refuse_anchoring_on_the_way(self, when: When, ship: str) -> None:
        """`go to the bay and anchor` means once she is there, but would stop her after one move."""
        helm = self._kept.get((when, ship, "helm"))
        if helm and destination_of(helm[0]) and not has_arrived(self.view, helm[0]):
            raise Forbidden(
                f"{escape_markdown(ship)} would anchor at the end of this move, though she may not yet be there. "
                f"Send {code(helm[0].spelled)} alone, and `anchor` when she is near enough."
            )

    def _read(self, when: When, ship: str) -> None:
        if clauses := self._clauses.pop((when, ship), None):
            address = self._addresses[when, ship]
            for order in self._orders(ship, clauses):
                if order.kind != "helm" or self._in_line.get((when, ship)) != address:
                    self._keep(when, order, address)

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
        if when == "standing" and isinstance(order, Cable):
            raise Forbidden(f"{code(order.spelled)} is done once, so it cannot be a standing order (C13).")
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
