"""An upload is shown to be one, and its secrets reach only its uploader and the side that they are for."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.umpire.service import kept
from rules.base.errors import Refusal
from rules.scenario.catalogue import built_in
from rules.scenario.writing import as_toml
from storage import kept as stored
from storage import uploads
from storage.database import Database
from tests.bot.cli.terminal import weathergage
from tests.bot.club import sparring, text_of
from tests.released import FIXTURES, REPLAYS, verdict

SECRET, REFUSED = "Lure him to the reef", "only whoever uploaded it"
AMBUSH = (
    "ambush.toml",
    sparring()[1].replace(b'name = "Red"', f'name = "Red"\nbriefing = "{SECRET}"'.encode()),
)


def altered_duel():
    scenario = built_in("duel-by-eye")
    document = scenario.document() | {"scatter": 0}
    document["tables"]["turrets"]["length"] = 0.5
    return "duel.toml", as_toml(type(scenario).model_validate(document)).encode()


@pytest.fixture
async def ambush(club):
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, file=AMBUSH)
    assert any(SECRET in text_of(one) for one in club.dms(club.alice))
    return club.guild.create_text_channel("elsewhere")


async def end(club):
    await club.press(club.bob, (await club.slash(club.bob, "game resign")).response, "Resign")
    return club.posted("The seed was")[-1]


async def record(club, who):
    return club.content((await club.slash(who, "game record")).response.attachments[0])


async def offered(club, who):
    return [one["value"] for one in await who.autocomplete(club.channel, "game new", "scenario", "sparring")]


@pytest.mark.parametrize(
    ("command", "more"),
    [("game new", {}), ("club challenge", {}), ("league new", {"name": "Cup"}), ("table load", {})],
)
async def test_only_its_uploader_opens_a_scenario_with_secrets_until_he_shares_it(
    club, ambush, command, more
):
    for name in ("sparring", "Sparring"):
        assert REFUSED in await club.says(club.bob, command, ambush, scenario=name, **more)
    assert (await offered(club, club.alice), await offered(club, club.bob)) == (["sparring"], [])
    assert "Only whoever uploaded" in await club.says(club.bob, "game scenarios", share="sparring")
    assert "is shared" in await club.says(club.alice, "game scenarios", share="sparring")
    assert REFUSED not in await club.says(club.bob, command, ambush, scenario="sparring", **more)
    assert await offered(club, club.bob) == ["sparring"]


async def test_nobody_else_takes_both_sides_of_his_lobby(club, ambush):
    await club.slash(club.alice, "game new", ambush, scenario="sparring")
    await club.slash(club.bob, "game join", ambush, side="Blue")
    assert REFUSED in await club.says(club.bob, "game join", ambush, side="Red")


async def test_only_he_plays_it_again(club, ambush):
    ending = await end(club)
    for label in ("Play again", "Rematch"):
        assert REFUSED in text_of(await club.press(club.bob, ending, label))
    await club.press(club.alice, ending, "Play again")
    await club.press(club.bob, ending, "Play again")
    assert len(club.rows("SELECT 1 FROM seats WHERE game = 2")) == 2
    assert not any(SECRET in text_of(one) for one in club.dms(club.bob) + club.posts())


async def test_a_finished_record_verifies_with_its_briefings_sealed(club, ambush, tmp_path, monkeypatch):
    await end(club)
    his, hers = await record(club, club.bob), await record(club, club.alice)
    assert SECRET.encode() in hers and SECRET.encode() not in his
    assert REPLAYS in verdict(his) and REPLAYS in verdict(hers)

    forged = json.loads(his)
    forged["scenario"]["sides"][0]["briefing"] = "Run away"
    (tmp_path / "forged.json").write_text(json.dumps(forged))
    assert weathergage("verify", tmp_path / "forged.json").code == 1

    monkeypatch.setenv("WEATHERGAGE_DATABASE", str(club.database))
    for name, flags, expected in (("plain", (), his), ("open", ("--secrets",), hers)):
        weathergage("export", 1, tmp_path / name, *flags)
        assert (tmp_path / name).read_bytes() == expected

    await club.slash(club.alice, "game scenarios", share="sparring")
    assert await record(club, club.bob) == hers


async def test_a_built_in_scenarios_briefings_are_open_at_the_end(club):
    chase = built_in("the-chase")
    await club.open("the-chase", dict(zip(chase.side_names, (club.alice, club.bob), strict=True)))
    await end(club)
    sides = json.loads(await record(club, club.bob))["scenario"]["sides"]
    assert [side["briefing"] for side in sides] == [side.briefing for side in chase.sides]


async def test_an_upload_is_described_wherever_it_can_be_joined(club):
    await club.slash(club.alice, "game new", file=altered_duel())
    place = club.guild.create_text_channel("club")
    await club.slash(club.bob, "club challenge", place, scenario="a-duel-by-eye", options="by-eye, smoke")
    await club.slash(club.bob, "league new", place, name="Cup", scenario="a-duel-by-eye")
    shown = [text_of(one) for one in club.posts() + club.posts(place)]
    shown += [await club.says(club.alice, name, place) for name in ("club games", "league join")]
    await club.slash(club.bob, "game join", side=built_in("duel-by-eye").side_names[0])
    shown += [text_of(club.posts()[0]), await club.says(club.bob, "game status")]
    assert len(shown) == 7
    for text in shown:
        assert f"**An upload** by <@{club.alice.id}>, not the built-in" in text
        assert "changes these tables: `turrets`. It sets `scatter = 0`." in text

    await club.slash(club.alice, "club challenge", place, scenario="duel-by-eye")
    assert "A duel by eye" in text_of(club.posts(place)[-1])
    assert "upload" not in text_of(club.posts(place)[-1])


async def test_an_exact_copy_does_not_make_a_built_in_scenario_private(club):
    await club.slash(club.alice, "game new", file=("chase.toml", as_toml(built_in("the-chase")).encode()))
    place = club.guild.create_text_channel("other")
    await club.slash(club.bob, "game new", place, scenario="the-chase")
    assert "upload" not in text_of(club.posts(place)[0])


async def test_secrets_that_the_last_release_kept_become_private(tmp_path):
    path = tmp_path / "club.db"
    shutil.copy(FIXTURES / "format-2/club.db", path)
    sides = {"plain": [{"name": "Red"}], "secret": [{"name": "Red"}, {"name": "Blue", "briefing": SECRET}]}
    with closing(sqlite3.connect(path)) as old, old:
        for name, listed in sides.items():
            values = name, name, json.dumps({"sides": listed})
            old.execute("INSERT INTO kept_scenarios VALUES (7, ?, ?, 'pratt', '', 8, ?)", values)
    db = await Database.open(path)
    try:
        assert {one.name: one.private for one in await db.read(stored.of_server, 7)} == {
            "plain": 0,
            "secret": 1,
        }
        with pytest.raises(Refusal, match=REFUSED):
            await kept.scenario_named(db, 7, "secret", 9)
    finally:
        await db.close()


async def test_the_last_releases_uploads_keep_their_uploader_and_their_finished_records(tmp_path):
    path = Path(shutil.copy(FIXTURES / "format-2/club.db", tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE scenarios SET document = json_set(document, '$.sides[0].briefing', ?)", (SECRET,))
        games = old.execute("SELECT id, status = 'ended' FROM games WHERE entries").fetchall()
        game, guild, referee, title = old.execute(
            """SELECT id, guild_id, referee_id, json_extract(document, '$.title')
               FROM games JOIN scenarios ON digest = scenario WHERE status != 'ended' AND referee_id AND guild_id"""
        ).fetchone()
        old.execute(
            "INSERT INTO kept_scenarios VALUES (?, 'his', ?, '', '', ?, '{}')", (guild, title, referee)
        )
    db = await Database.open(path)
    try:
        assert (await db.read(uploads.origin_of_game, game)).uploaders == [referee]
        shared = [(await db.read(uploads.origin_of_game, one)).shared for one, ended in games if ended]
        assert shared and all(shared)
    finally:
        await db.close()
