"""Choosing night or fog, and what a seat is told that the channel is not."""

import json

import pytest

from rules.scenario.catalogue import FIRST_GAMES
from tests.bot.cli.terminal import weathergage
from tests.bot.club import DUEL, sparring, text_of


async def kind_of(club, game=1):
    return (await club.env.bot.umpire.load(game)).scenario.visibility.kind


@pytest.mark.parametrize("scenario", FIRST_GAMES.values())
async def test_any_scenario_opens_at_night_with_no_ship_on_its_chart(club, scenario):
    await club.slash(club.alice, "game new", scenario=scenario, visibility="night")
    (lobby,) = club.posts()
    assert await kind_of(club) == "night" and "night" in lobby.content and "upload" not in lobby.content
    assert b"hulls=()" in club.content(lobby.attachments[0])


async def test_an_upload_played_in_fog_is_kept_as_it_came(club):
    said = await club.says(club.alice, "game new", file=sparring(), visibility="fog")
    assert await kind_of(club) == "fog" and "secrets" not in said


async def test_a_challenge_and_a_league_say_that_they_are_in_the_dark(club):
    await club.slash(club.alice, "league new", name="Winter", scenario=DUEL, visibility="night")
    assert club.posted(" at night (deadline")
    await club.slash(club.alice, "club challenge", visibility="fog")
    await club.press(club.bob, club.posted(" in fog (deadline")[0], "Accept")
    assert await kind_of(club) == "fog"


async def test_practice_can_be_in_fog(club):
    await club.press(club.alice, (await club.slash(club.alice, "game scenarios")).response, "Practise in fog")
    assert await kind_of(club) == "fog"


def test_a_game_at_a_terminal_can_be_at_night(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chart.animate", lambda frames: b"")
    assert weathergage("play", DUEL, "--visibility", "night", "--out", tmp_path, typed="quit").code == 0
    assert json.loads((tmp_path / "game.json").read_text())["scenario"]["visibility"]["kind"] == "night"


def brigs(more="", badger=""):
    name, text = sparring(Red=["Alert"], Blue=["Badger", "Beagle"])
    return name, text.replace(b'"Badger"', f'"Badger"\n{badger}'.encode()) + f"\n{more}".encode()


async def test_a_player_is_told_what_his_side_witnessed_and_the_referee_is_not(club):
    rita = club.member("rita")
    # They are contacts to each other, and so the channel sees none of them.
    file = brigs('[visibility]\nkind = "fog"\nrange = 50')
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, referee=rita, file=file)
    await club.turn()
    for who, told in ((club.alice, True), (rita, False)):
        working = await club.press(who, club.reports()[-1], "Working")
        history = (await club.slash(who, "game history")).response
        assert ("Alert" in text_of(working)) == told
        assert (b"Hull(" in club.content(history.attachments[0])) == told
    assert "Alert" in text_of(await club.dm(club.alice, "working"))


async def test_by_day_a_turn_does_not_wait_for_a_ship_that_has_not_arrived(club):
    carol = club.member("carol")
    await club.slash(club.alice, "game new", file=brigs(badger="arrives = 2"))
    for who, side, ship in (
        (club.alice, "Red", "Alert"),
        (club.bob, "Blue", "Beagle"),
        (carol, "Blue", "Badger"),
    ):
        await club.slash(who, "game join", side=side, ship=ship)
    await club.slash(club.alice, "game start")
    assert "arrives in turn 2" in club.dms(carol)[-1].content
    assert "has arrived yet" in text_of(await club.dm(carol, "ready"))
    await club.turn()
    assert club.dms(carol)[-1].content.startswith("**Turn 2**")
    await club.press(club.alice, (await club.slash(club.alice, "game resign")).response, "Resign")
    assert club.posted("Badger arrived on turn 2")
