"""What the scenarios of every game have in common. A game subclasses these and adds its own fields."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from math import dist
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.package_data import packaged_toml
from rules.base.text import escape_markdown, quote, tidy
from rules.core.divisions import check_division
from rules.core.entries import MOST_SHIPS, ShipEntry, SideEntry
from rules.core.land import MOST_GROUNDS, CoastTable, Land, Shoal, grounds_of
from rules.core.options import read_options
from rules.core.terms import History, Objective, Par, among, one_of
from rules.core.visibility import SightTable, Visibility, is_label
from rules.orders.names import name_key
from rules.orders.words import words_of
from rules.sea.geometry import Box
from rules.sea.water import OPEN_WATER, Seaboard, Water, seaboard_of

__all__ = ["AS_STORED", "History", "Scenario", "house_tables"]

AS_STORED = "as stored"  # the validation context in which nothing of today's is added to a scenario


class Scenario(Model):
    """A battle's setting, and all that fixes its rules: the edition, the options and the tables."""

    latest_edition: ClassVar[int]
    unit: ClassVar[str] = "yard"  # of distance

    format: Literal[1] = 1
    rules: str
    edition: Annotated[int, Field(ge=1)] = 1  # the first edition stored none; a file gets the latest
    options: tuple[str, ...] = ()
    title: Annotated[str, Field(min_length=1, max_length=100), AfterValidator(tidy)]
    briefing: Annotated[str, Field(max_length=1000)] = ""
    turn_limit: Annotated[int, Field(ge=1, le=1000)] = 30
    history: History | None = None
    sides: Annotated[Sequence[SideEntry], Field(min_length=2, max_length=6)]
    objectives: Annotated[tuple[Objective, ...], Field(max_length=12)] = ()
    par: Par | None = None
    visibility: Visibility | None = None
    land: Annotated[tuple[Land, ...], Field(max_length=MOST_GROUNDS)] | None = None
    shoals: Annotated[tuple[Shoal, ...], Field(max_length=MOST_GROUNDS)] | None = None
    tables: Model

    @model_validator(mode="before")
    @classmethod
    def _under_todays_rules(cls, given: Any, info: ValidationInfo) -> Any:
        """Fill in the latest edition, and each entry of the game's `tables.toml` that is not overridden."""
        if info.context == AS_STORED or not isinstance(given, dict):
            return given
        own = given.get("tables", {})
        tables = _overlaid(house_tables(cls._game()), own) if isinstance(own, dict) else own
        return {"edition": cls.latest_edition} | given | {"tables": tables}

    @classmethod
    def _game(cls) -> str:
        return cls.__module__.split(".")[1]

    @field_validator("edition")
    @classmethod
    def _known_edition(cls, edition: int) -> int:
        if edition > cls.latest_edition:
            raise ValueError(
                f"edition {edition} of these rules needs a newer Weather Gage; "
                f"expected at most {cls.latest_edition}"
            )
        return edition

    @field_validator("options", mode="before")
    @classmethod
    def _known_options(cls, given: Any) -> Any:
        if isinstance(given, str) or (isinstance(given, list | tuple) and all(type(o) is str for o in given)):
            return read_options(cls._game(), given)
        return given

    @field_validator("objectives")
    @classmethod
    def _of_these_ships(cls, given: tuple[Objective, ...], info: ValidationInfo) -> tuple[Objective, ...]:
        return tuple(among(info.data["sides"], one) for one in given) if "sides" in info.data else given

    @field_validator("par")
    @classmethod
    def _of_these_sides(cls, par: Par | None, info: ValidationInfo) -> Par | None:
        """Spell the sides as the scenario does. Any that are left out share what balances the rest."""
        if par is None or "sides" not in info.data:
            return par
        sides = [side.name for side in info.data["sides"]]
        margin, harm = (
            {one_of(sides, side, "a side"): points for side, points in given.items()}
            for given in (par.margin, par.harm)
        )
        rest = max(-100, min(100, -sum(margin.values()) / max(len(sides) - len(margin), 1)))
        return Par(margin={side: margin.get(side, rest) for side in sides}, harm=harm)

    @model_validator(mode="after")
    def _objectives_can_be_met(self) -> Self:
        for objective in self.objectives:
            if objective.edge and getattr(self, "sea", None) is None:
                raise ValueError(f"{objective.side} is to escape by an edge; expected a [sea] with a size")
            if objective.place:
                self._check_place(objective)
            if (objective.until or 0) > self.turn_limit:
                raise ValueError(
                    f"{objective.side} is to survive until turn {objective.until}; "
                    f"expected at most the turn limit, {self.turn_limit}"
                )
        return self

    def _check_place(self, objective: Objective) -> None:
        on_a_grid, who = self.unit == "square", f"{objective.side} is to reach a place"
        if isinstance(objective.place, str) != on_a_grid or ":" in str(objective.place):
            way = 'one square, such as "F3"' if on_a_grid else "yards east and north, such as [400, -100]"
            raise ValueError(f"{who}; expected its `place` as {way}")
        (x, y), sea = self.place_of(objective), self.sea_box
        if sea and not (sea[0] <= x <= sea[2] and sea[1] <= y <= sea[3]):
            raise ValueError(f"{who} that is off the sea; expected one within its size")

    def place_of(self, objective: Objective) -> tuple[float, float]:
        """The place that is to be reached, as a scene has it."""
        assert objective.place
        return self.squares_in(objective.place)[0] if isinstance(objective.place, str) else objective.place

    @model_validator(mode="after")
    def _turns_come(self) -> Self:
        changes = self.visibility.changes if self.visibility else ()
        turns = [(f"{name} arrives", ship.arrives or 1) for name, ship in self.entry_of.items()]
        for what, turn in (*turns, *(("the visibility changes", one.turn) for one in changes)):
            if turn > self.turn_limit:
                raise ValueError(f"{what} in turn {turn}; expected at most the turn limit, {self.turn_limit}")
        return self

    @model_validator(mode="after")
    def _no_ship_is_named_as_a_contact(self) -> Self:
        for name in self.side_of if self.visibility else ():
            if is_label(" ".join(words_of(name))):
                raise ValueError(
                    f"{name} is what a contact is called at night or in fog; expected another name"
                )
        return self

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        ships = [ship.name for side in self.sides for ship in side.ships]
        if len(ships) > MOST_SHIPS:
            raise ValueError(f"expected at most {MOST_SHIPS} ships, not {len(ships)}")
        for what, names in (("sides", self.side_names), ("ships", ships)):
            seen = set()
            for name in names:
                if (key := name_key(words_of(name))) in seen:
                    raise ValueError(f"two {what} are named {name}; expected each to have its own name")
                seen.add(key)
        for division in dict.fromkeys(name for side in self.side_names for name in self.divisions_of(side)):
            check_division(division, ships)
        return self

    @cached_property
    def side_names(self) -> tuple[str, ...]:
        return tuple(side.name for side in self.sides)

    @cached_property
    def side_of(self) -> dict[str, str]:
        """Each ship's side, in the order in which they are listed."""
        return {ship.name: side.name for side in self.sides for ship in side.ships}

    @property
    def conceals_orders(self) -> bool:
        """Whether every order stays out of the public record until the end, and not only the secret kinds."""
        return self.visibility is not None

    @cached_property
    def entry_of(self) -> dict[str, ShipEntry]:
        return {ship.name: ship for side in self.sides for ship in side.ships}

    @property
    def sight_table(self) -> SightTable:
        table: SightTable = dict(self.tables)["sight"]
        return table

    @property
    def coast_table(self) -> CoastTable:
        table: CoastTable = dict(self.tables)["coast"]
        return table

    @staticmethod
    def squares_in(text: str) -> list[tuple[int, int]]:
        """Give the centres of the squares in such a block as `N1:P6`, as a scene has them."""
        raise ValueError("expected an `outline` in yards, since only de Gre's game has squares")

    @property
    def sea_box(self) -> Box | None:
        """The sea's edge, as a scene has it."""
        return getattr(getattr(self, "sea", None), "box", None)

    @cached_property
    def coast(self) -> Seaboard:
        """The land and shoals (C12). It is false if there are none."""
        grounds = grounds_of((*(self.land or ()), *(self.shoals or ())), self.squares_in)
        return seaboard_of(grounds, self.coast_table.berth if grounds else 1, self.sea_box)

    def draught_of(self, ship: str) -> float:
        return self.entry_of[ship].draught or round(self.entry_of[ship].usual_draught(self.coast_table), 1)

    def water_for(self, ship: str) -> Water:
        return self.coast.water(self.draught_of(ship)) if self.land or self.shoals else OPEN_WATER

    def known_to(self, side: str | None) -> Self:
        """This scenario without what other sides alone are told, or under `[visibility]` how they start."""
        if not self.visibility and not any(one.briefing for one in self.sides if one.name != side):
            return self

        def known(other: SideEntry) -> SideEntry:
            ships = [ship.as_enemies_know_her() if self.visibility else ship for ship in other.ships]
            return other.model_copy(update={"briefing": None, "ships": ships})

        return self.taken_from(self, sides=[one if one.name == side else known(one) for one in self.sides])

    def exits(self, ship: str) -> str:
        """The edges by which she may escape (C10), such as "S"."""
        return "".join(one.edge for one in self.objectives if one.edge and ship in one.ships)

    def has_option(self, name: str) -> bool:
        return name in self.options

    def side_index(self, ship: str) -> int:
        """Her side as a scene numbers it."""
        return self.side_names.index(self.side_of[ship])

    def ships_of(self, side: str | None) -> list[str]:
        return [ship for ship, flag in self.side_of.items() if flag == side]

    def divisions_of(self, side: str | None) -> dict[str, list[str]]:
        """The ships of each division that the scenario gives a side, in the order in which they are listed."""
        divisions: dict[str, list[str]] = {}
        for ship in (ship for one in self.sides if one.name == side for ship in one.ships):
            if ship.division:
                divisions.setdefault(ship.division, []).append(ship.name)
        return divisions

    def with_options(self, typed: str | None) -> Self:
        """This scenario with the options that someone typed in place of its own, if he typed any."""
        if typed is None or not typed.strip():
            return self
        try:
            options = read_options(self.rules, typed)
        except ValueError as fault:
            text = escape_markdown(str(fault))
            raise Refusal(f"Options: {text}{'' if text.endswith('?') else '.'}") from None
        if options == self.options:
            return self
        # A par holds only for the rules under which it was worked out.
        return self.model_validate(self.document() | {"options": options, "par": None})

    def with_visibility(self, kind: str | None) -> Self:
        """This scenario at night or in fog, if either is asked for. One that has a range of its own keeps it."""
        kind = (kind or "").strip().lower()
        if not kind or (self.visibility and self.visibility.kind == kind):
            return self
        if kind not in ("night", "fog"):
            raise Refusal(f"The visibility may be `night` or `fog`, but not {quote(kind)}.")
        reach = self.sight_table.range_for("night" if kind == "night" else "fog", self._opening_gap())
        document = self.document()
        visibility = document.get("visibility", {"range": reach}) | {"kind": kind}
        try:
            return self.model_validate(document | {"visibility": visibility, "par": None})
        except ValidationError as error:
            fault = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise Refusal(f"Visibility: {escape_markdown(fault)}.") from None

    def _opening_gap(self) -> float | None:
        """How near the nearest enemies are listed, if the scenario lists their places."""
        places = [(side, at) for ship, side in self.side_of.items() if (at := self.entry_of[ship].listed_at)]
        gaps = (dist(one, other) for (side, one), (foe, other) in combinations(places, 2) if side != foe)
        return min(gaps, default=None)

    def document(self) -> dict[str, Any]:
        """As JSON, with the tables in force. It validates back to an equal scenario."""
        return self.model_dump(mode="json", exclude_none=True)


def house_tables(game: str) -> dict[str, Any]:
    return packaged_toml(game, "tables.toml")


def _overlaid(house: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    return house | {
        key: _overlaid(house[key], value)
        if isinstance(value, dict) and isinstance(house.get(key), dict)
        else value
        for key, value in own.items()
    }
