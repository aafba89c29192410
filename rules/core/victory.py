"""Who has won (C5, C10), and what a ship that leaves the fight costs her side (C7)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rules.base.model import Model
from rules.core.fate import UNBEATEN, Fate
from rules.core.scenario import Scenario
from rules.core.terms import Objective
from rules.sea.edge import edges_passed
from rules.sea.geometry import Box, Point, whole

DRAW_MARGIN = 0.05


class Outcome(Model):
    winner: str | None
    reason: Literal[
        "last afloat", "all lost", "turn limit", "objective", "morale",
        "resignation", "agreement", "referee", "lapse", "forfeit",
    ]  # fmt: skip
    lost: dict[str, float] = {}  # each side's share of its strength
    beaten: tuple[str, ...] = ()  # under a par, the sides that did not last until the turn limit
    hid: str | None = None  # the side that would have won at the turn limit, had it not hidden (C11)


class Standing(NamedTuple):
    """One ship's part in the score."""

    name: str
    side: str
    fate: Fate
    strength: float  # Defense Factor, hull or points value
    loss: float  # the share of her crew, hull or points, from 0 to 1
    escaped: bool = False  # she withdrew as an objective asks
    reached: tuple[Objective, ...] = ()  # those at whose places she lies

    @property
    def cost(self) -> float:
        """A prize is as lost to her side as a wreck, however little she was hurt."""
        share = (
            self.loss if self.fate in UNBEATEN else (1 + self.loss) / 2 if self.fate == "withdrawn" else 1.0
        )
        return self.strength * (self.loss if self.escaped else share)


def escapes(scenario: Scenario, ship: str, sea: Box, end: Point) -> bool:
    """Tell whether leaving the sea for this place is her escape."""
    return not set(scenario.exits(ship)).isdisjoint(edges_passed(sea, end))


def makes_escape(scenario: Scenario, ship: str, end: Point) -> bool:
    """Tell whether ending there, in yards, takes her off by the edge that she is bound for, which needs no order."""
    if (sea := scenario.sea_box) is None:
        return False
    (west, south, east, north), x, y = sea, whole(end[0]), whole(end[1])
    return not (west <= x <= east and south <= y <= north) and escapes(scenario, ship, sea, (x, y))


def shares_lost(standings: Iterable[Standing]) -> dict[str, float]:
    fleets: dict[str, list[Standing]] = {}
    for ship in sorted(standings):
        fleets.setdefault(ship.side, []).append(ship)
    return {
        side: round(sum(ship.cost for ship in fleet) / sum(ship.strength for ship in fleet), 6)
        for side, fleet in sorted(fleets.items())
    }


def decide(standings: Iterable[Standing], *, last_turn: bool) -> Outcome | None:
    """The outcome by the fighting alone, or None if the battle goes on."""
    ships = list(standings)
    afloat = sorted({ship.side for ship in ships if ship.fate in UNBEATEN})
    if len(afloat) > 1 and not last_turn:
        return None
    lost = shares_lost(ships)
    reason: Literal["all lost", "last afloat", "turn limit"] = (
        "turn limit" if len(afloat) > 1 else "last afloat" if afloat else "all lost"
    )
    return Outcome(winner=_least_hurt(afloat, lost), reason=reason, lost=lost)


def _least_hurt(sides: Sequence[str], lost: Mapping[str, float]) -> str | None:
    if len(sides) < 2:
        return sides[0] if sides else None
    best, second, *_ = sorted(sides, key=lost.__getitem__)
    return best if round(lost[second] - lost[best], 6) > DRAW_MARGIN else None


def counting(objective: Objective, standings: Iterable[Standing]) -> int:
    """How many of its ships have escaped, have been taken, still survive, or are at its place."""
    return sum(
        {
            "escape": ship.escaped,
            "take": ship.fate in ("struck", "sunk"),
            "survive": ship.fate in UNBEATEN or ship.escaped,
            "reach": objective in ship.reached,
        }[objective.goal]
        for ship in standings
        if ship.name in objective.ships
    )


def judge(scenario: Scenario, standings: Sequence[Standing], turn: int) -> Outcome | None:
    """The outcome as this turn ends, or None if the battle goes on."""
    met = {one.side for one in scenario.objectives if one.is_met(counting(one, standings), turn)}
    if met:
        lost = shares_lost(standings)
        return Outcome(winner=_least_hurt(sorted(met), lost), reason="objective", lost=lost)
    outcome = decide(standings, last_turn=turn >= scenario.turn_limit)
    if outcome and scenario.par and outcome.reason == "turn limit":
        afloat = {ship.side for ship in standings if ship.fate in UNBEATEN}
        return outcome.model_copy(update={"beaten": tuple(sorted(outcome.lost.keys() - afloat))})
    return outcome
