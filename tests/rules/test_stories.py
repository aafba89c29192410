"""Stories, briefings and lessons: short, in plain words, and true to the dice."""

import re
from functools import cache
from statistics import median

import pytest

from rules.base.text import unmark
from rules.core.story import ALWAYS, FATE, StoryLine, fit
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle
from rules.scenario.catalogue import built_in
from rules.sea.compass import point_in_words, roughly, seen_from_deck
from rules.yardarm.model.events import Broadside, Damaged
from tests.rules.degre import table as degre
from tests.rules.pratt import fleet as pratt
from tests.rules.samples import all_orders, commands, played
from tests.rules.yardarm import harness as yardarm

DUELS = ["enterprise-halcyon", "cruiser-duel"]
SQUADRONS = ["three-a-side", "squadrons", "river-plate"]
JARGON = re.compile(r"\b[NESW]{1,2}b[NESW]\b|\b[NS][NESW]?[EW]\b|reach\b(?! \w)|[Nn]o way|\bkn\b|[×÷=]")


@cache
def game(name):
    return played(built_in(name), "easy", 14, seed="stories")


def story(battle):
    return unmark("\n".join(battle.ruleset.report(battle.view()).within(2000)))


def told(battle, what, side):
    said = getattr(battle.ruleset, what)(battle.view(side), battle.fighting(side))
    return unmark(said if isinstance(said, str) else "\n".join(said))


@pytest.mark.parametrize("name", DUELS + SQUADRONS)
def test_stories_and_briefings_are_short_and_free_of_jargon_and_sums(name):
    stories = [battle.ruleset.report(battle.view()).headline + story(battle) for battle in game(name)]
    briefings = [told(battle, "briefing", side) for battle in game(name) for side, _ in commands(battle)]
    assert not JARGON.findall("\n".join(stories + briefings))
    assert median(map(len, stories)) <= (300 if name in DUELS else 430)
    assert median(map(len, briefings)) <= (350 if name in DUELS else 700)


@pytest.mark.parametrize("name", ["enterprise-halcyon", "three-a-side", "squadrons"])
def test_every_die_thrown_in_a_small_battle_is_in_its_story(name):
    thrown = 0
    for before in game(name)[:-1]:
        dice = SeededDice(str(before.state.turn))
        shown = re.findall(r"\(🎲[^)]*|🎲.*", story(before.resolve(all_orders(before, "easy"), dice)))
        faces = re.findall(r"\d+", " ".join(shown))
        assert len(faces) == len(dice.rolls)
        thrown += len(faces)
    assert thrown > 20


def test_the_men_of_each_broadside_add_up_to_each_ships_loss():
    battles = game("three-a-side")
    assert any(len(b.state.happened(Broadside)) > len(b.state.happened(Damaged)) for b in battles)
    felled = sum(int(men) for battle in battles for men in re.findall(r"(\d+) m[ae]n down", story(battle)))
    assert felled == sum(
        int(re.search(r"\d+", ship.condition)[0]) for ship in battles[-1].ruleset.roster(battles[-1].view())
    )


def test_a_surrender_is_told_after_the_broadside_and_its_critical_hits():
    start = yardarm.battle(yardarm.ship("Ajax", fire_factor=14), yardarm.ship("Boreas", (40, 0)))
    start = yardarm.altered(start, "Boreas", points=12)
    dice = {"broadside": [4, 5], "critical hit": [2, 2], "surrender": [71, 22]}
    after = yardarm.play(start, blue="hold fire", dice=dice)
    assert after.ruleset.report(after.view()).headline == "Boreas strikes!"
    assert story(after).splitlines() == [
        "Ajax hits Boreas at Pistol Shot (🎲 4+5): 7 men down, wheel smashed (🎲 2+2).",
        "Boreas holds her fire.",
        "Surrender check: Boreas needs 54. 🎲 71 holds, 22 fails. She strikes.",
    ]


def test_a_briefing_tells_both_sides_of_the_exchange_and_who_is_near_to_striking():
    start = yardarm.battle(yardarm.ship("Ajax", fire_factor=14), yardarm.ship("Boreas", (40, 0)))
    dice = {"broadside": [4, 5, 4, 5], "critical hit": [2, 2]}
    after = yardarm.play(yardarm.altered(start, "Boreas", points=8), dice=dice)
    red, blue = (told(after, "briefing", side) for side in ("Red", "Blue"))
    assert "Ajax hit Boreas for 7 men and lost 3 men." in red and "yd to port, heading south" in red
    assert "Boreas has 11 of the 14 Surrender Points at which she may strike" in red
    assert (
        "Boreas loses turning" in red
        and "You lose turning (wheel smashed)" in blue
        and "yd to starboard" in blue
    )


def test_a_captain_is_told_of_a_ship_that_he_no_longer_commands():
    start = degre.battle("Ajax C5 E, Swift K9 E", "Mars C6 E")
    ships = tuple(s.model_copy(update={"hull": 1}) if s.name == "Ajax" else s for s in start.state.ships)
    start = Battle(start.scenario, start.state.model_copy(update={"ships": ships}))
    after = degre.play(start, faces={"port broadside": [6] * 6})
    assert "With no hull left, Ajax strikes." in story(after)
    for what in ("briefing", "in_words"):
        assert "Your side has lost Ajax." in told(after, what, "Red")
        assert "The enemy has lost Ajax." in told(after, what, "Blue")


def test_pratts_story_rounds_damage_and_his_briefing_judges_each_salvo():
    after = pratt.play(pratt.duel(), "fire at Spee 9000 10050 11000", "fire at Ajax 8000")
    assert "Ajax hits Graf Spee once at 10,000 yd." in story(after)
    assert "Graf Spee misses Ajax at 10,000 yd (2,000 yd short)." in story(after)
    assert "Graf Spee is now 4% damaged" in story(after) and "1,126.4 of 25,650" in pratt.report(after)
    assert "9,000 (short), 10,050 (hit), 11,000 (over)" in told(after, "briefing", "Blue")


def test_an_arrow_laid_away_from_the_enemy_is_wide_and_still_gives_her_true_range():
    after = pratt.play(pratt.duel(), "fire bearing 170 9000")
    assert "Ajax misses Graf Spee at 10,000 yd (wide)." in story(after)


def test_on_the_first_editions_floor_nothing_that_a_captain_is_told_gives_the_range():
    def words(yards):
        start = pratt.duel(spee={"at": (0, yards)}, plot="floor", edition=1)
        return [told(start, what, "Blue") for what in ("briefing", "details", "in_words", "lesson")]

    assert words(6000) == words(12_000) == words(30_000)


def test_a_big_battle_keeps_what_mattered_most_in_its_order():
    beats = [StoryLine(f"Broadside number {n}.", n / 100) for n in range(100)]
    beats[3:3] = [StoryLine("She strikes.", FATE), StoryLine("The wind shifts.", ALWAYS)]
    lines = fit([StoryLine("", FATE, "Red scores."), *beats], 600, "-# The rest is in the working.").lines
    assert lines[:3] == ["Red scores.", "She strikes.", "The wind shifts."]
    assert lines[-2:] == ["Broadside number 99.", "-# The rest is in the working."]
    assert len(unmark("\n".join(lines))) <= 600


@pytest.mark.parametrize("name", ["enterprise-halcyon", "three-a-side", "squadrons", "cruiser-duel"])
def test_the_first_turns_each_teach_one_new_thing_and_winning_comes_first(name):
    side = game(name)[0].scenario.side_names[0]
    lessons = [told(battle, "lesson", side) for battle in game(name)[:4]]
    assert lessons[0].startswith("How to win") and all(lessons)
    assert len({lesson[:10] for lesson in lessons}) == 4 and max(map(len, lessons)) < 260


@pytest.mark.parametrize("name", SQUADRONS)
def test_details_never_change_and_the_words_name_every_ship(name):
    first, later = game(name)[0], game(name)[5]
    side, ships = commands(later)[0]
    assert first.ruleset.details(first.view(side), ships) == later.ruleset.details(later.view(side), ships)
    assert all(ship in told(later, "in_words", side) for _, fleet in commands(later) for ship in fleet)


def test_directions_in_plain_words():
    assert [point_in_words(146.25), roughly(146.25), roughly(350)] == [
        "south-east by south",
        "south-east",
        "north",
    ]
    seen = [seen_from_deck(90, bearing) for bearing in (100, 45, 180, 225, 270)]
    assert seen == ["ahead", "ahead to port", "to starboard", "astern to starboard", "astern"]
