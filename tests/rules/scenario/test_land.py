"""Land and shoals in a scenario's file, and from a map."""

import json
import re
import tomllib
from math import dist
from random import Random

import pytest

from rules.base.errors import ScenarioError
from rules.base.text import unmark
from rules.scenario.geojson import land_from
from rules.scenario.loading import read_scenario
from rules.scenario.writing import as_toml
from rules.sea.geometry import advance
from rules.sea.outlines import tangles

from .samples import edited, load, refusal, template

CAPE = [[500, -1000], [1000, -1000], [1000, 1000], [500, 1000]]


def with_land(outline=CAPE, *changes, key="land", more=""):
    text = template("yardarm.toml") + f'\n[sea]\nsize = [2000, 2000]\n[[{key}]]\nname = "Cape Heron"\n'
    return edited(f"{text}outline = {outline}\n{more}", *changes)


def queries(text):
    return unmark(" ".join(read_scenario(text.encode(), "own.toml").doubts))


def circle(points, radius=300):
    return [
        [round(x, 2), round(y, 2)]
        for x, y in (advance((600, 0), 360 * n / points, radius) for n in range(points))
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (
            with_land([[500, 0], [700, 200], [700, 0], [500, 200]]),
            "Cape Heron: it crosses or touches itself at [600, 100]",
        ),
        (with_land([[500, 0], [600, 0], [700, 0]]), "Cape Heron: it encloses nothing"),
        (with_land([[500, 0], [600, 0]]), "land.outline"),
        (
            with_land(CAPE, ("at = [180, 0]", "at = [520, 0]")),
            "Saucy Anne, at: she starts aground on Cape Heron; expected her afloat, as at [470, 0]",
        ),
        (
            with_land(CAPE, ("at = [180, 0]", "at = [520, 0]"), key="shoals", more="depth = 9"),
            "which has 9 feet to her 12.9",
        ),
        (
            with_land(CAPE, ("at = [180, 0]", "shore = true\nat = [180, 0]")),
            "Saucy Anne, at: this battery is at sea",
        ),
        (
            with_land(CAPE, ("at = [180, 0]", "shore = true\nanchored = true\nat = [520, 0]")),
            "not for a battery",
        ),
        (
            with_land(more="".join(f"[[shoals]]\ndepth = {n}\noutline = {CAPE}\n" for n in range(21))),
            "21 different",
        ),
        (with_land(key="shoals"), "shoals.depth (value 1): missing"),
        (with_land(CAPE, (f"outline = {CAPE}", 'squares = ["A1"]')), "only de Gre's game has squares"),
        (template("degre.toml") + f"[[land]]\noutline = {CAPE}", "expected squares on de Gre's grid"),
        (with_land(circle(10_001)), "expected at most 10,000, not 10,001"),
        (
            with_land(circle(6000), more=f"[[land]]\noutline = {circle(5000)}"),
            "11,000 points; expected at most 10,000 in all",
        ),
        (with_land([[500 + n % 2 * 400, n / 10] for n in range(3000)]), "expected a plainer coast"),
    ],
    ids=lambda given: given[-30:],
)
def test_a_fault_in_the_land_is_refused_by_name(text, told):
    assert told in refusal(text)


def test_an_outline_may_run_either_way_round_and_be_closed_or_not():
    for outline in (CAPE, CAPE[::-1], [*CAPE, CAPE[0]]):
        assert load(with_land(outline)).coast.ground_at((700, 0)).name == "Cape Heron"
        assert not queries(with_land(outline))


def test_the_longest_coast_loads_and_is_written_back():
    scenario = load(with_land(circle(10_000)))
    assert load(as_toml(scenario)) == scenario


def test_a_depth_may_be_in_fathoms():
    assert load(with_land(key="shoals", more="depth = 2 fathoms")).shoals[0].depth == 12


def test_an_objective_or_enemy_behind_land_is_queried():
    escape = '[[objectives]]\nside = "Britain"\ngoal = "escape"\nships = ["Plover"]\nedge = "{}"'
    assert "Plover: there seems to be no way by water to the objective" in queries(
        with_land(more=escape.format("E"))
    )
    assert not queries(with_land(more=escape.format("N")))
    reach = '[[objectives]]\nside = "Britain"\ngoal = "reach"\nships = ["Plover"]\nplace = [{}, 0]'
    assert "Plover: there seems to be no way" in queries(with_land(more=reach.format(700)))
    assert not queries(with_land(more=reach.format(520)))
    wall = [[80, -1000], [100, -1000], [100, 1000], [80, 1000]]
    assert "Plover and Saucy Anne: there seems to be no way by water to any enemy" in queries(with_land(wall))


def feature(kind, coordinates, **properties):
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": {"type": kind, "coordinates": coordinates},
    }


def mapped(*features, **options):
    return land_from(json.dumps({"type": "FeatureCollection", "features": features}).encode(), **options)


def box(west, south, east, north):
    return [[[west, south], [east, south], [east, north], [west, north], [west, south]]]


@pytest.mark.parametrize("west", [17, 179.95])
def test_a_map_keeps_its_true_scale(west):
    """At 60° a degree is 55,800 metres of longitude, and 111,412 of latitude."""
    east = (west + 0.1 + 180) % 360 - 180
    outline = tomllib.loads(mapped(feature("Polygon", box(west, 59.99, east, 60.01))))["land"][0]["outline"]
    a, _, b, c = sorted(outline, key=lambda point: (point[0] > 0, point[1]))
    assert dist(a, b) * 0.9144 == pytest.approx(5580, rel=0.001)
    assert dist(b, c) * 0.9144 == pytest.approx(2228, rel=0.001)
    assert b[0] > 0 > b[1]


def test_a_map_can_be_added_to_a_scenario_as_it_is():
    text = mapped(
        feature("Polygon", box(0.005, 0, 0.01, 0.01), Name='The "Nose"\nPoint'),
        feature("MultiPolygon", [box(-0.01, 0, -0.005, 0.01)], name="Bank", depth="4 m"),
        feature("Point", [0.001, 0, 5], name="Plover"),
        centre=(0, 0),
    )
    assert "# Plover: at = [122, 0]" in text
    grounds = load(template("yardarm.toml") + text).coast.grounds
    assert [(one.name, one.depth) for one in grounds] == [('The "Nose" Point', None), ("Bank", 13.1)]


def test_a_map_can_be_laid_on_the_grid():
    text = mapped(feature("Polygon", box(0, 0, 0.01, 0.01)), centre=(0, 0), square=610)
    assert "size = [4, 4]" in text
    assert tomllib.loads(text)["land"] == [{"squares": ["C1:D1", "C2:D2"]}]


def test_a_long_ragged_coast_is_thinned_and_does_not_cross_itself():
    chance = Random(1)
    rim = [advance((0, 0), n * 0.03, 0.05 + chance.uniform(0, 0.0002)) for n in range(12_000)]
    outline = tomllib.loads(mapped(feature("LineString", rim)))["land"][0]["outline"]
    assert 5000 < len(outline) <= 10_000
    assert not list(tangles(tuple(map(tuple, outline))))


@pytest.mark.parametrize(
    ("shape", "told"),
    [
        (feature("Polygon", box(500_000, 0, 600_000, 1000)), "WGS 84"),
        (feature("Polygon", box(0, 0, 20, 20)), "Trace only the waters"),
        (feature("Polygon", [[[0, 0], [0.1, 0.1], [0.1, 0], [0, 0.1]]], name="Bow"), "“Bow” crosses itself"),
        (feature("Polygon", box(0, 0, 1, 1), name="Bank", depth="deep"), "Bank: expected a depth"),
        (feature("Point", [0, 0]), "0 polygons or lines"),
        (feature("Circle", [0, 0]), "not GeoJSON"),
        (7, "not GeoJSON"),
    ],
)
def test_a_bad_map_is_refused(shape, told):
    with pytest.raises(ScenarioError) as caught:
        mapped(shape)
    assert told in unmark(str(caught.value))


@pytest.mark.parametrize("game", ["yardarm", "degre", "pratt"])
def test_what_a_template_offers_can_be_taken_up(game):
    text = re.sub(r"(?m)^# (?=\[|\w+ = )", "", template(f"{game}.toml"))
    scenario = load(text)
    assert scenario.visibility
    assert [ground.name for ground in scenario.coast.grounds] == ["Cape Heron", "The Middle Ground"]
    assert not queries(text)


@pytest.mark.parametrize(
    ("squares", "told"),
    [
        ('"G3"', "Vigilant, at: she starts aground"),
        ('"M1:P2"', "runs off the grid"),
        ('"here"', "land.squares"),
    ],
)
def test_a_fault_in_the_squares_is_refused(squares, told):
    assert told in refusal(template("degre.toml") + f"[[land]]\nsquares = [{squares}]")
