"""What was made or seen between a backup and its restore has no power over what comes after."""

import copy
import json
import re
import shutil
from pathlib import Path

import pytest

from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import ending, resolution
from rules.dice.rolls import commitment
from storage.database import Database
from tests.process.duel import Duel, open_duel
from tests.process.fake_discord import until
from tests.process.payloads import text_channel, text_of
from tests.released import FIXTURES, REPLAYS, record_of, verdict

SCENARIO = "enterprise-halcyon"


async def back_up(duel):
    await duel.settle()
    assert (await duel.bot.command("backup", "monday.backup"))[0] == 0


async def restore(bot, *, database_lost=False):
    await bot.kill()
    for file in list(bot.folder.glob("club.sqlite3*")) if database_lost else ():
        file.unlink()
    code, output = await bot.command("restore", "monday.backup")
    assert code == 0, output
    assert (await bot.command("backup", "tuesday.backup"))[0] == 0  # which checks the database's integrity
    await bot.start()
    return output


async def newest(duel, words):
    """As it looks now, since its buttons may be taken off later."""
    await duel.settle()
    return copy.deepcopy((await until(lambda: duel.posted(words)))[-1])


async def press(fake, user, message, label):
    return await (await fake.press(user, message, label)).answer()


async def resign(duel):
    asking = await duel.fake.slash(duel.bob, duel.channel, "game resign")
    await asking.answer()
    await press(duel.fake, duel.bob, asking.messages[0], "Resign")


@pytest.fixture
async def club(bot, fake):
    """A text channel with nothing in it yet."""
    club = Duel(bot)
    fake.gateway.guild["channels"].append(text_channel(club.channel))
    await bot.start()
    return club


def threads(fake):
    return [int(one["id"]) for one in fake.gateway.guild["threads"]]


@pytest.mark.parametrize("database_lost", [False, True])
async def test_old_buttons_and_threads_reach_nothing_new(bot, fake, club, database_lost):
    async def make_one_of_each():
        await club.says(club.alice, "league new", name="Cup", scenario=SCENARIO)
        await club.says(club.alice, "club challenge")
        await club.says(club.alice, "game new", scenario=SCENARIO)
        return [
            await newest(club, words) for words in ("open for entries", "challenges anyone", "no captain yet")
        ]

    await back_up(club)
    for _ in range(2):  # the second restore is of the same backup
        league, challenge, lobby = await make_one_of_each()
        assert "accepted" in await press(fake, club.bob, challenge, "Accept")
        old_threads = threads(fake)
        await restore(bot, database_lost=database_lost)
        _, fresh, _ = await make_one_of_each()

        assert "no longer open" in await press(fake, club.bob, challenge, "Accept")
        assert "no longer exists" in await press(fake, club.bob, league, "Join")
        assert "no longer exists" in await press(fake, club.bob, lobby, "Join Britain")
        assert not bot.rows("SELECT 1 FROM entrants UNION SELECT 1 FROM seats")
        await press(fake, club.bob, fresh, "Accept")
        ((place,),) = bot.rows("SELECT place FROM fixtures")
        assert place in threads(fake) and place not in old_threads
        await restore(bot)


async def test_a_challenge_in_the_backup_stands_but_not_its_undone_thread(bot, fake, club):
    await club.says(club.alice, "club challenge")
    challenge = await newest(club, "challenges anyone")
    await back_up(club)
    await press(fake, club.bob, challenge, "Accept")
    (undone,) = threads(fake)
    await restore(bot)
    assert "You have accepted" in await press(fake, club.referee, challenge, "Accept")
    assert bot.rows("SELECT channel_id FROM games") == [(threads(fake)[1],)] != [(undone,)]


async def test_a_game_that_had_ended_goes_on_with_dice_that_nobody_knows(bot, fake, monkeypatch):
    await bot.start()
    duel = await open_duel(bot, "cruiser-duel")
    await duel.play_turn()
    kept_report = await newest(duel, "**Turn 1**")
    await back_up(duel)
    await duel.play_turn()
    undone_report = await newest(duel, "**Turn 2**")
    await resign(duel)
    undone_ending = await newest(duel, "The seed was")
    (shown,) = re.findall(r"The seed was `(\w+)`", text_of(undone_ending))

    assert "1 open game" in await restore(bot)
    notice = await newest(duel, "restored a backup")
    ((seed,),) = bot.rows("SELECT seed FROM games")
    assert seed != shown and commitment(seed) in text_of(notice)
    await duel.play_turn()
    assert "was undone" in await press(fake, duel.bob, undone_report, "Working")
    assert "the working" in await press(fake, duel.bob, kept_report, "Working")

    await bot.command("export", "1", "so-far.json")
    assert seed not in (bot.folder / "so-far.json").read_text()
    assert "chain is whole" in (await bot.command("verify", "so-far.json"))[1]

    await resign(duel)
    await until(lambda: duel.posted(f"The seed was `{seed}`"))
    for label in ("Play again", "Rematch"):
        assert "was undone" in await press(fake, duel.bob, undone_ending, label)
    await bot.command("export", "1", "game.json")
    code, output = await bot.command("verify", "game.json")
    assert code == 0 and "restored a backup 1 time" in output and f"Commitment {commitment(seed)}" in output

    record = json.loads((bot.folder / "game.json").read_text())
    assert [entry["act"] for entry in record["entries"]] == ["start", "turn", "restore", "turn", "resign"]
    assert record["seed"] == shown and record["entries"][3]["hidden"]["rolls"]
    manual = (Path(__file__).parents[2] / "docs/fair-dice.md").read_text()
    monkeypatch.chdir(bot.folder)
    exec(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0], {})

    record["entries"][2]["hidden"]["result"]["seed"] = shown
    (bot.folder / "forged.json").write_text(json.dumps(record))
    code, output = await bot.command("verify", "forged.json")
    assert code == 1 and "its new seed is not the one" in output


async def test_a_lobby_gets_a_new_seed_and_can_still_be_started(bot, fake, club):
    await club.says(club.alice, "game new", scenario=SCENARIO)
    await club.says(club.alice, "game join", side="United States")
    await back_up(club)
    ((old,),) = bot.rows("SELECT seed FROM games")
    await restore(bot)
    await newest(club, "restored a backup")
    lobby = await newest(club, "no captain yet")
    ((seed,),) = bot.rows("SELECT seed FROM games")
    assert seed != old and commitment(seed) in text_of(lobby)
    await press(fake, club.bob, lobby, "Join Britain")
    assert "has started" in await press(fake, club.alice, lobby, "Start")


async def test_an_unreadable_game_does_not_stop_a_restore(bot, fake, duel):
    bot.change("UPDATE entries SET state = 'spoilt'")
    await back_up(duel)
    assert "Game 1 cannot be read" in await restore(bot)


async def test_a_challenge_that_was_about_to_start_still_does(bot, fake, club):
    await club.says(club.alice, "club challenge")
    challenge = await newest(club, "challenges anyone")
    bot.change(
        """CREATE TRIGGER unannounced AFTER UPDATE OF announced ON games WHEN new.round = 0
           BEGIN UPDATE games SET announced = NULL; END"""
    )
    await press(fake, club.bob, challenge, "Accept")
    await back_up(club)
    assert bot.rows("SELECT status FROM games") == [("lobby",)]
    await restore(bot)
    await club.settle()
    bot.skip(600)
    await until(lambda: bot.rows("SELECT status FROM games") == [("running",)])


async def test_every_open_game_of_a_released_backup_is_restored_and_still_verifies(bot):
    shutil.copy(FIXTURES / "format-2/club.db", bot.folder / "monday.backup")
    code, output = await bot.command("restore", "monday.backup")
    assert code == 0 and "cannot be read" not in output, output
    assert sorted(file.name for file in bot.folder.glob("club.sqlite3*") if ".lock" not in file.name) == [
        "club.sqlite3"
    ]
    under_way = [game for (game,) in bot.rows("SELECT id FROM games WHERE status IN ('running', 'paused')")]
    assert len(under_way) > 3
    db = await Database.open(bot.database)
    try:
        umpire = Umpire(db)
        for game_id in under_way:
            await umpire.act(game_id, resolution.resolve)
            if (await umpire.load(game_id)).under_way:
                await umpire.act(game_id, ending.cut_short, "")
            record = record_of(db, await umpire.load(game_id))
            assert b'"restore"' in record and REPLAYS in verdict(record)
    finally:
        await db.close()
