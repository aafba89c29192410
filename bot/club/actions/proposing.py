"""Ask before a league is amended: its organiser if anything would be undone, and whoever else has a say.

An amendment is tried out and rolled back, so what he is told and who is asked come from what it really does.
"""

import hashlib
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from bot.club.actions import entries, rounds
from bot.club.actions.amendments import APPLY, Amendment
from bot.club.actions.challenges import Asking, must_have_two_sides
from bot.club.display import standings, words
from bot.umpire.model.messages import CANCEL, Action, Button, Message, joined, laid_out, mention
from rules.base.errors import Refusal
from rules.base.text import listed
from rules.core.scenario import Scenario
from storage import fixtures, games, leagues, proposals, results
from storage.leagues import League
from storage.proposals import Kind, Proposal

MOST_WAITING = 25  # in one league


class _Trial(NamedTuple):
    what: str
    undone: list[str]
    needs: set[int]  # the members who must agree

    @property
    def shown(self) -> str:
        return hashlib.sha256(joined(self.what, *self.undone).encode()).hexdigest()[:16]


def propose(
    db: Connection,
    asking: Asking,
    league_id: int,
    kind: Kind,
    user: int | None = None,
    other: int | None = None,
    scenario: tuple[int, Scenario] | None = None,
) -> Message | str:
    """Make an organiser's amendment, or ask about it. `scenario` is a round and what it is to be played on."""
    league = entries.organised(db, asking, league_id, amending=True)
    if league.status == "open" and not scenario:
        raise Refusal(
            f"{words.bold(league.name)} has not begun. `/league join` enters it, and `/league start` begins it."
        )
    asker = results.member(db, league.guild_id, asking.caller.user_id)
    asked = Proposal(0, league.id, asker, kind, str(asking.caller.request))
    asked.member, asked.other = (
        results.member(db, league.guild_id, one) if one else None for one in (user, other)
    )
    if scenario:
        must_have_two_sides(scenario[1])
        asked.round, asked.scenario = scenario[0], games.keep_scenario(db, scenario[1].document())
    trial = _try(db, league, asked, asking.now)
    earlier = proposals.of_league(db, league.id)
    proposals.save(db, asked)
    for at, one in enumerate(reversed(earlier), 1):
        if at >= MOST_WAITING or ({one.member, one.other}, one.round) == (
            {asked.member, asked.other},
            asked.round,
        ):
            proposals.delete(db, one)
    if trial.undone:
        return _ask_organiser(db, asked, trial)
    return _go_on(db, league, asked, trial, asking.now)


def _ask_organiser(db: Connection, asked: Proposal, trial: _Trial, lead: str = "") -> Message:
    asked.shown, asked.agreed = trial.shown, []
    proposals.save(db, asked)
    message = laid_out(
        f"{lead}You ask to {trial.what}. **That undoes:**", [f"- {one}" for one in trial.undone]
    )
    confirm = Button("Go ahead", Action("league-confirm", asked.id, detail=asked.token), "danger")
    return message.model_copy(update={"buttons": [confirm, CANCEL]})


def _go_on(db: Connection, league: League, asked: Proposal, trial: _Trial, now: float) -> str:
    """Go on with an amendment that its asker is sure of."""
    asked.shown, asked.agreed = trial.shown, [asked.asker]
    if not trial.needs:
        _carry_out(db, league, asked, now)
        return "That is done, and announced."
    proposals.save(db, asked)
    names = _ask_members(db, league, asked, trial)
    return f"That needs the consent of {names}, so I have asked in the league's channel."


def _ask_members(db: Connection, league: League, asked: Proposal, trial: _Trial) -> str:
    users = [results.user_of(db, member) or 0 for member in sorted(trial.needs.difference(asked.agreed))]
    names = listed(map(mention, users), most=8)
    heading = (
        f"{words.bold(league.name)}: {words.name(db, asked.asker)} asks to {trial.what}. {names} must agree."
    )
    lines = ["That undoes:", *(f"- {one}" for one in trial.undone)] if trial.undone else []
    if asked.kind in ("reinstate", "substitute", "admit"):
        lines += [
            f"-# To come in is to agree to a seat, and briefings by DM, in each game of {words.terms(db, league)}."
        ]
        lines += words.other_terms(db, league)
    buttons = [
        Button("Agree", Action("result-agree", asked.id, detail=asked.token), "success"),
        Button("Decline", Action("result-decline", asked.id, detail=asked.token), "danger"),
    ]
    words.post(
        db,
        league.channel_id,
        laid_out(heading, lines).model_copy(update={"buttons": buttons, "pings": users}),
    )
    return names


def _waiting(db: Connection, asking: Asking, pressed: Action) -> tuple[Proposal, League, int | None]:
    asked = proposals.find(db, pressed.game)
    if asked is None or asked.token != pressed.detail:
        raise Refusal("That request has already been settled or replaced.")
    league = entries.unfinished(db, asking, asked.league, amending=True)
    return asked, league, results.find_member(db, league.guild_id, asking.caller.user_id)


def confirm(db: Connection, asking: Asking, pressed: Action) -> Message | str:
    asked, league, member = _waiting(db, asking, pressed)
    entries.organised(db, asking, league.id, amending=True)
    if member != asked.asker or asked.agreed:
        raise Refusal("That request has already been confirmed, or is not yours.")
    trial = _try(db, league, asked, asking.now)
    if trial.shown != asked.shown and trial.undone:
        return _ask_organiser(db, asked, trial, "The league has moved on, so look again. ")
    return _go_on(db, league, asked, trial, asking.now)


def answer(db: Connection, asking: Asking, pressed: Action) -> str:
    asked, league, member = _waiting(db, asking, pressed)
    trial, agrees = _try(db, league, asked, asking.now), pressed.verb == "result-agree"
    awaited = trial.needs.difference(asked.agreed)
    if member is None or not (member in awaited or (member == asked.asker and not agrees)):
        raise Refusal("That is for the players who were asked, and have not yet agreed.")
    if not agrees:
        words.post(db, league.channel_id, f"{words.name(db, member)} declines to {trial.what}.")
        proposals.delete(db, asked)
        return "You have declined."
    if asked.shown and asked.shown != trial.shown and trial.undone:
        news = f"The request to {trial.what} has lapsed, since the league has moved on. It can be made again."
        words.tell_organiser(db, league, news)
        proposals.delete(db, asked)
        return news
    asked.agreed.append(member)
    if others := sorted(awaited - {member}):
        proposals.save(db, asked)
        return f"You have agreed. It still needs {listed((words.name(db, one) for one in others), most=8)}."
    _carry_out(db, league, asked, asking.now)
    return "You have agreed."


def _amend(db: Connection, league: League, asked: Proposal) -> Amendment:
    if league.status == "ended":  # the secretary ends it again, with whichever champion it then has
        league.status, league.champion = "running", None
    return APPLY[asked.kind](db, league, asked)


def _carry_out(db: Connection, league: League, asked: Proposal, now: float) -> None:
    done = _amend(db, league, asked)
    heading = f"{words.bold(league.name)}: {words.name(db, asked.asker)} has ruled to {done.what}."
    lines = ["That undoes:", *(f"- {one}" for one in done.undone)] if done.undone else []
    words.post(db, league.channel_id, laid_out(heading, lines))
    proposals.delete(db, asked)
    if league.status == "running":
        rounds.advance(db, league, now)


def _try(db: Connection, league: League, asked: Proposal, now: float) -> _Trial:
    entrants = leagues.entrants(db, league.id)
    interested = asked.asker in {asked.member, *(one.member for one in entrants)}
    before, after = _ahead_of(db, league, asked.asker), replace(league)
    db.execute("SAVEPOINT trial")
    try:
        done = _amend(db, after, asked)
        if after.status == "running":
            rounds.advance(db, after, now)
        passed = before - _ahead_of(db, after, asked.asker)
        champion = (
            rounds.champion(db, after) if league.champion and fixtures.all_done(db, league.id) else None
        )
    finally:
        db.execute("ROLLBACK TO trial")
        db.execute("RELEASE trial")
    if league.champion and champion != league.champion:
        heir = f"which goes to {words.name(db, champion)}" if champion else "which is then not settled"
        done.undone.append(f"The title of {words.name(db, league.champion)}, {heir}.")
        passed |= {league.champion} if champion == asked.asker else set()
    needs = (done.worse_off | passed if interested else set()) | {done.newcomer or asked.asker}
    if any(results.user_of(db, member) is None for member in needs):
        raise Refusal(
            "You are an entrant, and a former member cannot agree to that. Ask a moderator who is not."
        )
    return _Trial(done.what, done.undone, needs - {asked.asker})


def _ahead_of(db: Connection, league: League, member: int) -> set[int]:
    """Return the rivals who have a result, and stand above a member in a round robin."""
    lines = standings.ranked(db, league) if league.format != "knockout" else []
    place = next((at for at, one in enumerate(lines) if one.entrant.member == member), 0)
    return {one.entrant.member for one in lines[:place] if one.games and not one.entrant.withdrawn}
