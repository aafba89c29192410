"""Use every slash command and button as members would, each at a moment when it has real work to do."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.umpire.display.menus import FORM
from bot.umpire.turns.holdups import PATIENCE
from bot.umpire.turns.lapsing import IDLE_LOBBY
from rules.play.tabletop import MOST_SHIPS

from .lines import two_lines
from .stages import Stage, typed_orders
from .stopwatch import Stopwatch

_TURN = "a turn, from the last `ready` to its report and briefings"
_ENDING = "a game's end, to its account and replay"
NEWS = _TURN, _ENDING  # which are no answers, but follow them
_RIVAL = "SELECT user_id FROM seats WHERE user_id != ? AND game IN (SELECT game FROM seats WHERE user_id = ?)"
_DOUBTFUL = "fleet.csv", b"name,side,tons,knots\nAsh,Red,9000,30\nBirch,Blue,9000,30\n"  # they are unarmed


class Tour:
    def __init__(self, watch: Stopwatch, stage: Stage) -> None:
        self.watch, self.stage, self.club = watch, stage, watch.club
        self.slash, self.press, self.dm = watch.slash, watch.press, watch.dm
        self.sides = stage.scenario.side_names
        self.ours, self.theirs = map(stage.scenario.ships_of, self.sides)
        self.named = stage.built_in or stage.scenario.title
        permissions = discord.Permissions(manage_guild=True)
        self.referee = self.club.member(
            "ref", roles=[self.club.guild.create_role("Ref", permissions=permissions)]
        )

    def parts(self) -> list[Callable[[], Awaitable[None]]]:
        """List the parts of the tour. Those that no battle affects are taken once, with the duel."""
        parts = [self.stalling, self.battle, self.rulings, self.challenges, self.league, self.table]
        if len(self.ours) > 1:
            return [*parts, self.team]
        return [*parts, self.many_games, self.practice, self.sundries]

    async def whole(self) -> None:
        for part in self.parts():
            await self.take(part)

    async def take(self, part: Callable[[], Awaitable[None]]) -> None:
        """Give a part of the tour a channel and members of its own."""
        self.watch.channel = self.club.guild.create_text_channel(part.__name__)
        self.ann, self.ben, self.cat, self.dan = (self.club.member(f"{part.__name__}{n}") for n in range(4))
        await part()

    async def _open(self, **options: str) -> None:
        await self.slash(self.referee, "game new", **self.stage.choice, **options)
        await self.slash(self.ann, "game join", side=self.sides[0])
        await self.slash(self.ben, "game join", side=self.sides[1])
        await self.slash(self.referee, "game start")

    async def _orders(self, side: int) -> str:
        umpire = self.club.env.bot.umpire
        game = await umpire.load(await umpire.game_in(self.watch.channel.id))
        return typed_orders(game.battle, self.sides[side])

    async def _turn(self) -> None:
        await self.dm(self.ann, await self._orders(0), "a message of orders by DM")
        await self.slash(self.ben, "orders", text=await self._orders(1))
        await self.press(self.ann, "ready")
        await self.dm(self.ben, "ready")
        self.watch.note_news(_TURN)

    async def _confirmed(self, who: Any, command: str, verb: str, **options: Any) -> None:
        await self.slash(who, command, **options)
        await self.press(who, verb)

    async def _if_offered(self, who: Any, verb: str, detail: str = "", **typed: Any) -> None:
        """For a button that only some battles have. The benchmark checks that one of them did."""
        if self.watch.offered(who, verb, detail):
            await self.press(who, verb, detail, **typed)

    async def first_turn(self) -> None:
        await self._open()
        await self._turn()

    async def battle(self) -> None:
        ann, ben, press, slash = self.ann, self.ben, self.press, self.slash
        await self._open()
        if self.stage.scenario.rules == "pratt":
            await press(ann, "order", option=FORM)
            await press(ann, "form", _0="10")
        for _ in range(2):
            await self._turn()
        for verb in (
            "desk",
            "open-chart",
            "repeat",
            "clear",
            "ready",
            "unready",
            "working",
            "zoom",
            "zoom-to",
        ):
            await press(ann, verb)
        await slash(ann, "orders")
        await self._if_offered(ann, "ship")
        await press(ann, "order")
        await press(ann, "write", _0=await self._orders(0))
        await self.dm(ann, "all: hold fire")
        await press(ann, "page")
        for question in ("details", "words"):
            await slash(ann, "orders")
            await press(ann, "ask", question)
        for text in ("full briefing", "help", "all: hld fier, fly to the moon"):
            await self.dm(ann, text)
        await self.dm(ann, "hold fire or stedy", "an order in doubt by DM")
        await self._if_offered(ann, "meant")
        for command in ("game status", "game chart", "games", "game record", "club games", "game history"):
            await slash(ann, command)
        await press(ann, "history")
        await self.watch.suggest(self.referee, "referee adjust", "ship", self.ours[0][:2])
        await self.dm(ann, await self._orders(0), "a message of orders by DM")
        await press(ann, "runon")
        await self._confirmed(ben, "game resign", "resign")
        self.watch.note_news(_ENDING)
        await slash(ann, "game record")
        await slash(ann, "privacy")
        await press(ann, "copy")
        await press(ann, "rematch")
        await press(self.referee, "again")
        await self._confirmed(self.referee, "referee end", "end")

    async def rulings(self) -> None:
        referee, slash = self.referee, self.slash
        await self._open()
        await slash(referee, "referee extend", by="2h")
        await slash(referee, "referee pause")
        await slash(referee, "referee resume")
        await slash(referee, "referee resolve")
        await slash(referee, "referee adjust", what="damage", to="1", reason="A test", ship=self.ours[0])
        await self._confirmed(referee, "referee rollback", "rollback")
        await self._confirmed(self.ann, "game resign", "cancel")
        await slash(referee, "referee substitute", player=self.ben, newcomer=self.cat)
        await self.press(self.cat, "agree")
        await slash(self.ann, "game draw")
        await self.press(self.cat, "decline")
        await slash(self.cat, "game leave")
        await self._confirmed(self.ann, "game draw", "draw")
        await self.press(referee, "fight-on")
        await self.press(referee, "next-battle")
        await slash(referee, "referee move", channel=self.club.guild.create_text_channel("elsewhere"))

    async def team(self) -> None:
        """Several captains a side, who take their seats by the lobby's buttons."""
        ann, ben, cat, dan, press, slash = self.ann, self.ben, self.cat, self.dan, self.press, self.slash
        await slash(self.referee, "game new", **self.stage.choice)
        await slash(self.referee, "game keep", ship=self.ours[-1], player=dan)
        await press(ann, "join", "0")
        await press(ann, "ships")
        await press(ben, "join", "0")
        await press(ben, "share")
        await slash(cat, "game join", side=self.sides[1], ship=self.theirs[0])
        await slash(self.referee, "game computer", side=self.sides[1])
        await press(self.referee, "start")
        await press(dan, "seat")
        await self.dm(ann, "signal: engage more closely")
        await press(ben, "mute")
        await slash(cat, "game handover", ship=self.theirs[0], to=self.club.member("relief"))
        for captain in (ann, ben, cat):
            await self.dm(captain, "ready")
        await self.club.wait(minutes=10)
        await press(self.referee, "resolve")
        await self._confirmed(self.referee, "referee end", "end")

    async def stalling(self) -> None:
        """What is offered only after a long wait. It comes first, so that no other game falls due meanwhile."""
        ann, press = self.ann, self.press
        await self._open(deadline="none")
        await self.dm(ann, "ready")
        await self.club.wait(seconds=PATIENCE + 1)
        await press(ann, "claim")
        await self.dm(self.ben, "ready")
        await self.dm(self.ben, "ready")
        await self.club.wait(seconds=PATIENCE + 1)
        await self.slash(self.ben, "club claim")
        await self._confirmed(self.referee, "referee end", "end")
        await self.slash(ann, "game new", **self.stage.choice)
        await self.club.wait(seconds=IDLE_LOBBY + 1)
        await press(ann, "keep")
        await self.slash(ann, "game join", side=self.sides[0])
        await self.slash(self.ben, "game join", side=self.sides[1])
        await self.slash(ann, "game start")
        await self.club.wait(hours=23)
        await press(ann, "quiet")
        await self.slash(ann, "referee pause")
        await self.club.wait(days=3, seconds=1)
        await press(self.ben, "lift")
        await self._confirmed(ann, "game resign", "resign")

    async def many_games(self) -> None:
        """A player is asked which game he means: with buttons, and with a menu once they are too many."""
        for number in range(1, 7):
            self.watch.channel = self.club.guild.create_text_channel(f"board-{number}")
            await self._open()
            if number in (2, 6):
                await self.dm(self.ann, "hold fire")
                await self.press(self.ann, "which" if number == 2 else "among")

    async def challenges(self) -> None:
        ann, ben, press, slash = self.ann, self.ben, self.press, self.slash
        if not self.stage.built_in:
            await slash(self.referee, "game scenarios", share=self.named)
        for who, verb in ((ben, "turn-down"), (ann, "withdraw"), (ben, "accept")):
            await slash(ann, "club challenge", opponent=ben, scenario=self.named)
            await press(who, verb)
        for command in ("club ladder", "club member", "club games"):
            await slash(ann, command)
        await slash(ann, "club away", until="2 days")
        await slash(self.cat, "club challenge", scenario=self.named)
        # Its game can be opened neither in a thread nor in the channel.
        for refused in ("threads", "messages"):
            path = f"/channels/{self.watch.channel.id}/{refused}"
            self.club.env.inject_error("POST", path, status=403, code=50013, times=None)
        await press(self.dan, "accept")
        self.watch.channel = self.club.guild.create_text_channel("refuge")
        await slash(self.cat, "club move")

    async def league(self) -> None:
        ann, ben, cat, dan, press, slash = self.ann, self.ben, self.cat, self.dan, self.press, self.slash
        await slash(ann, "league new", name="Winter", scenario=self.named)
        await press(ben, "league-join")
        for who in (dan, ann, cat):
            await slash(who, "league join")
        await slash(ann, "league start")
        for command in ("league table", "league pause", "league resume"):
            await slash(ann, command)
        await slash(ann, "league scenario", round=2, scenario="twin-frigates")
        await self._if_offered(ann, "league-confirm")
        (rival,) = self.club.rows(_RIVAL, ann.id, ann.id)[0]
        rival, leaver, _ = sorted((ben, cat, dan), key=lambda who: who.id != rival)
        for verb in ("result-decline", "result-agree"):
            await slash(ann, "league result", winner=ann, loser=rival)
            await press(rival, verb)
        await self._confirmed(leaver, "league leave", "league-leave")
        for command, options in (
            ("league reinstate", {"player": leaver}),
            ("league admit", {"player": self.club.member("latecomer")}),
            ("league substitute", {"player": leaver, "newcomer": self.club.member("reserve")}),
        ):
            await slash(self.referee, command, **options)
            await self._if_offered(self.referee, "league-confirm")
        self.watch.channel = self.club.guild.create_text_channel("league-room")
        await slash(ann, "league move", name="Winter")
        await self._confirmed(self.referee, "league cancel", "league-cancel")

    async def practice(self) -> None:
        ann, press, slash = self.ann, self.press, self.slash
        await self.watch.suggest(ann, "game new", "scenario", "tra")
        await slash(ann, "game scenarios")
        await press(ann, "scenarios")
        await press(ann, "open-scenario")
        await press(self.dan, "join", "0")
        await press(self.dan, "computer")
        await press(self.ann, "try-scenario")
        for verb in ("continue", "ready", "ask-quit", "quit", "record", "practise"):
            if verb in ("continue", "ask-quit"):
                await slash(ann, "help")
            await press(ann, verb)
        await self._confirmed(self.ben, "help", "learn")
        await press(self.ben, "ask", "hint")
        await press(self.ben, "meant")
        await self._confirmed(self.cat, "help", "drill")
        await press(self.cat, "ask-range", _0="9000")

    async def table(self) -> None:
        ann, press, slash, stage = self.ann, self.press, self.slash, self.stage
        rules = stage.scenario.rules
        if len(stage.scenario.side_of) > MOST_SHIPS:  # which is all that a table holds
            stage = Stage(stage.name, two_lines(rules, MOST_SHIPS - 2))
        pair = {"ship": self.ours[0], "target": self.theirs[0]}
        await slash(
            ann, "table load", **stage.choice, **{"options": "boarding"} if rules == "yardarm" else {}
        )
        await press(ann, "table-cards")
        if rules == "pratt":
            await slash(ann, "table hit", hits=2, range="9000", **pair)
            await slash(ann, "table hit", hits=1, range="9000", **pair)
            await press(ann, "table-when", "same")
            await slash(ann, "table add", name="Newcomer", side=self.sides[0], tons=2000, knots=30)
        else:
            await slash(ann, "table fire", range="2", **pair)
        await press(ann, "table-show")
        await press(ann, "table-ask", "shot", range="2", hits="1", ship=self.theirs[0], target=self.ours[0])
        if rules == "degre":
            await press(ann, "table-turn")
        await press(ann, "table-undo")
        if rules == "yardarm":
            await press(ann, "table-ask", "exchange", range="100")
            await slash(ann, "table board", step="grapple", **pair)
            await slash(ann, "table scale", scale="1:1200")
        for command in ("table undo", "table show", "table clear"):
            await slash(ann, command)

    async def sundries(self) -> None:
        ann, referee, press, slash = self.ann, self.referee, self.press, self.slash
        await slash(ann, "roll", dice="4d6kh3")
        for command in ("wind roll", "wind shift", "wind draw", "wind show", "dispute", "rules"):
            await slash(ann, command)
        await slash(ann, "rules", rule="how do I win")
        await slash(ann, "damage", tons=700, crew=220, nation="GB", damage=120)
        await slash(ann, "points", tons=9000, knots=32, main_calibre=8, main_guns=8)
        await slash(referee, "club checkup")
        await press(referee, "checkup-form", _0="ahoy")
        await slash(ann, "privacy")
        await press(ann, "ask-forget")
        await press(ann, "forget")
        await slash(referee, "game new", file=_DOUBTFUL)
        await press(referee, "as-it-stands")
        await slash(referee, "referee par")
        # Damage the stored game, as a failing disk might.
        self.club.rows("UPDATE games SET motions = '[' WHERE channel_id = ?", self.watch.channel.id)
        await self.watch.refused(referee, "referee end")
        await press(referee, "end-unreadable")
