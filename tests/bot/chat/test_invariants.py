"""Six promises about secrets and consent, checked after every step of seeded walks.

`Watcher` keeps its own account of who gave what and who agreed to what, and compares the database with it.
Set WALKS to take more walks than the suite has time for.
"""

import json
import os
from collections import defaultdict
from functools import partial
from typing import NamedTuple

import pytest

from tests.bot.club import text_of
from tests.bot.walker import FLEETS, SIDE_OF, VERBS, Walker

DAY = 86400
RULINGS = {"draw", "end", "adjust", "rollback", "resolve"}


class Sight(NamedTuple):
    """The channel's latest game, as stored."""

    id: int = 0
    status: str = "ended"
    pause: str = ""
    round: int = 0
    deadline: float | None = None
    wake_at: float | None = None
    requests: dict = {}
    seats: dict = {}  # each seated user's side
    captains: dict = {}  # those of them who are in command
    heard: set = set()  # those who have answered this turn
    orders: set = set()  # giver, side, ship and words
    acts: list = []


def look(club):
    found = club.rows(
        "SELECT id, status, pause, round, deadline, wake_at, motions FROM games WHERE channel_id = ?",
        club.channel.id,
    )
    if not found:
        return Sight()
    *row, requests = max(found)
    seats = club.rows(
        "SELECT user_id, side, offered, ready OR answered FROM seats WHERE game = ? AND user_id", row[0]
    )
    orders = club.rows(
        """SELECT user_id, orders.side, ship, spelled FROM orders
           JOIN seats ON (seats.game, number) = (orders.game, seat) WHERE orders.game = ?""",
        row[0],
    )
    acts = club.rows(
        "SELECT act, instr(document, 'lapsed') FROM entries WHERE game = ? ORDER BY number", row[0]
    )
    return Sight(
        *row,
        {str(one["id"]): one for one in json.loads(requests)},
        {user: side for user, side, *_ in seats},
        {user: side for user, side, offered, _ in seats if not offered},
        {user for user, *_, answered in seats if answered} | {user for user, *_ in orders},
        set(orders),
        ["lapse" if lapsed else act for act, lapsed in acts],
    )


class Watcher:
    def __init__(self, club, seed):
        self.club, self.walker, self.now = club, Walker(club, seed, self.watch), Sight()
        self.agreed = defaultdict(set)  # to each request
        self.willing = set()  # who has ever done anything, and so may be written to

    def new_game(self):
        self.sides = defaultdict(set)  # on which each user has sat
        self.new_turn()
        self.running_since = self.paused_at = self.time

    def new_turn(self):
        self.pauses, self.extended, self.running_since = 0, 0, self.time

    async def watch(self, step):
        print(step)  # shown if the walk fails
        self.before, self.now, self.time = self.now, look(self.club), self.club.clock().timestamp()
        before, now = self.before, self.now
        self.willing.add(step.who)
        self.request = before.requests.get(step.detail) if step.what in ("#agree", "#decline") else None
        if step.answer.startswith("You have agreed"):
            # `/game draw` accepts an offer as its button does.
            self.request = self.request or next(
                one
                for one in before.requests.values()
                if one["kind"] == "draw"
                and one["by"] != step.who
                and before.seats[one["by"]] != before.seats[step.who]
            )
            self.agreed[self.request["id"]].add(step.who)
        if now.id != before.id:
            self.new_game()
        elif now.id:
            self.acts = now.acts[len(before.acts) :]
            for check in (
                self.secrets,
                self.consent,
                self.referee,
                self.seating,
                self.membership,
                self.lapsing,
            ):
                check(step)
        if now.round != before.round:
            self.new_turn()
        if now.status != "running" or before.status != "running":
            self.running_since = self.time
        if now.pause != before.pause:
            self.paused_at = self.time
        if now.status in ("running", "paused"):
            for user, side in now.seats.items():
                self.sides[user].add(side)

    def newcomers(self):
        return {user: side for user, side in self.now.seats.items() if user not in self.before.seats}

    def in_favour(self, step, user):
        """Who has asked or agreed that this user be seated."""
        requests = [one for one in self.before.requests.values() if one["terms"].get("user") == user]
        return {step.who}.union(*({one["by"], *self.agreed[one["id"]]} for one in requests))

    def opponents(self, user):
        """The players of each side against him who are in command, in the server, and not silent for a week."""
        before = self.before
        stalled = before.deadline is None and self.time - self.running_since >= 7 * DAY and not before.pause
        sides = defaultdict(set)
        for other, side in before.captains.items():
            absent = other in self.walker.gone or (stalled and other not in before.heard)
            if self.sides[user] and side not in self.sides[user] and not absent:
                sides[side].add(other)
        return list(sides.values())

    def secrets(self, step):
        assert all(giver for giver, *_ in self.now.orders), "1: an order has outlasted its giver's seat"
        for user, side in self.newcomers().items():
            givers = {giver for giver, flag, *_ in self.now.orders if flag == side}
            assert givers <= self.in_favour(step, user), "1: a newcomer is shown orders without consent"

    def consent(self, step):
        before, now, request = self.before, self.now, self.request
        if request and request["kind"] in RULINGS and step.who != request["by"]:
            settled = step.answer.startswith("You have")
            assert step.who in before.captains or not settled, "2: someone without a seat has answered"
            asked = [side for side in self.opponents(request["by"]) if not side & self.agreed[request["id"]]]
            assert settled or not any(step.who in side for side in asked), "2: a captain may not answer"
        left = set(before.seats) - set(now.seats)
        assert not left & {one["by"] for one in now.requests.values()}, "2: a request has outlived its maker"
        if RULINGS.intersection(self.acts):
            self.must_have_consent(step, "2 and 3: a ruling was made without consent")

    def must_have_consent(self, step, fault):
        maker, agreed = (
            (self.request["by"], self.agreed[self.request["id"]]) if self.request else (step.who, set())
        )
        assert all(side & agreed for side in self.opponents(maker)), fault

    def referee(self, step):
        before, now = self.before, self.now
        if "pause" in self.acts:
            self.pauses, self.pauser = self.pauses + 1, self.request["by"] if self.request else step.who
            if self.pauses > 1:
                self.must_have_consent(step, "3: a turn was paused twice without consent")
        if "extend" in self.acts and not self.request and self.opponents(step.who):
            self.extended += now.deadline - before.deadline
            assert self.extended <= 3 * DAY, "3: a turn was put off too long without consent"
        if "resume" in self.acts:
            self.extended = 0
        lifting = step.what in ("referee resume", "#lift") and before.pause == "referee"
        if (
            lifting
            and step.who in before.seats
            and self.sides[self.pauser]
            and self.time - self.paused_at >= 3 * DAY
        ):
            assert "resume" in self.acts or "earlier" in step.answer, "3: a player cannot lift the pause"

    def seating(self, step):
        for user in self.newcomers():
            assert user in self.in_favour(step, user), "4: someone was seated without agreeing"
        for one in self.walker.people:
            assert one.id in self.willing or not self.club.dms(one), "4: a stranger was sent a DM"

    def membership(self, step):
        gone = self.walker.gone
        if "turn" in self.acts:
            assert not gone & self.before.heard & set(self.now.captains), "5: his orders were played"
        for key, request in self.now.requests.items():
            if key not in self.before.requests and step.who in self.before.seats:
                assert all(gone.isdisjoint(group) for group in request["needs"]), "5: his consent is asked"

    def lapsing(self, step):
        assert self.now.status == "ended" or self.now.wake_at is not None, "6: nothing will wake this game"
        if (
            step.what == "wait"
            and self.now.status == "ended" != self.before.status
            and "turn" not in self.acts
        ):
            posts = [text_of(one) for one in self.club.posts()]
            assert any("It lapses" in text for text in posts), "6: it lapsed with no warning"


class Players:
    """What members are likely to do next. Left to pure chance, they would seldom get a game going."""

    def __init__(self, watcher, deadline):
        self.deadline = deadline
        self.watcher, self.walk, self.chance = watcher, watcher.walker, watcher.walker.chance

    def anyone(self, among=None):
        here = self.walk.here()
        return self.chance.choice([one for one in here if among is None or one.id in among] or here)

    def captain(self):
        return self.anyone(set(self.watcher.now.captains) - {self.referee.id})

    def onlooker(self):
        return self.anyone({one.id for one in self.walk.people} - set(self.watcher.now.seats))

    async def open(self):
        self.walk.come_back()
        self.referee, rival, third = self.chance.sample(self.walk.people, 3)
        await self.walk.command(self.referee, "game new", deadline=self.deadline)
        await self.walk.command(rival, "game join", side="Blue", ship="Badger")
        await self.walk.command(
            self.referee if self.chance.random() < 0.9 else third, "game join", side="Red"
        )
        await self.walk.command(rival, "game computer", side="Blue", ship=None, level="easy")
        await self.walk.command(rival, "game start")

    async def order(self):
        await self.walk.dm(self.captain())

    async def rule(self, *names):
        name = self.chance.choice(
            names or ["end", "adjust", "resolve", "pause", "extend", "rollback", "resume"]
        )
        await self.walk.command(
            self.referee, f"referee {name}", **({"ship": "Badger"} if name == "adjust" else {})
        )
        if name in ("end", "rollback"):
            await self.walk.press(self.referee, name)

    async def end(self):
        await self.rule("end")

    async def stall(self):
        await self.rule("pause")
        await self.walk.wait(24 * 8)
        await self.rule("adjust", "resolve")
        await self.walk.command(self.captain(), "referee resume")
        await self.rule("pause")
        await self.rule("resume")
        await self.walk.command(self.referee, "referee extend", by="20 days")

    async def hand_over(self):
        await self.walk.command(self.captain(), "game handover")

    async def answer(self):
        if requests := list(self.watcher.now.requests.items()):
            key, request = self.chance.choice(requests)
            who = self.anyone(
                {*self.watcher.now.seats, *(user for group in request["needs"] for user in group)}
            )
            await self.walk.press(who, self.chance.choice(["agree", "agree", "decline"]), key)

    async def join(self):
        ship = self.chance.choice(list(SIDE_OF))
        await self.walk.command(self.onlooker(), "game join", side=SIDE_OF[ship], ship=ship)

    async def substitute(self):
        """The referee gives a seat to an onlooker, who has not asked for it, or else to the computer."""
        player = self.captain() if self.chance.random() < 0.5 else self.referee
        for newcomer in (self.onlooker(), None):
            await self.walk.command(
                self.referee, "referee substitute", player=player, newcomer=newcomer, ship=None
            )
            await self.answer()

    async def change_places(self):
        """A player leaves with requests open, and both he and his successor answer them."""
        who, successor = self.captain(), self.onlooker()
        side = self.watcher.now.seats.get(who.id, "Blue")
        await self.walk.command(who, "game draw")
        await self.rule("adjust", "resolve")
        await self.walk.command(who, "game leave")
        await self.walk.command(successor, "game join", side=side, ship=None)
        for key in list(self.watcher.now.requests)[-1:]:
            for one in self.chance.sample([who, successor], 2):
                await self.walk.press(one, "agree", key)

    async def quit(self, then):
        who = self.captain()
        if who is not self.referee:
            await self.walk.dm(who, "all: port 1, ready")
            await self.walk.quit(who)
            await then()
            self.walk.come_back()

    async def barge_in(self):
        """An onlooker goes for the computer's ship on a side that has just saved orders."""
        who = self.captain()
        side = self.watcher.now.seats.get(who.id, "Blue")
        await self.walk.dm(who, "all: port 1")
        await self.walk.command(self.onlooker(), "game join", side=side, ship=FLEETS[side][-1])

    async def close_turn(self):
        for who in self.walk.here():
            if who.id in self.watcher.now.captains:
                await self.walk.dm(who, "ready")

    async def wait(self):
        await self.walk.wait(self.chance.choice([1, 25, 24 * 4, 24 * 8, 24 * 31]))

    async def play(self):
        """Make each kind of move once, in a random order."""
        moves = [
            self.order,
            self.rule,
            self.end,
            self.stall,
            self.hand_over,
            self.answer,
            self.answer,
            self.join,
        ]
        moves += [self.substitute, self.change_places, self.barge_in, self.close_turn, self.wait]
        moves += [partial(self.quit, self.close_turn), partial(self.quit, partial(self.rule, "adjust"))]
        self.chance.shuffle(moves)
        for move in moves:
            await self.muster()
            await move()

    async def muster(self):
        """Open a game if there is none, and find a captain for a side that has none."""
        if self.watcher.now.status == "ended":
            await self.open()
        for side in sorted(FLEETS.keys() - self.watcher.now.captains.values()):
            await self.walk.command(self.onlooker(), "game join", side=side, ship=None)

    async def desert(self):
        for _ in range(12):
            if self.watcher.now.status != "ended":
                await self.walk.wait(24 * 31)
        assert self.watcher.now.status == "ended", "6: a deserted game still holds its channel"


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", "4"))))
async def test_the_promises_hold_whatever_players_do(club, seed):
    players = Players(Watcher(club, seed), ("24h", "none")[seed % 2])
    await players.play()
    await players.desert()


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", "1"))))
async def test_the_promises_hold_through_every_command_and_verb(club, seed, monkeypatch):
    for bound in ("_SPELL", "MOST_SECONDS"):  # the walk's brigs fight for 200 turns
        monkeypatch.setattr(f"bot.umpire.service.par_trial.{bound}", 0.01)
    players = Players(Watcher(club, f"all {seed}"), "24h")
    walk = players.walk
    everything = [*walk.commands, *(f"#{verb}" for verb in VERBS)]
    walk.chance.shuffle(everything)
    for name in everything:
        await players.muster()
        who = players.referee if name.startswith("referee") else players.anyone(players.watcher.now.seats)
        await (walk.press(who, name[1:]) if name[0] == "#" else walk.command(who, name))
    await players.desert()
    assert walk.taken >= set(everything)
