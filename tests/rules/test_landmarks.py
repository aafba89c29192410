"""Places to reach, named places, dangers in words, and land that hides a ship, in every game (C10 to C13)."""

from math import dist

import pytest

from rules.base.errors import Ambiguous, Forbidden, NotUnderstood, Refusal
from rules.play.battle import refight
from rules.play.stakes import objectives_met, stakes, standing
from rules.registry import GAMES
from rules.scenario.documents import scenario_from
from tests.rules.murk import REACH, opened, place, played_on, setting

every_game = pytest.mark.parametrize("game", GAMES)
FAR = {"Wolf": (3.4, -3.4)}


def ground(game, name, west, south, east, north):
    if game == "degre":
        return {"name": name, "squares": [f"{place(game, west, north)}:{place(game, east, south)}"]}
    corners = ((west, south), (east, south), (east, north), (west, north))
    return {"name": name, "outline": [place(game, *corner) for corner in corners]}


def coast(game):
    return {
        "land": [ground(game, "Cape Heron", 1, -0.4, 1.4, 0.4), ground(game, "North Point", -1, 3, 1, 3.4)],
        "shoals": [ground(game, "The Middle Ground", -0.4, -2.4, 0.4, -1.6) | {"depth": 3}],
    }


def off_the_cape(game):
    return opened(game, {"Lynx": (0, 0)}, FAR, None, **coast(game))


def reaching(game, east, ships=("Lynx",), **keys):
    return {
        "objectives": [
            {"side": "Blue", "goal": "reach", "ships": ships, "place": place(game, east, 0)} | keys
        ]
    }


@every_game
def test_the_computer_brings_a_ship_round_an_island_to_her_place_and_wins(game):
    scenario = setting(game, {"Lynx": (-1, 0)}, {"Wolf": (-3.6, -3.6)}, **coast(game), **reaching(game, 2.6))
    *_, before, end = refight(scenario, "reach", {"Red": "easy"})
    assert (end.state.outcome.winner, end.state.outcome.reason) == ("Blue", "objective")
    assert objectives_met(end)[0].startswith("🎯 Blue met its objective, to bring Lynx to ")
    assert " to go)" in standing(before.view("Blue"))[0]


@every_game
def test_all_the_ships_that_are_needed_must_be_there_together(game):
    def winner(**keys):
        aim = reaching(game, 0, ("Lynx", "Puma"), within=REACH[game], **keys)
        outcome = played_on(
            opened(game, {"Lynx": (-0.2, 0), "Puma": (-3, 0)}, FAR, None, **aim)
        ).state.outcome
        return outcome and outcome.winner

    assert (winner(), winner(at_least=1)) == (None, "Blue")


@every_game
def test_a_place_is_stored_and_told_with_its_name(game):
    scenario = setting(game, {"Lynx": (-3, 0)}, FAR, None, **reaching(game, 2, name="the roads"))
    assert scenario_from(scenario.document()).objectives == scenario.objectives
    assert "bring Lynx to the roads, at " in stakes(scenario)[0]


@pytest.mark.parametrize(
    ("game", "keys", "fault"),
    [
        ("yardarm", {"place": "F3"}, "yards east and north"),
        ("yardarm", {"place": [1, 2, 3]}, "yards east and north"),
        ("yardarm", {"place": [9000, 0]}, "off the sea"),
        ("degre", {"place": [3, 4]}, "one square"),
        ("degre", {"place": "A1:B2"}, "one square"),
        ("pratt", {"goal": "survive", "until": 3}, "place if the goal"),
        ("pratt", {"goal": "survive", "until": 3, "place": None, "within": 9}, "only if the goal"),
    ],
)
def test_a_bad_place_is_refused(game, keys, fault):
    with pytest.raises(Refusal, match=fault):
        setting(game, {"Lynx": (-3, 0)}, FAR, None, **reaching(game, 2, **keys))


@every_game
@pytest.mark.parametrize(
    "words", ["go to Cape Heron", "Lynx, make for heron", "set course for the cape, ready"]
)
def test_go_to_a_cape_is_to_the_water_just_off_it(game, words):
    battle = off_the_cape(game)
    (order,) = battle.orders_from("Blue", words)
    view = battle.view("Blue")
    assert order.spelled.startswith("go to ")
    assert 0.5 * REACH[game] < dist(order.destination.at, view.place("Lynx")) < REACH[game]


@every_game
def test_a_name_that_holds_a_direction_or_an_article_is_still_a_name(game):
    battle = off_the_cape(game)
    north, south = (
        battle.orders_from("Blue", f"sail to {name}")[0] for name in ("north point", "middle ground")
    )
    assert north.destination and south.destination and north.destination != south.destination


def test_part_of_a_name_that_fits_two_places_is_asked_about():
    land = [ground("pratt", name, east, 1, east + 1, 2) for name, east in (("Cape Ann", -2), ("Cape Cod", 1))]
    with pytest.raises(Ambiguous, match="Cape Ann or Cape Cod"):
        opened("pratt", {"Lynx": (0, 0)}, FAR, None, land=land).orders_from("Blue", "go to the cape")


@every_game
@pytest.mark.parametrize("place", ["Atlantis", "cape herron"])
def test_a_place_that_is_not_on_the_chart_is_refused_with_those_that_are(game, place):
    with pytest.raises(NotUnderstood, match="Name Cape Heron, North Point or The Middle Ground"):
        off_the_cape(game).orders_from("Blue", f"go to {place}")


@every_game
def test_she_is_not_anchored_on_her_way_to_a_place(game):
    with pytest.raises(Forbidden, match="may not yet be there"):
        off_the_cape(game).orders_from("Blue", "go to north point and anchor")


@every_game
def test_words_say_where_the_dangers_lie(game):
    battle = off_the_cape(game)
    words = "\n".join(battle.ruleset.in_words(battle.view("Blue"), ["Lynx"]))
    assert "The Middle Ground (3 feet) lies between " in words
    dangers = words.partition("Dangers: ")[2].partition("\n")[0].split("; ")
    assert [danger.rpartition(" ")[2] for danger in dangers] == ["east", "south", "north."]
    assert dangers[0].startswith("Cape Heron (land), ")


@every_game
def test_land_hides_a_ship_that_is_within_the_range(game):
    fleets = {"Lynx": (0.8, 0)}, {"Wolf": (1.6, 0)}
    assert opened(game, *fleets).view("Blue").sighted
    assert not opened(game, *fleets, **coast(game)).view("Blue").sighted


@every_game
@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("let go the anchor", "anchor"),
        ("Drop anchor!", "anchor"),
        ("anchors aweigh", "weigh"),
        ("slip the cable", "cut cable"),
    ],
)
def test_everyday_words_for_the_anchor(game, words, order):
    assert [one.spelled for one in off_the_cape(game).read("Blue", ["Lynx"], words).orders["now"]] == [order]


@every_game
def test_an_order_for_the_anchor_cannot_stand(game):
    with pytest.raises(Forbidden, match="cannot be a standing order"):
        off_the_cape(game).read("Blue", ["Lynx"], "standing: anchor")
