from dataclasses import replace
from io import BytesIO
from math import dist
from random import Random
from statistics import median

import pytest
from PIL import Image

from bot import chart
from bot.chart.framing import frame_for
from bot.chart.hulls import figures
from bot.chart.panel import hull_length
from rules.base.errors import Refusal
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle
from rules.play.stakes import with_objectives
from rules.pratt import RULESET
from rules.pratt.captain.eye import as_judged
from rules.pratt.display.cropping import PIXELS
from rules.pratt.display.drawing import floor_span
from rules.record.model import halves
from rules.scenario.catalogue import built_in
from tests.rules.pratt.fleet import adjusted, duel, events, placed, play, position, report
from tests.rules.pratt.test_secrets import shown
from tests.rules.samples import played
from tests.secrecy.pratt import moved_bodily


def by_eye(yards=10_000, **settings):
    """One scenario, whatever the range: a scenario is public."""
    return placed(duel(options="by-eye", **settings), "Graf Spee", (0, yards))


def scale(battle):
    """Pixels to the yard."""
    return PIXELS / floor_span(battle.scenario)


def words(battle, side):
    """All that is shown, but of the pictures only their text. The computer's orders are not shown."""

    def text(scene):
        labelled = [*scene.marks, *scene.shots, *scene.rings]
        labels = [one.label for one in labelled if one.label and one.label not in battle.scenario.side_of]
        notes = [hull.note for hull in scene.hulls if hull.note]
        return scene.title, scene.subtitle, scene.alt, scene.legend, scene.close_ups, labels, notes

    seen = shown(battle, side)
    seen["chart"], seen["preview"] = text(seen["chart"]), [*map(text, seen.get("preview", ()))]
    # A side's view is never published, as the channel's is.
    return {key: told for key, told in seen.items() if key != "captain" and not (side and key == "json")}


def farther(battle, side):
    """The same battle with every distance half as long again, and every salvo falling as it did."""

    def stretched(thing):
        if isinstance(thing, list):
            return [stretched(one) for one in thing]
        if not isinstance(thing, dict):
            return thing
        if thing.get("kind") == "shoot":
            return reranged(thing)
        thing = {key: stretched(value) for key, value in thing.items()}
        thing |= {key: round(thing[key] * 1.5) for key in ("x", "y") if key in thing}
        return thing | ({"origin": [round(n * 1.5) for n in thing["origin"]]} if "origin" in thing else {})

    def reranged(shoot):
        hits = [hit | {"range": hit["range"] + 1234} for hit in shoot["hits"]]
        if battle.scenario.side_of[shoot["ship"]] == side and not shoot["unaimed"]:
            # He knows his own estimates, so it is the size of his miss that changes.
            clear = shoot["guns"] * shoot["step"]
            miss = (shoot["range"] > max(shoot["estimates"]) + clear) - (
                shoot["range"] < min(shoot["estimates"]) - clear
            )
            return shoot | {"range": shoot["range"] + 700 * miss, "hits": hits}
        return shoot | {
            "range": shoot["range"] + 1234,
            "estimates": [yards + 1234 for yards in shoot["estimates"]],
            "hits": [hit | {"estimate": hit["estimate"] + 1234} for hit in hits],
            "bearing": shoot["bearing"] + 1,
        }

    state = type(battle.state).model_validate(stretched(battle.state.model_dump(mode="json")))
    return Battle(battle.scenario, state)


def test_p15_no_word_changes_with_the_distances_in_a_battle():
    course = played(built_in("cruiser-duel").with_options("by-eye"), "hard", 7, seed="distances")
    assert any(shoot.hits for battle in course for shoot in events(battle))
    for battle in course[::2]:
        for side in (None, "Blue"):
            other = farther(battle, side)
            assert RULESET.chart(other.view()).hulls != RULESET.chart(battle.view()).hulls
            assert words(other, side) == words(battle, side)


def exchange(yards, **settings):
    """Ajax falls short and launches. Spee hits her and launches, and the lesser guns are left to themselves."""
    start = by_eye(yards, **settings)
    blue = start.orders_from("Blue", "fire at Spee 3000 4000, torpedoes 2 bearing 090, full speed")
    red = start.orders_from("Red", f"fire at Ajax {yards + 50} step 100, torpedoes 2 bearing 090 slow")
    after = start.resolve(blue + red, SeededDice("exchange"))
    public, hidden = halves(after, [(1, order) for order in blue + red])
    assert len(hidden.orders) + len(public.orders) == len(blue + red)
    return after, (words(after, None), words(after, "Blue"), public)


def test_p15_a_turn_is_told_and_recorded_alike_at_any_range():
    (near, told), (_, also_told) = exchange(8000), exchange(10_500)
    assert told == also_told
    assert "at Graf Spee: short." in report(near) and "at Ajax: hit." in report(near)
    assert "You tried 3,000 (short), 4,000 (short)." in told[1]["briefing"]


def test_the_same_comparison_finds_the_first_editions_leaks():
    one, other = (exchange(yards, edition=1)[1] for yards in (8000, 10_500))
    assert all(mine != theirs for mine, theirs in zip(one, other, strict=True))


def test_p15_a_straddle_does_not_tell_which_shell_hit():
    one, other = (play(by_eye(yards), "fire at Spee 10050") for yards in (9900, 10_200))
    assert events(one)[0].hits[0].range != events(other)[0].hits[0].range
    assert words(one, "Blue") == words(other, "Blue")


def test_p15_guns_without_an_estimate_are_never_right_and_the_file_does_not_give_the_first_range():
    errors, openings = [], []
    for seed in range(40):
        start = duel(dice=SeededDice(str(seed)), options="by-eye")
        shoot = events(play(start, "fire at Spee" if seed % 2 else "fire at will"))[0]
        assert shoot.unaimed and not shoot.hits
        errors.append(shoot.estimates[0] / shoot.range - 1)
        openings.append(shoot.range)
    assert min(map(abs, errors)) > 0.07 and -0.26 < min(errors) < -0.2 and 0.2 < max(errors) < 0.26
    assert 7990 < min(openings) < 8500 and 11_500 < max(openings) < 12_010


def test_p15_no_order_keeps_a_range_and_no_menu_offers_one():
    start = by_eye()
    with pytest.raises(Refusal, match="judge by eye"):
        start.orders_from("Blue", "keep 9000 from Spee")
    offered = [
        choice.order for menu in RULESET.controls(start.view("Blue"), "Ajax", []) for choice in menu.choices
    ]
    assert "close with Graf Spee" in offered and not any(order.startswith("keep") for order in offered)


def test_p15_the_referee_moves_a_ship_by_so_much_and_never_to_a_place():
    start = by_eye()
    assert position(adjusted(start, "Graf Spee", "position", "1,500 yards W"), "Graf Spee").at == (
        -1500,
        10_000,
    )
    for place in ("2000 -14000", "500 045", "500", "900000 N"):
        with pytest.raises(Refusal, match="500 yards NE"):
            adjusted(start, "Graf Spee", "position", place)


def test_p15_every_picture_has_one_scale_and_a_ship_is_drawn_as_long_as_her_captain_is_told():
    zooms = set()
    for yards in (2000, 7000, 20_000, 60_000):
        after = play(by_eye(yards), "fire at Spee 5000")
        for scene in (
            RULESET.chart(after.view()),
            *(RULESET.preview(after.view(s), []) for s in ("Blue", "Red")),
        ):
            frame = frame_for(scene)
            zooms.add((frame.zoom, frame.width, frame.height))
            drawn = figures(scene.hulls, frame, hull_length(scene, frame))
            assert {round(one.length / frame.zoom) for one in drawn} == {round(1200 * scale(after))}
            assert not (scene.unit or scene.grid or scene.rings or scene.areas or scene.close_ups)
            assert any(mark.label for mark in scene.marks) == (yards == 60_000)  # one is off the picture
    ((zoom, _, _),) = zooms
    assert zoom == 1
    assert 1200 * scale(after) * 400 / Image.open(BytesIO(chart.draw(scene))).width > 19
    assert "Ajax is drawn **1,200 yd** long" in RULESET.briefing(after.view("Blue"), ["Ajax"])[-1]


def test_p15_his_splashes_stay_where_they_fell_and_his_plans_are_no_ruler():
    start = by_eye(ajax={"speed": 20})
    after = play(start, "fire at Spee 9000, port 40", "fire at Ajax 5000")
    plot = RULESET.preview(after.view("Blue"), [])
    ajax, spee = (hull.at[1] for hull in plot.hulls if hull.look == "ghost")
    fell = [(north - ajax) / scale(after) for north in (*(mark.at[1] for mark in plot.marks), spee)]
    assert fell == pytest.approx([*range(8750, 9251, 100), 10_000], abs=1 / scale(after))
    slow, fast = (
        RULESET.preview(start.view("Blue"), start.orders_from("Blue", f"{order}, port 30"))
        for order in ("fire at Spee 4000, speed 10", "fire at Spee 15000, speed 30")
    )
    assert replace(slow, alt="") == replace(fast, alt="")


def pictures(battle):
    return [
        RULESET.chart(battle.view()),
        *(RULESET.preview(battle.view(side), []) for side in ("Blue", "Red")),
    ]


def test_p15_a_scene_does_not_tell_where_on_the_sea_it_is():
    start = by_eye(ajax={"speed": 20})
    after = play(start, "fire at Spee 9000, port 40, torpedoes 2 bearing 010", "fire at Ajax 10050")
    assert pictures(moved_bodily(after, 12_345, -678)) == pictures(after)


def test_p15_a_scene_does_not_tell_how_far_beyond_its_frame_anything_is():
    def scenes(yards, sea):
        start = by_eye(yards, ajax={"at": (0, 0)}, sea={"size": [sea, sea]})
        return pictures(play(start, red="torpedoes 2 bearing 000"))

    assert scenes(40_000, 150_000) == scenes(60_000, 200_000)


def test_p15_a_scene_is_in_whole_pixels_and_keeps_the_way_of_escape():
    for battle in played(built_in("convoy-action").with_options("all"), "hard", 20):
        sides = filter(battle.fighting, battle.scenario.side_names)
        for scene in (RULESET.chart(battle.view()), *(RULESET.preview(battle.view(s), []) for s in sides)):
            scene = with_objectives(battle.scenario, scene, opening=True)
            places = [
                *(one.at for one in (*scene.hulls, *scene.marks)),
                *(end for shot in scene.shots for end in (shot.start, shot.end)),
                *(at for track in scene.tracks for at in track.points),
                *(at for area in scene.areas for at in area.corners),
                *scene.include,
                scene.edge,
            ]
            assert all(isinstance(n, int) and -50 < n < PIXELS + 50 for place in places for n in place)
            assert sum(area.style == "escape" for area in scene.areas) == 1


def test_p15_the_menu_corrects_from_his_own_splashes():
    after = play(by_eye(), "fire at Spee 8000 9000 12000")
    guns = RULESET.controls(after.view("Blue"), "Ajax", [])[1]
    middles = [median(after.orders_from("Blue", choice.order)[0].estimates) for choice in guns.choices[:3]]
    assert middles == [10_500, 11_500, 9500]


def judged_errors(battle, level):
    views = (as_judged(battle.view("Blue"), level, Random(seed)) for seed in range(200))
    return [
        dist(view.own["Ajax"].position.at, view.reports.of["Graf Spee"].position.at) / 10_000 - 1
        for view in views
    ]


def test_p15_the_computer_errs_by_level_and_corrects_from_its_splashes():
    easy, medium, hard = (
        median(map(abs, judged_errors(by_eye(), level))) for level in ("easy", "medium", "hard")
    )
    assert easy > medium > hard > 0.03
    over, short = (play(by_eye(), f"fire at Spee {yards}") for yards in (13_000, 7000))
    assert 0 < median(judged_errors(over, "hard")) < median(judged_errors(over, "easy")) < 0.25
    assert -0.25 < median(judged_errors(short, "easy")) < median(judged_errors(short, "hard")) < 0


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_p15_the_computers_orders_carry_its_error(level):
    start = by_eye()
    texts = (RULESET.captain(start.view("Blue"), ["Ajax"], level, Random(seed)) for seed in range(12))
    mains = [order for text in texts for order in start.orders_from("Blue", text) if order.kind == "main"]
    middles = [median(order.estimates) for order in mains]
    assert min(middles) < 9600 and max(middles) > 10_400


def test_p15_the_debrief_judges_only_the_estimates_that_he_gave():
    course = [by_eye()]
    for order in (
        "fire at Spee 11000 12000 13000",
        "fire at will",
        "fire at Spee 10050",
        "fire at Spee 9000",
    ):
        course.append(play(course[-1], order, "fire at Ajax 500"))
    states = [battle.state for battle in course]
    debrief, other = RULESET.debriefs(
        course[0].scenario,
        iter(states),
        [["Ajax"], course[0].scenario.ships_of(course[0].scenario.side_names[1])],
    )
    assert other.lines[2].startswith("Turn 1: 500 for")
    assert debrief.lines[2:] == [
        "Turn 1: 12,000 for 10,000, 20% over",
        "Turn 3: 10,050 for 10,000, right, **3 hits**",
        "Turn 4: 9,000 for 10,000, 10% short",
    ]
    assert "**10.0%**, or 1,000 yd. You hit with 1 of 3" in debrief.lines[0]
    assert debrief.graphs[0].truth == ((1, 10_000), (3, 10_000), (4, 10_000))
    assert [one.hit for one in debrief.graphs[0].estimates] == [False, False, False, True, False]
    assert not next(RULESET.debriefs(course[0].scenario, states[:1], [["Ajax"]])).graphs
    assert not list(RULESET.debriefs(duel().scenario, states, [["Ajax"]]))
