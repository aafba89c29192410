"""A club's own files: queries before a game opens, the lobby's picture, and what a server keeps."""

import json
import re
from unittest.mock import patch

from tests.bot.club import labels, text_of

FLEET = "Side,Ship,Tons,Knots,Armament,Fate\nBlue,Alder,9000,30,8 × 6 in,sold\nRed,Birke,9000,30,{},sunk\n"
ARMED, UNARMED = (("list.csv", FLEET.format(guns).encode()) for guns in ("8 × 15 cm", ""))


async def offered(club, who, channel=None):
    found = await who.autocomplete(channel or club.channel, "game new", "scenario", "blue")
    return [choice["value"] for choice in found]


async def test_a_queried_file_opens_only_on_its_owners_word_even_after_a_restart(club):
    asked = await club.slash(club.alice, "game new", file=UNARMED, deadline="2h")
    assert "Birke: unarmed" in text_of(asked)
    assert "passed over: “Fate”" in text_of(asked)
    assert labels(asked.response) == ["Go on as it stands", "Cancel"]
    assert not club.rows("SELECT id FROM games")
    await club.restart()
    await club.press(club.alice, asked.response, "Go on as it stands")
    assert club.posted("deadline: 2 hours")
    assert not club.rows("SELECT * FROM held_uploads")


async def test_a_queried_file_is_not_held_for_ever(club):
    asked = await club.slash(club.alice, "game new", file=UNARMED)
    await club.wait(days=8)
    assert "no longer waiting" in text_of(await club.press(club.alice, asked.response, "Go on as it stands"))


async def test_a_kept_scenario_is_played_again_by_name_in_its_own_server_only(club):
    assert "keeps it as `blue-v-red`" in await club.says(club.alice, "game new", file=ARMED)
    assert await offered(club, club.bob) == ["blue-v-red"]
    again = club.guild.create_text_channel("again")
    assert "is open" in await club.says(club.bob, "game new", again, scenario="Blue v Red")
    assert len(club.rows("SELECT DISTINCT scenario FROM games")) == 1
    assert (
        not {"edition", "tables"} & json.loads(club.rows("SELECT document FROM kept_scenarios")[0][0]).keys()
    )
    abroad = club.env.create_guild("Another club")
    channel, carol = abroad.create_text_channel("sea"), abroad.add_member(club.env.create_user("carol"))
    assert await offered(club, carol, channel) == []
    assert "no scenario called" in await club.says(carol, "game new", channel, scenario="blue-v-red")
    assert "keeps no scenario" in await club.says(carol, "game scenarios", channel, remove="blue-v-red")


async def test_the_uploader_may_remove_it_and_nothing_is_pushed_out(club):
    await club.slash(club.alice, "game new", file=ARMED)
    other = ("list.csv", FLEET.format("9 × 6 in").encode())
    with patch("bot.umpire.service.kept.MOST_KEPT", 1):
        assert "not kept" in await club.says(
            club.bob, "game new", club.guild.create_text_channel("b"), file=other
        )
    assert "`blue-v-red-2`" in await club.says(
        club.bob, "game new", club.guild.create_text_channel("c"), file=other
    )
    assert "Only whoever uploaded" in await club.says(club.bob, "game scenarios", remove="blue-v-red")
    await club.slash(club.alice, "game scenarios", remove="blue-v-red")
    assert await offered(club, club.bob) == ["blue-v-red-2"]


async def test_an_uploader_can_be_forgotten(club):
    await club.slash(club.alice, "game new", file=ARMED)
    await club.slash(club.alice, "game new", file=UNARMED)
    notice = (await club.slash(club.alice, "privacy")).response
    copy = json.loads(
        club.content((await club.press(club.alice, notice, "Give me a copy")).response.attachments[0])
    )
    assert len(copy["kept_scenarios"]) == len(copy["held_uploads"]) == 1
    asked = await club.press(club.alice, notice, "Forget me")
    await club.press(club.alice, asked.response, "Yes, forget me")
    assert club.rows("SELECT user_id FROM kept_scenarios UNION ALL SELECT user_id FROM held_uploads") == [
        (None,)
    ]


async def test_the_lobby_shows_the_listed_places_and_each_sides_strength(club):
    await club.slash(club.alice, "game new", file=ARMED, options="by-eye")
    await club.slash(club.bob, "game join", side="Red")
    [lobby] = club.posts()
    scene = club.content(lobby.attachments[0]).decode()
    # By eye a scene holds no true places, but the lines are still drawn abreast, as listed.
    (east, north), (enemy_east, enemy_north) = re.findall(r"Hull\(at=\((\d+), (\d+)\), heading=90", scene)
    assert east == enemy_east and int(north) < int(enemy_north)
    assert "unit=''" in scene
    assert "Blue 16,200" in lobby.content
