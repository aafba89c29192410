"""Words whose meaning depends on the wind, the enemy's places, or what has been said before."""

import pytest

from rules.base.errors import Ambiguous, Forbidden, OrderError
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle
from rules.reader.context import Context, Told
from rules.reader.manoeuvres import kept_relative
from rules.scenario.catalogue import built_in
from tests.rules.degre.table import battle as grid_battle


def opening(name):
    return Battle.start(built_in(name), SeededDice("words", turn=-1))


def told(battle, side, *messages):
    """The orders that the last message gives, after the others."""
    latest = []
    for text in messages:
        orders = battle.read(side, battle.fighting(side), text, Context({}, latest, latest)).orders["now"]
        latest = [Told("now", order.ship, order.kind, order.spelled) for order in orders]
    return [f"{order.ship}: {order.spelled}" for order in orders]


def brig(heading):
    """Enterprise on a heading, in a north wind."""
    battle = opening("enterprise-halcyon")
    battle = battle.after_act("adjust", {"ship": "", "what": "wind", "to": "N"})
    return battle.after_act("adjust", {"ship": "Enterprise", "what": "heading", "to": heading})


@pytest.mark.parametrize(
    ("heading", "typed", "order"),
    [
        ("E", "come up 2", "port 2"),
        ("W", "come up 2", "starboard 2"),
        ("E", "bear away 2", "starboard 2"),
        ("W", "fall off a point", "port 1"),
        ("E", "run", "steer S"),
        ("SE", "beam reach", "steer E"),
        ("E", "wear ship", "hard to starboard"),
    ],
)
def test_a_sailors_words_go_by_the_wind(heading, typed, order):
    assert told(brig(heading), "United States", typed) == [f"Enterprise: {order}"]


@pytest.mark.parametrize("heading", ["SE", "SW"])
def test_close_hauled_is_as_near_the_wind_as_she_makes_way_on_this_tack(heading):
    battle = brig(heading)
    (order,) = battle.orders_from("United States", "close hauled")
    handling, nearer = battle.view("United States").handling("Enterprise"), -1 if heading == "SE" else 1
    assert handling.attitude_on(order.points) == "beating"
    assert handling.attitude_on((order.points + nearer) % 32) == "no way"


def test_dead_before_the_wind_she_asks_which_way_to_come_up():
    with pytest.raises(Ambiguous) as raised:
        told(brig("S"), "United States", "come up 2")
    assert raised.value.likely == ("port 2", "starboard 2")


@pytest.mark.parametrize(
    "typed", ["if she tacks, starboard 2", "will she tack?", "when she tacks fire", "relay"]
)
def test_no_offer_obeys_a_condition_or_clears_orders(typed):
    with pytest.raises(OrderError) as raised:
        told(opening("enterprise-halcyon"), "United States", typed)
    assert not [offer for offer in raised.value.likely if "tack" in offer or "clear" in offer]


def test_each_ship_takes_her_own_nearest():
    battle = grid_battle("Ajax B2 S, Swift K2 S", "Mars K6 N, Juno B6 N")
    orders = told(battle, "Red", "all: attack the nearest enemy")
    assert {"Ajax: close with Juno", "Swift: close with Mars", "Ajax: fire port at will"} <= set(orders)
    assert told(battle, "Red", "both ships steer SE") == ["Ajax: steer SE", "Swift: steer SE"]


def test_a_kept_order_is_against_whoever_is_nearest_by_then():
    before, after = (
        grid_battle("Ajax B2 S", enemies) for enemies in ("Mars B5 N, Juno B9 N", "Mars B9 N, Juno B5 N")
    )
    (order,) = before.orders_from("Red", "close with the nearest")
    stored = kept_relative(before.view("Red"), order)
    assert [one.recall("Red", "Ajax", stored)[0].mark for one in (before, after)] == ["Mars", "Juno"]


@pytest.mark.parametrize(
    ("messages", "order"),
    [
        (("Lion: fire at Moltke 14000", "down 1500"), "Lion: fire at Moltke 12500"),
        (("Lion: fire at Moltke 14000", "Lion 15000"), "Lion: fire at Moltke 15000"),
        (("Lion: fire at Moltke 14000", "Lion Seydlitz 15000"), "Lion: fire at Seydlitz 15000"),
        (("Lion: fire at Moltke 14000", "make that Seydlitz"), "Lion: fire at Seydlitz 14000"),
        (("Lion: fire at Moltke 14000, port 30", "make that 20"), "Lion: port 20"),
        (("Lion: port 30", "no wait, starboard 10"), "Lion: starboard 10"),
        (("Lion: port 30", "same for Tiger"), "Tiger: port 30"),
    ],
)
def test_a_correction_reaches_into_the_last_message(messages, order):
    assert told(opening("dogger-bank"), "Britain", *messages) == [order]


@pytest.mark.parametrize("second", ["make that 28", "Tiger same"])
def test_a_correction_that_could_mean_two_things_is_queried(second):
    with pytest.raises(Ambiguous):
        told(opening("dogger-bank"), "Britain", "Lion: port 30, speed 25", second)


@pytest.mark.parametrize("name", ["port", "Tiger", "all", "the rest", "x" * 25])
def test_a_division_cannot_take_a_name_that_means_something_else(name):
    with pytest.raises(Forbidden):
        told(opening("dogger-bank"), "Britain", f"division {name}: Lion, Tiger")


def test_the_purpose_of_a_helm_order_is_passed_over_and_reported():
    message = opening("cruiser-duel").read("Blue", ["Vigilant"], "Open the range, steer east")
    assert ([order.spelled for order in message.orders["now"]], message.talk) == (
        ["course 090"],
        ["Open the range"],
    )


def test_a_comma_may_part_the_halves_of_a_place():
    assert told(brig("E"), "United States", "go to 200, -50") == ["Enterprise: go to 200 east 50 south"]


def test_a_parallel_course_is_the_enemys_unless_she_is_passing():
    assert told(grid_battle("Ajax B2 S", "Mars E5 SE"), "Red", "run parallel with her") == ["Ajax: steer SE"]
    with pytest.raises(Ambiguous):
        told(grid_battle("Ajax B2 S", "Mars E5 N"), "Red", "run parallel with her")


def test_a_range_may_be_counted_from_the_lookouts():
    battle = opening("cruiser-duel")
    over, under = (
        battle.orders_from("Blue", f"300 {way} the lookout's range")[0].estimates[0]
        for way in ("over", "short of")
    )
    assert over - under == 600


def test_orders_given_to_the_wrong_ship_are_moved_from_the_last_message():
    battle, latest = opening("dogger-bank"), [Told("now", "Lion", "helm", "port 30")]
    message = battle.read("Britain", battle.fighting("Britain"), "I meant Tiger", Context({}, latest, latest))
    assert message.undo
    assert [(order.ship, order.spelled) for order in message.orders["now"]] == [("Tiger", "port 30")]


def test_a_comma_may_part_a_turn_from_its_amount():
    assert told(brig("E"), "United States", "come left a little, say two points") == ["Enterprise: port 2"]


def test_the_side_that_is_not_meant_is_passed_over():
    assert told(brig("E"), "United States", "left 2", "right 2 not left") == ["Enterprise: starboard 2"]
