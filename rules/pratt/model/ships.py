"""A ship's figures as a scenario gives them, and her points value (P1)."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from rules.base.model import Model
from rules.core.entries import Heading, ShipEntry, Yards
from rules.sea.geometry import whole

MOST_GUNS = 40
MOST_TUBES = 60
LARGE = 3000  # tons, from which a contact is reported as large
_TURRET = re.compile(r"([1-9][0-9]?)([FMA])")

_Calibre = Annotated[float, Field(ge=0, le=24)]
_Guns = Annotated[int, Field(ge=0, le=MOST_GUNS)]
_Pounds = Annotated[float, Field(ge=0.1, le=10_000)]
_Range = Annotated[int, Field(ge=1000, le=60_000)]
_Armour = Annotated[float, Field(ge=0, le=40)]


def _turrets(given: str) -> str:
    mounts = given.upper().replace(",", " ").split()
    if not all(map(_TURRET.fullmatch, mounts)):
        raise ValueError('expected the guns in each turret and F, M or A for its place, as in "3F 3F 3A"')
    return " ".join(mounts)


class Figures(Model):
    main_calibre: _Calibre = Field(0, description="Bore of the main guns, in inches")
    main_guns: _Guns = Field(0, description="Barrels in the main battery")
    main_shell_lb: _Pounds | None = Field(None, description="Weight of a main shell, in pounds")
    main_range: _Range | None = Field(None, description="Longest range of the main guns, in yards")
    turrets: Annotated[str, Field(max_length=200), AfterValidator(_turrets)] | None = Field(
        None, description='Main guns in each turret, forward (F), midships (M) or aft (A): "3F 3F 3A"'
    )
    secondary_calibre: _Calibre = Field(0, description="Bore of the secondary guns, in inches")
    secondary_guns: _Guns = Field(0, description="Barrels in the secondary battery, both sides together")
    secondary_shell_lb: _Pounds | None = Field(None, description="Weight of a secondary shell, in pounds")
    secondary_range: _Range | None = Field(None, description="Longest range of the secondary guns, in yards")
    tubes: int = Field(0, ge=0, le=MOST_TUBES, description="Torpedo tubes")
    belt: _Armour = Field(0, description="Thickest belt armour, in inches")
    turret: _Armour = Field(0, description="Thickest main turret armour, in inches")
    deck: _Armour = Field(0, description="Thickest single deck, in inches")
    aircraft: int = Field(
        0, ge=0, le=200, description="Aircraft carried; they fly only with the option aircraft"
    )
    mines: int = Field(0, ge=0, le=2000, description="Mines carried; they count only for points")
    knots: float = Field(ge=1, le=60, description="Full speed")
    tons: float = Field(ge=10, le=1_000_000, description="Standard displacement")
    commercial: bool = Field(False, description="Built to commercial standards, and so takes double damage")
    length: float | None = Field(None, ge=5, le=600, description="Length of the real hull, in yards")
    beam: float | None = Field(None, ge=1, le=100, description="Width of the real hull, in yards")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        faults = []
        for battery, calibre, guns in (
            ("main", self.main_calibre, self.main_guns),
            ("secondary", self.secondary_calibre, self.secondary_guns),
        ):
            if guns and calibre < 0.1:
                faults.append(f"{battery}_guns is {guns}, so expected a {battery}_calibre in inches")
            if calibre and not guns:
                faults.append(f"{battery}_calibre is {calibre:g}, so expected a number of {battery}_guns")
        mounted = sum(guns for guns, _ in self.mounts)
        if mounted != self.main_guns:
            faults.append(f"turrets holds {mounted} guns; expected the {self.main_guns} of main_guns")
        if self.length and self.beam and self.beam > self.length:
            faults.append("expected beam to be no more than length")
        if faults:
            raise ValueError("; ".join(faults))
        return self

    @property
    def mounts(self) -> list[tuple[int, str]]:
        """The guns in each turret and its place. Unless given, up to two at each end and the rest between."""
        if self.turrets:
            return [(int(guns), place) for guns, place in _TURRET.findall(self.turrets)]
        guns = self.main_guns
        size = 3 if guns >= 9 and guns % 3 == 0 else 2 if guns >= 4 and guns % 2 == 0 else 1
        number = guns // size
        forward, aft = min(2, (number + 1) // 2), min(2, number // 2)
        return [(size, place) for place in "F" * forward + "M" * (number - forward - aft) + "A" * aft]

    @property
    def terms(self) -> list[tuple[str, str, float]]:
        """What goes into the formula's first bracket: what it is, a format for its working, and its value."""
        main, secondary = self.main_calibre, self.secondary_calibre
        terms = [
            ("main guns", "{main_calibre:g}² × {main_guns}", main**2 * self.main_guns),
            (
                "secondary guns",
                "{secondary_calibre:g}² × {secondary_guns}",
                secondary**2 * self.secondary_guns,
            ),
            ("tubes", "10 × {tubes}", 10 * self.tubes),
            ("belt", "10 × {belt:g}²", 10 * self.belt**2),
            ("turret", "10 × {turret:g}²", 10 * self.turret**2),
            ("deck", "10 × {deck:g}²", 10 * self.deck**2),
            ("aircraft", "25 × {aircraft}", 25 * self.aircraft),
            ("mines", "1 × {mines}", self.mines),
        ]
        return [term for term in terms if term[2]]

    @property
    def points_value(self) -> int:
        return whole(sum(value for _, _, value in self.terms) * (self.knots / 2 + 10) + self.tons)


class PrattShip(Figures, ShipEntry):
    at: tuple[Yards, Yards] = Field(description="Where she starts, in yards east and north")
    heading: Heading = Field(description="Her course at the start, in degrees or as a compass point")
    speed: float | None = Field(None, ge=0, le=60, description="Knots at the start; else 3/4 of full speed")
    radar: _Range | None = Field(
        None, description="Yards within which she finds contacts, whatever the light"
    )

    @model_validator(mode="before")
    @classmethod
    def _a_battery_needs_no_speed(cls, given: Any) -> Any:
        return {"knots": 1} | given if isinstance(given, dict) and given.get("shore") else given

    @property
    def is_large(self) -> bool:
        return self.tons >= LARGE

    def as_enemies_know_her(self) -> Self:
        return super().as_enemies_know_her().model_copy(update={"at": (0, 0), "heading": 0, "speed": None})

    @model_validator(mode="after")
    def _within_her_speed(self) -> Self:
        if self.speed is not None and self.speed > self.knots:
            raise ValueError(f"speed is {self.speed:g}; expected at most her {self.knots:g} knots")
        return self
