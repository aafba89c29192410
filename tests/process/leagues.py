"""A league that goes on while its bot is killed again and again, and the audit afterwards."""

import asyncio
import re
from functools import partial

from tests.process.fake_discord import until
from tests.process.payloads import components, text_of

ENTRANTS = 4


class League:
    """Members who know only what Discord shows them. In each game, the one who joined Discord later resigns."""

    def __init__(self, trial, format):
        self.trial, self.fake, self.format = trial, trial.fake, format
        self.channel = trial.league_channel
        self.members = [self.fake.new_id() for _ in range(ENTRANTS)]
        self.name = f"Cup {self.members[0]}"
        self.threads = set()

    async def _slash(self, user, channel, command, /, **options):
        return await self.trial.insist(lambda: self.fake.slash(user, channel, command, **options))

    def _posted(self, words):
        texts = map(text_of, self.fake.posts(self.channel))
        return [text for text in texts if self.name in text and words in text]

    def _own_threads(self):
        return {int(one["id"]) for one in self.fake.gateway.guild["threads"] if self.name in one["name"]}

    async def play(self):
        first, name = self.members[0], {"name": self.name}
        await self._slash(
            first, self.channel, "league new", scenario="enterprise-halcyon", format=self.format, **name
        )
        for user in self.members:
            await self._slash(user, self.channel, "league join", **name)
        await self._slash(first, self.channel, "league start", **name)
        async with asyncio.TaskGroup() as group:
            while not self._posted("is the champion"):
                await until(lambda: self._own_threads() - self.threads or self._posted("is the champion"))
                for thread in self._own_threads() - self.threads:
                    self.threads.add(thread)
                    group.create_task(self._resign(thread))

    def _shows(self, thread, words):
        return [post for post in self.fake.posts(thread) if words in text_of(post)]

    async def _resign(self, thread):
        await until(partial(self._shows, thread, "**Turn 1.**"))
        winner, loser = sorted({*map(int, re.findall(r"<@(\d+)>", text_of(self.fake.posts(thread)[0])))})
        briefing = await self._slash(winner, thread, "orders")  # since there is no title without an order
        await self.trial.insist(lambda: self.fake.press(winner, briefing, "Ready"))
        asked = await self._slash(loser, thread, "game resign")
        assert components(asked), text_of(asked)
        await self.trial.insist(lambda: self.fake.press(loser, asked, "Resign"))

    def audit(self, bot):
        games = ENTRANTS - 1 if self.format == "knockout" else ENTRANTS * (ENTRANTS - 1) // 2
        played = bot.rows(
            """SELECT games.channel_id, fixture FROM leagues JOIN fixtures ON league = leagues.id
               JOIN games ON fixture = fixtures.id JOIN results ON game = games.id WHERE name = ?""",
            self.name,
        )
        assert len(played) == len({fixture for _, fixture in played}) == games, "a game is missing or doubled"
        assert {place for place, _ in played} == self._own_threads(), "a thread is missing or doubled"
        for thread in self.threads:
            for words in (", round ", "resigns", "The seed was"):
                assert len(self._shows(thread, words)) == 1, "a game's post is missing or doubled"
        assert len(self._posted(", round ")) == games, "a result was not announced exactly once"
        assert (
            len(self._posted("is the champion"))
            == len(self._posted(f"<@{self.members[0]}> is the champion"))
            == 1
        )
        self.trial.tally.update({"leagues": 1, "league games": games})
