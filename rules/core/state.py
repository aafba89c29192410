"""The whole truth about a battle. Display, order reading and captains may not import it: they get a `View`."""

from collections.abc import Sequence
from typing import Any, TypeVar

from rules.base.model import Model
from rules.core.fate import UNBEATEN
from rules.core.morale import NerveCheck
from rules.core.scenario import Scenario
from rules.core.sight import Log
from rules.core.victory import Outcome

_EventT = TypeVar("_EventT")
_StateT = TypeVar("_StateT", bound="State")


class State(Model):
    """The position between two turns, with the typed events of the turn that led to it.

    It is stored as JSON, so it keeps places and damage in integers, lists ships by name (C2), and does not
    grow as the game goes on.
    """

    turn: int  # the turn that awaits orders
    outcome: Outcome | None = None
    ships: Sequence[Any]  # each game narrows these two
    events: Sequence[Any] = ()
    logs: dict[str, Log] = {}  # under `[visibility]`, each side's and the channel's
    nerve: tuple[NerveCheck, ...] = ()  # the last turn's checks, under `morale`

    def happened(self, kind: type[_EventT]) -> list[_EventT]:
        return [event for event in self.events if type(event) is kind]


def strike(scenario: Scenario, state: _StateT, side: str, /) -> _StateT:
    """`Ruleset.strike`: the side resigns, and those of its ships that still fight strike."""
    ships = tuple(
        ship.model_copy(update={"fate": "struck"})
        if ship.fate in UNBEATEN and scenario.side_of[ship.name] == side
        else ship
        for ship in state.ships
    )
    return state.model_copy(update={"ships": ships})
