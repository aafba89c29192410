"""Races against the deadline, run both ways round: each act either comes wholly first or finds the new turn."""

import asyncio
import json
from datetime import timedelta
from itertools import count

import pytest

from bot.umpire.actions import orders, referee, seating
from bot.umpire.model.game import Caller
from bot.umpire.model.messages import Message
from bot.umpire.model.pace import Pace
from bot.umpire.service import routing
from bot.umpire.service.umpire import Umpire
from rules.base.errors import Refusal
from rules.scenario.loading import load_scenario
from rules.yardarm import RULESET
from storage import games
from storage.database import Database
from storage.entries import unpacked
from tests.bot.club import Clock, sparring

REFEREE, CHANNEL, FIRST_PLAYER = 1, 2, 100
HOUR = 3600


class Table:
    """One game, with a player for each ship."""

    def __init__(self, db):
        self.clock, self.requests = Clock(), count(1000)
        self.umpire = Umpire(db, self.clock)

    async def open(self, channel=CHANNEL, **fleets):
        name, content = sparring(**fleets)
        scenario = load_scenario(content, name)
        self.players = dict(zip(scenario.side_of, count(FIRST_PLAYER)))
        self.id = await self.umpire.open(self.caller(REFEREE), 1, channel, scenario, Pace(HOUR))

        def seat_all(game):
            for ship, user in self.players.items():
                seating.assign(game, scenario.side_of[ship], [ship], user, 1)
            seating.start(game, self.caller(REFEREE))

        await self.umpire.act(self.id, seat_all)

    def caller(self, user):
        return Caller(user, next(self.requests))

    async def writing(self, ship, text):
        """A message that has been routed to its game, and has yet to be taken."""
        seats = await self.umpire.db.read(games.seats_held, self.players[ship])
        return lambda: routing.IncomingOrders(self.umpire, self.caller(self.players[ship]), text).answer(
            seats
        )

    async def pass_deadline(self):
        """With Badger's orders in, so that the turn will resolve."""
        await self.umpire.act(self.id, orders.briefings_for, self.caller(self.players["Badger"]))
        await (await self.writing("Badger", "steady"))()
        self.clock.now += timedelta(seconds=HOUR + 1)

    async def race(self, act, *, act_first):
        """Both begin before either has read the game."""
        runners = [act(), self.umpire.run_due(self.id)]
        results = await asyncio.gather(*runners[:: 1 if act_first else -1], return_exceptions=True)
        await self.umpire.run_due(self.id)
        assert (await self.umpire.load(self.id)).row.status == "running"
        return results[0 if act_first else 1]

    async def rows(self, query):
        return await self.umpire.db.read(lambda db: db.execute(query).fetchall())

    async def record(self):
        return [
            json.loads(unpacked(one))
            for (one,) in await self.rows("SELECT document FROM entries WHERE number")
        ]

    async def acts(self):
        return [entry["act"] for entry in await self.record()]

    async def resolved_orders(self):
        last = (await self.record())[-1]
        return {
            one["ship"]: one["order"] for one in (*last["orders"], *(last["hidden"] or {}).get("orders", ()))
        }


@pytest.fixture
async def table(tmp_path):
    db = await Database.open(tmp_path / "club.sqlite3")
    yield Table(db)
    await db.close()


both_ways = pytest.mark.parametrize("act_first", [True, False])


@both_ways
async def test_an_order_at_the_deadline_is_in_the_turn_or_refused_as_late(table, act_first):
    await table.open()
    await table.pass_deadline()
    reply = await table.race(await table.writing("Alert", "port 1"), act_first=act_first)
    assert ("`port 1`" if act_first else "Too late") in reply.words
    assert await table.acts() == ["turn"]
    # Without his order the umpire steers her (C18), and ends by setting her sail.
    assert (await table.resolved_orders())["Alert"] == ("port 1" if act_first else "full sail")
    assert await table.rows("SELECT * FROM orders") == []


async def test_an_order_that_fits_one_of_two_games_is_late_if_that_turn_closed_after_it_came(table):
    await table.open()
    await table.pass_deadline()
    await Table(table.umpire.db).open(CHANNEL + 1, Red=["Castor"], Blue=["Dryad"])
    message = await table.writing("Alert", "Alert: port 1")
    await table.umpire.run_due(table.id)
    await table.umpire.act(table.id, orders.briefings_for, table.caller(table.players["Badger"]))
    assert "Too late" in (await message()).text
    assert "`port 1`" in (await (await table.writing("Alert", "Alert: port 1"))()).words
    assert await table.rows("SELECT game, spelled FROM orders") == [(table.id, "port 1")]


@both_ways
async def test_an_extension_at_the_deadline_holds_for_the_turn_that_it_names(table, act_first):
    await table.open()
    await table.pass_deadline()
    reply = await table.race(
        lambda: table.umpire.act_in_thread(table.id, referee.extend, table.caller(REFEREE), "2h"),
        act_first=act_first,
    )
    game = await table.umpire.load(table.id)
    assert reply.startswith(f"Extended turn {game.turn}.")
    assert await table.acts() == (["extend"] if act_first else ["turn", "extend"])
    assert game.row.deadline == game.now + (2 if act_first else 3) * HOUR


@both_ways
async def test_a_rollback_at_the_deadline_stops_the_turn_or_is_refused(table, act_first):
    await table.open()
    await table.pass_deadline()
    await table.umpire.run_due(table.id)
    await table.pass_deadline()
    button = (await table.umpire.load(table.id)).action("rollback", detail=1)
    reply = await table.race(
        lambda: table.umpire.act_in_thread(table.id, referee.rollback, table.caller(REFEREE), button),
        act_first=act_first,
    )
    assert isinstance(reply, Refusal) != act_first
    assert await table.acts() == ["turn", "rollback" if act_first else "turn"]
    assert (await table.umpire.load(table.id)).turn == (1 if act_first else 3)


async def test_200_players_writing_at_once_all_have_their_orders_in_one_turn(table, monkeypatch):
    monkeypatch.setattr(RULESET, "forecast", lambda *_: {})  # which would take most of the time
    await table.open(
        **{side: [f"{side}{n:03}" for n in range(40)] for side in ("Red", "Blue", "White", "Green", "Black")}
    )
    given = {ship: ("hold fire", "steady", "fire at will")[n % 3] for n, ship in enumerate(table.players)}
    messages = [await table.writing(ship, f"{order}, ready") for ship, order in given.items()]

    due = []
    table.umpire.on_due = lambda game_id: due.append(asyncio.create_task(table.umpire.run_due(game_id)))
    replies = await asyncio.gather(*(message() for message in messages))
    await asyncio.gather(*due)
    assert all("You are ready" in reply.words for reply in replies)
    assert await table.acts() == ["turn"]
    assert await table.resolved_orders() == given
    posts = [
        Message.model_validate_json(one)
        for (one,) in await table.rows("SELECT letter FROM outbox WHERE NOT private")
    ]
    assert sum(post.text.startswith("**Turn 1**") for post in posts) == 1
