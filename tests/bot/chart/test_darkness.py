from dataclasses import replace
from functools import cache
from itertools import islice
from math import dist

import pytest

from bot.chart import animate, draw
from bot.chart.colours import DARKNESS, SEA
from bot.chart.frame import grid_box
from bot.chart.framing import frame_for
from bot.chart.glide import glide
from bot.chart.shapes import inside
from rules.core.darkness import darkened
from rules.core.scene import Area, Hull, Scene, circle
from rules.core.sight import Gunfire
from rules.play import pictures
from rules.play.battle import refight
from rules.scenario.catalogue import built_in
from tests.bot.chart.looking import opened, panel_of, pixels_of

DARK = pytest.mark.parametrize("name", ["middle-watch", "chase-in-the-fog", "night-convoy"])


@cache
def course(name, seed=0):
    return [battle for battle in islice(refight(built_in(name), str(seed)), 16) if battle.state.turn > 0]


def plots(name, wanted):
    """The views that are as wanted, with their plots, from the first game that has any."""
    for seed in range(30):
        battles = (battle for battle in course(name, seed) if not battle.state.outcome)
        views = ((battle, battle.view(side)) for battle in battles for side in battle.scenario.side_names)
        if found := [
            (view, pictures.plot(b, view.side, [])) for b, view in views if view.own and wanted(view)
        ]:
            return found
    raise AssertionError("no game had such a view")


@DARK
def test_a_contact_is_a_symbol_that_tells_only_her_place_and_size(name):
    for view, scene in plots(name, lambda view: view.unidentified.keys() & view.fighting.keys()):
        for label in view.unidentified.keys() & view.fighting.keys():
            (symbol,) = (hull for hull in scene.hulls if hull.name == label)
            large = view.unidentified[label].large
            assert replace(symbol, note="") == Hull(
                view.charted(label), 0, 0, 0, symbol.side, label, look="contact", large=large
            )


@pytest.mark.parametrize("name", ["middle-watch", "chase-in-the-fog"])
def test_a_ship_that_is_lost_leaves_a_dated_mark(name):
    def lost(view):
        return [one for one in view.sighted if not one.held and one.name not in view.fighting]

    for view, scene in plots(name, lost):
        marks = {(h.name, h.at, h.note.partition(" · ")[0]) for h in scene.hulls if h.look == "lost"}
        assert marks == {(one.name, one.at, f"turn {one.seen}") for one in lost(view)}


@DARK
def test_a_side_that_is_searching_is_shown_all_the_water_that_it_sees(name):
    view, scene = plots(name, lambda view: not view.enemies.places)[0]
    rim = [scene.on_the_sea(at) for area in scene.areas if area.style == "sight" for at in area.corners]
    assert rim and all(inside(at, frame_for(scene).box) for at in rim)
    afloat = (hull for hull in scene.hulls if hull.fate == "fighting" and hull.look != "lost")
    assert {hull.name for hull in afloat if hull.name} == set(view.own)
    image = panel_of(scene).image
    assert all(pixels_of(image, tone) > 2000 for tone in DARKNESS[scene.darkness])


def test_gunfire_is_a_bearing_and_by_eye_nothing_has_a_known_length():
    view, _ = plots("chase-in-the-fog", lambda view: True)[0]
    ship = next(iter(view.own))
    view = view.but(gunfire=(Gunfire(heard_by=ship, bearing=90),))
    bare = Scene("", "", hulls=(Hull(view.charted(ship), 0, 10, 3, 0, ship),))
    (shot,) = darkened(bare, view).shots
    assert shot.label == "gunfire E" and shot.end[1] == pytest.approx(shot.start[1])
    assert shot.end[0] - shot.start[0] > view.scenario.visibility.range
    by_eye = darkened(bare, view, measured=False)
    assert not by_eye.areas and dist(by_eye.shots[0].start, by_eye.shots[0].end) < 20


@DARK
def test_a_channel_that_knows_no_ship_is_told_so(name):
    scene = pictures.chart(course(name)[0])
    assert not scene.hulls and not pixels_of(panel_of(scene).image, SEA) > 20_000
    west, south, east, north = grid_box(scene.grid) if scene.grid else scene.edge
    assert all(inside(at, frame_for(scene).box) for at in ((west + 1, south + 1), (east - 1, north - 1)))
    assert draw(scene) != draw(replace(scene, notice=""))


@DARK
def test_the_replay_sets_each_sides_belief_under_the_truth(name):
    for battle in course(name):
        truth = pictures.revealed(battle)
        afloat = {ship.name for ship in battle.state.ships if ship.fate == "fighting"}
        assert afloat <= {hull.name for hull in truth.hulls if hull.fate == "fighting"}
        for side, belief in zip(battle.scenario.side_names, truth.beliefs, strict=True):
            known = battle.view(side).fighting.keys()
            assert {hull.name for hull in belief.hulls if hull.fate == "unseen"} & afloat == afloat - known
            assert {h.name for h in belief.hulls if h.fate == "fighting" and h.look != "lost"} == known
    scenes = [pictures.revealed(battle) for battle in course(name)[:2]]
    both, alone = (opened(animate(each)) for each in (scenes, [replace(s, beliefs=()) for s in scenes]))
    dark = DARKNESS[battle.scenario.visibility.kind][0]
    assert pixels_of(both, dark) > 20_000 > pixels_of(alone, dark)


def test_sight_glides_with_its_ship_and_a_new_contact_waits_for_the_turn():
    def moment(x, *hulls):
        return Scene("", "", hulls=hulls, areas=(Area(circle((x, 0), 5), 0, "sight"),), darkness="night")

    midway = glide(moment(0), moment(10, Hull((12, 0), 0, 0, 0, 1, "Contact A", look="contact")), 0.5)
    assert not midway.hulls and midway.areas[0].corners[0] == pytest.approx((5, 5))
