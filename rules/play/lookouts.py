"""Keeping every side's log of contacts as a battle goes on, at night or in fog (C11)."""

from rules.core.ruleset import AnyRuleset
from rules.core.scenario import Scenario
from rules.core.sight import CHANNEL, Log
from rules.core.state import State
from rules.core.view import still_fighting


def with_logs(ruleset: AnyRuleset, scenario: Scenario, before: State | None, after: State) -> State:
    """Add what each side now sees to the state that follows a start, a turn or a correction."""
    if scenario.visibility is None:
        return after
    before, fighting = before or after, still_fighting(after.ships)
    # A ship that has just left the fight was there to see and be seen.
    sight = ruleset.sight(scenario, after, fighting.keys() | still_fighting(before.ships).keys())
    logs = {}
    for side in (CHANNEL, *scenario.side_names):
        log = before.logs.get(side, Log())
        logs[side] = sight.logged(side, log, log.held(before.turn), fighting)
    outcome = after.outcome
    if (
        outcome
        and outcome.winner
        and outcome.reason == "turn limit"
        and sight.in_hiding(outcome.winner, logs)
    ):
        outcome = outcome.model_copy(update={"winner": None, "hid": outcome.winner})
    return after.model_copy(update={"logs": logs, "outcome": outcome})
