"""Setting the chart up: a club's two settings, and `play --browser`."""

import asyncio
import re
import signal
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Proxy
from discord import Permissions

from bot import create_bot
from bot.cli.process_lock import mark_heartbeat
from bot.web.address import Address, read_address
from bot.web.site import ClubSite
from rules.base.errors import Refusal
from tests.bot.cli.terminal import weathergage
from tests.bot.club import labels, text_of
from tests.bot.web.visiting import Client, club_with_chart


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WEATHERGAGE_DATABASE", str(tmp_path / "club.sqlite3"))
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_settings_are_read_as_a_browser_would_write_them():
    assert read_address("", "127.0.0.1:9") is None
    assert read_address("HTTPS://Chart.Example.org:443/") == ("https://chart.example.org", "127.0.0.1", 8080)
    assert read_address("http://localhost:90", "[::1]:90") == ("http://localhost:90", "::1", 90)


@pytest.mark.parametrize(
    ("url", "listen", "words"),
    [
        ("chart.example.org", "", "such as `https://"),
        ("https://example.org/chart", "", "no path"),
        ("http://chart.example.org", "", "must begin with `https://`"),
        ("https://example.org", "8080", "an address and a port"),
        ("https://example.org", "127.0.0.1:99999", "an address and a port"),
    ],
)
def test_a_bad_setting_is_named(url, listen, words):
    with pytest.raises(Refusal, match=words):
        read_address(url, listen)


async def test_without_an_address_there_is_no_port_button_or_link(club, monkeypatch):
    monkeypatch.setenv("WEATHERGAGE_WEB_LISTEN", "127.0.0.1:9")
    assert create_bot(club.database).site is None
    await club.spar()
    assert "Open chart" not in labels(club.dms(club.alice)[-1]) and not club.posted("http")


async def test_the_onlookers_link_is_on_every_report_and_stays_the_same(tmp_path):
    async with club_with_chart(tmp_path / "club.sqlite3") as club:
        await club.spar()
        link = club.web.onlookers_link()
        await club.turn()
        await club.turn(club.alice)
        assert link in text_of(club.reports()[-1]) and "Open chart" in labels(club.dms(club.bob)[-1])


async def test_a_checkup_and_the_doctor_visit_the_address(folder):
    async with club_with_chart(folder / "club.sqlite3") as club:
        url = club.web.address.url
        manager = club.member(
            "maud", roles=[club.guild.create_role("Admirals", permissions=Permissions(manage_guild=True))]
        )
        (folder / ".env").write_text(f'WEATHERGAGE_WEB_URL="{url}/"\nWEATHERGAGE_WEB_LISTEN={url[7:]}\n')
        assert "chart in a browser: ok" in await club.says(manager, "club checkup")
        taken = await asyncio.to_thread(weathergage, "doctor", "--offline")
        assert taken.code == 2 and "Chart: Cannot listen on port" in taken.out
        mark_heartbeat(club.database, alive=True)
        with pytest.MonkeyPatch.context() as patches:
            patches.delenv("DISCORD_TOKEN")  # so that Discord is not asked
            assert f"the bot answers at {url}" in (await asyncio.to_thread(weathergage, "doctor")).out


@pytest.mark.parametrize(("status", "words"), [(200, "does not lead"), (502, "HTTP 502"), (421, "`Host`")])
async def test_an_address_that_leads_elsewhere_is_a_fault(status, words):
    async def answer(request):
        return web.Response(status=status, text="Another site")

    (app := web.Application()).router.add_get("/", answer)
    async with Proxy(app, host="127.0.0.1") as proxy:
        assert words in await ClubSite(read_address(f"http://127.0.0.1:{proxy.port}")).fault()


@asynccontextmanager
async def playing(*arguments):
    """Run `play --browser` on a free port, and give a client at the link that it prints."""
    command = (sys.executable, "-m", "bot", "play", *arguments, "--browser", "--port", "0")
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        line = (await process.stdout.readline()).decode()
        url, port, path = re.search(r"(http://127\.0\.0\.1:(\d+))(/\S*)", line).groups()
        async with aiohttp.ClientSession() as session:
            yield Client(session, Address(url, "127.0.0.1", int(port)), path)
    finally:
        process.send_signal(signal.SIGTERM)
        await process.communicate()
    assert process.returncode == 0


async def test_a_game_in_the_browser_can_be_closed_and_taken_up_again(folder):
    async with playing("enterprise-halcyon", "--side", "britain") as page:
        assert (await page.order("ready")).json["side"] == "Britain"
        await page.order("port 2")
        assert (await page.ask("GET", "state", {"Host": "other.example.org"})).status == 421
        assert (await page.ask("POST", "/games", {"Origin": "https://other.example.org"})).status == 403
        assert "already running" in (await asyncio.to_thread(weathergage, "play", "--browser")).err
    async with playing("enterprise-halcyon", "--side", "britain") as page:
        state = (await page.get("state")).json
        assert state["turn"] == 1 and "port 2" in state["orders"]
    async with playing() as front:
        assert front.path == "/" and len((await front.get("games")).json["begun"]) == 1
    assert not (folder / "club.sqlite3").exists()


def test_flags_that_cannot_be_met_are_refused(folder):
    assert "goes with --browser" in weathergage("play", "--port", "9").err
    assert "for the terminal" in weathergage("play", "--browser", "--auto").err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = weathergage("play", "--browser", "--port", taken.getsockname()[1])
    assert run.code == 2 and "already in use" in run.err and "Give --port another" in run.err
