"""What a game must offer. Only `start`, `view`, `resolve`, `adjust`, `strike`, `standings` and `reveal` see
the state: all that players and computer captains are shown is made from a view."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from rules.core.briefing import Listing
from rules.core.entries import ShipEntry
from rules.core.pursuit import Pursuit
from rules.core.scenario import Scenario
from rules.core.scene import Rose, Scene
from rules.core.sight import Sight
from rules.core.state import State
from rules.core.story import StoryLine, fit
from rules.core.victory import Standing
from rules.core.view import AnyView
from rules.dice.rolls import Dice
from rules.orders.clause import Clause
from rules.orders.menus import Control
from rules.orders.order import Order

PLACING = 0  # the turn in which fleets are placed, in a game that has one
LONGEST_STORY = 600  # visible characters, for a story that is told on its own

# `random` picks any legal orders: the yardstick for the others.
Level = Literal["easy", "medium", "hard", "random"]
Adjustable = Literal[
    "position", "heading", "damage", "wind", "rigging", "grapnels", "broadside", "grounding", "anchor"
]
ADJUSTED_UNDER = {"rigging": "rigging", "grapnels": "boarding", "broadside": "first-broadside"}  # options


ScenarioT = TypeVar("ScenarioT", bound=Scenario)
StateT = TypeVar("StateT", bound=State)
ViewT = TypeVar("ViewT", bound=AnyView)
OrderT = TypeVar("OrderT", bound=Order)


class Report(NamedTuple):
    """The last turn in lines of Markdown, or before the first turn the opening position."""

    headline: str  # what mattered most, to follow "Turn 4: "
    lines: list[StoryLine]  # in men and ships; the umpire adds who won
    working: list[str]  # the whole log, with every die and its arithmetic, of any length

    @property
    def story(self) -> list[str]:
        return self.within(LONGEST_STORY)

    def within(self, room: int) -> list[str]:
        """Tell as much of the story as fits in so many visible characters."""
        return fit(self.lines, room, "-# The rest is in the working.").lines


class Card(NamedTuple):
    """A ship's figures, for `weathergage check`."""

    name: str
    side: str
    figures: dict[str, object]  # for JSON
    lines: list[str]  # Markdown, with the working


class Ruleset(Protocol[ScenarioT, StateT, ViewT, OrderT]):
    """A game is a package in `rules/` with a `RULESET`, `tables.toml`, `rulebook.toml` and `scenarios/`."""

    @property
    def name(self) -> str:
        """Its package, and a scenario's `rules`."""

    @property
    def title(self) -> str: ...

    @property
    def hides_state(self) -> bool:
        """Whether the state holds more than the channel's view."""

    @property
    def verbs(self) -> frozenset[str]:
        """Every word that can begin an order."""

    @property
    def order_help(self) -> str:
        """Every order, in under 1,200 characters of Markdown."""

    @property
    def wind_order(self) -> str | None:
        """The order that rolls for a shift of wind, if players may."""

    @property
    def scenario_model(self) -> type[ScenarioT]: ...

    @property
    def ship_model(self) -> type[ShipEntry]:
        """Its fields are the columns of a fleet's spreadsheet."""

    @property
    def state_model(self) -> type[StateT]: ...

    def line_up(self, fleets: Mapping[str, Sequence[Mapping[str, Any]]], /) -> dict[str, Any]:
        """A scenario's `sides`, and any `wind` or `sea`, from each side's rows of a spreadsheet.

        Ships with no `at` or `heading` are put in line. The rows are not yet validated and may hold anything.
        """

    def cards(self, scenario: ScenarioT, /) -> list[Card]: ...

    def start(self, scenario: ScenarioT, dice: Dice, /) -> StateT: ...

    def view(self, scenario: ScenarioT, state: StateT, side: str | None, /) -> ViewT: ...

    def sight(self, scenario: ScenarioT, state: StateT, ships: Collection[str], /) -> Sight:
        """Under `[visibility]`, the lines of sight among these ships as the state's turn opens."""

    def steer(self, view: ViewT, orders: Sequence[OrderT], /) -> list[OrderT]:
        """One side's orders, with each order of intent turned into the plain orders that it comes to (C8)."""

    def resolve(self, scenario: ScenarioT, state: StateT, orders: Sequence[OrderT], dice: Dice, /) -> StateT:
        """Play one turn. Takes any order that `steer` gives, legal now or not (C4), and never refuses."""

    def adjust(self, scenario: ScenarioT, state: StateT, ship: str, what: Adjustable, to: str, /) -> StateT:
        """The referee's correction; `ship` is "" for the wind. It never puts a ship out of the fight."""

    def strike(self, scenario: ScenarioT, state: StateT, side: str, /) -> StateT:
        """A side resigns, and its ships strike. The caller decides whether that ends the game."""

    def standings(self, scenario: ScenarioT, state: StateT, /) -> list[Standing]: ...

    def reveal(self, scenario: ScenarioT, state: StateT, /) -> Scene:
        """One frame of the replay of a finished game, with nothing hidden."""

    def read(self, view: ViewT, ship: str, clauses: Sequence[Clause], /) -> list[OrderT]:
        """The orders in all that one message says to one ship, or with `ship` "" to the side.

        It judges the words alone and reads every `Order.spelled`, whatever has happened since.
        """

    def read_unaddressed(self, view: ViewT, ships: Sequence[str], clause: Clause, /) -> list[OrderT] | None:
        """An order that needs no address, such as `roll wind`; None for any other."""

    def check(self, view: ViewT, ships: Sequence[str], orders: Sequence[OrderT], /) -> None:
        """Raise `Forbidden` unless these ships' orders, among all of their side's, are legal now."""

    def roster(self, view: ViewT, /) -> list[Listing]: ...

    def wind(self, view: ViewT, /) -> Rose | None:
        """The wind, if this game has one and it is known."""

    def report(self, view: ViewT, /) -> Report:
        """For the channel."""

    def briefing(self, view: ViewT, ships: Sequence[str], /) -> list[str]:
        """For the captain of these ships: what the last turn did, where the enemy is, and what to decide."""

    def glance(
        self, view: ViewT, ships: Sequence[str], divisions: Mapping[str, Sequence[str]], /
    ) -> list[StoryLine]:
        """The briefing as lines that can be fitted to a message. A fleet is told of by these divisions."""

    def known_standings(self, view: ViewT, /) -> list[Standing]:
        """The standing of each ship that the view knows of."""

    def details(self, view: ViewT, ships: Sequence[str], /) -> list[str]:
        """These ships' figures that never change."""

    def in_words(self, view: ViewT, ships: Sequence[str], /) -> list[str]:
        """All that their captain's picture shows. It stands in for the briefing, and may be long."""

    def lesson(self, view: ViewT, ships: Sequence[str], /) -> str:
        """One thing for a newcomer to learn this turn, in a line of Markdown, or "" for nothing."""

    def example(self, view: ViewT, ships: Sequence[str], /) -> str:
        """One line of bare order text that is legal now for the captain of these ships."""

    def forecast(self, view: ViewT, orders: Sequence[OrderT], /) -> dict[str, str]:
        """For each of the side's fighting ships, what her orders or the default will do, in Markdown."""

    def chart(self, view: ViewT, /) -> Scene:
        """The last turn, for the channel."""

    def preview(self, view: ViewT, orders: Sequence[OrderT], ships: Sequence[str] = (), /) -> Scene:
        """The coming turn with the side's orders so far, for the captain of these ships, or else of them all."""

    def controls(self, view: ViewT, ship: str, orders: Sequence[OrderT], /) -> list[Control]:
        """Menus for every order that is legal for her now, the most used first."""

    def pursuit(self, view: ViewT, /) -> Pursuit[ViewT]: ...

    def captain(self, view: ViewT, ships: Sequence[str], level: Level, chance: Random, /) -> str:
        """The computer's orders for these ships, as a player would type them."""


AnyRuleset = Ruleset[Any, Any, Any, Any]
