"""What is legal in a new scenario but unlikely to be meant. A stored game is never asked."""

from collections.abc import Iterator
from itertools import combinations
from math import dist
from typing import Any, Protocol, runtime_checkable

from rules.base.text import escape_markdown, listed, one_slip_apart, quote
from rules.core.nations import nation_code
from rules.core.scenario import Scenario
from rules.orders.words import words_of
from rules.registry import ruleset_named
from rules.scenario.shores import coast_doubts

_LEAST_YARDS = {"yardarm": 20, "pratt": 500}  # of sight, below which another unit was surely meant


@runtime_checkable
class Doubter(Protocol):
    """A game whose ships have figures that can be at odds with each other."""

    def doubts(self, scenario: Any, ship: str, /) -> Iterator[tuple[str, str]]:
        """Each query about her, with the figures that prompt it."""


def doubts_about(scenario: Scenario) -> list[str]:
    """One line for each kind of doubt, with the ships that it is about."""
    ships: dict[str, list[str]] = {}
    game = ruleset_named(scenario.rules)
    for name in scenario.side_of:
        for doubt, figures in game.doubts(scenario, name) if isinstance(game, Doubter) else ():
            ships.setdefault(doubt, []).append(escape_markdown(name) + (figures and f" ({figures})"))
        for doubt, figures in _late_or_blind(scenario, name):
            ships.setdefault(doubt, []).append(f"{escape_markdown(name)} ({figures})")
    return [
        *_sides(scenario),
        *_visibility(scenario),
        *coast_doubts(scenario),
        *(f"{listed(names, most=20)}: {doubt}" for doubt, names in ships.items()),
    ]


def _ranges(scenario: Scenario) -> list[int]:
    seen = scenario.visibility
    return [seen.range, *(change.range for change in seen.changes)] if seen else []


def _visibility(scenario: Scenario) -> Iterator[str]:
    ranges, box = _ranges(scenario), scenario.sea_box
    unit = "yards" if scenario.rules in _LEAST_YARDS else "squares"
    if ranges and min(ranges) < _LEAST_YARDS.get(scenario.rules, 0):
        yield f"A visibility of {min(ranges):,} is less than a ship's length. Is it in yards?"
    if ranges and box and min(ranges) >= dist(box[:2], box[2:]):
        yield f"A visibility of {min(ranges):,} {unit} shows the whole sea. Is it in {unit}?"


def _late_or_blind(scenario: Scenario, name: str) -> Iterator[tuple[str, str]]:
    ship, radar = scenario.entry_of[name], dict(scenario.entry_of[name]).get("radar")
    if ship.arrives == scenario.turn_limit > 1:
        yield "she arrives only in the last turn.", f"turn {ship.arrives}"
    if radar and radar <= min(_ranges(scenario), default=0):
        yield "her `radar` finds nothing that her lookouts would not. Is it a range in yards?", f"{radar:,}"


def _sides(scenario: Scenario) -> Iterator[str]:
    for pair in combinations(scenario.side_names, 2):
        # `Force H` and `Force Z` differ on purpose.
        first, second = ("".join(w for w in words_of(name) if len(w) > 2 and w.isalpha()) for name in pair)
        one_flag = (
            first and second and first != second and nation_code(first[:30]) == nation_code(second[:30])
        )
        if one_slip_apart(first, second) or (one_flag and len(scenario.sides) > 2):
            yield f"{quote(pair[0])} and {quote(pair[1])} are two sides, and will fight each other. Are they one?"
