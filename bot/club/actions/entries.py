"""Open a league, take its entries, and start it."""

from random import Random
from sqlite3 import Connection

from bot.club.actions import rounds
from bot.club.actions.challenges import Asking, must_have_two_sides
from bot.club.display import standings, words
from bot.club.scoring import pairing
from bot.umpire.model.messages import CANCEL, Action, Button, Message, joined, mention
from bot.umpire.model.pace import DAY, Pace, span_in_words
from rules.base.errors import Refusal
from rules.base.text import count, listed, quote, tidy
from rules.core.scenario import Scenario
from storage import fixtures, games, leagues, results
from storage.leagues import Entrant, Format, League

MOST_ENTRANTS = 64
MOST_A_SERVER, MOST_AN_ORGANISER = 10, 3  # leagues that have not ended
LONGEST_NAME = 50
OPEN_FOR = 30 * DAY
AMENDABLE_FOR = 7 * DAY  # after its end


def new(db: Connection, asking: Asking, name: str, format_: Format, scenario: Scenario, pace: Pace) -> str:
    caller, guild_id, channel_id, now = asking
    name = tidy(name)
    must_have_two_sides(scenario)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give the league a name of at most {LONGEST_NAME} characters.")
    if pace == Pace():
        raise Refusal("A league needs a deadline, or one silent player would hold up everyone. Try `24h`.")
    organiser = results.member(db, guild_id, caller.user_id)
    going = [one for one in leagues.of_guild(db, guild_id) if one.status != "ended"]
    if any(one.name.casefold() == name.casefold() for one in going):
        raise Refusal(f"This server already has a league called {quote(name)}. Choose another name.")
    if len(going) >= MOST_A_SERVER:
        raise Refusal(
            f"A server may have {MOST_A_SERVER} leagues at once. Let one finish, or `/league cancel` it."
        )
    if not caller.manager and sum(one.organiser == organiser for one in going) >= MOST_AN_ORGANISER:
        raise Refusal(f"You may organise {MOST_AN_ORGANISER} leagues at once, unless you have Manage Server.")
    digest = games.keep_scenario(db, scenario.document())
    league = League(0, guild_id, channel_id, organiser, name, format_, digest, str(pace), now)
    leagues.add(db, league)
    words.post(db, channel_id, standings.notice(db, league))
    return (
        f"{words.bold(name)} is open, and you are its organiser. To play in it, press Join like anyone else. "
        f"`/league start` begins it; it lapses if that takes over {span_in_words(OPEN_FOR)}."
    )


def meant(among: list[League], channel_id: int, typed: str | None) -> League:
    """Find the league that a command is for: the one named, or else the only one here, or in the server."""
    if not among:
        raise Refusal("This server has no league. `/league new` opens one.")
    going = [one for one in among if one.status != "ended"]
    here = [one for one in among if one.channel_id == channel_id]
    if typed:
        found = [one for one in among if one.name.casefold() == tidy(typed).casefold()][:1]
    else:
        found = [one for one in here if one in going] or going or here[:1] or among[:1]
    if len(found) != 1:
        fault = f"There is no league called {quote(typed)}." if typed else "There is more than one league."
        raise Refusal(
            f"{fault} With `name:`, choose {listed((words.bold(one.name) for one in among), 'or')}."
        )
    return found[0]


def unfinished(db: Connection, asking: Asking, league_id: int | None, *, amending: bool = False) -> League:
    league = leagues.find(db, league_id)
    if league is None or league.guild_id != asking.guild_id:
        raise Refusal("That league no longer exists. `/league new` opens another.")
    if league.status == "ended" and not (amending and asking.now <= (league.ended_at or 0) + AMENDABLE_FOR):
        late = f", and could be corrected only for {span_in_words(AMENDABLE_FOR)}" if amending else ""
        raise Refusal(f"{words.bold(league.name)} is over{late}. `/league table` shows how it ended.")
    return league


def entrant(db: Connection, league: League, user_id: int) -> Entrant | None:
    return next((one for one in leagues.entrants(db, league.id) if one.user_id == user_id), None)


def organised(db: Connection, asking: Asking, league_id: int, *, amending: bool = False) -> League:
    league, caller = unfinished(db, asking, league_id, amending=amending), asking.caller
    if not caller.manager and results.user_of(db, league.organiser) != caller.user_id:
        raise Refusal(
            f"Only its organiser, {words.name(db, league.organiser)}, or anyone with Manage Server may do that."
        )
    return league


def join(db: Connection, asking: Asking, league_id: int) -> str:
    league, user_id = unfinished(db, asking, league_id), asking.caller.user_id
    entered = len(leagues.entrants(db, league.id))
    if league.status != "open":
        raise Refusal(
            f"{words.bold(league.name)} has begun. Its organiser can `/league admit` or `/league substitute` you."
        )
    if entrant(db, league, user_id):
        raise Refusal(f"You are already in {words.bold(league.name)}. `/league leave` takes you out.")
    if entered >= MOST_ENTRANTS:
        raise Refusal(f"{words.bold(league.name)} is full: a league takes {MOST_ENTRANTS} members.")
    leagues.enter(db, league.id, results.member(db, league.guild_id, user_id))
    return joined(
        f"You are in {words.bold(league.name)}, which has {count(entered + 1, 'entrant')}. Your games will start by "
        "themselves, with briefings by DM. `/league table` shows who has entered, and `/league leave` takes you out.",
        *words.other_terms(db, league),
    )


def _own_place(db: Connection, asking: Asking, league_id: int) -> tuple[League, Entrant]:
    league = unfinished(db, asking, league_id)
    own = entrant(db, league, asking.caller.user_id)
    if own is None or own.withdrawn:
        raise Refusal(f"You are not in {words.bold(league.name)}.")
    return league, own


def ask_leave(db: Connection, asking: Asking, league_id: int) -> Message | str:
    league, _ = _own_place(db, asking, league_id)
    if league.status == "open":
        return leave(db, asking, league_id)  # he loses nothing, and can join again
    void = (
        " If you have played under half of them all, your results are void."
        if league.format != "knockout"
        else ""
    )
    return Message(
        text=f"Leave {words.bold(league.name)}? You forfeit every game that you have yet to finish.{void} "
        "If you only need time, `/club away` stops your clocks.",
        buttons=[
            Button("Leave the league", Action("league-leave", league.id), "danger"),
            CANCEL._replace(label="Stay"),
        ],
    )


def leave(db: Connection, asking: Asking, league_id: int) -> str:
    league, own = _own_place(db, asking, league_id)
    if league.status == "open":
        leagues.strike_out(db, league.id, own.member)
    else:
        withdraw(db, league, own.member, f"withdraws from {words.bold(league.name)}")
    return f"You have left {words.bold(league.name)}."


def withdraw(db: Connection, league: League, member: int, why: str) -> None:
    leagues.withdraw(db, league.id, member)
    advice = (
        ""
        if fixtures.all_done(db, league.id)
        else " `/league substitute` can give his games to another member."
    )
    words.tell_organiser(db, league, f"{words.name(db, member)} {why}.{advice}")


def start(db: Connection, asking: Asking, league_id: int) -> str:
    league, request = organised(db, asking, league_id), asking.caller.request
    if league.status != "open":
        raise Refusal(f"{words.bold(league.name)} has already begun. `/league table` shows how it stands.")
    draw = [one.member for one in leagues.entrants(db, league.id)]
    if len(draw) < 2:
        raise Refusal(f"A league needs two entrants, and this has {len(draw)}. `/league join` enters it.")
    Random(request).shuffle(draw)  # Discord numbers the request, so the organiser cannot choose the draw
    for lot, member in enumerate(draw):
        leagues.enter(db, league.id, member, lot)
    paired = [pairing.first_round(draw)] if league.format == "knockout" else pairing.round_robin(draw)
    for number, pairs in enumerate(paired, 1):
        for pair in pairs:
            rounds.draft(db, league, number, pair, request)
    league.status = "running"
    rounds.advance(db, league, asking.now)
    return f"{words.bold(league.name)} has begun, with {count(len(draw), 'entrant')}."


def _may_cancel(db: Connection, asking: Asking, league_id: int) -> League:
    league = organised(db, asking, league_id)
    if league.status == "running" and entrant(db, league, asking.caller.user_id):
        raise Refusal(
            "You are an entrant, so now that it has begun only a moderator who is not can cancel it."
        )
    return league


def ask_cancel(db: Connection, asking: Asking, league_id: int) -> Message:
    league = _may_cancel(db, asking, league_id)
    return Message(
        text=f"Cancel {words.bold(league.name)}? Its table is deleted. Games under way go on as ordinary ones.",
        buttons=[
            Button("Cancel the league", Action("league-cancel", league.id), "danger"),
            CANCEL._replace(label="Keep it"),
        ],
    )


def cancel(db: Connection, asking: Asking, league_id: int) -> str:
    league = _may_cancel(db, asking, league_id)
    words.post(db, league.channel_id, f"{mention(asking.caller.user_id)} cancels {words.bold(league.name)}.")
    leagues.delete(db, league)
    return "The league is cancelled."


def lapse(db: Connection, now: float) -> None:
    for league in leagues.unstarted(db, now - OPEN_FOR):
        words.post(db, league.channel_id, f"{words.bold(league.name)} has lapsed, since nobody started it.")
        leagues.delete(db, league)
