"""Scenario files, fleets from a spreadsheet, the referee, and whole games."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.errors import Refusal, ScenarioError
from rules.degre import RULESET
from rules.degre.model.grid import LARGEST_SEA, read_square, square_name
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle, refight
from rules.scenario.catalogue import built_in
from rules.scenario.documents import scenario_from
from tests.rules.degre.table import battle, document, find, ship, where


def test_columns_go_on_past_z():
    assert [square_name((column, 0)) for column in (0, 25, 26, 27, 52)] == ["A1", "Z1", "AA1", "AB1", "BA1"]
    assert all(read_square(square_name((n, n))) == (n, n) for n in range(LARGEST_SEA))


@pytest.mark.parametrize(
    ("red", "options", "words"),
    [
        ("Ajax U1 N", {}, "expected a square of the sea, A1 to T20"),
        ("Ajax A0 N", {}, "expected a square of the sea"),
        ("Ajax 33 N", {}, "expected a square such as"),
        ("Ajax T20 N", {}, "Ajax and Distant are both at T20"),
        ("Ajax A1 NNE", {}, "expected N, NE"),
        ("Ajax A1 N/galley", {}, "frigate"),
        ("Ajax A9 N", {"zones": ["A1:T4"]}, "in her side's zone"),
        ("Ajax A1 N", {"zones": ["A1:Z4"]}, "within the sea"),
        ("Ajax A1 N", {"zones": ["A1"]}, "two opposite corners"),
        ("Ajax A1 N", {"wind": "NNW"}, "NW"),
        ("Ajax A1 N", {"tables": {"hits_on": []}}, "hits.on"),
    ],
)
def test_a_faulty_scenario_is_refused(red, options, words):
    with pytest.raises(ScenarioError, match=words):
        battle(red, **options)


def test_a_ships_own_figures_come_before_the_scenarios_tables_and_those_before_the_house():
    start = battle([ship("Ajax a1 n/FRIGATE") | {"hull": 20}], tables={"classes": {"frigate": {"dice": 5}}})
    assert RULESET.cards(start.scenario)[0].figures == {
        "class": "frigate",
        "dice": 5,
        "hull": 20,
        "mobility": 1,
    }


def lined_up(sizes):
    fleets = {
        f"Side {side}": [{"name": f"Ship {side} {n}", "class": "frigate"} for n in range(size)]
        for side, size in enumerate(sizes)
    }
    return scenario_from({"rules": "degre", "title": "Fleets"} | RULESET.line_up(fleets))


@pytest.mark.parametrize(
    "sizes", [(1, 1), (125, 125), (249, 1), (3, 3, 3), (16, 16, 16, 16), (50,) * 5, (245, 1, 1, 1, 1, 1)]
)
def test_fleets_are_lined_up_out_of_range_in_zones_of_their_own(sizes):
    scenario = lined_up(sizes)
    start = Battle.start(scenario, SeededDice("any"))
    assert len(scenario.zones) == len(sizes)
    for side in scenario.side_names:
        view = start.view(side)
        assert not any(view.enemies.within(one.at, 6) for one in view.own.values())


def test_a_fleet_keeps_the_places_that_it_is_given():
    rows = {"Red": [ship("Ajax AD25 S"), {"name": "Swift", "class": "sloop"}], "Blue": [ship("Mars H4 N")]}
    start = Battle.start(
        scenario_from({"rules": "degre", "title": "T"} | RULESET.line_up(rows)), SeededDice("")
    )
    assert (start.state.turn, where(start, "Ajax", "Mars")) == (1, "AD25 S, H4 N")


@pytest.mark.parametrize(
    ("what", "to"),
    [
        ("position", "T20"),
        ("position", "Z1"),
        ("heading", "NNE"),
        ("damage", "12"),
        ("damage", "-1"),
        ("wind", "gale"),
    ],
)
def test_the_referee_is_refused_what_cannot_be(what, to):
    with pytest.raises(Refusal):
        battle("Ajax B2 N").after_act("adjust", {"ship": "Ajax", "what": what, "to": to})


def test_the_referee_adjusts():
    now = battle("Ajax B2 N")
    for what, to in (("position", "c7"), ("heading", "225"), ("damage", "5"), ("wind", "east")):
        now = now.after_act("adjust", {"ship": "Ajax", "what": what, "to": to})
    assert (where(now, "Ajax"), find(now, "Ajax").hull, now.state.wind) == ("C7 SW", 7, 90)


@st.composite
def extreme_scenarios(draw):
    size = draw(st.tuples(*[st.sampled_from([2, 3, LARGEST_SEA])] * 2))
    square = st.tuples(*(st.sampled_from([0, 1, length - 1]) for length in size))
    fleets = [[] for _ in range(6)]
    for n, at in enumerate(draw(st.lists(square, min_size=2, max_size=9, unique=True))):
        figures = {"dice": [0, 1, 24], "hull": [1, 999], "mobility": [0, 1, 4]}
        own = {key: draw(st.sampled_from(values)) for key, values in figures.items()}
        heading = draw(st.sampled_from(["N", "SE", "W"]))
        fleets[n if n < 2 else draw(st.integers(0, 5))].append(
            ship(f"S{n} {square_name(at)} {heading}") | own
        )
    red, blue, *more = filter(None, fleets)
    tables = {
        "hits_on": draw(st.sampled_from([[1], [6] * 6])),
        "wind_shifts": [draw(st.sampled_from([0, -180]))] * 6,
    }
    zones = [f"A1:{square_name((size[0] - 1, size[1] - 1))}"] * draw(st.integers(0, 6))
    return scenario_from(
        document(red, blue, more=more, size=size, zones=zones, tables=tables, turn_limit=3, wind="roll")
    )


@settings(max_examples=30)
@given(extreme_scenarios(), st.sampled_from(["hard", "easy", "random"]))
def test_no_scenario_that_loads_can_crash_a_game(scenario, level):
    assert scenario_from(scenario.document()) == scenario
    for now in refight(scenario, "extreme", {"Red": level, "Blue": "random"}):
        view, ships = now.view("Red"), now.fighting("Red")
        assert len(now.view().holders) == len(now.view().fighting)
        assert RULESET.report(now.view()).working
        assert RULESET.briefing(view, ships)
        orders = now.orders_from("Red", RULESET.example(view, ships))
        assert set(RULESET.forecast(view, orders)) == set(ships)
        assert RULESET.chart(now.view()).grid == RULESET.preview(view, orders).grid
        assert all(menu.choices for name in ships for menu in RULESET.controls(view, name, orders))
    assert now.state.outcome


def test_c2_listing_the_sides_and_ships_in_another_order_changes_nothing():
    scenario = built_in("line-of-battle")
    reverse = scenario.document()
    reverse["sides"] = [side | {"ships": side["ships"][::-1]} for side in reverse["sides"][::-1]]
    levels = {"Red": "random", "Blue": "easy"}
    for one, other in zip(
        refight(scenario, "c2", levels), refight(scenario_from(reverse), "c2", levels), strict=True
    ):
        assert one.state == other.state


@pytest.mark.parametrize(("level", "least"), [("random", 11), ("easy", 8)])
def test_the_hard_captain_beats_the_others(level, least):
    wins = 0
    for game in range(12):
        hard, other = ("Red", "Blue") if game % 2 else ("Blue", "Red")
        *_, end = refight(built_in("squadrons"), f"game {game}", {other: level})
        wins += end.state.outcome.winner == hard
    assert wins >= least


@pytest.mark.parametrize(("wind", "rolls"), [("S", True), ("N", False)])
def test_the_hard_captain_rolls_the_wind_only_from_leeward(wind, rolls):
    view = battle("Ajax J5 S", "Mars J12 N", wind=wind).view("Red")
    assert ("roll wind" in RULESET.captain(view, ["Ajax"], "hard", Random(0))) == rolls


def test_a_captain_with_part_of_a_fleet_orders_only_his_own():
    start = battle("Ajax J5 S, Swift J6 S", "Mars J12 N", wind="S")
    assert {order.ship for order in start.computer_orders("Red", ["Ajax"], "hard", "seed")} == {"Ajax"}
