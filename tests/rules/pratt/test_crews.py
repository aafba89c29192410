"""P17 and P18: divided fire, and what a crew does unbidden."""

from math import dist
from random import Random

import pytest

from rules.base.errors import Ambiguous, Forbidden
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle
from rules.pratt import RULESET
from rules.pratt.model.events import NoShot
from rules.scenario.catalogue import built_in
from tests.rules.pratt.fleet import (
    UNARMED,
    TrueDice,
    adjusted,
    battle,
    briefing,
    duel,
    events,
    play,
    position,
    report,
    ship,
)
from tests.rules.pratt.test_options import forecast

BOTH = "fire at Spee 10000, fire at Emden 8000"


def between(spee=(0, 10_000), emden=(0, -8000), **settings):
    return battle([ship("Ajax", (-83, 0))], [ship("Spee", spee), ship("Emden", emden)], **settings)


def fired(after):
    return [(shoot.turrets, shoot.target, shoot.guns) for shoot in events(after)]


def test_p17_each_half_fires_at_its_own_target():
    start = between()
    after = play(start, BOTH)
    assert fired(after) == [("forward", "Spee", 4), ("aft", "Emden", 2)]
    assert [shoot.estimates[0] for shoot in events(after)] == [10_000, 8000]
    assert "Forward guns fire at Spee" in forecast(start, BOTH) and "Aft guns fire at Emden" in forecast(
        start, BOTH
    )
    assert "2 × 8″ aft at Emden" in report(after) and "Turn 1 aft, Emden" in briefing(after)


def test_p17_it_is_one_order_which_a_later_one_replaces_whole():
    start = between()
    (order,) = start.orders_from("Blue", BOTH)
    assert start.recall("Blue", "Ajax", order.spelled) == [order]
    after = start.resolve([order, *start.orders_from("Blue", "fire at Emden")], TrueDice())
    assert fired(after)[0] == (None, "Emden", 6) and all(turrets is None for turrets, *_ in fired(after))


def test_p17_the_halves_go_the_way_that_they_bear_unless_he_says():
    start = between(spee=(-10_000, 0), emden=(8000, 0))
    assert fired(play(start, BOTH)) == [("forward", "Emden", 4), ("aft", "Spee", 2)]
    after = play(start, "forward at Spee aft at Emden")
    assert [(event.turrets, event.why) for event in events(after, NoShot)] == [
        ("forward", "cannot bear"),
        ("aft", "cannot bear"),
    ]
    orders = RULESET.captain(start.view("Blue"), ["Ajax"], "hard", Random(1))
    assert "forward at Emden" in orders and "aft at Spee" in orders


def test_p17_rounding_gives_her_no_extra_gun():
    start = adjusted(between(), "Ajax", "damage", "40%")
    assert sum(guns for *_, guns in fired(play(start, BOTH))) == start.view().guns("Ajax", "main") == 4


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("aft at Emden", "`forward at will aft at Emden`"),
        ("forward at Spee aft at Spee", "only between two targets"),
        ("forward at Spee aft at Emden 40000", "carry 21,400"),
    ],
)
def test_p17_a_faulty_division_is_refused(text, why):
    with pytest.raises(Forbidden, match=why):
        between().orders_from("Blue", text)


def test_p17_the_first_edition_cannot_divide():
    with pytest.raises(Ambiguous):
        between(edition=1).orders_from("Blue", BOTH)
    with pytest.raises(Forbidden, match="rules by which this game began"):
        between(edition=1).orders_from("Blue", "forward at Spee aft at Emden")


@pytest.mark.parametrize(
    ("edition", "far", "target"), [(2, 15_000, "Spee"), (2, 30_000, "Boat"), (1, 15_000, "Boat")]
)
def test_p18_main_guns_at_will_pass_over_a_boat_for_a_ship_in_range(edition, far, target):
    boat = ship("Boat", (0, 5000), **UNARMED, tons=600, belt=0, turret=0, deck=0)
    start = battle([ship("Ajax", (0, 0))], [boat, ship("Spee", (3000, far))], edition=edition)
    shoots = [shoot for shoot in events(play(start, at_will=True)) if shoot.ship == "Ajax"]
    assert [shoot.target for shoot in shoots] == [target, "Boat"]


@pytest.mark.parametrize("options", ["none", "by-eye"])
def test_p18_a_line_ahead_starts_in_line_whatever_the_scatter(options):
    scenario, places = built_in("dogger-bank").with_options(options), set()
    line = scenario.ships_of("Britain")
    for seed in range(4):
        start = Battle.start(scenario, SeededDice(str(seed)))
        positions = [position(start, name) for name in line]
        shifts = [
            (f.x - scenario.entries[n].at[0], f.y - scenario.entries[n].at[1])
            for n, f in zip(line, positions, strict=True)
        ]
        assert all(dist(shift, shifts[0]) < 2 for shift in shifts)
        assert len({(one.heading, one.speed) for one in positions}) == 1
        places.add(shifts[0])
    assert len(places) == 4


def test_p18_ships_abreast_are_still_scattered_apart():
    blue = [ship("Ajax", (0, 0)), ship("Exeter", (0, 2000))]
    start = battle(blue, [ship("Spee", (0, 20_000))], SeededDice("1"), scatter=1500)
    assert position(start, "Ajax").x != position(start, "Exeter").x


@pytest.mark.parametrize("order", ["speed 30", "hold speed"])
def test_p18_speed_lost_to_damage_is_no_failed_order(order):
    after = duel({"speed": 30, "at": (0, 0)})
    for _ in range(2):
        after = play(after, order, "fire at Ajax 10000 step 50")
        assert "could not make" not in briefing(after) + report(after)
    assert position(after, "Ajax").speed < 30
    with pytest.raises(Forbidden):
        after.orders_from("Blue", "speed 31")


@pytest.mark.parametrize("plot", ["lookout", "floor"])
def test_the_forecast_warns_of_a_course_that_leaves_her_end_on(plot):
    start = duel({"speed": 10}, plot=plot)
    assert [
        ("end-on to Graf Spee" in forecast(start, helm)) for helm in ("port 80", "starboard 80", "port 40")
    ] == [True, True, False]
    assert "end-on" not in forecast(duel({"speed": 10}, UNARMED, plot=plot), "port 80")
    # By eye, its silence would tell that she is out of range.
    assert ("end-on" in forecast(duel({"speed": 10}, {"at": (0, 30_000)}, plot=plot), "port 80")) == (
        plot == "floor"
    )
