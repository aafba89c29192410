"""The lookout's plot does the sums, and leaves the judgement. `scripts/pratt-tuning` measures it at length."""

from statistics import fmean, median

import pytest

from rules.dice.rolls import SeededDice
from rules.pratt import RULESET
from rules.scenario.catalogue import built_in
from scripts import pratt_tuning as tuning
from tests.rules.pratt.fleet import adjusted, duel, play


@pytest.fixture(scope="module")
def practice():
    return {helm: tuning.practice(helm, 6, "test") for helm in ("holds on", "zigzags by habit")}


def test_p14_the_plot_is_nearer_than_the_old_ranges_and_as_near_as_an_arc():
    scenario = built_in(tuning.DUEL)
    games = tuning.fought(scenario, 5, "test")
    cases = [case for game in games for case in tuning.cases(game, scenario.side_names)]
    out = {
        name: fmean(abs(case.formulas[name] - case.truth) for case in cases)
        for name in ("plot", "lookout", "reckoning", "arc")
    }
    assert out["plot"] < min(out["lookout"] / 2, out["reckoning"] / 2, out["arc"] * 1.1)
    assert 0.8 < fmean(abs(case.plot - case.truth) <= case.doubt for case in cases) < 1
    assert 8 <= median(game[-1].state.turn - 1 for game in games) <= 20


def test_dodging_spreading_and_guessing_her_habit_each_pay(practice):
    steady, zigzag = (tuning.judgement(cases) for cases in practice.values())
    assert fmean(zigzag["ladder"]) < fmean(steady["ladder"]) * 2 / 3
    assert fmean(steady["tight"]) > fmean(steady["wide"]) * 1.2
    assert fmean(map(bool, zigzag["ladder"])) > fmean(map(bool, zigzag["tight"])) * 1.2
    assert fmean(zigzag["tight, guessing the zigzag"]) > fmean(zigzag["ladder"]) * 1.5


def test_the_sample_order_is_sound_play():
    assert tuning.sample_wins(tuning.DUEL, "easy", 4, "test") >= 3


def test_p14_the_briefing_the_sample_and_the_menu_agree_on_one_range():
    after = play(duel(spee={"heading": 0, "speed": 20}), red="starboard 50", dice=SeededDice("x"))
    view = after.view("Blue")
    told = "\n".join(RULESET.briefing(view, ["Ajax"]))
    (sample,) = (o for o in after.orders_from("Blue", RULESET.example(view, ["Ajax"])) if o.kind == "main")
    assert f"{median(sample.estimates):,.0f} yd, give or take" in told and "held on" not in told
    choices = {choice.order: choice.label for choice in RULESET.controls(view, "Ajax", [])[1].choices}
    assert choices[sample.spelled].endswith("wide")


def test_p14_a_correction_of_damage_tells_nothing_of_her_course():
    after = play(duel(spee={"speed": 20}), red="starboard 50", dice=SeededDice("x"))
    assert adjusted(after, "Graf Spee", "damage", "1%").view("Blue").sightings == after.view("Blue").sightings


def test_p14_a_scenario_still_sets_the_lookouts_errors_by_the_first_releases_names():
    def margin(**lookout):
        start = duel(spee={"speed": 30}, tables={"lookout": lookout})
        return play(start, red="port 30").view("Blue").reports.of["Graf Spee"].doubt[0]

    assert margin(course_step=5, speed_step=1) < margin() / 3
