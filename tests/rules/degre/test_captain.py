"""The computer captain's seamanship. `scripts/gauntlet` measures it at full size."""

from random import Random

import pytest

from rules.degre import RULESET
from rules.degre.captain.choice import TEMPERS, orders_of
from rules.degre.captain.guessing import worked_out
from rules.degre.captain.retreat import Ambush, Retreat
from rules.degre.captain.tactics import Tactics
from rules.degre.mechanics.sailing import Rig
from rules.degre.model.events import Broadside
from rules.scenario.catalogue import built_in
from scripts.trials.bouts import Bout, computer
from scripts.trials.degre import PASSIVE, ignoring_the_line
from tests.rules.degre.table import battle, play


def test_hard_keeps_more_of_a_line_than_the_captain_who_ignores_it():
    bout = Bout("", [built_in("line-ahead")], computer("hard"), ignoring_the_line, side="Red")
    in_line = [name for game in range(2) for now in bout.states("line", game) for name in now.view().in_line]
    red = sum(name in bout.scenarios[0].ships_of("Red") for name in in_line)
    assert red > 2 * (len(in_line) - red)


@pytest.mark.parametrize("style", ["lying still", "lying beam on"])
def test_medium_beats_an_enemy_who_never_moves(style):
    assert Bout("", [built_in("squadrons")], computer("medium"), PASSIVE[style]).score("still", 8).won >= 7


@pytest.mark.parametrize(
    ("helm", "expected"), [("starboard 45", True), ("starboard 45, ahead 2, port 45", False)]
)
def test_a_fleet_that_makes_no_closing_turns_is_expected_to_repeat_its_move(helm, expected):
    now = play(battle("Ajax H4 E", "Mars H12 E", wind="N"), "stop", helm)
    tactics = Tactics(now.view("Red"), 0)
    guess = worked_out(tactics, tactics.watched("Ajax"), TEMPERS["hard"])["Mars"][0]
    assert guess.likelier_than_not == expected


def test_hard_forms_a_line_from_ships_abreast():
    start = battle("Ajax H4 S, Bee I3 S, Cat J4 S", "Mars I18 N", options=["fleet"])
    orders = RULESET.captain(start.view("Red"), start.fighting("Red"), "hard", Random(0))
    assert play(start, orders).view().in_line == {"Ajax", "Bee", "Cat"}


@pytest.mark.parametrize(("hurt", "turn_limit", "attacks"), [("Mars", 30, False), ("Ajax", 2, True)])
def test_hard_goes_under_a_campers_guns_only_if_it_needs_to(hurt, turn_limit, attacks):
    now = play(
        battle("Ajax E1 W", "Mars A1 N", wind="E", size=(20, 2), turn_limit=turn_limit), "stop", "stop"
    )
    now = now.after_act("adjust", {"ship": hurt, "what": "damage", "to": "1"})
    after = play(now, RULESET.captain(now.view("Red"), ["Ajax"], "hard", Random(0)))
    assert any(shot.ship == "Mars" for shot in after.state.happened(Broadside)) == attacks


def _under_the_guns(wind=0, taken=()):
    """Ways out from an enemy in the south-east corner."""
    return Retreat(Rig(), wind, (14, 14), [Ambush((13, 13), [3, 3, 2, 1])], taken)


def test_a_way_out_depends_on_the_wind_the_edge_and_friends():
    assert _under_the_guns().best((11, 13), 180) == (0, ((10, 13), (9, 13)))
    assert _under_the_guns().best((11, 13), 135) == (2, ())
    assert _under_the_guns(taken=[(10, 13)]).best((11, 13), 180) == (2, ())


@pytest.mark.parametrize("ajax", ["Ajax M11 S", "Ajax K13 E"])
def test_hard_does_not_run_down_on_a_camper_where_it_could_not_beat_out_again(ajax):
    now = play(battle(ajax, "Mars N14 N", wind="NW", size=(14, 14)), "stop", "stop")

    def danger_left(temper):
        ship = play(now, orders_of(now.view("Red"), ["Ajax"], temper, Random(0))).view().known["Ajax"]
        return _under_the_guns(wind=315).best(ship.at, ship.heading)[0]

    assert danger_left(TEMPERS["hard"]) == 0 < danger_left(TEMPERS["hard"]._replace(wariness=0))


def test_a_neglected_ship_stands_on():
    start = battle("Ajax H4 E", "Mars H18 N", wind="N")
    orders = orders_of(start.view("Red"), ["Ajax"], TEMPERS["easy"]._replace(neglect=1), Random(0))
    assert play(start, orders).view().known["Ajax"].at == (9, 3)
