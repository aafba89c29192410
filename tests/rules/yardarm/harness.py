"""Small battles, set up and played in a line or two. The wind is from the north unless a test says not."""

from rules.base.text import unmark
from rules.play.battle import Battle
from rules.scenario.documents import scenario_from
from tests.loaded_dice import LoadedDice


def ship(name, at=(0, 0), heading="S", **fields):
    """A brig 32 yards long, with a Fire Factor of 7 so that her damage is the modifier times her roll."""
    armed = {"fire_factor", "broadside_lb", "long_lb", "long_factor"} & set(fields)
    guns = {} if armed else {"fire_factor": 7}
    base = {
        "nation": "GB",
        "tons": 343,
        "crew": 100,
        "guns": "carronades",
        "at": list(at),
        "heading": heading,
    }
    return {"name": name, **base, **guns, **fields}


def scenario(*fleets, **settings):
    names = ("Red", "Blue", "Green", "Gold", "Grey", "White")
    sides = [
        {"name": name, "ships": fleet if isinstance(fleet, list) else [fleet]}
        for name, fleet in zip(names, fleets, strict=False)
    ]
    return scenario_from({"rules": "yardarm", "title": "Trial", "sides": sides, **settings})


def battle(*fleets, **settings):
    return Battle.start(scenario(*fleets, **settings), LoadedDice())


def alone(heading="S", settings=None, **fields):
    """Ajax, with the enemy too far off to matter."""
    return battle(ship("Ajax", heading=heading, **fields), ship("Boreas", (3000, 0)), **(settings or {}))


def play(fight, red="", blue="", dice=None):
    orders = fight.orders_from("Red", red) + fight.orders_from("Blue", blue)
    return fight.resolve(orders, LoadedDice(dice))


def state_of(fight, name="Ajax"):
    return fight.view().known[name]


def events(fight, kind, name="Ajax"):
    return [event for event in fight.state.happened(kind) if event.ship == name]


def altered(fight, name, **changes):
    ships = tuple(s.model_copy(update=changes) if s.name == name else s for s in fight.state.ships)
    return Battle(fight.scenario, fight.state.model_copy(update={"ships": ships}))


def adjusted(fight, name, what, to):
    return fight.after_act("adjust", {"ship": name, "what": what, "to": to})


def story(fight):
    return unmark("\n".join(fight.ruleset.report(fight.view()).working))


def briefing(fight, side="Red"):
    return unmark("\n".join(fight.ruleset.briefing(fight.view(side), fight.fighting(side))))
