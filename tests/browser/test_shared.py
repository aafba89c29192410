"""One game, played from the page and from simulated Discord at once."""

import pytest

from tests.bot.club import text_of
from tests.bot.web.visiting import club_with_chart


@pytest.mark.parametrize("screen", ["phone", "desktop"])
async def test_a_game_is_shared_between_the_page_and_discord(visit, tmp_path, screen):
    async with club_with_chart(tmp_path / "club.sqlite3") as club:
        await club.open()
        link = await club.web.link_for(club.alice)
        preview, alice = await visit(link, screen), await visit(link, screen)
        await alice.press("button")
        await alice.sees("#status", "Waiting for alice and bob")
        assert "#" not in alice.page.url
        await preview.page.click("button")
        await preview.sees("[role=status]", "has been used")
        onlooker = await visit(club.web.onlookers_link(), screen)

        # An order given in one place shows in the other.
        await club.dm(club.alice, "starboard 1")
        await alice.sees("#orders", "starboard 1")
        await alice.tap_ship("Halcyon")
        assert "fire at Halcyon" in text_of(await club.dm(club.alice, "orders"))

        await alice.press("#ready")
        await club.wait()
        assert f"Ready: <@{club.alice.id}>" in text_of(club.posts()[-1])
        await onlooker.sees("#status", "Ready: alice")
        assert "starboard 1" not in await onlooker.reads("body")
        await club.turn(club.bob)
        for page in (alice, onlooker):
            await page.sees("#status", "Turn 2")

        # This time the page is the last to be ready, and Discord hears of the turn.
        await club.turn(club.bob)
        await alice.press("#ready")
        await alice.sees("#status", "Turn 3")
        await club.wait()
        assert len(club.reports()) == 2

        await club.slash(club.alice, "game leave")
        await alice.sees(".door", "seat")
        await club.press(club.bob, (await club.slash(club.bob, "game resign")).response, "Resign")
        await onlooker.sees("#result", "United States")
