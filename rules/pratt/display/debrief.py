"""P15: at the end, how good a captain's eye was."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import hypot
from statistics import fmean, median
from typing import NamedTuple

from rules.base.text import count, escape_markdown
from rules.core.debrief import Debrief, Estimate, Graph
from rules.pratt.mechanics.splashes import fall
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.events import Shoot
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.vocabulary import rounded

_GRAPHS = 3
_GRADES = ((0.03, "A gunnery officer's eye"), (0.06, "A good eye"), (0.12, "A fair eye"))
_LEAN = 0.03  # of the range: less is no habit
_ENOUGH = 4  # turns, to speak of a habit or a change


class _Judged(NamedTuple):
    """The little that is kept of a shoot, since a long game has a great many."""

    turn: int
    ship: str
    target: str
    range: float
    middle: float
    error: float
    hits: int
    other_hits: int  # by the rest of her guns, in that turn
    estimates: tuple[int, ...]
    on: tuple[int, ...]  # those of them that were close enough to hit


def debriefs(
    scenario: PrattScenario, views: Iterable[PrattView], commands: Sequence[Sequence[str]], /
) -> Iterator[Debrief]:
    """Judge each captain's estimates, from the `full_view` of every turn."""
    if scenario.withholds_ranges:
        by_ship = _judged(scenario, views, {ship for ships in commands for ship in ships})
        for ships in commands:
            yield _debrief(scenario, {name: by_ship[name] for name in ships if name in by_ship})


def _debrief(scenario: PrattScenario, by_ship: dict[str, list[_Judged]]) -> Debrief:
    judged = sorted(shoot for shoots in by_ship.values() for shoot in shoots)
    if not judged:
        return Debrief("Your eye", ["You gave no estimate, so there is nothing to judge it by."], [], "")
    lines = [_summary(judged)]
    for name, shoots in by_ship.items():
        lines += [f"\n**{escape_markdown(name)}**", *(_turn(scenario, shoot) for shoot in shoots)]
    busiest = sorted(by_ship, key=lambda name: -len(by_ship[name]))[:_GRAPHS]
    graphs = [_graph(name, by_ship[name]) for name in busiest]
    return Debrief("Your eye", lines, graphs, "true range, yards")


def _judged(scenario: PrattScenario, views: Iterable[PrattView], ships: set[str]) -> dict[str, list[_Judged]]:
    """Find, for each ship and turn, the first shoot for which her captain gave the range: her main guns', if any."""
    by_ship: dict[str, list[_Judged]] = {}
    for view in views:
        scored = Counter[str]()
        for shoot in view.happened(Shoot):
            scored[shoot.ship] += _hits(shoot)
        for shoot in view.happened(Shoot):
            if shoot.ship in ships and not shoot.unaimed:
                kept = by_ship.setdefault(shoot.ship, [])
                if not kept or kept[-1].turn < shoot.turn:
                    kept.append(_judge(scenario, shoot, scored[shoot.ship]))
    return by_ship


def _hits(shoot: Shoot) -> int:
    return sum(hit.shells for hit in shoot.hits if hit.ship == shoot.target)


def _judge(scenario: PrattScenario, shoot: Shoot, scored: int) -> _Judged:
    estimates = tuple(sorted(set(shoot.estimates)))
    hits = _hits(shoot)
    on = tuple(yards for yards in estimates if fall(scenario, shoot, yards) == "hit")
    return _Judged(
        shoot.turn,
        shoot.ship,
        shoot.target,
        _range(shoot),
        _middle(shoot),
        error(shoot),
        hits,
        scored - hits,
        estimates,
        on,
    )


def _range(shoot: Shoot) -> float:
    return max(1, hypot(shoot.range, shoot.wide))


def _middle(shoot: Shoot) -> float:
    return fmean(set(shoot.estimates))


def error(shoot: Shoot) -> float:
    """Work out by what share of the range the middle of the ladder was over."""
    return _middle(shoot) / _range(shoot) - 1


def grade(usual: float) -> str:
    return next((words for most, words in _GRADES if usual <= most), "An eye that wants practice")


def lean(errors: Sequence[float]) -> str:
    """Give a sentence to add, if his errors are mostly one way."""
    middle = median(errors)
    return f" You tend to guess {'long' if middle > 0 else 'short'}." if abs(middle) >= _LEAN else ""


def way_out(out: float) -> str:
    return "right" if abs(out) < 0.005 else f"{abs(out):.0%} {'over' if out > 0 else 'short'}"


def _summary(judged: Sequence[_Judged]) -> str:
    errors = [shoot.error for shoot in judged]
    usual = median(map(abs, errors))
    yards = round(median(abs(shoot.middle - shoot.range) for shoot in judged), -1)
    hit = sum(shoot.hits > 0 for shoot in judged)
    told = f"**{grade(usual)}.** The middle of your estimates was typically out by **{usual:.1%}**, or {yards:,.0f} yd."
    told += f" You hit with {hit} of {count(len(judged), 'shoot')}."
    if len(errors) >= _ENOUGH:
        told += lean(errors)
        early, late = (
            median(map(abs, half)) for half in (errors[: len(errors) // 2], errors[len(errors) // 2 :])
        )
        told += f" You were out by {early:.1%} in the first half, and {late:.1%} in the second."
    return told


def _turn(scenario: PrattScenario, shoot: _Judged) -> str:
    hits, how = shoot.hits, way_out(shoot.error)
    target = f", {escape_markdown(shoot.target)}" if len(scenario.side_of) > 2 else ""
    line = f"Turn {shoot.turn}{target}: {rounded(shoot.middle):,} for {rounded(shoot.range):,}, {how}"
    if not (total := hits + shoot.other_hits):
        return line
    others = f" ({shoot.other_hits} by her other guns)" if shoot.other_hits else ""
    return f"{line}, **{count(total, 'hit')}**{others}"


def _graph(name: str, shoots: Sequence[_Judged]) -> Graph:
    estimates = (
        Estimate(shoot.turn, yards, yards in shoot.on) for shoot in shoots for yards in shoot.estimates
    )
    return Graph(name, tuple((shoot.turn, shoot.range) for shoot in shoots), tuple(estimates))
