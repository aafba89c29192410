"""Ways to change something that a side may not know.

Each takes a battle, the side (None for the channel) and a `Random`. It gives the changed battle, or None if
this position holds no such secret.
"""

from pydantic import create_model

from rules.play.battle import Battle


def other_sides_briefing(battle, side, chance):
    scenario = battle.scenario
    sides = [
        one if one.name == side else one.model_copy(update={"briefing": f"Plan {chance.random()}"})
        for one in scenario.sides
    ]
    return Battle(scenario.taken_from(scenario, sides=sides), battle.state)


def _with_a_new_field(model, chance):
    later = create_model(type(model).__name__, __base__=type(model), unlisted=(float, 0))
    return later.taken_from(model, unlisted=chance.random())


def a_new_fact_about_other_ships(battle, side, chance):
    """A field that a later release adds is secret until someone lists it."""
    ours = battle.scenario.ships_of(side)
    ships = tuple(one if one.name in ours else _with_a_new_field(one, chance) for one in battle.state.ships)
    return Battle(
        battle.scenario, _with_a_new_field(battle.state, chance).model_copy(update={"ships": ships})
    )


CHANGES = [other_sides_briefing, a_new_fact_about_other_ships]
