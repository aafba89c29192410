import signal

import pytest

from bot.umpire.model.pace import DAY
from tests.process.crashes import Trial
from tests.process.fake_discord import until


async def test_ten_kills_lose_nothing_and_double_nothing(bot):
    tally = await Trial(bot, seed=5).run(kills=10)
    assert tally["kills"] == 10
    assert tally["turns"] >= 10 and tally["leagues"] >= 1
    assert tally["orders acknowledged on a page"] and tally["runs of several turns"]


async def test_dms_sent_while_down_are_read_in_order_and_once(bot, fake, duel):
    await duel.dm(duel.bob, "ready")
    await bot.kill()
    for text in ("port 1, ready", "starboard 2"):
        await fake.dm(duel.alice, text)
    await bot.start()
    await until(duel.reports)
    working = await fake.press(duel.alice, duel.posted("**Turn 1**")[0], "Working")
    assert "2 points to starboard" in await working.answer()

    await duel.settle()
    await bot.kill()
    await bot.start()
    await duel.dm(duel.alice, "help")
    assert len(duel.told(duel.alice, "`port 1`")) == 1
    assert not duel.told(duel.alice, "Too late")
    assert duel.reports() == [1]


async def test_a_report_stored_just_before_a_kill_is_not_sent_again_though_its_nonce_has_expired(
    bot, fake, duel
):
    fake.fail(duel.posting, "lost")
    looking = fake.fail(f"GET /channels/{duel.channel}/messages$", "hold")
    await duel.get_ready()
    await until(lambda: looking.hits)
    await bot.kill()
    fake.faults.clear()
    fake.nonces.clear()
    await bot.start()
    await duel.settle()
    assert duel.reports() == [1]


@pytest.mark.parametrize("by_dm", [True, False])
async def test_an_order_from_one_who_saw_news_that_the_bot_never_recorded_is_not_late(bot, fake, duel, by_dm):
    await duel.dm(duel.alice, "steady")
    await duel.dm(duel.bob, "ready")
    await duel.settle()
    fake.fail(duel.posting, "lost")
    fake.fail("POST /channels", 503)  # so that no briefing tells of the turn
    looking = fake.fail(f"GET /channels/{duel.channel}/messages$", "hold")
    await duel.says(duel.alice, "orders", text="ready")
    await until(lambda: looking.hits)
    await bot.kill()
    assert duel.reports() == [1]

    if by_dm:
        await fake.dm(duel.alice, "port 1")
    await bot.start()
    if not by_dm:
        await fake.slash(duel.alice, duel.channel, "orders", text="port 1")
    for _ in range(5):  # time enough for her order to be judged, were it not waiting
        await (await fake.slash(fake.new_id(), fake.new_id(), "games")).answer()
    looking.release.set()
    assert await until(duel.saved) == ["port 1"]


async def test_a_missed_dm_does_not_overwrite_a_later_command(bot, fake, duel):
    await bot.kill()
    await fake.dm(duel.alice, "port 1")
    slow = fake.fail(f"GET /channels/{fake.dm_channel(duel.alice)}/messages", "hold")
    await bot.start()
    command = await fake.slash(duel.alice, duel.channel, "orders", text="starboard 2")
    await until(lambda: command.acknowledged_at)
    await duel.dm(duel.bob, "orders")  # time enough for hers to be done, were it not waiting
    slow.release.set()
    await until(lambda: command.messages and duel.told(duel.alice, "`port 1`"))
    assert duel.saved() == ["starboard 2"]


async def test_a_deadline_that_passed_while_down_is_extended_with_the_missed_orders_saved(bot, fake, duel):
    await duel.dm(duel.bob, "steady")
    await bot.kill()
    await fake.dm(duel.alice, "port 1")
    bot.skip(2 * DAY)
    await bot.start()
    await until(lambda: duel.posted("during an outage") or duel.reports())
    assert (duel.reports(), duel.saved()) == ([], ["port 1", "steady"])


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_finishes_what_is_in_hand_and_turns_away_the_rest(bot, fake, duel, how):
    acknowledging = fake.fail("POST /interactions", "hold", times=1)
    begun = await fake.slash(duel.alice, duel.channel, "orders", text="port 1")
    await until(lambda: acknowledging.hits)
    bot.process.send(how)
    await until(lambda: "stopping" in bot.output)
    assert "shutting down" in await duel.says(duel.bob, "orders", text="port 2")
    await fake.dm(duel.bob, "starboard 1")
    acknowledging.release.set()

    assert await bot.process.exit_code() == 0
    assert "`port 1`" in await begun.answer()
    assert fake.gateway.close_codes == [1000]
    assert {line.split()[2] for line in bot.output.splitlines()[2:] if line[:2] == "20"} == {"INFO"}
    assert "Traceback" not in bot.output
    assert sorted(path.name for path in bot.folder.glob("club.sqlite3-*")) == []
    assert duel.saved() == ["port 1"]
    await bot.start()
    await until(lambda: duel.saved() == ["port 1", "starboard 1"])
