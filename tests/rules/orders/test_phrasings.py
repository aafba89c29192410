"""Model-written phrasings, with their right readings.

In `phrasings/`, `@ scenario side` says who speaks. `typed = orders` must be taken as those plain orders, and
`typed ? orders ? orders` must be refused, with each of them among the readings that are offered.
"""

import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

from rules.base.errors import Ambiguous, NotUnderstood
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle
from rules.reader.spelling import spelled_message
from rules.scenario.catalogue import built_in
from tests.rules.degre.table import battle as grid_battle


@cache
def opening(scenario):
    return Battle.start(built_in(scenario), SeededDice("phrasings", turn=-1))


def rows(sign):
    for path in sorted((Path(__file__).parent / "phrasings").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("@"):
                speaker = tuple(line.split(maxsplit=2)[1:])
            elif (" = " in line) == (sign == "="):
                typed, *readings = re.split(rf" [{sign}](?: |$)", line)
                yield pytest.param(speaker, typed, list(filter(None, readings)), id=f"{path.stem}: {typed}")


def reading(battle, side, text):
    ships = battle.fighting(side)
    message = battle.read(side, ships, text)
    for orders in message.orders.values():
        orders.sort(key=lambda order: order.kind)
    return spelled_message(message, ships)


def heard(speaker, text):
    return reading(opening(speaker[0]), speaker[1], text)


@pytest.mark.parametrize(("speaker", "typed", "readings"), list(rows("=")))
def test_a_phrasing_is_understood(speaker, typed, readings):
    assert [heard(speaker, typed)] == [heard(speaker, plain) for plain in readings]


@pytest.mark.parametrize(("speaker", "typed", "readings"), list(rows("?")))
def test_a_doubt_is_refused_with_the_likely_orders(speaker, typed, readings):
    with pytest.raises((NotUnderstood, Ambiguous)) as raised:
        heard(speaker, typed)
    offered = {heard(speaker, text) for text in raised.value.likely}
    assert {heard(speaker, plain) for plain in readings} <= offered


FILLER = ("please", "ok", "sir", "aye aye", "thank you", "lads", "um", "captain", "quickly", "just", "👍")


def with_filler(text, chance):
    """Put filler at either end of the message, and beside its commas and colons."""
    parts = re.split(r"([,;:] )", text)
    for _ in range(chance.randint(1, 3)):
        at, word = chance.randrange(0, len(parts), 2), chance.choice(FILLER)
        joint = chance.choice((" ", ", "))
        parts[at] = chance.choice((f"{word}{joint}{parts[at]}", f"{parts[at]}{joint}{word}"))
    return "".join(parts)


def test_filler_never_changes_a_messages_orders():
    chance = Random(12)
    for speaker, typed, _ in (row.values for row in list(rows("="))):
        for padded in (with_filler(typed, chance) for _ in range(4)):
            assert heard(speaker, padded) == heard(speaker, typed), padded


def test_filler_never_makes_a_doubt_an_order():
    chance = Random(13)
    for speaker, typed, _ in (row.values for row in list(rows("?"))):
        with pytest.raises((NotUnderstood, Ambiguous)):
            heard(speaker, with_filler(typed, chance))


@pytest.mark.parametrize(
    "hedge", ["don't {}", "should I {}", "if she turns, {}", "{} unless she turns", "{} or not"]
)
def test_no_hedged_order_is_taken_as_that_order(hedge):
    for speaker, plain in dict.fromkeys((row.values[0], *row.values[2]) for row in rows("=")):
        try:
            hedged = heard(speaker, hedge.format(plain))
        except (NotUnderstood, Ambiguous):
            continue
        assert hedge.startswith("don't") and hedged != heard(speaker, plain), plain


@pytest.mark.parametrize(
    "name",
    [
        "Captain",
        "Sir Galahad",
        "Please Do",
        "Her Majesty",
        "Why Not?",
        "Number One",
        "Dead Slow",
        "Enemy",
        "Now or Never",
        "Chase",
        "Anyone",
        "Any Target",
    ],
)
def test_a_name_made_of_filler_or_hedges_is_still_a_name(name):
    ours, theirs = (
        grid_battle(f"{name} B2 S, Ajax D2 S", "Mars B9 N"),
        grid_battle("Ajax B2 S", f"{name} B9 N, Mars D9 N"),
    )
    for text in (f"{name}: ahead 2", f"ok {name}, move 2 thanks"):
        assert reading(ours, "Red", text) == f"{name}: ahead 2"
    for text in (f"fire at {name}", f"kindly shoot at the {name}, lads"):
        assert {order.targets for order in theirs.orders_from("Red", text)} == {(name,)}
