"""Y18 and Y19. The figures are fixed here, so that the house's may be tuned."""

import pytest

from rules.base.errors import Forbidden, Refusal
from rules.yardarm.model.events import Broadside, Damaged, Leaving, Sailed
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

TABLE = {"speed": 8, "masts": [20, 35, 50], "mast_points": 2, "mast_helm": 1, "full_sail": 1.5, "drift": 15}
SEVEN = {("Ajax", "broadside"): [3, 4]}


def duel(high_damage=0, at=(40, 0), **settings):
    """Boreas has a Defense Factor of 200, and an average broadside does her 10.5."""
    fight = battle(
        ship("Ajax"), ship("Boreas", at, tons=200), options=["rigging"], tables={"rigging": TABLE}, **settings
    )
    return altered(fight, "Boreas", high_damage=high_damage * 100)


def handling(fight):
    return fight.view().handling("Boreas")


def test_y18_high_damage_kills_nobody_and_the_order_stays_until_changed():
    fight = play(play(duel(), "fire high", dice=SEVEN), dice=SEVEN)
    boreas = state_of(fight, "Boreas")
    assert (boreas.damage, boreas.points, boreas.high_damage) == (0, 0, 3150)
    assert "You fire high" in briefing(fight) and "(15.75 + 15.75) ÷ 200 = 15.7%, 24% slower" in story(fight)
    after = state_of(play(fight, "fire low", dice=SEVEN), "Boreas")
    assert after.damage and after.high_damage == 3150


@pytest.mark.parametrize(("sail", "damage"), [("full sail", 1575), ("easy sail", 1050)])
def test_y18_a_ship_under_full_sail_takes_half_as_much_again(sail, damage):
    assert state_of(play(duel(), "fire high", sail, SEVEN), "Boreas").high_damage == damage


@pytest.mark.parametrize(("damage", "yards"), [(9, 90), (10, 83), (39, 68)])
def test_y18_each_complete_five_per_cent_costs_speed(damage, yards):
    assert events(play(duel(damage)), Sailed, "Boreas")[0].yards == yards


@pytest.mark.parametrize(("damage", "masts"), [(39, 0), (40, 1), (69, 1), (70, 2)])
def test_y19_masts_fall_at_their_shares_and_cost_helm(damage, masts):
    fight = duel(damage)
    assert (handling(fight).aloft.masts_lost, handling(fight).allowance) == (masts, 6 - masts)
    assert fight.ruleset.chart(fight.view()).hulls[1].masts_down == masts / 3


def test_y19_a_mast_brings_points_and_their_checks_but_no_critical_hit():
    fight = play(
        altered(duel(30), "Boreas", points=13), "fire high", dice=SEVEN | {("Boreas", "surrender"): [54, 53]}
    )
    (harm,) = events(fight, Damaged, "Boreas")
    assert (harm.points, harm.criticals, harm.checks, harm.strikes) == (15, (), (54, 53), True)
    assert "a mast falls" in " ".join(fight.ruleset.report(fight.view()).story)


def test_y19_with_no_mast_she_drifts_and_fires_but_takes_no_helm():
    fight = play(duel(100))
    assert state_of(fight, "Boreas").at == (40, -15) and events(fight, Broadside, "Boreas")
    assert "You are dismasted" in briefing(fight, "Blue")
    with pytest.raises(Forbidden, match="dismasted"):
        play(fight, blue="port 1")


def test_y19_drifting_away_is_not_withdrawing():
    assert not events(play(duel(100, at=(0, -900))), Leaving, "Boreas")
    assert events(play(duel(0, at=(0, -900))), Leaving, "Boreas")


def test_the_referee_sets_high_damage_and_the_points_follow_the_masts():
    fight = adjusted(duel(), "Boreas", "rigging", "75")
    assert (state_of(fight, "Boreas").high_damage, state_of(fight, "Boreas").points) == (7500, 4)
    assert state_of(adjusted(fight, "Boreas", "rigging", "0"), "Boreas").points == 0
    with pytest.raises(Refusal, match="less than her Defense Factor"):
        adjusted(fight, "Boreas", "rigging", "200")


@pytest.mark.parametrize(
    ("order", "what", "option"),
    [
        ("fire high", "rigging", "rigging"),
        ("board Boreas", "grapnels", "boarding"),
        ("fire within Pistol Shot", "broadside", "first-broadside"),
    ],
)
def test_an_order_or_correction_for_an_option_that_is_off_names_it(order, what, option):
    fight = battle(ship("Ajax"), ship("Boreas", (40, 0)))
    with pytest.raises(Forbidden, match=f"`{option}`, which is off"):
        play(fight, order)
    with pytest.raises(Refusal, match=f"`{option}`"):
        adjusted(fight, "Ajax", what, "1")


@pytest.mark.parametrize("options", [[], ["rigging"]])
def test_a_ship_may_be_named_for_an_elevation(options):
    fight = battle(ship("Ajax"), ship("High Flyer", (40, 0)), options=options)
    assert [order.spelled for order in fight.orders_from("Red", "fire High Flyer")] == ["fire at High Flyer"]


def test_y19_by_the_house_figures_masts_alone_bring_a_british_ship_to_no_surrender_check():
    fight = battle(ship("Ajax"), ship("Boreas", (40, 0)), options=["rigging"])
    table = fight.scenario.rigging
    assert len(table.masts) * table.mast_points < fight.scenario.ratings["Boreas"].resolve.level
