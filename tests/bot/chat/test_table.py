import re
from random import Random

import pytest

from rules.dice.loose import LooseDice
from tests.bot.club import sparring, text_of


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("bot.chat.commands.dice.DICE", LooseDice(Random(3)))


def wind_in(text):
    return re.findall(r"\*\*([NESW]{1,2})\*\*", text)[-1]


async def test_a_roll_is_public_unless_asked_and_works_in_a_dm(club):
    result = await club.slash(club.alice, "roll", dice="2D6 + 3 # @everyone **boarding")
    first, second, total = map(int, re.search(r"\[(\d), (\d)\] \+ 3 = \*\*(\d+)", text_of(result)).groups())
    assert first + second + 3 == total and not result.response.ephemeral
    assert "@everyone" not in text_of(result)
    assert (await club.slash(club.alice, "roll", dice="d%", private=True)).response.ephemeral
    assert "**" in text_of(await club.alice.user.slash("roll", dice="1000d1000"))


@pytest.mark.parametrize("dice", ["1000000d1000000", "1d1!", "(" * 900 + "1" + ")" * 900, "1/0", "9" * 400])
async def test_a_bad_roll_is_refused_privately(club, dice):
    result = await club.slash(club.alice, "roll", dice=dice)
    assert result.response.ephemeral and "fault" not in text_of(result)


async def test_the_wind_is_the_channels_own_and_survives_a_restart(club):
    assert "/wind roll" in await club.says(club.alice, "wind shift")
    rolled = await club.slash(club.alice, "wind roll")
    assert "d8" in text_of(rolled) and rolled.response.attachments and not rolled.response.ephemeral
    shifted = await club.says(club.bob, "wind shift")
    await club.restart()
    assert wind_in(await club.says(club.alice, "wind show")) == wind_in(shifted)
    assert "no wind yet" in text_of(await club.alice.user.slash("wind show"))
    assert "d8" in text_of(await club.alice.user.slash("wind roll"))


async def test_the_deck_gives_each_wind_once_and_is_then_reshuffled(club):
    drawn = [await club.says(club.alice, "wind draw") for _ in range(3)]
    await club.restart()
    drawn += [await club.says(club.alice, "wind draw") for _ in range(6)]
    assert len({wind_in(text) for text in drawn[:8]}) == 8
    assert ["reshuffled" in text for text in drawn] == [False] * 8 + [True]


async def test_the_table_never_changes_a_games_wind(club):
    await club.open()
    for how in ("roll", "draw", "shift"):
        assert "is the game's" in await club.says(club.alice, f"wind {how}")
    assert wind_in(await club.says(club.member("carol"), "wind show")) == "N"


async def test_in_de_gre_shift_is_a_secret_order(club):
    await club.open("squadrons", {"Red": club.alice, "Blue": club.bob})
    assert "yet to be placed" in await club.says(club.alice, "wind show")
    await club.turn()
    wind = wind_in(await club.says(club.alice, "wind show"))
    assert (await club.slash(club.alice, "wind shift")).response.ephemeral
    assert club.saved() == [("", "now", "roll wind")]
    assert "no seat" in await club.says(club.member("carol"), "wind shift")
    assert wind_in(await club.says(club.alice, "wind show")) == wind


async def test_dispute_damage_and_points_show_their_working(club):
    dispute = await club.says(club.alice, "dispute", nearer="pistol shot", farther="Hailing Distance")
    die = re.search(r"\*\*([2-5])\*\*", dispute)
    assert ("Pistol Shot" if die[1] in "25" else "Hailing Distance") in dispute[die.end() :]
    damage = await club.says(club.alice, "damage", tons=298, crew=94, nation="GB", damage=47.57)
    assert "15 of 94" in damage and damage.count("ritical") >= 1
    assert "crew" in await club.says(club.alice, "damage", tons=298, crew=-1, nation="GB", damage=5)
    argentina = {"main_calibre": 6, "main_guns": 9, "secondary_calibre": 4, "secondary_guns": 4, "tubes": 6}
    argentina |= {"belt": 3, "turret": 2, "deck": 2, "aircraft": 2, "knots": 31, "tons": 6000}
    assert "23,034" in await club.says(club.alice, "points", **argentina)
    refused = await club.slash(club.alice, "points", tons=6000, knots=31, main_guns=9)
    assert refused.response.ephemeral and "calibre" in text_of(refused)


async def test_rules_are_looked_up_as_they_stand_in_this_game(club):
    assert "average die" in await club.says(club.alice, "rules", rule="range dispute")
    name, content = sparring()
    content += b"\n[tables.surrender.GB]\nholds_on = 37"
    await club.slash(club.alice, "game new", file=(name, content))
    assert "37" in await club.says(club.alice, "rules", rule="Y17")
    assert "G4" in await club.says(club.alice, "rules", game="degre")
