"""Par, objectives and a side's own briefing, from the lobby to the record."""

import json

import pytest

from rules.dice.rolls import SeededDice
from rules.play.battle import Battle
from rules.pratt.display.briefing import PrattNarrator
from rules.pratt.model.events import Withdrew
from rules.record.verify import Altered, read_record, verify
from rules.scenario.catalogue import built_in
from tests.bot.club import sparring, text_of

SECRET = "Spare the brandy"
SCENARIO = f"""rules = "degre"
title = "Run for it"
wind = {{ from = "N" }}
objectives = [{{ side = "Blue", goal = "escape", ships = ["Hare"], edge = "S" }}]
par = {{ margin = {{ Red = 40 }}, harm = {{ Blue = 10 }} }}
[[sides]]
name = "Blue"
briefing = "{SECRET}"
ships = [{{ name = "Hare", class = "sloop", at = "H12", heading = "S" }}]
[[sides]]
name = "Red"
ships = [{{ name = "Hound", class = "frigate", at = "H1", heading = "S" }}]
""".encode()


async def record_of(club, who):
    return club.content((await club.slash(who, "game record")).response.attachments[0])


async def test_a_game_is_played_for_its_objective_and_its_par(club):
    await club.open(seats={"Blue": club.alice, "Red": club.bob}, file=("run.toml", SCENARIO))
    assert club.posted("Par: Red by 40") and club.posted("get Hare off by the south edge")
    assert "Par +40. Now +0.0, or +100.0 if you win." in text_of(club.dms(club.bob)[-1])
    assert SECRET in text_of(club.dms(club.alice)[-1])
    await club.turn()
    assert SECRET in text_of(await club.dm(club.alice, "details"))
    await club.dm(club.bob, "details")
    early = await record_of(club, club.bob)
    assert not any(
        SECRET in text for text in (early.decode(), *map(text_of, club.posts() + club.dms(club.bob)))
    )
    assert "The chain is whole" in list(verify(read_record(early)))[-1]

    await club.turn()
    (ending,) = club.posted("## Blue wins on objectives")
    assert "Blue wins on par" in text_of(ending) and "Hare escaped on turn 2" in text_of(ending)
    assert SECRET not in (await record_of(club, club.bob)).decode()  # it is still its uploader's secret
    whole = await record_of(club, club.alice)
    assert SECRET in whole.decode() and json.loads(whole)["hash"] == json.loads(early)["hash"]
    assert any(line.startswith("Verified") for line in verify(read_record(whole)))
    with pytest.raises(Altered, match="scenario"):
        list(verify(read_record(whole.replace(b"brandy", b"cannon"))))


async def test_a_captain_who_takes_his_seat_later_is_given_his_sides_own_briefing(club):
    await club.open(seats={"Blue": club.alice, "Red": club.bob}, file=("run.toml", SCENARIO))
    await club.turn()
    await club.slash(club.alice, "game leave")
    await club.slash(carol := club.member("carol"), "game join", side="Blue")
    assert text_of(club.dms(carol)[-1]).count(SECRET) == 1


async def test_the_ending_names_a_player_who_wins_only_on_par(club):
    odds = SCENARIO.replace(b"Red = 40 }, harm = { Blue = 10 }", b"Blue = 90 }")
    odds = odds.replace(
        b'"S" }]\n[[', b'"S" }, { name = "Stray", class = "sloop", at = "B6", heading = "W" }]\n[['
    )
    await club.open(seats={"Blue": club.alice, "Red": club.bob}, file=("run.toml", odds))
    await club.turn()
    await club.dm(club.alice, "Stray: starboard 90, ahead 2")
    await club.turn()
    assert f"goes to {club.alice.mention}. On par it goes to {club.bob.mention}." in text_of(club.posts()[-1])


async def test_opening_with_other_options_says_that_the_par_is_gone(club):
    assert "no par" in await club.says(club.alice, "game new", scenario="river-plate", options="smoke")


def test_a_steamer_that_escapes_is_not_told_as_lost():
    view = Battle.start(built_in("convoy-action"), SeededDice("s")).view()
    ship = view.scenario.objectives[0].ships[0]
    for how, lost in (("escape", False), ("edge", True)):
        assert bool(PrattNarrator(view.but(events=(Withdrew(ship=ship, how=how),)), ()).losses()) == lost


async def test_a_side_with_a_plural_name_takes_a_plural_verb(club):
    await club.open(
        seats={"Allies": club.alice, "Axis": club.bob}, file=sparring(Allies=["Alert"], Axis=["Badger"])
    )
    await club.press(club.bob, (await club.slash(club.bob, "game resign")).response, "Resign")
    assert club.posted("## Allies win by resignation")
