import pytest

from rules.base.errors import Ambiguous, Forbidden, NotUnderstood
from rules.pratt import RULESET
from tests.rules.pratt.fleet import UNARMED, battle, duel, ship


def squadron():
    blue = [
        ship("Ajax", (0, 0), speed=20),
        ship("Exeter", (3000, 0), speed=20),
        ship("Oiler", (6000, 0), **UNARMED),
    ]
    return battle(blue, [ship("Admiral Graf Spee", (0, 10_000)), ship("Altmark", (0, 9000))])


def spelled(text):
    return [order.spelled for order in squadron().orders_from("Blue", text)]


SPEE = "Admiral Graf Spee"


@pytest.mark.parametrize(
    ("typed", "orders"),
    [
        (
            "fire at Graf Spee 18500 19000 step 200, course 120, speed 28",
            [f"fire at {SPEE} 18500 19000 step 200", "course 120", "speed 28"],
        ),
        (
            "secondary at Spee 9000, torpedoes 4 bearing 040 spread 10 slow",
            [f"secondary at {SPEE} 9000", "torpedoes 4 bearing 040 spread 10 slow"],
        ),
        ("FIRE ON SPEE 18,500 yds 18.7k", [f"fire at {SPEE} 18500 18700"]),
        (
            "fire at the Spee at 18000, 18500 and 19000, step 50",
            [f"fire at {SPEE} 18000 18500 19000 step 50"],
        ),
        ("fire bearing 045° range 9000", ["fire bearing 045 9000"]),
        ("fire secondaries bearing NE 9000", ["secondary bearing 045 9000"]),
        ("shoot Altmark 300 yards", ["fire at Altmark 300 yds"]),
        ("fire at Spee", [f"fire at {SPEE}"]),
        ("fire at Spee 9000, 25 knots", [f"fire at {SPEE} 9000", "speed 25"]),
        ("cease fire", ["main hold fire", "secondary hold fire"]),
        ("hold secondary fire", ["secondary hold fire"]),
        ("fire at will", ["main at will", "secondary at will"]),
        ("launch 2 torpedoes at Spee, spread 5, fast", [f"torpedoes 2 at {SPEE} spread 5 fast"]),
        ("fire torps slow on 350", ["torpedoes all bearing 350 slow"]),
        ("no torpedoes", ["hold torpedoes"]),
        ("steer ESE", ["course 112.5"]),
        ("turn 30° to left", ["port 30"]),
        ("stbd 2 pts", ["starboard 22.5"]),
        ("hard a-port", ["hard to port"]),
        ("come to 010, slow to 12.5 kn", ["course 010", "speed 12.5"]),
        ("full speed ahead, steady", ["full speed", "steady"]),
    ],
)
def test_orders_are_read_as_people_type_them(typed, orders):
    assert spelled(f"Ajax: {typed}") == orders
    assert spelled("Ajax: " + ", ".join(orders)) == orders


def test_a_lone_enemy_need_not_be_named():
    assert duel().orders_from("Blue", "fire 9000")[0].spelled == "fire at Graf Spee 9000"


@pytest.mark.parametrize(
    ("typed", "error", "says"),
    [
        ("fire at Spee 18", Ambiguous, "do you mean 18,000 yards"),
        ("fire at Spee 18 yds", Ambiguous, "`18k`"),
        ("fire at Spee 18.5", Ambiguous, "`18500`"),
        ("fire at Spee 185", Ambiguous, "`185 yds`"),
        ("fire at A 9000", Ambiguous, "Admiral Graf Spee or Altmark"),
        ("turn 30", Ambiguous, "by so much, or to that course"),
        ("fire at Spee -9000", NotUnderstood, "100 yards or more"),
        ("fire 9000", Ambiguous, "at which ship"),
        ("fire bearing 045", NotUnderstood, "needs a range"),
        ("fire at Spee 9000 blindly", NotUnderstood, "blindly"),
        ("torpedoes 4", NotUnderstood, "a bearing or a target"),
        ("torpedoes 1.5 bearing 0", NotUnderstood, "whole number"),
        ("course 400", NotUnderstood, "0 to 360"),
        ("port", Ambiguous, "how many degrees"),
        ("dive", NotUnderstood, "An order begins with"),
        ("fire at Spee 21500", Forbidden, "carry 21,400 yards"),
        ("fire at Spee 9000 9100 9200 9300", Forbidden, "3 salvoes"),
        ("fire at Spee 9000 step 40", Forbidden, "50 to 400"),
        ("fire at Exeter 3000", Forbidden, "on your side"),
        ("course 200", Forbidden, "000° to 180°"),
        ("port 91", Forbidden, "at most 90°"),
        ("speed 31", Forbidden, "10 to 30"),
        ("speed 9", Forbidden, "10 to 30"),
        ("torpedoes 9 bearing 0", Forbidden, "8 torpedoes left"),
        ("torpedoes 2 bearing 0 spread 91", Forbidden, "at most 90°"),
    ],
)
def test_an_error_says_what_would_be_accepted(typed, error, says):
    with pytest.raises(error, match=says):
        spelled(f"Ajax: {typed}")


def test_an_order_to_all_passes_over_a_ship_without_the_weapon():
    start = squadron()
    orders = start.orders_from("Blue", "all: fire at Spee 9000, torpedoes 2 bearing 0")
    assert (
        "She has no main guns. She has no torpedoes" in RULESET.forecast(start.view("Blue"), orders)["Oiler"]
    )
    with pytest.raises(Forbidden, match="Oiler has no main guns"):
        spelled("Oiler: fire at Spee 9000")


def test_helm_speed_and_torpedo_orders_stay_out_of_the_record():
    orders = duel().orders_from("Blue", "port 10, speed 5, torpedoes 1 bearing 0, fire at Spee 9000")
    assert {order.kind: order.secret for order in orders} == {
        "helm": True,
        "speed": True,
        "torpedoes": True,
        "main": False,
    }


def test_menus_put_the_nearest_target_first_and_offer_only_what_she_has():
    view = squadron().view("Blue")
    helm, guns, tubes, _ = RULESET.controls(view, "Ajax", [])
    typed = next(choice for choice in guns.choices if choice.blanks)
    assert guns.choices[0].order == "fire at Altmark 9000 step 50" and not guns.choices[0].blanks
    assert typed.order == "fire at Altmark" and typed.blanks[0].required
    assert len(helm.choices) <= 25 and {"fast", "medium", "slow"} <= {
        c.order.split()[-1] for c in tubes.choices
    }
    assert [menu.label for menu in RULESET.controls(view, "Oiler", [])] == [
        "Helm and speed",
        "Steer by a ship or place",
    ]
