import pytest

from rules.base.errors import Ambiguous, Forbidden, NotUnderstood, Refusal
from rules.play.battle import Battle
from tests.rules.yardarm.harness import alone, altered, battle, play, ship, state_of

DUEL = battle(
    ship("Ajax", heading="ENE", turning=8), [ship("Boreas", (99, 0)), ship("Bold William", (0, 99))]
)


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("starboard 3, fire at Boreas", ["starboard 3", "fire at Boreas"]),
        ("steer SW, easy sail", ["steer SW", "easy sail"]),
        ("Stbd 3 pts fire at bor", ["starboard 3", "fire at Boreas"]),
        ("turn 2 points to larboard", ["port 2"]),
        ("right 45°", ["starboard 4"]),
        ("turn to port two points", ["port 2"]),
        ("3 starboard", ["starboard 3"]),
        ("port 0", ["steady"]),
        ("head south-west by west", ["steer SWbW"]),
        ("course 225", ["steer SW"]),
        ("turn to SE and open fire", ["steer SE", "fire at will"]),
        ("hard aport", ["hard to port"]),
        ("go about; cease firing", ["tack", "hold fire"]),
        ("fire at will", ["fire at will"]),
        ("fire at William", ["fire at Bold William"]),
        ("make sail", ["full sail"]),
    ],
)
def test_orders_are_read_as_people_write_them(text, spelled):
    assert [order.spelled for order in DUEL.orders_from("Red", text)] == spelled


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        ("starboard", Ambiguous, "the side and the points"),
        ("port -3", NotUnderstood, "whole points"),
        ("port 2.5", NotUnderstood, "whole points"),
        ("starboard 45", NotUnderstood, "For degrees"),
        ("steer", NotUnderstood, "Give a course"),
        ("steer 400", NotUnderstood, "0 to 360"),
        ("hard", NotUnderstood, "which way"),
        ("tack twice", NotUnderstood, "twice"),
        ("splice the mainbrace", NotUnderstood, "Orders are like"),
        ("fire at Victory", NotUnderstood, "Boreas or Bold William"),
        ("fire at Bo", Ambiguous, "Bold William or Boreas"),
        ("fire at Ajax", Forbidden, "your own side"),
        ("starboard 8", Forbidden, "at most 7 points"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(text, error, says):
    with pytest.raises(error, match=says):
        DUEL.orders_from("Red", text)


def test_a_prize_is_no_target():
    with pytest.raises(Forbidden, match=r"Boreas has struck\. Fire at Bold William or at will"):
        altered(DUEL, "Boreas", fate="struck").orders_from("Red", "fire at Boreas")


def test_an_order_to_all_stands_though_one_ship_is_in_irons():
    fight = battle([ship("Ajax", heading="N"), ship("Castor", (99, 0))], ship("Boreas", (900, 0)))
    forecast = fight.ruleset.forecast(fight.view("Red"), fight.orders_from("Red", "all: port 2"))
    assert "cannot answer her helm" in forecast["Ajax"]
    assert "2 points to port" in forecast["Castor"]


def test_the_menus_offer_only_what_she_can_do():
    def menus(fight):
        controls = fight.ruleset.controls(fight.view("Red"), "Ajax", [])
        return {menu.label: [choice.order for choice in menu.choices] for menu in controls}

    assert len(menus(alone())["Helm"]) == 11
    assert "tack" in menus(DUEL)["Helm"]
    assert list(menus(play(DUEL, "tack"))) == ["Guns", "Sail", "Steer by a ship or place"]


def adjusted(what, to, fight=DUEL):
    return Battle(fight.scenario, fight.ruleset.adjust(fight.scenario, fight.state, "Ajax", what, to))


@pytest.mark.parametrize(
    ("to", "at"),
    [
        ("-120, 40", (-120, 40)),
        ("[300,-200]", (300, -200)),
        ("100,200", (100, 200)),
        ("1,000 2,000", (1000, 2000)),
    ],
)
def test_the_referee_moves_a_ship(to, at):
    assert state_of(adjusted("position", to)).at == at


def test_the_referees_damage_carries_its_points():
    hurt = adjusted("damage", "68.6")
    assert (state_of(hurt).damage, state_of(hurt).points) == (6860, 4)
    assert state_of(adjusted("damage", "0", hurt)).points == 0


@pytest.mark.parametrize(
    ("what", "to", "says"),
    [
        ("position", "99, 0", "on top of"),
        ("position", "north", "no position"),
        ("position", "1,000", "no position"),
        ("position", "9999999 0", "off the sea"),
        ("heading", "up", "no bearing"),
        ("damage", "343", "less than her Defense Factor"),
        ("damage", "-1", "from 0"),
    ],
)
def test_the_referee_is_refused_what_cannot_be(what, to, says):
    with pytest.raises(Refusal, match=says):
        adjusted(what, to)


def test_a_position_needs_no_space_after_its_comma():
    assert state_of(adjusted("position", "500,300")).at == (500, 300)
