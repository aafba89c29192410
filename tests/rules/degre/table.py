"""A sea to test on."""

from rules.degre.model.grid import square_name
from rules.orders.order import merged
from rules.play.battle import Battle
from rules.scenario.documents import scenario_from
from rules.sea.compass import point_name
from tests.loaded_dice import LoadedDice

FAR_OFF = "Distant T20 N"  # head to the usual wind, so that she lies still


def ship(text):
    """`Ajax F3 E`, with any class after a slash."""
    words, _, rate = text.partition("/")
    *name, at, heading = words.split()
    return {"name": " ".join(name), "at": at, "heading": heading, "class": rate or "ship of the line"}


def document(red, blue=FAR_OFF, *, wind="N", size=(20, 20), zones=(), more=(), **rest):
    sides = [
        {
            "name": name,
            "ships": [ship(text) for text in fleet.split(", ")] if isinstance(fleet, str) else fleet,
        }
        for name, fleet in zip(
            ("Red", "Blue", "Green", "Gold", "Grey", "Pink"), (red, blue, *more), strict=False
        )
    ]
    for side, zone in zip(sides, zones, strict=False):
        side["zone"] = zone
    return {
        "rules": "degre",
        "title": "Test",
        "sea": {"size": size},
        "wind": {"from": wind},
        "sides": sides,
    } | rest


def battle(*fleets, **options):
    return Battle.start(scenario_from(document(*fleets, **options)), LoadedDice())


def play(before, red="", blue="", faces=None):
    return before.resolve(
        before.orders_from("Red", red) + before.orders_from("Blue", blue), LoadedDice(faces)
    )


def unchecked(before, text, side="Red"):
    return before.read(side, before.scenario.ships_of(side), text).orders["now"]


def sent(before, *messages):
    """Red's orders after several messages, each checked with those before it."""
    orders = []
    for text in messages:
        new = unchecked(before, text)
        orders = merged(orders, new)
        before.check("Red", [order.ship for order in new], orders)
    return orders


def find(now, name):
    return now.view().known[name]


def where(now, *names):
    ships = (find(now, name) for name in names)
    return ", ".join(f"{square_name(ship.at)} {point_name(ship.heading)}" for ship in ships)


def told(now):
    return "\n".join(now.ruleset.report(now.view()).working)


def assert_follows(counts, exact):
    """Every count is within four standard deviations of what an icepool die gives."""
    trials = sum(counts.values())
    assert set(counts) <= set(exact.outcomes())
    for outcome in exact.outcomes():
        chance = float(exact.probability(outcome))
        assert abs(counts[outcome] - trials * chance) <= 4 * (trials * chance * (1 - chance)) ** 0.5, outcome
