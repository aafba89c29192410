"""The optional rules in every combination, under a seeded player who chooses from the menus at random."""

from itertools import combinations
from random import Random

import pytest

from rules.core.options import options_of
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle
from rules.sea.collisions import hull_at, overlapping
from rules.yardarm.display.blows import blows
from rules.yardarm.mechanics.damage import company_of
from tests.rules.yardarm.harness import scenario, ship

OPTIONS = list(options_of("yardarm"))
EVERY_SET = [chosen for size in range(len(OPTIONS) + 1) for chosen in combinations(OPTIONS, size)]
EVENTS = {"rigging": {"aloft"}, "boarding": {"grapple", "cut", "melee"}, "weather": {"strength"}}
DUEL = ship("Ajax"), ship("Boreas", (40, 0), crew=130)
MELEE = (
    [ship("Ajax"), ship("Argo", (60, 0))],
    ship("Boreas", (30, 0), crew=180),
    ship("Castor", (20, 50), "E"),
)


def random_orders(fight, side, chance):
    orders = []
    for name in fight.fighting(side):
        menus = fight.ruleset.controls(fight.view(side), name, orders)
        picked = {
            m.label: chance.choice(m.choices).order for m in menus if not m.label.startswith("Steer by")
        }
        if picked.get("Boarding", "").startswith("board"):
            picked.pop("Helm", None)
        orders += fight.orders_from(side, f"{name}: {', '.join(picked.values())}")
    return orders


def turns(fleets, options, seed, most=7):
    setting = scenario(*fleets, options=options, turn_limit=most, wind={"shifts": True})
    fight, chance = Battle.start(setting, SeededDice(seed)), Random(seed)
    while not fight.state.outcome:
        orders = [order for side in setting.side_names for order in random_orders(fight, side, chance)]
        after = fight.resolve(orders, SeededDice(seed, turn=fight.state.turn))
        yield fight, orders, after
        fight = after


def check_turn(before, orders, after):
    view, rules, sizes = after.view(), after.ruleset, after.scenario.sizes
    assert all(before.recall(order.side, order.ship, order.spelled) == [order] for order in orders)
    assert type(after.state).model_validate_json(after.state.model_dump_json()) == after.state
    assert not overlapping({name: each.pose for name, each in view.fighting.items()}, sizes)
    for name, each in view.known.items():
        company = company_of(after.scenario.ratings[name])
        lost = company.casualties(each.damage) - company.casualties(before.view().known[name].damage)
        assert lost == sum(men for blow, men in blows(view) if blow.target == name)
        for foe in each.grappled:
            assert name in view.fighting[foe].grappled and name in view.fighting
            assert hull_at(each.pose, sizes[name]).gap(hull_at(view.known[foe].pose, sizes[foe])) < 25
    assert rules.report(view).story and rules.chart(view).hulls
    assert set(rules.forecast(before.view("Red"), orders)) == set(before.fighting("Red"))
    for tell in (rules.briefing, rules.in_words):
        assert tell(after.view("Red"), after.scenario.ships_of("Red"))


@pytest.mark.parametrize("fleets", [DUEL, MELEE], ids=["two ships", "four on three sides"])
@pytest.mark.parametrize("options", EVERY_SET, ids=lambda options: "+".join(options) or "none")
def test_any_options_play_together_and_those_that_are_off_leave_no_trace(options, fleets):
    off = {kind for option, kinds in EVENTS.items() if option not in options for kind in kinds}
    for before, orders, after in turns(fleets, options, "+".join(options)):
        check_turn(before, orders, after)
        assert not off & {event.kind for event in after.state.events}
        assert "first-broadside" in options or not any(each.fired for each in after.state.ships)
