"""A scenario and its state, played through whichever game it belongs to."""

import hmac
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Self

from rules.base.errors import NotUnderstood, Refusal
from rules.base.model import Model
from rules.core.contacts import not_in_sight, unseen_in
from rules.core.knowledge import renamed, true_names
from rules.core.landmarks import with_reached
from rules.core.ruleset import ADJUSTED_UNDER, PLACING, AnyRuleset, Level
from rules.core.scenario import Scenario
from rules.core.sightings import sight_lesson
from rules.core.state import State
from rules.core.victory import Outcome, Standing, decide, judge
from rules.core.view import AnyView, still_fighting
from rules.dice.rolls import Dice, SeededDice
from rules.orders.clause import clause_of
from rules.orders.names import spoken
from rules.orders.order import Order, merged
from rules.play.admiral import plan
from rules.play.lookouts import with_logs
from rules.play.morale import with_nerve
from rules.reader.context import Context
from rules.reader.labels import with_labels_read
from rules.reader.manoeuvres import made_definite
from rules.reader.message import ParsedMessage, read_message
from rules.registry import ruleset_named

OPENING = -1  # the dice's turn number for what is rolled as a game starts
_LIGHTS = ("searchlight", "star shell")  # kinds of order that give a ship away, as her guns do


@dataclass(frozen=True)
class Battle:
    scenario: Scenario
    state: State
    _views: dict[str | None, AnyView] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def start(cls, scenario: Scenario, dice: Dice) -> Self:
        ruleset = ruleset_named(scenario.rules)
        return cls(scenario, with_logs(ruleset, scenario, None, ruleset.start(scenario, dice)))

    @property
    def ruleset(self) -> AnyRuleset:
        return ruleset_named(self.scenario.rules)

    def view(self, side: str | None = None) -> AnyView:
        if side not in self._views:
            self._views[side] = self.ruleset.view(self.scenario, self.state, side)
        return self._views[side]

    def published(self) -> Model:
        """What the public half of a record holds of this position."""
        return self.view().published()

    def fighting(self, side: str) -> list[str]:
        """The side's ships that take orders, as the scenario lists them."""
        return [ship for ship in self.scenario.ships_of(side) if ship in self.afloat]

    @cached_property
    def afloat(self) -> frozenset[str]:
        """Every side's ships that take orders. A game with many seats asks once for each."""
        return frozenset(still_fighting(self.state.ships))

    def standings(self) -> list[Standing]:
        standings = self.ruleset.standings(self.scenario, self.state)
        for side in self._bound_for_places():
            standings = with_reached(self.view(side), standings)
        return standings

    def _bound_for_places(self) -> set[str]:
        return {objective.side for objective in self.scenario.objectives if objective.place}

    def read(
        self, side: str, ships: Sequence[str], text: str, context: Context | None = None
    ) -> ParsedMessage:
        context = context or Context(self.scenario.divisions_of(side))
        return read_message(self.ruleset, self.view(side), ships, text, context)

    def recall(self, side: str, ship: str, spelled: str) -> list[Order]:
        """A stored order, from its canonical spelling."""
        definite = made_definite(self.view(side), ship, spelled)
        if not definite:
            return []
        try:
            clause = with_labels_read(self.view(side), clause_of(definite))
        except NotUnderstood:  # the label has been forgotten
            return []
        return self.ruleset.read(self.view(side), ship, [clause])

    def check(self, side: str, ships: Iterable[str], orders: Sequence[Order]) -> None:
        view, judged = self.view(side), dict.fromkeys(ships)
        for order in orders:
            if order.ship in judged and (unseen := unseen_in(view, order)):
                raise not_in_sight(view, unseen, f"{spoken(order.ship)}: {order.spelled}")
        self.ruleset.check(view, list(judged), orders)

    def lesson(self, side: str, ships: Sequence[str]) -> str:
        """One thing for a newcomer to learn this turn. A rule of sight comes before the game's own."""
        view = self.view(side)
        return (sight_lesson(view) if self.scenario.visibility else "") or self.ruleset.lesson(view, ships)

    def orders_from(self, side: str, text: str, ships: Sequence[str] | None = None) -> list[Order]:
        """This turn's orders in one message, read and checked."""
        if not text.strip():
            return []
        orders = self.read(side, self.fighting(side) if ships is None else ships, text).orders["now"]
        self.check(side, (order.ship for order in orders), orders)
        return orders

    def computer_orders(self, side: str, ships: Sequence[str], level: Level, seed: str) -> list[Order]:
        """The computer is shown its side's view alone, and its words are checked as a player's are."""
        # Through an HMAC, so that its choices can neither be foreseen nor give the seed away.
        chance = Random(hmac.digest(seed.encode(), f"captain\n{self.state.turn}\n{side}".encode(), "sha256"))
        messages, helms, silent = plan(self.ruleset, self.view(side), ships, level, chance)
        fighting = [order for message in messages for order in self.orders_from(side, message, ships)]
        steering = self.orders_from(side, helms, ships)
        holding = self.orders_from(side, "\n".join(f"{spoken(ship)}: hold fire" for ship in silent), ships)
        overruled = {(order.ship, kind) for order in steering for kind in ("helm", "speed", "cable")}
        overruled |= {(order.ship, kind) for order in holding for kind in (order.kind, *_LIGHTS)}
        return [order for order in fighting if (order.ship, order.kind) not in overruled] + steering + holding

    def steered(self, orders: Iterable[Order]) -> list[Order]:
        """The orders made plain, each side's from its own view and its own orders alone."""
        given = merged(orders)
        if self.scenario.visibility:
            # A correction may have taken her mark out of sight since the order was given.
            given = [order for order in given if not unseen_in(self.view(order.side), order)]
        sides = sorted({order.side for order in given if order.steers})
        plain = [order for order in given if order.side not in sides]
        for side in sides:
            plain += self.ruleset.steer(self.view(side), [order for order in given if order.side == side])
        return plain

    def resolve(self, orders: Iterable[Order], dice: Dice) -> "Battle":
        names = {side: true_names(self.state, side) for side in self.scenario.side_names}
        plain = (renamed(order, names[order.side]) for order in self.steered(orders))
        in_order = sorted(plain, key=lambda order: (order.side, order.ship, order.kind))
        after = self._then(self.ruleset.resolve(self.scenario, self.state, in_order, dice))
        # A game's own turn judges every other goal.
        if self._bound_for_places() and self.state.turn != PLACING:
            outcome = judge(self.scenario, after.standings(), self.state.turn)
            if outcome and outcome.reason == "objective":
                return after._ended(outcome)
        checked = with_nerve(self.ruleset, self.scenario, self.state, after.state, dice)
        return after if checked is after.state else self._then(checked)

    def _then(self, state: State) -> "Battle":
        return Battle(self.scenario, with_logs(self.ruleset, self.scenario, self.state, state))

    def after_act(self, act: str, details: Mapping[str, Any]) -> "Battle | None":
        """The battle after an act of the record other than a turn or a rollback; None if it changes nothing."""
        if act == "adjust":
            ship, what, to = details["ship"], details["what"], details["to"]
            if (option := ADJUSTED_UNDER.get(what)) and option not in self.scenario.options:
                raise Refusal(
                    f"Only a game of Yardarm with the optional rule `{option}` has that to correct."
                )
            return self._then(self.ruleset.adjust(self.scenario, self.state, ship, what, to))
        if act == "resign":
            after = Battle(self.scenario, self.ruleset.strike(self.scenario, self.state, details["side"]))
            outcome = decide(after.standings(), last_turn=False)
            return after._ended(outcome and outcome.model_copy(update={"reason": "resignation"}))
        if act == "end" and "forfeit" in details:  # which names the side that wins by it, or none
            return self._ended(Outcome(winner=details["forfeit"] or None, reason="forfeit"))
        if act == "end" and details.get("lapsed"):
            return self._ended(Outcome(winner=None, reason="lapse"))
        if act in ("draw", "end"):
            return self._ended(Outcome(winner=None, reason="agreement" if act == "draw" else "referee"))
        return None

    def _ended(self, outcome: Outcome | None) -> "Battle":
        return Battle(self.scenario, self.state.model_copy(update={"outcome": outcome}))


Command = Callable[[Battle, str, Sequence[str], Level, str], list[Order]]


def refight(
    scenario: Scenario,
    seed: str,
    levels: Mapping[str, Level] | None = None,
    command: Command = Battle.computer_orders,
) -> Iterable[Battle]:
    """Each state of a battle between computer captains, `hard` unless `levels` says otherwise."""
    battle = Battle.start(scenario, SeededDice(seed, turn=OPENING))
    yield battle
    while battle.state.outcome is None:
        orders = [
            order
            for side in scenario.side_names
            if (ships := battle.fighting(side))
            for order in command(battle, side, ships, (levels or {}).get(side, "hard"), seed)
        ]
        battle = battle.resolve(orders, SeededDice(seed, turn=battle.state.turn))
        yield battle
