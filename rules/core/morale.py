"""The table of the option `morale`, and a check of a fleet's nerve."""

from typing import Annotated

from pydantic import Field

from rules.base.model import Model


class MoraleTable(Model):
    shaken_at: Annotated[float, Field(gt=0, le=1)]  # the share of its strength that a side has lost
    holds_on: Annotated[int, Field(ge=1, le=7)]  # on a d6


class NerveCheck(Model):
    side: str
    die: int
    needed: int

    @property
    def holds(self) -> bool:
        return self.die >= self.needed
