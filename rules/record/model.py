"""The format of `game.json`, and the hashes that chain it. docs/fair-dice.md describes both."""

import hashlib
import hmac
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import FailFast, Field

from rules.base.model import Model
from rules.dice.rolls import Roll
from rules.orders.order import Order
from rules.play.battle import Battle

FORMAT = 1
SHORT_HASH = 12  # the digits that the channel is shown

Act = Literal[
    "start", "turn", "adjust", "rollback", "resign", "draw", "end",
    "resolve", "extend", "pause", "resume", "substitute", "move", "restore",
]  # fmt: skip


class RecordedOrder(Model):
    seat: int
    side: str
    ship: str
    order: str


class RecordedRoll(Model):
    ship: str
    purpose: str
    index: int
    sides: int
    value: int


class Part(Model):
    """The public or the hidden half of an entry."""

    orders: Annotated[list[RecordedOrder], FailFast()] = []
    # A short hash of each order, so that `verify` can say which was altered.
    order_marks: Annotated[list[str], FailFast()] = []
    rolls: Annotated[list[RecordedRoll], FailFast()] = []
    # In public the channel's view. In hiding the whole state, or a restore's new seed.
    result: dict[str, Any] | None = None
    details: dict[str, str | int] = {}  # of the act. In hiding, the value of a secret correction
    hash: str = ""

    def as_read(self) -> dict[str, Any]:
        """The JSON that this was read from, without any field that the model has gained since."""
        return self.model_dump(exclude_unset=True)


class Entry(Part):
    act: Act
    turn: int
    attempt: int
    rules_version: int  # the scenario's edition
    hidden: Part | None = None  # left out until the game has ended

    @property
    def parts(self) -> list[Part]:
        return [self, self.hidden] if self.hidden else [self]


class Record(Model):
    format: int = FORMAT
    commitment: str
    salt: str
    seed: str | None
    scenario: dict[str, Any]
    hash: str  # of the four fields above that are not the seed: the chain's first link
    entries: list[Entry]
    part: int = 1  # of a record that was too large for one file
    parts: int = Field(default=1, le=100_000)


def digest(previous: str, content: object) -> str:
    even = json.loads(json.dumps(content), parse_float=_number)
    canonical = json.dumps(even, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256((previous + canonical).encode()).hexdigest()


def _number(text: str) -> float:
    """Most JSON tools write 165.0 back as 165, and that alters nothing."""
    number = float(text)
    return int(number) if number.is_integer() else number


def sealed(scenario: dict[str, Any], seed: str) -> dict[str, Any]:
    """Give the scenario as the public chain holds it, with nothing that only some sides are told."""
    return without_starts(with_briefings_sealed(scenario, seed))


def with_briefings_sealed(scenario: dict[str, Any], seed: str) -> dict[str, Any]:
    """Put in the place of each side's briefing a hash, which only the seed can test."""

    def seal(side: Any) -> Any:
        if not isinstance(side, dict) or not side.get("briefing"):
            return side
        text = json.dumps(["briefing", side.get("name"), side["briefing"]], separators=(",", ":"))
        return side | {"briefing": hmac.new(seed.encode(), text.encode(), "sha256").hexdigest()}

    sides = scenario.get("sides")
    return scenario | {"sides": list(map(seal, sides))} if isinstance(sides, list) else scenario


def _hidden_sides(scenario: Mapping[str, Any]) -> list[dict[str, Any]]:
    """List the sides if they start unseen. A file under `verify` may hold anything."""
    sides = scenario.get("sides") if scenario.get("visibility") else None
    return sides if isinstance(sides, list) and all(isinstance(side, dict) for side in sides) else []


def without_starts(scenario: dict[str, Any]) -> dict[str, Any]:
    """Under `[visibility]`, keep only each side's name and briefing. `first_seal` covers the rest."""
    sides = [{key: one[key] for key in ("name", "briefing") if key in one} for one in _hidden_sides(scenario)]
    return scenario | {"sides": sides} if sides else scenario


def first_seal(scenario: Mapping[str, Any]) -> str:
    """Begin the second chain, with whatever `without_starts` keeps from the first."""
    sides = [{key: one[key] for key in one.keys() - {"briefing"}} for one in _hidden_sides(scenario)]
    return digest("", sides) if sides else ""


def has_secrets(scenario: dict[str, Any]) -> bool:
    """Whether a scenario holds anything that not every side is told. It does if its record must seal anything."""
    return sealed(scenario, "") != scenario


def first_hash(commitment: str, salt: str, scenario: Mapping[str, Any]) -> str:
    return digest("", {"format": FORMAT, "commitment": commitment, "salt": salt, "scenario": scenario})


def public_hash(previous: str, entry: Mapping[str, Any]) -> str:
    """Link an entry's JSON into the chain. What is hidden is left out, so no guess at it can be tested."""
    return digest(previous, {key: value for key, value in entry.items() if key not in ("hash", "hidden")})


def hidden_hash(previous: str, entry_hash: str, hidden: Mapping[str, Any]) -> str:
    """Link a hidden part's JSON into the second chain. Its last link, the seal, is posted at the end."""
    return digest(previous + entry_hash, {key: value for key, value in hidden.items() if key != "hash"})


def order_mark(order: RecordedOrder) -> str:
    return hashlib.sha256(f"{order.seat}\n{order.side}\n{order.ship}\n{order.order}".encode()).hexdigest()[:8]


def results_of(after: Battle | None) -> tuple[Model | None, Model | None]:
    """What an entry records of a battle: the channel's view, and the state if that holds more."""
    if after is None:
        return None, None
    hides = after.ruleset.hides_state or after.scenario.visibility
    return after.published(), after.state if hides else None


def halves(
    after: Battle | None, orders: Iterable[tuple[int, Order]] = (), rolls: Iterable[Roll] = ()
) -> tuple[Part, Part]:
    """What may be published now, and what must wait. `orders` pairs each order with its seat."""
    given = sorted(orders, key=lambda pair: (pair[1].side, pair[1].ship, pair[1].kind))
    # Even who rolled would tell of a ship that is not in sight.
    rolled = sorted(
        roll._replace(hidden=True) if after and after.scenario.visibility else roll for roll in rolls
    )
    public, hidden = (result.model_dump(mode="json") if result else None for result in results_of(after))
    concealed = after is not None and after.scenario.conceals_orders
    told, kept = (
        [pair for pair in given if (concealed or pair[1].secret) == secret] for secret in (False, True)
    )
    return _half(told, rolled, public, secret=False), _half(kept, rolled, hidden, secret=True)


def _half(
    orders: Sequence[tuple[int, Order]], rolls: Sequence[Roll], result: dict[str, Any] | None, *, secret: bool
) -> Part:
    given = [
        RecordedOrder(seat=seat, side=order.side, ship=order.ship, order=order.spelled)
        for seat, order in orders
    ]
    rolled = [
        RecordedRoll(
            ship=roll.ship, purpose=roll.purpose, index=roll.number, sides=roll.sides, value=roll.value
        )
        for roll in rolls
        if roll.hidden == secret
    ]
    return Part(orders=given, order_marks=list(map(order_mark, given)), rolls=rolled, result=result)


def chained(entry: Entry, hidden: Part, last_hash: str, last_seal: str) -> tuple[Entry, str]:
    """The entry with both of its hashes, and the new seal."""
    link = public_hash(last_hash, entry.model_dump())
    seal = hidden_hash(last_seal, link, hidden.model_dump())
    return entry.model_copy(update={"hash": link, "hidden": hidden.model_copy(update={"hash": seal})}), seal
