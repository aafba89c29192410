"""The geometry, collisions and sea that the games on open water share."""

import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.sea.collisions import Pose, Size, ease_apart, hull_at, overlapping, sail_together
from rules.sea.edge import Sea, runs_away
from rules.sea.geometry import (
    advance,
    bearing_to,
    nearest_between,
    outline,
    stable_round,
    whole,
)
from rules.sea.neighbours import Neighbours, touching_boxes

BRIG = Size(30, 8)
places = st.tuples(st.integers(-300, 300), st.integers(-300, 300))


@given(st.floats() | st.integers(-(10**10), 10**10).map(lambda n: (n + 0.5) / 1e6))
def test_stable_rounding_is_exactly_pythons_to_six_places(value):
    assert repr(stable_round(value)) == repr(round(value, 6))


def path(start, heading, yards, steps=10):
    return [Pose(*advance(start, heading, yards * step / steps), heading) for step in range(steps + 1)]


def sail(**paths):
    return sail_together(paths, dict.fromkeys(paths, BRIG))


@pytest.mark.parametrize("bearing", [0, 11.25, 90, 200, 359])
def test_bearings_and_advancing_agree(bearing):
    assert bearing_to((3, 4), advance((3, 4), bearing, 50)) == bearing


def test_rounding_ignores_the_last_bits():
    assert [whole(value) for value in (2.5 - 1e-12, 2.5, -2.5 - 1e-12, -2.51)] == [3, 3, -2, -3]


def test_nearest_points_of_segments():
    assert nearest_between((-1, 0), (1, 0), (0, -1), (0, 1)) == ((0, 0), (0, 0))
    assert nearest_between((0, 0), (4, 0), (2, 3), (2, 9)) == ((2, 0), (2, 3))


def test_a_hull_is_measured_to_her_side_and_her_bow():
    hull = outline((0, 0), 0, 30, 8)
    assert (hull.range_from((50, 5)), hull.range_from((0, 50))) == (46, 35)
    assert hull.gap(outline((10, 0), 180, 30, 8)) == 2
    assert hull.clearance((-9, 14), (9, 14)) < 0 < hull.clearance((-9, 16), (9, 16))


@given(st.lists(st.tuples(places, st.integers(0, 150), st.integers(0, 150)), max_size=20))
def test_touching_boxes_finds_what_trying_every_pair_would(shapes):
    boxes = {f"{n:02}": (x, y, x + wide, y + high) for n, ((x, y), wide, high) in enumerate(shapes)}
    assert touching_boxes(boxes) == [
        (a, b)
        for a, b in combinations(boxes, 2)
        if all(
            boxes[a][axis] <= boxes[b][axis + 2] and boxes[b][axis] <= boxes[a][axis + 2] for axis in (0, 1)
        )
    ]


@given(st.lists(places, max_size=70), places, st.integers(1, 5))
def test_neighbours_are_those_that_measuring_to_all_would_find(points, here, most):
    named = {f"{n:02}": point for n, point in enumerate(points)}
    by_distance = sorted(named, key=lambda name: (round(math.dist(here, named[name]), 6), name))
    assert Neighbours(named).nearest(here, most) == by_distance[:most]


@given(st.lists(places, max_size=30), places, places)
def test_neighbours_finds_all_that_lies_in_a_box(points, start, end):
    (west, east), (south, north) = (sorted(ends) for ends in zip(start, end, strict=True))
    named = {f"{n:02}": point for n, point in enumerate(points)}
    inside = [name for name, (x, y) in named.items() if west <= x <= east and south <= y <= north]
    assert sorted(Neighbours(named).inside((west, south, east, north))) == inside


def test_fast_ships_do_not_pass_through_each_other():
    passage = sail(a=path((0, 0), 90, 3000, steps=2), b=path((1000, 0), 270, 3000, steps=2))
    assert passage.stopped_by == {"a": "b", "b": "a"}
    assert passage.paths["a"][-1].x < passage.paths["b"][-1].x


def test_ships_that_creep_bow_to_bow_are_stopped_as_they_touch():
    assert sail(a=path((0, 0), 0, 1), b=path((0, 31.5), 180, 1)).stopped_by == {"a": "b", "b": "a"}


def test_only_the_ship_that_runs_into_another_is_stopped():
    passage = sail(chaser=path((0, 0), 0, 100), chased=path((0, 50), 0, 40))
    assert passage.stopped_by == {"chaser": "chased"}
    assert passage.paths["chased"][-1] == (0, 90, 0)


def test_one_ship_stopping_stops_the_next_astern():
    passage = sail(hulk=path((0, 70), 90, 0), van=path((0, 0), 0, 100), rear=path((0, -35), 0, 100))
    assert passage.stopped_by == {"van": "hulk", "rear": "van"}


def test_ships_side_by_side_sail_on():
    passage = sail(a=path((0, 0), 0, 100), b=path((9, 0), 0, 100))
    assert (passage.stopped_by, passage.eased) == ({}, set())


@given(st.lists(st.tuples(st.integers(0, 25), st.integers(0, 25), st.sampled_from([0, 45, 90])), max_size=7))
def test_any_jam_is_eased_clear_whatever_the_order_of_the_ships(jam):
    poses = {str(n): Pose(*pose) for n, pose in enumerate(jam)}
    sizes = dict.fromkeys(poses, BRIG)
    clear = ease_apart(poses, sizes)
    assert all(hull_at(a, BRIG).gap(hull_at(b, BRIG)) >= 0 for a, b in combinations(clear.values(), 2))
    assert not overlapping(clear, sizes)
    assert ease_apart(dict(reversed(poses.items())), sizes) == clear


def test_the_edge_of_the_sea():
    sea = Sea(size=(400, 200))
    assert [sea.room(point) for point in ((0, 0), (190, 0), (0, -110))] == [100, 10, -10]
    assert sea.nearest_on((250, -20)) == (200, -20)


def test_running_away_is_judged_by_the_nearest_enemy():
    enemies = [(0, 300), (0, -900)]
    assert [runs_away((0, 0), end, enemies) for end in ((0, -50), (0, 50), (50, 0), (0, 0))] == [
        True,
        False,
        False,
        False,
    ]
