"""Which ships still fight, and taking a side out of the fight, for any game's state."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, Self, TypeVar

from rules.core.fate import Fate
from rules.core.scenario import Scenario


class _Copyable(Protocol):
    def model_copy(self, *, update: Mapping[str, Any]) -> Self: ...


class _Ship(_Copyable, Protocol):
    @property
    def name(self) -> str: ...

    @property
    def fate(self) -> Fate: ...


class _State(_Copyable, Protocol):
    @property
    def ships(self) -> Sequence[_Ship]: ...


_ShipT = TypeVar("_ShipT", bound=_Ship)
_StateT = TypeVar("_StateT", bound=_State)


def still_fighting(ships: Iterable[_ShipT]) -> dict[str, _ShipT]:
    return {ship.name: ship for ship in ships if ship.fate == "fighting"}


def strike(scenario: Scenario, state: _StateT, side: str, /) -> _StateT:
    """`Ruleset.strike`: the side resigns, and those of its ships that still fight strike."""
    ships = tuple(
        ship.model_copy(update={"fate": "struck"})
        if ship.fate == "fighting" and scenario.side_of[ship.name] == side
        else ship
        for ship in state.ships
    )
    return state.model_copy(update={"ships": ships})
