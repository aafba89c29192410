"""What a scenario is played for: its objectives (C10), its par (C9), and what really happened."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from rules.base.model import Model
from rules.base.text import listed
from rules.core.entries import FARTHEST, MOST_SHIPS, Name, SideEntry, Yards
from rules.orders.names import name_key
from rules.orders.words import words_of
from rules.sea.compass import read_point

_PAIR = TypeAdapter(tuple[Yards, Yards])


class History(Model):
    """What really happened, shown beside the players' result."""

    outcome: Annotated[str, Field(max_length=600)]
    winner: Name | None = None
    minutes: Annotated[int, Field(gt=0, le=10_000)] | None = None
    losses: dict[Name, Annotated[float, Field(ge=0, le=1)]] = {}  # each ship's share, as `simulate` has it


class Par(Model):
    """What the sides make of a scenario between equal captains (C9), in points."""

    margin: Annotated[dict[Name, Annotated[float, Field(ge=-100, le=100)]], Field(min_length=1)]
    harm: dict[Name, Annotated[float, Field(ge=0, le=100)]] = {}  # the least that wins on par


def _edge(given: object) -> str:
    bearing = read_point(given) if isinstance(given, str) else None
    if bearing is None or bearing % 90:
        raise ValueError('expected "N", "E", "S" or "W"')
    return "NESW"[int(bearing) // 90]


def _place(given: object) -> tuple[float, float] | str:
    if isinstance(given, str):
        return given.strip().upper()
    try:
        return _PAIR.validate_python(given)
    except ValidationError:
        raise ValueError(
            'expected yards east and north, such as [400, -100], or a square such as "F3"'
        ) from None


class Objective(Model):
    """A way for one side to win at once (C10)."""

    side: Name
    goal: Annotated[
        Literal["escape", "take", "survive", "reach"], BeforeValidator(lambda g: str(g).strip().lower())
    ]
    ships: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MOST_SHIPS)]
    edge: Annotated[str, BeforeValidator(_edge)] | None = None
    until: Annotated[int, Field(ge=1)] | None = None
    place: Annotated[tuple[float, float] | str, BeforeValidator(_place)] | None = None
    name: Name | None = None  # of the place
    within: Annotated[float, Field(gt=0, le=FARTHEST)] | None = None  # of the place
    at_least: Annotated[int, Field(ge=1)] | None = None

    @property
    def needed(self) -> int:
        return self.at_least or len(self.ships)

    def is_met(self, ships: int, turn: int) -> bool:
        """Tell whether it is met as this turn ends, when so many of its ships count."""
        return ships >= self.needed and turn >= (self.until or 0)

    @model_validator(mode="after")
    def _suits_its_goal(self) -> Self:
        for key, goal in (("edge", "escape"), ("until", "survive"), ("place", "reach")):
            if (getattr(self, key) is None) == (self.goal == goal):
                raise ValueError(f'expected `{key}` if the goal is "{goal}", and only then')
        if (self.name or self.within) and self.goal != "reach":
            raise ValueError('expected `name` and `within` only if the goal is "reach"')
        if self.needed > len(self.ships):
            raise ValueError(f"expected `at_least` to be at most {len(self.ships)}, the ships that it lists")
        return self


def one_of(names: Iterable[str], given: str, what: str) -> str:
    """The name as the scenario spells it."""
    known = {name_key(words_of(name)): name for name in names}
    if (key := name_key(words_of(given))) not in known:
        raise ValueError(f"{given} is not {what}; expected {listed(known.values(), 'or', 8)}")
    return known[key]


def among(sides: Sequence[SideEntry], objective: Objective) -> Objective:
    side, own = one_of((s.name for s in sides), objective.side, "a side"), objective.goal != "take"
    suited = [ship.name for s in sides if (s.name == side) == own for ship in s.ships]
    what = f"{'a ship' if own else 'an enemy'} of {side}"
    ships = tuple(one_of(suited, name, what) for name in objective.ships)
    if len(set(ships)) < len(ships):
        raise ValueError(f"an objective of {side} lists a ship twice; expected each once")
    return objective.model_copy(update={"side": side, "ships": ships})
