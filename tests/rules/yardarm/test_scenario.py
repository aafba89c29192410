from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.errors import ScenarioError
from rules.play.battle import refight
from rules.scenario.catalogue import built_in
from rules.scenario.documents import scenario_from
from rules.yardarm import RULESET
from rules.yardarm.display.cards import cards
from tests.rules.yardarm.harness import scenario, ship

ENEMY = ship("Boreas", (90, 0))


@pytest.mark.parametrize(
    ("fields", "more", "says"),
    [
        ({"guns": None}, {}, "needs her armament"),
        ({"fire_factor": 7, "long_lb": 100}, {}, "one or the other"),
        ({"class": "frigat"}, {}, "frigate"),
        ({"at": [88, 0]}, {}, "on top of each other"),
        ({"at": [-101, 0]}, {"sea": {"size": [200, 200]}}, "Ajax starts off the sea"),
        ({}, {"tables": {"ranges": {"ends": [50, 40, 150, 200]}}}, "farther off"),
        ({}, {"tables": {"turning": {"points": [6]}}}, "one entry more"),
        ({}, {"tables": {"arcs": {"half_within": 1}}}, "at least as wide"),
        ({}, {"tables": {"criticals": {"13": {"name": "Kraken", "points": 1}}}}, "from 2 to 12"),
    ],
)
def test_a_faulty_scenario_is_refused(fields, more, says):
    with pytest.raises(ScenarioError, match=says):
        scenario(ship("Ajax", **fields), ENEMY, **more)


def test_a_nations_entry_is_found_however_it_is_spelled():
    tables = {"surrender": {"britain": {"holds_on": 40}, "France": {"level": 10}}, "gunnery": {"fr": 0.5}}
    ratings = scenario(ship("Ajax", nation="FR"), ENEMY, tables=tables).ratings
    assert [(r.gunnery, r.resolve.level, r.resolve.holds_on) for r in ratings.values()] == [
        (0.5, 10, 54),
        (1, 14, 40),
    ]


def test_fleets_without_places_are_lined_up():
    row = {"nation": "GB", "tons": 2000, "crew": 600, "guns": "long", "broadside_lb": 800}
    fleets = {side: [row | {"name": f"{side} {n}"} for n in range(3)] for side in ("Red", "Blue")}
    lined = scenario_from({"rules": "yardarm", "title": "Fleets", **RULESET.line_up(fleets)})
    opening, first_turn = islice(refight(lined, "line"), 2)
    assert [s.at for s in opening.state.ships] == [
        lined.ratings[s.name].entry.at for s in opening.state.ships
    ]
    assert any(s.damage for s in first_turn.state.ships)


def either(*values):
    return st.sampled_from(values)


def table(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def row(length, *values):
    return st.lists(either(*values), min_size=length, max_size=length)


EXTREME_TABLES = table(
    speeds=table(easy_sail=either(0, 1)),
    turning=table(fewer_beating=either(0, 16), points=row(4, 1, 16)),
    hull=table(length_factor=either(1, 10), length_to_beam=either(2, 10)),
    shifts=table(points=row(6, -16, 7, 16)),
    ranges=table(ends=either([1, 2, 3, 4], [1, 2, 3, 2000]), disputed_within=either(0, 100)),
    fire_factor=table(per_pound=either(0, 10)),
    modifiers=table(carronades=row(4, 0, 10)),
    arcs=either(
        {"full_within": 0, "half_within": 0},
        {"full_within": 8, "half_within": 8, "rake_within": 8, "rake": 10},
    ),
    criticals=table(**{"7": table(points=either(1, 10), speed=either(100), helm=either(16))}),
    crippled=table(speed=either(0, 100), helm=either(1, 16)),
    surrender=table(GB=table(level=either(1, 250), holds_on=either(1, 101))),
)
EXTREME_SHIPS = table(
    tons=either(5, 10_000),
    crew=either(1, 5000),
    broadside_lb=either(0, 1, 10_000),
    gunnery=either(0, 20),
    speeds=row(4, 0, 1, 1000),
    turning=either(1, 16),
    heading=either("N", "ENE", "S"),
    rig=either("fore-and-aft"),
)


@settings(max_examples=25)
@given(
    EXTREME_TABLES,
    st.tuples(EXTREME_SHIPS, EXTREME_SHIPS, EXTREME_SHIPS),
    st.booleans(),
    either("easy", "random"),
)
def test_no_scenario_that_loads_can_break_a_turn(tables, ships, walled, level):
    places = {"Ajax": (-100, -100), "Castor": (100, 100), "Boreas": (0, 0)}
    ajax, castor, boreas = (ship(*place, **own) for place, own in zip(places.items(), ships, strict=True))
    sea = {"sea": {"size": [200, 200]}} if walled else {}
    extreme = scenario(
        [ajax, castor], boreas, tables=tables, turn_limit=3, wind={"from": "roll", "shifts": True}, **sea
    )
    assert len(RULESET.cards(extreme)) == 3
    for fight in refight(extreme, "extreme", {"Blue": level}):
        view, own = fight.view("Red"), ["Ajax", "Castor"]
        assert RULESET.report(view).working
        assert RULESET.briefing(view, own)
        assert RULESET.chart(view).hulls
        assert RULESET.preview(view, []).alt
        assert list(RULESET.forecast(view, [])) == fight.fighting("Red")
    assert fight.state.outcome


def test_the_card_of_a_battery_gives_it_no_rig_or_speed():
    told = [" ".join(card.lines) for card in cards(built_in("cutting-out"))]
    (battery,) = [text for text in told if "shore battery" in text]
    assert " rig" not in battery and "Yards a turn" not in battery
    assert sum("Yards a turn" in text for text in told) == len(told) - 1
