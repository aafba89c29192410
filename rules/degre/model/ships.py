"""A ship as a scenario gives her, as any side sees her, and as her own side knows her."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field

from rules.core.entries import Heading, ShipEntry
from rules.core.land import CoastTable
from rules.core.view import KnownShip
from rules.degre.model.grid import Square, read_square, square_name
from rules.degre.model.tables import BroadsideDice, HullPoints, Mobility
from rules.degre.model.vocabulary import EIGHT_POINTS
from rules.orders.words import words_of

_CLASSES = {
    **dict.fromkeys(("ship of the line", "ship of line", "sol", "line"), "ship of the line"),
    **dict.fromkeys(("sloop", "sloop of war"), "sloop"),
    "frigate": "frigate",
}


def _class(given: object) -> str:
    known = _CLASSES.get(" ".join(words_of(str(given))))
    if known is None:
        raise ValueError('expected "ship of the line", "frigate" or "sloop"')
    return known


def _square(given: object) -> str:
    square = read_square(str(given))
    if square is None:
        raise ValueError('expected a square such as "F3"')
    return square_name(square)


def _grid_heading(heading: float) -> float:
    if heading % 45:
        raise ValueError(f"expected {EIGHT_POINTS}")
    return heading


class DeGreShip(ShipEntry):
    rate: Annotated[Literal["ship of the line", "frigate", "sloop"], BeforeValidator(_class)] = Field(
        alias="class", description="ship of the line, frigate or sloop"
    )
    at: Annotated[str, BeforeValidator(_square)] = Field(description="Her square, such as F3")
    heading: Annotated[Heading, AfterValidator(_grid_heading)] = Field(description=EIGHT_POINTS)
    dice: BroadsideDice | None = Field(None, description="Dice in a full broadside, if not her class's")
    hull: HullPoints | None = Field(None, description="Hits that make her strike, if not her class's")
    mobility: Mobility | None = Field(None, description="Her mobility factor in squares, if not her class's")

    @property
    def is_large(self) -> bool:
        return self.rate == "ship of the line"

    def usual_draught(self, table: CoastTable) -> float:
        return float(dict(dict(table)["draughts"])[self.rate.replace(" ", "_")])

    def as_enemies_know_her(self) -> Self:
        return super().as_enemies_know_her().model_copy(update={"at": "A1", "heading": 0.0})

    @property
    def listed_at(self) -> Square:
        return self.square

    @property
    def square(self) -> Square:
        square = read_square(self.at)
        assert square is not None
        return square


class Ship(KnownShip):
    """What a contact shows."""

    side: str
    at: Square
    heading: int
    hull: int  # what is left
    speed: int | None = None  # the squares last ordered, which she holds (C3); None for all that she can make


class ShipState(Ship):
    """All about her. A field that is added here is known to her own side alone."""
