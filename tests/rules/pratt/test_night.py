"""Night and fog: contacts, radar, lights, and ships that come late or hurt."""

import pytest

from rules.base.errors import OrderError
from rules.dice.rolls import SeededDice
from rules.pratt import RULESET
from rules.pratt.model.events import Launch, Shelled, Shoot, TorpedoHit
from tests.rules.pratt.fleet import POINTS, battle, briefing, duel, events, of, play, position, ship

NIGHT = {"kind": "night", "range": 5000}
FOG = {"kind": "fog", "range": 5000}


def apart(yards, visibility=NIGHT, ajax=(), **settings):
    return duel(ajax, {"at": (0, yards)}, visibility=visibility, **settings)


def held(now, side="Blue"):
    return now.view(side).reports.names


@pytest.mark.parametrize(("yards", "names"), [(2900, ["Graf Spee"]), (4900, ["Contact A"]), (5100, [])])
def test_a_ship_is_identified_a_contact_or_unseen(yards, names):
    assert held(apart(yards)) == names


def test_radar_gives_contacts_only_and_the_enemy_nothing():
    now = apart(9000, ajax={"radar": 12000})
    assert (held(now), held(now, "Red")) == (["Contact A"], [])


def test_the_plot_errs_twice_as_much_on_a_contact():
    def worst(yards):
        starts = (apart(yards, dice=SeededDice(str(seed))) for seed in range(60))
        sightings = (now.view("Blue").sightings[0] for now in starts)
        return max(abs((seen.report or seen.position).y / yards - 1) for seen in sightings)

    assert 0.1 < worst(2900) < 0.125
    assert 0.2 < worst(4900) < 0.245


def test_guns_at_will_need_a_contact():
    assert not events(play(apart(6000), at_will=True))
    assert events(play(apart(4000), at_will=True))


@pytest.mark.parametrize(("visibility", "by"), [(NIGHT, "Contact A"), (FOG, "")])
def test_blind_fire_hits_and_by_night_gives_the_firer_away(visibility, by):
    now = play(apart(8000, visibility), "fire bearing 000 8000 step 50")
    [fire] = now.view("Red").happened(Shelled)
    assert (fire.by, fire.ship) == (by, "Graf Spee")
    assert fire.shells
    assert of(now, "Graf Spee").damage
    assert "fired blind" in briefing(now)
    assert not now.view("Blue").happened(Shoot)


def test_a_hit_on_a_contact_shows_nothing_of_its_harm():
    view = play(apart(4000), "fire at Contact A 4000 step 50").view("Blue")
    assert {(hit.ship, hit.damage) for hit in view.happened(Shoot)[0].hits} == {("Contact A", 0)}
    assert not view.known["Contact A"].damage


@pytest.mark.parametrize(("yards", "names"), [(4900, ["Graf Spee"]), (14_000, ["Contact A"])])
def test_a_searchlight_identifies_within_its_reach_and_shows_its_user(yards, names):
    now = play(apart(yards, ajax={"radar": 20000}), "searchlight on Contact A")
    assert (held(now), held(now, "Red")) == (names, ["Contact A"])


@pytest.mark.parametrize(("yards", "names"), [(8000, ["Graf Spee"]), (6400, [])])
def test_star_shell_identifies_near_its_burst_for_one_turn(yards, names):
    now = play(apart(8000), f"star shell bearing 000 {yards}")
    assert (held(now), held(now, "Red")) == (names, ["Contact A"])
    assert not held(play(now))


@pytest.mark.parametrize(("east", "names"), [(0, []), (5000, ["Graf Spee"])])
def test_star_shell_shows_nothing_that_land_hides(east, names):
    island = [(east - 1000, 3000), (east + 1000, 3000), (east + 1000, 5000), (east - 1000, 5000)]
    assert held(play(apart(8000, land=[{"outline": island}]), "star shell bearing 000 8000")) == names


def test_star_shell_takes_the_secondary_guns_turn():
    now = play(apart(4000), "fire a starshell over Contact A", "hold fire", at_will=True)
    assert [shoot.battery for shoot in events(now)] == ["main"]
    assert held(now) == ["Graf Spee"]


@pytest.mark.parametrize(
    ("visibility", "order", "why"),
    [
        (FOG, "searchlight on Contact A", "not fought by night"),
        (NIGHT, "star shell bearing 040 13000", "12,000 yards"),
        (NIGHT, "star shell bearing 040", "one range"),
        (NIGHT, "searchlight on Graf Spee", "sight"),
    ],
)
def test_lights_that_cannot_be_used_are_refused(visibility, order, why):
    with pytest.raises(OrderError, match=why):
        apart(4000, visibility).orders_from("Blue", order)


@pytest.mark.parametrize(("visibility", "seen"), [(NIGHT, False), (FOG, True)])
def test_torpedoes_are_seen_in_fog_but_not_by_night(visibility, seen):
    view = play(apart(2900, visibility), "torpedoes 2 bearing 090 slow").view("Red")
    assert bool(view.spreads) == bool(view.happened(Launch)) == seen


def test_a_torpedo_hit_in_the_dark_names_neither_ship_to_the_other():
    now = play(play(apart(6000), "torpedoes 1 bearing 001 medium"))
    hits = [now.view(side).happened(TorpedoHit)[0] for side in ("Blue", "Red")]
    assert [(hit.by, hit.ship) for hit in hits] == [("Ajax", ""), ("", "Graf Spee")]
    assert not now.view().events


def test_smoke_hides_from_eyes_but_not_from_radar():
    now = apart(4000, ajax={"radar": 9000}, options="smoke")
    now = play(now, red="make smoke")
    assert (held(now), held(now, "Red")) == (["Contact A"], [])


def test_an_aircraft_identifies_her_ship():
    now = apart(4000, ajax={"aircraft": 1}, options="aircraft")
    assert held(play(now, "launch aircraft at Contact A")) == ["Graf Spee"]


def test_a_side_that_is_searching_is_not_in_flight():
    now = duel({"heading": 180, "speed": 30}, {"at": (0, 40_000)}, visibility=NIGHT)
    for _ in range(8):
        now = play(now)
    assert of(now, "Ajax").fate == "fighting"


def test_a_late_ship_comes_on_in_her_turn_clear_of_others():
    now = battle([ship("Ajax", (0, 0)), ship("Exeter", (0, 0), arrives=3)], [ship("Spee", (0, 9000))])
    assert held(play(now), "Red") == ["Ajax"]
    now = play(play(now))
    assert held(now, "Red") == ["Ajax", "Exeter"]
    assert position(now, "Ajax").at == (0, 0) != position(now, "Exeter").at


def test_earlier_damage_slows_her_from_the_start():
    now = duel({"damage": 0.5, "speed": 30})
    assert (of(now, "Ajax").damage, position(now, "Ajax").speed) == (50 * POINTS, 15)


def test_every_light_in_the_menu_is_a_legal_order():
    now = apart(4000)
    [menu] = [menu for menu in RULESET.controls(now.view("Blue"), "Ajax", []) if menu[0] == "Lights"]
    for choice in menu.choices:
        [order] = now.orders_from("Blue", " ".join([choice.order, *(b.example for b in choice.blanks)]))
        assert now.recall("Blue", "Ajax", order.spelled) == [order]
