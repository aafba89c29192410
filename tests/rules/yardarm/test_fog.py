"""Night and fog, late arrivals and earlier damage, in Yardarm to Yardarm."""

from math import dist

import pytest

from rules.dice.rolls import SeededDice
from rules.play.battle import Battle
from rules.sea.collisions import overlapping
from rules.yardarm.model.events import Broadside, Damaged, DimShot, Sailed
from tests.rules.yardarm.harness import battle, briefing, events, play, scenario, ship


def in_fog(apart, yards=150, kind="fog", **settings):
    """Two ships that run side by side. They are identified within 0.6 of `yards`."""
    visibility = {"kind": kind, "range": yards}
    return battle(ship("Ajax"), ship("Boreas", (apart, 0)), visibility=visibility, **settings)


def test_guns_need_a_contact():
    assert events(play(battle(ship("Ajax"), ship("Boreas", (170, 0)))), Broadside)
    assert not play(in_fog(170)).state.happened(Broadside)


def test_fire_on_a_mere_contact_does_half():
    (dim,), (plain,) = (events(play(in_fog(100, yards)), Broadside) for yards in (150, 250))
    assert dim.damage == pytest.approx(plain.damage / 2, abs=1) and plain.damage


def test_a_side_sees_its_own_harm_and_not_a_contacts():
    fight = play(in_fog(100), "fire at Contact A")
    view = fight.view("Red")
    assert {(s.ship, s.target, s.damage is None) for s in view.happened(DimShot)} == {
        ("Ajax", "Contact A", True),
        ("Contact A", "Ajax", False),
    }
    assert {event.ship for kind in (Damaged, Sailed) for event in view.happened(kind)} == {"Ajax"}
    assert "Boreas" not in briefing(fight) and "fired on by Contact A" in briefing(fight)
    assert not fight.view().events


def test_a_wake_from_before_she_was_identified_is_not_shown():
    fog = {"kind": "fog", "range": 150}
    met = play(battle(ship("Ajax", heading="E"), ship("Boreas", (240, 40), "W"), visibility=fog))
    assert "Boreas" in met.view("Red").plain
    assert [sailed.ship for sailed in met.view("Red").happened(Sailed)] == ["Ajax"]


def test_grappled_ships_know_each_other_in_the_thickest_fog():
    fight = play(in_fog(15, 20, options=["boarding"]), "board Contact A", "board Contact A")
    assert fight.view("Red").known["Boreas"].grappled == ("Ajax",)


def test_searching_is_not_flight():
    fog = {"kind": "fog", "range": 150}
    fight = battle(ship("Ajax", heading="W"), ship("Boreas", (400, 0), "E"), visibility=fog)
    for _ in range(7):
        fight = play(fight)
    assert fight.state.outcome is None


def test_the_replay_shows_every_ship():
    fight = play(in_fog(900))
    assert not fight.ruleset.chart(fight.view()).hulls
    assert {hull.name for hull in fight.ruleset.reveal(fight.scenario, fight.state).hulls} == {
        "Ajax",
        "Boreas",
    }


def test_a_late_ship_comes_on_in_her_turn_as_near_as_is_free():
    fight = battle([ship("Ajax"), ship("Castor", (0, -180), arrives=3)], ship("Boreas", (900, 0)))
    assert play(fight).fighting("Red") == ["Ajax"]
    fight = play(play(fight))
    ships = fight.view().fighting
    assert ships["Ajax"].at == (0, -180) and 0 < dist(ships["Castor"].at, (0, -180)) < 40
    assert not overlapping({name: one.pose for name, one in ships.items()}, fight.scenario.sizes)


def test_earlier_damage_brings_its_casualties_and_their_points():
    ajax = battle(ship("Ajax", damage=0.2), ship("Boreas", (900, 0))).view().known["Ajax"]
    assert (ajax.damage, ajax.points) == (6860, 4)


def test_scatter_shifts_a_side_as_one():
    setting = scenario([ship("Ajax"), ship("Castor", (100, 0))], ship("Boreas", (900, 0)), scatter=80)
    starts = [Battle.start(setting, SeededDice(str(seed), turn=-1)).view().known for seed in range(8)]
    assert len({ships["Ajax"].at for ships in starts}) == 8
    for ships in starts:
        assert dist(ships["Ajax"].at, (0, 0)) <= 81
        assert dist(ships["Ajax"].at, ships["Castor"].at) == pytest.approx(100, abs=1)
