"""Land and shoals: what a line meets, and the way round."""

from itertools import pairwise
from math import dist
from random import Random

import pytest

from rules.sea.coast import Coast, Ground
from rules.sea.collisions import Pose, Size, sail_together
from rules.sea.geometry import advance
from rules.sea.outlines import area_of, ring_of, rings_round, thinned
from rules.sea.water import Helming, Seaboard, Water


def block(west, south, east, north, name="", depth=None):
    return Ground(name, depth, (ring_of([(west, south), (west, north), (east, north), (east, south)]),))


def island(chance, points=60, centre=(0, 0), radius=400):
    rim = (advance(centre, 360 * n / points, radius * chance.uniform(0.5, 1)) for n in range(points))
    return Ground("Isle", None, (ring_of([(round(x), round(y)) for x, y in rim]),))


def test_a_ship_strikes_the_first_ground_that_is_shallower_than_her_draught():
    coast = Seaboard([block(300, -50, 400, 50, "Cape"), block(100, -50, 200, 50, "Bank", 12)], 60, None)
    path = [(0, 0), (50, 0), (500, 0)]
    assert coast.water(12.1).strike(path)[1:] == ((100, 0), 1)
    assert coast.water(12).strike(path).ground.name == "Cape"
    assert coast.land.is_clear((0, 0), (250, 0))


def test_a_battery_fires_over_its_own_shore_but_not_over_land_beyond():
    coast = Coast([block(0, -50, 100, 50), block(300, -50, 400, 50)])
    assert not coast.blocks((50, 0), (200, 0))
    assert not coast.blocks((200, 0), (50, 0))
    assert not coast.blocks((50, 0), (350, 0))
    assert coast.blocks((50, 0), (500, 0))
    assert coast.blocks((-50, 0), (200, 0))


def test_no_line_slips_into_land_by_a_corner_or_along_an_edge():
    chance = Random(1)
    coast = Coast([island(chance, 12, radius=6)])
    for _ in range(3000):
        start, end = ((chance.randint(-7, 7), chance.randint(-7, 7)) for _ in range(2))
        inward = sum(1 if inwards else -1 for _, inwards, _ in coast.crossings(start, end))
        assert inward == bool(coast.ground_at(end)) - bool(coast.ground_at(start))


def test_the_outline_of_squares_holds_just_those_squares():
    chance = Random(2)
    for _ in range(30):
        grid = [(x, y) for x in range(7) for y in range(7)]
        squares = set(chance.sample(grid, chance.randint(1, 40)))
        coast = Coast([Ground("", None, rings_round(squares))])
        assert {square for square in grid if coast.ground_at(square)} == squares == set(coast.squares())


def test_a_diagonal_step_passes_one_corner_but_not_between_two():
    assert Coast([Ground("", None, rings_round({(1, 0)}))]).is_clear((0, 0), (1, 1))
    assert not Coast([Ground("", None, rings_round({(1, 0), (0, 1)}))]).is_clear((0, 0), (1, 1))


def test_dangers_come_nearest_first():
    coast = Coast([block(300, -50, 400, 50, "Cape"), block(-200, -50, -100, 50, "Bank", 12)])
    assert [(one.ground.name, one.at, one.distance) for one in coast.dangers((0, 0))] == [
        ("Bank", (-100, 0), 100),
        ("Cape", (300, 0), 300),
    ]
    assert coast.room((0, 0), 50) == 50


def test_neither_a_move_nor_a_push_leaves_a_ship_on_land():
    chance, size = Random(3), Size(50, 14)
    coast, struck = Coast([island(chance)]), 0
    for _ in range(200):
        bearing = chance.uniform(0, 360)
        paths = {
            name: [Pose(*advance((0, 0), bearing + off, 500 - 60 * n), bearing + 180) for n in range(6)]
            for name, off in (("A", 0), ("B", 3))
        }
        passage = sail_together(paths, dict.fromkeys(paths, size), lambda _: coast)
        struck += len(passage.struck)
        assert not any(coast.ground_at(path[-1][:2]) for path in passage.paths.values())
    assert struck > 100


def test_a_ship_at_anchor_is_not_pushed_aside():
    paths = {"A": [Pose(0, 0, 0)] * 2, "B": [Pose(5, 0, 0)] * 2}
    ends = sail_together(paths, dict.fromkeys(paths, Size(50, 14)), held=["A"]).paths
    assert ends["A"][-1][:2] == (0, 0)
    assert ends["B"][-1].x >= 14


@pytest.mark.parametrize("seed", range(4))
def test_there_is_a_way_between_any_two_places_among_ragged_islands(seed):
    chance = Random(seed)
    isles = [island(chance, centre=(x, chance.randint(-300, 300))) for x in (-850, 0, 850)]
    water = Water(isles, 60, (-1500, -1500, 1500, 1500))
    places = [(chance.randint(-1400, 1400), chance.randint(-700, 700)) for _ in range(100)]
    for start, goal in pairwise(place for place in places if not water.ground_at(place)):
        way = [start, *water.route(start, goal)]
        assert way[-1] == goal
        assert not water.strike(way)
        assert sum(dist(*leg) for leg in pairwise(way)) < dist(start, goal) + 1500


def test_the_way_goes_through_a_narrow_channel_and_never_off_the_sea():
    edge = (-1000, -1000, 1000, 1000)
    walls = [block(-100, -1000, 100, 500), block(-100, 520, 100, 1000)]
    assert all(400 < y < 620 for _, y in Water(walls, 60, edge).route((-500, 0), (500, 0))[:-1])
    assert Water([block(-100, -1000, 100, 1000)], 60, edge).route((-500, 0), (500, 0)) is None


def test_a_ship_has_no_sea_room_where_her_helm_or_the_wind_will_not_let_her_turn():
    water = Water([block(200, -2000, 300, 2000)])
    assert water.sea_room((0, 0, 90), 100, Helming(60)) == 1
    assert water.sea_room((0, 0, 90), 100, Helming(20)) < 1
    assert water.sea_room((150, 0, 70), 50, Helming(45)) == 1
    assert water.sea_room((150, 0, 70), 50, Helming(45, wind=350, closest=67.5)) < 1


def test_a_ship_that_is_close_hauled_may_stand_on_while_she_can_still_tack():
    water, helming = Water([block(200, -2000, 300, 2000)]), Helming(10, wind=0, closest=67.5)
    assert water.sea_room((140, 0, 67.5), 50, helming) == 1
    assert water.sea_room((170, 0, 67.5), 50, helming) < 1


def test_under_sail_the_way_goes_round_rather_than_beat_through_narrows():
    water = Water([block(-200, -100, -20, 100), block(20, -100, 200, 100)], 60)
    assert all(abs(x) < 100 for x, _ in water.route((60, -300), (60, 300)))
    assert any(abs(x) > 200 for x, _ in water.route((60, -300), (60, 300), Helming(45, 0, 67.5)))


def test_thinning_keeps_the_shape_within_the_points_allowed():
    circle = ring_of([advance((0, 0), n / 10, 1000) for n in range(3600)])
    (thin,) = thinned([circle], 0, 100)
    assert len(thin) == 100
    assert area_of(thin) == pytest.approx(area_of(circle), rel=0.01)
