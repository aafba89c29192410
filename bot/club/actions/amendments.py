"""Make an organiser's changes to a league: results, entrants and scenarios. `proposing` asks whoever has a say."""

from collections.abc import Callable
from dataclasses import dataclass, field
from sqlite3 import Connection

from bot.club.actions import rounds
from bot.club.actions.entries import MOST_ENTRANTS
from bot.club.display import words
from bot.club.scoring import pairing, verdicts
from bot.club.scoring.verdicts import Verdict
from rules.base.errors import Refusal
from storage import fixtures, leagues
from storage.fixtures import Fixture, Score
from storage.leagues import Entrant, League
from storage.proposals import Kind, Proposal


@dataclass
class Amendment:
    """What a change has done."""

    what: str  # to follow "to"
    undone: list[str] = field(default_factory=list)
    newcomer: int | None = None  # who must agree whoever asks, since it gets him seats and DMs
    worse_off: set[int] = field(default_factory=set)  # who must agree if an entrant asks


def _entrant(db: Connection, league: League, member: int | None) -> Entrant | None:
    return next((one for one in leagues.entrants(db, league.id) if one.member == member), None)


def _result(db: Connection, league: League, asked: Proposal) -> Amendment:
    knockout, pair = league.format == "knockout", {asked.member, asked.other}
    # In a knockout, a fixture that is to be played later has no settled pair.
    every = [one for one in fixtures.of_league(db, league.id) if not (knockout and one.state == "later")]
    fixture = next((one for one in every if {one.first, one.second} == pair), None)
    if fixture is None:
        names = f"{words.name(db, asked.member)} and {words.name(db, asked.other)}"
        raise Refusal(f"{names} have no game in {words.bold(league.name)}.")
    if knockout and asked.kind == "draw":
        raise Refusal("A knockout needs a winner.")
    score: Score = "draw" if asked.kind == "draw" else "first" if fixture.first == asked.member else "second"
    if score == fixture.score:
        raise Refusal(f"That is the result already: {words.outcome(db, fixture)}. Nothing was changed.")
    done = Amendment("", worse_off={one for one in fixture.members if score == "draw" or one != asked.member})
    verdict = Verdict(score, "conceded" if score != "draw" and asked.other == asked.asker else "entered")
    if fixture.score:
        verdict = _correct(db, league, fixture, verdict, done)
    elif fixtures.turns_played(db, fixture.id):
        how = "as your resignation" if verdict.how == "conceded" else "unrated"
        done.undone.append(f"The game under way, {words.outcome(db, fixture)}, which ends {how}.")
    fixture.wake_at = 0  # to end its game, if that is under way
    rounds.score(db, fixture, verdict)
    done.what = f"enter that in round {fixture.round} {words.outcome(db, fixture)}"
    return done


def _correct(db: Connection, league: League, fixture: Fixture, verdict: Verdict, done: Amendment) -> Verdict:
    """Undo a fixture's result and all that followed from it, and return the verdict to put in its place."""
    done.undone.append(f"The result that {words.outcome(db, fixture)}.")
    knockout = league.format == "knockout"
    if fought := verdicts.decide(fixture, fixtures.results_of(db, fixture.id), knockout=knockout):
        restored = fought.score == verdict.score  # and so it has its margin and its rating back
        if rounds.overturn(db, fixture, not restored) and not restored:
            done.undone.append("That game's effect on the ladder.")
        verdict = fought if restored else verdict
    later = rounds.led_to(db, league, fixture) if knockout else []
    winner = fixture.first if verdict.score == "first" else fixture.second
    if later and verdicts.successor(winner or 0, leagues.entrants(db, league.id)) not in later[0].members:
        for one in later:
            _set_aside(db, one, done)
    return verdict


def _set_aside(db: Connection, fixture: Fixture, done: Amendment) -> None:
    if fixture.state != "later":
        done.undone.append(f"Round {fixture.round}: {words.outcome(db, fixture)}.")
        done.worse_off.update(set(fixture.members).difference(verdicts.forfeiters(fixture)))
    rounds.reopen(db, fixture)


def _take_back_forfeits(db: Connection, league: League, member: int, done: Amendment) -> list[Fixture]:
    """Reopen a member's forfeits in the present round, and those of any round in which no game was begun."""
    found = [
        one
        for one in fixtures.of_league(db, league.id)
        if member in verdicts.forfeiters(one)
        and (
            one.round == league.round or (league.format != "knockout" and not fixtures.results_of(db, one.id))
        )
    ]
    for fixture in found:
        rounds.overturn(db, fixture)
        _set_aside(db, fixture, done)
        for later in rounds.led_to(db, league, fixture) if league.format == "knockout" else ():
            _set_aside(db, later, done)
    if league.format != "knockout":
        rounds.fit_in(db, league, found)
    return found


def _must_have_games_left(db: Connection, league: League, member: int) -> None:
    every, entrants = fixtures.of_league(db, league.id), leagues.entrants(db, league.id)
    own = [one for one in every if member in one.members]
    if league.format == "knockout":
        own = [one for one in own if one.round >= league.round]
        left = any(not one.score or verdicts.goes_through(one, entrants) == member for one in own)
    else:
        left = any(one.second and not one.score for one in own)
    if not left or fixtures.all_done(db, league.id):
        raise Refusal(
            f"{words.name(db, member)} has no game left to play. `/league result` corrects a result."
        )


def _rivals(db: Connection, league: League) -> set[int]:
    return {one.member for one in leagues.entrants(db, league.id) if not one.withdrawn}


def _reinstate(db: Connection, league: League, asked: Proposal) -> Amendment:
    entrant, name = _entrant(db, league, asked.member), words.name(db, asked.member)
    if entrant is None or not entrant.withdrawn:
        raise Refusal(f"{name} has not been withdrawn from {words.bold(league.name)}.")
    if entrant.substitute:
        raise Refusal(f"{words.name(db, entrant.substitute)} has taken over the games of {name}.")
    done = Amendment(f"reinstate {name}", newcomer=entrant.member)
    if asked.asker == asked.member:
        done.worse_off = _rivals(db, league)
    leagues.reinstate(db, league.id, entrant.member)
    _take_back_forfeits(db, league, entrant.member, done)
    return done


def _newcomer(db: Connection, league: League, asked: Proposal, what: str) -> Amendment:
    if _entrant(db, league, asked.member):
        raise Refusal(
            f"{words.name(db, asked.member)} is an entrant already. If he was withdrawn, use `/league reinstate`."
        )
    # An organiser who has ruled as a neutral must not then help himself to a place.
    worse_off = _rivals(db, league) if asked.asker == asked.member else set()
    return Amendment(what, newcomer=asked.member, worse_off=worse_off)


def _substitute(db: Connection, league: League, asked: Proposal) -> Amendment:
    leaver, newcomer, name = _entrant(db, league, asked.other), asked.member or 0, words.name(db, asked.other)
    if leaver is None or leaver.substitute:
        raise Refusal(f"{name} has no place in {words.bold(league.name)} to be taken.")
    done = _newcomer(db, league, asked, f"give the remaining games of {name} to {words.name(db, newcomer)}")
    if not leaver.withdrawn:
        done.worse_off.add(leaver.member)
    _take_back_forfeits(db, league, leaver.member, done)
    _must_have_games_left(db, league, leaver.member)
    leagues.substitute(db, league.id, leaver.member, newcomer)
    for fixture in fixtures.of_league(db, league.id):
        if leaver.member in fixture.members and not fixture.score:
            if fixture.state == "playing":
                fixture.wake_at = 0
                done.worse_off.update(fixture.members if asked.asker == leaver.member else ())
            if fixture.first == leaver.member:
                fixture.first = newcomer
            else:
                fixture.second = newcomer
            fixtures.save(db, fixture)
    return done


def _admit(db: Connection, league: League, asked: Proposal) -> Amendment:
    entrants, newcomer = leagues.entrants(db, league.id), asked.member or 0
    if league.format == "knockout" or league.ended_at:
        raise Refusal("Only a round robin that is under way can take a latecomer.")
    opponents = [one.member for one in entrants if not one.substitute]
    if len(opponents) >= MOST_ENTRANTS:
        raise Refusal(f"{words.bold(league.name)} is full: a league takes {MOST_ENTRANTS} members.")
    done = _newcomer(db, league, asked, f"admit {words.name(db, newcomer)}, who then meets every entrant")
    leagues.enter(db, league.id, newcomer, len(entrants))
    request = fixtures.of_league(db, league.id)[0].request
    pairs = [(newcomer, other) if at % 2 else (other, newcomer) for at, other in enumerate(opponents)]
    rounds.fit_in(db, league, [rounds.draft(db, league, league.round, pair, request) for pair in pairs])
    return done


def _scenario(db: Connection, league: League, asked: Proposal) -> Amendment:
    every, knockout = fixtures.of_league(db, league.id), league.format == "knockout"
    last = pairing.last_round(every, knockout=knockout) or pairing.rounds_in(MOST_ENTRANTS, knockout=knockout)
    if not league.round < asked.round <= last:
        choice = f"Choose one from {league.round + 1} to {last}." if league.round < last else "None is left."
        raise Refusal(f"Only a round that is yet to open can be given a scenario. {choice}")
    leagues.set_scenario(db, league.id, asked.round, asked.scenario or "")
    # In a round robin he knows which side he will have.
    his = [one for one in every if one.round == asked.round and asked.asker in one.members and not knockout]
    what = f"play round {asked.round} on {words.round_terms(db, league, asked.scenario or '')}"
    return Amendment(what, worse_off={member for one in his for member in one.members})


APPLY: dict[Kind, Callable[[Connection, League, Proposal], Amendment]] = {
    "win": _result,
    "draw": _result,
    "reinstate": _reinstate,
    "substitute": _substitute,
    "admit": _admit,
    "scenario": _scenario,
}
