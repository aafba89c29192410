import pytest

from rules.base.errors import Forbidden
from rules.sea.compass import POINTS
from rules.yardarm.mechanics.movement import attitude_of
from rules.yardarm.model.events import Sailed
from tests.loaded_dice import LoadedDice
from tests.rules.yardarm.harness import alone, altered, events, play, state_of, story

SHIFTING = {"wind": {"from": "N", "shifts": True}}


def stands(fight):
    ship = state_of(fight)
    return ship.x, ship.y, POINTS[ship.heading]


def test_c1_bearings_are_clockwise_a_wind_is_named_for_its_source_and_larboard_is_port():
    assert stands(play(alone(90, {"wind": {"from": "W"}}))) == (90, 0, "E")
    assert stands(play(alone(), "larboard 2"))[2] == "SSE"


def test_y1_headings_are_the_32_points_and_all_ships_move_at_once():
    after = play(alone(185), "starboard 1", "port 1")
    assert stands(after) == (-9, -89, "SbW")
    assert state_of(after, "Boreas").at == (3009, -89)


@pytest.mark.parametrize(("rig", "no_way"), [("square", 6), ("fore-and-aft", 4)])
@pytest.mark.parametrize("wind", [0, 5, 31])
def test_y2_attitudes_are_the_same_on_both_tacks(rig, no_way, wind):
    expected = (
        ["no way"] * no_way + ["beating"] * (7 - no_way) + ["beam"] * 3 + ["quarter"] * 4 + ["running"] * 3
    )
    for hand in (1, -1):
        assert [attitude_of(rig, (wind + hand * points) % 32, wind) for points in range(17)] == expected


def test_y3_the_second_half_is_sailed_at_the_speed_of_the_first():
    assert stands(play(alone(turning=8, speeds=[10, 20, 30, 100]), "port 8")) == (50, -50, "E")


@pytest.mark.parametrize(
    ("heading", "order", "east", "beating"), [("E", "port 4", 1, "ENE"), ("W", "stbd 4", -1, "WNW")]
)
def test_y4_she_stops_in_the_no_way_arc_and_falls_off_on_the_side_she_came_from(
    heading, order, east, beating
):
    stopped = play(alone(heading), order)
    assert stands(stopped)[:2] == (45 * east, 0)
    with pytest.raises(Forbidden, match="in irons"):
        play(stopped, "port 1")
    assert stands(play(stopped)) == (68 * east, 10, beating)


@pytest.mark.parametrize(("heading", "hand", "beating"), [("NE", "port", "NE"), ("NW", "starboard", "NW")])
def test_y4_an_ordinary_turn_never_passes_the_winds_eye(heading, hand, beating):
    fight = alone(heading, rig="fore-and-aft", turning=8)
    with pytest.raises(Forbidden, match=f"at most 4 points to {hand}.*tack"):
        play(fight, f"{hand} 5")
    in_the_eye = play(fight, f"{hand} 4")
    assert stands(in_the_eye)[2] == "N"
    assert stands(play(in_the_eye))[2] == beating


def test_y4_a_new_wind_can_leave_her_in_irons():
    aback = play(alone("ENE", SHIFTING), dice={"wind shift": [6]})
    assert "leaves Ajax in irons" in story(aback)
    (sailed,) = events(play(aback), Sailed)
    assert (sailed.manoeuvre, POINTS[sailed.heading], sailed.yards) == ("fall off", "E", 25)


def test_y4_steering_for_a_course_across_the_wind_wears_her_round():
    assert stands(play(alone("E"), "steer WNW"))[2] == "SEbS"


@pytest.mark.parametrize(
    ("rig", "start", "other", "yards"), [("square", "ENE", "WNW", 25), ("fore-and-aft", "WNW", "NE", 35)]
)
def test_y5_a_tack_takes_two_turns(rig, start, other, yards):
    tacking = play(alone(start, rig=rig), "tack")
    assert stands(tacking) == (0, 0, "N")
    with pytest.raises(Forbidden, match="finishing her tack"):
        play(tacking, "steer SW")
    filled = play(tacking)
    assert (stands(filled)[2], events(filled, Sailed)[0].yards) == (other, yards)
    assert events(play(filled), Sailed)[0].yards == 2 * yards


def test_y5_only_a_ship_that_is_beating_may_tack():
    with pytest.raises(Forbidden, match="First steer ENE or WNW"):
        play(alone("E"), "tack")


def test_y5_a_shift_of_wind_does_not_undo_a_tack():
    tacking = play(alone("ENE", SHIFTING), "tack", dice={"wind shift": [1]})
    assert stands(play(tacking))[2] == "W"


@pytest.mark.parametrize(
    ("rig", "speeds"), [("square", [50, 90, 110, 90]), ("fore-and-aft", [70, 110, 110, 80])]
)
def test_y6_speeds(rig, speeds):
    sailed = [events(play(alone(heading, rig=rig)), Sailed)[0] for heading in ("ENE", "E", "SE", "S")]
    assert [move.yards for move in sailed] == speeds


@pytest.mark.parametrize(("tons", "points"), [(250, 6), (251, 5), (700, 5), (701, 4), (1400, 4), (1401, 3)])
def test_y6_the_allowance_goes_by_tonnage_and_is_one_less_when_beating(tons, points):
    for heading, most in (("S", points), ("ENE", points - 1)):
        play(alone(heading, tons=tons), f"starboard {most}")
        with pytest.raises(Forbidden, match=f"at most {most} points"):
            play(alone(heading, tons=tons), f"starboard {most + 1}")


def test_y6_hull_size():
    assert alone(tons=1000).scenario.sizes["Ajax"] == pytest.approx((46, 46 / 3.7))


def test_y6_easy_sail_halves_her_speed_until_she_makes_sail():
    easy = play(play(alone(), "easy sail"))
    assert stands(easy)[1] == -90
    assert stands(play(easy, "full sail"))[1] == -180


def test_y6_damage_slows_her_but_always_leaves_some_helm():
    fight = altered(alone(), "Ajax", speed_lost=10, helm_lost=9)
    handling = fight.view().handling("Ajax")
    assert (handling.speed("running"), handling.allowance) == (81, 2)


def test_y7_the_wind_is_steady_and_ships_start_running():
    fight, dice = alone(None, {"wind": {"from": "SW"}}), LoadedDice()
    assert stands(fight)[2] == "NE"
    assert fight.resolve([], dice).state.wind == fight.state.wind
    assert not dice.rolls


@pytest.mark.parametrize(("die", "wind"), [(1, "NNW"), (2, "N"), (3, "N"), (4, "N"), (5, "N"), (6, "NNE")])
def test_y7_shifts_come_between_turns(die, wind):
    after = play(alone("SSE", SHIFTING), dice={"wind shift": [die]})
    assert POINTS[after.state.wind] == wind
    assert events(after, Sailed)[0].yards == 90
    assert f"The d6 shows {die}" in story(after)


def test_hard_over_keeps_way_on():
    assert stands(play(alone("E"), "hard to port"))[2] == "ENE"
    assert stands(play(alone("E"), "hard a-starboard"))[2] == "SEbS"
