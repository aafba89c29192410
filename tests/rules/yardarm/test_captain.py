import math
from itertools import islice, pairwise
from statistics import median

import pytest

from rules.play.battle import refight
from rules.play.simulation import Series
from rules.scenario.catalogue import built_in
from rules.yardarm.captain.courses import course
from rules.yardarm.captain.habits import habits_of
from rules.yardarm.captain.tactics import Duel
from rules.yardarm.mechanics.gunnery import Gauge, Station
from rules.yardarm.model.events import Broadside, Sailed
from scripts.trials import yardarm as trials
from scripts.trials.bouts import Bout
from tests.loaded_dice import LoadedDice
from tests.rules.yardarm.harness import altered, battle, events, play, scenario, ship, state_of

HULK = {"speeds": [0] * 4, "turning": 1, "tons": 1000}


def turns(fight, number, level="hard"):
    """The computer commands Red, against an enemy that has no orders."""
    for _ in range(number):
        orders = fight.computer_orders("Red", fight.fighting("Red"), level, "seed")
        fight = fight.resolve(orders, LoadedDice())
        yield fight


def handlings(fight):
    return [fight.view().handling(each.name) for each in fight.state.ships]


def duel_of(fight):
    return Duel(
        Gauge(fight.scenario.tables),
        *handlings(fight),
        caution=1,
        turns_left=fight.scenario.turn_limit - fight.state.turn,
    )


def said(fight, level="hard"):
    return [order.spelled for order in fight.computer_orders("Red", ["Ajax"], level, "seed")]


def shots(fights):
    return [shot for fight in fights for shot in events(fight, Broadside)]


def test_she_tacks_to_reach_an_enemy_to_windward():
    fights = list(
        turns(battle(ship("Ajax", heading="NE", rig="fore-and-aft"), ship("Boreas", (0, 500), **HULK)), 14)
    )
    assert "tack" in [events(fight, Sailed)[0].manoeuvre for fight in fights]
    assert shots(fights)


def test_she_seeks_the_range_that_suits_her_guns():
    def usual_range(own, theirs):
        fight = battle(ship("Ajax", guns=own), ship("Boreas", (170, 0), guns=theirs, **HULK))
        ranges = sorted(shot.yards for shot in shots(turns(fight, 12)))
        return ranges[len(ranges) // 2]

    assert usual_range("carronades", "long") < usual_range("long", "carronades")


def test_long_guns_want_the_range_open_and_carronades_want_it_closed():
    long_guns, carronades = duel_of(battle(ship("Ajax", guns="long"), ship("Boreas", (170, 0)))).best_ranges
    assert carronades < 50 and long_guns > 100


def test_she_rakes():
    fired = shots(turns(battle(ship("Ajax"), ship("Boreas", (90, -90), **HULK)), 8))
    assert sum(shot.rake for shot in fired) > len(fired) / 3


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_she_closes_with_a_distant_enemy(level):
    *_, fight = turns(battle(ship("Ajax", heading="E"), ship("Boreas", (-700, 0), **HULK)), 12, level)
    assert math.dist(state_of(fight).at, (-700, 0)) < 200


def test_she_keeps_on_the_sea():
    pond = scenario(ship("Ajax"), ship("Boreas", (150, 0)), sea={"size": [450, 450]})
    for seed in "abc":
        for fight in islice(refight(pond, seed, {"Blue": "easy"}), 10):
            assert "withdrawn" not in [each.fate for each in fight.state.ships]


@pytest.mark.parametrize("other", ["easy", "random"])
def test_hard_beats_the_other_captains(other):
    series = Series(built_in("enterprise-halcyon"), levels={"Britain": other}, swap=True)
    assert [series.fight(number).winning_level for number in range(6)].count("hard") >= 4


def test_she_turns_back_before_she_would_withdraw():
    fight = altered(battle(ship("Ajax", (0, -300), "SE"), ship("Boreas", **HULK)), "Ajax", turns_away=2)
    assert [state_of(each).fate for each in turns(fight, 4)] == ["fighting"] * 4


@pytest.mark.parametrize("heading", ["S", "E", "SW"])
@pytest.mark.parametrize("at", [(80, 0), (0, -130), (25, 75), (-175, -20), (300, 0)])
def test_her_quick_estimate_of_a_broadside_agrees_with_the_umpire(at, heading):
    fight = battle(ship("Ajax", heading=heading), ship("Boreas", at))
    guns, pair = duel_of(fight).guns, handlings(fight)
    own, hers = (course(each, each.turning(0, False)).first for each in pair)
    places = (Station.of(each.ship.pose, each.rating.size) for each in pair)
    gauge = Gauge(fight.scenario.tables)
    exact = gauge.expected_damage(pair[0].rating.power, gauge.sight(*places))
    assert guns.shot(own, hers, (0,), guns.low) * guns.usual == pytest.approx(exact)


def habits(fight):
    last = {sailed.ship: sailed for sailed in fight.state.happened(Sailed)}
    return habits_of(duel_of(fight), *handlings(fight), last, closely=True)


def test_she_expects_a_heedless_move_again_but_not_a_considered_one():
    fight = battle(ship("Ajax"), ship("Boreas", (70, 0)))
    assert not habits(play(fight, "", "starboard 1"))
    expected = habits(play(fight, "", "hard to port"))
    assert sum(one.odds for one in expected) > 0.5 and any(one.course.move.turned < 0 for one in expected)


@pytest.mark.parametrize("yards", [80, 130, 180])
def test_she_sees_through_an_enemy_who_only_keeps_his_distance(yards):
    fight = battle(ship("Ajax"), ship("Boreas", (260, 60), "SW"))
    for _ in range(2):
        fight = play(fight, "", f"keep {yards} from Ajax")
    (made,) = events(play(fight, "", f"keep {yards} from Ajax"), Sailed, "Boreas")
    assert any(abs(one.course.move.turned - made.turned) <= 1 for one in habits(fight))


@pytest.mark.parametrize("style", trials.PASSIVE)
def test_hard_beats_a_passive_player(style):
    assert Bout(style, [built_in("enterprise-halcyon")], trials.PASSIVE[style]).score("test", 2).lost == 2


def test_she_foresees_the_very_move_of_an_order_to_keep_180_yards():
    bout = Bout("", [built_in("enterprise-halcyon")], trials.PASSIVE["keeping 180"], side="Britain")
    foreseen = []
    for now, then in pairwise(islice(bout.states("test", 0), 2, 20)):
        own, his = map(now.view().handling, ("Enterprise", "Halcyon"))
        last = {sailed.ship: sailed for sailed in now.state.happened(Sailed)}
        duel = Duel(Gauge(now.scenario.tables), own, his, caution=1, turns_left=10)
        (made,) = events(then, Sailed, "Halcyon")
        moves = [one.course.move for one in habits_of(duel, own, his, last, closely=True)]
        foreseen.append((made.turned, made.easy) in [(move.turned, move.easy) for move in moves])
    assert sum(foreseen) >= 0.7 * len(foreseen)


def test_a_par_does_not_keep_constitution_out_of_range():
    series = Series(built_in("constitution-guerriere"), "test")
    assert median(series.fight(number).turns for number in range(5)) <= 12


def test_a_ship_waits_at_anchor_only_until_a_consort_leaves_the_line():
    def weighs(fight):
        return "weigh" in [o.spelled for o in fight.computer_orders("United States", ["Preble"], "hard", "s")]

    fight = next(refight(built_in("plattsburgh"), "test"))
    for name in fight.fighting("Britain"):
        fight = altered(fight, name, heading=8)
    assert not weighs(fight)
    assert weighs(altered(fight, "Saratoga", hold="free"))


@pytest.mark.parametrize(("north", "order"), [(-80, "fire low"), (80, "fire high")])
def test_she_fires_low_from_windward_and_high_from_leeward(north, order):
    ships = ship("Ajax", heading="E"), ship("Boreas", (0, north), "E")
    assert order in said(battle(*ships, options=["rigging", "weather"]))


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_she_saves_her_first_broadside_until_she_is_suffering(level):
    fight = battle(ship("Ajax"), ship("Boreas", (190, 0)), options=["first-broadside"])
    assert "fire within Hailing Distance" in said(fight, level)
    assert "fire within Cable's Length" in said(altered(fight, "Ajax", damage=1000), level)


def test_many_men_board_and_few_cut_free():
    def fight(own, hers):
        return battle(
            ship("Ajax", crew=own), ship("Boreas", (60, 0), crew=hers, speeds=[20] * 4), options=["boarding"]
        )

    assert any(state_of(each, "Boreas").grappled or each.state.outcome for each in turns(fight(200, 60), 4))
    assert "board Boreas" in said(fight(200, 60)) and "board Boreas" not in said(fight(60, 200))
    fast = altered(altered(fight(60, 200), "Ajax", grappled=("Boreas",)), "Boreas", grappled=("Ajax",))
    assert "cut free" in said(fast)


def test_every_scripted_player_gives_legal_orders():
    for bout in trials.bouts():
        if bout.scenarios[0].title == "Twin frigates" and bout.side != "United States":
            assert [each.state.turn for each in islice(bout.states("test", 0), 4)] == [1, 2, 3, 4]


def test_the_first_game_opens_with_a_turn_of_sailing():
    _, first = islice(refight(built_in("enterprise-halcyon"), "opening"), 2)
    assert not events(first, Broadside)


def test_high_damage_counts_toward_who_holds_on_when_both_would_strike():
    fight = battle(ship("Ajax"), ship("Boreas", (40, 0)), options=["rigging"])
    near = {"points": 13, "damage": 1000}
    fight = altered(altered(fight, "Ajax", **near), "Boreas", **near)
    fight = altered(altered(fight, "Ajax", damage=1200), "Boreas", high_damage=900)
    dice = {(name, "surrender"): [1] for name in ("Ajax", "Boreas")}
    dice |= {(name, "broadside"): [6, 6] for name in ("Ajax", "Boreas")}
    assert play(fight, dice=dice).state.outcome.winner == "Red"
