"""The hosting commands, as processes."""

import json
import os
import re
import socket
import stat
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.chat.base.advice import PERMISSIONS
from bot.cli.process_lock import LONGEST_SILENCE, has_heartbeat
from tests.process.duel import open_duel
from tests.process.fake_discord import until
from tests.process.launcher import guard
from tests.process.payloads import BOT, TOKEN

COMPOSE = (Path(__file__).parents[2] / "compose.yaml").read_text()


def is_one_plain_message(output):
    return len(output.splitlines()) == 1 and TOKEN not in output


async def test_run_prints_the_invite_link_and_asks_for_no_privileged_intent(bot, fake):
    await bot.start()
    link = parse_qs(urlsplit(re.search(r"https://discord.com/oauth2/\S+", bot.output)[0]).query)
    granted = discord.Permissions(int(link["permissions"][0]))
    assert {name for name in PERMISSIONS if getattr(granted, name)} == set(PERMISSIONS)
    assert granted.create_public_threads and granted.value.bit_count() == len(PERMISSIONS) + 1
    assert (link["client_id"], link["scope"]) == ([str(BOT)], ["bot applications.commands"])
    assert fake.gateway.identified[0]["intents"] == discord.Intents(guilds=True, dm_messages=True).value
    assert "/gateway/bot" in [request.path for request in fake.requests]  # Discord chose the shards


async def test_commands_are_registered_once_and_not_at_every_start(bot, fake):
    for _ in range(2):
        await bot.start()
        await bot.kill()
    assert [request.method for request in fake.requests].count("PUT") == 1


async def test_with_no_token_and_no_terminal_it_says_how_to_get_one_and_makes_nothing(bot):
    del bot.environment["DISCORD_TOKEN"]
    code, output = await bot.command()
    assert code == 2
    assert "Reset Token" in output
    assert str(bot.folder / ".env") in output
    assert not list(bot.folder.glob("club*"))


async def test_the_token_is_read_from_a_file_that_powershell_wrote(bot):
    del bot.environment["DISCORD_TOKEN"]
    (bot.folder / ".env").write_text(f'DISCORD_TOKEN="Bot {TOKEN}"\r\n', encoding="utf-16")
    await bot.start()
    assert bot.fake.gateway.identified[0]["token"] == TOKEN


async def test_a_rejected_token_gets_one_plain_message_and_one_try(bot, fake):
    bot.environment["DISCORD_TOKEN"] = "not.the.token"
    code, output = await bot.command("run")
    assert (code, len(fake.requests)) == (2, 1)
    assert is_one_plain_message(output)
    assert "rejects the token" in output
    assert "not.the.token" not in output


async def test_under_compose_a_rejected_token_is_held_unhealthy_and_not_tried_again(bot, fake):
    bot.environment["DISCORD_TOKEN"] = "not.the.token"
    process = bot.launch(*json.loads(re.search(r"command: (.*)", COMPOSE)[1]))
    await until(lambda: "will not be tried again" in process.output)
    assert (await bot.command("health"))[0] == 1
    assert not process.ended
    assert (await process.stop(), len(fake.requests)) == (2, 1)


SPY_ON_CERTIFICATES = """
import aiohttp
made = aiohttp.TCPConnector
aiohttp.TCPConnector = lambda **how: print("verified by", type(how.get("ssl")).__module__) or made(**how)
"""


async def test_discord_is_verified_by_the_systems_certificates(bot):
    bot.prelude = SPY_ON_CERTIFICATES
    bot.environment["DISCORD_TOKEN"] = "not.the.token"
    for command in ("run", "doctor"):
        assert re.findall(r"verified by (\w+)", (await bot.command(command))[1]) == ["truststore"]


async def test_the_privacy_policy_is_asked_for_and_then_linked(bot, fake):
    assert "Privacy Policy URL" in (await bot.command("doctor"))[1]
    link = fake.application["privacy_policy_url"] = "https://example.invalid/privacy"
    assert link in (await bot.command("doctor"))[1]
    await bot.start()
    assert link in await (await fake.slash(fake.new_id(), fake.new_id(), "privacy")).answer()


async def test_a_token_that_is_reset_while_running_stops_the_bot_plainly(bot, fake):
    await bot.start()
    fake.gateway.token_reset = True
    await fake.gateway.drop()
    assert await bot.process.exit_code() == 2
    assert "rejects the token" in bot.output.splitlines()[-1]
    assert "Traceback" not in bot.output


@pytest.mark.parametrize("how", ["reset", 503, "no server"])
async def test_an_unreachable_discord_gets_one_plain_message(bot, fake, how):
    if how == "no server":
        with socket.socket() as unheard:
            unheard.bind(("127.0.0.1", 0))
            fake.port = unheard.getsockname()[1]
            code, output = await bot.command("run")
    else:
        fake.fail("GET /users/@me", how)
        code, output = await bot.command("run")
    assert code == 1
    assert is_one_plain_message(output)
    assert "Cannot reach Discord" in output


async def test_a_signal_stops_a_bot_that_is_still_waiting_to_log_in(bot, fake):
    waiting = fake.fail("GET /users/@me", "hold")
    process = bot.launch("run")
    await until(lambda: waiting.hits)
    assert await process.stop() == 0
    assert "Traceback" not in process.output


async def test_a_second_process_is_refused_by_any_name_for_the_file_until_the_first_dies(bot, fake, duel):
    (bot.folder / "link.sqlite3").symlink_to(bot.database)
    bot.environment["WEATHERGAGE_DATABASE"] = "link.sqlite3"
    code, output = await bot.command("run")
    assert code == 2
    assert is_one_plain_message(output)
    assert "already running" in output
    assert len(fake.gateway.identified) == 1
    assert "`port 1`" in await duel.dm(duel.alice, "port 1")
    await bot.kill()
    await bot.start()
    assert "`port 1`" in await duel.dm(duel.alice, "orders")


async def test_a_newer_database_stops_the_bot_with_one_plain_message(bot):
    await bot.start()
    await bot.process.stop()
    bot.change("PRAGMA user_version = 9999")
    code, output = await bot.command("run")
    assert code == 2
    assert is_one_plain_message(output)
    assert "newer Weather Gage" in output


async def test_health_follows_the_gateway(bot, fake):
    heartbeat = bot.database.with_name("club.sqlite3.alive")
    assert (await bot.command("health"))[0] == 1
    await bot.start()
    await until(heartbeat.exists)
    assert (await bot.command("health"))[0] == 0

    fake.gateway.open.clear()
    await fake.gateway.drop()
    await until(lambda: "off the gateway" in bot.output)
    await until(lambda: time.time() - heartbeat.stat().st_mtime > 1.5)  # never, if it went on beating
    os.utime(heartbeat, (0, time.time() - LONGEST_SILENCE))
    assert (await bot.command("health"))[0] == 1

    fake.gateway.open.set()
    await until(lambda: has_heartbeat(bot.database))
    await bot.process.stop()
    assert (await bot.command("health"))[0] == 1


async def test_a_backup_taken_in_play_restores_over_a_crashed_database(bot, fake, duel):
    await duel.dm(duel.alice, "port 1")
    await duel.settle()
    assert (await bot.command("backup", "monday.backup"))[0] == 0
    await duel.play_turn()
    await duel.dm(duel.alice, "starboard 2")
    code, output = await bot.command("restore", "monday.backup")
    assert code == 2
    assert "already running" in output

    await bot.kill()
    assert bot.database.with_name("club.sqlite3-wal").stat().st_size  # the trap
    assert (await bot.command("restore", "monday.backup"))[0] == 0
    await bot.start()
    await until(lambda: duel.posted("restored a backup"))
    await fake.dm(duel.alice, "help")
    await until(lambda: duel.told(duel.alice, "Orders in"))
    assert (duel.acts(), duel.saved()) == (
        ["restore"],
        ["port 1"],
    )  # the lost turns' DMs were not taken again
    await duel.play_turn()
    assert bot.rows("PRAGMA integrity_check") == [("ok",)]
    ours = [*bot.folder.glob("club.sqlite3*"), bot.folder / "monday.backup"]
    assert {path.name: oct(stat.S_IMODE(path.stat().st_mode)) for path in ours} == {
        path.name: "0o600" for path in ours
    }


async def test_doctor_asks_discord_without_disturbing_the_running_bot(bot, fake, duel):
    code, output = await bot.command("doctor")
    assert code == 0
    assert "1 game, 1 under way" in output
    assert "Discord knows it as Weather Gage" in output
    assert len(fake.gateway.identified) == 1

    fake.application["interactions_endpoint_url"] = "https://example.invalid"
    code, output = await bot.command("doctor")
    assert (code, "clear its Interactions Endpoint URL" in output) == (2, True)

    bot.environment["DISCORD_TOKEN"] = "not.the.token"
    code, output = await bot.command("doctor")
    assert (code, "rejects the token" in output) == (2, True)
    assert TOKEN not in bot.output
    assert "not.the.token" not in bot.output


LEAKY_FAULTS = """
from bot.umpire.actions import orders
from bot.umpire.turns import resolution
take, resolve = orders.take, resolution.resolve
def leak(game, *more):
    raise ValueError(game.row.seed, game.stored.orders, more)
orders.take = lambda game, seat, text, **more: (leak if "steer" in text else take)(game, seat, text, **more)
resolution.resolve = lambda game, **more: (leak if game.turn == 2 else resolve)(game, **more)
"""


async def test_the_log_holds_no_secret_at_its_most_talkative_even_of_faults(bot, fake):
    bot.environment["WEATHERGAGE_LOG_LEVEL"] = "DEBUG"
    bot.prelude = LEAKY_FAULTS
    await bot.start()
    duel = await open_duel(bot)
    fake.fail("PATCH /webhooks", "reset", times=1)
    await duel.says(duel.alice, "orders", text="starboard 2")
    await duel.play_turn()
    assert "fault" in await duel.dm(duel.bob, "steer SW")
    await duel.dm(duel.bob, "port 2")
    await duel.get_ready()
    await until(lambda: duel.posted("A fault in the bot"))
    await bot.process.stop()

    for useful in ("game 1: turn 1 resolved", "DEBUG", "game 1: cannot go on", "ValueError", "in leak"):
        assert useful in bot.output
    ((seed,),) = bot.rows("SELECT seed FROM games")
    secrets = (TOKEN, seed, "starboard 2", "steer SW", "port 2", *fake.exchanges)
    assert [secret for secret in secrets if secret in bot.output] == []


async def test_the_process_under_test_can_reach_only_its_fake(bot):
    with socket.create_server(("127.0.0.1", 0)) as bystander:
        bot.prelude = f"import socket; socket.create_connection({bystander.getsockname()})"
        code, output = await bot.command("health")
    assert code == 1
    assert "only the fake may be reached" in output
    with pytest.raises(RuntimeError, match="look-up"):
        guard(1, "socket.getaddrinfo", ("example.invalid", 443))  # the hook alone: nothing is looked up
