"""Real Chromium, on the local site."""

import shutil

import pytest

from bot.umpire.service.umpire import Umpire
from bot.web import front
from bot.web.site import local_site
from rules.scenario.catalogue import built_in
from storage.database import Database
from tests.browser.player import FLAGS, SCREENS, Player


@pytest.fixture
async def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no Chromium on PATH")
    api = pytest.importorskip("playwright.async_api", reason="Playwright is needed to drive Chromium")
    async with api.async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield launched
        await launched.close()


@pytest.fixture
async def visit(browser):
    """Open an address on a phone or a desktop. Any error in the script, or breach of the policy, fails the test."""
    faults = []

    async def open_page(url, screen="desktop", **settings):
        context = await browser.new_context(**SCREENS[screen] | {"reduced_motion": "reduce"} | settings)
        context.set_default_timeout(20_000)
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        await page.goto(url)
        return Player(page, touch=screen == "phone")

    yield open_page
    assert not faults


@pytest.fixture
async def umpire(tmp_path):
    db = await Database.open(tmp_path / "local.sqlite3")
    yield Umpire(db)
    await db.close()


@pytest.fixture
async def site(umpire):
    async with local_site(umpire, port=0) as url:
        yield url


@pytest.fixture
def play(umpire, site, visit):
    """Begin a seeded game against an easy captain, and open its page."""

    async def begin(scenario, screen="desktop", **settings):
        scenario = built_in(scenario) if isinstance(scenario, str) else scenario
        game = await front.begin(umpire, scenario, None, "easy", seed="page")
        player = await visit(f"{site}/game/{game}/", screen, **settings)
        player.game = game
        await player.settled()
        return player

    return begin
