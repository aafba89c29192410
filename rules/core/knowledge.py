"""What one side knows of the other ships at night or in fog, and the names by which it knows them (C11).

A ship that is not identified never enters a view. In her place goes a stand-in that is made from public figures
alone, so the code that tells, draws and plans cannot give her away.
"""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from rules.base.model import Model
from rules.core.entries import ShipEntry
from rules.core.scenario import Scenario
from rules.core.sight import CHANNEL, Contact, Log
from rules.core.state import State
from rules.orders.order import Order
from rules.sea.geometry import Point, bearing_to

_ScenarioT = TypeVar("_ScenarioT", bound=Scenario)
_StateT = TypeVar("_StateT", bound=State)
_ModelT = TypeVar("_ModelT", bound=Model)

# It makes an unhurt ship of this scenario, with that name, place (as a scene has it) and heading in degrees.
StandIn = Callable[[Any, str, Point, float], Any]
_NAMING_FIELDS = ("target", "targets", "mark", "leader")  # of orders


class Report(Model):
    """A contact as its side is told of it."""

    name: str  # her own once she is identified, and until then her label
    label: str
    identified: bool
    large: bool
    at: tuple[int, int]  # as a scene has it
    was: tuple[int, int] | None = None  # a turn earlier, if she was held then
    found: int  # the turn that awaited orders when she was sighted
    named: int | None  # and when she was identified
    seen: int  # and when she was last seen
    held: bool


class Knowledge(Generic[_ScenarioT]):
    """One side's knowledge, or with no side the channel's. Without `[visibility]` it knows every ship."""

    def __init__(self, scenario: _ScenarioT, state: State, side: str | None) -> None:
        self.state, self.side, self.ours = state, side, set(scenario.ships_of(side))
        self.limited = scenario.visibility is not None
        self.log = state.logs.get(side or CHANNEL, Log())
        # The channel has no use for labels, which differ from side to side.
        self._contacts = [contact for contact in self.log.contacts if side or contact.identified]
        self.held = {c.ship: c for c in self._contacts if c.seen == state.turn or c.gone}
        self._lately = {c.ship: c for c in self._contacts if c.seen == state.turn - 1} | self.held
        self._large = {c.ship: scenario.entry_of[c.ship].is_large for c in self._contacts}
        self.scenario = self._with_stand_ins(scenario.known_to(side))

    def identified(self, ship: str) -> bool:
        """Tell whether the side knows her now for what she is."""
        return not self.limited or ship in self.ours or (ship in self.held and self.held[ship].identified)

    def name(self, ship: str) -> str | None:
        """Give the name or label by which the side knows her now, or None if she is not in sight."""
        return ship if self.identified(ship) else self.held[ship].label if ship in self.held else None

    def name_lately(self, ship: str) -> str | None:
        """Give her name as `name` does, or else as it was when the last turn opened. Events go by this."""
        return self.name(ship) or (_name_of(self._lately[ship]) if ship in self._lately else None)

    def reports(self) -> tuple[Report, ...]:
        return tuple(
            Report.taken_from(
                one, name=_name_of(one), large=self._large[one.ship], held=self.held.get(one.ship) is one
            )
            for one in self._contacts
        )

    def contacts(self, contact: type[_ModelT], stand_in: StandIn) -> tuple[_ModelT, ...]:
        """List every other ship: as a contact shows her if she is identified, and else as a stand-in."""
        ships = {s.name: s for s in self.state.ships if s.name not in self.ours and self.identified(s.name)}
        fates, last_seen = (
            {s.name: s.fate for s in self.state.ships},
            {_name_of(c): c for c in self._contacts},
        )
        for name in self.scenario.side_of.keys() - self.ours - ships.keys():
            seen = last_seen.get(name)
            at, heading = (seen.at, _course_made_good(seen)) if seen else ((0, 0), 0.0)
            fate = fates[seen.ship] if seen and self.held.get(seen.ship) is seen else "unseen"
            ships[name] = stand_in(self.scenario, name, at, heading).model_copy(update={"fate": fate})
        return tuple(contact.taken_from(ships[name]) for name in sorted(ships))

    def _with_stand_ins(self, known: _ScenarioT) -> _ScenarioT:
        """Enter each label in the scenario as a middling enemy of her size, under the first enemy's flag."""
        if not (strangers := [contact for contact in self._contacts if not contact.identified]):
            return known
        enemies = [ship for side in known.sides if side.name != self.side for ship in side.ships]
        like = {large: _middling(enemies, large) for large in set(self._large.values())}
        entries = [like[self._large[c.ship]].model_copy(update={"name": c.label}) for c in strangers]
        flag = next(side for side in known.sides if side.name != self.side)
        joined = flag.model_copy(update={"ships": [*flag.ships, *entries]})
        return known.taken_from(known, sides=[joined if side is flag else side for side in known.sides])


def on_a_clear_day(scenario: _ScenarioT, state: _StateT) -> tuple[_ScenarioT, _StateT]:
    """Lift the night or fog from a position, so that a view of it shows every ship. It is for the replay."""
    return scenario.taken_from(scenario, visibility=None), state.model_copy(update={"logs": {}})


def true_names(state: State, side: str) -> dict[str, str]:
    """Give the ship that each of a side's labels stands for."""
    return {contact.label: contact.ship for contact in state.logs.get(side, Log()).held(state.turn).values()}


def named_in(order: Order) -> list[str]:
    """List the other ships that an order speaks of."""
    fields = filter(None, (getattr(order, field, None) for field in _NAMING_FIELDS))
    names = [name for named in fields for name in ([named] if isinstance(named, str) else named)]
    return names + [name for part in _parts(order).values() for name in named_in(part)]


def _parts(order: Order) -> dict[str, Order]:
    """Find the orders within an order, as when a battery divides its fire."""
    return {field: part for field, part in vars(order).items() if isinstance(part, Order)}


def renamed(order: Order, names: dict[str, str]) -> Order:
    """Change the names of the other ships that an order speaks of."""
    if not names:
        return order
    changes: dict[str, object] = {field: renamed(part, names) for field, part in _parts(order).items()}
    for field in _NAMING_FIELDS:
        if isinstance(named := getattr(order, field, None), str):
            changes[field] = names.get(named, named)
        elif named:
            changes[field] = tuple(names.get(name, name) for name in named)
    return order.model_copy(update=changes)


def in_known_order(events: Iterable[_ModelT]) -> tuple[_ModelT, ...]:
    """Sort the events that a side witnessed, since their true order is that of the ships' true names."""
    return tuple(sorted(events, key=lambda event: event.model_dump_json()))


def _name_of(contact: Contact) -> str:
    return contact.ship if contact.identified else contact.label


def _course_made_good(contact: Contact) -> float:
    return bearing_to(contact.was, contact.at) if contact.was else 0.0


def _middling(ships: list[ShipEntry], large: bool) -> ShipEntry:
    alike = [ship for ship in ships if ship.is_large == large]
    return alike[len(alike) // 2]
