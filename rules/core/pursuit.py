"""How the computer pursues an objective (C10). Each game supplies the helm orders."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import ClassVar, Generic, TypeVar

from rules.base.text import count
from rules.core.view import AnyView
from rules.orders.names import spoken
from rules.sea.edge import to_edge
from rules.sea.geometry import Point, stable_round, whole

_ViewT = TypeVar("_ViewT", bound=AnyView)

OUTWARD = {"N": 0, "E": 90, "S": 180, "W": 270}


def progress(place: Point, edge: str) -> float:
    """How far a place lies towards an edge."""
    return {"N": place[1], "E": place[0], "S": -place[1], "W": -place[0]}[edge]


class Pursuit(ABC, Generic[_ViewT]):
    """Made from one side's view, for its own fighting ships."""

    unit: ClassVar[str] = "yard"

    def __init__(self, view: _ViewT) -> None:
        self.view = view

    @abstractmethod
    def gunshot(self, ship: str, /) -> float:
        """Give the farthest range at which she fights with effect."""

    @abstractmethod
    def make_for(self, ship: str, edge: str, /) -> str:
        """Give the helm and speed that will take her off the sea by that edge, or "" if none can be given."""

    def head_off(self, ship: str, runner: str, edge: str, /) -> str:
        """Give the helm against an enemy that is bound for that edge, or "" if her captain's will serve."""
        return f"close with {spoken(runner)}" if self.gunshots(ship)[runner] > 1 else ""

    def sheer_off(self, ship: str, /) -> str:
        """Give the helm that takes her out of a danger that comes with a new contact, or "" if there is none."""
        return ""

    def gunshots(self, ship: str, /) -> dict[str, float]:
        """Say how many gunshots off each enemy seems."""
        enemies, here, gunshot = self.view.enemies, self.view.place(ship), self.gunshot(ship)
        return {
            name: stable_round(enemies.measure(here, at) / gunshot) for name, at in enemies.places.items()
        }

    def to_go(self, ship: str, edge: str, /) -> str:
        """Give her distance from that edge, such as "430 yards", or "" if it may not be told."""
        sea = self.view.waters.edge
        return count(whole(to_edge(sea, self.view.charted(ship), edge)), self.unit) if sea else ""

    def facing(self, enemies: Collection[str], /) -> _ViewT:
        """Give the view with no enemies but these, for a captain who is to mind no others."""
        contacts = tuple(
            ship
            if ship.name in enemies or ship.fate != "fighting"
            else ship.model_copy(update={"fate": "sunk"})
            for ship in self.view.contacts
        )
        return self.view.but(contacts=contacts)
