"""The option `morale`: a fleet that is losing may lose its nerve (C17)."""

from collections import Counter
from collections.abc import Iterable

from rules.base.text import escape_markdown
from rules.core.fate import UNBEATEN
from rules.core.morale import MoraleTable, NerveCheck
from rules.core.ruleset import AnyRuleset, Report
from rules.core.scenario import Scenario
from rules.core.state import State
from rules.core.story import ALWAYS, StoryLine, rolled
from rules.core.victory import Standing, judge, shares_lost
from rules.core.view import AnyView
from rules.dice.rolls import Dice


def with_nerve(ruleset: AnyRuleset, scenario: Scenario, before: State, after: State, dice: Dice) -> State:
    """Make the checks that a turn calls for. If there are none, `after` itself comes back."""
    if after.outcome or not scenario.has_option("morale"):
        return after
    table: MoraleTable = dict(scenario.tables)["morale"]
    ships = ruleset.standings(scenario, after)
    lost, gone = shares_lost(ships), _gone(ships) - _gone(ruleset.standings(scenario, before))
    afloat = {ship.side for ship in ships if ship.fate in UNBEATEN}
    least = min(lost[side] for side in afloat)
    checks = tuple(
        NerveCheck(side=side, die=dice.roll(6, side, "morale"), needed=table.holds_on)
        for side in sorted(afloat)
        if gone[side] and lost[side] >= table.shaken_at and lost[side] > least
    )
    if not checks:
        return after
    state = after
    for check in checks:
        state = state if check.holds else _withdrawn(ruleset, scenario, state, check.side)
    outcome = judge(scenario, ruleset.standings(scenario, state), before.turn)
    outcome = outcome and outcome.model_copy(update={"reason": "morale"})
    return state.model_copy(update={"nerve": checks, "outcome": outcome})


def _gone(ships: Iterable[Standing]) -> Counter[str]:
    return Counter(ship.side for ship in ships if ship.fate not in UNBEATEN and not ship.escaped)


def _withdrawn(ruleset: AnyRuleset, scenario: Scenario, state: State, side: str) -> State:
    """Take a side out of the fight. It goes by way of striking, which casts off any grapnels."""
    ships = tuple(
        ship if ship.fate == was.fate else ship.model_copy(update={"fate": "withdrawn"})
        for was, ship in zip(state.ships, ruleset.strike(scenario, state, side).ships, strict=True)
    )
    return state.model_copy(update={"ships": ships})


def with_nerve_told(report: Report, view: AnyView) -> Report:
    """Add to a game's report the checks that its reader may know of."""
    told = [
        f"**{escape_markdown(check.side)}** "
        + ("keeps its nerve" if check.holds else "loses its nerve, and withdraws")
        + f" {rolled(check.die)}, needing {check.needed} or more."
        for check in view.nerve
    ]
    lines = [*report.lines, *(StoryLine(line, ALWAYS) for line in told)]
    return Report(report.headline, lines, [*report.working, *told])
