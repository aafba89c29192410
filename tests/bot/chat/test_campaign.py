"""Linked battles: **Fight on**, and the files that it gives."""

import tomllib
from io import BytesIO

import pytest
from openpyxl import load_workbook

from bot.umpire.turns.ending import cut_short
from rules.play.battle import refight
from rules.play.setting import _rehearsal
from rules.scenario.catalogue import built_in, built_in_names
from rules.scenario.documents import scenario_from
from rules.scenario.loading import load_scenario, read_scenario
from rules.scenario.survivors import as_workbook, sequel, survivors
from rules.scenario.writing import as_toml, toml_of
from tests.bot.club import labels, sparring, text_of


async def fight_on(club, who):
    ending = next(one for one in reversed(club.posts()) if "Fight on" in labels(one))
    answer = (await club.press(who, ending, "Fight on")).response
    return answer, {one.filename: club.content(one) for one in answer.attachments}


@pytest.mark.parametrize("name", ["three-a-side", "squadrons", "river-plate"])
def test_a_campaign_of_two_battles(name):
    first = built_in(name)
    course = refight(first, "campaign")
    # It is broken off once a ship is out of the fight, so that both sides have some left.
    end = next(battle for battle in course if any(ship.fate != "fighting" for ship in battle.standings()))
    was = {ship.name: ship for ship in end.standings()}
    second = load_scenario(as_workbook(survivors(first, end.standings())), "survivors.xlsx")
    opening, *_, last = refight(second, "campaign")
    assert second.side_of.keys() == {ship for ship in was if was[ship].fate != "sunk"}
    assert any(ship.loss > 0.05 for ship in opening.standings())
    for ship in opening.standings():
        assert ship.loss == pytest.approx(was[ship.name].loss / 2, abs=0.07)  # half a hit, on the grid
        assert (ship.side != was[ship.name].side) == (was[ship.name].fate == "struck")
    assert last.state.outcome.lost


@pytest.mark.parametrize("name", built_in_names())
def test_both_files_give_every_built_in_ship_her_own_figures_back(name):
    scenario = built_in(name)
    fleets = survivors(scenario, [ship._replace(loss=0.5) for ship in _rehearsal(scenario).standings()])
    if len(fleets) > 1:  # a side may be all batteries
        from_toml = load_scenario(toml_of(sequel(scenario, fleets)).encode(), "survivors.toml")
        assert load_scenario(as_workbook(fleets), "survivors.xlsx").sides == from_toml.sides
        assert (from_toml.tables, from_toml.options) == (scenario.tables, scenario.options)
        assert {ship.damage for ship in from_toml.entry_of.values()} == {0.25}


def test_a_prize_takes_her_captors_flag_and_is_retaken_if_he_has_gone():
    scenario = built_in("three-a-side")
    (prize, *_), (captor, *_) = map(scenario.ships_of, scenario.side_names)
    ships = [s._replace(fate="struck") if s.name == prize else s for s in _rehearsal(scenario).standings()]
    taken = scenario_from(sequel(scenario, survivors(scenario, ships))).entry_of[prize]
    assert (taken.nation, taken.built) == (scenario.entry_of[captor].nation, scenario.entry_of[prize].nation)
    fled = [s._replace(fate="withdrawn") if s.side == scenario.side_of[captor] else s for s in ships]
    assert scenario_from(sequel(scenario, survivors(scenario, fled))).side_of == scenario.side_of


async def test_names_stay_text_and_the_files_open_as_they_are_or_edited(club):
    names = ["=1+1", "007", "@Sum", "1-2"]
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, file=sparring(Red=names, Blue=["Badger"]))
    await club.env.bot.umpire.act(1, cut_short, "")
    await club.wait()
    _, files = await fight_on(club, club.bob)
    book = load_workbook(BytesIO(files["survivors.xlsx"]))
    assert [(cell.value, cell.data_type) for cell in book.active["B"][1:5]] == [(name, "s") for name in names]
    assert load_scenario(files["survivors.toml"], "survivors.toml").ships_of("Red") == names
    book.active["C2"] = 0.3
    book.save(edited := BytesIO())
    second = read_scenario(edited.getvalue(), "survivors.xlsx").scenario
    assert second.ships_of("Red") == names and second.entry_of["=1+1"].damage == 0.3


async def test_another_player_gets_none_of_a_private_uploads_secrets_and_can_open_the_sequel(club):
    name, text = sparring()
    secret = text.replace(b'name = "Red"', b'name = "Red"\nbriefing = "Make for Toulon"')
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, file=(name, secret))
    await club.env.bot.umpire.act(1, cut_short, "")
    await club.wait()
    answer, files = await fight_on(club, club.bob)
    cells = list(load_workbook(BytesIO(files["survivors.xlsx"])).active.values)
    assert "Alert" in str(cells) and "Toulon" not in f"{text_of(answer)}{cells}{files['survivors.toml']}"
    assert "Sparring, continued** is open" in text_of(await club.press(club.bob, answer, "Open it as it is"))
    assert "Toulon" not in (await club.env.bot.umpire.load(2)).stored.scenario


async def test_the_winner_of_a_duel_takes_his_prize_into_another_scenario(club):
    await club.open()
    await club.press(club.bob, (await club.slash(club.bob, "game resign")).response, "Resign")
    answer, files = await fight_on(club, club.alice)
    assert "having taken Halcyon" in text_of(answer) and "Add an enemy" in text_of(answer)
    assert not labels(answer)
    other = tomllib.loads(as_toml(built_in("twin-frigates")))
    other["sides"][0] = tomllib.loads(files["survivors.toml"].decode())["sides"][0]
    other["sides"][1] |= {"name": "France"}
    other["sides"][1]["ships"][0]["at"] = [500, 0]
    assert "is open" in await club.says(club.alice, "game new", file=("next.toml", toml_of(other).encode()))
