"""A scenario's `[visibility]`, and the house numbers for night and fog (C11)."""

import re
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.base.model import Model

Darkness = Literal["night", "fog"]
_Range = Annotated[int, Field(ge=1, le=100_000)]
_LABEL = re.compile(r"contact [a-z]{1,3}", re.IGNORECASE)
_SHARE_OF_THE_GAP = {"night": 0.7, "fog": 0.45}


def is_label(name: str) -> bool:
    """Tell whether a name is such as a contact is given. Under `[visibility]` no ship may have one."""
    return bool(_LABEL.fullmatch(name))


class Change(Model):
    turn: Annotated[int, Field(ge=2)] = Field(description="The first turn of the new range")
    range: _Range


class Visibility(Model):
    kind: Annotated[Darkness, BeforeValidator(lambda given: str(given).strip().lower())]
    range: _Range = Field(description="How far a ship is seen: yards, or squares on de Gre's grid")
    changes: Annotated[tuple[Change, ...], Field(max_length=20)] = ()

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if any(first.turn >= second.turn for first, second in pairwise(self.changes)):
            raise ValueError("expected `changes` in the order of their turns, with each turn once")
        return self

    def range_in(self, turn: int) -> int:
        return next((change.range for change in reversed(self.changes) if change.turn <= turn), self.range)


class SightTable(Model):
    """`[sight]` in each game's tables."""

    night: _Range  # the range of a scenario that is played at night though it was not written so
    fog: _Range
    identifies: Annotated[float, Field(gt=0, le=1)]  # the share of the range within which she is identified
    gunfire: Annotated[float, Field(ge=1, le=10)]  # times the range at which a ship's fire gives her away
    unidentified_fire: Annotated[float, Field(ge=0, le=1)]  # how well fire on a mere contact does
    hiding_turns: Annotated[int, Field(ge=1, le=100)]  # out of contact, after which a lead may not win

    def range_for(self, kind: Darkness, gap: float | None) -> int:
        """Choose a range, near the table's, at which fleets that start so far apart must look for each other."""
        usual = self.night if kind == "night" else self.fog
        suited = usual if gap is None else min(max(_SHARE_OF_THE_GAP[kind] * gap, 0.6 * usual), 1.5 * usual)
        return max(1, min(100_000, round(float(f"{suited:.2g}"))))
