"""C9: margins, the winner on par, and working a par out."""

from random import Random

import pytest

from rules.base.errors import Refusal
from rules.core.par import margins, par_lines, winner_on_par, work_out_par
from rules.core.terms import Par
from rules.core.victory import Outcome, Standing, decide, judge
from rules.scenario.loading import load_scenario
from tests.rules.scenario.samples import template

PAR = Par(margin={"Strong": 88, "Weak": -88}, harm={"Strong": 66, "Weak": 8})


def ended(strong, weak, strong_fate="fighting", weak_fate="fighting"):
    ships = [Standing("S", "Strong", strong_fate, 100, strong), Standing("W", "Weak", weak_fate, 40, weak)]
    return decide(ships, last_turn=True)


def duel(*lines, game="yardarm"):
    return load_scenario("\n".join([template(f"{game}.toml"), *lines]).encode(), "duel.toml")


@pytest.mark.parametrize(("done", "winner"), [(0.119, "Strong"), (0.12, None), (0.121, "Weak")])
def test_what_the_weaker_side_did_before_it_struck_decides(done, winner):
    outcome = ended(done, 0.4, weak_fate="struck")
    assert (outcome.winner, winner_on_par(PAR, outcome)) == ("Strong", winner)


@pytest.mark.parametrize(
    ("outcome", "winner"),
    [
        (ended(0, 0, weak_fate="withdrawn"), "Strong"),
        (ended(0, 0, strong_fate="withdrawn"), "Weak"),
        (ended(0, 0, "withdrawn", "withdrawn"), None),
        (ended(0.01, 0.2), None),  # out of reach until the turn limit
        (ended(0.09, 0.2), "Weak"),  # fought, and was never beaten
        (Outcome(winner="Strong", reason="resignation", lost={"Strong": 0.05, "Weak": 1}), "Strong"),
        (Outcome(winner="Weak", reason="objective", lost={"Strong": 0, "Weak": 0.3}), "Weak"),
        (Outcome(winner=None, reason="agreement"), None),
    ],
)
def test_only_fighting_beats_par(outcome, winner):
    assert winner_on_par(PAR, outcome) == winner


@pytest.mark.parametrize(("done", "winner"), [(0.08, "Weak"), (0.0799, None)])
def test_exactly_the_least_harm_is_enough(done, winner):
    assert winner_on_par(PAR, ended(done, 0.2)) == winner


def test_among_three_sides_one_that_fled_has_lost_everything():
    fates = {"A": "fighting", "B": "fighting", "C": "withdrawn"}
    ships = [Standing(side, side, fate, 10, 0.2 * (side == "B")) for side, fate in fates.items()]
    outcome = judge(duel().model_copy(update={"par": PAR, "turn_limit": 1}), ships, 1)
    assert margins(outcome) == {"A": 60, "B": 30, "C": -90}


def test_a_par_that_is_worked_out_divides_other_battles_evenly():
    def battles(seed):
        chance = Random(seed)
        return [ended(chance.betavariate(2, 12), 0.5, weak_fate="struck") for _ in range(300)]

    par = work_out_par(("Strong", "Weak"), battles(1))
    winners = [winner_on_par(par, outcome) for outcome in battles(2)]
    assert 120 <= winners.count("Weak") <= 180 and None not in winners


def test_a_par_is_moved_off_a_margin_that_is_often_made():
    outcomes = [ended(lost, 1, weak_fate="struck") for lost in (0, 0.125, 0.25, 0.25, 0.25, 0.5)]
    par = work_out_par(("Strong", "Weak"), outcomes)
    assert all(winner_on_par(par, outcome) for outcome in outcomes)


def test_the_lines_to_paste_give_that_par_until_the_options_are_changed():
    par = Par(margin={"Britain": 12.25, "Privateer": -12.25}, harm={"Britain": 60, "Privateer": 0.1})
    scenario = duel(*par_lines(par))
    assert scenario.par == scenario.with_options(", ".join(scenario.options) or "none").par == par
    assert scenario.with_options("all").par is None


def test_one_sides_margin_is_enough_and_a_wrong_side_is_refused():
    assert duel("[par]", "margin = { britain = 30 }").par.margin == {"Britain": 30, "Privateer": -30}
    with pytest.raises(Refusal, match="Spain is not a side; expected Britain or Privateer"):
        duel("[par]", "margin = { Spain = 30 }")
