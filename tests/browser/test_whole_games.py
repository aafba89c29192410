"""A whole game of each kind, by taps alone."""

import pytest

from bot.umpire.turns.ending import verdict

pytestmark = pytest.mark.parametrize("screen", ["phone", "desktop"])


async def to_the_end(player, umpire, give_orders):
    """Play until the page shows a result, and return the battle."""
    while await player.page.is_visible("#ready"):
        before = await umpire.load(player.game)
        await give_orders(before)
        await player.press("#ready")
        assert (await umpire.load(player.game)).row.round > before.row.round
    battle = (await umpire.load(player.game)).battle
    assert verdict(battle.state.outcome) in await player.reads("#result")
    assert await player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return battle


def losses(battle):
    return {ship.name: ship.loss for ship in battle.standings()}


async def test_yardarm_from_the_front_page(visit, site, umpire, screen, monkeypatch):
    monkeypatch.setattr("bot.umpire.service.umpire.new_seed", lambda: "page")
    player = await visit(site, screen)
    await player.press("#lessons button")
    player.game = int(player.page.url.split("/")[-2])
    assert "How to win" in await player.reads("#lesson")

    async def give_orders(_):
        await player.tap_ship("Halcyon")
        assert await player.reads("#toast") == "Enterprise: fire at Halcyon"
        await player.press('#choices [name="Close with Halcyon"]')
        assert "close with Halcyon" in await player.reads("#orders")

    assert losses(await to_the_end(player, umpire, give_orders))["Halcyon"] > 0


async def test_de_gre_with_placing(play, umpire, screen):
    player = await play("squadrons", screen)
    await player.tap_ship("Resolute")
    resolute, valiant = await player.ship("Resolute"), await player.ship("Valiant")
    square = resolute["x"] - valiant["x"]
    await player.tap({"x": resolute["x"] + square, "y": resolute["y"] + square})
    assert await player.reads("#toast") == "Resolute: place I4"
    await player.press("#ready")
    assert (await umpire.load(player.game)).battle.view("Red").place("Resolute") == (8, 3)

    await player.tap_ship("Resolute")
    await player.tap((await player.places(".move circle"))[-1])
    assert "ahead" in await player.reads("#toast")
    await player.press("#ready")

    async def give_orders(game):
        if not await player.page.is_visible('#fleet [name="All"]'):  # a last ship, which is always picked
            return
        if await player.page.get_attribute('#fleet [name="All"]', "aria-pressed") == "false":
            await player.press('#fleet [name="All"]')
        await player.press('#choices [name="Attack the nearest"]')
        assert await player.reads("#toast") == "All: attack nearest"

    assert any(losses(await to_the_end(player, umpire, give_orders)).values())


async def test_pratt(play, umpire, screen):
    player = await play("cruiser-duel", screen)

    async def give_orders(game):
        moves = await player.places(".move circle")
        await player.tap(moves[1 + game.turn % 2])
        assert "Vigilant: " in await player.reads("#toast")
        await player.tap_ship("Corsair")
        if await player.page.is_visible("#form"):  # out of range, so no ladder is ready made
            await player.press("#form .primary")

    assert losses(await to_the_end(player, umpire, give_orders))["Corsair"] > 0


async def test_pratt_by_eye(play, umpire, screen):
    player = await play("duel-by-eye", screen)
    widths = set()

    async def give_orders(game):
        await player.page.wait_for_function("() => document.getElementById('picture').naturalWidth")
        widths.add((await player.page.locator("#picture").bounding_box())["width"])
        if not game.battle.view("Blue").batteries("Harrier"):
            return
        await player.press('#tabs [name="Guns"]')
        await player.press("#choices button")
        if await player.page.is_visible("#form"):
            await player.press("#form .primary")
        await player.sees("#orders", "fire at Marauder")

    await to_the_end(player, umpire, give_orders)
    assert len(widths) == 1
    assert not await player.page.is_visible("#zoom")
    assert await player.page.locator("#chart *").count() == 0
