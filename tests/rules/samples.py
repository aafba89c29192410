"""Scenarios and battles of any game, for the tests that hold for all of them."""

from functools import cache
from itertools import cycle, islice

from rules.play.battle import refight
from rules.registry import ruleset_named
from rules.scenario.catalogue import built_in, built_in_names
from rules.scenario.documents import scenario_from


@cache
def sample(game):
    """The smallest built-in scenario by day on open water, with several ships on a side if there is one."""
    scenarios = [each for each in map(built_in, built_in_names()) if each.rules == game]
    scenarios = [each for each in scenarios if not {"visibility", "land"} & {k for k, v in each if v}]
    return min(scenarios, key=lambda each: (len(each.side_of) == len(each.sides), len(each.side_of)))


def lined_up(game, fleets, turn_limit):
    """Ships like the sample's, under these names, for each of these sides."""
    models = cycle(ship for side in sample(game).document()["sides"] for ship in side["ships"])
    rows = {
        side: [
            {key: value for key, value in model.items() if key not in ("at", "heading")} | {"name": name}
            for name, model in zip(names, models, strict=False)
        ]
        for side, names in fleets.items()
    }
    heading = {"rules": game, "title": "@everyone **to** https://a.example", "turn_limit": turn_limit}
    return scenario_from(heading | ruleset_named(game).line_up(rows))


def played(scenario, level, turns=None, seed="contract"):
    return list(islice(refight(scenario, seed, dict.fromkeys(scenario.side_names, level)), turns))


@cache
def positions(game):
    """A few positions that await orders, from a well-fought battle and a wild one."""
    hard, wild = (played(sample(game), level, 12)[:-1] for level in ("hard", "random"))
    return [*hard[:2], hard[len(hard) // 2], hard[-1], wild[len(wild) // 2], wild[-1]]


def commands(battle):
    """Each side that is still fighting, with its ships."""
    return [(side, ships) for side in battle.scenario.side_names if (ships := battle.fighting(side))]


def all_orders(battle, level, seed="contract"):
    return [
        order
        for side, ships in commands(battle)
        for order in battle.computer_orders(side, ships, level, seed)
    ]


def choices(battle, side, ship, orders=()):
    """Each choice in her menus, with its order as a form would send it: filled in fully, and barely."""
    for control in battle.ruleset.controls(battle.view(side), ship, orders):
        for choice in control.choices:
            fillings = (choice.blanks, tuple(blank for blank in choice.blanks if blank.required))
            for blanks in dict.fromkeys(fillings):
                typed = [f"{blank.prefix} {blank.example}".strip() for blank in blanks if blank.example]
                yield control, choice, " ".join([choice.order, *typed])
