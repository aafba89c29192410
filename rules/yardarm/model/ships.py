"""A ship as a scenario gives her, the figures that the rules work out from that, and how she stands."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from rules.core.entries import Heading, ShipEntry, Yards
from rules.core.view import KnownShip
from rules.sea.collisions import Pose, Size
from rules.sea.compass import POINT
from rules.sea.geometry import stable_round, whole
from rules.yardarm.model.events import Place
from rules.yardarm.model.tables import Allowance, Gunnery, Resolve, RigSpeeds, Speed, Tables
from rules.yardarm.model.vocabulary import BRACKETS, Guns, Nation, Rig, ShipClass

LEAST_TONS, MOST_TONS, MOST_CREW = 5, 10_000, 5000
LARGE = 700  # tons, above which a contact is reported as large (C11)
_BATTERY = Size(24, 24)  # round, so that it looks the same from every side
_Pounds = Annotated[float, Field(ge=0, le=10_000)]
_Factor = Annotated[float, Field(ge=0, le=10_000)]


class YardarmShip(ShipEntry):
    nation: Nation = Field(description="Her flag, such as GB, US or FR; it sets her gunnery and resolve")
    ship_class: ShipClass | None = Field(
        None, alias="class", description="Frigate, razee, two-decker and ship of the line affect her defence"
    )
    built: Nation | None = Field(None, description="The builder's nation, where it differs from the flag")
    rig: Rig = Field("square", description="Square or fore-and-aft")
    tons: float = Field(ge=LEAST_TONS, le=MOST_TONS, description="Tonnage, by British measure")
    crew: int = Field(ge=1, le=MOST_CREW, description="Men on board")
    guns: Guns | None = Field(None, description="Her main armament: long or carronades")
    broadside_lb: _Pounds | None = Field(None, description="The weight of one broadside, in pounds")
    fire_factor: _Factor | None = Field(None, description="Her Fire Factor, in place of the one from weight")
    long_lb: _Pounds | None = Field(None, description="For separate Fire Factors: the long guns' broadside")
    carronade_lb: _Pounds | None = Field(None, description="For separate Fire Factors: the carronades'")
    long_factor: _Factor | None = Field(None, description="The long guns' Fire Factor, in place of long_lb")
    carronade_factor: _Factor | None = Field(None, description="The carronades', in place of carronade_lb")
    gunnery: Gunnery | None = Field(None, description="Her crew's skill, in place of her navy's; GB is 1.0")
    speeds: tuple[Speed, Speed, Speed, Speed] | None = Field(
        None, description="Yards a turn when beating, on a beam reach, on a quarter reach and running"
    )
    turning: Allowance | None = Field(None, description="Points that she may turn in a move")
    at: tuple[Yards, Yards] = Field(description="Yards east and north")
    heading: Heading | None = Field(None, description="A compass point or degrees; by default she is running")

    @property
    def is_large(self) -> bool:
        return self.tons > LARGE

    def as_enemies_know_her(self) -> Self:
        return super().as_enemies_know_her().model_copy(update={"at": (0, 0), "heading": None})

    @model_validator(mode="after")
    def _armed_one_way(self) -> Self:
        single = self.broadside_lb is not None or self.fire_factor is not None
        separate = {self.long_lb, self.carronade_lb, self.long_factor, self.carronade_factor} != {None}
        if single and separate:
            raise ValueError(
                f"{self.name} has both one broadside and separate long guns and carronades; "
                "expected one or the other"
            )
        if not separate and not (single and self.guns):
            raise ValueError(
                f"{self.name} needs her armament; expected guns with broadside_lb or fire_factor, "
                "or else long_lb and carronade_lb"
            )
        return self


class Ship(KnownShip):
    """What a contact shows."""

    x: int
    y: int
    heading: int  # in points
    falls_to: int = 1  # from the wind's eye she would swing clockwise (1) or the other way (-1)
    tacking: bool = False
    easy: bool = False
    damage: int = 0  # in hundredths
    points: int = 0
    speed_lost: int = 0  # per cent
    helm_lost: int = 0
    turns_away: int = 0
    high: bool = False  # whether she fires high (Y18)
    high_damage: int = 0  # in hundredths
    grappled: tuple[str, ...] = ()  # the enemies to which she is fast (Y20)
    fired: bool = False  # kept only under `first-broadside` (Y25)
    saved_for: int | None = None  # the bracket for which she saves her broadside

    @property
    def at(self) -> Place:
        return self.x, self.y

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.heading * POINT)


class ShipState(Ship):
    """All about her. A field that is added here is known to her own side alone."""


class Battery(NamedTuple):
    guns: Guns
    factor: float
    modifiers: tuple[float, ...]
    pounds: float | None  # None where the scenario gives the factor itself


class Defense(NamedTuple):
    hundredths: int
    multiplier: float
    why: str

    @property
    def factor(self) -> float:
        return self.hundredths / 100


@dataclass(frozen=True, slots=True)
class Rating:
    """All about a ship that a battle cannot change."""

    name: str
    side: str
    entry: YardarmShip
    size: Size
    speeds: dict[str, int]
    turning: int
    gunnery: float
    batteries: tuple[Battery, ...]
    power: tuple[float, ...]  # an average full broadside in each bracket, and nothing out of range
    defense: Defense
    resolve: Resolve
    arc: int | None = None  # of a battery, in degrees to either side of its heading (C14)


def defense_of(tons: float, ship_class: str | None, builder: str) -> Defense:
    """Work out her Defense Factor (Y13). A big ship of no stated class is taken for a frigate."""
    frigate = ship_class in ("frigate", None)
    multiplier, why = 1.0, ""
    if ship_class in ("ship of the line", "razee", "two-decker"):
        multiplier, why = 2, f"a {ship_class}"
    elif frigate and builder == "US" and tons > 1200:
        multiplier, why = 2, "an American-built frigate of more than 1,200 tons"
    elif ship_class != "merchantman" and tons >= 1400:
        multiplier, why = 2, "a warship of 1,400 tons or more"
    elif frigate and builder == "FR" and tons >= 1200:
        multiplier, why = 1.8, "a French-built frigate of 1,200 tons or more"
    return Defense(whole(tons * multiplier * 100), multiplier, why)


def rate(ship: YardarmShip, side: str, tables: Tables) -> Rating:
    length = stable_round(tables.hull.length_factor * ship.tons ** (1 / 3))
    by_rig = tables.speeds.square if ship.rig == "square" else tables.speeds.fore_and_aft
    speeds = dict(zip(RigSpeeds.model_fields, ship.speeds, strict=True)) if ship.speeds else dict(by_rig)
    heavier_than = sum(ship.tons > limit for limit in tables.turning.up_to_tons)
    gunnery = tables.gunnery_of(ship.nation) if ship.gunnery is None else ship.gunnery
    batteries = _batteries(ship, gunnery, tables)
    power = (sum(b.factor * b.modifiers[bracket] for b in batteries) for bracket in range(len(BRACKETS)))
    return Rating(
        name=ship.name,
        side=side,
        entry=ship,
        size=_BATTERY if ship.shore else Size(length, length / tables.hull.length_to_beam),
        speeds=speeds | {"no way": 0},
        turning=ship.turning or tables.turning.points[heavier_than],
        gunnery=gunnery,
        batteries=batteries,
        power=(*map(stable_round, power), 0.0),
        defense=defense_of(ship.tons, ship.ship_class, ship.built or ship.nation),
        resolve=tables.resolve_of(ship.nation),
        arc=tables.coast.battery_arc if ship.shore and tables.coast else None,
    )


def _batteries(ship: YardarmShip, gunnery: float, tables: Tables) -> tuple[Battery, ...]:
    """Work out her Fire Factors (Y11), in hundredths so that a report's working is exact."""
    given: list[tuple[Guns, float | None, float | None]] = [
        (ship.guns or "long", ship.fire_factor, ship.broadside_lb),
        ("long", ship.long_factor, ship.long_lb),
        ("carronades", ship.carronade_factor, ship.carronade_lb),
    ]
    batteries = []
    for guns, factor, pounds in given:
        modifiers = tables.modifiers.long if guns == "long" else tables.modifiers.carronades
        if factor is not None:
            batteries.append(Battery(guns, whole(factor * 100) / 100, modifiers, None))
        elif pounds is not None:
            hundredths = whole(tables.fire_factor.per_pound * pounds * gunnery * 100)
            batteries.append(Battery(guns, hundredths / 100, modifiers, pounds))
    return tuple(batteries)
