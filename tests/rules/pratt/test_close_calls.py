"""Shells at the very edge of a hull, torpedoes laid on a ship, and ships that touch."""

import pytest

from rules.pratt.model.events import Hindered, Launch
from tests.rules.pratt.fleet import duel, events, play, position

ONE_GUN = {"main_guns": 1, "turrets": "1F"}


@pytest.mark.parametrize(("yards", "hits"), [(9969, False), (9970, True), (10_030, True), (10_031, False)])
def test_p6_a_shell_on_the_very_edge_of_a_hull_hits(yards, hits):
    (shoot,) = events(play(duel(ajax=ONE_GUN), f"fire bearing 000 {yards}"))
    assert bool(shoot.hits) == hits


@pytest.mark.parametrize(("at", "bearing"), [((4000, 0), 90), ((0, -4000), 180), ((-4000, 4000), 315)])
def test_p12_torpedoes_laid_on_a_ship_that_lies_still_go_straight_for_her(at, bearing):
    (launch,) = events(play(duel(ajax={"at": (0, 0)}, spee={"at": at}), "torpedoes at Spee"), Launch)
    assert launch.bearing == bearing


def test_c6_a_ship_that_swings_into_another_is_eased_clear_and_both_sides_are_told():
    after = play(duel(ajax={"at": (0, 0)}, spee={"at": (0, 40)}), "port 90")
    assert {(one.ship, one.by) for one in events(after, Hindered) if one.how == "eased"} == {
        ("Ajax", "Graf Spee"),
        ("Graf Spee", "Ajax"),
    }
    assert position(after, "Graf Spee").y - position(after, "Ajax").y >= 83 + 10
