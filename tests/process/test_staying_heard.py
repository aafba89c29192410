"""What could leave the bot silent or deaf, or a player unaware of his turn, on the real process."""

import asyncio
import re

from bot.umpire.model.pace import DAY
from rules.scenario.catalogue import built_in
from tests.process.duel import Duel, open_duel
from tests.process.fake_discord import until
from tests.process.payloads import EPHEMERAL, LAYOUT, components, text_of

IMPATIENT = """
from bot.chat.base import members; members._WAIT = 0.05
from bot.chat.delivery import gateway; gateway.ANSWER_WAIT = 0.1
"""


async def until_health_is(code, bot):
    async with asyncio.timeout(60):
        while (await bot.command("health"))[0] != code:  # noqa: ASYNC110 - it is another process's doing
            await asyncio.sleep(0.1)


def shown_file(message):
    (item,) = message["components"][0]["items"]
    return item["media"]["attachment_id"]


async def test_giving_up_on_a_request_in_a_global_rate_limit_stops_nothing(bot, fake):
    bot.prelude = IMPATIENT
    await bot.start()
    duel = await open_duel(bot)
    bot.skip(601)  # so that the players are asked about again
    limit = fake.fail("GET /guilds/.*/members/", 429, global_wait=0.5, times=1)
    await duel.play_turn()
    assert (limit.hits, duel.reports()) == (1, [1])
    assert "`port 1`" in await duel.dm(duel.alice, "port 1")


async def test_health_fails_while_messages_are_due_and_none_goes(bot, fake, duel):
    await until_health_is(0, bot)
    hanging = fake.fail(duel.posting, "hold")
    await duel.says(duel.referee, "referee extend")
    await until(lambda: hanging.hits)
    async with asyncio.timeout(60):
        while "none has gone" not in bot.output:
            bot.skip(200)
            await asyncio.sleep(0.2)
    await until_health_is(1, bot)
    hanging.release.set()
    await until_health_is(0, bot)


async def test_an_edit_lists_the_chart_that_stays_or_the_one_that_replaces_it(fake, duel):
    board = fake.posts(duel.channel)[-1]
    chart = shown_file(board)
    await duel.dm(duel.alice, "ready")
    await duel.settle()
    assert f"Ready: <@{duel.alice}>" in text_of(board)
    assert [one["id"] for one in board["attachments"]] == [chart] == [shown_file(board)]

    pressed = await fake.press(duel.bob, fake.dms(duel.bob)[-1], "Clear")
    await pressed.answer()
    assert [one["id"] for one in pressed.original["attachments"]] == [shown_file(pressed.original)]


async def test_a_notification_says_which_game_and_what_is_wanted(fake, duel):
    fake.fail(f"POST /channels/{fake.dm_channel(duel.bob)}/", 403, code=50007)
    for turn in (1, 2):
        for user in (duel.alice, duel.bob):
            await duel.says(user, "orders", text="ready")
        await until(lambda: turn in duel.reports())  # noqa: B023
        await duel.settle()
    for message in (fake.dms(duel.alice)[-1], fake.posts(duel.channel)[-1]):
        await until(lambda: message["flags"] & LAYOUT)  # noqa: B023
        assert re.match(r".*Halcyon.*: your orders are wanted for turn 3\.\n", message["notification"])
        assert "are wanted" not in text_of(message)
        assert [one["id"] for one in message["attachments"]] == [shown_file(message)]


async def test_a_briefing_that_stays_plain_can_be_played_and_leads_to_all_its_buttons(bot, fake):
    await bot.start()
    duel = Duel(bot)
    await duel.says(duel.referee, "game new", scenario="squadrons")
    fake.fail(f"PATCH /channels/{fake.dm_channel(duel.alice)}/", 503)
    side, other = built_in("squadrons").side_names
    await duel.says(duel.alice, "game join", side=side)
    await duel.says(duel.bob, "game join", side=other)
    await duel.says(duel.referee, "game start")
    (briefing,) = await until(lambda: fake.dms(duel.alice))
    assert briefing["attachments"] and len(briefing["components"]) <= 5 and not briefing["flags"] & LAYOUT
    pressed = await fake.press(duel.alice, briefing, "More buttons")
    await pressed.answer()
    assert {"Ready", "In words"} <= {part.get("label") for part in components(pressed.original)}


async def test_dms_are_opened_at_a_pace_that_holds_up_no_channel(bot, fake):
    bot.prelude = "from bot.chat.delivery import dm_channels as dms; dms.AT_ONCE, dms.PER_SECOND = 2, 1e-3"
    await bot.start()
    duel = await open_duel(bot)  # which opens the two that may be opened at once
    waiting = """INSERT INTO outbox (game, address, private, letter, nonce)
                 WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 64)
                 SELECT 1, 1000 + i, 1, '{"text": "Ahoy"}', 'n' || i FROM n"""
    bot.change(waiting)
    fake.fail(duel.posting, 503, times=1)  # so that the report takes a tick, which finds those messages too
    await duel.get_ready()
    await until(lambda: duel.reports() and duel.told(duel.alice, "Turn 2"))
    await duel.dm(duel.alice, "port 1")
    assert sum(one.path == "/users/@me/channels" for one in fake.requests) == 2

    await bot.kill()
    bot.prelude = "from bot.chat.delivery import dm_channels as dms; dms.AT_ONCE, dms.PER_SECOND = 2, 200"
    await bot.start()
    await duel.settle()
    assert all(len(fake.dms(1000 + number)) == 1 for number in range(1, 65))


async def test_no_dm_is_opened_for_a_while_once_discord_has_complained(bot, fake, duel):
    complaint = fake.fail("POST /users/@me/channels", 400, code=40003, times=1)
    queue = """INSERT INTO outbox (game, address, private, letter, nonce)
               VALUES (1, {0}, 1, '{{"text": "Ahoy"}}', 'n{0}')"""
    bot.change(queue.format(1001))
    await until(lambda: "will be tried again" in bot.output)
    bot.change(queue.format(1002))
    refusal = fake.fail(duel.posting, 503, times=1)
    await duel.get_ready()
    await until(lambda: refusal.hits and duel.reports())  # which took a tick
    assert (complaint.hits, fake.dms(1001), fake.dms(1002)) == (1, [], [])


async def test_an_order_sent_in_time_over_a_dead_connection_is_played(bot, fake):
    bot.prelude = IMPATIENT
    await bot.start()
    duel = await open_duel(bot)
    await duel.dm(duel.bob, "steady")
    await duel.settle()
    fake.gateway.silent = True
    await fake.dm(duel.alice, "port 1")
    bot.skip(DAY + 1)
    await until(lambda: "does not answer" in bot.output or duel.reports())
    asked = fake.gateway.questions
    await until(lambda: fake.gateway.questions > asked + 1 or duel.reports())
    assert duel.acts() == []

    await fake.gateway.drop()
    await until(duel.reports)
    assert "port 1" in duel.last_entry()


async def test_a_silence_counts_towards_an_outage_from_its_start(bot, fake):
    bot.prelude = IMPATIENT
    await bot.start()
    duel = await open_duel(bot)
    await duel.dm(duel.bob, "steady")
    fake.gateway.silent = True
    bot.skip(DAY + 1)
    await until(lambda: "does not answer" in bot.output)
    bot.skip(61)
    await fake.gateway.drop()
    await until(lambda: duel.posted("during an outage") or duel.reports())
    assert duel.acts() == []


async def test_a_heartbeat_does_as_well_as_an_answer(bot, fake):
    bot.prelude = IMPATIENT
    fake.gateway.answers_questions, fake.gateway.heartbeat_interval = False, 300
    await bot.start()
    duel = await open_duel(bot)
    await duel.dm(duel.bob, "steady")
    bot.skip(DAY + 1)
    assert await until(duel.reports) == [1]


async def test_a_public_answer_is_deferred_before_its_file_is_uploaded(bot, fake):
    await bot.start()
    user, channel = fake.new_id(), fake.new_id()
    upload = fake.fail("PATCH /webhooks", "hold")
    exchange = await fake.slash(user, channel, "wind roll")
    await until(lambda: exchange.acknowledged_at)
    assert not exchange.messages
    upload.release.set()
    await exchange.answer()
    assert exchange.original["attachments"] and not exchange.original["flags"] & EPHEMERAL


async def test_too_many_edits_is_waited_out_but_holds_up_no_report(bot, fake, duel):
    board = fake.posts(duel.channel)[-1]
    fake.fail(f"PATCH /channels/{duel.channel}/", 400, code=30046, times=1)
    await duel.dm(duel.alice, "ready")
    await until(lambda: f"Ready: <@{duel.alice}>" in text_of(board))

    limit = fake.fail(f"PATCH /channels/{duel.channel}/", 400, code=30046)
    await duel.dm(duel.bob, "ready")
    await until(lambda: limit.hits and duel.acts())
    bot.skip(301)
    assert await until(duel.reports) == [1]


async def test_no_follow_up_is_tried_again_past_the_limit(fake, duel):
    limit = fake.fail("PATCH /webhooks", 400, code=40094)
    await fake.slash(duel.alice, duel.channel, "privacy")
    await until(lambda: "was not delivered" in duel.bot.output)
    assert limit.hits == 1
