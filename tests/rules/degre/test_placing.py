import pytest

from rules.base.errors import Forbidden, NotUnderstood
from rules.core.ruleset import PLACING
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle
from rules.scenario.documents import scenario_from
from tests.loaded_dice import LoadedDice
from tests.rules.degre.table import battle, document, play, told, unchecked, where

ZONES = ["A1:T4", "A17:T20"]


def placing(**options):
    return battle("Ajax B2 E, Swift C2 E", "Mars B19 W", **{"zones": ZONES, "wind": "roll"} | options)


def test_g1_the_wind_is_found_only_after_placing():
    dice = SeededDice("any")
    start = Battle.start(placing().scenario, dice)
    assert (start.state.turn, start.ruleset.wind(start.view()), dice.rolls) == (PLACING, None, [])
    after = play(start, "place Swift F3 SE", faces={"wind": [3]})
    assert (after.state.turn, after.state.wind) == (1, 90)
    assert where(after, "Swift", "Ajax", "Mars") == "F3 SE, B2 E, B19 W"
    assert "The d8 shows **3**" in told(after)


def test_g1_by_wind_cards():
    after = play(placing(wind="cards"), faces={"wind card": [8]})
    assert "A Wind Card is drawn. The wind is from **NW**." in told(after)


def test_g1_without_zones_there_is_no_placing():
    start = Battle.start(scenario_from(document("Ajax B2 E", wind="roll")), LoadedDice({"wind": [5]}))
    assert (start.state.turn, start.state.wind) == (1, 180)
    with pytest.raises(Forbidden, match="only before the first turn"):
        start.orders_from("Red", "place F3 E")


@pytest.mark.parametrize(
    "text",
    [
        "place Swift F3 E",
        "Swift: place F3 E",
        "PUT swi at f3 facing east",
        "Ajax: place Swift F3",
        "place Swift F3 090",
    ],
)
def test_ways_to_place(text):
    assert where(play(placing(), text), "Swift", "Ajax") == "F3 E, B2 E"


def test_a_name_with_a_number_and_a_column_beyond_z():
    start = battle("No 1 A1 E, No 12 B1 E", size=(40, 20), zones=["A1:AN4"])
    assert where(play(start, "place No 1 AB3 S; place no 12 E2 E"), "No 1", "No 12") == "AB3 S, E2 E"


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("place Swift F9 E", Forbidden, "outside your zone, A1 to T4"),
        ("place Swift B2 E", Forbidden, "Ajax is at B2"),
        ("all: place F3", NotUnderstood, "A line needs a heading"),
        ("place Mars F3 E", Forbidden, "Mars is not yours to place"),
        ("place Swift F3 NNE", Forbidden, "N, NE, E"),
        ("place Swift", NotUnderstood, "Give a square"),
        ("place Swift F3 E purple", NotUnderstood, "purple"),
        ("Swift: ahead 1", Forbidden, "still being placed"),
    ],
)
def test_bad_placing_is_refused(text, error, words):
    with pytest.raises(error, match=words):
        placing().orders_from("Red", text)


def test_a_side_with_no_zone_stays_put():
    with pytest.raises(Forbidden, match="no zone"):
        placing(zones=ZONES[:1]).orders_from("Blue", "place C19 W")


def test_two_ships_may_change_places():
    assert where(play(placing(), "place Swift B2; place Ajax C2"), "Ajax", "Swift") == "C2 E, B2 E"


def test_c6_rivals_for_a_square_dice_for_it():
    faces = {("Ajax", "placing"): [50, 10], ("Mars", "placing"): [50, 90]}
    after = play(placing(zones=["A1:T10", "A10:T20"]), "place Ajax A10 S", "place A10 N", faces)
    assert where(after, "Mars", "Ajax") == "A10 N, A9 S"
    assert "Ajax wanted A10, but Mars wins it on a d100, **90** to **10**. Ajax takes A9." in told(after)


def test_c6_a_ship_keeps_the_square_that_the_scenario_gave_her():
    after = play(placing(zones=["A1:T20", "A1:T20"]), "place Ajax B19 S")
    assert where(after, "Mars", "Ajax") == "B19 W, A19 S"


def test_c6_a_loser_whose_zone_is_full_goes_beside_it():
    start = battle("Ajax A1 E, Swift B1 E", "Mars C1 W, Zeal D1 W", zones=["A1:B1", "A1:D1"])
    orders = unchecked(start, "place Ajax B1") + unchecked(start, "place Mars A1", "Blue")
    after = start.resolve(orders, LoadedDice())
    assert where(after, "Mars", "Swift", "Ajax") == "A1 W, B1 E, B2 E"


def test_c4_a_place_outside_the_zone_is_not_taken():
    start = placing()
    after = start.resolve(unchecked(start, "place Ajax J10"), LoadedDice())
    assert where(after, "Ajax") == "B2 E"
    assert "J10 is outside the zone of Ajax" in told(after)
