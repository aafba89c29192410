"""One member's large games, and a crowd at one deadline, as the other members meet them."""

import asyncio
import logging
import os
import threading
from datetime import timedelta
from itertools import pairwise
from unittest.mock import AsyncMock, Mock

from bot.chat.delivery.pacer import BURST, Pacer
from bot.sharing import lanes, workers
from bot.sharing.queues import FairQueue, Owner
from bot.umpire.turns import resolution
from tests.bot.chat.test_membership import lookups
from tests.bot.club import open_club, sparring, text_of


def fleet_action():
    return sparring(Red=["Alert", "Arrow"], Blue=["Badger"])


async def test_a_duel_is_reported_while_all_of_another_members_large_games_wait(club, monkeypatch):
    for module in ("bot.chat.client", "bot.umpire.service.umpire", "bot.renderer"):
        monkeypatch.setattr(f"{module}.LARGE_GAME", 2)
    hog, rooms = club.member("hog"), [club.guild.create_text_channel(f"room-{n}") for n in range(3)]
    for room in rooms:
        await club.open(seats={"Red": hog, "Blue": None}, channel=room, file=fleet_action(), deadline="1h")
        await club.slash(hog, "orders", room, text="all: port 1")
    await club.spar(deadline="2h")
    await club.dm(club.alice, "port 1")
    gate, begun, resolve = threading.Event(), [], resolution.resolve

    def slowly(game, **options):
        if game.row.referee_id == hog.id:
            begun.append(game.row.id)
            gate.wait()
        resolve(game, **options)

    monkeypatch.setattr(resolution, "resolve", slowly)
    club.clock.now += timedelta(hours=3)
    tick = asyncio.create_task(club.env.bot.tick())
    try:
        async with asyncio.timeout(60):  # only a hang takes so long
            while not (club.reports() and begun):  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        assert len(begun) == 1
    finally:
        gate.set()
        await tick
    assert [len(club.reports(room)) for room in rooms] == [1, 1, 1]


async def test_the_loop_does_other_work_between_the_readings_of_large_games(club, monkeypatch):
    await club.spar()
    umpire, done = club.env.bot.umpire, []

    def read(game):
        done.append("reading")
        asyncio.get_running_loop().call_soon(done.append, "other work")

    monkeypatch.setattr(umpire, "load_unchecked", AsyncMock(return_value=await umpire.load(1)))
    monkeypatch.setattr("bot.umpire.service.umpire.LARGE_GAME", 0)
    monkeypatch.setattr("bot.umpire.service.umpire.unreadable_part", read)
    await asyncio.gather(*(umpire.load(1) for _ in range(3)))
    assert done == ["reading", "other work"] * 3


async def test_a_deadline_waits_while_its_news_could_not_be_sent(club):
    await club.spar()
    await club.dm(club.alice, "port 1")
    room = club.env.bot._sender._room = FairQueue(1, each=1)
    club.clock.now += timedelta(days=1)
    async with room.place(), asyncio.timeout(60):  # only a hang takes so long
        tick = asyncio.create_task(club.env.bot.tick())
        while not room.waiting(Owner(member=club.alice.id)):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        rounds = club.rows("SELECT round FROM games")
    await tick
    assert rounds == [(1,)] and len(club.reports()) == 1


def test_a_crowds_messages_are_spaced_within_discords_limit_after_a_short_burst():
    now = 1000.0
    pacer = Pacer(lambda: now)
    for _ in range(2):  # an idle hour earns no longer burst
        waits = [pacer.book() for _ in range(500)]
        assert max(waits[:BURST]) < 1e-6 < waits[BURST]
        assert all(1 / 50 < later - wait < 1 / 45 for wait, later in pairwise(waits[BURST:]))
        now += 3600


async def test_only_a_crowds_news_waits_its_turn_and_never_a_reply(club, monkeypatch):
    book = club.env.bot._sender._pacer.book = Mock(return_value=0)
    await club.spar()
    await club.turn()
    assert len(club.reports()) == 1 and not book.called
    monkeypatch.setattr("bot.chat.delivery.sender._CROWD", 0)
    assert "port 1" in text_of(await club.dm(club.alice, "port 1")).lower() and not book.called
    await club.turn()
    assert len(club.reports()) == 2 and book.call_count == 3  # the report, and each captain's briefing


async def test_a_member_may_open_only_so_many_large_games(club, monkeypatch):
    monkeypatch.setattr("bot.umpire.service.umpire.LARGE_GAME", 2)
    monkeypatch.setattr("bot.umpire.service.umpire.MOST_LARGE_GAMES", 1)

    async def opens(who, file):
        return await club.says(who, "game new", club.guild.create_text_channel("room"), file=file)

    assert "is open" in await opens(club.alice, sparring())
    assert "is open" in await opens(club.alice, fleet_action())
    assert "more than 2 ships" in await opens(club.alice, fleet_action())
    assert "is open" in await opens(club.alice, sparring())
    assert "is open" in await opens(club.bob, fleet_action())


async def test_a_crowd_at_one_deadline_is_not_looked_up_one_by_one_yet_he_who_left_is_found(
    club, monkeypatch
):
    monkeypatch.setattr("bot.chat.base.members._WORTH_A_ROLL", 4)
    room, carol, dan = club.guild.create_text_channel("room"), club.member("carol"), club.member("dan")
    await club.spar()
    await club.open(seats={"Red": carol, "Blue": dan}, channel=room, file=sparring())
    for turn, leaver in enumerate((None, dan), 1):
        for who in (club.alice, club.bob, carol, dan):
            await club.dm(who, "port 2" if who is leaver else "port 1")
        if leaver:
            club.guild.remove_member(leaver)
        before = lookups(club)
        await club.wait(days=1)
        assert lookups(club) - before == bool(leaver)
        assert len(club.reports()) == len(club.reports(room)) == turn
    assert club.posted("has left the server", room)
    last = club.rows("SELECT document FROM entries WHERE act = 'turn' AND game = 2 ORDER BY number")[-1][0]
    assert "port 1" in last and "port 2" not in last, last


async def test_a_large_game_is_played_and_drawn_in_a_worker_to_its_end(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(workers, "ENABLED", True)
    for module in ("bot.umpire.service.umpire", "bot.renderer"):
        monkeypatch.setattr(f"{module}.LARGE_GAME", 1)
    caplog.set_level(logging.INFO)
    name, text = sparring()
    try:
        async with open_club(tmp_path / "club.sqlite3", pictures=True) as club:
            monkeypatch.setattr("bot.chart.draw", None)  # so that only a worker can draw
            monkeypatch.setattr("bot.chart.animate", None)
            file = name, text.replace(b"turn_limit = 200", b"turn_limit = 2")
            await club.open(seats={"Red": club.alice, "Blue": None}, file=file)
            for _ in range(2):
                await club.turn(club.alice)
            assert len(club.reports()) == 2 and club.posted("The seed was")
    finally:
        lanes.HEAVY._workers.close()
    assert not [
        one for one in caplog.records if one.levelno >= logging.WARNING and one.name.startswith("bot")
    ]
    resolvers = [one.process for one in caplog.records if one.getMessage().endswith("resolved")]
    assert len(resolvers) == 2 and os.getpid() not in resolvers
