"""A big battle at a glance, and words that agree with the figures and the picture."""

import pytest

from rules.base.text import count, unmark
from rules.core.story import ALWAYS, FATE, FIRE, StoryLine, fit
from rules.degre.model.events import Damaged
from rules.play.battle import refight
from rules.scenario.catalogue import built_in
from rules.sea.compass import POINT, point_in_words
from tests.rules.pratt import fleet as pratt
from tests.rules.samples import played


def briefing(battle, side):
    return unmark("\n".join(battle.ruleset.briefing(battle.view(side), battle.fighting(side))))


def test_a_line_is_shortened_before_a_weighty_one_is_lost_and_the_room_is_never_overrun():
    lines = [StoryLine("a" * 30, FATE, "a"), StoryLine("b" * 10, FATE), StoryLine("c" * 10, FIRE)]
    assert fit(lines, 53, "…") == (["a" * 30, "b" * 10, "c" * 10], True)
    assert fit(lines, 52, "…") == (["a" * 30, "b" * 10, "…"], False)
    assert fit(lines, 30, "…").lines == ["a", "b" * 10, "c" * 10, "…"]
    assert all(len("\n".join(fit(lines, room, "…").lines)) <= room for room in range(2, 60))
    assert fit([StoryLine("The wind shifts.", ALWAYS)], 0, "").lines == ["The wind shifts."]


@pytest.mark.parametrize("name", ["four-a-side", "line-ahead", "dogger-bank"])
def test_a_fleet_is_told_of_by_its_divisions(name):
    battle = played(built_in(name), "easy", 2)[-1]
    side, enemy = battle.scenario.side_names
    ships = battle.fighting(side)
    lines = battle.ruleset.glance(battle.view(side), ships, {"van": ships[:2]})
    told = unmark("\n".join(line.short or line.text for line in lines))
    assert "Van (2 ships" in told and f"Others ({len(ships) - 2} ships" in told
    assert f"The enemy, {enemy}: {len(battle.fighting(enemy))} ships" in told and told.count("\nFrom ") == 2


@pytest.mark.parametrize("name", ["convoy-action", "the-chase", "breakout"])
def test_a_view_gives_the_standings_of_the_state_and_the_roster_tells_each_fate(name):
    scenario = built_in(name)
    runners = next(one.side for one in scenario.objectives if one.edge)
    levels = {side: "medium" if side == runners else "random" for side in scenario.side_names}
    *_, end = refight(scenario, "standing", levels)
    for side in (None, *scenario.side_names):
        assert sorted(end.ruleset.known_standings(end.view(side))) == sorted(end.standings())
    conditions = {ship.name: unmark(ship.condition) for ship in end.ruleset.roster(end.view())}
    gone = [ship for ship in end.standings() if ship.fate != "fighting"]
    assert gone and all(conditions[s.name].startswith("escaped" if s.escaped else s.fate) for s in gone)


def test_the_roster_says_that_a_yardarm_ship_has_struck():
    start = played(built_in("three-a-side"), "easy", 1)[0]
    side = start.scenario.side_names[0]
    after = start.after_act("resign", {"side": side})
    assert all(
        ("struck" in one.condition) == (one.side == side) for one in after.ruleset.roster(after.view())
    )


def test_yardarms_briefing_gives_every_heading_to_the_point():
    start = played(built_in("enterprise-halcyon"), "easy", 1)[0]
    for ship, side in start.scenario.side_of.items():
        turned = start.after_act("adjust", {"ship": ship, "what": "heading", "to": "SEbS"})
        assert turned.view(side).own[ship].heading % 4
        for reader in start.scenario.side_names:
            assert point_in_words(turned.view(side).own[ship].heading * POINT) in briefing(turned, reader)


def test_by_eye_a_heading_in_words_is_the_pictures():
    for heading, words in ((22, "north"), (23, "north-east"), (67, "north-east"), (68, "east")):
        battle = pratt.duel(spee={"heading": heading}, options="by-eye")
        # The lookout is as wrong as he can be.
        wrong = tuple(
            seen.model_copy(update={"position": seen.position.model_copy(update={"heading": 270})})
            for seen in battle.state.sightings
        )
        battle = type(battle)(battle.scenario, battle.state.model_copy(update={"sightings": wrong}))
        assert f"heads about {words}." in briefing(battle, "Blue")
        assert f"heads about {words};" in pratt.briefing(battle)


def test_one_knot_is_singular_and_an_earlier_course_says_when_it_was():
    assert [count(knots, "knot") for knots in (1, 1.0, 1.5, 21.0)] == [
        "1 knot",
        "1 knot",
        "1.5 knots",
        "21 knots",
    ]
    after = pratt.play(pratt.duel(ajax={"speed": 1}, spee={"speed": 1}))
    for told in (briefing(after, "Blue"), pratt.briefing(after)):
        assert "(a turn ago, 090° at 1 knot)" in told and " 1 knots" not in told


def test_the_secondary_guns_hits_are_counted():
    start = pratt.duel(ajax={"secondary_guns": 8, "secondary_calibre": 6}, options="by-eye")
    after = pratt.play(start, "fire at Spee 5000, secondary at Spee 10000")
    hits = sum(hit.shells for shoot in pratt.events(after) for hit in shoot.hits)
    assert hits and f"Your secondary guns scored {count(hits, 'hit')}." in briefing(after, "Blue")
    (debrief,) = after.ruleset.debriefs(start.scenario, [start.state, after.state], [["Ajax"]])
    assert debrief.lines[-1].endswith(f"**{count(hits, 'hit')}** ({hits} by her other guns)")


def test_a_fleet_actions_report_counts_the_hits_on_each_division_of_both_sides():
    battles = played(built_in("trafalgar"), "easy", 7)
    for battle in battles:
        view = battle.view()
        told = unmark("\n".join(battle.ruleset.report(view).within(450)))
        for side in battle.scenario.side_names:
            for name, ships in battle.scenario.divisions_of(side).items():
                if any(hurt.ship in ships for hurt in view.happened(Damaged)):
                    assert name.lower() in told.lower()
    assert any(battle.view().happened(Damaged) for battle in battles)
