"""P19 to P21: smoke, aircraft and magazines."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from rules.base.errors import Ambiguous, Forbidden
from rules.base.text import unmark
from rules.play.battle import refight
from rules.pratt import RULESET
from rules.pratt.model.events import FlewOff, MadeSmoke, Magazine, NoShot
from rules.scenario.catalogue import built_in
from tests.rules.pratt.fleet import (
    UNARMED,
    TrueDice,
    adjusted,
    battle,
    briefing,
    duel,
    events,
    of,
    play,
    report,
    ship,
)
from tests.rules.pratt.test_hidden_dice import EndDice
from tests.rules.pratt.test_secrets import shown

FLEEING = {"heading": 0, "speed": 20}
PLOTS = pytest.mark.parametrize("plot", ["lookout", "floor"])


def forecast(start, text):
    return unmark(RULESET.forecast(start.view("Blue"), start.orders_from("Blue", text))["Ajax"])


def told(start, side="Blue"):
    return unmark("\n".join(RULESET.briefing(start.view(side), start.fighting(side))))


def story(start):
    return unmark(" ".join(RULESET.report(start.view()).story))


def seen(start):
    return start.view("Blue").reports.of["Graf Spee"]


def smoked(helm="steady", blue="", **settings):
    start = duel({"aircraft": 1}, FLEEING, **{"options": "smoke"} | settings)
    return play(start, blue, f"make smoke, {helm}")


@pytest.mark.parametrize(("order", "option"), [("make smoke", "smoke"), ("launch aircraft", "aircraft")])
def test_an_order_needs_its_option(order, option):
    with pytest.raises(Forbidden, match=f"without the option `{option}`"):
        duel({"aircraft": 1}).orders_from("Blue", order)


def test_p19_a_screen_blinds_both_ways_for_two_turns():
    after = smoked()
    assert "Graf Spee makes smoke" in story(after) and "made smoke" in told(after, "Red")
    for _ in range(2):
        assert "behind smoke" in told(after) and "cannot see their target" in forecast(after, "fire at Spee")
        after = play(after, "fire at Spee", "fire at will")
        assert not events(after) and [event.why for event in events(after, NoShot)] == ["smoke"]
    assert events(play(after, "fire at Spee"))


def test_p19_fire_on_a_bearing_goes_through_and_is_what_she_is_offered():
    after = smoked()
    assert events(play(after, "fire bearing 000 12000"))[0].hits
    assert RULESET.example(after.view("Blue"), ["Ajax"]).startswith("fire bearing 000")
    assert RULESET.captain(after.view("Blue"), ["Ajax"], "easy", Random(1)).count("fire bearing 000") == 1


def test_p19_abeam_of_the_enemy_she_hides_a_friend_but_not_herself():
    red = [ship("Graf Spee", (-1000, 10_000), speed=20), ship("Emden", (0, 13_000))]
    after = play(battle([ship("Ajax", (0, 0))], red, options="smoke"), red="Spee: make smoke")
    assert [one.ship for one in after.view("Blue").sightings if one.hidden] == ["Emden"]


def test_p19_a_friend_with_a_clear_line_reports_her_and_fires():
    blue = [ship("Ajax", (0, 0)), ship("Exeter", (14_000, 12_000), 0)]
    start = battle(blue, [ship("Graf Spee", (0, 10_000), **FLEEING)], options="smoke")
    after = play(start, red="make smoke")
    assert (seen(after).lookout, seen(after).screened, seen(after).hidden) == ("Exeter", ("Ajax",), False)
    assert [shoot.ship for shoot in events(play(after, "all: fire at Spee"))] == ["Exeter"]


def test_p19_she_has_smoke_for_four_moves():
    after = duel({"speed": 20}, options="smoke")
    assert "leaving 3 moves" in forecast(after, "make smoke") and "smoke for 4 moves" in briefing(after)
    for _ in range(4):
        after = play(after, "make smoke")
    with pytest.raises(Forbidden, match="no smoke left"):
        after.orders_from("Blue", "make smoke")


@PLOTS
def test_p19_nothing_tells_where_she_went_behind_it(plot):
    one, other = smoked("port 20, speed 28", plot=plot), smoked("starboard 15, speed 12", plot=plot)
    assert seen(one).hidden and one.state.screens != other.state.screens
    for side in (None, "Blue"):
        assert repr(shown(one, side)) == repr(shown(other, side))


@PLOTS
def test_p19_a_side_sees_its_own_screen_whole_and_the_channel_sees_it_a_turn_later(plot):
    def smoke(scene):
        return sum(area.style == "smoke" for area in scene.areas)

    after = smoked(plot=plot)
    assert [smoke(RULESET.preview(after.view(side), [])) for side in ("Blue", "Red")] == [1, 6]
    assert [smoke(RULESET.chart(each.view())) for each in (after, play(after))] == [0, 6]
    assert "smoke begins" in briefing(after) and "smoke runs from" in briefing(after, "Red")
    assert ("12000" in play(after).view().model_dump_json()) == (plot == "lookout")


def test_p20_an_aircraft_halves_the_errors_for_four_turns():
    errors, dice = [], EndDice(1, "range seen by Blue")
    after = duel({"at": (0, 0), "aircraft": 1}, options="aircraft")
    assert "to spot on Graf Spee for the next 4 turns" in forecast(after, "launch aircraft")
    for order in ("", "launch aircraft", "", "", "", ""):
        after = play(after, order, dice=dice)
        errors.append(round(dist((0, 0), seen(after).report.at)) - 10_000)
    assert errors == [1200, 600, 600, 600, 600, 1200]
    with pytest.raises(Forbidden, match="no aircraft left"):
        after.orders_from("Blue", "launch aircraft")


@PLOTS
def test_p20_it_sees_over_smoke_and_everyone_sees_it(plot):
    after = smoked(blue="launch aircraft", options="smoke, aircraft", plot=plot)
    assert [shoot.ship for shoot in events(play(after, "fire at Spee", "fire at Ajax"))] == ["Ajax"]
    assert "Ajax sends an aircraft over Graf Spee" in story(after)
    assert "under your aircraft" in told(after) and "aircraft is over Graf Spee" in told(after, "Red")
    assert "over Graf Spee for 4 turns" in briefing(after)
    for scene in (RULESET.preview(after.view("Red"), []), RULESET.chart(play(after).view())):
        assert [mark.side for mark in scene.marks if mark.style == "aircraft"] == [0]


def test_p20_by_eye_it_tells_its_own_side_the_miss():
    start = duel({"aircraft": 1}, options="by-eye, aircraft")
    first = play(start, "launch aircraft, fire at Spee 8700")
    second = play(first, "fire at Spee 8700", "fire at Ajax 8700")
    assert "8,700 (short)" in told(first) and "8,700 (short by 1,300)" in told(second)
    for side in (None, "Red"):
        assert not any(shoot.missed_by for shoot in second.view(side).events)
    assert not play(first, "fire at Spee").view("Blue").events[0].missed_by


def test_p20_she_must_say_over_whom_and_damage_takes_her_aircraft():
    red = [ship("Spee", (0, 9000)), ship("Emden", (5000, 9000))]
    start = battle([ship("Ajax", (0, 0), aircraft=2)], red, options="aircraft")
    with pytest.raises(Ambiguous) as raised:
        start.orders_from("Blue", "launch the plane")
    assert set(raised.value.likely) == {"launch aircraft at Spee", "launch aircraft at Emden"}
    after = play(start, "launch aircraft at Spee")
    assert "1 aircraft" in briefing(after).split("The enemy")[0]
    with pytest.raises(Forbidden, match="no aircraft left"):
        adjusted(after, "Ajax", "damage", "60%").orders_from("Blue", "launch aircraft at Emden")


class Shows(TrueDice):
    def __init__(self, face):
        super().__init__()
        self.face, self.open = face, []

    def roll(self, sides, ship, purpose, *, hidden=False):
        self.open += [(sides, ship, purpose)] * (not hidden)
        return super().roll(sides, ship, purpose) if hidden else self.face


@pytest.mark.parametrize(("face", "fate"), [(1, "sunk"), (2, "fighting")])
def test_p21_a_pierced_turret_blows_her_up_on_a_1_and_the_die_is_posted(face, fate):
    dice = Shows(face)
    start = duel(spee={"heading": 180}, options="magazines")
    after = play(start, "fire at Spee 10050 step 400", "fire at Ajax 9900 step 50", dice)
    (turret,) = of(after, "Graf Spee").silenced
    assert dice.open == [(6, "Graf Spee", f"magazine of {turret} turret")]
    assert of(after, "Graf Spee").fate == fate and of(after, "Ajax").damage
    assert f"The die shows {face}" in story(after) and f"the d6 shows {face}" in report(after)
    assert ("blows up" in RULESET.report(after.view()).headline) == (face == 1)


@pytest.mark.parametrize(("options", "armour"), [("none", 2), ("magazines", 20)])
def test_p21_there_is_no_die_without_the_option_or_if_the_turret_holds(options, armour):
    start = duel(spee={"heading": 180, "turret": armour}, options=options)
    after = play(start, "fire at Spee 10000 step 50", dice=Shows(1))
    assert any(hit.turret for hit in events(after)[0].hits) and not events(after, Magazine)


def test_the_hard_captain_hides_from_guns_that_he_cannot_answer():
    start = duel(
        UNARMED | {"speed": 25, "heading": 130},
        options="smoke",
    )
    after = play(start, RULESET.captain(start.view("Blue"), ["Ajax"], "hard", Random(1)))
    assert events(after, MadeSmoke) and after.view("Red").reports.of["Ajax"].hidden


NAMES = ("by-eye", "smoke", "aircraft", "magazines")


@pytest.mark.parametrize(
    "options", [NAMES, *combinations(NAMES, 3), *combinations(NAMES[1:], 1)], ids="+".join
)
def test_the_computer_plays_any_mixture_and_its_menus_stay_legal(options):
    scenario, flown = built_in("river-plate").with_options(",".join(options)), 0
    for _, now in zip(range(3), refight(scenario, "mixture", {"Britain": "random"}), strict=False):
        flown += len(events(now, FlewOff))
    assert bool(flown) == ("aircraft" in options)
    for menu in RULESET.controls(now.view("Germany"), "Admiral Graf Spee", [])[1:]:
        for choice in menu.choices:
            typed = (f"{blank.prefix} {blank.example}" for blank in choice.blanks)
            assert now.orders_from("Germany", " ".join((choice.order, *typed)))
