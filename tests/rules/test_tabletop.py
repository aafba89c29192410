"""Whole games, entered shot by shot at a table with the same dice, come to the same totals.

Set TABLES to play more of each than the suite has time for.
"""

import os
from itertools import islice

import pytest

from rules.base.errors import Refusal
from rules.core.ground_scale import read_length, read_scale
from rules.core.tabletop import TableAction, read_distance
from rules.dice.rolls import SeededDice
from rules.play import tabletop
from rules.play.battle import refight
from rules.scenario.catalogue import built_in
from tests.loaded_dice import LoadedDice
from tests.reported import actions_in, totals


@pytest.mark.parametrize("seed", [str(seed) for seed in range(int(os.environ.get("TABLES", "1")))])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("shannon-chesapeake", "all"),
        ("enterprise-halcyon", "all"),
        ("three-a-side", "rigging"),
        ("squadrons", "fleet"),
        ("cruiser-duel", "magazines"),
    ],
)
def test_a_table_keeps_a_games_totals(name, options, seed):
    scenario = built_in(name).with_options(options)
    level = "medium" if "all" in options else "easy"  # which boards, and fires high
    table, levels = tabletop.laid_with(scenario), dict.fromkeys(scenario.side_names, level)
    unhurt = totals(table.ships.values())
    for battle in islice(refight(scenario, seed, levels), 1, 16):
        dice = SeededDice(seed, turn=battle.state.turn - 1)
        if scenario.rules == "degre":  # whose dice go by the side of her that fires
            thrown = [die for event in battle.state.events for die in getattr(event, "dice", ())]
            dice = LoadedDice({"broadside": thrown})
        for action in actions_in(battle.state):
            if action.boarding != "cut-both" or table.ships[action.ship].grappled:
                table = tabletop.enter(table, [action], dice, "same").table
        assert totals(table.ships.values()) == totals(battle.state.ships)
        table = tabletop.next_turn(table, dice).table
    assert totals(table.ships.values()) != unhurt


def fired(table, dice, *shots):
    for ship, target in shots:
        table = tabletop.enter(table, [TableAction(ship=ship, target=target, range="1")], dice).table
    return table


def test_de_gre_each_side_of_a_ship_fires_once_a_turn():
    table, dice = tabletop.laid_with(built_in("squadrons")), LoadedDice({"broadside": [1] * 30})
    table = fired(table, dice, ("Resolute", "Glorieux"), ("Resolute", "Hermione"))
    assert "her other side" in table.question.why
    table = tabletop.enter(table, table.question.actions, dice, "same").table
    assert table.turn == 1
    assert fired(table, dice, ("Resolute", "Temeraire")).turn == 2
    assert fired(table, dice, ("Swift", "Hermione"), ("Swift", "Hermione")).turn == 2


def test_a_ship_that_struck_some_entries_ago_is_asked_her_turn():
    table, dice = tabletop.laid_with(built_in("squadrons")), LoadedDice({"broadside": [6] * 30})
    weak = table.ships["Hermione"].model_dump() | {"hull": 1}
    table = fired(table.changed(began={"Hermione": weak}), dice, ("Resolute", "Hermione"))
    assert fired(table, dice, ("Hermione", "Swift")).question is None
    assert "Hermione struck" in fired(table, dice, ("Swift", "Glorieux"), ("Hermione", "Swift")).question.why


def test_y17_if_both_would_strike_the_less_hurt_holds_on():
    table = tabletop.laid_with(built_in("enterprise-halcyon"))
    hurt = {"x": 0, "y": 0, "heading": 0, "points": 20, "damage": 1400}
    table = table.changed(began={name: hurt | {"name": name} for name in table.ships})
    dice = LoadedDice({"broadside": [3] * 4, "surrender": [1, 1]})
    table = fired(table, dice, ("Enterprise", "Halcyon"))
    assert table.fighting == ["Enterprise"]
    assert fired(table, dice, ("Halcyon", "Enterprise")).fighting == ["Halcyon"]


@pytest.mark.parametrize(
    ("typed", "yards"),
    [("52", 52), (" 52 YD.", 52), ("51,6", 52), ("12,000", 12000), ("12 000yd", 12000), ("12.5k", 12500)]
    + [(text, None) for text in ("", "-5", "12.000", "50-60", "52 m", "1e3", "9" * 500)],
)
def test_a_distance_is_read_as_people_type_it_or_not_at_all(typed, yards):
    assert read_distance(typed, "yd") == yards


@pytest.mark.parametrize(
    ("typed", "inches"),
    [("6 inches", 6), ("6in.", 6), ("6″", 6), ("6''", 6), ('6 1/2"', 6.5), ("6½”", 6.5), ("6-1/2 in", 6.5)]
    + [
        ("3/4 inch", 0.75),
        (".5in", 0.5),
        ("2 ft 3 in", 27),
        ("2'3\"", 27),
        ("2’ 3", 27),
        ("2 feet, 3 inches", 27),
    ]
    + [("a foot", 12), ("25,4 CM", 10), ("254mm", 10), ("1,270 mm", 50), ("1.27 m", 50), ("1m27", 50)]
    + [
        (text, None)
        for text in ("6", "6 yd", "-6 in", "0 in", "6-7 in", "3 in 2 ft", "1/0 in", "6 miles", "9" * 500)
    ],
)
def test_a_length_is_read_as_people_measure_it_or_not_at_all(typed, inches):
    assert read_length(typed) == (inches and pytest.approx(inches * 25.4))


@pytest.mark.parametrize(
    "typed",
    [
        "1:1800",
        "1/1,800",
        "1 inch = 50 yards",
        '1"=50yd',
        "50 yards to the inch",
        "50 yd/in",
        "2 in : 100 yds",
        "50 yards per inch",
        "1 cm = 18 m",
        "1 foot to 600 yards",
    ],
)
def test_a_scale_is_read_in_any_of_its_forms(typed):
    assert read_scale(typed, "yard").millimetres == pytest.approx(25.4 / 50)


@pytest.mark.parametrize(
    "typed", ["", "50", "1:0", "1 inch = 50", "2 inches", "1 in = 0 yd", "1:" + "9" * 40]
)
def test_a_scale_in_doubt_is_refused(typed):
    with pytest.raises(Refusal, match="1 inch = 50 yards"):
        read_scale(typed, "yard")


def test_a_table_has_a_limit(monkeypatch):
    monkeypatch.setattr(tabletop, "MOST_SHIPS", 2)
    with pytest.raises(Refusal, match="at most 2 ships"):
        tabletop.laid_with(built_in("squadrons"))
    with pytest.raises(Refusal, match="at most 2 ships"):
        tabletop.add_ship(tabletop.laid_with(built_in("wasp-avon")), "Boxer", None, None, None, {})
