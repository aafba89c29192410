"""The option `morale`, in every game."""

import pytest

from rules.core.scenario import AS_STORED
from rules.core.victory import shares_lost
from rules.play.battle import refight
from rules.play.morale import with_nerve, with_nerve_told
from rules.play.pictures import chart, revealed
from rules.play.setting import _rehearsal
from rules.scenario.catalogue import built_in
from rules.scenario.documents import scenario_from
from rules.scenario.survivors import sequel, survivors

FLEETS = ["three-a-side", "squadrons", "cruisers-by-eye"]


class Die:
    def __init__(self, face):
        self.face = face

    def roll(self, sides, ship, purpose, *, hidden=False):
        return self.face


def sunk(state, ships):
    after = [ship.model_copy(update={"fate": "sunk"}) if ship.name in ships else ship for ship in state.ships]
    return state.model_copy(update={"ships": tuple(after)})


def checked(scenario, face, now, earlier=()):
    """The battle after a turn in which the ships `now` were lost."""
    start = _rehearsal(scenario)
    before = sunk(start.state, earlier)
    return start._then(with_nerve(start.ruleset, scenario, before, sunk(before, now), Die(face)))


def told(battle, side=None):
    view = battle.view(side)
    return " ".join(with_nerve_told(battle.ruleset.report(view), view).story)


def all_but_one(scenario, side=0):
    return scenario.ships_of(scenario.side_names[side])[:-1]


@pytest.mark.parametrize("name", FLEETS)
def test_a_side_that_is_losing_holds_on_a_four_and_withdraws_on_a_three(name):
    scenario = built_in(name).with_options("morale")
    loser, winner = scenario.side_names
    held, broken = (checked(scenario, face, all_but_one(scenario)) for face in (4, 3))
    assert held.state.outcome is None and f"**{loser}** keeps its nerve (🎲 4)" in told(held)
    assert (broken.state.outcome.winner, broken.state.outcome.reason) == (winner, "morale")
    assert {ship.fate for ship in broken.standings() if ship.side == loser} == {"sunk", "withdrawn"}
    assert "loses its nerve, and withdraws (🎲 3)" in told(broken)


def test_ships_that_lose_their_nerve_have_not_escaped_though_they_head_for_their_edge():
    document = built_in("breakout").with_options("morale").document()
    document["objectives"] = [document["objectives"][0] | {"at_least": 1}]
    for side in document["sides"]:
        del side["zone"]
    scenario = scenario_from(document)
    broken = checked(scenario, 1, all_but_one(scenario))
    assert not any(ship.escaped for ship in broken.standings())
    assert broken.state.outcome.winner == "Red"


def test_no_check_is_made_without_the_option_a_fresh_loss_a_third_gone_or_the_worst_of_it():
    scenario = built_in("line-ahead").with_options("morale")
    ours, theirs = all_but_one(scenario), all_but_one(scenario, 1)
    assert checked(scenario, 1, ours[:2]).state.nerve
    assert not checked(built_in("line-ahead"), 1, ours).state.nerve
    assert not checked(scenario, 1, (), earlier=ours).state.nerve
    assert not checked(scenario, 1, ours[:1]).state.nerve
    assert not checked(scenario, 1, ours[:2], earlier=theirs).state.nerve


@pytest.mark.parametrize("name", FLEETS)
def test_in_fog_a_check_that_is_passed_changes_nothing_that_anyone_sees(name):
    scenario = built_in(name).with_options("morale").with_visibility("fog")
    held = checked(scenario, 6, all_but_one(scenario))
    unchecked = type(held)(scenario, held.state.model_copy(update={"nerve": ()}))
    assert held.state.nerve
    for side in (None, *scenario.side_names):
        assert held.view(side).model_dump() == unchecked.view(side).model_dump()
    assert "loses its nerve" in told(checked(scenario, 1, all_but_one(scenario)))


def test_a_battle_that_is_fought_out_can_end_on_morale():
    scenario = built_in("squadrons").with_options("morale")
    ends = ([*refight(scenario, str(seed))][-1] for seed in range(12))
    end = next(end for end in ends if end.state.outcome.reason == "morale")
    (check,) = end.state.nerve
    assert not end.fighting(check.side) and end.state.outcome.lost == shares_lost(end.standings())


def test_a_game_stored_with_all_the_options_of_its_day_gains_none():
    today = built_in("squadrons").with_options("all")
    stored = today.document() | {"options": ["fleet"]}
    del stored["tables"]["morale"]
    assert "morale" in today.options
    assert today.model_validate(stored, context=AS_STORED).options == ("fleet",)


@pytest.mark.parametrize("light", ["", "fog"])
@pytest.mark.parametrize("name", FLEETS)
def test_a_battle_of_three_sides_goes_on_without_the_one_that_broke(name, light):
    plain = built_in(name)
    ships = [ship for fleet in survivors(plain, _rehearsal(plain).standings()).values() for ship in fleet]
    fleets = {"Red": ships[:2], "Blue": ships[2:4], "Green": ships[4:6]}
    scenario = scenario_from(sequel(plain, fleets)).with_options("morale").with_visibility(light)
    battle = checked(scenario, 1, all_but_one(scenario))
    assert battle.state.outcome is None and not battle.fighting("Red")
    assert "loses its nerve" in told(battle, "Red")
    assert ("loses its nerve" in told(battle, "Blue")) == ("loses its nerve" in told(battle)) == (not light)
    orders = battle.computer_orders("Blue", battle.fighting("Blue"), "hard", "seed")
    assert not battle.resolve(orders, Die(1)).state.nerve
    assert chart(battle).alt and revealed(battle).hulls
