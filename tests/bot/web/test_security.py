"""Who is let in to a club's chart, and what is refused."""

import asyncio
import gzip
import json
import logging
from datetime import timedelta
from unittest.mock import patch

import pytest

from bot.sharing import throttle
from bot.web import guard, site
from storage import passes
from tests.bot.chat.test_privacy import on_disk, traces
from tests.bot.club import sparring, text_of
from tests.bot.web.visiting import club_with_chart

PAGES = ("state", "picture", "wait", "")


@pytest.fixture
async def club(tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "aiohttp")
    async with club_with_chart(tmp_path / "club.sqlite3", "https://chart.example.org") as opened:
        await opened.spar(deadline="none")
        yield opened
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


async def is_shut_out(client):
    answers = [await client.get(page) for page in PAGES]
    answers.append(await client.ask("POST", "orders", json={"round": 1, "text": "port 1"}))
    return all(answer.status in (403, 404, 405) and b"Alert" not in answer.body for answer in answers)


async def test_a_link_is_spent_by_one_post_and_not_by_looking(club):
    link, first, second = await club.web.link_for(club.alice), club.web.stranger(), club.web.stranger()
    assert link.startswith("https://chart.example.org/game/1/enter#")
    for method in ("GET", "HEAD"):
        preview = await first.ask(method, "/game/1/enter")
        assert preview.status == 200 and not first.cookie
    answers = await asyncio.gather(first.enter(link), second.enter(link))
    assert sorted(answer.status for answer in answers) == [204, 403]
    won, lost = (first, second) if first.cookie else (second, first)
    assert (await won.get("state")).json["side"] == "Red" and await is_shut_out(lost)
    cookie = min(answers).headers["Set-Cookie"]
    assert all(part in cookie for part in ("HttpOnly", "Secure", "SameSite=Lax", "Path=/game/1/"))


async def test_links_and_cookies_lapse_and_are_deleted(club):
    link, alice = await club.web.link_for(club.alice), await club.web.player(club.alice)
    club.clock.now += timedelta(minutes=10)
    assert b"too old" in (await club.web.stranger().enter(link)).body
    assert (await alice.get("state")).status == 200
    club.clock.now += timedelta(days=30)
    assert await is_shut_out(alice)
    await club.wait()
    assert not club.rows("SELECT * FROM passes")


async def test_no_token_is_stored_logged_or_posted(club, caplog):
    link, alice = await club.web.link_for(club.alice), await club.web.player(club.alice)
    onlooker = club.web.onlooker()
    await alice.order("port 1")
    assert (await onlooker.get("state")).status == 200
    others = " ".join(map(text_of, (*club.posts(), *club.dms(club.bob))))
    for token in (link.partition("#")[2], alice.cookie.partition("=")[2]):
        assert len(token) == 64 and token not in caplog.text + others
        assert token.encode() not in on_disk(club) and bytes.fromhex(token) not in on_disk(club)
    assert onlooker.path not in caplog.text


async def test_a_token_is_good_only_as_what_it_was_given_for(club):
    deck = club.guild.create_text_channel("deck")
    alice, link = await club.web.player(club.alice), await club.web.link_for(club.alice)
    await club.open(channel=deck)
    token, other = link.partition("#")[2], club.web.stranger("/game/1/")
    assert (await other.ask("POST", "/game/2/enter", data=token)).status == 403
    assert (await other.ask("POST", "enter", data=alice.cookie.partition("=")[2])).status == 403
    other.cookie = f"chart={token}"
    assert await is_shut_out(other)
    assert (await alice.get("state", seat=2)).json["side"] == "Red"
    await alice.order("port 1", seat=2)
    assert club.saved() == [("Alert", "now", "port 1")]
    for game in (2, 3, 10**30):
        alice.path = f"/game/{game}/"
        assert await is_shut_out(alice)


async def test_only_the_newest_passes_are_kept(club):
    first, *others = [await club.web.player(club.alice) for _ in range(passes.MOST_HELD + 1)]
    assert await is_shut_out(first) and (await others[0].get("state")).status == 200


@pytest.mark.parametrize("how", ["leaves", "is replaced", "leaves the server", "is forgotten"])
async def test_a_player_who_loses_his_seat_sees_no_more(club, how):
    bob, unspent = await club.web.player(club.bob), await club.web.link_for(club.bob)
    briefing, stamp = club.dms(club.bob)[-1], (await bob.get("state")).json["stamp"]
    waiting = asyncio.create_task(bob.get("wait", stamp=stamp))
    if how == "leaves":
        await club.slash(club.bob, "game leave")
    elif how == "is replaced":
        carol = club.member("carol")
        await club.slash(club.alice, "referee substitute", ship="Badger", newcomer=carol)
        request = club.posts()[-1]
        for who in (carol, club.bob):
            await club.press(who, request, "Agree")
    elif how == "leaves the server":
        club.guild.remove_member(club.bob)
        club.clock.now += timedelta(minutes=10)
    else:
        notice = (await club.slash(club.bob, "privacy")).response
        copy = club.content((await club.press(club.bob, notice, "Give me a copy")).response.attachments[0])
        assert "Open chart" in text_of(notice) and len(json.loads(copy)["chart_passes"]) == 2
        await club.press(
            club.bob, (await club.press(club.bob, notice, "Forget me")).response, "Yes, forget me"
        )
        assert not traces(club, club.bob)
    assert await is_shut_out(bob) and (await waiting).status == 403
    assert (await bob.enter(unspent)).status == 403
    assert "no seat" in text_of(await club.press(club.bob, briefing, "Open chart"))


async def test_an_onlooker_needs_the_channels_link_and_can_only_look(club):
    alice, onlooker = await club.web.player(club.alice), club.web.onlooker()
    before = (await onlooker.get("state")).body
    await alice.order("port 2")
    onlooker.cookie = alice.cookie  # as when a player puts the game on the club's screen
    assert (await onlooker.get("state", seat=1)).body == before and json.loads(before)["side"] is None
    assert (await onlooker.ask("POST", "orders", json={"round": 1, "text": "ready"})).status in (404, 405)
    await club.open(channel=club.guild.create_text_channel("deck"))
    for path in ("/game/1/", "/watch/1-0/", onlooker.path.replace("/1-", "/2-"), f"/watch/{10**30}-0/"):
        assert await is_shut_out(club.web.stranger(path))
    for path in ("/games", "/opening", "/static/", "/static/%2e%2e/guard.py"):
        assert (await onlooker.get(path)).status in (403, 404)


async def test_another_site_or_name_is_refused(club):
    alice, tap = await club.web.player(club.alice), {"round": 1, "text": "port 1"}
    for origin in ("https://other.example.org", "http://chart.example.org", "null", ""):
        assert (await alice.ask("POST", "orders", {"Origin": origin}, json=tap)).status == 403
    assert (await alice.ask("GET", "state", {"Origin": "https://other.example.org"})).status == 403
    for path in ("state", "/static/page.css"):
        assert (await alice.ask("GET", path, {"Host": "other.example.org"})).status == 421
    assert not club.saved()


async def test_every_answer_has_the_policy_and_no_secret_is_cached(club):
    alice = await club.web.player(club.alice)
    for path in ("", "state", "enter", "/", "/nowhere", "/game/2/", "/static/game.js"):
        headers = (await alice.get(path)).headers
        policy = headers["Content-Security-Policy"]
        assert (
            "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["Cache-Control"] == ("no-cache" if "static" in path else "no-store")


async def test_what_is_too_long_or_unreadable_is_refused_and_loses_nothing(club):
    alice = await club.web.player(club.alice)
    await alice.order("port 1")
    assert (await alice.order("steady, " * 501)).json["refused"]
    assert (await alice.order("x" * guard.LARGEST_BODY)).status == 413
    packed = gzip.compress(json.dumps({"round": 1, "text": "steady"}).encode())
    assert (await alice.ask("POST", "orders", {"Content-Encoding": "gzip"}, data=packed)).status == 400
    for body in (b"", b"\xff", b"[]", b"[" * 5000, b'{"round": "soon"}', b'{"round": 1, "at": [NaN, 1]}'):
        assert (await alice.ask("POST", "orders", data=body)).status == 400
    for tap in (
        {"choice": "nonsense"},
        {"press": "wg:meant:1:1:1:" + "9" * 30},
        {"press": "wg:forget:1:1:1:"},
    ):
        assert (await alice.order(ships=["Alert"], **tap)).json["refused"]
    for query in ({"turn": "-1"}, {"turn": "9" * 30}, {"seat": "x"}):
        assert (await alice.get("state", **query)).status == 400
    assert club.saved() == [("Alert", "now", "port 1")]


async def test_orders_here_and_in_discord_share_one_limit(club, monkeypatch):
    alice, bob = await club.web.player(club.alice), await club.web.player(club.bob)
    monkeypatch.setattr(throttle, "BURST", 3)
    monkeypatch.setattr(throttle, "PER_SECOND", 0.001)
    club.env.bot.throttle.__init__()
    await club.dm(club.alice, "port 1")
    assert [(await alice.order(f"starboard {n}")).status for n in (1, 2, 3)] == [200, 200, 429]
    assert club.saved() == [("Alert", "now", "starboard 2")]
    assert 429 in [(await alice.get("state")).status for _ in range(12)]
    assert (await bob.order("port 1")).status == 200


async def test_names_and_signals_stay_text(club):
    deck, carol = club.guild.create_text_channel("deck"), club.member("carol", nick="<img src=x>")
    name, content = sparring(**{"Red<i>": ["A<u>&", "Brisk"], "Blue": ["Badger"]})
    content = content.replace(b'"Sparring"', b'"<script>1</script>"\nbriefing = "<script>2</script>"')
    await club.open(seats={"Red<i>": carol, "Blue": club.bob}, channel=deck, file=(name, content))
    page = await club.web.player(carol)
    states = [(await page.get("state")).json, (await page.order("signal: <script>3</script>")).json]
    states.append((await page.order("<script>4</script>")).json)
    marked_up = ("chart", "status", "report", "briefing", "orders", "reply")
    html = "".join(state.get(key, "") for state in states for key in marked_up)
    assert all(text in html for text in ("&lt;img src=x&gt;", "&lt;script&gt;2", "A&lt;u&gt;&amp;"))
    assert not any(tag in html for tag in ("<img", "<script", "<u>", "<i>"))


async def test_looking_does_not_ask_discord_again_and_again(club):
    alice, onlooker = await club.web.player(club.alice), club.web.onlooker()
    assert "bob" in (await alice.get("state")).json["status"]
    before = len(club.env.http_requests)
    for client in (alice, onlooker) * 3:
        await client.get("state")
    assert len(club.env.http_requests) == before


async def test_a_turn_is_played_while_a_flood_waits(club):
    alice, onlooker = await club.web.player(club.alice), club.web.onlooker()
    entered, release, at_once = asyncio.Event(), asyncio.Event(), []

    async def stuck(game, visitor, *_, **__):
        at_once.append(visitor)
        entered.set()
        await release.wait()
        return {}

    with patch("bot.web.game.GamePage._facts", lambda _, *more, **named: stuck(*more, **named)):
        flood = [asyncio.create_task(client.get("state")) for client in (alice, onlooker) * 20]
        await entered.wait()
        await club.turn()
        assert len(club.reports()) == 1 and len(at_once) <= 3
        with patch("bot.web.guard.MOST_UNDER_WAY", 3):
            assert (await onlooker.get("state")).status == 429
        release.set()
        assert {answer.status for answer in await asyncio.gather(*flood)} == {200}


async def test_connections_past_the_limit_are_closed(club, monkeypatch):
    monkeypatch.setattr(site, "MOST_CONNECTIONS", 0)
    reader, writer = await asyncio.open_connection("127.0.0.1", club.web.address.port)
    assert await asyncio.wait_for(reader.read(), 30) == b""
    writer.close()


async def test_the_script_is_compressed_and_need_not_be_fetched_twice(club):
    stranger = club.web.stranger()
    first = await stranger.get("/static/game.js")
    assert "Content-Encoding" in first.headers and b"function" in first.body
    etag = next(value for name, value in first.headers.items() if name.lower() == "etag")
    assert (await stranger.ask("GET", "/static/game.js", {"If-None-Match": etag})).status == 304
    assert (await stranger.get("/static/none.js")).status == 404
    assert (await stranger.get("/static/game.js")).body == first.body
