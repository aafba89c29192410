import pytest

from rules.base.errors import Refusal
from rules.base.text import unmark
from rules.yardarm.tabletop.dice import assess, dispute
from tests.loaded_dice import LoadedDice

HALCYON = {"tons": 298, "crew": 94, "nation": "Britain", "damage": 47.57}


def assessed(faces=None, **changes):
    dice = LoadedDice({"critical hit": [3, 4] * 20, **(faces or {})})
    return unmark("\n".join(assess(dice, **HALCYON | changes)))


@pytest.mark.parametrize(
    ("nearer", "farther", "on_a_two", "on_a_three"),
    [
        ("Pistol Shot", "Hailing Distance", "Pistol Shot", "Hailing Distance"),
        ("MUSKET", "hail", "Hailing Distance", "Musket Shot"),
        ("cable’s length", None, "Cable's Length", "out of range"),
        (None, "cables", "Musket Shot", "Cable's Length"),
        ("", "out of range", "Cable's Length", "out of range"),
        ("pistol range", None, "Pistol Shot", "Hailing Distance"),
        (None, None, "nearer", "farther"),
    ],
)
def test_dispute(nearer, farther, on_a_two, on_a_three):
    for face, verdict in ((1, on_a_two), (2, on_a_three)):
        told = dispute(LoadedDice({"range dispute": [face]}), nearer, farther)[1]
        assert f"**{face + 1}**" in told
        assert f"**{verdict}**" in told


@pytest.mark.parametrize(
    ("nearer", "farther", "says"),
    [
        ("pistol", "musket", "share no boundary"),
        ("pistol", "pistol", "share no boundary"),
        ("shot", None, "does not name one"),
        ("@everyone", None, "@\u200beveryone"),
        ("out", None, "Nothing is farther"),
        (None, "pistol", "Nothing is nearer"),
    ],
)
def test_a_bad_dispute_is_refused(nearer, farther, says):
    with pytest.raises(Refusal, match=says):
        dispute(LoadedDice(), nearer, farther)


def test_the_articles_example_at_the_table():
    told = assessed()
    assert "15 of 94 men: 47.57 ÷ 298 = 15.9%" in told
    assert "0 + 3 for casualties + 3 = 6" in told
    assert "No surrender check" in told


def test_earlier_damage_and_points_are_carried_forward():
    told = assessed({"surrender": [71, 22]}, earlier_damage=89.4, earlier_points=13, damage=15)
    assert "reaches 15 points and needs 54: 71 holds, 22 fails. The ship strikes." in told
    assert "fewest possible: 12" in assessed(earlier_damage=89.4, damage=1)


def test_class_and_builder_count():
    assert "Defense Factor 2,250" in assessed(tons=1250, ship_class="Frigate", built="french")


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"tons": 0}, "tonnage"),
        ({"tons": float("nan")}, "tonnage"),
        ({"crew": -1}, "crew"),
        ({"damage": float("inf")}, "damage"),
        ({"earlier_damage": 298}, "no crew"),
        ({"earlier_points": -1}, "Surrender Points"),
        ({"nation": "  "}, "expected a nation"),
        ({"ship_class": "submarine"}, "frigate"),
    ],
)
def test_bad_figures_are_refused(changes, says):
    with pytest.raises(Refusal, match=says):
        assessed(**changes)
