"""Record a fixture's result, and move its league on: open each round, and name the champion."""

from collections import Counter
from collections.abc import Iterable
from sqlite3 import Connection

from bot.club.display import standings, words
from bot.club.scoring import pairing, verdicts
from bot.club.scoring.pairing import Pair
from bot.club.scoring.verdicts import Verdict
from rules.base.text import count
from storage import fixtures, leagues, ratings, results
from storage.fixtures import Fixture
from storage.leagues import League

FORFEITS_ALLOWED = 2  # at which an entrant is withdrawn
_MOST_IN_A_ROUND = 2  # games for one member, when extra ones must be fitted in


def draft(db: Connection, league: League, number: int, pair: Pair, request: int) -> Fixture:
    """Store one of a round's fixtures, to be opened when it comes."""
    scenario = leagues.scenarios(db, league.id).get(number, league.scenario)
    fixture = Fixture(
        0, league.guild_id, league.channel_id, scenario, league.pace, *pair, "later", request, 0
    )
    fixture.league, fixture.round = league.id, number
    fixture.first_side = None if league.format == "knockout" else 0  # whose pairing shares the sides out
    fixtures.add(db, fixture)
    return fixture


def conclude(db: Connection, fixture_id: int, verdict: Verdict, now: float, after_game: int) -> None:
    """Record what a fixture's games have decided, unless it was given a result or begun afresh meanwhile."""
    fixture = fixtures.find(db, fixture_id)
    if fixture is None or (fixture.state, fixture.after_game) != ("playing", after_game):
        return
    score(db, fixture, verdict)
    if league := leagues.find(db, fixture.league):
        news = f"{words.bold(league.name)}, round {fixture.round}: {words.outcome(db, fixture)}."
        if advice := _advice(db, league, fixture):
            words.tell_organiser(db, league, f"{news} {advice}")
        else:
            words.post(db, league.channel_id, news)
        if league.format == "knockout" or not fixtures.being_played(db, league.id):
            advance(db, league, now)
    elif fixture.legs > 1:
        on_points = fixture.margin and fixture.how == "played"
        lead = f", by {count(abs(fixture.margin), 'point')} over the two games" if on_points else ""
        news = f"**The match is over:** {words.outcome(db, fixture)}{lead}."
        words.post(db, fixture.place or fixture.channel_id, news)


def score(db: Connection, fixture: Fixture, verdict: Verdict) -> None:
    fixture.score, fixture.how, fixture.margin = verdict
    if fixture.how in ("forfeit", "conceded"):
        fixture.margin = verdicts.worst_margin(fixture, words.scenario_of(db, fixture))
    fixture.state = "done"
    fixtures.save(db, fixture)


def forfeits(db: Connection, league: League) -> Counter[int]:
    """Count the games that each member has forfeited."""
    every = fixtures.of_league(db, league.id)
    return Counter(member for one in every for member in verdicts.forfeiters(one))


def _advice(db: Connection, league: League, fixture: Fixture) -> str:
    """Withdraw whoever keeps forfeiting, so that he holds up no more rounds. Return what the organiser should know."""
    if fixture.how == "void":
        return "`/league result` can give it a result."
    if fixture.how != "forfeit" or league.format == "knockout":
        return ""
    counted, news = forfeits(db, league), []
    for member, user, withdrawn, _ in leagues.entrants(db, league.id):
        if withdrawn or member not in verdicts.forfeiters(fixture):
            continue
        if counted[member] < FORFEITS_ALLOWED:
            news.append(f"Another forfeit would withdraw {words.user_name(user)}.")
        else:
            leagues.withdraw(db, league.id, member)
            news.append(f"{words.user_name(user)} has forfeited {counted[member]} games, and is withdrawn.")
            news.append("`/league reinstate` or `/league substitute` can mend that.")
    return " ".join(news)


def advance(db: Connection, league: League, now: float) -> None:
    """Open the earliest round that has a game to play. If none has, wake the secretary to end the league."""
    was, entrants = league.round, leagues.entrants(db, league.id)
    out = {one.member for one in entrants if one.withdrawn}
    while True:
        every = fixtures.of_league(db, league.id)
        unfinished = [one.round for one in every if one.state != "done"]
        league.round = min(unfinished, default=max(one.round for one in every))
        present = [one for one in every if one.round == league.round]
        if coming := [one for one in present if one.state == "later"]:
            earlier = [one for one in every if one.round == league.round - 1]
            if league.format == "knockout" and earlier:  # a correction may have changed who comes through
                pairs = pairing.next_round([verdicts.goes_through(one, entrants) for one in earlier])
                for fixture in coming:
                    fixture.first, fixture.second = pairs[present.index(fixture)]
            for fixture in coming:
                _open(db, fixture, out, now)
        elif unfinished:
            league.ended_at = None
            break
        elif league.format == "knockout" and len(present) > 1:
            for pair in pairing.next_round([verdicts.goes_through(one, entrants) for one in present]):
                draft(db, league, league.round + 1, pair, present[0].request)
        else:
            fixtures.wake(db, present[-1].id)
            break
    leagues.save(db, league)
    if unfinished and league.round != was:
        words.post(db, league.channel_id, standings.standings(db, league))


def _open(db: Connection, fixture: Fixture, out: set[int], now: float) -> None:
    if fixture.second is None:
        score(db, fixture, Verdict("first", "bye"))
    elif out.intersection(fixture.members):
        score(db, fixture, verdicts.forfeit(fixture.first in out, fixture.second in out))
    else:
        fixture.state, fixture.since, fixture.wake_at = "playing", now, 0
        fixtures.save(db, fixture)


def overturn(db: Connection, fixture: Fixture, overturned: bool = True) -> bool:
    """Take the game that decided a fixture off the ladder, or put it back. Return whether that is a change."""
    played = fixtures.results_of(db, fixture.id)
    if changed := bool(played and results.overturn(db, played[-1].game, overturned)):
        ratings.mark_stale(db, fixture.guild_id)
    return changed


def reopen(db: Connection, fixture: Fixture) -> None:
    """Set a fixture to be played afresh when its round comes. Any game that it has open is ended."""
    fixture.after_game = max(
        (game for game, _ in fixtures.games_of(db, fixture.id)), default=fixture.after_game
    )
    fixture.state, fixture.score, fixture.how, fixture.margin = "later", "", "", 0
    fixture.place, fixture.told, fixture.wake_at = None, "", 0
    fixtures.save(db, fixture)


def led_to(db: Connection, league: League, fixture: Fixture) -> list[Fixture]:
    """Return the fixtures of a knockout, so far as they are paired, to which this one's winner would go on."""
    every = fixtures.of_league(db, league.id)
    slot = [one.id for one in every if one.round == fixture.round].index(fixture.id)
    return [
        [one for one in every if one.round == number][slot >> (number - fixture.round)]
        for number in range(fixture.round + 1, every[-1].round + 1)
    ]


def fit_in(db: Connection, league: League, extra: Iterable[Fixture]) -> None:
    """Give each of some extra fixtures of a round robin the round, from the present on, in which its pair is freest."""
    ids = {one.id: one for one in extra}
    every = [one for one in fixtures.of_league(db, league.id) if one.id not in ids]
    last = max((one.round for one in every), default=league.round)
    busy = Counter(
        (one.round, member) for one in every if one.second and one.state != "done" for member in one.members
    )
    for fixture in ids.values():
        loads = {n: [busy[n, member] for member in fixture.members] for n in range(league.round, last + 1)}
        free = [number for number, load in loads.items() if max(load) < _MOST_IN_A_ROUND]
        fixture.round = min(free, key=lambda number: sum(loads[number]), default=last + 1)
        fixture.scenario = leagues.scenarios(db, league.id).get(fixture.round, league.scenario)
        last = max(last, fixture.round)
        busy.update((fixture.round, member) for member in fixture.members)
        fixtures.save(db, fixture)
    for bye in every:
        if bye.second is None and busy[bye.round, bye.first]:
            fixtures.delete(db, bye)


def champion(db: Connection, league: League) -> int | None:
    """Return who has won a league in which every fixture is done, if anyone has."""
    entrants, played = leagues.entrants(db, league.id), leagues.have_played(db, league.id)
    if league.format == "knockout":
        final = fixtures.of_league(db, league.id)[-1]
        best = None if final.score == "neither" else verdicts.goes_through(final, entrants)
    else:
        top = standings.ranked(db, league)[0]
        best = top.entrant.member if top.points else None
    return best if best in played and best in {one.member for one in entrants if not one.withdrawn} else None


def finish(db: Connection, league_id: int, winner: int | None, now: float) -> None:
    """End a league, unless it has changed since `winner` was found to be its champion and still in the server."""
    league = leagues.find(db, league_id)
    if (
        league
        and league.status == "running"
        and fixtures.all_done(db, league.id)
        and champion(db, league) == winner
    ):
        league.status, league.champion, league.ended_at = "ended", winner, league.ended_at or now
        league.pause, league.paused_until = "", None
        leagues.save(db, league)
        user = results.user_of(db, winner)
        news = f"## 🏆 {words.user_name(user)} is the champion" if user else ""
        message = standings.standings(db, league, news)
        words.post(db, league.channel_id, message.model_copy(update={"pings": [user] if user else []}))
