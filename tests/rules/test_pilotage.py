"""Finding the way among land and shoals, in every game."""

import pytest

from rules.base.errors import Forbidden
from rules.core.voyage import has_arrived, reachable_near
from rules.dice.rolls import SeededDice
from rules.play.battle import OPENING, Battle
from rules.registry import GAMES
from scripts.trials.pilotage import COASTS, coast_for, voyage

every_game = pytest.mark.parametrize("game", GAMES)


def start(game, number):
    battle = Battle.start(coast_for(game, "test", number), SeededDice("test", turn=OPENING))
    return battle, *battle.scenario.side_names, *battle.scenario.side_of


def after(battle, orders):
    return battle.resolve(orders, SeededDice("test", turn=battle.state.turn))


@every_game
@pytest.mark.parametrize("kind", COASTS)
def test_the_computer_reaches_an_enemy_behind_land_without_grounding(game, kind):
    assert voyage(coast_for(game, "test", list(COASTS).index(kind)), "hard", "test") == (False, False)


@every_game
def test_a_captain_who_steers_straight_grounds_there(game):
    assert voyage(coast_for(game, "test", 1), None, "test")[0]


@every_game
def test_a_ship_with_no_orders_keeps_clear_in_a_bay(game):
    battle, side, _, ship, _ = start(game, 1)
    for _ in range(20):
        battle = after(battle, [])
        assert not battle.view(side).known[ship].is_aground


@every_game
def test_go_to_works_round_an_island(game):
    battle, side, foe, ship, enemy = start(game, 0)
    view, (x, y), (east, north) = (
        battle.view(side),
        *(battle.view(s).charted(n) for s, n in ((side, ship), (foe, enemy))),
    )
    beyond = reachable_near(view, ship, (east + (east - x) / 6, north + (north - y) / 6))
    assert not battle.scenario.water_for(ship).is_clear((x, y), beyond)
    while True:
        (order,) = battle.orders_from(side, f"go to {view.spelled(beyond)}")
        if has_arrived(battle.view(side), order):
            break
        battle = after(
            battle, [order, *battle.orders_from(foe, "hold fire"), *battle.orders_from(side, "hold fire")]
        )
        assert not battle.state.outcome
        assert not battle.view(side).known[ship].is_aground


@every_game
def test_go_to_dry_land_is_refused(game):
    battle, side, *_ = start(game, 0)
    west, south, east, north = battle.scenario.sea_box
    middle = battle.view(side).spelled(((west + east) / 2, (south + north) / 2))
    with pytest.raises(Forbidden, match="aground there"):
        battle.orders_from(side, f"go to {middle}")
