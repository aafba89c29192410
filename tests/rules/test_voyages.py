"""C8: `go to` and `rake`, a line's turn in succession, and forecasts of a move that is blocked."""

from itertools import pairwise
from math import dist
from random import Random

import pytest

from rules.base.errors import Forbidden
from rules.core.voyage import has_arrived
from rules.sea.compass import POINTS, swing
from rules.sea.geometry import advance, bearing_to
from tests.rules.degre import table as degre
from tests.rules.pratt import fleet as pratt
from tests.rules.test_intent import DUELS, places, pratt_line, sailed, yardarm_line
from tests.rules.yardarm import harness as yardarm


def turns_taken(battle, order, most):
    """The turns until Ajax is there, or None."""
    side = battle.scenario.side_names[0]
    orders = battle.orders_from(side, f"Ajax: {order}")
    for turn, after in enumerate(sailed(battle, [f"Ajax: {order}"] * most), 1):
        if has_arrived(after.view(side), orders[0]):
            return turn
    return None


def yardarm_voyage(chance):
    ship = yardarm.ship("Ajax", (0, 0), chance.choice(POINTS), rig=chance.choice(["square", "fore-and-aft"]))
    battle = yardarm.battle(ship, yardarm.ship("Zed", (0, -900)), sea={"size": [9000, 9000]})
    east, north = advance((0, 0), chance.uniform(0, 360), chance.uniform(100, 400))
    return battle, f"go to {east:.0f} east {north:.0f} north"


def pratt_voyage(chance):
    battle = pratt.battle(
        [pratt.ship("Ajax", (0, 0), chance.randrange(360), 24)],
        [pratt.ship("Zed", (0, 15_000), 0, 0)],
        plot=chance.choice(["floor", "lookout"]),
    )
    east, north = advance((0, 0), chance.uniform(0, 360), chance.uniform(2000, 12_000))
    return battle, f"go to {east:.0f} east {north:.0f} north"


def degre_voyage(chance):
    heading = chance.choice(POINTS[::4])
    battle = degre.battle(f"Ajax H8 {heading}", "Zed AD30 N", size=(30, 30))
    return battle, f"go to {chance.choice('ABCDEFGHIJKLMN')}{chance.choice([*range(1, 8), *range(9, 15)])}"


@pytest.mark.parametrize(("voyage", "most"), [(yardarm_voyage, 28), (pratt_voyage, 12), (degre_voyage, 10)])
def test_she_gets_there_whichever_way_it_lies(voyage, most):
    for seed in range(16):
        assert turns_taken(*voyage(Random(seed)), most), seed


def test_she_beats_to_a_place_dead_to_windward():
    battle = DUELS["yardarm"]()
    east, north = advance((0, 0), battle.view().waters.wind * 11.25, 300)
    assert turns_taken(battle, f"go to {east:.0f} east {north:.0f} north", 28)
    grid = degre.battle("Ajax H8 E", "Zed AD30 N", size=(30, 30))
    assert grid.view().waters.wind == 0 and turns_taken(grid, "go to H7", 3)


def test_beside_a_square_that_is_held_is_as_near_as_she_can_come():
    assert turns_taken(degre.battle("Ajax C8 E", "Zed H8 N", size=(30, 30)), "go to H8", 4)


@pytest.mark.parametrize(
    ("game", "order", "why"),
    [
        ("yardarm", "go to 5000 east 0 north", "off the sea, which runs 4,500 yards east"),
        ("pratt", "go to 0 east 50000 south", "off the sea"),
        ("degre", "go to A31", "off the sea, which runs from A1 to AD30"),
    ],
)
def test_a_place_off_the_sea_is_refused(game, order, why):
    battle = DUELS[game]()
    with pytest.raises(Forbidden, match=why):
        battle.orders_from(battle.scenario.side_names[0], order)


def test_by_eye_a_voyage_reads_back_the_same_at_any_distance_and_nobody_rakes():
    battle = pratt.battle([pratt.ship("Ajax", (0, 0), 90, 24)], [pratt.ship("Zed", (0, 9000))], plot="floor")
    told = {
        battle.ruleset.forecast(
            battle.view("Blue"), battle.orders_from("Blue", f"go to {yards} east {yards} north")
        )["Ajax"]
        for yards in (4000, 9000, 30_000)
    }
    assert len(told) == 1
    with pytest.raises(Forbidden, match="judge by eye"):
        battle.orders_from("Blue", "rake Zed")


def raking_turns(game, order):
    """Count the turns that end with Ajax off Zed's bow or stern, and with Zed near her beam."""
    count = 0
    for battle in sailed(DUELS[game](), [order] * 10):
        view = battle.view()
        poses = {one.name: one.position for one in battle.state.stations} if game == "pratt" else view.known
        ours, hers = (poses[name].heading * (11.25 if game == "yardarm" else 1) for name in ("Ajax", "Zed"))
        at = {name: view.charted(name) for name in poses} if game == "degre" else places(battle)
        lies = bearing_to(at["Zed"], at["Ajax"])
        count += abs(abs(swing(hers, lies)) - 90) >= 60 and abs(abs(swing(ours, lies)) - 90) <= 45
    return count


@pytest.mark.parametrize("game", DUELS)
def test_rake_crosses_her_keel_more_often_than_closing_does(game):
    assert raking_turns(game, "rake Zed") > raking_turns(game, "close with Zed")


def degre_line():
    return degre.battle("Ajax H5 E, Brisk G5 E, Comet F5 E", "Zed AD30 N", size=(30, 30))


@pytest.mark.parametrize(
    ("start", "turn", "astray"),
    [(yardarm_line, "port 5", 25), (pratt_line, "port 60", 400), (degre_line, "starboard 90, ahead 1", 0)],
)
def test_a_line_turns_in_succession_in_its_leaders_wake(start, turn, astray):
    battle = start()
    messages = [f"all: follow Ajax; Ajax: {order}" for order in (turn, *["steady"] * 5)]
    turns = [places(one) for one in (battle, *sailed(battle, messages))]
    wake = [turns[0]["Comet"], *(at["Ajax"] for at in turns)]
    for at in turns:
        for follower in ("Brisk", "Comet"):
            off = min(
                dist(at[follower], (x0 + (x1 - x0) * step / 60, y0 + (y1 - y0) * step / 60))
                for (x0, y0), (x1, y1) in pairwise(wake)
                for step in range(61)
            )
            assert off <= astray + 1e-6


def forecast(battle, text):
    side = battle.scenario.side_names[0]
    return battle.ruleset.forecast(battle.view(side), battle.orders_from(side, text))["Ajax"]


def test_no_forecast_promises_a_move_through_another_ship():
    grid = degre.battle("Ajax F10 E", "Zed H10 N", size=(30, 30))
    assert "to **G10**. **She stops short to keep clear of Zed" in forecast(grid, "ahead 2")
    ajax, brisk = pratt.ship("Ajax", (0, 0), 90, 24), pratt.ship("Brisk", (1200, 0), 90, 0)
    assert "clear of Brisk" in forecast(
        pratt.battle([ajax, brisk], [pratt.ship("Zed", (0, 9000))]), "Ajax: steady"
    )
    assert "clear of Brisk" in forecast(pratt.battle([ajax], [brisk]), "steady")
    assert "clear of" not in forecast(pratt.battle([ajax], [brisk], plot="floor"), "steady")
    meeting = yardarm.battle(yardarm.ship("Ajax", (0, 0), "E"), yardarm.ship("Zed", (90, 0), "W"))
    assert "Zed" in forecast(meeting, "hold fire")
