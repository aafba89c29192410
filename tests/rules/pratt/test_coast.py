"""Land and shoals, anchors and batteries."""

import pytest

from rules.base.errors import OrderError, Refusal
from rules.core.mooring import HoldChanged
from rules.play.battle import refight
from rules.pratt import RULESET
from rules.pratt.model.events import NoShot, TorpedoHit
from tests.rules.pratt.fleet import (
    POINTS,
    UNARMED,
    TrueDice,
    adjusted,
    duel,
    events,
    of,
    play,
    position,
    report,
    scenario,
    ship,
)

BLOCK = [(-2000, 4000), (2000, 4000), (2000, 6000), (-2000, 6000)]
ISLAND = {"land": [{"name": "Skarv", "outline": BLOCK}]}
FAR_OFF = {"land": [{"outline": [(x + 20_000, y) for x, y in BLOCK]}]}
FIRE = "fire at Graf Spee 10000 step 50"


class Rolling(TrueDice):
    def __init__(self, face):
        super().__init__()
        self.face = face

    def roll(self, sides, ship, purpose, *, hidden=False):
        return self.face if sides == 6 else super().roll(sides, ship, purpose)


def bound_north(speed=20, y=3000, **settings):
    return duel({"at": (0, y), "heading": 0, "speed": speed}, {"at": (9000, 9000)}, **settings or ISLAND)


def test_a_helm_order_grounds_her_with_a_warning_and_costs_a_point_in_a_hundred_for_each_knot():
    now = bound_north()
    assert (
        "run aground on Skarv"
        in RULESET.forecast(now.view("Blue"), now.orders_from("Blue", "course 000"))["Ajax"]
    )
    now = play(now, "course 000")
    assert (of(now, "Ajax").hold, of(now, "Ajax").damage) == ("aground", 15 * POINTS)
    assert 3990 < position(now, "Ajax").y <= 4000
    assert position(play(now, "port 40, speed 10", dice=Rolling(1)), "Ajax") == position(now, "Ajax")


@pytest.mark.parametrize(
    ("speed", "face", "afloat"), [(20, 4, False), (20, 5, True), (5, 3, False), (5, 4, True)]
)
def test_she_floats_off_more_easily_if_she_struck_slowly(speed, face, afloat):
    now = play(play(bound_north(speed, 3800), "course 000"), dice=Rolling(face))
    assert (of(now, "Ajax").hold == "free") == (position(now, "Ajax").y < 3900) == afloat


@pytest.mark.parametrize(("depth", "hold"), [(19, "aground"), (21, "free")])
def test_a_shoal_stops_only_a_deeper_ship(depth, hold):
    now = bound_north(shoals=[{"outline": BLOCK, "depth": depth}])
    assert of(play(now, "course 000"), "Ajax").hold == hold


@pytest.mark.parametrize("options", ["", "by-eye"])
@pytest.mark.parametrize("order", ["hold speed", "close with Graf Spee", "go to 0 east 12000 north"])
def test_without_a_helm_order_she_keeps_clear(order, options):
    now = duel({"at": (0, 0), "heading": 0, "speed": 25}, {"at": (0, 12_000)}, **ISLAND, options=options)
    for _ in range(6):
        now = play(now, order)
        assert not of(now, "Ajax").is_held
    assert order == "hold speed" or position(now, "Ajax").y > 8000


def test_land_stops_shells_and_torpedoes_and_a_shoal_does_not():
    def attacked(**settings):
        now = play(duel(**settings), f"{FIRE}, torpedoes 1 at Graf Spee slow")
        later = play(play(play(now)))
        return bool(events(now)), bool(events(later, TorpedoHit)), [one.why for one in events(now, NoShot)]

    assert attacked(**ISLAND) == (False, False, ["land"])
    assert attacked(shoals=[{"outline": BLOCK, "depth": 1}]) == (True, True, [])


def test_she_anchors_at_the_end_of_her_move_and_weighs_in_two_turns():
    now = play(duel({"speed": 10}, **FAR_OFF), "anchor")
    berth = position(now, "Ajax")
    assert (berth.x, berth.speed) == (917, 0)
    now = play(play(now, "weigh, speed 10, port 30"), "speed 10")
    assert position(now, "Ajax") == berth
    assert position(play(now, "speed 10"), "Ajax").x == 1917


def test_a_cut_cable_frees_her_at_once_and_for_good():
    now = play(duel({"anchored": True}, **FAR_OFF), "cut cable, speed 10")
    assert position(now, "Ajax").x == 917
    with pytest.raises(OrderError, match="no other anchor"):
        now.orders_from("Blue", "anchor")


def test_springs_turn_her_where_she_lies():
    now = play(duel({"anchored": True, "springs": True}, **FAR_OFF), "port 60")
    assert position(now, "Ajax").pose == (-83, 0, 30)


def test_an_anchor_steadies_her_fire():
    free, anchored = (play(duel({"anchored": held}, **FAR_OFF), FIRE) for held in (False, True))
    assert of(anchored, "Graf Spee").damage == pytest.approx(1.1 * of(free, "Graf Spee").damage)
    assert "1.1 (at anchor)" in report(anchored)


def fort(heading=180, **figures):
    land = [{"outline": [(-2000, 9900), (2000, 9900), (2000, 12_000), (-2000, 12_000)]}]
    return duel((), {"shore": True, "heading": heading, "tubes": 0} | figures, land=land)


@pytest.mark.parametrize(("heading", "guns"), [(180, [6]), (230, [6]), (250, [])])
def test_all_a_batterys_guns_bear_within_its_arc_and_none_beyond(heading, guns):
    assert [shoot.guns for shoot in events(play(fort(heading), red="fire at Ajax 10000"))] == guns


def test_a_battery_takes_a_third_and_is_silenced_not_sunk():
    [hit, *_] = events(play(fort(90), FIRE))[0].hits
    assert hit.damage == pytest.approx(events(play(duel(), FIRE))[0].hits[0].damage / 3, rel=0.01)
    now = play(fort(90, damage=0.999), FIRE)
    assert of(now, "Graf Spee").fate == "struck"
    assert "Graf Spee is silenced" in report(now)


def test_the_referee_floats_a_ship_and_lifts_an_anchor_but_puts_none_ashore():
    assert not of(adjusted(play(bound_north(), "course 000"), "Ajax", "grounding", "afloat"), "Ajax").is_held
    assert not of(adjusted(duel({"anchored": True}, **FAR_OFF), "Ajax", "anchor", "up"), "Ajax").is_held
    with pytest.raises(Refusal, match="on Skarv"):
        adjusted(bound_north(), "Ajax", "position", "0 5000")


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_computer_works_round_an_island_to_its_enemy(level):
    hulk = ship("Hulk", (0, 7000), **UNARMED, anchored=True, knots=1)
    setting = scenario([ship("Ajax", (0, 0), 0, 20)], [hulk], **ISLAND, turn_limit=12)
    turns = list(refight(setting, "island", {"Blue": level}))
    assert of(turns[-1], "Hulk").damage
    assert not any(one.change == "grounded" for now in turns for one in events(now, HoldChanged))
