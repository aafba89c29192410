"""What the page does besides giving orders: panning, news, the past, the keyboard and a bad connection."""

from math import dist

import pytest

from bot.umpire.actions import orders
from bot.umpire.turns import resolution

DUEL = "enterprise-halcyon"


async def saved(umpire, player):
    return [(order.ship, order.spelled) for order in (await umpire.load(player.game)).stored.orders]


async def send_from_elsewhere(umpire, player, text):
    await umpire.act(player.game, lambda game: orders.take(game, game.seats[0], text))


async def spots(player):
    return [((ship := await player.ship(name))["x"], ship["y"]) for name in ("Enterprise", "Halcyon")]


async def test_fingers_pan_and_pinch_without_giving_an_order(play, umpire):
    player = await play(DUEL, "phone")
    fingers = await player.page.context.new_cdp_session(player.page)

    async def gesture(first, *rest):
        for kind, points in (("touchStart", first), *(("touchMove", one) for one in rest), ("touchEnd", [])):
            touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            await fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        await player.settled()

    before = await spots(player)
    await gesture([(200, 200)], [(200, 230)], [(200, 260)])
    panned = await spots(player)
    assert panned[0] == pytest.approx((before[0][0], before[0][1] + 60), abs=1)
    await gesture([(200, 200)], [(200, 260)], [(200, 200)])  # which ends where it began
    await gesture([(100, 300), (300, 300)], [(150, 300), (250, 300)])
    assert dist(*await spots(player)) == pytest.approx(dist(*panned) / 2, rel=0.05)
    assert await saved(umpire, player) == []

    await player.tap({"x": 200, "y": 130})
    assert (await saved(umpire, player))[0][1].startswith("go to")
    await player.press("#undo")
    assert await saved(umpire, player) == []


async def test_a_tap_on_the_sea_sends_her_to_that_place(play, umpire):
    player = await play(DUEL)
    own, enemy = await spots(player)
    await player.tap({"x": own[0] + (enemy[0] - own[0]) * 0.8, "y": own[1] + (enemy[1] - own[1]) * 0.8})
    game = await umpire.load(player.game)
    (order,) = game.recall(game.stored.orders)
    here, there = map(game.battle.view().place, ("Enterprise", "Halcyon"))
    assert dist(order.destination.at, [a + (b - a) * 0.8 for a, b in zip(here, there, strict=True)]) < 3


async def test_news_arrives_without_a_reload_and_plays_out(play, umpire):
    player = await play(DUEL, reduced_motion="no-preference")
    await send_from_elsewhere(umpire, player, "port 2")
    await player.sees("#orders", "port 2")
    await umpire.act(player.game, resolution.resolve)
    await player.page.wait_for_selector('#chart[data-stage="sailing"]')
    await player.settled()
    assert "Turn 2" in await player.reads("#status")


async def test_the_slider_shows_the_past_and_takes_no_orders_there(play, umpire):
    player = await play(DUEL)
    place = player.page.locator('.hull[data-name="Enterprise"]')
    opening = await place.get_attribute("data-at")
    await player.press("#ready")
    await player.press("#run")
    assert (await umpire.load(player.game)).turn >= 3
    assert await player.reads("#notes")  # how far it ran, and why it stopped
    await player.page.press("#slider", "Home")
    await player.sees("#when", "Opening")
    assert await place.get_attribute("data-at") == opening
    await player.tap({"x": 100, "y": 400})
    assert await saved(umpire, player) == []
    await player.page.press("#slider", "End")
    await player.page.wait_for_selector("#ready")


async def test_an_order_for_a_turn_that_has_gone_is_refused(play, umpire):
    player = await play(DUEL)

    async def after_the_turn(route):
        await umpire.act(player.game, resolution.resolve)
        await route.continue_()

    await player.page.route("**/orders", after_the_turn)
    await player.type("port 2")
    assert "Too late" in await player.reads("#toast")
    assert "Turn 2" in await player.reads("#status")
    assert await saved(umpire, player) == []
    assert await player.page.input_value("#typed") == "port 2"


@pytest.mark.parametrize("arrives", [True, False])
async def test_after_a_dropped_connection_it_says_whether_the_order_was_saved(play, umpire, arrives):
    player = await play(DUEL)

    async def drop(route):
        if arrives:
            await route.fetch()
        await route.abort()

    await player.page.route("**/orders", drop)
    await player.page.route("**/state?*", lambda route: route.abort())
    await player.type("port 2")
    assert "may not have been saved" in await player.reads("#link")
    await player.page.unroute("**/state?*")
    await player.sees("#toast", "was saved" if arrives else "was not saved")
    assert bool(await saved(umpire, player)) == arrives


async def test_a_squadron_is_commanded_by_keyboard_and_by_names_alone(play, umpire):
    player = await play("four-a-side", color_scheme="dark")
    page = player.page

    async def press(name):
        button = page.get_by_role("button", name=name).first
        for _ in range(60):
            if await button.evaluate("button => button === document.activeElement"):
                await page.keyboard.press("Enter")
                return await player.settled()
            await page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {name}")

    for name in ("Several", "Aurora", "Cygnet", "Guns, together", "Hold fire"):
        await press(name)
    assert await saved(umpire, player) == [("Aurora", "hold fire"), ("Cygnet", "hold fire")]
    assert await page.evaluate("document.activeElement.name") == "Hold fire"
    assert "Aurora" in await page.get_attribute("#chart", "aria-label")
    await press("In words")
    assert "Cygnet" in await page.get_by_role("region", name="Answer").inner_text()


async def test_a_game_is_chosen_left_taken_up_and_resigned(visit, site, umpire):
    player = await visit(site, "phone")
    for menu, value in (("#scenario", "boarders-away"), ("#level", "hard"), ("#visibility", "fog")):
        await player.page.select_option(menu, value)
    await player.page.select_option("#side", index=1)
    await player.press("#new > button")
    game = await umpire.load(1)
    assert (game.seats[0].user_id, game.seats[0].level) == (None, "hard")
    assert (game.scenario.visibility.kind, "boarding" in game.scenario.options) == ("fog", True)
    await player.type("hold fire")

    player = await visit(site, "phone")
    await player.press("#begun a")
    assert "hold fire" in await player.reads("#orders")
    await player.press('[data-say="resign"]')
    await player.press("#offers button")
    assert "by resignation" in await player.reads("#result")
