"""Night, fog, late arrivals and earlier damage on the grid (C11, C15)."""

from random import Random

import pytest

from rules.degre.model.events import UNSEEN, Broadside, Cannonade, NoShot, Sailed
from rules.play.battle import refight
from rules.scenario.catalogue import built_in
from tests.rules.degre.table import battle, find, play, ship, where
from tests.secrecy import degre, shown


def dark(red, blue, sight=4, kind="night", **rest):
    return battle(red, blue, visibility={"kind": kind, "range": sight}, **rest)


def fired(now, name="Ajax"):
    return [(shot.target, len(shot.dice)) for shot in now.state.happened(Broadside) if shot.ship == name]


@pytest.mark.parametrize(
    ("sight", "shots"), [(2, []), (4, [("Mars", 3)]), (5, [("Mars", 6)])], ids=["unseen", "contact", "known"]
)
def test_guns_need_a_contact_and_do_half_as_well_until_she_is_identified(sight, shots):
    assert fired(play(dark("Ajax F5 N", "Mars I5 N", sight))) == shots


def test_a_friend_can_sight_her_target():
    assert fired(play(dark("Ajax F5 N, Swift I4 N", "Mars I5 N", 2))) == [("Mars", 6)]


def test_the_dice_do_not_tell_a_contacts_heading():
    after = play(dark("Ajax F5 N", "Mars I5 E", options=["fleet"]), blue="stop")
    assert fired(after) == [("Mars", 3)]


def test_fire_at_will_does_not_pick_out_the_weaker_contact():
    def target(first, second):
        blue = [ship("Mars I4 N") | {"hull": first}, ship("Zeus I6 N") | {"hull": second}]
        return fired(play(dark("Ajax F5 N", blue)))

    assert target(5, 12) == target(12, 5) == [("Mars", 3)]


def test_a_side_is_told_of_a_contacts_hits_but_not_her_dice():
    after = play(dark("Ajax F5 N", "Mars I5 N"))
    [fire], [ours] = after.view("Red").happened(Cannonade), after.view("Red").happened(Broadside)
    assert (fire.ship, fire.target, ours.target) == ("Contact A", "Ajax", "Contact A")
    assert not after.view().happened(Broadside)
    assert "Mars" not in "".join(after.ruleset.briefing(after.view("Red"), ["Ajax"]))


def test_a_target_that_slips_away_is_only_not_in_sight():
    start = dark("Ajax F5 N", "Mars G5 E", 2)
    after = play(start, "fire at Mars")
    assert [(one.target, one.why) for one in after.view("Red").happened(NoShot)] == [("Mars", "unseen")]
    assert [move.ship for move in after.view("Red").happened(Sailed)] == ["Ajax"]


def test_a_ship_that_is_fouled_and_then_lost_is_not_named():
    start = dark("Ajax F5 S", "Mars F6 E", 1, wind="N", tables={"classes": {"ship_of_the_line": {"dice": 0}}})
    [move] = play(start).view("Red").happened(Sailed)
    assert move.stopped_by == UNSEEN


def test_nothing_is_sighted_while_the_fleets_are_placed():
    start = dark("Ajax F5 N", "Mars G5 N", zones=["A1:T20"] * 2)
    assert not start.view("Red").sighted
    assert not play(start, blue="place T20 N").view("Red").sighted


def test_a_late_ship_comes_on_beside_a_square_that_is_taken():
    now = battle([ship("Ajax F5 N"), ship("Swift F5 E") | {"arrives": 3, "damage": 0.25}])
    assert play(now).fighting("Red") == ["Ajax"]
    now = play(play(now))
    assert (now.state.turn, where(now, "Swift"), find(now, "Swift").hull) == (3, "E5 E", 9)


def test_a_side_is_not_beaten_before_it_arrives():
    now = play(battle([ship("Swift F5 E") | {"arrives": 3}]))
    assert now.state.outcome is None
    assert now.ruleset.preview(now.view("Red"), [], []).hulls


def test_the_replay_shows_every_ship():
    now = dark("Ajax A1 N", "Mars T20 N")
    assert not now.ruleset.chart(now.view()).hulls
    assert [hull.name for hull in now.ruleset.reveal(now.scenario, now.state).hulls] == ["Ajax", "Mars"]


@pytest.mark.parametrize("change", degre.CHANGES)
def test_a_secret_of_the_night_changes_nothing_that_is_shown(change):
    def seen(now, side):
        return shown.to_a_side(now, side) if side else shown.to_the_channel(now)

    tried = 0
    for now, _ in zip(refight(built_in("middle-watch"), "secrecy"), range(5), strict=False):
        for side in (None, "Red"):
            if changed := change(now, side, Random(now.state.turn)):
                tried += (changed.scenario, changed.state) != (now.scenario, now.state)
                assert seen(changed, side) == seen(now, side)
    assert tried
