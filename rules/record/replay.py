"""Playing a record again by the rules that it holds, and finding where it differs."""

import zlib
from typing import Any

from pydantic import BaseModel

from rules.base.errors import Refusal
from rules.base.text import shorten, unmark
from rules.core.scenario import Scenario
from rules.dice.rolls import SeededDice, commitment
from rules.orders.position import respell_recorded_position
from rules.play.battle import OPENING, Battle
from rules.record.corrections import corrected
from rules.record.model import Entry, Part, halves, results_of


class Replay:
    """A game played again, entry by entry."""

    def __init__(self, scenario: Scenario, seed: str, salt: str) -> None:
        self._scenario, self.seed, self._salt = scenario, seed, salt
        self._battle: Battle | None = None
        self._awaiting: dict[int, bytes] = {}  # each turn's state, compressed, for rollbacks
        self._attempt = 0

    @property
    def ended(self) -> bool:
        return self._battle is not None and self._battle.state.outcome is not None

    def fault_in(self, entry: Entry) -> str:
        """Play the next entry, and say how it differs from what is recorded, if it does."""
        self._attempt += entry.act == "rollback"
        turn = self._battle.state.turn if self._battle else OPENING
        # Whoever chose the turn or the attempt could choose his dice.
        if (entry.turn, entry.attempt, entry.act == "start") != (turn, self._attempt, not self._battle):
            return "it is out of place, or the entry before it is missing."
        if self.ended:
            return "it comes after the game's end."
        if entry.act == "restore":
            return self._change_seed(entry)
        dice = SeededDice(self.seed, self._salt, turn, self._attempt)
        try:
            after = self._play(entry, dice)
        except (Refusal, KeyError, ValueError) as error:
            return f"it cannot be played as recorded. {unmark(str(error))}"
        parts = entry, entry.hidden or Part()
        for recorded, replayed, model in zip(
            parts, halves(after, (), dice.rolls), results_of(after), strict=True
        ):
            if recorded.rolls != replayed.rolls:
                return "its dice are not those that its orders call for."
            if found := difference(recorded.result, replayed.result, model):
                return f"a result was altered. {found}"
        if after:
            self._battle = after
            self._awaiting[after.state.turn] = zlib.compress(after.state.model_dump_json().encode(), 3)
        return ""

    def _change_seed(self, entry: Entry) -> str:
        """Go on with the seed that a restore committed to."""
        hidden = entry.hidden or Part()
        seed = (hidden.result or {}).get("seed")
        if not isinstance(seed, str) or commitment(seed) != entry.details.get("commitment"):
            return "its new seed is not the one that its commitment was made to."
        if entry.result or any(part.orders or part.rolls for part in entry.parts):
            return "a restore has no orders, dice or result."
        self.seed = seed
        return ""

    def _play(self, entry: Entry, dice: SeededDice) -> Battle | None:
        battle = self._battle
        if battle is None:
            return Battle.start(self._scenario, dice)
        if entry.act == "turn":
            given = (order for part in entry.parts for order in part.orders)
            return battle.resolve(
                [order for one in given for order in battle.recall(one.side, one.ship, one.order)], dice
            )
        if entry.act == "rollback":
            state = zlib.decompress(self._awaiting[int(entry.details["to"])])
            return Battle(self._scenario, battle.ruleset.state_model.model_validate_json(state))
        if entry.act != "adjust":
            return battle.after_act(entry.act, entry.details)
        details = (entry.hidden.details if entry.hidden else {}) | entry.details
        if details.get("what") == "position":
            details = details | {"to": respell_recorded_position(str(details["to"]))}
        return corrected(battle, details)[0]


def difference(recorded: Any, replayed: Any, model: BaseModel | None) -> str:
    """The first place where stored JSON and a model's JSON disagree, in words; "" if there is none.

    A field that was added after the JSON was stored agrees with it for as long as it holds its default.
    """
    if recorded == replayed:
        return ""
    telling = model.model_dump(mode="json", exclude_defaults=True) if model else None
    return _difference(recorded, replayed, telling, "result")


def _difference(recorded: Any, replayed: Any, telling: Any, path: str) -> str:
    """`telling` is `replayed` less its defaults, or None where all of it is a default."""
    if recorded == replayed:
        return ""
    if isinstance(recorded, dict) and isinstance(replayed, dict) and recorded.keys() <= replayed.keys():
        telling = telling or {}
        if missing := sorted(telling.keys() - recorded.keys()):
            return f"{path}.{missing[0]} is missing."
        inner = [(recorded[key], replayed[key], telling.get(key), f"{path}.{key}") for key in recorded]
    elif isinstance(recorded, list) and isinstance(replayed, list) and len(recorded) == len(replayed):
        inner = [
            (one, replayed[at], telling and telling[at], f"{path}[{at}]") for at, one in enumerate(recorded)
        ]
    else:
        return f"{path} is recorded as {shorten(repr(recorded), 80)}, but replays as {shorten(repr(replayed), 80)}."
    return next(filter(None, (_difference(*parts) for parts in inner)), "")
