"""Land, shoals, anchors and batteries on the grid (C12 to C14)."""

import pytest

from rules.base.errors import Forbidden, Refusal
from rules.degre.model.events import Broadside, NoShot
from rules.degre.model.grid import distance
from rules.play.battle import refight
from rules.scenario.documents import scenario_from
from tests.rules.degre.table import battle, document, find, play, ship, where

ISLAND = {"land": [{"name": "Gull Island", "squares": ["H3:I8"]}]}
BANK = {"shoals": [{"name": "The Bank", "depth": 18, "squares": ["H3:I8"]}]}
BAY = {"land": [{"squares": ["D3:K3", "K4:K9", "D9:J9"]}]}


def moored(text, **keys):
    return [ship(text) | {"anchored": True} | keys]


def forecast(now, text):
    return now.ruleset.forecast(now.view("Red"), now.orders_from("Red", text))["Ajax"]


def dice(now):
    return {shot.ship: len(shot.dice) for shot in now.state.happened(Broadside)}


def test_a_helm_order_grounds_her_after_a_warning():
    start = battle("Ajax F5 E", **ISLAND)
    assert "run aground on Gull Island" in forecast(start, "steady, ahead 2, port 90")
    after = play(start, "steady, ahead 2, port 90")
    assert (where(after, "Ajax"), find(after, "Ajax").hold) == ("G5 E", "aground")


@pytest.mark.parametrize(("order", "end"), [("", "G4 NE"), ("ahead 2", "G5 E")])
def test_with_no_helm_order_she_keeps_clear(order, end):
    after = play(battle("Ajax F5 E", **ISLAND), order)
    assert not find(after, "Ajax").is_held
    assert where(after, "Ajax") in (end, "F8 S")


@pytest.mark.parametrize(("rate", "hold"), [("ship of the line", "aground"), ("frigate", "free")])
def test_a_shoal_stops_only_a_deeper_ship(rate, hold):
    assert find(play(battle(f"Ajax F5 E/{rate}", **BANK), "steady"), "Ajax").hold == hold


def test_she_may_pass_a_corner_but_not_between_two():
    def hold(*squares):
        return find(play(battle("Ajax F5 SE", land=[{"squares": squares}]), "steady"), "Ajax").hold

    assert (hold("G5"), hold("G5", "F6")) == ("free", "aground")


@pytest.mark.parametrize(
    ("squares", "die", "end"), [(2, 4, "G5 E"), (2, 5, "G5 W"), (1, 3, "G5 E"), (1, 4, "G5 W")]
)
def test_she_floats_off_more_easily_if_she_struck_slowly(squares, die, end):
    aground = play(battle("Ajax G5 E", **ISLAND), f"steady, ahead {squares}")
    assert where(play(aground, "port 90", faces={("Ajax", "floating off"): [die]}), "Ajax") == end


def test_land_stops_shot_and_a_shoal_does_not():
    fleets = "Ajax G5 N", "Mars J5 N"
    assert dice(play(battle(*fleets, **BANK))) == {"Ajax": 6, "Mars": 6}
    after = play(battle(*fleets, **ISLAND), "fire at Mars")
    assert (dice(after), [one.why for one in after.state.happened(NoShot)]) == ({}, ["land"])


def test_an_anchored_ship_swings_to_the_wind_unless_she_has_springs():
    assert where(play(battle(moored("Ajax F5 E"), **ISLAND), "starboard 45"), "Ajax") == "F5 N"
    sprung = battle(moored("Ajax F5 E", springs=True), **ISLAND)
    assert where(play(sprung, "starboard 90, ahead 2, starboard 90"), "Ajax") == "F5 S"
    assert "`weigh` or `cut cable`" in forecast(sprung, "ahead 2")


def test_she_anchors_at_the_end_of_her_move_and_fires_the_better():
    after = play(battle("Ajax C5 S", "Mars E7 N", **ISLAND), "ahead 2, anchor")
    assert (where(after, "Ajax"), dice(after)) == ("C7 S", {"Ajax": 7, "Mars": 6})


def test_weighing_takes_two_turns_and_cutting_none():
    start = battle(moored("Ajax C5 S", springs=True), **ISLAND)
    weighed = play(play(start, "weigh"))
    assert (where(weighed, "Ajax"), where(play(weighed), "Ajax")) == ("C5 S", "C8 S")
    cut = play(start, "cut cable, ahead 2")
    assert where(cut, "Ajax") == "C7 S"
    with pytest.raises(Forbidden, match="cut her cable"):
        cut.orders_from("Red", "anchor")


def test_a_battery_fires_in_its_arc_and_is_hard_to_silence():
    def fight(heading):
        fort = [ship(f"Fort H5 {heading}/frigate") | {"shore": True}]
        return play(battle("Ajax F5 N", fort, options=["fleet"], **ISLAND))

    assert dice(fight("W")) == {"Ajax": 6, "Fort": 4}  # end on, and yet not raked
    assert dice(fight("N")) == {"Ajax": 6}
    assert fight("W").scenario.figures["Fort"].hull == 24


@pytest.mark.parametrize("order", ["go to N6", "close with Mars", "rake Mars", "follow Swift"])
def test_an_intent_beats_out_of_a_bay_and_round_it(order):
    now = battle("Ajax I6 E, Swift O6 W", "Mars N5 W", wind="W", tables={"hits_on": [6]}, **BAY)
    for _ in range(16):
        now = play(now, f"Ajax: {order}; all: hold fire", "hold fire")
        assert not find(now, "Ajax").is_held
    assert distance(find(now, "Ajax").at, (13, 5)) <= 2


def test_the_computer_works_out_of_a_bay_to_fight():
    fleets = document("Ajax I6 E", moored("Mars N5 W", springs=True, dice=1), wind="W", turn_limit=40, **BAY)
    states = [now.state for now in refight(scenario_from(fleets), "bay")]
    assert any(state.happened(Broadside) for state in states)
    assert not any(one.is_aground for state in states for one in state.ships)


def test_no_ship_is_placed_or_sent_aground():
    with pytest.raises(Forbidden, match="The Bank"):
        battle("Ajax F5 E", **BANK).orders_from("Red", "go to H4")
    start = battle("Ajax F5 E", zones=["A1:T9"], **BANK)
    with pytest.raises(Forbidden, match="H4 is The Bank"):
        start.orders_from("Red", "place H4 E")


def test_the_referee_can_float_her_but_not_put_her_ashore():
    aground = play(battle("Ajax F5 E", **ISLAND), "steady")

    def adjusted(what, to):
        return aground.after_act("adjust", {"ship": "Ajax", "what": what, "to": to})

    assert where(play(adjusted("grounding", "afloat")), "Ajax") == "E5 W"
    with pytest.raises(Refusal, match="would not float"):
        adjusted("position", "H4")
