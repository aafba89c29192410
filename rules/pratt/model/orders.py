"""The kinds of order, and how each is spelled."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from rules.orders.cable import Cable
from rules.orders.intent import Intent
from rules.orders.names import spoken
from rules.orders.order import Order
from rules.pratt.model.tables import Setting
from rules.pratt.model.vocabulary import three_figures
from rules.pratt.model.warship import GROUPS, BatteryName, Group, Mount, Warship
from rules.sea.compass import hand_name

SHORTEST_ESTIMATE = 100
SHORTEST_BARE_ESTIMATE = 500  # a smaller number may be meant as thousands or hundreds, unless it says yards

NamedSpeed = Literal["full", "stop", "hold"]


class Helm(Order):
    """An order to steer. With neither a course nor a turn she holds on."""

    secret: ClassVar[bool] = True

    course: float | None = None
    turn: float | None = None  # to starboard is positive
    hard: bool = False  # as far as she can, to the side that `turn` gives

    @property
    def kind(self) -> str:
        return "helm"

    @property
    def spelled(self) -> str:
        if self.course is not None:
            return f"course {three_figures(self.course)}"
        if not self.turn:
            return "steady"
        return (
            f"hard to {hand_name(self.turn)}" if self.hard else f"{hand_name(self.turn)} {abs(self.turn):g}"
        )


class Speed(Order):
    secret: ClassVar[bool] = True

    knots: float | NamedSpeed

    @property
    def kind(self) -> str:
        return "speed"

    @property
    def spelled(self) -> str:
        if isinstance(self.knots, str):
            return {"full": "full speed", "stop": "stop", "hold": "hold speed"}[self.knots]
        return f"speed {self.knots:g}"


class Fire(Order):
    """A battery's order. With no target or bearing it is at will; with no estimates, at the lookout's range."""

    battery: BatteryName
    hold: bool = False
    target: str | None = None
    bearing: float | None = None
    estimates: tuple[int, ...] = ()
    step: int | None = None
    # P17: divided fire is one order, to the forward turrets, which carries that to the after ones.
    turrets: Group | None = None
    aft: "Fire | None" = None

    @property
    def aimed(self) -> bool:
        return self.target is not None or self.bearing is not None

    @property
    def mount(self) -> Mount:
        return self.turrets or self.battery

    @property
    def halves(self) -> list["Fire"]:
        return [self.model_copy(update={"aft": None}), self.aft] if self.aft else [self]

    @property
    def kind(self) -> str:
        return self.battery

    @property
    def spelled(self) -> str:
        if self.aft:
            return " ".join(half.spelled for half in self.halves)
        if self.hold:
            return f"{self.mount} hold fire"
        if not self.aimed:
            return f"{self.mount} at will"
        words = ["fire" if self.mount == "main" else self.mount, _arrow(self.target, self.bearing)]
        words += map(_estimate, self.estimates)
        return " ".join(words if self.step is None else [*words, f"step {self.step}"])


class Torpedoes(Order):
    """An order to the tubes. With neither a target nor a bearing she launches none."""

    secret: ClassVar[bool] = True  # for the setting; the launch itself is an event

    number: int | None = None  # None is all that she has
    target: str | None = None
    bearing: float | None = None
    spread: float | None = None
    setting: Setting = "medium"

    @property
    def kind(self) -> str:
        return "torpedoes"

    @property
    def hold(self) -> bool:
        return self.target is None and self.bearing is None

    @property
    def spelled(self) -> str:
        if self.hold:
            return "hold torpedoes"
        spread = "" if self.spread is None else f" spread {self.spread:g}"
        return f"torpedoes {self.number or 'all'} {_arrow(self.target, self.bearing)}{spread} {self.setting}"


class Smoke(Order):
    hold: bool = False

    @property
    def kind(self) -> str:
        return "smoke"

    @property
    def spelled(self) -> str:
        return "hold smoke" if self.hold else "make smoke"


class Aircraft(Order):
    """An order to fly off an aircraft. With no target she keeps it aboard."""

    target: str | None = None

    @property
    def kind(self) -> str:
        return "aircraft"

    @property
    def hold(self) -> bool:
        return self.target is None

    @property
    def spelled(self) -> str:
        return f"launch aircraft at {spoken(self.target)}" if self.target else "hold aircraft"


class Searchlight(Order):
    """An order to hold a searchlight on a contact for one turn. With no target it stays dark."""

    target: str | None = None

    @property
    def kind(self) -> str:
        return "searchlight"

    @property
    def hold(self) -> bool:
        return self.target is None

    @property
    def spelled(self) -> str:
        return f"searchlight on {spoken(self.target)}" if self.target else "hold searchlight"


class StarShell(Order):
    """An order to light a place, or where a contact is bound. With neither she fires none."""

    target: str | None = None
    bearing: float | None = None
    yards: int = 0

    @property
    def kind(self) -> str:
        return "star shell"

    @property
    def hold(self) -> bool:
        return self.target is None and self.bearing is None

    @property
    def spelled(self) -> str:
        if self.hold:
            return "hold star shell"
        told = f"star shell {_arrow(self.target, self.bearing)}"
        return told if self.target else f"{told} {_estimate(self.yards)}"


PrattOrder = Helm | Speed | Fire | Torpedoes | Smoke | Aircraft | Searchlight | StarShell | Cable | Intent


def _estimate(yards: int) -> str:
    return f"{yards} yds" if yards < SHORTEST_BARE_ESTIMATE else str(yards)


def _arrow(target: str | None, bearing: float | None) -> str:
    return f"at {spoken(target)}" if target else f"bearing {three_figures(bearing or 0)}"


@dataclass(slots=True)
class ShipOrders:
    """One ship's orders for a turn."""

    helm: Helm | None = None
    speed: Speed | None = None
    fire: dict[Mount, Fire] = field(default_factory=dict)
    torpedoes: Torpedoes | None = None
    smoke: bool = False
    aircraft: str | None = None  # the enemy that it is to watch
    searchlight: str | None = None  # likewise
    star_shell: StarShell | None = None
    cable: Cable | None = None

    def mounts(self, warship: Warship) -> list[Mount]:
        """Her batteries, with the main one in halves if its fire is divided."""
        divided = not self.fire.keys().isdisjoint(GROUPS)
        return [m for name in warship.batteries for m in (GROUPS if divided and name == "main" else [name])]


def by_ship(ships: Iterable[str], orders: Iterable[PrattOrder]) -> dict[str, ShipOrders]:
    """Group the orders by ship. Those to any ship but these are dropped."""
    found = {ship: ShipOrders() for ship in ships}
    for order in orders:
        if (sheet := found.get(order.ship)) is None:
            continue
        if isinstance(order, Helm):
            sheet.helm = order
        elif isinstance(order, Speed):
            sheet.speed = order
        elif isinstance(order, Fire):
            others = {mount: o for mount, o in sheet.fire.items() if o.battery != order.battery}
            sheet.fire = others | {half.mount: half for half in order.halves}
        elif isinstance(order, Torpedoes):
            sheet.torpedoes = order
        elif isinstance(order, Smoke):
            sheet.smoke = not order.hold
        elif isinstance(order, Aircraft):
            sheet.aircraft = order.target
        elif isinstance(order, Searchlight):
            sheet.searchlight = order.target
        elif isinstance(order, StarShell):
            sheet.star_shell = order
        elif isinstance(order, Cable):
            sheet.cable = order
    return found
