"""Discord as it really behaves, where that is not as one would guess."""

import discord
import pytest

from tests.process.duel import Duel, open_duel
from tests.process.fake_app import App
from tests.process.fake_discord import until
from tests.process.payloads import components, text_of


@pytest.mark.parametrize(("status", "code"), [(403, 40333), (403, 0), (400, 40004)])
async def test_a_passing_refusal_pauses_nothing_and_closes_no_dms(bot, fake, duel, status, code):
    await duel.dm(duel.alice, "ready")
    await duel.settle()
    refusal = fake.fail("/channels/", status, code=code)
    await duel.says(duel.bob, "orders", text="ready")
    await until(lambda: refusal.hits >= 6)
    fake.faults.clear()
    bot.skip(301)
    await until(duel.reports)
    await duel.settle()
    assert bot.rows("SELECT status FROM games UNION ALL SELECT max(dm_closed) FROM players") == [
        ("running",),
        (0,),
    ]
    assert all(duel.told(user, "Turn 2") for user in (duel.alice, duel.bob))


@pytest.mark.parametrize("code", [400001, 50013])
async def test_where_uploads_are_refused_the_words_go(bot, fake, duel, code):
    fake.uploads_refused = code
    await duel.play_turn()
    assert duel.reports() == [1]
    assert not fake.posts(duel.channel)[-1]["attachments"]
    assert "`port 1`" in await duel.says(duel.alice, "orders", text="port 1")
    assert "would not take the file" in await duel.says(duel.alice, "game record")
    assert "wind" in (await duel.says(duel.alice, "wind show")).lower()
    assert bot.rows("SELECT status FROM games") == [("running",)]


async def test_a_game_is_neither_offered_nor_opened_in_a_dm_nor_moved_to_a_forum(bot, fake):
    await bot.start()
    app = App(fake, fake.new_id())
    in_server = app.commands(in_dm=False)
    assert {"game", "referee"} <= in_server.keys() - app.commands(in_dm=True).keys()
    stale = await fake.slash(app.user, fake.dm_channel(app.user), "game new", scenario="enterprise-halcyon")
    assert "needs a server's channel" in await stale.answer()

    move = next(one for one in in_server["referee"]["options"] if one["name"] == "move")
    kinds = {discord.ChannelType(kind).name for kind in move["options"][0]["channel_types"]}
    assert kinds >= {"text", "public_thread", "private_thread"}
    assert not kinds & {"category", "forum", "media"}


async def test_labels_that_the_app_sends_are_taken_as_their_values(bot, fake):
    await bot.start()
    duel = Duel(bot)
    app = App(fake, duel.referee)
    label = next(one for one in await app.labels(duel.channel, "game new", "scenario") if "Halcyon" in one)
    assert "is open" in await duel.says(app.user, "game new", scenario=label)
    ship = next(one for one in await app.labels(duel.channel, "game join", "ship") if "Britain" in one)
    await duel.says(duel.bob, "game join", side="Britain", ship=ship)
    assert bot.rows("SELECT user_id FROM seats") == [(duel.bob,)]
    elsewhere = fake.new_id()
    (game,) = await app.labels(elsewhere, "referee move", "game")
    assert "is now in" in await (await fake.slash(app.user, elsewhere, "referee move", game=game)).answer()


async def test_a_private_thread_is_told_to_add_the_bot_and_then_plays(bot, fake):
    await bot.start()
    duel = Duel(bot)
    fake.private_threads.add(duel.channel)
    assert "@mention me" in await duel.says(duel.referee, "game new", scenario="enterprise-halcyon")
    await until(lambda: duel.told(duel.referee, "@mention me"))
    fake.private_threads.clear()
    await duel.says(duel.alice, "game join", side="United States")
    await duel.says(duel.bob, "game join", side="Britain")
    await duel.says(duel.referee, "game start")
    await until(lambda: duel.posted("**Turn 1"))


async def test_the_board_stays_true_in_a_thread_that_was_archived(fake, duel):
    board = fake.posts(duel.channel)[-1]
    fake.archived.add(duel.channel)
    await duel.dm(duel.alice, "ready")
    await duel.settle()
    assert f"Ready: <@{duel.alice}>" in text_of(board)
    assert len(duel.posted("reopened")) == 1


async def test_no_player_shows_as_an_unknown_user(fake, duel):
    await duel.play_turn()
    await duel.dm(duel.alice, "ready")
    await duel.says(duel.referee, "referee extend")
    await duel.says(duel.bob, "game draw")
    await duel.settle()
    posts = fake.posts(duel.channel)
    assert sum("<@" in text_of(post) for post in posts) >= 3
    reader = App(fake, fake.new_id())
    await until(
        lambda: not any(map(reader.strangers_in, posts))
    )  # an edit allows those who were not to be pinged


async def test_a_form_can_be_opened_again_after_a_typo(bot, fake):
    await bot.start()
    duel = await open_duel(bot, "cruiser-duel")
    app, briefing = App(fake, duel.alice), fake.dms(duel.alice)[-1]
    options = [option for part in components(briefing) for option in part.get("options", ())]
    course = next(one for one in options if "course…" in one["label"].lower())
    picked = await app.choose(briefing, course["value"])
    await picked.answer()
    button = next(part["label"] for part in components(picked.original) if "Fill in" in part.get("label", ""))
    await (await app.fill_in(picked.original, button, "9o")).answer()
    assert duel.saved() == []
    await (await app.fill_in(picked.original, button, "90")).answer()
    assert ["90" in order for order in duel.saved()] == [True]


async def test_a_dm_refused_as_too_fast_is_not_carried_out_after_a_kill(bot, fake, duel):
    await bot.kill()
    bot.prelude = "from bot.sharing import throttle; throttle.BURST, throttle.PER_SECOND = 2, 0.001"
    await bot.start()
    await duel.dm(duel.alice, "steady")
    for text in ("port 1", "port 2", "starboard 2", "ready"):
        await fake.dm(duel.alice, text)
    await until(lambda: duel.told(duel.alice, "was not taken"))
    await bot.kill()
    await bot.start()
    assert "`port 1`" in await duel.says(duel.alice, "orders")
    assert (duel.saved(), bot.rows("SELECT max(ready) FROM seats")) == (["port 1"], [(0,)])
