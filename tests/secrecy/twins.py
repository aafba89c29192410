"""Battles in fog that differ only in Lurker, a ship of Red's that Blue never sees.

Alert and Badger fight in plain sight of each other, and Badger holds Shadow as a contact.
"""

from rules.scenario.documents import scenario_from
from rules.scenario.writing import as_toml

_FRIGATE = {"nation": "GB", "tons": 700, "crew": 220, "long_lb": 100, "carronade_lb": 100}
_CRUISER = {"main_calibre": 8, "main_guns": 8, "tubes": 6, "belt": 3, "knots": 32, "tons": 9000, "speed": 10}

# The range of sight, the figures of each ship, and the places of Badger, Alert and Shadow.
_SETTINGS = {
    "yardarm": (600, _FRIGATE, [[0, 0], [200, 0], [-500, 0]], {"wind": {"from": "N"}}),
    "degre": (
        6,
        {"class": "ship of the line"},
        ["H4", "J4", "C4"],
        {"wind": {"from": "W"}, "sea": {"size": [26, 40]}},
    ),
    "pratt": (9000, _CRUISER, [[0, 0], [4000, 0], [-8000, 0]], {"scatter": 0}),
    "pratt by eye": (
        9000,
        _CRUISER,
        [[0, 0], [4000, 0], [-8000, 0]],
        {"scatter": 0, "options": ["by-eye", "smoke"], "tables": {"eye": {"opening": 0}}},
    ),
}
SETTINGS = list(_SETTINGS)
# Two places out of sight, and the referee's corrections of them.
FAR = {
    "yardarm": ([5000, 0], [-3000, 4000]),
    "degre": ("Y4", "X30"),
    "pratt": ([60000, 0], [-50000, 40000]),
}
FAR["pratt by eye"] = FAR["pratt"]
MOVES = {game: [str(place).strip("[]") for place in places] for game, places in FAR.items()}
MOVES["pratt by eye"] = ["500 yards NE", "9000 yards W"]
# What her captain orders in the twins.
DEEDS = dict.fromkeys(SETTINGS, "course SE") | {
    "pratt": "course SE, speed 14, torpedoes 2 bearing 270",
    "pratt by eye": "course SE, make smoke, torpedoes 2 bearing 270",
}
LURKERS = {
    "as listed": lambda far: {"at": far[0]},
    "moved and hurt": lambda far: {"at": far[1], "heading": "E", "damage": 0.4, "division": "rear"},
    "late": lambda far: {"at": far[1], "arrives": 3},
}


def scenario_file(game, lurker):
    sight, figures, places, setting = _SETTINGS[game]
    badger, alert, shadow = (
        figures | {"name": name, "at": at, "heading": "S"}
        for name, at in zip(("Badger", "Alert", "Shadow"), places, strict=True)
    )
    badger["damage"] = 0.2  # so that who is ahead turns on Lurker
    hidden = figures | {"name": "Lurker", "heading": "S"} | LURKERS[lurker](FAR[game])
    sides = [{"name": "Blue", "ships": [badger]}, {"name": "Red", "ships": [alert, hidden, shadow]}]
    document = {
        "rules": game.split()[0],
        "title": "Twins",
        "visibility": {"kind": "fog", "range": sight},
        "sides": sides,
    }
    return as_toml(scenario_from(document | setting))


# All that Blue's captain types in a turn, before he fires.
PROBES = (
    *("orders", "details", "words", "full briefing", "working", "history", "help", "hint"),
    *("zoom", "zoom all", "zoom Lurker", "zoom rear", "zoom Contact A", "show Lurker"),
    *("fire at Lurker", "fire at Lurkr", "close with Lurker", "Lurker: steady", "fire at Contact C"),
    *("close with Contact A", "same again", "clear"),
)
FIRE = {"yardarm": "fire at Alert", "degre": "fire at Alert", "pratt": "fire at Alert 3000"}
FIRE["pratt by eye"] = FIRE["pratt"]
