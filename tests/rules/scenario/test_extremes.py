"""No scenario or table that loads can hang or crash a turn. Values are drawn from each field's own bounds."""

from itertools import islice
from math import isinf

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from rules.base.errors import ScenarioError
from rules.play.battle import refight
from rules.registry import GAMES
from rules.scenario.documents import scenario_from
from rules.scenario.shapes import shape_of
from tests.rules.scenario.samples import load, template


def figures_in(value, shape, path=()):
    """The path of every number that is in a document, or that could be."""
    if shape.is_number and not shape.choices:
        yield path
    elif isinstance(value, dict | list):
        entries = dict.fromkeys(shape.fields) | value if isinstance(value, dict) else dict(enumerate(value))
        for key, inner in entries.items():
            yield from figures_in(inner, shape.at(key), (*path, key))


def extremes(shape):
    low, high = -1e300 if isinf(shape.low) else shape.low, 1e300 if isinf(shape.high) else shape.high
    return [low, high, low + (1e-9 if "number" in shape.kinds else 1)]


def with_value(holder, path, value):
    copy = holder.copy()
    copy[path[0]] = with_value(holder[path[0]], path[1:], value) if path[1:] else value
    return copy


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=15)
@given(data=st.data())
def test_whatever_loads_can_be_played(game, data):
    scenario = first = load(template(f"{game}.toml"))
    document, shape = scenario.document(), shape_of(type(scenario))
    paths = st.sampled_from(list(figures_in(document, shape)))
    for path in data.draw(st.lists(paths, min_size=8, max_size=20)):
        changed = with_value(document, path, data.draw(st.sampled_from(extremes(shape.at(*path)))))
        try:
            scenario, document = scenario_from(changed), changed
        except ScenarioError:
            continue
    if scenario == first:
        reject()
    for battle in islice(refight(scenario, "extremes", {scenario.side_names[0]: "random"}), 4):
        assert battle.ruleset.report(battle.view()).working
        assert battle.ruleset.chart(battle.view())
        assert type(battle.state).model_validate_json(battle.state.model_dump_json()) == battle.state
