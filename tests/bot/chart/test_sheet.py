import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import get_args, get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.chart import draw
from bot.chart.close_ups import find_close_ups
from bot.chart.colours import FIRE, FLASH, LIVERIES, PAPER, RULING, Liveries
from bot.chart.framing import frame_for
from bot.chart.legend import legend_rows
from bot.chart.png import as_png
from rules.core.scene import Area, Hull, Mark, Ring, Rose, Scene, Shore, Shot, Track
from tests.bot.chart.looking import opened, panel_of, pixels_of
from tests.bot.chart.scenes import duel, fall_of_shot, fleets

SHIP = Hull((0, 0), 90, 30, 8, 0)
SEA = Scene("", "", sides=("A", "B"), include=((-100, -60), (100, 60)))


def choices(kind, field):
    return get_args(get_type_hints(kind)[field])


def test_a_chart_is_a_small_palette_png_in_the_sides_colours():
    picture = draw(duel())
    image = opened(picture)
    assert (image.format, image.mode, image.width) == ("PNG", "P", 1600)
    assert len(picture) < 150_000
    assert all(pixels_of(image, livery.fill) > 500 for livery in LIVERIES[:2])


def test_threads_draw_the_same_bytes_as_one_does():
    scenes = [replace(duel(turn), title=f"Ωμέγα {chr(0x410 + turn)}") for turn in range(4)] * 2
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(draw, scenes))
    assert together == [draw(scene) for scene in scenes[:4]] * 2
    assert len(set(together)) == 4


def test_every_style_of_everything_looks_different():
    line, patch = ((-50, 0), (50, 20)), ((0, 0), (50, 0), (0, 40))
    hulls = [
        replace(SHIP, **{field: value})
        for field in ("fate", "look", "build", "hold")
        for value in choices(Hull, field)
    ]
    scenes = [SEA, replace(SEA, rings=(Ring((0, 0), 40, 0),))]
    scenes += [
        replace(SEA, hulls=(hull,))
        for hull in {*hulls, replace(SHIP, heading=270), replace(SHIP, look="contact", large=True)}
    ]
    scenes += [replace(SEA, tracks=(Track(line, 0, style),)) for style in choices(Track, "style")]
    scenes += [replace(SEA, shots=(Shot(*line, 0, style),)) for style in choices(Shot, "style")]
    scenes += [
        replace(SEA, darkness="night", areas=(Area(patch, 0, style),)) for style in choices(Area, "style")
    ]
    scenes += [replace(SEA, darkness=kind) for kind in ("night", "fog")]
    scenes += [replace(SEA, marks=(Mark((0, 0), style, 0),)) for style in choices(Mark, "style")]
    assert len({hash(panel_of(scene).image.convert("RGB").tobytes()) for scene in scenes}) == len(scenes)


def test_a_hull_is_drawn_where_she_is_with_north_up():
    scene = replace(SEA, hulls=(replace(SHIP, at=(80, 50), build="steam"),))
    image, frame = panel_of(scene).image, frame_for(scene)
    north_east = image.crop((frame.width // 2, 0, frame.width, frame.height // 2))
    assert pixels_of(north_east, LIVERIES[0].fill) == pixels_of(image, LIVERIES[0].fill) > 1000


def test_six_sides_differ_without_their_colours():
    assert all(
        one.pattern != other.pattern and one.emblem != other.emblem
        for one, other in combinations(LIVERIES, 2)
    )
    image = opened(draw(fleets(66, sides=6)))
    assert all(pixels_of(image, livery.fill) > 300 for livery in LIVERIES)


def test_a_side_named_for_a_colour_wears_it():
    blue, red = LIVERIES[:2]
    liveries = Liveries(["Red squadron", "France", "Blue", "Also red"])
    assert (liveries[0], liveries[2]) == (red, blue)
    assert len({liveries[side] for side in range(6)}) == 6


def test_the_damage_bar_grows_with_the_damage():
    red = [
        pixels_of(panel_of(replace(SEA, hulls=(replace(SHIP, name="Ajax", damage=damage),))).image, FIRE)
        for damage in (0, 0.4, 0.8)
    ]
    assert red[0] == 0 and red[2] / red[1] == pytest.approx(2, rel=0.15)


def test_without_a_unit_there_is_nothing_to_measure_by():
    assert pixels_of(panel_of(replace(SEA, unit="yards")).image, RULING) > 1000
    assert len(panel_of(SEA).image.getcolors()) == 1
    assert draw(SEA) == draw(replace(SEA, include=((-300, -180), (300, 180))))


def test_close_ups_go_under_the_chart_and_show_the_hits():
    scene = fall_of_shot()
    image = opened(draw(scene))
    assert pixels_of(image.crop((0, image.height - 440, 800, image.height)), FLASH) > 200
    assert opened(draw(replace(scene, close_ups=scene.close_ups * 50))).height < image.height + 1300


def test_a_knot_of_ships_in_a_wide_battle_gets_a_close_up():
    def close_ups(apart):
        places = [(0, 0), (apart, 0), (apart / 2, apart), (6000, 0), (3000, 900)]
        hulls = tuple(replace(SHIP, at=at, name=f"Ship {n}") for n, at in enumerate(places))
        scene = Scene("", "", hulls=hulls, shots=(Shot(*places[:2], 0),))
        return find_close_ups(scene, frame_for(scene), panel_of(scene).figures, 480)

    (cluster,) = close_ups(40)
    assert cluster.box == pytest.approx((-15, 0, 55, 40))
    assert not close_ups(800)


def test_the_legend_explains_what_is_used_in_the_games_own_words():
    scene = replace(duel(), legend=(("shot half", "raking"), ("track sailed", "")))
    words = [item.words for row in legend_rows([scene], 1000) for item in row]
    assert words == ["United States", "Britain", "broadside", "raking", "damage"]


@given(st.lists(st.text("Wi ", min_size=1, max_size=40), max_size=6))
def test_the_legend_keeps_to_its_room(sides):
    for row in legend_rows([replace(fall_of_shot(), sides=tuple(sides))], 1100):
        assert sum(item.width for item in row) + 28 * (len(row) - 1) <= 1100


def splashes():
    chance = Random(1)
    return tuple(Mark((chance.gauss(0, 40), chance.gauss(0, 40)), "splash", 0) for _ in range(10_000))


AWKWARD = {
    "empty": lambda: Scene("", ""),
    "one point": lambda: replace(SEA, hulls=tuple(replace(SHIP, name=f"{'W' * 36} {n}") for n in range(250))),
    "a million yards": lambda: replace(duel(), include=((1e6, 1e6),)),
    "vast rings": lambda: replace(SEA, rings=(Ring((0, 0), 1e8, 0, "a"), Ring((1e8, 0), 1e8, 1, "b"))),
    "vast areas": lambda: replace(SEA, areas=(Area(((0, 0), (1e8, 5), (-1e8, 1e8)), 0),)),
    "splashes": lambda: replace(SEA, marks=splashes()),
    "vast grid": lambda: replace(SEA, grid=(100_000, 100_000), include=()),
    "endless words": lambda: replace(duel(), title="W" * 100_000, subtitle="w " * 100_000),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_scenes_are_drawn(name):
    image = opened(draw(AWKWARD[name]()))
    assert image.width == 1600 and 700 < image.height < 3000


numbers = st.one_of(st.integers(-20, 20), st.floats(), st.sampled_from([1e9, -1e9, 1e-12]))
points, words, sides = st.tuples(numbers, numbers), st.text(max_size=12), st.integers(-1, 8)


def some(kind, *fields, **named):
    return st.lists(st.builds(kind, *fields, **named), max_size=3).map(tuple)


def any_of(kind, field="style"):
    return st.sampled_from(choices(kind, field))


paths = st.lists(points, max_size=4).map(tuple)
scenes = st.builds(
    Scene, words, words, words, st.lists(words, max_size=7).map(tuple),
    some(Hull, points, numbers, numbers, numbers, sides, words, words, numbers, any_of(Hull, "fate"),
         any_of(Hull, "build"), any_of(Hull, "look"), hold=any_of(Hull, "hold")),
    some(Track, paths, sides, any_of(Track)),
    some(Shot, points, points, sides, any_of(Shot), words),
    some(Ring, points, numbers, sides, words),
    some(Area, paths, sides, any_of(Area)),
    some(Mark, points, any_of(Mark), sides, words),
    some(Shore, st.lists(paths, max_size=2).map(tuple), words, st.none() | numbers, st.booleans()),
    st.none() | st.builds(Rose, numbers, paths, words),
    st.none() | st.tuples(st.integers(0, 2000), st.integers(0, 2000)),
    st.none() | st.tuples(numbers, numbers, numbers, numbers),
    words, numbers, include=paths, darkness=any_of(Scene, "darkness"), notice=words,
)  # fmt: skip


@settings(max_examples=25)
@given(scenes, st.booleans())
def test_any_scene_is_drawn(scene, closer):
    assert opened(draw(replace(scene, close_ups=(scene,) * closer))).width == 1600


def test_what_is_at_no_real_place_is_left_out():
    lost = replace(SHIP, at=(math.nan, 0), name="Lost")
    assert draw(replace(SEA, hulls=(SHIP, lost))) == draw(replace(SEA, hulls=(SHIP,)))


def test_strips_come_back_from_their_png_pixel_for_pixel():
    strips = [Image.new("RGB", (7, 2), FIRE), Image.new("RGB", (7, 3), FLASH)]
    strips[1].putpixel((0, 2), RULING)
    picture = as_png([Liveries(()).palette.matched(strip) for strip in strips], foot=1)
    opened(picture).verify()
    image = opened(picture).convert("RGB")
    assert image.tobytes() == b"".join(strip.tobytes() for strip in strips) + bytes(PAPER) * 7
