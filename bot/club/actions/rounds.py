"""Record a fixture's result, and move its league on: open each round, and name the champion."""

from sqlite3 import Connection

from bot.club.display import standings, words
from bot.club.scoring import pairing, verdicts
from bot.club.scoring.pairing import Pair
from bot.club.scoring.standings import table
from bot.club.scoring.verdicts import Verdict
from storage import fixtures, leagues, results
from storage.fixtures import Fixture
from storage.leagues import League

FORFEITS_ALLOWED = 2  # at which an entrant is withdrawn


def pair(db: Connection, league: League, number: int, pairs: list[Pair], request: int) -> None:
    """Store one round's fixtures, to be opened when it comes."""
    place = league.guild_id, league.channel_id
    for first, second in pairs:
        fixture = Fixture(0, *place, league.scenario, league.pace, first, second, "later", request, 0)
        fixture.league, fixture.round = league.id, number
        fixture.first_side = None if league.format == "knockout" else 0  # whose pairing shares the sides out
        fixtures.add(db, fixture)


def conclude(db: Connection, fixture_id: int, verdict: Verdict, now: float) -> None:
    """Record what a fixture's games have decided, unless a result was entered meanwhile."""
    fixture = fixtures.find(db, fixture_id)
    if fixture is None or fixture.state != "playing":
        return
    score(db, fixture, verdict)
    if league := leagues.find(db, fixture.league):
        news = f"{words.bold(league.name)}, round {fixture.round}: {words.outcome(db, fixture)}."
        words.post(db, league.channel_id, news + _after_forfeits(db, league, fixture))
        advance(db, league, now)
    elif fixture.legs > 1:
        lead = f", by {abs(fixture.margin):g} points over the two games" if fixture.margin else ""
        news = f"**The match is over:** {words.outcome(db, fixture)}{lead}."
        words.post(db, fixture.place or fixture.channel_id, news)


def score(db: Connection, fixture: Fixture, verdict: Verdict) -> None:
    fixture.score, fixture.how, fixture.margin = verdict
    fixture.state, fixture.proposed, fixture.awaited = "done", "", 0
    fixtures.save(db, fixture)


def _after_forfeits(db: Connection, league: League, fixture: Fixture) -> str:
    """Withdraw whoever keeps forfeiting, so that he holds up no more rounds and is sent no more DMs."""
    forfeits = fixtures.forfeits(db, league.id)
    news = ""
    for entrant in leagues.entrants(db, league.id):
        member = entrant.member
        lost = [
            one.id
            for one in forfeits
            if member in (one.first, one.second) and verdicts.winner_of(one) != member
        ]
        if fixture.id in lost and len(lost) >= FORFEITS_ALLOWED and not entrant.withdrawn:
            leagues.withdraw(db, league.id, member)
            news += f" {words.name(db, member)} has forfeited {FORFEITS_ALLOWED} games, and is withdrawn."
    return news


def advance(db: Connection, league: League, now: float) -> None:
    """Once every fixture of the round is done, open the next that has a game to play, or else end the league."""
    if fixtures.being_played(db, league.id):
        return
    every, was = fixtures.of_league(db, league.id), league.round
    entrants = leagues.entrants(db, league.id)
    out = {one.member for one in entrants if one.withdrawn}
    while league.status == "running":
        present = [one for one in every if one.round == league.round]
        if any(one.state != "done" for one in present):
            break
        if league.format == "knockout" and present:
            through = [verdicts.goes_through(one, entrants) for one in present]
            if len(through) == 1:
                _crown(league, through[0], out)
                break
            pair(db, league, league.round + 1, pairing.next_round(through), present[0].request)
            every = fixtures.of_league(db, league.id)
        if coming := [one for one in every if one.round == league.round + 1]:
            league.round += 1
            for fixture in coming:
                _open(db, fixture, out, now)
        else:
            _crown(league, table(entrants, every)[0].entrant.member, out)
    leagues.save(db, league)
    if league.status == "ended" or league.round != was:
        _announce(db, league)


def _open(db: Connection, fixture: Fixture, out: set[int], now: float) -> None:
    if fixture.state == "done":
        return  # its result was entered ahead of time
    if fixture.second is None:
        score(db, fixture, Verdict("first", "bye"))
    elif out & {fixture.first, fixture.second}:
        score(db, fixture, verdicts.forfeit(fixture.first in out, fixture.second in out))
    else:
        fixture.state, fixture.since, fixture.wake_at = "playing", now, 0
        fixtures.save(db, fixture)


def _crown(league: League, member: int, out: set[int]) -> None:
    league.status, league.champion = "ended", None if member in out else member


def _announce(db: Connection, league: League) -> None:
    champion = results.user_of(db, league.champion)
    news = f"## 🏆 {words.user_name(champion)} is the champion" if champion else ""
    message = standings.standing(db, league, news)
    words.post(db, league.channel_id, message.model_copy(update={"pings": [champion] if champion else []}))
