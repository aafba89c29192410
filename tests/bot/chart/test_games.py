"""The pictures that the games' own scenes make."""

import re
from dataclasses import replace

import pytest

from bot.chart import draw
from bot.chart.close_ups import own_part
from bot.chart.colours import FIRE, FLASH
from bot.chart.framing import frame_for
from bot.chart.shapes import grown, inside
from bot.umpire.model.messages import Picture
from rules.core.scene import Hull, Mark, Rose, Scene
from rules.play.pictures import plot, zoomed
from rules.registry import GAMES
from rules.scenario.catalogue import built_in
from rules.yardarm.model.events import Damaged
from tests.bot.chart.looking import opened, panel_of, pixels_of
from tests.bot.chart.scenes import ROSE, fleets
from tests.bot.chart.strays import strays
from tests.rules.samples import commands, played, positions


def team(game):
    """A position under way, a side with several ships in it, and those ships."""
    battle = positions(game)[1]
    return battle, *max(commands(battle), key=lambda command: len(command[1]))


def marked(scene):
    return [hull.name for hull in scene.hulls if hull.yours]


@pytest.mark.parametrize("game", GAMES)
def test_team_mates_each_get_their_own_ships_marked_with_their_arcs(game):
    battle, side, ships = team(game)
    one, other = (battle.ruleset.preview(battle.view(side), [], [ship]) for ship in ships[:2])
    assert (marked(one), marked(other)) == ([ships[0]], [ships[1]])
    assert f"Marked as yours: {ships[1]}." in other.alt
    arcs = [{area for area in scene.areas if area.style == "full"} for scene in (one, other)]
    assert all(arcs) and arcs[0] != arcs[1]
    assert one.rose is None or (ships[0] in one.rose.caption and ships[1] in other.rose.caption)
    assert pixels_of(panel_of(one).image, FLASH) > 2000
    assert not marked(battle.ruleset.chart(battle.view()))


@pytest.mark.parametrize("game", GAMES)
def test_a_picture_that_names_no_ships_is_the_whole_sides(game):
    battle, side, ships = team(game)
    queued = Picture.model_validate({"kind": "preview", "game": 1, "position": 1, "side": side, "orders": []})
    assert sorted(marked(battle.ruleset.preview(battle.view(side), [], queued.ships))) == sorted(ships)


def test_the_rose_for_unlike_ships_runs_from_the_slowest_to_the_fastest():
    rose = Rose.of(0, (90, 180), [(1, 4), (2, 3)], "squares")
    assert (rose.slowest, rose.speeds) == (((90, 1), (180, 3)), ((90, 2), (180, 4)))
    assert not Rose.of(0, (90,), [(1,), (1,)], "").slowest
    assert draw(Scene("", "", rose=rose)) != draw(Scene("", "", rose=replace(rose, slowest=())))


@pytest.mark.parametrize("game", GAMES)
def test_the_sea_has_most_of_the_picture(game):
    battle, side, _ = team(game)
    for scene in (battle.ruleset.chart(battle.view()), battle.ruleset.preview(battle.view(side), [])):
        plain = replace(scene, close_ups=())
        frame, image = frame_for(plain), opened(draw(plain))
        assert frame.width * frame.height > 0.78 * image.width * image.height


def test_the_rose_covers_no_ship_even_with_one_in_each_corner():
    for grid in (None, (10, 10)):
        hulls = tuple(Hull((x, y), 0, 0.9, 0.3, 0) for x in (0, 9) for y in (0, -9))
        frame = frame_for(Scene("", "", hulls=hulls, rose=ROSE, grid=grid))
        assert not any(inside(frame.pixel(hull.at), grown(frame.rose, 40)) for hull in hulls)
        assert all(inside(hull.at, frame.box) for hull in hulls)


def test_in_a_great_battle_a_captain_sees_all_of_it_and_his_own_part_close_up():
    scene = fleets(250)
    own = replace(scene, hulls=(replace(scene.hulls[0], yours=True), *scene.hulls[1:]))
    assert all(inside(hull.at, frame_for(own).box) for hull in own.hulls)
    ((_, box),) = own_part(own)
    assert [hull.name for hull in own.hulls if inside(hull.at, box)] == [scene.hulls[0].name]
    assert not own_part(scene)


@pytest.mark.parametrize("name", ["four-a-side", "the-saintes", "dogger-bank"])
def test_a_plot_shows_the_last_turns_fire_and_hits_and_every_ship(name):
    course = played(built_in(name), "hard", 5)
    side = course[0].scenario.side_names[0]
    assert plot(course[0], side, []).past is None
    burnt = 0
    for battle in course[2:]:
        scene = plot(battle, side, [], battle.fighting(side)[:1])
        assert scene.past.shots == battle.ruleset.chart(battle.view()).shots
        assert scene.past.tracks or any(track.style == "sailed" for track in scene.tracks)
        panel, frame = panel_of(scene), frame_for(scene)
        assert {ship.hull.name for ship in panel.figures} >= set(battle.view(side).fighting)
        ends = [end for ship in panel.figures for end in ship.keel]
        assert all(inside(end, (0, 0, frame.width, frame.height)) for end in ends)
        unhurt = replace(scene, hulls=tuple(replace(hull, damage=0) for hull in scene.hulls), rose=None)
        burnt += pixels_of(panel_of(unhurt).image, FIRE) - pixels_of(
            panel_of(replace(unhurt, past=None)).image, FIRE
        )
    assert burnt > 50


@pytest.mark.parametrize("name", ["four-a-side", "the-saintes", "dogger-bank"])
def test_a_zoom_draws_a_ship_larger_and_whole(name):
    battle = played(built_in(name), "hard", 5)[1]
    side = battle.scenario.side_names[0]
    ship, whole = battle.fighting(side)[0], plot(battle, side, [])
    close = zoomed(whole, [ship])
    frame = frame_for(close)
    assert frame.zoom > 1.5 * frame_for(whole).zoom
    (figure,) = (one for one in panel_of(close).figures if one.hull.name == ship)
    assert all(inside(end, (0, 0, frame.width, frame.height)) for end in figure.keel)


def test_in_a_line_of_twelve_no_label_leaves_its_ship_for_clearer_water(monkeypatch):
    battle = played(built_in("the-saintes"), "hard", 5)[1]
    scene = battle.ruleset.chart(battle.view())
    assert not any(strays(scene))
    monkeypatch.setattr("bot.chart.layout._ASTRAY", 0)
    assert any(strays(scene))


def test_yardarm_shows_surrender_points_against_the_level_and_broadsides_in_men():
    scenario, notes = built_in("shannon-chesapeake"), set()
    for battle in played(scenario, "hard"):
        scene = battle.ruleset.chart(battle.view())
        for hull, ship in zip(scene.hulls, battle.state.ships, strict=True):
            if ship.fate == "fighting" and ship.points:
                assert (hull.damage, hull.pips) == (ship.points / 14, 14)
                assert hull.note == f"{'may strike!' if ship.points >= 14 else 'surrender'} {ship.points}/14"
                assert f"{ship.points} Surrender Point" in scene.alt
                notes.add(hull.note)
        lost = 0
        for harm in battle.state.happened(Damaged):
            rating = scenario.ratings[harm.ship]
            crew, whole = rating.entry.crew, rating.defense.hundredths
            lost += harm.damage * crew // whole - (harm.damage - harm.taken) * crew // whole
        assert sum(int(shot.label.split()[0]) for shot in scene.shots) == lost
    assert len(notes) > 2


def test_a_close_up_counts_out_hits_that_fell_on_one_spot():
    def bursts(hits):
        ship = Hull((0, 0), 90, 200, 24, 0, build="steam")
        close_up = Scene("Hit", "", hulls=(ship,), marks=(Mark((0, 0), "hit", 1, count=hits),), tally=hits)
        return pixels_of(opened(draw(Scene("", "", close_ups=(close_up,)))), FIRE)

    assert bursts(22) > 4 * bursts(2)
    scenes = (battle.ruleset.chart(battle.view()) for battle in played(built_in("river-plate"), "hard", 7))
    hardest = max((one for scene in scenes for one in scene.close_ups), key=lambda one: one.tally)
    assert hardest.title.endswith(f": {hardest.tally} hits")
    assert sum(mark.count for mark in hardest.marks if mark.style == "hit") == hardest.tally > 3


def test_pratts_alt_text_tells_what_is_drawn():
    battle = played(built_in("cruiser-duel"), "hard", 2)[-1]
    plot, chart = battle.ruleset.preview(battle.view("Blue"), []), battle.ruleset.chart(battle.view())
    (enemy,) = (hull for hull in plot.hulls if hull.look == "reported")
    assert (
        f"Corsair (Red), to the N of Vigilant, heading about {enemy.heading:03.0f}°, {enemy.note}."
        in plot.alt
    )
    assert chart.close_ups and all(close_up.title in chart.alt for close_up in chart.close_ups)


def test_a_pratt_captains_ranges_are_from_his_own_ship_and_are_in_his_words():
    battle = played(built_in("coronel"), "easy", 3)[-1]
    view = battle.view("Britain")
    plot = battle.ruleset.preview(view, [], ["Otranto"])
    notes = [hull.note.split(" yd from ") for hull in plot.hulls if hull.look == "reported"]
    told = " ".join(battle.ruleset.in_words(view, ["Otranto"]))
    assert notes
    for figures, ship in notes:
        yards, doubt = figures.split(" ± ")
        assert ship == "Otranto" and re.search(rf"{yards} on \d+°, give or take {doubt}\b", told)
