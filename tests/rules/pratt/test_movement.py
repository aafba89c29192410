import pytest

from rules.base.errors import Refusal
from rules.pratt import RULESET
from rules.sea.collisions import overlapping
from tests.rules.pratt.fleet import (
    UNARMED,
    TrueDice,
    adjusted,
    battle,
    briefing,
    duel,
    of,
    play,
    position,
    report,
    ship,
)

UNDER_WAY = {"at": (0, 0), "heading": 0, "speed": 20}
SEA = {"size": (24_000, 24_000)}


def foul(battle):
    poses = {station.name: station.position.pose for station in battle.state.stations}
    return overlapping(poses, {name: battle.scenario.warships[name].hull for name in poses})


@pytest.mark.parametrize(
    ("order", "at", "heading"),
    [
        ("steady", (0, 2000), 0),
        ("speed 30", (0, 3000), 0),
        ("stop", (0, 1000), 0),
        ("course 090", (1273, 1273), 90),  # a quarter circle 2,000 yards long
        ("larboard 90", (-1273, 1273), 270),
    ],
)
def test_p3_c1_a_knot_is_100_yards_along_an_arc(order, at, heading):
    end = position(play(duel(UNDER_WAY), order), "Ajax")
    assert (end.at, end.heading) == (at, heading)


@pytest.mark.parametrize(("tons", "heading"), [(2999, 135), (3000, 90)])
def test_p3_a_light_ship_turns_farther(tons, heading):
    assert position(play(duel(UNDER_WAY | {"tons": tons}), "hard to starboard"), "Ajax").heading == heading


def test_p3_the_target_is_oversize_but_collisions_use_the_real_hull():
    warship = duel().scenario.warships["Ajax"]
    assert (*warship.hull, *warship.target) == pytest.approx((166, 20, 498, 60))
    assert duel({"length": 200, "beam": 25}).scenario.warships["Ajax"].hull == (200, 25)
    passing = play(duel(UNDER_WAY, {"at": (25, 2000), "heading": 180, "speed": 20}))
    assert position(passing, "Ajax").at == (0, 2000)


def test_c3_without_a_helm_order_she_keeps_off_the_edge():
    after = duel({"at": (8000, 9000), "heading": 45, "speed": 30}, sea=SEA)
    for _ in range(20):
        after = play(after)
        assert after.scenario.sea.room(position(after, "Ajax").at) >= 0
    assert of(after, "Ajax").fate == "fighting"


def test_c4_she_turns_and_steams_as_far_as_she_can_and_is_told_why():
    stale = duel(UNDER_WAY).orders_from("Blue", "course 080, speed 30")
    start = adjusted(adjusted(duel(UNDER_WAY, edition=1), "Ajax", "heading", "300"), "Ajax", "damage", "50%")
    after = start.resolve(stale, TrueDice())
    assert (position(after, "Ajax").heading, position(after, "Ajax").speed) == (30, 15)
    for why in ("could not turn as far", "could not make the speed"):
        assert why in briefing(after) and why not in report(after) and why in report(play(after))


@pytest.mark.parametrize(("lost", "winner"), [("5%", None), ("6%", "Red")])
def test_c5_at_the_turn_limit_the_smaller_loss_wins(lost, winner):
    outcome = play(adjusted(duel(turn_limit=1), "Ajax", "damage", lost)).state.outcome
    assert (outcome.winner, outcome.reason) == (winner, "turn limit")


def test_c5_a_sunk_ship_is_out_of_the_way_from_the_next_turn():
    start = battle([ship("Ajax", (0, 0), 0)], [ship("Spee", (0, 500)), ship("Altmark", (9000, 9000))])
    after = play(adjusted(start, "Spee", "damage", "99%"), "fire at Spee 420 yds step 50")
    assert of(after, "Spee").fate == "sunk"
    assert position(play(after, "speed 10"), "Ajax").at == (0, 1000)


def test_c6_ships_stop_short_and_can_get_clear():
    after = play(duel(UNDER_WAY, {"at": (0, 2000), "heading": 180, "speed": 20}))
    assert position(after, "Ajax").y < 1000 < position(after, "Graf Spee").y and not foul(after)
    assert "Ajax stopped short, so as not to ram Graf Spee" in report(after)
    for _ in range(2):
        after = play(after, "starboard 90", "starboard 90")
    assert abs(position(after, "Ajax").x - position(after, "Graf Spee").x) > 1000


def test_c6_ships_listed_in_one_place_are_eased_apart():
    start = duel({"at": (0, 10_000)})
    assert not foul(start) and "was eased clear" in report(start)


def test_c7_a_ship_ordered_off_the_sea_withdraws_at_half_the_rest():
    start = adjusted(duel({"at": (11_000, 0), "speed": 20}, sea=SEA), "Ajax", "damage", "20%")
    assert (
        "she withdraws"
        in RULESET.forecast(start.view("Blue"), start.orders_from("Blue", "course 90"))["Ajax"]
    )
    after = play(start, "course 90")
    assert (of(after, "Ajax").fate, after.state.outcome.lost["Blue"]) == ("withdrawn", 0.6)


def test_c7_five_moves_away_out_of_range_is_a_withdrawal_after_a_warning():
    after = duel({"at": (0, -10_000), "heading": 180, "speed": 20})
    after = play(after)
    assert "Warning" not in briefing(after)  # she began that move within range
    for more in (4, 3, 2, 1):
        after = play(after)
        assert f"After {more} more" in briefing(after) and "Warning" not in report(after)
    assert of(play(after), "Ajax").fate == "withdrawn"


def test_c7_turning_back_starts_the_count_again():
    after = play(duel({"at": (0, -30_000), "heading": 110, "speed": 20}, UNARMED))
    assert after.view("Blue").own["Ajax"].running == 1
    assert play(after, "port 90").view("Blue").own["Ajax"].running == 0


@pytest.mark.parametrize("to", ["2000 -3000", "2,000, -3,000", "[2000,-3000]", "2k -3k yds"])
def test_a_referee_moves_a_ship_and_everyone_knows_where(to):
    after = adjusted(duel(), "Ajax", "position", to)
    red = after.view("Red")
    assert (
        position(after, "Ajax").at
        == red.reports.of["Ajax"].position.at
        == red.tracked["Ajax"].reckoning.at
        == (2000, -3000)
    )


@pytest.mark.parametrize(
    ("what", "to"),
    [
        ("position", "2000"),
        ("position", "1,000"),
        ("position", "0 13000"),
        ("heading", "up"),
        ("damage", "100%"),
        ("damage", "-1"),
        ("wind", "N"),
    ],
)
def test_a_referees_slip_is_refused(what, to):
    with pytest.raises(Refusal):
        adjusted(duel(sea=SEA), "Ajax", what, to)
