from dataclasses import replace
from math import cos, sin, tau

import pytest

from bot.chart import draw, shores
from bot.chart.colours import DANGER, DARKNESS, FIRE, LAND, LIVERIES, SEA, SHOAL, STRONG
from bot.chart.framing import frame_for
from bot.chart.pieces import overlap
from bot.chart.shapes import grown, inside
from rules.core.scene import Hull, Scene, Shore
from rules.dice.rolls import SeededDice
from rules.play import pictures
from rules.play.battle import OPENING, Battle
from rules.scenario.catalogue import built_in
from tests.bot.chart.looking import panel_of, pixels_of

WATER = Scene("", "", sides=("A", "B"), include=((-100, -60), (100, 60)))


def square(x, y, half):
    return (x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)


def colour_at(scene, place):
    return panel_of(scene).image.convert("RGB").getpixel(tuple(map(round, frame_for(scene).pixel(place))))


def ship(name, at, **more):
    figures = {"nation": "GB", "tons": 400, "crew": 130, "guns": "long", "broadside_lb": 150}
    return figures | {"name": name, "at": at, "heading": "N"} | more


def harbour(**more):
    """Deep and Light lie west of a bank and an island. Hulk is at anchor beyond them, under a fort."""
    attack = [ship("Deep", [-400, 0], draught=18), ship("Light", [-400, -300], draught=9)]
    defence = [ship("Hulk", [400, -300], anchored=True), ship("Fort", [30, 0], shore=True)]
    scenario = type(built_in("twin-frigates")).model_validate(
        {
            "format": 1,
            "rules": "yardarm",
            "title": "Harbour",
            "sea": {"size": [4000, 4000]},
            "wind": {"from": "W"},
            "land": [{"name": "Isle", "outline": square(0, 0, 60)}, {"outline": square(1800, 1800, 400)}],
            "shoals": [{"name": "Bank", "depth": 12, "outline": square(-200, -300, 80)}],
            "sides": [{"name": "Attack", "ships": attack}, {"name": "Defence", "ships": defence}],
        }
        | more
    )
    return Battle.start(scenario, SeededDice("a", turn=OPENING))


def test_land_covers_a_shoal_but_not_its_own_lagoon():
    atoll = Shore((square(0, 0, 40), square(0, 0, 15)[::-1]))
    scene = replace(WATER, shores=(atoll, Shore((square(50, 0, 30),), depth=9)))
    assert [colour_at(scene, (x, 3)) for x in (-60, -30, 0, 30)] == [SEA, LAND, SEA, LAND]
    assert colour_at(scene, (60, 25)) == SHOAL


def test_a_shoal_is_marked_for_the_captain_whose_ship_it_would_stop():
    battle = harbour()
    plots = [pictures.plot(battle, "Attack", [], [name]) for name in ("Deep", "Light")]
    scenes = [*plots, pictures.chart(battle)]
    assert [[one.name for one in scene.shores if one.dangerous] for scene in scenes] == [["Bank"], [], []]
    assert [pixels_of(panel_of(scene).image, DANGER) > 1000 for scene in scenes] == [True, False, False]
    assert "Bank (12 ft, too shallow)" in plots[0].alt
    assert "9–18 ft" in dict(pictures.plot(battle, "Attack", []).legend)["shore danger"]


def test_a_dangerous_shoal_is_told_from_a_safe_one_without_its_tint():
    bank = Shore((square(0, 0, 50),), depth=9, dangerous=True)
    middle = panel_of(replace(WATER, shores=(bank,))).image.crop((560, 200, 700, 340))
    assert pixels_of(middle, FIRE) > 200


def test_names_of_places_keep_clear_of_ships_and_their_names(monkeypatch):
    written = []
    monkeypatch.setattr(shores, "_write", lambda canvas, lines, rect, *inks: written.append(rect))
    hulls = tuple(Hull((x, 0), 0, 10, 3, 0, f"Ship {x}") for x in (-25, 0, 25))
    grounds = Shore((square(0, 0, 45),), "The Middle Ground", 12), Shore((square(80, 30, 2),), "Gull Rock")
    panel = panel_of(replace(WATER, hulls=hulls, shores=grounds))
    taken = [label.spot.rect for label in panel.labels]
    taken += [grown(figure.at * 2, figure.radius) for figure in panel.figures]
    assert len(written) == 2 and not any(overlap(name, other) for name in written for other in taken)


def test_forts_and_anchors_are_drawn_on_charts_and_in_the_replay():
    battle = harbour()
    holds = {"Hulk": "weighing", "Fort": "ashore", "Deep": "touched", "Light": "free"}
    ships = tuple(one.model_copy(update={"hold": holds[one.name]}) for one in battle.state.ships)
    battle = Battle(battle.scenario, battle.state.model_copy(update={"ships": ships}))
    for scene in (pictures.chart(battle), pictures.revealed(battle)):
        assert {hull.name: hull.hold or hull.build for hull in scene.hulls if hull.name} == {
            "Hulk": "anchored",
            "Fort": "fort",
            "Deep": "aground",
            "Light": "sail",
        }


@pytest.mark.parametrize("opening", [True, False])
def test_only_the_opening_holds_the_whole_coast(opening):
    view = harbour().view()
    scene = pictures.dressed(harbour().ruleset.chart(view), view, opening=opening)
    assert inside((1990, 1990), frame_for(scene).box) == opening
    assert frame_for(scene).zoom * 4000 > 0.9 * frame_for(scene).height


def test_land_casts_a_shadow_at_night():
    plot = pictures.plot(harbour(visibility={"kind": "night", "range": 800}), "Attack", [])
    behind, beside = (colour_at(replace(plot, unit="", rings=()), at) for at in ((200, 62), (200, -200)))
    assert (behind, beside) == DARKNESS["night"]


def test_a_traced_coast_makes_a_small_picture():
    bays = ((tau * n / 10_000, 70 + 8 * sin(n / 40)) for n in range(10_000))
    scene = replace(WATER, shores=(Shore((tuple((r * cos(a), r * sin(a)) for a, r in bays),), "Traced"),))
    assert colour_at(scene, (30, 30)) == LAND and len(draw(scene)) < 150_000


def test_a_place_to_reach_is_flagged_and_the_water_that_counts_is_shaded():
    goal = {"side": "Attack", "goal": "reach", "ships": ["Deep"], "place": [-400, 600], "within": 100}
    plot = pictures.plot(harbour(objectives=[goal | {"name": "The Roads"}]), "Attack", [])
    assert [(mark.at, mark.label) for mark in plot.marks if mark.style == "goal"] == [
        ((-400, 600), "The Roads")
    ]
    assert [colour_at(plot, (-415, y)) == LIVERIES[0].tint(STRONG) for y in (515, 485)] == [True, False]
