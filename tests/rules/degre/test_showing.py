"""Words, pictures and menus."""

from random import Random

import pytest

from rules.degre import RULESET
from rules.degre.model.grid import square_name
from rules.orders.order import merged
from tests.loaded_dice import LoadedDice
from tests.rules.degre.table import battle, play, sent, told, where


def squares(scene, style):
    areas = (area.corners[0] for area in scene.areas if area.style == style)
    return {square_name((int(x + 0.5), int(0.5 - y))) for x, y in areas}


def test_the_report_shows_every_die_and_every_move():
    start, faces = battle("Ajax B5 E", "Mars D7 N/frigate"), {"starboard broadside": [1, 5, 4, 6, 2, 2]}
    assert told(play(start, "ahead 2", "ahead 0", faces)).splitlines() == [
        "Ajax fires a full starboard broadside at Mars, range 2, needing 5: "
        "1 **5** 4 **6** 2 2 → **2 hits**.",
        "Mars takes 2 hits: hull 6 of 8.",
        "**Red**",
        "Ajax sails 2 E from B5 to **D5**.",
        "**Blue**",
        "Mars lies at **D7**, head to wind, heading N.",
    ]


def test_the_chart_has_tracks_full_and_half_shots_and_a_rose():
    scene = RULESET.chart(play(battle("Ajax B5 E", "Mars D7 NE"), "", "stop").view())
    assert scene.grid == (20, 20)
    assert [track.points for track in scene.tracks] == [((1, -4), (3, -4))]
    assert [(shot.start, shot.style) for shot in scene.shots] == [((3, -4), "full"), ((3, -6), "half")]
    assert dict(scene.rose.speeds) == {0: 0, 45: 1, 90: 2, 135: 3, 180: 3, 225: 3, 270: 2, 315: 1}


def test_the_preview_shows_where_she_ends_and_what_her_guns_then_cover():
    start = battle("Ajax C5 E")
    scene = RULESET.preview(start.view("Red"), sent(start, "ahead 2, port 90, hold port fire"))
    assert [(hull.at, hull.heading) for hull in scene.hulls if hull.look == "ghost"] == [((4, -4), 0)]
    assert squares(scene, "full") == {"F5", "G5", "H5", "H4", "H6"}
    assert len(squares(scene, "half")) == 14


def test_while_placing_a_side_sees_the_zones_and_only_its_own_ships():
    start = battle("Ajax B2 E", "Mars B19 W", zones=["A1:T4", "A17:T20"])
    scene = RULESET.preview(start.view("Red"), sent(start, "place F3 S"))
    assert [(hull.name, hull.at, hull.heading) for hull in scene.hulls] == [("Ajax", (5, -2), 180)]
    assert squares(scene, "zone") == {"A1", "A17"}
    assert RULESET.chart(start.view()).hulls == ()


def test_the_forecast_warns_of_fouling_a_friend_and_of_leaving_the_sea():
    start = battle("Ajax C5 E, Swift D5 N, Zeal T9 E")
    forecast = RULESET.forecast(start.view("Red"), sent(start, "Zeal: ahead 1"))
    assert "stops short to keep clear of Swift" in forecast["Ajax"]
    assert "**off the sea, and withdraws**" in forecast["Zeal"]


def test_the_words_are_enough_to_play_by():
    text = "\n".join(RULESET.in_words(battle("Ajax C5 E", "Mars C9 W").view("Red"), ["Ajax"]))
    assert "`port 90` is into the wind · `port 45` 1 to D4 · `steady` 2 to E5" in text
    assert "Mars, 4 squares S, on the starboard beam" in text
    assert "Mars: C9 heading W, hull 12 of 12, 6 dice." in text


@pytest.mark.parametrize("zones", [(), ["A1:C2"]])
def test_no_run_of_menu_choices_leads_to_a_refusal(zones):
    start, chance, orders = battle("Ajax A1 E, Swift B1 N, Zeal C2 SW", zones=zones), Random(1), []
    for _ in range(400):
        name = chance.choice(["Ajax", "Swift", "Zeal"])
        menus = RULESET.controls(start.view("Red"), name, orders)
        assert len(menus) == (3 if zones else 4)
        choice = chance.choice(chance.choice(menus).choices)
        text = " ".join([choice.order, *(f"{blank.prefix} {blank.example}" for blank in choice.blanks)])
        orders = merged(orders, start.read("Red", [name], text).orders["now"])
        start.check("Red", ["Ajax", "Swift", "Zeal", ""], orders)


def test_the_menus_keep_one_turn_while_changing_the_other():
    start, taps = battle("Ajax J10 S"), []
    for label in ("Steady, ahead 3", "Then starboard 90", "Port 90, ahead 2"):
        menus = RULESET.controls(start.view("Red"), "Ajax", sent(start, *taps))
        taps += [choice.order for menu in menus for choice in menu.choices if choice.label == label]
    assert where(start.resolve(sent(start, *taps), LoadedDice()), "Ajax") == "L10 S"


def test_the_replay_of_a_game_that_ended_while_placing_shows_both_fleets():
    start = battle("Ajax B2 E", "Mars B19 W", zones=["A1:T4", "A17:T20"])
    assert [hull.name for hull in RULESET.reveal(start.scenario, start.state).hulls] == ["Ajax", "Mars"]
