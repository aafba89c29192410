"""Duels that go on while their bot is killed again and again, and the audit afterwards."""

import asyncio
import json
import re
from functools import partial

from tests.process.bot_process import BotProcess
from tests.process.fake_discord import until
from tests.process.pages import Page
from tests.process.payloads import Json, components, text_of, turn_of

SHIPS = {"United States": "Enterprise", "Britain": "Halcyon"}
_HELM = ("port 1", "port 2", "starboard 1", "starboard 2")


def is_briefing(message: Json) -> bool:
    """One that is not yet a layout may have no room for its last buttons."""
    return any(part.get("label") in ("Type orders", "More buttons") for part in components(message))


def turns_in(post: Json) -> list[int]:
    """The turns that a post reports, which are several if the players ran on."""
    found = re.match(r"(?:.*: your orders are wanted.*\n)?\*\*Turns? (\d+)(?: to (\d+))?", text_of(post))
    return list(range(int(found[1]), int(found[2] or found[1]) + 1)) if found else []


def link_in(message: Json) -> str:
    return re.findall(r"<(http[^>]+)>", text_of(message))[0]


class Table:
    """Two players who know only what Discord shows them. Neither ever repeats an order that was acknowledged."""

    scenario = "enterprise-halcyon"

    def __init__(self, trial) -> None:
        self.trial, self.fake, self.random = trial, trial.fake, trial.random
        self.channel = self.fake.new_id()
        self.players = {side: self.fake.new_id() for side in SHIPS}
        self.acknowledged: dict[tuple[int, str], str] = {}  # by turn and ship

    async def play(self) -> None:
        await self._open()
        await self._fight()

    async def _open(self) -> None:
        host = self.players["Britain"]
        await self._slash(host, "game new", scenario=self.scenario)
        for side, user in self.players.items():
            await self._slash(user, "game join", side=side)
        await self._slash(host, "game start")

    async def _fight(self) -> None:
        turn = 0
        while (turn := await until(partial(self._next, turn))) > 0:
            if turn > 1 and self.trial.winding_up:  # so that even a short trial has a turn of every kind
                break
            await asyncio.gather(*(self._take_turn(side, turn) for side in SHIPS))

    def _next(self, played: int) -> int | None:
        """The turn that has opened since that one, or -1 if the game is over."""
        for post in self.fake.posts(self.channel):
            turn = max(turns_in(post), default=0) + 1
            if "The seed was" in text_of(post):
                return -1
            if turn > played and f"**Turn {turn}.**" in text_of(post):
                return turn
        return None

    async def _take_turn(self, side: str, turn: int) -> None:
        user = self.players[side]
        for order in [*self.random.sample(_HELM, self.random.randint(1, 2)), "steady"]:
            reply = await self._order(user, order)
            if turn_of(reply):
                assert turn_of(reply) == turn, f"an order for turn {turn} got: {text_of(reply)}"
                assert f"`{order}`" in text_of(reply), f"{order} was read back as: {text_of(reply)}"
                self.acknowledged[turn, SHIPS[side]] = order
                self.trial.tally["orders acknowledged"] += 1
                read_back = reply
            if (turn, SHIPS[side]) in self.acknowledged and self.random.random() < 0.8:
                break
        await self._get_ready(user, read_back)

    async def _get_ready(self, user: int, read_back: Json) -> None:
        if self.random.random() < 0.5:
            await self._dm(user, "ready")
        else:
            await self.trial.insist(lambda: self.fake.press(user, read_back, "Ready"))

    async def _order(self, user: int, order: str) -> Json:
        if self.random.random() < 0.7:
            return await self._dm(user, order)
        return await self._slash(user, "orders", text=order)

    async def _dm(self, user: int, text: str) -> Json:
        await asyncio.sleep(self.random.uniform(0, 0.05))
        before = len(self.replies(user))
        self.trial.tally["DMs sent while the bot was down"] += not self.fake.gateway.connected
        await self.fake.dm(user, text)
        reply = (await until(lambda: self.replies(user)[before:]))[0]
        assert "Too late" not in text_of(reply), "a DM sent after the report was called late"
        return reply

    async def _slash(self, user: int, name: str, **options: str) -> Json:
        return await self.trial.insist(lambda: self.fake.slash(user, self.channel, name, **options))

    def replies(self, user: int) -> list[Json]:
        return [m for m in self.fake.dms(user) if not is_briefing(m) and " is over. " not in text_of(m)]

    def audit(self, bot: BotProcess) -> None:
        query = """SELECT document FROM entries JOIN games ON id = game
                   WHERE channel_id = ? AND act = 'turn' ORDER BY number"""
        turns = [json.loads(document) for (document,) in bot.rows(query, self.channel)]
        posts = self.fake.posts(self.channel)
        reports = list(map(turns_in, posts))
        numbers = [turn for report in reports for turn in report]
        assert numbers == list(range(1, len(numbers) + 1)), "a turn was not reported exactly once"
        assert [turn["turn"] for turn in turns] == numbers, "a turn was not resolved exactly once"
        recorded = {
            (turn["turn"], order["ship"]): order["order"]
            for turn in turns
            for order in (*turn["orders"], *(turn["hidden"] or {}).get("orders", ()))
        }
        assert recorded == self.acknowledged, "the record differs from the orders acknowledged"

        ordered = sorted({turn for turn, _ in self.acknowledged})
        over = int("The seed was" in text_of(posts[-1]))
        # The lobby and the opening come before the reports, and the ending after.
        assert [min(report, default=0) for report in reports] == [0, 0, *ordered, *[0] * over], (
            "a post is missing, doubled or astray"
        )
        for report, post in zip(reports, posts, strict=True):
            assert len(report) <= self.allowed(min(report, default=0)), "a run went further than was agreed"
            assert not report or turns[report[-1] - 1]["hash"][:12] in text_of(post)
        for user in self.players.values():
            briefed = [turn_of(message) for message in self.fake.dms(user) if is_briefing(message)]
            assert briefed == ordered + [len(turns) + 1][over:], "a briefing is missing or doubled"
            self._audit_replies(user)
        self.trial.tally.update({"games": 1, "games fought to the end": over, "turns": len(turns)})
        self.trial.tally["runs of several turns"] += sum(len(report) > 1 for report in reports)

    def allowed(self, turn: int) -> int:
        return 1

    def _audit_replies(self, user: int) -> None:
        sent = len(self.fake.messages[self.fake.dm_channel(user)]) - len(self.fake.dms(user))
        assert len(self.replies(user)) == sent, "a DM was not answered exactly once"


class FoggyTable(Table):
    """A duel in fog beside land, whose players run on. Britain plays on her page, and an onlooker has his open."""

    scenario = "foggy-island"

    def __init__(self, trial) -> None:
        super().__init__(trial)
        self.page, self.on_the_page = Page(trial), self.players["Britain"]
        self.leave: dict[tuple[int, int], int] = {}  # the moves allowed, by turn and user

    async def _fight(self) -> None:
        user = self.on_the_page
        briefing = (await until(lambda: list(filter(is_briefing, self.fake.dms(user)))))[0]
        invited = partial(self.trial.insist, lambda: self.fake.press(user, briefing, "Open chart"))
        while not await self.page.enter(link_in(await invited())):
            pass
        posts = await until(
            lambda: [one for one in self.fake.posts(self.channel) if "/watch/" in text_of(one)]
        )
        onlooker = Page(self.trial, link_in(posts[0]).removeprefix(self.trial.address.url))
        async with asyncio.TaskGroup() as group:
            following = [group.create_task(page.follow()) for page in (self.page, onlooker)]
            await super()._fight()
            for task in following:
                task.cancel()
        self.trial.tally["games in fog"] += 1

    async def _take_turn(self, side: str, turn: int) -> None:
        if self.players[side] != self.on_the_page:
            return await super()._take_turn(side, turn)
        state, order = await self.page.state(), self.random.choice(_HELM)
        assert state["last"] == turn - 1, "the page and the channel are at different turns"
        answer = await self.page.order(state["round"], order)
        assert not answer["refused"] and order in answer["orders"], answer["reply"]
        self.acknowledged[turn, SHIPS[side]] = order
        self.trial.tally["orders acknowledged on a page"] += 1
        answer = await self.page.order(state["round"], self._run_on(turn, self.on_the_page))
        # If the first answer was lost, the turn may have closed on it.
        assert not answer["refused"] or answer["last"] >= turn, answer["reply"]
        return None

    async def _get_ready(self, user: int, read_back: Json) -> None:
        await self._dm(user, self._run_on(turn_of(read_back), user))

    def _run_on(self, turn: int, user: int) -> str:
        self.leave[turn, user] = self.random.randint(1 if turn > 1 else 2, 5)
        return f"run on {self.leave[turn, user]}"

    def allowed(self, turn: int) -> int:
        return min(self.leave.get((turn, user), 0) for user in self.players.values())

    def _audit_replies(self, user: int) -> None:
        if user != self.on_the_page:
            return super()._audit_replies(user)
        told = list(map(turn_of, self.replies(user)))
        assert len(told) == len(set(told)), "a page's orders were read back twice"
        return None
