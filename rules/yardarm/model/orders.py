"""The plain orders: helm, sail and fire, and those of the optional rules."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal, NamedTuple

from rules.orders.cable import Cable
from rules.orders.intent import Intent
from rules.orders.names import spoken
from rules.orders.order import Order
from rules.sea.compass import POINTS, hand_name
from rules.yardarm.model.vocabulary import BRACKETS


def turn_spelled(turn: int) -> str:
    return f"{hand_name(turn)} {abs(turn)}" if turn else "steady"


class Helm(Order):
    how: Literal["steady", "turn", "hard", "steer", "tack"]
    points: int = 0  # to starboard for a turn; the hand for `hard`; the course for `steer`

    @property
    def kind(self) -> str:
        return "helm"

    @property
    def spelled(self) -> str:
        match self.how:
            case "turn":
                return turn_spelled(self.points)
            case "hard":
                return f"hard to {hand_name(self.points)}"
            case "steer":
                return f"steer {POINTS[self.points]}"
        return self.how


class Sail(Order):
    easy: bool

    @property
    def kind(self) -> str:
        return "speed"

    @property
    def spelled(self) -> str:
        return "easy sail" if self.easy else "full sail"


class Fire(Order):
    target: str | None = None
    hold: bool = False

    @property
    def kind(self) -> str:
        return "fire"

    @property
    def spelled(self) -> str:
        return "hold fire" if self.hold else f"fire at {spoken(self.target or 'will')}"


class Elevation(Order):
    high: bool

    @property
    def kind(self) -> str:
        return "elevation"

    @property
    def spelled(self) -> str:
        return "fire high" if self.high else "fire low"


class Within(Order):
    bracket: int

    @property
    def kind(self) -> str:
        return "range"

    @property
    def spelled(self) -> str:
        return f"fire within {BRACKETS[self.bracket]}"


class Boarders(Order):
    """`board` also steers her, unless she has a helm order."""

    steers: ClassVar[bool] = True

    how: Literal["board", "repel", "cut"]
    target: str | None = None

    @property
    def kind(self) -> str:
        return "boarding"

    @property
    def spelled(self) -> str:
        if self.target:
            return f"board {spoken(self.target)}"
        return "repel boarders" if self.how == "repel" else "cut free"


YardarmOrder = Helm | Sail | Fire | Elevation | Within | Boarders | Cable | Intent
OPTION_FOR: dict[type[Order], str] = {Elevation: "rigging", Within: "first-broadside", Boarders: "boarding"}


class ShipOrders(NamedTuple):
    """All that one ship has been told."""

    helm: Helm | None = None
    sail: Sail | None = None
    fire: Fire | None = None
    elevation: Elevation | None = None
    within: Within | None = None
    boarders: Boarders | None = None
    cable: Cable | None = None

    @property
    def boards(self) -> str | None:
        return self.boarders.target if self.boarders else None

    @property
    def anchors(self) -> bool:
        return self.cable is not None and self.cable.how == "anchor"

    @property
    def aims_at(self) -> str | None:
        return self.fire.target if self.fire else None

    @property
    def on_deck(self) -> str | None:
        return self.boarders.how if self.boarders else None


NO_ORDERS = ShipOrders()
_FIELDS = dict(zip((Helm, Sail, Fire, Elevation, Within, Boarders, Cable), ShipOrders._fields, strict=True))


def by_ship(orders: Iterable[YardarmOrder]) -> dict[str, ShipOrders]:
    told: dict[str, dict[str, Any]] = {}
    for order in orders:
        if field := _FIELDS.get(type(order)):
            told.setdefault(order.ship, {})[field] = order
    return {ship: ShipOrders(**given) for ship, given in told.items()}
