"""C10 in every game: escaping, taking and surviving, and the computer's part in them."""

import pytest

from rules.base.errors import Refusal
from rules.core.victory import Standing, judge
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle, refight
from rules.play.stakes import standing, with_objectives
from rules.registry import GAMES
from rules.scenario.documents import scenario_from
from rules.scenario.loading import load_scenario

_SAIL = 'nation = "GB", tons = 300, crew = 90, guns = "long", broadside_lb'
_STEAM = "tons = 3000, knots = 25, speed = 25"
# The sea, then a runner near its south edge and a hunter far to the north.
SETTINGS = {
    "yardarm": (
        "sea = { size = [900, 900] }",
        f"{_SAIL} = 0, at = [0, -250]",
        f"{_SAIL} = 300, at = [0, 400]",
    ),
    "degre": (
        'wind = { from = "N" }',
        'class = "sloop", dice = 0, at = "H12"',
        'class = "ship of the line", at = "H1"',
    ),
    "pratt": (
        "scatter = 0\nsea = { size = [40000, 40000] }",
        f"{_STEAM}, at = [0, -14000]",
        f"{_STEAM}, main_calibre = 5, main_guns = 6, at = [0, 19000]",
    ),
}
ESCAPE = 'side = "Blue", goal = "escape", ships = ["Hare"], edge = "S"'
TAKE = 'side = "Red", goal = "take", ships = ["Hare"]'


def chase(game, *objectives, heading="S", sea=True):
    setting, hare, hound = SETTINGS[game]
    text = f"""rules = "{game}"
title = "Chase"
objectives = [{", ".join(f"{{ {one} }}" for one in objectives)}]
{setting if sea else ""}
[[sides]]
name = "Blue"
ships = [{{ name = "Hare", heading = "{heading}", {hare} }}]
[[sides]]
name = "Red"
ships = [{{ name = "Hound", heading = "S", {hound} }}]
"""
    return load_scenario(text.encode(), "chase.toml")


def without_orders(scenario, turns):
    battle = Battle.start(scenario, SeededDice("chase", turn=-1))
    while battle.state.outcome is None and battle.state.turn <= turns:
        battle = battle.resolve([], SeededDice("chase", turn=battle.state.turn))
    return battle


@pytest.mark.parametrize("game", GAMES)
def test_a_ship_that_holds_on_over_her_edge_escapes_and_is_no_loss(game):
    end = without_orders(chase(game, ESCAPE, TAKE), 4)
    outcome = end.state.outcome
    assert (outcome.winner, outcome.reason, outcome.lost["Blue"]) == ("Blue", "objective", 0)
    assert end.ruleset.report(end.view()).headline == "Hare escapes!"
    assert without_orders(chase(game, TAKE), 4).state.outcome is None


@pytest.mark.parametrize(
    ("game", "order"), [("yardarm", "steer S"), ("degre", "ahead 3"), ("pratt", "course 180")]
)
def test_leaving_by_another_edge_is_only_withdrawing(game, order):
    battle = without_orders(chase(game, ESCAPE.replace('"S"', '"north"')), 0)
    for _ in range(4):
        if battle.state.outcome is None:
            battle = battle.resolve(battle.orders_from("Blue", order), SeededDice("chase"))
    assert (battle.state.outcome.winner, battle.state.outcome.lost["Blue"]) == ("Red", 0.5)


@pytest.mark.parametrize("game", GAMES)
def test_a_side_survives_as_the_turn_named_ends(game):
    end = without_orders(chase(game, 'side = "Blue", goal = "survive", ships = ["Hare"], until = 2'), 5)
    assert (end.state.outcome.winner, end.state.outcome.reason, end.state.turn) == ("Blue", "objective", 3)


@pytest.mark.parametrize(("escaped", "winner"), [(True, "Blue"), (False, "Red")])
def test_a_ship_that_escaped_has_survived_but_one_that_fled_has_not(escaped, winner):
    scenario = chase("yardarm", 'side = "Blue", goal = "survive", ships = ["Hare"], until = 3')
    ships = [
        Standing("Hare", "Blue", "withdrawn", 10, 0, escaped),
        Standing("Hound", "Red", "fighting", 10, 0),
    ]
    assert judge(scenario, ships, 3).winner == winner


def test_if_both_sides_meet_an_objective_losses_decide():
    scenario = chase("degre", TAKE, 'side = "Blue", goal = "take", ships = ["Hound"]')
    ships = [Standing("Hare", "Blue", "struck", 4, 1), Standing("Hound", "Red", "sunk", 4, 1)]
    assert judge(scenario, [*ships, Standing("Consort", "Blue", "fighting", 4, 0)], 1).winner == "Blue"
    assert judge(scenario, ships, 1).winner is None


@pytest.mark.parametrize("game", GAMES)
def test_the_computer_turns_for_its_edge_and_gets_away(game):
    *_, end = refight(chase(game, ESCAPE, TAKE, heading="E"), "away")
    assert (end.state.outcome.winner, end.state.outcome.reason) == ("Blue", "objective")


def test_the_computer_passes_an_escort_by_to_close_with_its_prize():
    scenario = chase("degre", TAKE)
    document = scenario.document()
    document["sides"][0]["ships"].append({"name": "Escort", "class": "sloop", "at": "P1", "heading": "S"})
    battle = without_orders(type(scenario).model_validate(document), 0)
    assert [o.spelled for o in battle.computer_orders("Red", ["Hound"], "hard", "1") if o.ship] == [
        "close with Hare"
    ]


@pytest.mark.parametrize("game", GAMES)
def test_both_sides_are_shown_the_objective(game):
    battle = without_orders(chase(game, ESCAPE), 0)
    assert standing(battle.view("Red")) == ["🎯 Blue wins if it can get Hare off by the south edge."]
    assert standing(battle.view("Blue"))[0].endswith(" to go).")
    scene = with_objectives(battle.scenario, battle.ruleset.chart(battle.view()))
    (strip,) = (area for area in scene.areas if area.style == "escape")
    assert max(y for _, y in strip.corners) < min(hull.at[1] for hull in scene.hulls)


@pytest.mark.parametrize(
    ("objective", "cause"),
    [
        (ESCAPE.replace("Hare", "Hound"), "Hound is not a ship of Blue; expected Hare"),
        (TAKE.replace("Red", "Blue"), "Hare is not an enemy of Blue"),
        (TAKE.replace("Red", "Green"), "Green is not a side"),
        (ESCAPE.replace('"S"', '"SW"'), '"N", "E", "S" or "W"'),
        (ESCAPE.replace(', edge = "S"', ""), "edge.* if the goal is"),
        (f"{TAKE}, at_least = 2", "at most 1"),
        (TAKE.replace('"Hare"', '"Hare", "hare"'), "lists a ship twice"),
        ('side = "Blue", goal = "survive", ships = ["Hare"], until = 31', "the turn limit, 30"),
        (ESCAPE, "expected a .*sea"),
    ],
)
def test_an_objective_that_cannot_be_met_is_refused(objective, cause):
    with pytest.raises(Refusal, match=cause):
        chase("yardarm", objective, sea=False)


def test_a_contact_that_leaves_the_sea_is_not_told_to_have_escaped():
    """That would show which ship she is."""
    document = chase("pratt", ESCAPE).document() | {"visibility": {"kind": "night", "range": 50_000}}
    battle = without_orders(scenario_from(document), 12)
    view = battle.view("Red")
    assert battle.state.outcome.winner == "Blue" and view.known["Contact A"].fate == "withdrawn"
    told = [*battle.ruleset.report(view).story, *map(str, battle.ruleset.roster(view))]
    assert not any("escape" in line or "clear away" in line for line in told)
