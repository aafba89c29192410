from random import Random
from statistics import median

import pytest

from rules.dice.rolls import SeededDice
from rules.pratt import RULESET
from rules.pratt.model.events import TorpedoHit
from rules.scenario.catalogue import built_in
from scripts.trials.bouts import Bout, computer
from scripts.trials.pratt import newcomer
from tests.rules.pratt.fleet import UNARMED, battle, duel, events, of, play, position, ship


def orders(battle, level, seed):
    return RULESET.captain(battle.view("Blue"), battle.fighting("Blue"), level, Random(seed))


@pytest.mark.parametrize(("weaker", "least"), [("easy", 4), ("random", 6)])
def test_the_hard_captain_beats_the_others_from_either_side(weaker, least):
    bout = Bout("", [built_in("cruiser-duel")], computer("hard"), computer(weaker))
    assert bout.score("test", 6).won >= least


def test_a_newcomer_who_sends_the_sample_order_often_beats_easy_but_not_hard():
    duels = [built_in("cruiser-duel")]
    assert Bout("", duels, newcomer, computer("easy")).score("test", 16).won >= 6
    assert Bout("", duels, newcomer, computer("hard")).score("test", 16).won <= 1


def test_the_lower_the_level_the_more_often_he_misjudges_the_range():
    start = duel()

    def slips(level):
        shoots = (start.orders_from("Blue", orders(start, level, seed))[0] for seed in range(80))
        return sum(abs(median(shoot.estimates) - 10_000) > 500 for shoot in shoots)

    assert 40 > slips("easy") > slips("medium") > slips("hard") == 0


def test_he_ranges_in_on_a_ship_that_holds_on():
    first, later = 0, 0
    for seed in range(8):
        after = duel({"speed": 20}, {"speed": 20, "tons": 27_000}, dice=SeededDice(str(seed)), scatter=1500)
        hits = []
        for turn in range(4):
            gunnery = orders(after, "hard", seed).split(",")[0]
            after = play(after, gunnery, dice=SeededDice(str(seed), turn=turn))
            hits.append(sum(hit.shells for hit in events(after)[0].hits))
        first, later = first + hits[0], later + hits[-1]
    assert later >= 3 * 8 and later > 2 * first


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_he_turns_away_from_a_spread(level):
    def hits(steered):
        total = 0
        for seed in range(6):
            start = duel({"speed": 25, "tubes": 0, "tons": 90_000}, {"at": (4500 + 200 * seed, 6000)})
            after = play(start, red="torpedoes 8 at Ajax spread 20 medium")
            for _ in range(2):
                after = play(after, ",".join(orders(after, level, seed).split(",")[-2:]) if steered else "")
                total += len(events(after, TorpedoHit))
        return total

    assert hits(steered=False) >= 6 and hits(steered=True) <= 1


def test_he_launches_at_close_range_but_not_through_a_friend():
    red = [ship("Spee", (0, 4000))]
    assert "torpedoes" in orders(battle([ship("Ajax", (0, 0))], red), "hard", 0)
    screened = battle([ship("Ajax", (0, 0)), ship("Exeter", (0, 2000), tubes=0)], red)
    assert "torpedoes" not in orders(screened, "hard", 0)


@pytest.mark.parametrize(
    "friend",
    [
        {"at": (-1500, 2000), "heading": 90, "speed": 30},  # about to cross the tracks
        {"at": (0, 4900), "heading": 0, "speed": 0, "knots": 1},  # beyond the target
        {"at": (0, -500), "heading": 0, "speed": 30},  # close aboard
    ],
)
def test_he_does_not_launch_where_a_friend_may_meet_the_spread(friend):
    def launches(at, **figures):
        fleets = (
            [ship("Ajax", (0, 0)), ship("Exeter", at, tubes=0, **figures)],
            [ship("Spee", (0, 4000), speed=0)],
        )
        return "torpedoes" in orders(battle(*fleets), "hard", 0)

    assert not launches(**friend) and launches(**friend | {"at": (0, -6000)})


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_he_comes_to_grips_from_far_out_of_range(level):
    after = duel({"at": (0, -25_000), "heading": 180, "speed": 20}, turn_limit=40)
    while not of(after, "Graf Spee").damage and not after.state.outcome:
        after = play(after, orders(after, level, after.state.turn))
    assert after.state.turn < 20 and of(after, "Graf Spee").damage


def test_an_unarmed_ship_keeps_away_without_withdrawing():
    after = duel(UNARMED | {"at": (0, -15_000), "speed": 20})
    for turn in range(12):
        after = play(after, orders(after, "hard", turn))
    assert of(after, "Ajax").fate == "fighting" and position(after, "Ajax").y < -15_000
