"""`/referee par`."""

import pytest

from bot.umpire.service import par_trial
from rules.scenario.catalogue import built_in
from rules.scenario.writing import as_toml
from tests.bot.club import text_of


@pytest.fixture(autouse=True)
def few_battles(monkeypatch):
    monkeypatch.setattr(par_trial, "MOST_BATTLES", 4)
    monkeypatch.setattr(par_trial, "FEWEST_BATTLES", 2)
    monkeypatch.setattr(par_trial, "_SPELL", 0.001)


def upload(more=""):
    text = as_toml(built_in("hornet-peacock").model_copy(update={"par": None, "title": "Ours"}))
    return "ours.toml", text.replace('name = "Britain"', f'name = "Britain"\n{more}').encode()


async def par_from(club, who, **options):
    """Every text that the answer has had, in order."""
    before = len(club.env.http_requests)
    await club.slash(who, "referee par", **options)
    await club.wait()
    edits = (one for one in list(club.env.http_requests)[before:] if one.path.endswith("@original"))
    return [one.json["content"] for one in edits]


async def test_progress_is_shown_and_the_lobby_and_later_games_use_the_par(club):
    await club.slash(club.alice, "game new", file=upload())
    first, *between, last = await par_from(club, club.alice)
    assert "0% done" in first and any("50% done" in text for text in between)
    assert "is United States by" in last and "4 battles" in last and "This lobby" in last
    par = (await club.env.bot.umpire.load(1)).scenario.par
    assert par.margin["United States"] > 50 and "Par: United States" in text_of(club.posts()[0])
    await club.restart()
    await club.slash(club.bob, "game new", club.guild.create_text_channel("deck"), scenario="ours")
    assert (await club.env.bot.umpire.load(2)).scenario.par == par


async def test_a_game_under_way_keeps_its_terms(club):
    await club.open(file=upload())
    assert "New games" in (await par_from(club, club.alice))[-1]
    assert (await club.env.bot.umpire.load(1)).scenario.par is None


async def test_who_may_ask_and_for_what(club):
    assert "Name one" in await club.says(club.alice, "referee par")
    assert "keeps no scenario" in await club.says(club.alice, "referee par", scenario="twin-frigates")
    await club.slash(club.alice, "game new", club.guild.create_text_channel("deck"), file=upload())
    assert "Only its uploader" in await club.says(club.bob, "referee par", scenario="ours")
    await club.slash(club.bob, "game new", scenario="ours")
    assert "This lobby" in (await par_from(club, club.bob))[-1]
    assert "has a par already" in await club.says(club.bob, "referee par")


async def test_a_private_upload_stays_private(club):
    await club.slash(club.alice, "game new", file=upload('briefing = "Make for Toulon"'))
    assert "has secrets" in await club.says(club.bob, "referee par")
    assert "This lobby" in (await par_from(club, club.alice))[-1]
    assert (await club.env.bot.umpire.load(1)).stored.origin == ([club.alice.id], False)


async def test_one_that_is_too_large_stops_in_the_middle_of_a_battle(club, monkeypatch):
    monkeypatch.setattr(par_trial, "MOST_SECONDS", 0.001)
    await club.slash(club.alice, "game new", file=upload())
    assert "too large" in (await par_from(club, club.alice))[-1]
    assert (await club.env.bot.umpire.load(1)).scenario.par is None
