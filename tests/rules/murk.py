"""Small battles of any game at night or in fog, with ships placed in ranges of sight."""

from rules.core.scene import column_name
from rules.dice.rolls import SeededDice
from rules.play.battle import OPENING, Battle
from rules.scenario.catalogue import built_in
from rules.scenario.documents import scenario_from

REACH = {"yardarm": 300, "degre": 5, "pratt": 8000}
_EVEN = {"yardarm": "twin-frigates", "degre": "squadrons", "pratt": "cruiser-duel"}
_WIDTH = 8  # ranges


def place(game, east, north):
    """As a scenario gives it."""
    reach = REACH[game]
    if game == "degre":
        return f"{column_name(round((east + _WIDTH / 2) * reach))}{1 + round((_WIDTH / 2 - north) * reach)}"
    return [round(east * reach), round(north * reach)]


def setting(game, blue, red, kind="fog", **keys):
    """`blue` and `red` give each ship's place, and then any keys of her own."""
    model = built_in(_EVEN[game]).document()["sides"][0]["ships"][0]

    def ships(fleet, heading):
        return [
            model | {"name": name, "at": place(game, east, north), "heading": heading} | dict(*more)
            for name, (east, north, *more) in fleet.items()
        ]

    document = {
        "rules": game,
        "title": "Murk",
        "sea": {"size": [_WIDTH * REACH[game]] * 2},
        "sides": [{"name": "Blue", "ships": ships(blue, 90)}, {"name": "Red", "ships": ships(red, 270)}],
    }
    document |= {"visibility": {"kind": kind, "range": REACH[game]}} if kind else {}
    document |= {"scatter": 0} if game == "pratt" else {"wind": {"from": "N"}}
    return scenario_from(document | keys)


def opened(*args, **keys):
    return Battle.start(setting(*args, **keys), SeededDice("murk", turn=OPENING))


def moved(battle, ship, east, north):
    """After the referee has put a ship elsewhere."""
    at = place(battle.scenario.rules, east, north)
    to = at if isinstance(at, str) else f"{at[0]}, {at[1]}"
    return battle.after_act("adjust", {"ship": ship, "what": "position", "to": to})


def played_on(battle, orders=()):
    return battle.resolve(orders, SeededDice("murk", turn=battle.state.turn))
