"""Land, shoals, anchors and batteries under sail (C12 to C14, Y27). The wind is from the north."""

from math import dist

import pytest

from rules.base.errors import Forbidden, Refusal
from rules.core.mooring import HoldChanged
from rules.play.battle import refight
from rules.yardarm.model.events import Broadside, NoShot
from tests.rules.yardarm.harness import (
    adjusted,
    altered,
    battle,
    briefing,
    events,
    play,
    scenario,
    ship,
    state_of,
)


def box(west, south, east, north, **fields):
    return {"outline": [[west, south], [east, south], [east, north], [west, north]], **fields}


FAR = ship("Boreas", (3000, 3000))
BANK = {"shoals": [box(-300, -400, 300, -70, name="The Bank", depth=10)]}
ISLET = {"land": [box(-2000, 1900, -1900, 2000)]}  # far off, but it gives holding ground
SHORE = {"land": [box(80, -500, 600, 500)]}


def forecast(fight, text):
    return fight.ruleset.forecast(fight.view("Red"), fight.orders_from("Red", text))["Ajax"]


def fort(name="Boreas", heading="W"):
    return ship(name, (100, -45), heading, shore=True)


def test_a_helm_order_grounds_her_after_a_warning_unless_she_draws_little():
    deep, light = (battle(ship("Ajax", draught=feet), FAR, **BANK) for feet in (12, 10))
    assert "run aground on The Bank" in forecast(deep, "port 1") and "The Bank lies 70 yd" in briefing(deep)
    assert "aground" not in forecast(light, "port 1")
    ajax = state_of(play(deep, "port 1"))
    assert ajax.hold == "aground" and -70 <= ajax.y <= -68
    assert state_of(play(light, "port 1")).hold == "free"


@pytest.mark.parametrize(
    ("sail", "die", "floats"), [("full", 4, False), ("full", 5, True), ("easy", 4, True)]
)
def test_she_floats_off_more_easily_if_she_struck_slowly(sail, die, floats):
    aground = play(battle(ship("Ajax", (0, -40)), FAR, **BANK), f"port 1, {sail} sail")
    with pytest.raises(Forbidden, match="aground"):
        play(aground, "port 1")
    ajax = state_of(play(aground, dice={"floating off": [die]}))
    assert (ajax.hold == "free", ajax.y > -50) == (floats, floats)


@pytest.mark.parametrize("heading", ["S", "SE", "E", "ENE", "W", "SSW", "N"])
@pytest.mark.parametrize("order", ["", "run from Boreas", "go to 0 east 500 south"])
def test_without_a_helm_order_she_never_grounds_even_in_a_cove(heading, order):
    cove = [box(-260, -200, 260, -120), box(-260, -130, -150, 200), box(150, -130, 260, 200)]
    fight = battle(ship("Ajax", heading=heading), FAR, land=cove, sea={"size": [9000, 9000]})
    for _ in range(12):
        fight = play(fight, order)
        ajax = fight.view("Red").own["Ajax"]
        assert ajax.hold == "free" and not fight.scenario.coast.ground_at(ajax.at)


def test_go_to_finds_its_way_round_an_island():
    island = [box(-150, -350, 150, -200)]
    fight, gaps = battle(ship("Ajax"), ship("Boreas", (0, -3000), "N", anchored=True), land=island), []
    for _ in range(12):
        fight = play(fight, "go to 0 east 600 south")
        gaps.append(dist(state_of(fight).at, (0, -600)))
    assert min(gaps) <= 75


def test_a_dismasted_ship_drifts_aground_unless_she_anchors():
    fight = battle(ship("Ajax", (0, -60)), FAR, options=["rigging"], **BANK)
    fight = altered(fight, "Ajax", high_damage=20_000)
    assert state_of(play(fight)).hold == "touched"
    earlier = altered(fight, "Ajax", y=-30)
    assert state_of(play(play(earlier, "anchor"))).hold == "anchored"
    assert "anchor" in [order.spelled for order in earlier.computer_orders("Red", ["Ajax"], "hard", "seed")]


def test_land_stops_shot_and_a_shoal_does_not():
    strip = box(50, -400, 70, 400)
    fleets = ship("Ajax", anchored=True, springs=True), ship("Boreas", (120, 0), anchored=True, springs=True)
    assert [each.why for each in events(play(battle(*fleets, land=[strip])), NoShot)] == ["land"]
    assert events(play(battle(*fleets, shoals=[strip | {"depth": 1}])), Broadside)


def test_she_anchors_at_the_end_of_her_move_and_then_swings_to_the_wind():
    fight = play(battle(ship("Ajax"), FAR, **ISLET), "anchor")
    assert (state_of(fight).at, state_of(fight).heading) == ((0, -90), 16)
    assert (state_of(play(fight)).at, state_of(play(fight)).heading) == ((0, -90), 0)
    with pytest.raises(Forbidden, match="no springs"):
        play(fight, "port 2")


def test_on_springs_she_turns_ten_points_even_through_the_wind():
    fight = battle(ship("Ajax", heading="NE", anchored=True, springs=True), FAR, **ISLET)
    assert state_of(play(fight, "port 10")).heading == 26
    assert state_of(play(fight, "steer NW")).heading == 28
    with pytest.raises(Forbidden, match="at most 10 points"):
        play(fight, "port 11")


def test_weighing_takes_two_turns_and_cutting_none_but_costs_the_anchor():
    fight = battle(ship("Ajax", anchored=True, springs=True), FAR, **ISLET)
    weighed = play(play(fight, "weigh"))
    assert (state_of(weighed).at, state_of(weighed).hold) == ((0, 0), "free")
    cut = play(fight, "cut cable, port 2")
    assert state_of(cut).y < -80 and state_of(cut).heading == 14
    with pytest.raises(Forbidden, match="no other anchor"):
        play(cut, "anchor")


def test_fire_from_an_anchor_is_a_tenth_better():
    moored = {"anchored": True, "springs": True}
    (shot,) = events(
        play(battle(ship("Ajax", **moored), ship("Boreas", (40, 0), **moored), **ISLET)), Broadside
    )
    assert shot.damage == round(1.5 * 1.1 * sum(shot.dice) * 100)


def test_a_battery_fires_in_its_arc_takes_a_third_and_is_never_raked_or_boarded():
    fight = battle(ship("Ajax"), fort(), options=["boarding", "rigging"], **SHORE)
    after = play(fight, "fire high")
    (shot,) = events(after, Broadside)
    assert (shot.walls, shot.rake, shot.high) == (0.333, False, False) and state_of(after, "Boreas").damage
    assert events(after, Broadside, "Boreas") and state_of(after, "Boreas").at == (100, -45)
    assert not events(play(battle(ship("Ajax"), fort(heading="E"), **SHORE)), Broadside, "Boreas")
    with pytest.raises(Forbidden, match="battery"):
        play(fight, "board Boreas")


def test_a_ship_grappled_to_one_at_anchor_does_not_drift():
    fight = battle(
        ship("Ajax", (0, 45)), ship("Boreas", (15, 0), "N", anchored=True), options=["boarding"], **ISLET
    )
    fast = play(fight, "board Boreas", "board Ajax")
    assert state_of(fast).grappled and state_of(play(fast)).at == state_of(fast).at


def test_a_referee_floats_a_ship_and_lifts_an_anchor_but_puts_none_ashore():
    aground = play(battle(ship("Ajax"), ship("Boreas", (900, 0), anchored=True), **BANK), "port 1")
    assert state_of(adjusted(aground, "Ajax", "grounding", "afloat")).hold == "free"
    assert state_of(adjusted(aground, "Boreas", "anchor", "up"), "Boreas").hold == "free"
    with pytest.raises(Refusal, match="The Bank"):
        adjusted(aground, "Ajax", "position", "0, -200")


def test_the_computer_turns_on_its_springs():
    fight = battle(
        ship("Ajax", heading="E", anchored=True, springs=True),
        ship("Boreas", (90, 0), "N", anchored=True),
        **ISLET,
    )
    after = play(fight, ", ".join(o.spelled for o in fight.computer_orders("Red", ["Ajax"], "hard", "seed")))
    assert not events(after, Broadside)[0].half


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_computer_works_round_an_island_to_its_enemy(level):
    moored = ship("Boreas", (0, -600), "N", anchored=True)
    setting = scenario(
        ship("Ajax"), moored, land=[box(-200, -400, 200, -200)], sea={"size": [2000, 2000]}, turn_limit=18
    )
    states = [each.state for each in refight(setting, "island", {"Red": level})]
    assert any(shot.ship == "Ajax" for state in states for shot in state.happened(Broadside))
    assert "grounded" not in {one.change for state in states for one in state.happened(HoldChanged)}
