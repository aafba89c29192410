"""C8: orders of intent, sailed for several turns in each game."""

from math import dist
from random import Random

import pytest

from rules.base.errors import Forbidden
from rules.degre.model.grid import distance
from rules.dice.rolls import SeededDice
from rules.orders.intent import Intent
from rules.play.battle import OPENING, Battle
from rules.pratt import RULESET as PRATT
from rules.scenario.catalogue import built_in
from tests.rules.degre import table as degre
from tests.rules.pratt import fleet as pratt
from tests.rules.yardarm import harness as yardarm

LINE = ("Ajax", "Brisk", "Comet")


def places(battle):
    if battle.scenario.rules == "pratt":
        return {station.name: station.position.at for station in battle.state.stations}
    return {ship.name: ship.at for ship in battle.state.ships}


def sailed(battle, messages):
    """The battle after each of the first side's messages. Nobody fires."""
    ours, theirs = battle.scenario.side_names
    for text in messages:
        orders = battle.orders_from(ours, f"all: hold fire; {text}") + battle.orders_from(theirs, "hold fire")
        battle = battle.resolve(orders, SeededDice("intent", turn=battle.state.turn))
        yield battle


def yardarm_line(heading="S", step=(0, 100)):
    ships = [yardarm.ship(name, (step[0] * n, step[1] * n), heading) for n, name in enumerate(LINE)]
    return yardarm.battle(ships, yardarm.ship("Zed", (3000, 0)), sea={"size": [20_000, 20_000]})


def pratt_line(**settings):
    ships = [pratt.ship(name, (-1500 * n, 0), 90, 24) for n, name in enumerate(LINE)]
    return pratt.battle(ships, [pratt.ship("Zed", (0, 15_000))], sea={"size": [200_000, 200_000]}, **settings)


@pytest.mark.parametrize(
    ("start", "leader", "interval"),
    [
        (yardarm_line, ["easy sail", "steady", "steady", "full sail"], 100),
        (yardarm_line, ["port 4", "port 4", "steady", "steady", "starboard 5"], 100),
        (lambda: yardarm_line("ENE", (-92, -38)), ["steady", "tack"], 100),
        (pratt_line, ["speed 14", "speed 6", "steady", "full speed"], 1500),
        (pratt_line, ["port 90", "steady", "starboard 90", "starboard 90"], 1500),
    ],
)
def test_a_line_keeps_station_whatever_its_leader_does(start, leader, interval):
    messages = [f"all: follow Ajax; Ajax: {order}" for order in [*leader, *["steady"] * (10 - len(leader))]]
    for at in map(places, sailed(start(), messages)):
        gaps = dist(at["Ajax"], at["Brisk"]), dist(at["Brisk"], at["Comet"])
        assert all(0.6 * interval < gap < 1.4 * interval for gap in gaps)


DUELS = {
    "yardarm": lambda: yardarm.battle(
        yardarm.ship("Ajax"),
        yardarm.ship("Zed", (300, 0), speeds=[40, 60, 70, 60]),
        sea={"size": [9000, 9000]},
    ),
    "pratt": lambda: pratt.duel({"speed": 20}, {"name": "Zed", "speed": 15}, sea={"size": [90_000, 90_000]}),
    "degre": lambda: degre.battle("Ajax F10 E", "Zed P10 N", size=(30, 30)),
}


@pytest.mark.parametrize(
    ("game", "order", "least", "most"),
    [
        ("yardarm", "close with", 20, 60),
        ("yardarm", "keep 150 from", 140, 180),
        ("yardarm", "run from", 500, 9000),
        ("pratt", "close with", 1500, 2500),
        ("pratt", "keep 14000 from", 13_500, 14_500),
        ("pratt", "run from", 20_000, 90_000),
        ("degre", "close with", 1, 1),
        ("degre", "keep 3 from", 3, 3),
        ("degre", "run from", 15, 30),
    ],
)
def test_she_comes_to_the_range_that_she_was_told(game, order, least, most):
    *_, last = map(places, sailed(DUELS[game](), [f"{order} Zed"] * 8))
    assert least <= (distance if game == "degre" else dist)(last["Ajax"], last["Zed"]) <= most


@pytest.mark.parametrize(
    "start",
    [
        lambda: yardarm.battle(yardarm.ship("Ajax"), yardarm.ship("Zed", (0, 150)), sea={"size": [800, 800]}),
        lambda: pratt.duel({"speed": 30}, {"name": "Zed"}, sea={"size": [24_000, 24_000]}),
        lambda: degre.battle("Ajax C5 S", "Zed C2 N", size=(8, 8)),
    ],
)
def test_running_never_takes_her_off_the_sea(start):
    battle = start()
    *_, last = sailed(battle, ["run from Zed"] * 10)
    assert last.fighting(battle.scenario.side_names[0]) == ["Ajax"]


@pytest.mark.parametrize("start", [yardarm_line, pratt_line])
@pytest.mark.parametrize(
    ("text", "why"),
    [("Ajax: follow Zed", "is an enemy"), ("Ajax: follow Brisk; Brisk: follow Ajax", "nobody would lead")],
)
def test_a_line_needs_a_friend_to_lead_it(start, text, why):
    battle = start()
    with pytest.raises(Forbidden, match=why):
        battle.orders_from(battle.scenario.side_names[0], text)


def test_a_speed_order_holds_a_follower_back_and_never_drives_her_on():
    battle = pratt_line()
    for given, made in (("speed 20", "speed 20"), ("full speed", "speed 24")):
        orders = battle.steered(battle.orders_from("Blue", f"Brisk: follow Ajax, {given}"))
        assert {order.spelled for order in orders} == {"steady", made}


@pytest.mark.parametrize("order", ["close with", "run from"])
def test_by_eye_the_read_back_is_the_same_at_any_range(order):
    shown, drawn = set(), []
    for yards in (3000, 9000, 20_000):
        ships = [pratt.ship("Ajax", (0, 0), 90, 24), pratt.ship("Brisk", (-1500, 0), 90, 24)]
        battle = pratt.battle(ships, [pratt.ship("Zed", (0, 9000), 90, 20)], plot="floor")
        battle = pratt.play(pratt.placed(battle, "Zed", (0, yards)))
        orders = battle.orders_from("Blue", f"Ajax: {order} Zed; Brisk: follow Ajax")
        view = battle.view("Blue")
        shown.add(tuple(PRATT.forecast(view, orders).values()))
        # The frame moves with the enemy, so a track is measured from its own start.
        tracks = [track.points for track in PRATT.preview(view, orders).tracks]
        drawn.append([point[axis] - track[0][axis] for track in tracks for point in track for axis in (0, 1)])
    assert len(shown) == 1
    assert drawn[0] and all(one == pytest.approx(drawn[0], abs=1) for one in drawn)


@pytest.mark.parametrize("name", ["three-a-side", "river-plate", "squadrons"])
def test_any_intents_come_to_legal_orders_that_read_back_from_the_record(name):
    chance, battle = Random(8), Battle.start(built_in(name), SeededDice(name, turn=OPENING))
    while battle.state.outcome is None and battle.state.turn <= 12:
        afloat = {side: battle.fighting(side) for side in battle.scenario.side_names}
        marks, plain = [ship for ships in afloat.values() for ship in ships], []
        for side, ships in afloat.items():
            words = ("close with", "run from", "keep 3 from", "keep 9000 from", "follow")
            told = {ship: chance.choice(words[: 4 + (name != "squadrons")]) for ship in ships}
            given = [o for s in ships for o in battle.recall(side, s, f"{told[s]} {chance.choice(marks)}")]
            steered = battle.steered(given)
            battle.check(side, ships, steered)
            assert steered == [o for one in steered for o in battle.recall(side, one.ship, one.spelled)]
            assert Intent not in map(type, steered)
            plain += steered
        battle = battle.resolve(plain, SeededDice(name, turn=battle.state.turn))
    assert battle.state.turn > 3
