"""What holds of every league, checked on seeded random seasons with absences, outages, corrections and leavers.

1. Every league ends or is paused, and ends if its organiser resumes it and its members play.
2. There is no title without play: a champion gave an order, or had a result entered, and is still there.
3. No command raises its giver's rating or place, unless a rival has agreed to it. Giving up a game is a result like
   any other, so it may change a tie-break among those level with him on points, but nothing more.
4. Nobody forfeits by silence while the league is paused or he is away, nor before the organiser has been told.
5. Each member meets each other once at most, and the stored ratings are those that the results give.

Set SEASONS to play more than the suite has time for.
"""

import os
from collections import Counter
from random import Random

import pytest

from bot.club.actions.ladder import catch_up
from bot.club.display.standings import ranked
from bot.club.scoring.rating import NEWCOMER, points
from storage import leagues, ratings
from tests.bot.club import labels, text_of
from tests.bot.season import channel_of, league, members, open_games, play_turns

_CONFIRMATIONS = {"Go ahead", "Resign", "Leave the league"}


class Season:
    def __init__(self, club, seed):
        self.club, self.chance = club, Random(seed)
        self.people = members(club, self.chance.randint(3, 6))
        self.organiser = self.people[0] if seed % 2 else club.member("secretary")
        self.format = "knockout" if seed % 3 == 2 else "round robin"
        self.silent, self.gone, self.ordered, self.answered = {}, set(), set(), set()
        self.day, self.tally = 0, Counter()

    @property
    def db(self):
        return self.club.env.bot.umpire.db

    def state(self):
        return self.club.rows("SELECT status, pause FROM leagues")[0]

    def present(self):
        return [one for one in self.people if one.id not in self.gone]

    def active(self):
        return [one for one in self.present() if self.silent.get(one.id, 0) <= self.day]

    async def standing(self, who, *, but_level=False):
        """His rating, and the rivals with a result who stand above him."""
        await catch_up(self.db)
        rated = (await self.db.read(ratings.of_guild, self.club.guild.id, ratings.ALL_GAMES)).get(who.id)
        lines = (
            await self.db.read(lambda db: ranked(db, leagues.find(db, 1)))
            if self.format != "knockout"
            else []
        )
        at = next((at for at, one in enumerate(lines) if one.entrant.user_id == who.id), 0)
        rivals = [one for one in lines[:at] if one.games and not one.entrant.withdrawn]
        # One who never gave an order, or has left the server, drops when the last game ends, however it ends.
        rivals = [one for one in rivals if one.entrant.user_id in self.ordered - self.gone]
        above = {one.entrant.user_id for one in rivals if not (but_level and one.points == lines[at].points)}
        return points(rated) if rated else NEWCOMER, above, at

    async def command(self, who, name, place=None, **options):
        club = self.club
        deserted = not self.gone.isdisjoint(open_games(club).get(place, {}).values())  # and so won already
        giving_up = name in ("game resign", "game leave")
        rating, above, at = await self.standing(who, but_level=giving_up)
        answer = await club.slash(who, name, place and channel_of(club, place), **options)
        for label in _CONFIRMATIONS.intersection(labels(answer.response)):
            answer = await club.press(who, answer.response, label)
        print(self.day, who.id, name, options, text_of(answer))  # shown if the season fails
        self.tally[name] += 1
        if name != "game draw" and not deserted:  # a draw needs his opponent's offer
            now, still_above, now_at = await self.standing(who)
            assert now <= rating and (now_at >= at or above <= still_above)

    async def play(self):
        for place, seats in open_games(self.club).items():
            players = [one for one in self.active() if one.id in seats.values()]
            await play_turns(self.club, place, players)
            self.ordered.update(one.id for one in players)
            if len(players) == 2 and place in open_games(self.club) and (roll := self.chance.random()) < 0.35:
                name = "game resign" if roll < 0.28 else "game draw" if roll < 0.33 else "game leave"
                for one in players if name == "game draw" else [self.chance.choice(players)]:
                    if place in open_games(self.club):
                        await self.command(one, name, place)

    async def mishap(self):
        club, chance, organiser = self.club, self.chance, self.organiser
        one, other = chance.choice(self.present()), chance.choice(self.people)
        match chance.randrange(16):
            case 0 | 1:
                self.silent[one.id] = self.day + chance.choice([2, 5, 99])
            case 2:
                self.silent = dict.fromkeys((one.id for one in self.people), self.day + chance.randint(2, 6))
            case 3:
                await club.restart(hours=chance.choice([1, 30, 100]))
            case 4:
                await self.command(one, "club away", until=f"{chance.randint(1, 4)} days")
            case 5:
                await self.command(one, "league leave")
            case 6 if one is not organiser:
                club.guild.remove_member(one)
                self.gone.add(one.id)
            case 7:
                await self.command(organiser, "league pause", **chance.choice([{}, {"until": "2 days"}]))
            case 8:
                await self.command(organiser, "league resume")
            case 9:
                await self.command(organiser, "league reinstate", player=one)
            case 10 | 11:
                self.people.append(new := club.member(f"newcomer{self.day}"))
                terms = chance.choice(
                    [("admit", {"player": new}), ("substitute", {"player": one, "newcomer": new})]
                )
                await self.command(organiser, f"league {terms[0]}", **terms[1])
            case _ if other.id not in self.gone:
                await self.command(
                    organiser, "league result", winner=one, loser=other, draw=chance.random() < 0.2
                )

    async def answer_requests(self):
        for asked in self.club.posted("must agree"):
            if asked.id not in self.answered:
                self.answered.add(asked.id)
                for one in self.active():
                    if one.mention in text_of(asked):
                        await self.club.press(
                            one, asked, "Agree" if self.chance.random() < 0.8 else "Decline"
                        )

    async def pass_time(self, hours):
        club = self.club
        running = club.rows(
            """SELECT games.id, games.channel_id, count(user_id) = 2 AND NOT max(user_id IN (SELECT user_id FROM
                   members JOIN entrants ON member = members.id WHERE withdrawn)),
                   max(user_id IN (SELECT user_id FROM absences WHERE until > :then)) OR (SELECT pause != ''
                   AND coalesce(paused_until > :then, 1) FROM leagues)
               FROM games JOIN seats ON game = games.id WHERE status != 'ended' GROUP BY games.id""",
            club.clock().timestamp() + hours * 3600,
        )
        warnings = [text_of(one) for one in club.dms(self.organiser) if "unless orders come" in text_of(one)]
        seated = open_games(club)
        await club.wait(hours=hours)
        for game, place, both_there, held in running:
            forfeited = club.rows("SELECT 1 FROM results WHERE game = ? AND reason = 'forfeit'", game)
            if forfeited and both_there and self.gone.isdisjoint(seated[place].values()):
                self.tally["forfeits by silence"] += 1
                assert not held and any(f"<#{place}>" in one for one in warnings)

    def check_title(self):
        for user, member in self.club.rows(
            "SELECT user_id, champion FROM leagues JOIN members ON members.id = champion"
        ):
            entered = self.club.rows(
                "SELECT 1 FROM fixtures WHERE how = 'entered' AND ? IN (first, second)", member
            )
            assert user in self.ordered or entered
            assert user not in self.gone or user in self.crowned
            self.crowned = {user}

    async def run(self):
        club, self.crowned = self.club, set()
        await league(club, self.people, organiser=self.organiser, format=self.format)
        self.silent[self.people[-1].id] = 4  # so that most seasons have a forfeit
        for self.day in range(12):
            await self.play()
            self.check_title()
            if self.chance.random() < 0.8:
                await self.mishap()
                await self.answer_requests()
            await self.pass_time(12)
            await self.play()
            await self.pass_time(12)
            self.check_title()
        for _ in range(16):  # in which nobody does anything at all
            await self.pass_time(48)
        status, pause = self.state()
        assert status == "ended" or pause
        self.tally[pause or status] += 1

        self.silent = {}
        for self.day in range(100, 300):
            if self.state()[0] == "ended":
                break
            if self.state()[1]:
                await self.command(self.organiser, "league resume")
            await self.play()
            await self.pass_time(12)
        self.check_title()
        assert self.state()[0] == "ended" and not open_games(club)
        pairs = [frozenset(one) for one in club.rows("SELECT first, second FROM fixtures WHERE second")]
        assert len(pairs) == len(set(pairs)) and all(len(one) == 2 for one in pairs)
        await catch_up(self.db)
        stored = club.rows("SELECT * FROM ratings ORDER BY 1, 2")
        await self.db.write(ratings.mark_stale, club.guild.id)
        await catch_up(self.db)
        assert club.rows("SELECT * FROM ratings ORDER BY 1, 2") == stored
        print("tally", dict(self.tally))


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEASONS", 3))))
async def test_a_random_season(club, seed):
    await Season(club, seed).run()
