import re
from math import dist
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.errors import Refusal
from rules.dice.rolls import SeededDice
from rules.orders.clause import clause_of
from rules.pratt import RULESET
from rules.scenario.catalogue import built_in
from rules.sea.compass import swing
from rules.sea.geometry import bearing_to
from tests.rules.pratt.fleet import adjusted, battle, briefing, duel, placed, play, position, report, ship
from tests.rules.samples import all_orders, played

PROBES = (
    "fire at {0}",
    "fire at {0} 3000 9000",
    "secondary at {0} 14000",
    "fire at {0} 18",
    "fire bearing 180 5000, course 270, speed 28",
    "torpedoes at {0} fast",
)


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except Refusal as refusal:
        return str(refusal)


def shown(battle, side):
    """The answer of every function that takes a view, with that view's JSON."""
    view, ships = battle.view(side), battle.fighting(side) if side else []
    seen = {"json": view.model_dump_json()}
    seen |= {name: getattr(RULESET, name)(view) for name in ("roster", "wind", "report", "chart")}
    if not ships:
        return seen
    orders = battle.computer_orders(side, ships, "random", "probe")
    probes = [probe.format(enemy) for probe in PROBES for enemy in view.enemy_names[:2]]
    intents = [
        battle.recall(side, ships[0], f"{words} {enemy}")
        for words in ("close with", "keep 9000 from", "run from")
        for enemy in view.enemy_names[:1]
    ]
    return seen | {
        "steer": [RULESET.steer(view, each) for each in intents],
        **{
            name: getattr(RULESET, name)(view, ships)
            for name in ("briefing", "details", "in_words", "lesson")
        },
        "example": RULESET.example(view, ships),
        "forecast": [RULESET.forecast(view, each) for each in ([], orders)],
        "preview": [RULESET.preview(view, each) for each in ([], orders)],
        "controls": RULESET.controls(view, ships[0], orders),
        "captain": [
            RULESET.captain(view, ships[:2], level, Random(1)) for level in ("easy", "hard", "random")
        ],
        "read": [attempt(RULESET.read, view, ships[0], [clause_of(probe)]) for probe in probes],
        "read_unaddressed": RULESET.read_unaddressed(view, ships, clause_of(probes[0])),
        "check": [attempt(battle.orders_from, side, probe, ships[:1]) for probe in probes],
    }


def test_p16_no_refusal_of_a_correction_depends_on_where_a_ship_is():
    start = duel(sea={"size": [60_000, 60_000]})
    for what, to in (("position", "0 0"), ("position", "90000 0"), ("heading", "x"), ("damage", "10%")):
        places = (placed(start, "Graf Spee", at) for at in ((0, 0), (29_000, 0)))
        answers = (attempt(adjusted, each, "Ajax", what, to) for each in places)
        assert len({answer if isinstance(answer, str) else "taken" for answer in answers}) == 1


@settings(max_examples=20)
@given(st.integers(1, 6), st.integers())
def test_p16_an_enemys_move_shows_only_in_the_lookouts_report(turns, seed):
    """Through `resolve`, so that a leak by an event, a warning or a list's order would be seen."""
    start = played(built_in("river-plate"), "easy", turns, seed=str(seed))[-1]
    orders = [order for order in all_orders(start, "easy") if order.kind != "torpedoes"]
    moves = [o for o in all_orders(start, "random") if o.side == "Britain" and o.kind in ("helm", "speed")]
    one, other = (start.resolve(each, SeededDice("s")) for each in (orders, orders + moves))
    if start.state.spreads or start.state.outcome:
        return  # a torpedo hit would rightly show
    assert one.state.stations != other.state.stations
    assert one.view().model_dump_json() == other.view().model_dump_json()
    known, also_known = (each.view("Germany").model_dump() for each in (one, other))
    for seen in (*known["sightings"], *also_known["sightings"]):
        del seen["fix"], seen["report"], seen["doubt"]
    assert known == also_known


def test_p16_a_collision_between_friends_is_told_to_the_channel_a_turn_late():
    start = battle([ship("Ajax", (0, 0), 0, 20), ship("Exeter", (0, 1000))], [ship("Spee", (0, 10_000))])
    after = play(start)
    assert "stopped short" in briefing(after)
    assert "stopped" not in after.view().model_dump_json() + after.view("Red").model_dump_json()
    assert "In turn 1's move: Ajax stopped short" in report(play(after))


def test_p16_the_warning_for_running_away_does_not_tell_where_the_enemy_went():
    start = duel({"at": (0, -11_500), "heading": 180, "speed": 5}, {"speed": 30})
    closing, opening = (play(start, red=helm).view("Blue") for helm in ("starboard 90", "port 90"))
    assert closing.ships == opening.ships and closing.ships[0].running == 1


def test_p14_the_lookout_errs_within_his_bounds_and_uses_them():
    stretches, slews, courses, speeds = [], [], [], []
    for seed in range(100):
        dice = SeededDice(str(seed))
        start = duel(spee={"speed": 23}, dice=dice, scatter=1500)
        here, truth = position(start, "Ajax").at, position(start, "Graf Spee")
        seen = start.view("Blue").reports.of["Graf Spee"].report
        stretches.append(dist(here, seen.at) / dist(here, truth.at) - 1)
        slews.append(swing(bearing_to(here, truth.at), bearing_to(here, seen.at)))
        courses.append(swing(truth.heading, seen.heading))
        speeds.append(seen.speed - truth.speed)
        assert all(roll.hidden for roll in dice.rolls)
    assert -0.1201 < min(stretches) < -0.1 and 0.1 < max(stretches) < 0.1201
    assert -2.01 < min(slews) < -1.7 and 1.7 < max(slews) < 2.01
    assert -22.51 < min(courses) < -20 and 20 < max(courses) < 22.51 and len(set(courses)) > 90
    assert -2.51 < min(speeds) < -2.2 and 2.2 < max(speeds) < 2.51 and len(set(speeds)) > 70


def test_p14_the_start_is_varied_by_up_to_the_scatter():
    starts = [
        position(duel(spee={"speed": 20}, dice=SeededDice(str(n)), scatter=None), "Graf Spee")
        for n in range(40)
    ]
    assert 1300 < max(dist(start.at, (0, 10_000)) for start in starts) <= 1500
    assert len({start.heading for start in starts}) > 10 and len({start.speed for start in starts}) > 4


def test_p14_in_the_first_edition_the_channel_sees_the_past_and_the_side_has_lookout_and_reckoning():
    after = play(duel(spee={"heading": 0, "speed": 20}, edition=1), red="starboard 90")
    assert {hull.name: hull.at for hull in RULESET.chart(after.view()).hulls}["Graf Spee"] == (0, 10_000)
    assert "lookout 11,350 on 006°; if she held on 12,000 on 000°" in briefing(after)
    plot = RULESET.preview(after.view("Blue"), after.orders_from("Blue", "fire at Spee 11000, port 30"))
    assert [hull.look for hull in plot.hulls] == ["solid", "ghost", "reported"]
    assert {mark.style: mark.at for mark in plot.marks}["reckoning"] == (0, 12_000)
    figures = re.findall(
        r"\d+,\d+", " ".join([*(h.note for h in plot.hulls), *(m.label for m in plot.marks)])
    )
    assert len(figures) == 2 and all(figure in briefing(after) for figure in figures)


def test_p14_a_captain_of_one_ship_is_given_every_figure_on_his_sides_plot():
    view = played(built_in("coronel"), "easy", 3)[-1].view("Britain")
    told = "\n".join(RULESET.in_words(view, ["Otranto"]))
    notes = [hull.note for hull in RULESET.preview(view, []).hulls if hull.look == "reported"]
    assert len(notes) == 5 and all(f"{note.split()[0]} on" in told for note in notes)


def test_p14_the_replay_shows_where_they_truly_went():
    after = play(duel(spee={"heading": 0, "speed": 20}), red="starboard 90")
    hulls = RULESET.reveal(after.scenario, after.state).hulls
    assert {hull.name: hull.at for hull in hulls}["Graf Spee"] == (1273, 11_273)


def test_p15_the_first_editions_floor_is_drawn_truly_with_nothing_to_measure_by():
    start = duel(dice=SeededDice("x"), plot="Floor", edition=1)
    view, orders = start.view("Blue"), start.orders_from("Blue", "fire at Spee 10000")
    plot = RULESET.preview(view, orders)
    assert {hull.name: (hull.at, hull.look) for hull in plot.hulls}["Graf Spee"] == ((0, 10_000), "solid")
    assert not (plot.unit or plot.grid or plot.marks or plot.areas or any(hull.note for hull in plot.hulls))
    assert dist(plot.shots[0].start, plot.shots[0].end) < 1000
    chart = RULESET.chart(play(start, "fire at Spee 10000").view())
    assert not chart.unit and not chart.close_ups[0].unit


def test_p15_on_the_first_editions_floor_no_words_give_the_range():
    def words(yards):
        start = duel(spee={"at": (0, yards)}, plot="floor", edition=1)
        view, orders = start.view("Blue"), start.orders_from("Blue", "fire at Spee")
        told = briefing(start), RULESET.example(view, ["Ajax"]), RULESET.preview(view, []).alt
        return (
            told,
            RULESET.controls(view, "Ajax", []),
            [RULESET.forecast(view, each) for each in ([], orders)],
        )

    assert words(6000) == words(12_000) == words(30_000)


def test_a_position_needs_no_space_after_its_comma():
    assert position(adjusted(duel(), "Ajax", "position", "500,300"), "Ajax").at == (500, 300)
