"""Y20 and Y21. The figures are fixed here, so that the house's may be tuned."""

import pytest

from rules.base.errors import Forbidden, Refusal
from rules.yardarm.model.events import Broadside, Cut, Damaged, Grapple, Melee, NoShot
from tests.rules.yardarm.harness import (
    adjusted,
    altered,
    battle,
    briefing,
    events,
    play,
    ship,
    state_of,
    story,
)

TABLE = {
    "within": 10,
    "grapples_on": 4,
    "cuts_on": 4,
    "drift": 15,
    "divisor": 70,
    "repel": 1.5,
    "strikes_at": 0.5,
}
TABLES = {"boarding": TABLE | {"quality": {"GB": 1, "Spain": 0.5}}}


def near(at=(15, 0), heading="S", *others, options=("boarding",), settings=None, **fields):
    """Two brigs with guns that do no harm, and 6 yards of water between them."""
    boreas = ship("Boreas", at, heading, fire_factor=0, **fields)
    return battle(
        ship("Ajax", fire_factor=0), [boreas, *others], options=options, tables=TABLES, **(settings or {})
    )


def fast(*args, **fields):
    return adjusted(near(*args, **fields), "Ajax", "grapnels", "Boreas")


def blows(ajax=(3, 4), boreas=(3, 4)):
    return {("Ajax", "boarding"): list(ajax), ("Boreas", "boarding"): list(boreas)}


@pytest.mark.parametrize(("die", "grappled"), [(3, ()), (4, ("Boreas",))])
def test_y20_she_grapples_on_four_or_more(die, grappled):
    fight = play(near(), "steady, board Boreas", dice={("Ajax", "grapple"): [die]})
    assert state_of(fight).grappled == grappled
    assert bool(events(fight, Melee)) == bool(grappled) == (state_of(fight).y > -90)


@pytest.mark.parametrize(("east", "throws"), [(18, 1), (19, 0)])
def test_y20_grapnels_reach_ten_yards(east, throws):
    assert len(events(play(near((east, 0)), "steady, board Boreas"), Grapple)) == throws


def test_y20_no_die_is_needed_if_both_wish_it_or_she_has_lost_a_mast():
    crippled = altered(near(options=("boarding", "rigging")), "Boreas", high_damage=34300 * 4 // 10)
    for fight in (play(near(), "board Boreas", "board Ajax"), play(crippled, "board Boreas")):
        assert [(thrown.die, thrown.holds) for thrown in fight.state.happened(Grapple)] == [(None, True)]


@pytest.mark.parametrize(
    ("at", "heading"), [((90, 0), "S"), ((0, -200), "E"), ((-150, 100), "SE"), ((200, 0), "W")]
)
def test_y20_board_steers_her_alongside(at, heading):
    fight = near(at, heading)
    for _ in range(8):
        fight = play(fight, "board Boreas", "easy sail", {("Ajax", "grapple"): [6]})
        if state_of(fight).grappled:
            break
    assert state_of(fight, "Boreas").grappled == ("Ajax",)


def test_y20_a_helm_order_is_obeyed_although_she_is_to_board():
    assert state_of(play(near((90, 0)), "starboard 3, board Boreas")).heading == 19


def test_y20_grappled_ships_drift_together_and_still_fire():
    fight = play(fast(), "port 3")
    assert (state_of(fight).at, state_of(fight, "Boreas").at) == ((0, -15), (15, -15))
    assert state_of(fight).heading == 16 and len(fight.state.happened(Broadside)) == 2
    assert "You are grappled to Boreas" in briefing(fight)
    assert [mark.style for mark in fight.ruleset.chart(fight.view()).marks] == ["grapnel"]


def test_y20_whatever_stops_one_grappled_ship_stops_both():
    fight = play(fast((15, 0), "S", ship("Castor", (15, -36), "S", speeds=[0, 0, 0, 0])))
    assert state_of(fight).y == state_of(fight, "Boreas").y == 0


def test_y20_a_grapple_stops_both_ships_at_that_moment_and_no_other():
    fight = near((15, 0), "S", ship("Castor", (300, 0)))
    fight = play(fight, "steady, board Boreas", dice={("Ajax", "grapple"): [6]})
    ajax, boreas, castor = (state_of(fight, name) for name in ("Ajax", "Boreas", "Castor"))
    assert (ajax.grappled, boreas.grappled, castor.grappled) == (("Boreas",), ("Ajax",), ())
    assert ajax.y == boreas.y == round(castor.y / 10) < 0


def test_y20_a_grapple_also_stops_the_ships_that_are_fast_to_her_target():
    red = [ship("Ajax", fire_factor=0), ship("Castor", (30, 0), fire_factor=0)]
    fight = battle(red, ship("Boreas", (15, 0), fire_factor=0, crew=200), options=["boarding"], tables=TABLES)
    fight = adjusted(fight, "Castor", "grapnels", "Boreas")
    fight = play(fight, "Ajax: steady, board Boreas", dice={("Ajax", "grapple"): [6]})
    assert state_of(fight, "Boreas").grappled == ("Ajax", "Castor")
    assert -15 < state_of(fight, "Castor").y == state_of(fight, "Boreas").y < 0


def test_y20_what_stops_one_grappled_pair_does_not_stop_another():
    red = [ship("Ajax"), ship("Diana", (600, 0))]
    blue = [ship("Boreas", (15, 0)), ship("Echo", (615, 0)), ship("Castor", (15, -36), speeds=[0, 0, 0, 0])]
    fight = battle(red, blue, options=["boarding"], tables=TABLES)
    fight = play(adjusted(adjusted(fight, "Ajax", "grapnels", "Boreas"), "Diana", "grapnels", "Echo"))
    assert [state_of(fight, name).y for name in ("Ajax", "Boreas", "Diana", "Echo")] == [0, 0, -15, -15]


@pytest.mark.parametrize(("die", "parted"), [(3, False), (4, True)])
def test_y20_cut_free_parts_them_on_four_or_more_and_she_answers_her_helm(die, parted):
    fight = play(fast(), "cut free, starboard 3", "board Ajax", {("Ajax", "cut free"): [die]})
    assert state_of(fight).heading == (19 if parted else 16)
    assert bool(state_of(fight, "Boreas").grappled) == bool(events(fight, Melee)) == (not parted)
    assert not fight.state.happened(Grapple)


def test_y20_two_ships_that_both_cut_need_no_die():
    assert {(cut.die, cut.parts) for cut in play(fast(), "cut free", "cut free").state.happened(Cut)} == {
        (None, True)
    }


def test_y20_a_friend_cannot_be_boarded():
    with pytest.raises(Forbidden, match=r"own side\. Board Ajax"):
        play(near((15, 0), "S", ship("Castor", (200, 0))), blue="Boreas: board Castor")


def test_y21_each_crew_fells_men_by_its_number_quality_and_dice_and_they_count_as_casualties():
    fight = play(fast(crew=140, nation="ES"), dice=blows((6, 6), (2, 3)))
    assert [melee.felled for melee in fight.state.happened(Melee)] == [17, 5]
    assert "Boreas has lost 17 of 140 men" in story(fight) and "Ajax has lost 5 of 100 men" in story(fight)
    assert [len(harm.criticals) for harm in fight.state.happened(Damaged)] == [1, 2]


def test_y21_repelling_costs_the_broadside_only_if_she_is_grappled():
    fight = play(fast(), "repel boarders", dice=blows())
    assert events(fight, Melee)[0].felled == 15 and events(fight, NoShot)[0].why == "repelling"
    assert not events(fight, Broadside) and events(play(near(), "repel boarders"), Broadside)


@pytest.mark.parametrize(("crew", "fate"), [(57, "struck"), (58, "fighting")])
def test_y21_a_crew_that_is_down_to_half_the_others_strikes(crew, fate):
    fight = play(fast(crew=crew), dice=blows())
    assert state_of(fight, "Boreas").fate == fate
    assert bool(state_of(fight).grappled) == (fate == "fighting")


def test_y21_a_crew_divides_between_two_enemies_who_count_together():
    fight = adjusted(
        fast((15, 0), "S", ship("Castor", (-15, 0), fire_factor=0)), "Castor", "grapnels", "Ajax"
    )
    fight = play(fight, dice=blows((3, 4, 3, 4)) | {("Castor", "boarding"): [3, 4]})
    assert [(melee.men, melee.felled) for melee in events(fight, Melee)] == [(50, 5), (50, 5)]
    assert events(fight, Damaged)[0].carried


def test_the_forecast_says_whether_she_will_reach_the_enemy():
    for fight, words in ((near(), "grapples Boreas on a 4 or more"), (near((600, 0)), "not be near enough")):
        assert (
            words
            in fight.ruleset.forecast(fight.view("Red"), fight.orders_from("Red", "board Boreas"))["Ajax"]
        )


def test_the_referee_or_a_resignation_parts_them():
    for what, to in (("grapnels", "none"), ("position", "-100, 0")):
        assert not state_of(adjusted(fast(), "Ajax", what, to), "Boreas").grappled
    assert not state_of(fast().after_act("resign", {"side": "Blue"})).grappled
    with pytest.raises(Refusal, match="more than 10 yards apart"):
        fast((90, 0))
