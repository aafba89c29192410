"""What a host can find out for himself: `/club checkup` and the version."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.process.duel import Duel
from tests.process.fake_app import App
from tests.process.payloads import TOKEN, text_channel

PROJECT = Path(__file__).parents[2] / "pyproject.toml"


@pytest.fixture
async def host(bot, fake):
    duel = Duel(bot)
    fake.managers.add(duel.referee)
    fake.gateway.guild["channels"].append(text_channel(duel.channel))
    await bot.start()
    return duel


async def test_a_checkup_does_everything_and_leaves_nothing(fake, host):
    assert "Manage Server" in await host.says(host.alice, "club checkup")
    exchange = await fake.slash(host.referee, host.channel, "club checkup")
    words = await exchange.answer()
    assert (
        "all is well so far" in words and words.count(": ok") == 12 and "closed my empty test thread" in words
    )
    assert not any(fake.messages.values())
    assert [one["thread_metadata"]["archived"] for one in fake.gateway.guild["threads"]] == [True]

    app = App(fake, host.referee)
    for step in (
        lambda message: fake.press(app.user, message, "Test the button"),
        lambda message: app.choose(message, "chosen"),
        lambda message: app.fill_in(message, "Test the form", "ahoy"),
    ):
        exchange = await step(exchange.original)
        words = await exchange.answer()
    assert "everything that was tried here works" in words and words.count(": ok") == 15
    assert "Weather Gage 0." in words and TOKEN not in words and not re.search(r"\d{10}", words)


@pytest.mark.parametrize(
    ("route", "code", "step", "advice"),
    [
        ("POST /channels/{channel}/messages", 50013, "message", "give my role Send Messages"),
        ("POST /channels/{channel}/messages", 200000, "message", "AutoMod"),
        ("PATCH /channels/{channel}/messages", 50035, "edit", "bug report"),
        ("GET /channels/{channel}/messages$", 50013, "history", "Read Message History"),
        ("POST /channels/{channel}/threads", 50013, "thread", "Create Public Threads"),
        ("POST /channels/{dm}/messages", 50007, "DM", "Privacy Settings"),
        ("DELETE /channels/{channel}/messages", 50013, "clearing up", "by hand"),
    ],
)
async def test_a_checkup_says_what_failed_and_how_to_mend_it(fake, host, route, code, step, advice):
    fake.fail(route.format(channel=host.channel, dm=fake.dm_channel(host.referee)), 403, code=code)
    words = await host.says(host.referee, "club checkup")
    assert f"{step}: FAILED (Discord's code {code}, HTTP 403)" in words and advice in words
    assert "needs mending" in words and "gateway: ok" in words
    assert any(fake.messages.values()) == (step == "clearing up")


async def test_the_version_is_the_same_everywhere(bot):
    _, version = await bot.command("--version")
    assert version == f"Weather Gage {tomllib.loads(PROJECT.read_text())['project']['version']}\n"
    assert (await bot.command("doctor", "--offline"))[1].startswith(version)
    await bot.start()
    assert version.strip() in bot.process.output
