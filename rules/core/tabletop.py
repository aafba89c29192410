"""What a game must offer to umpire model ships at a real table, where the players move and measure."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import code, escape_markdown, tidy
from rules.core.printed import PrintedCard
from rules.core.scenario import Scenario
from rules.dice.rolls import Dice
from rules.sea.geometry import whole
from rules.sea.wind import shift_wind

_FIGURE = r"([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]{1,6})(?:[.,]([0-9]{1,2}))? ?(k)?"

ShipT = TypeVar("ShipT", bound=Model)
_ScenarioT = TypeVar("_ScenarioT", bound=Scenario, contravariant=True)


class TableAction(Model):
    """One thing that the players report: a shot, some hits, or a step in boarding."""

    ship: str
    target: str
    range: str = ""  # as typed, unless it was measured: then in the game's own unit
    marks: tuple[str, ...] = ()  # of `TabletopUmpire.marks`
    hits: int = 0
    turrets: tuple[str, ...] = ()  # on which some of the hits fell
    boarding: str = ""  # one of `TabletopUmpire.boardings`, in place of a shot


class Turn(NamedTuple, Generic[ShipT]):
    """A turn so far. Fire is simultaneous, so it is reckoned afresh from its start with each new action."""

    ships: Mapping[str, ShipT]  # as it began
    weather: str
    actions: Sequence[TableAction]
    told: int  # how many of the actions the players have had their answer to


class TabletopUmpire(Protocol[_ScenarioT, ShipT]):
    """Reckons one game at a real table. Each `tabletop/umpire.py` has one, as `UMPIRE`.

    Its scenario may have a single side.
    """

    ship_state: type[ShipT]
    counts_hits: bool  # whether the players find the hits, and not the dice
    range_label: str
    range_unit: str  # "yard" or "square"

    def unhurt(self, scenario: _ScenarioT, name: str, /) -> ShipT: ...

    def marks(self, scenario: _ScenarioT, /) -> dict[str, str]:
        """List what may be said of a shot under these options, each with its label."""

    def boardings(self, scenario: _ScenarioT, /) -> dict[str, str]: ...

    def in_units(self, length: float, action: TableAction, /) -> float:
        """Give the range of a shot that was measured as so many yards, or sides of a square."""

    def opens_turn(self, scenario: _ScenarioT, action: TableAction, turn: Turn[ShipT], /) -> bool:
        """Say whether an action could not be part of the turn so far."""

    def doubt(
        self, scenario: _ScenarioT, action: TableAction, turn: Turn[ShipT], now: Mapping[str, ShipT], /
    ) -> str:
        """Say why the players must be asked the turn of an action that would fit this one, or nothing."""

    def shift_wind(self, scenario: _ScenarioT, wind: float, dice: Dice, /) -> tuple[float, str]:
        """Roll for a shift, and return the new wind with a line to tell it."""

    def play(
        self, scenario: _ScenarioT, turn: Turn[ShipT], dice: Dice, /
    ) -> tuple[dict[str, ShipT], list[str]]:
        """Return the ships as the turn leaves them, and what is new in lines of Markdown. Raises `Refusal`."""

    def next_weather(self, scenario: _ScenarioT, weather: str, dice: Dice | None, /) -> tuple[str, str]:
        """Return the next turn's weather and a line to tell it. With no dice, the first turn's."""

    def condition(self, scenario: _ScenarioT, ship: ShipT, /) -> str: ...

    def printed(self, scenario: _ScenarioT, name: str, /) -> PrintedCard: ...


AnyTabletopUmpire = TabletopUmpire[Any, Any]


class GunsOnly:
    """The part of `TabletopUmpire` for a game with no boarding and no weather."""

    def boardings(self, scenario: Scenario, /) -> dict[str, str]:
        return {}

    def next_weather(self, scenario: Scenario, weather: str, dice: Dice | None, /) -> tuple[str, str]:
        return "", ""

    def shift_wind(self, scenario: Scenario, wind: float, dice: Dice, /) -> tuple[float, str]:
        return de_gres_shift(wind, dice)


def de_gres_shift(wind: float, dice: Dice) -> tuple[float, str]:
    shift = shift_wind(wind, dice)
    return shift.new, f"**Wind shift.** The d6 shows {shift.told()}"


def late_reply(action: TableAction, earlier: Sequence[TableAction], *, struck: bool) -> str:
    """Doubt the fire of a ship that has struck, unless it answers the very last entry."""
    if not struck or action.boarding or earlier[-1].target == action.ship:
        return ""
    return f"{escape_markdown(action.ship)} struck in this turn. She may reply in it, but cannot fire in the next."


class OutOfTheFight(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(f"{escape_markdown(name)} was out of the fight before this turn began.")


def read_distance(text: str, units: str) -> int | None:
    """Read `52`, `12,000 yd` or `12.5k`, to the nearest whole one. `units` is a pattern."""
    found = re.fullmatch(rf"{_FIGURE} ?(?:{units})?\.?", tidy(text[:40]).lower())
    if found is None:
        return None
    return whole(float(f"{re.sub('[, ]', '', found[1])}.{found[2] or 0}") * (1000 if found[3] else 1))


def figures_refused(name: str, error: ValidationError, model: type[Model]) -> Refusal:
    """Tell what is wrong with the figures that a command gave a ship."""
    return Refusal("\n".join(f"{escape_markdown(name)}: {_fault(fault, model)}." for fault in error.errors()))


def _fault(fault: ErrorDetails, model: type[Model]) -> str:
    field = str(fault["loc"][0]) if fault["loc"] else ""
    if fault["type"] == "missing":
        return f"{code(field)} is needed"
    if fault["type"] == "extra_forbidden":
        near = get_close_matches(field, model.model_fields, n=1)
        return f"{code(field)} is not one of a ship's figures" + (f"; try {code(near[0])}" if near else "")
    reason = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    reason = " ".join(code(word) if "_" in word else escape_markdown(word) for word in reason.split())
    if field:
        return f"{code(field)} {reason}" if reason.startswith("should") else f"{code(field)}: {reason}"
    return reason
