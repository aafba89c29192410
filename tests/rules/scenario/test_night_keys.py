"""The keys for night and fog, late arrivals and earlier damage, in TOML and as columns."""

import pytest

from rules.base.text import unmark
from rules.scenario.loading import read_scenario

from .samples import as_csv, edited, first_ship, load, refusal, template, with_column


def at_night(*changes, ship="", game="pratt"):
    text = template(f"{game}.toml") + '\n[visibility]\nkind = "night"\nrange = 5000\n'
    return edited(text, ("heading = ", f"{ship}\nheading = "), *changes)


def reading(content):
    found = read_scenario((content if isinstance(content, str) else as_csv(content)).encode(), "upload")
    return unmark(" ".join(found.notes)), unmark(" ".join(found.doubts))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (at_night(('\nkind = "night"', '\nkind = "dusk"')), 'visibility.kind: expected "night" or "fog"'),
        (at_night(("\nrange = 5000", "\nrange = 0")), "visibility.range: expected a whole number from 1"),
        (at_night(("\nrange = 5000", "\nrnage = 5000")), "Did you mean range?"),
        (at_night(ship="damage = 20"), "Calliope, damage: expected a number from 0 to less than 1, not 20"),
        (at_night(ship="arrives = 0"), "Calliope, arrives: expected a whole number from 1"),
        (at_night(ship="arrives = 26"), "Calliope arrives in turn 26; expected at most the turn limit"),
        (at_night(ship="radar = true"), "Calliope, radar: expected a whole number"),
    ],
)
def test_a_bad_key_is_refused_by_name(text, told):
    assert told in refusal(text)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (at_night(("\nrange = 5000", "\nrange = 5")), "Is it in yards?"),
        (at_night(game="degre"), "5,000 squares shows the whole sea"),
        (at_night(ship="radar = 4000"), "Calliope (4,000): her radar finds nothing"),
        (at_night(ship="arrives = 25"), "only in the last turn"),
    ],
)
def test_an_unlikely_one_is_queried(text, asked):
    assert asked in reading(text)[1]


def test_a_range_may_have_its_unit():
    text = at_night(("\nrange = 5000", "\nrange = 3 nm"), ship="radar = 12000\narrives = 3\ndamage = 0.2")
    assert load(text).visibility.range == 6076
    assert not reading(text)[1]


@pytest.mark.parametrize(
    ("title", "cell", "key", "value"),
    [
        ("Damage", "20%", "damage", 0.2),
        ("Damage (%)", 35, "damage", 0.35),
        ("damage", "0,25", "damage", 0.25),
        ("Arrives", "turn 5", "arrives", 5),
        ("Arrival turn", 5, "arrives", 5),
        ("Radar range (km)", 11, "radar", 12030),
        ("Radar", "12,000 yd", "radar", 12000),
        ("Draft", "21 ft 6 in", "draught", 21.5),
        ("Draught (m)", 6, "draught", 19.7),
        ("At anchor", "yes", "anchored", True),
    ],
)
def test_each_key_is_a_column(title, cell, key, value):
    assert getattr(first_ship(with_column(title, cell, "")), key) == value


@pytest.mark.parametrize(
    ("title", "cell"),
    [("Radar", "Type 279"), ("Radar", 279), ("Damage", "heavy"), ("Arrival", "9 May 1941"), ("Score", 3)],
)
def test_a_column_that_means_something_else_is_passed_over(title, cell):
    notes, queries = reading(with_column(title, cell, cell))
    assert f"passed over: “{title}”" in notes
    assert not queries


def test_a_built_in_ship_keeps_her_figures_when_she_is_late_or_hurt():
    ship = first_ship(
        [["side", "name", "arrives", "damage"], ["A", "Exeter", 3, "10%"], ["B", "Ajax", "", ""]]
    )
    assert (ship.arrives, ship.damage, ship.main_calibre) == (3, 0.1, 8)
