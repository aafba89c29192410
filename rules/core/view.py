"""One side's picture of a battle: its own ships, its contacts, the waters, and the events that it witnessed.

Everything that a player or a computer captain is shown is made from a view. A view is built by listing what
may be known, so a new field of a state stays secret until a game lists it.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import dist
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from pydantic import Field

from rules.base.model import Model
from rules.core.fate import Fate
from rules.core.knowledge import Knowledge, Report, StandIn
from rules.core.land import Hold
from rules.core.morale import NerveCheck
from rules.core.scenario import Scenario
from rules.core.sight import Gunfire, Swept
from rules.core.victory import Outcome
from rules.orders.intent import yards_spelled
from rules.orders.names import Names, names_of
from rules.sea.geometry import Box, Point, whole
from rules.sea.neighbours import Neighbours


class KnownShip(Model):
    """What any side knows of a ship that it can see.

    A game's `Ship` adds its figures, and is thus the list of what a contact shows. Its `ShipState` adds to that
    whatever only her own side knows.
    """

    name: str
    fate: Fate = "fighting"
    hold: Hold = "free"
    cable_cut: bool = False

    @property
    def is_held(self) -> bool:
        return self.hold != "free"

    @property
    def at_anchor(self) -> bool:
        return self.hold in ("anchored", "weighing")

    @property
    def is_aground(self) -> bool:
        return self.hold in ("aground", "touched")


class Waters(Model):
    """The sea as every side knows it. A game with weather adds its wind."""

    edge: Box | None  # as a scene has it; None on an endless sea


ScenarioT = TypeVar("ScenarioT", bound=Scenario)
OwnT = TypeVar("OwnT", bound=KnownShip)
ContactT = TypeVar("ContactT", bound=KnownShip)
_EventT = TypeVar("_EventT")


def still_fighting(ships: Iterable[OwnT]) -> dict[str, OwnT]:
    return {ship.name: ship for ship in ships if ship.fate == "fighting"}


class View(Model, Generic[ScenarioT, OwnT, ContactT]):
    """What one side knows, or with no side what the channel knows."""

    arrives_within: ClassVar[int] = 0  # of the place to which she is sent (C8)

    scenario: ScenarioT = Field(exclude=True)
    side: str | None = Field(exclude=True)
    turn: int
    outcome: Outcome | None
    ships: tuple[OwnT, ...]  # the side's own, afloat or not
    contacts: tuple[ContactT, ...]  # every other ship, or a stand-in for one that is not identified
    waters: Waters
    events: Sequence[Any]
    sighted: tuple[Report, ...] = ()  # under `[visibility]`, the contacts that it holds or has lost
    gunfire: tuple[Gunfire, ...] = ()
    swept: tuple[Swept, ...] = ()  # where its ships have looked
    nerve: tuple[NerveCheck, ...] = ()
    # Whether it holds any contact, though the channel is told of none that is not identified.
    in_touch: bool = False

    @classmethod
    def of(
        cls, known: Knowledge[ScenarioT], contact: type[ContactT], stand_in: StandIn, **figures: Any
    ) -> Self:
        """Build a side's view, with the fields of `contact` for each other ship, and the game's own `figures`."""
        listed: dict[str, Any] = {
            "scenario": known.scenario,
            "side": known.side,
            "turn": known.state.turn,
            "outcome": known.state.outcome,
            "ships": tuple(ship for ship in known.state.ships if ship.name in known.ours),
            "contacts": known.contacts(contact, stand_in),
            "sighted": known.reports(),
            "gunfire": known.log.gunfire,
            "swept": known.log.swept,
            # Under `[visibility]`, even that a side must check would tell it that the enemy has lost less.
            "nerve": tuple(
                check
                for check in known.state.nerve
                if not known.limited or known.state.outcome or (check.side == known.side and not check.holds)
            ),
            "in_touch": any(contact.seen == known.state.turn for contact in known.log.contacts),
        }
        # Validation would run the scenario's own checks again.
        return cast(Self, cls.model_construct(**listed | figures))

    @abstractmethod
    def place(self, ship: str, /) -> Point:
        """Say where the side takes a fighting ship to be, in the game's own units."""

    def is_at(self, ship: str, place: tuple[int, int], /) -> bool:
        """Tell whether a ship that was sent to this place is there (C8)."""
        return dist(self.place(ship), place) <= self.arrives_within

    def charted(self, ship: str, /) -> Point:
        """Give her `place` as a scene has it, with x east and y north."""
        return self.place(ship)

    def spelled(self, at: Point, /) -> str:
        """Write a place that a scene has, as `go to` takes it."""
        return yards_spelled(whole(at[0]), whole(at[1]))

    @property
    def is_measured(self) -> bool:
        """Whether a captain may be told an enemy's place in figures."""
        return True

    @property
    def is_dark_channel(self) -> bool:
        """Whether this is the channel's view at night or in fog, which holds only what every side sees."""
        return self.side is None and self.scenario.visibility is not None

    @abstractmethod
    def published(self) -> Model:
        """Give the channel's view the shape that it has in a game's record."""

    def but(self, **changes: Any) -> Self:
        return self.taken_from(self, **changes)

    def happened(self, kind: type[_EventT]) -> list[_EventT]:
        return [event for event in self.events if type(event) is kind]

    @cached_property
    def known(self) -> dict[str, ContactT]:
        """Every ship that the side knows of, its own among them, in the order of their names."""
        ships = cast(list[ContactT], [*self.ships, *self.contacts])
        return {ship.name: ship for ship in sorted(ships, key=lambda ship: ship.name)}

    @cached_property
    def fighting(self) -> dict[str, ContactT]:
        return still_fighting(self.known.values())

    @cached_property
    def own(self) -> dict[str, OwnT]:
        """The side's fighting ships."""
        return still_fighting(self.ships)

    @cached_property
    def unidentified(self) -> dict[str, Report]:
        """The labels of ships that were never identified. Only their places and sizes are known, not their figures."""
        return {report.name: report for report in self.sighted if not report.identified}

    @cached_property
    def plain(self) -> dict[str, ContactT]:
        """The fighting ships whose headings and figures are known: all but mere contacts (C11)."""
        return {name: ship for name, ship in self.fighting.items() if name not in self.unidentified}

    @cached_property
    def by_letter(self) -> dict[str, str]:
        """The name that each label now stands for, by its letter as an order has it."""
        return {report.label.split()[1].lower(): report.name for report in self.sighted}

    @cached_property
    def marks(self) -> dict[str, Report]:
        """The contacts that have been lost from sight."""
        return {report.name: report for report in self.sighted if not report.held}

    @cached_property
    def flags(self) -> dict[str, str]:
        """The side of each fighting ship."""
        return {name: self.scenario.side_of[name] for name in self.fighting}

    @cached_property
    def enemies(self) -> Neighbours:
        """The contacts that still fight, by where they are taken to be."""
        return self.index(still_fighting(self.contacts))

    @cached_property
    def friends(self) -> Neighbours:
        return self.index(self.own)

    def index(self, ships: Iterable[str]) -> Neighbours:
        return Neighbours({name: self.place(name) for name in ships})

    @cached_property
    def names(self) -> Names:
        """An index of every ship's name."""
        return names_of(list(self.scenario.side_of))


AnyView = View[Any, Any, Any]


class PublishedState(Model):
    """`View.published` in a game whose record holds a whole state: the one that the channel could rebuild."""

    turn: int
    state: Any
