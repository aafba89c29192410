import pytest

from rules.dice.rolls import SeededDice
from rules.pratt import RULESET
from rules.pratt.model.events import NoShot
from rules.scenario.catalogue import built_in
from tests.rules.pratt.fleet import (
    HIT,
    adjusted,
    battle,
    briefing,
    duel,
    events,
    of,
    placed,
    play,
    position,
    report,
    ship,
)


def damage(battle):
    return of(battle, "Graf Spee").damage


def test_p4_the_range_runs_from_the_real_bow_and_no_die_decides():
    bows_on = duel(ajax={"at": (0, 0), "heading": 0})
    assert events(play(bows_on, "fire at Spee 9000"))[0].range == 10_000 - 83
    assert {damage(play(duel(), "fire at Spee 10050", dice=SeededDice(seed))) for seed in "abc"} == {3 * HIT}


def test_p4_an_arrow_may_be_laid_on_a_bearing():
    assert damage(play(duel(), "fire bearing 001 10050")) == 3 * HIT
    wide = play(duel(), "fire bearing 002 10050")
    assert damage(wide) == 0 and "right by about 350" in report(wide)


def test_p4_an_arrow_laid_on_a_ship_finds_her_true_bearing():
    blind = duel(dice=SeededDice("x"), tables={"lookout": {"bearing_error": 20}}, edition=1)
    assert abs(blind.view("Blue").reports.of["Graf Spee"].position.x) > 500
    assert damage(play(blind, "fire at Spee 10050")) == 3 * HIT


def test_p5_fire_is_from_where_they_stand_and_slows_the_move_that_follows():
    after = play(duel(ajax={"speed": 30}, spee={"speed": 30}), "fire at Spee 10050, starboard 90")
    assert damage(after) == 3 * HIT
    assert (position(after, "Graf Spee").speed, position(after, "Graf Spee").x) == (27, 2700)


@pytest.mark.parametrize(
    ("order", "hits"),
    [
        ("10050", 3),
        ("10000", 0),  # the nearest shells fall 50 yards either side of a hull 60 wide
        ("10000 step 50", 6),
        ("10250", 3),
        ("10350", 0),
        ("10050 12000", 2),
        ("12000 10050", 1),
        ("9000 11000 step 400", 3),
        ("8000 10050 12000", 1),
    ],
)
def test_p6_three_salvoes_of_one_shell_a_gun(order, hits):
    assert damage(play(duel(), f"fire at Spee {order}")) == hits * HIT


@pytest.mark.parametrize(
    ("heading", "guns"), [(0, 3), (28, 3), (32, 6), (90, 6), (148, 6), (152, 2), (180, 2)]
)
def test_p6_turrets_have_blind_arcs_and_half_the_secondaries_bear(heading, guns):
    start = duel(ajax={"at": (0, 0), "heading": heading, "turrets": "3F 1M 2A"})
    main, secondary = events(play(start, "fire at Spee 9000, secondary at Spee 9000"))
    assert (main.guns, main.masked, secondary.guns) == (guns, 6 - guns, 2)


def test_p6_an_arc_is_settled_at_the_fire_and_not_refused():
    after = play(duel(ajax={"heading": 180, "turrets": "3F 3F"}), "fire at Spee 10000")
    assert events(after, NoShot)[0].why == "cannot bear" and "no turret bears" in report(after)


def test_p6_a_shell_hits_a_friend_that_it_falls_on():
    start = battle([ship("Ajax", (-83, 0)), ship("Exeter", (0, 5000))], [ship("Graf Spee", (0, 10_000))])
    after = play(start, "Ajax: fire at Spee 5050")
    assert of(after, "Exeter").damage == 3 * HIT and "3 hits on her own side's Exeter" in report(after)


def test_p7_every_shell_is_marked_and_told():
    after = play(duel(), "fire at Spee 9000 10050 11200")
    fall = "9,000 short by about 1,000; 10,050 straddle, 1 hit; 11,200 over by about 1,200"
    assert fall in report(after) and fall in briefing(after) and fall not in briefing(after, "Red")
    chart = RULESET.chart(after.view())
    assert sorted(mark.style for mark in chart.marks) == ["hit"] + ["splash"] * 17
    (close_up,) = chart.close_ups
    assert close_up.title == "Graf Spee: 1 hit"
    assert sorted(round(mark.at[1]) for mark in close_up.marks) == [
        9800,
        9900,
        10_000,
        10_100,
        10_200,
        10_300,
    ]


def test_p7_the_gunnery_record_keeps_three_turns():
    after = duel()
    for turn in range(1, 6):
        after = play(after, f"fire at Spee {turn}000")
    assert [f"Turn {turn}," in briefing(after) for turn in range(1, 6)] == [False, False, True, True, True]


def test_p8_damage_follows_the_weight_of_the_shell():
    gun = duel().scenario.warships["Ajax"].batteries["main"]
    assert (gun.pounds, gun.reach) == (256, 21_400)
    after = play(duel(ajax={"main_shell_lb": 1938}), "fire at Spee 10050 12000 13000")
    assert damage(after) == 852_720 and "1 × 1,938 lb × 4.4 = 8,527.2" in report(after)


@pytest.mark.parametrize(
    ("spee", "plate", "each"),
    [
        ({"belt": 7.8}, "belt", HIT),  # at 10,000 yards an 8-inch shell pierces 7.89 of belt and 1.92 of deck
        ({"belt": 7.9}, "belt", HIT // 2),
        ({"heading": 45, "deck": 9}, "belt", HIT),
        ({"heading": 44, "deck": 1.9, "belt": 20}, "deck", HIT),
        ({"heading": 224, "deck": 2}, "deck", HIT // 2),
    ],
)
def test_p9_belt_or_deck_by_aspect_and_half_damage_unless_pierced(spee, plate, each):
    (hit,) = events(play(duel(spee=spee), "fire at Spee 10050"))[0].hits
    assert (hit.armour, hit.damage) == (plate, each)


def test_p10_commercial_ships_take_double_after_armour():
    assert damage(play(duel(spee={"commercial": True}), "fire at Spee 10050")) == 6 * HIT
    assert damage(play(duel(spee={"commercial": True, "belt": 12}), "fire at Spee 10050")) == 3 * HIT
    assert [name for name, ship in built_in("coronel").entries.items() if ship.commercial] == ["Otranto"]


def test_p11_a_hit_that_pierces_a_turret_silences_it():
    # Her after turret is 120 yards abaft her centre.
    after = play(duel(spee={"heading": 180}), "fire at Spee 10370 12000 13000")
    assert of(after, "Graf Spee").silenced == ("X",) and "X turret is knocked out" in report(after)
    assert events(play(adjusted(after, "Graf Spee", "heading", "90"), red="fire at Ajax 9000"))[0].guns == 4
    assert "X turret is" not in report(play(after, "fire at Spee 10370 12000 13000"))


def test_p11_a_turret_survives_if_its_armour_holds_or_the_hit_is_elsewhere():
    stout = play(duel(spee={"heading": 180, "turret": 9}), "fire at Spee 10370")
    assert not of(stout, "Graf Spee").silenced and "X turret holds" in report(stout)
    assert not of(play(duel(), "fire at Spee 10050"), "Graf Spee").silenced


def test_c2_a_ship_that_is_sunk_this_turn_still_fires():
    start = adjusted(
        adjusted(duel(spee={"at": (0, 10_000)}), "Ajax", "damage", "99%"), "Graf Spee", "damage", "99%"
    )
    after = play(start, "fire at Spee 10000", "fire at Ajax 10000")
    assert (after.state.outcome.winner, after.state.outcome.reason) == (None, "all lost")


def test_c3_without_orders_she_fires_at_the_lookouts_range():
    start = placed(duel(), "Graf Spee", (0, 12_000))
    seen = start.view("Blue").reports.of["Graf Spee"].position
    main = events(play(start, at_will=True))[0]
    assert (main.ship, main.laid) == ("Ajax", "at will")
    assert seen.y == 10_000 and all(abs(yards - seen.y) < 35 for yards in main.estimates)
    assert not events(play(duel(spee={"at": (0, 30_000)}), at_will=True))


def test_c3_at_will_she_passes_over_a_ship_on_which_nothing_bears():
    ajax = ship("Ajax", (0, 0), 0, turrets="3F 3F")
    after = play(battle([ajax], [ship("Astern", (0, -5000)), ship("Abeam", (9000, 0))]), at_will=True)
    assert [shoot.target for shoot in events(after) if shoot.ship == "Ajax"] == ["Abeam", "Astern"]


def test_c4_fire_at_a_ship_that_has_gone_is_withheld_with_the_reason():
    start = battle([ship("Ajax", (-83, 0))], [ship("Spee", (0, 10_000)), ship("Altmark", (9000, 9000))])
    stale = start.orders_from("Blue", "fire at Spee 10050, torpedoes at Spee")
    after = play(adjusted(start, "Spee", "damage", "99%"), "fire at Spee 10050").resolve(
        stale, SeededDice("s")
    )
    assert report(after).count("the target is out of the fight") == 2
