"""The orders of de Gre's game, and their canonical spellings."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from rules.degre.model.grid import Square, square_name
from rules.degre.model.vocabulary import Battery
from rules.orders.cable import Cable
from rules.orders.intent import Intent
from rules.orders.names import spoken
from rules.orders.order import Order
from rules.sea.compass import hand_name, point_name, swing

ROLL_WIND = "roll wind"
KEEP_WIND = "keep wind"


class Turn(NamedTuple):
    """So many degrees to starboard, or to a heading of the compass."""

    degrees: int = 0
    compass: bool = False

    def from_heading(self, heading: int) -> int:
        return int(swing(heading, self.degrees)) if self.compass else self.degrees

    @property
    def spelled(self) -> str:
        if self.compass:
            return f"steer {point_name(self.degrees)}"
        if not self.degrees:
            return "steady"
        return f"{hand_name(self.degrees)} {abs(self.degrees)}"


STEADY = Turn()


def helm_words(opening: Turn, closing: Turn) -> str:
    if closing == STEADY:
        return opening.spelled
    return ("" if opening == STEADY else f"{opening.spelled} and ") + f"{closing.spelled} at the end"


def move_words(opening: int, squares: int, closing: int) -> str:
    """A whole move, in the order in which she makes it."""
    first, last = ([Turn(turn).spelled] if turn else [] for turn in (opening, closing))
    return ", ".join([*first, f"ahead {squares}", *last])


class Helm(Order):
    """Both turns of a move (G5). They are one order, so a new helm order leaves no stale turn behind."""

    opening: Turn = STEADY
    closing: Turn = STEADY

    @property
    def kind(self) -> str:
        return "helm"

    @property
    def spelled(self) -> str:
        return helm_words(self.opening, self.closing)


class Follow(Order):
    leader: str

    @property
    def kind(self) -> str:
        return "helm"

    @property
    def spelled(self) -> str:
        return f"follow {spoken(self.leader)}"


class Speed(Order):
    squares: int | None  # None for all that the wind allows

    @property
    def kind(self) -> str:
        return "speed"

    @property
    def spelled(self) -> str:
        return "full sail" if self.squares is None else f"ahead {self.squares}"


class Fire(Order):
    """One side of the ship fires at the first of its targets that bears, and failing them at will."""

    battery: Battery
    targets: tuple[str, ...] = ()
    hold: bool = False

    @property
    def kind(self) -> str:
        return f"{self.battery} battery"

    @property
    def spelled(self) -> str:
        if self.hold:
            return f"hold {self.battery} fire"
        return f"fire {self.battery} at {' or '.join(map(spoken, self.targets)) or 'will'}"


class Place(Order):
    at: Square
    heading: int | None = None  # None keeps the scenario's

    @property
    def kind(self) -> str:
        return "place"

    @property
    def spelled(self) -> str:
        return place_words(self.at, self.heading)


def place_words(at: Square, heading: int | None) -> str:
    return f"place {square_name(at)}" + ("" if heading is None else f" {point_name(heading)}")


class RollWind(Order):
    roll: bool = True  # False takes the order back

    @property
    def kind(self) -> str:
        return "wind"

    @property
    def spelled(self) -> str:
        return ROLL_WIND if self.roll else KEEP_WIND


DeGreOrder = Helm | Follow | Speed | Fire | Place | RollWind | Cable | Intent


class OrderBook:
    """Orders, looked up by ship."""

    def __init__(self, orders: Iterable[DeGreOrder]) -> None:
        self.orders = list(orders)
        self.of_ship: dict[str, list[DeGreOrder]] = {}
        self.helm: dict[str, Helm | Follow | Intent] = {}
        self.speed: dict[str, int | None] = {}
        self.fire: dict[tuple[str, Battery], Fire] = {}
        self.place: dict[str, Place] = {}
        self.rolls_wind: dict[str, bool] = {}  # by side
        for order in self.orders:
            self.of_ship.setdefault(order.ship, []).append(order)
            self._enter(order)

    def _enter(self, order: DeGreOrder) -> None:
        match order:
            case Fire():
                self.fire[order.ship, order.battery] = order
            case Speed():
                self.speed[order.ship] = order.squares
            case Helm() | Follow() | Intent():
                self.helm[order.ship] = order
            case Place():
                self.place[order.ship] = order
            case RollWind():
                self.rolls_wind[order.side] = order.roll

    def leader_of(self, ship: str) -> str | None:
        helm = self.helm.get(ship)
        return helm.leader if isinstance(helm, Follow) else None

    def in_circle(self, ship: str) -> bool:
        """Whether following her leader, and her leader's, comes round to her again."""
        return ship in self._circling

    @cached_property
    def _circling(self) -> set[str]:
        circling: set[str] = set()
        seen: set[str] = set()
        for first in self.helm:
            chain = []
            ship: str | None = first
            while ship is not None and ship not in seen:
                seen.add(ship)
                chain.append(ship)
                ship = self.leader_of(ship)
            if ship in chain:
                circling.update(chain[chain.index(ship) :])
        return circling

    @cached_property
    def placed_at(self) -> dict[Square, list[str]]:
        placed: dict[Square, list[str]] = {}
        for ship, order in self.place.items():
            placed.setdefault(order.at, []).append(ship)
        return placed
