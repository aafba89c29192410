"""The computer looks for an enemy that it cannot see, from its own side's view (C11)."""

from math import dist

import pytest

from rules.core.sight import Gunfire
from rules.play.search import Search
from rules.registry import GAMES
from scripts.trials.search import finds, hunt
from tests.rules.murk import REACH, moved, opened, played_on

every_game = pytest.mark.parametrize("game", GAMES)


def orders(battle, level="hard"):
    return battle.computer_orders("Blue", battle.fighting("Blue"), level, "search")


def bound_for(battle):
    helms = {order.ship: order.destination for order in orders(battle) if order.kind == "helm"}
    return {ship: destination.at for ship, destination in helms.items()}


def test_it_finds_more_ships_than_a_captain_who_steers_for_the_middle():
    hunts = [(hunt("degre", f"test/{number}"), "test") for number in range(6)]
    hard, middle = (sum(finds(*one, runs=False, searches=way) for one in hunts) for way in (True, False))
    assert hard > middle


@every_game
def test_its_orders_do_not_depend_on_where_an_unseen_ship_is(game):
    north, south = (opened(game, {"Lynx": (-3, 0)}, {"Wolf": (2, way)}) for way in (3, -3))
    assert orders(north) == orders(south) and bound_for(north)


@every_game
def test_ships_sweep_abreast(game):
    places = bound_for(opened(game, {"Lynx": (-3, 0.2), "Puma": (-3, -0.2)}, {"Wolf": (3, 3)}))
    assert dist(*places.values()) > REACH[game]


@every_game
def test_it_follows_up_a_lost_contact(game):
    battle = moved(opened(game, {"Lynx": (-3, 0)}, {"Wolf": (-3, 0.8)}), "Wolf", 3, -3)
    view = battle.view("Blue")
    (mark,), (x, y) = view.marks.values(), Search(view, ["Lynx"], None).thorough()["Lynx"]
    assert y > mark.at[1] and abs(x - mark.at[0]) < REACH[game] / 2


@every_game
def test_it_steers_for_the_sound_of_the_guns(game):
    view = opened(game, {"Lynx": (0, 0)}, {"Wolf": (3, 3)}).view("Blue")
    place = Search(view.but(gunfire=(Gunfire(heard_by="Lynx", bearing=180),)), ["Lynx"], None).thorough()[
        "Lynx"
    ]
    assert place[1] < view.charted("Lynx")[1] - REACH[game]


@every_game
def test_a_runner_that_is_unseen_holds_her_fire_and_her_escort_does_not(game):
    escape = [{"side": "Blue", "goal": "escape", "edge": "W", "ships": ["Lynx"]}]
    battle = opened(
        game, {"Lynx": (-0.6, 0), "Puma": (0.4, 0.2)}, {"Wolf": (0.8, 0)}, "night", objectives=escape
    )
    assert {order.ship for order in orders(battle) if "hold" in order.spelled} == {"Lynx"}
    assert played_on(battle, orders(battle)).state.turn == 2


@every_game
def test_an_escort_keeps_by_her_charge_while_no_enemy_is_in_sight(game):
    escape = [{"side": "Blue", "goal": "escape", "edge": "E", "ships": ["Lynx"]}]
    battle = opened(game, {"Lynx": (-2, 0), "Puma": (-3, 0)}, {"Wolf": (3, 3)}, objectives=escape)
    assert ("Puma", "follow Lynx") in {(order.ship, order.spelled) for order in orders(battle)}


@pytest.mark.parametrize(("east", "sheers_off"), [(0.7, True), (0.98, False)])
def test_a_steamer_turns_away_from_a_contact_that_appears_within_torpedo_range(east, sheers_off):
    battle = opened("pratt", {"Lynx": (0, 0)}, {"Wolf": (east, 0)})
    assert ("run from Contact A" in {order.spelled for order in orders(battle)}) == sheers_off
