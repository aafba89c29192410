"""Small battles in which every figure can be worked on paper."""

from rules.base.text import unmark
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle
from rules.pratt import RULESET
from rules.pratt.model.events import Shoot

# Her real hull is 166 by 20 yards and her oversize one 498 by 60. She is worth 25,650 points.
CRUISER = {
    "main_calibre": 8,
    "main_guns": 6,
    "turrets": "2F 2F 2A",
    "secondary_calibre": 4,
    "secondary_guns": 4,
    "tubes": 8,
    "belt": 3,
    "turret": 2,
    "deck": 2,
    "knots": 30,
    "tons": 8000,
    "mines": 8,
}
UNARMED = dict.fromkeys(("main_calibre", "main_guns", "secondary_calibre", "secondary_guns", "tubes"), 0) | {
    "turrets": None
}
POINTS = 25_650
HIT = 112_640  # an 8-inch shell that pierces, in hundredths


class TrueDice(SeededDice):
    """Always the middle face, so that the lookouts make no error."""

    def __init__(self):
        super().__init__("true")

    def roll(self, sides, ship, purpose, *, hidden=False):
        return (sides + 1) // 2


def ship(name, at, heading=90, speed=0, **figures):
    return CRUISER | {"name": name, "at": at, "heading": heading, "speed": speed} | figures


def scenario(blue, red, **settings):
    sides = [{"name": "Blue", "ships": blue}, {"name": "Red", "ships": red}]
    document = {"rules": "pratt", "title": "Test", "scatter": 0, "sides": sides} | settings
    return RULESET.scenario_model.model_validate(document)


def battle(blue, red, dice=None, **settings):
    return Battle.start(scenario(blue, red, **settings), dice or TrueDice())


def duel(ajax=(), spee=(), dice=None, **settings):
    """Stopped and broadside on, with Spee due north of Ajax's bow at 10,000 yards."""
    blue, red = ship("Ajax", (-83, 0)) | dict(ajax), ship("Graf Spee", (0, 10_000)) | dict(spee)
    return battle([blue], [red], dice, **settings)


def play(battle, blue="", red="", dice=None, *, at_will=False):
    """Guns are silent unless ordered, or `at_will`."""
    orders = []
    for side, text in (("Blue", blue), ("Red", red)):
        if battle.fighting(side):
            orders += battle.orders_from(side, "" if at_will else "all: hold fire")
            orders += battle.orders_from(side, text)
    return battle.resolve(orders, dice or TrueDice())


def adjusted(battle, name, what, to):
    return Battle(battle.scenario, RULESET.adjust(battle.scenario, battle.state, name, what, to))


def of(battle, name):
    return next(one for one in battle.state.ships if one.name == name)


def position(battle, name):
    return next(station.position for station in battle.state.stations if station.name == name)


def events(battle, kind=Shoot):
    return [event for event in battle.state.events if isinstance(event, kind)]


def report(battle):
    return unmark("\n".join(RULESET.report(battle.view()).working))


def briefing(battle, side="Blue"):
    return unmark("\n".join(RULESET.in_words(battle.view(side), battle.fighting(side))))


def placed(battle, name, at):
    """The same battle with one ship elsewhere, and the lookouts none the wiser."""
    stations = tuple(
        one.model_copy(update={"position": one.position.model_copy(update={"x": at[0], "y": at[1]})})
        if one.name == name
        else one
        for one in battle.state.stations
    )
    return Battle(battle.scenario, battle.state.model_copy(update={"stations": stations}))
