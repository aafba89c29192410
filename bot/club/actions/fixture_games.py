"""Seat and start a fixture's game, warn of a forfeit in it, and cut it short."""

from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from bot.club.actions import rounds
from bot.club.actions.places import NO_THREAD
from bot.club.display import words
from bot.club.scoring import verdicts
from bot.umpire.actions import rulings, seating
from bot.umpire.actions.rulings import ConsentRequest
from bot.umpire.display.briefings import seat_title
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Message, joined, mention, moment
from bot.umpire.model.pace import MINUTE
from bot.umpire.turns import ending, schedule
from bot.umpire.turns.resolution import MISSES_ALLOWED
from rules.base.errors import Refusal
from rules.base.text import count, escape_markdown, listed
from rules.dice.rolls import commitment
from storage import fixtures, leagues, results
from storage.fixtures import Fixture
from storage.leagues import League
from storage.results import Result


class Case(NamedTuple):
    """All that is stored about a fixture."""

    fixture: Fixture
    league: League | None
    users: list[int | None]  # of its first and second members
    out: set[int]  # the members who have withdrawn or been forgotten
    ended: list[Result]
    open_game: int | None
    stuck_in: int | None  # the channel of that game, if nothing can be posted there


class Overtaken(Refusal):
    """The fixture changed while its game was being opened."""


def seat(db: Connection, game: Game, *, planned: Fixture, played: int, request: int) -> None:
    """Seat a fixture's two members in its next game, within the transaction that creates that game."""
    fixture, earlier = fixtures.find(db, planned.id), fixtures.games_of(db, planned.id)
    users = [results.user_of(db, member) or 0 for member in (planned.first, planned.second)]
    out = {one.user_id for one in leagues.entrants(db, planned.league) if one.withdrawn}
    if not fixture or fixture.state != "playing" or len(earlier) != played or 0 in users or out & {*users}:
        raise Overtaken("That game is no longer to be played.")
    if (fixture.members, fixture.scenario) != (planned.members, planned.scenario):
        raise Overtaken("That game is no longer to be played as it was planned.")
    sides, drawn = game.scenario.side_names, ""
    if fixture.first_side is None:
        roll = game.dice().roll(6, "", "sides")
        fixture.first_side, drawn = 1 - roll % 2, f"The sides are drawn (🎲 {roll})."
    seated = dict(zip(verdicts.sides_of(fixture, game.scenario, played), users, strict=True))
    for side in sides:
        seating.assign(game, side, game.scenario.ships_of(side), seated[side], request)
    game.row.fixture, game.row.referee_id = fixture.id, None
    game.outbox.clear()  # each seat has rewritten a lobby that this game does not have
    league = leagues.find(db, fixture.league)
    text = joined(
        f"{words.bold(league.name)}, round {fixture.round}." if league else "",
        _lead_in(db, fixture, earlier[0][0]) if played else "",
        " v ".join(f"{mention(seated[side])} for {escape_markdown(side)}" for side in sides) + f". {drawn}",
        f"-# The dice are sealed under SHA-256 `{commitment(game.row.seed)}`",
    )
    game.post(Message(text=text, pings=users, prompt=True))
    if fixture.place is None and game.row.channel_id == fixture.channel_id and not fixture.told_to_wait:
        game.post(NO_THREAD)
    game.post(_title(game))
    if fixture.place != game.row.channel_id != fixture.channel_id and not league:
        news = (
            f"{mention(users[1])} accepts the challenge from {mention(users[0])}. They play in {game.place}."
        )
        game.post_elsewhere(fixture.channel_id, news)
    fixture.place, fixture.told_to_wait, fixture.told = game.row.channel_id, False, ""
    fixtures.save(db, fixture)


def _title(game: Game) -> Message:
    """Build the message that stands for the lobby, and becomes it at the start. Its id salts the dice."""
    return Message(text=f"## {escape_markdown(game.scenario.title)}", opens=game.row.round, prompt=True)


def _lead_in(db: Connection, fixture: Fixture, first_game: int) -> str:
    result = results.of_game(db, first_game)
    margin = verdicts.lead(fixture, result) if result else 0
    leader = words.name(db, fixture.first if margin > 0 else fixture.second)
    lead = (
        f"{leader} leads by {count(abs(round(margin, 1)), 'point')}."
        if round(margin, 1)
        else "They are level."
    )
    return f"**The second game**, with the sides exchanged. {lead}"


def attend(game: Game, case: Case) -> float | None:
    """Bring a fixture's open game into line with the fixture. Return when it must next be looked at, if ever."""
    row, fixture, league = game.row, case.fixture, case.league
    if row.status == "ended":
        return None
    sides = verdicts.sides_of(fixture, game.scenario, len(case.ended))
    users = dict(zip(sides, case.users, strict=True))
    if fixture.state != "playing" or row.id <= fixture.after_game:
        _call_off(game, fixture, users)
        return None
    for seat in game.seats:
        if seat.user_id and (user := users[seat.side]) and user != seat.user_id:
            seating.replace_player(game, seat, user, row.announced or fixture.request)
            if game.under_way:
                schedule.give_full_turn(game)
                row.forfeit_at = None
        if (
            seat.user_id and league and league.pause == "holiday"
        ):  # which costs nobody the turns that showed it
            seat.missed, seat.offered = 0, False
    # In a challenge the computer minds the ships of one who is away, as in any game. A league cannot wait for him.
    there = {one.side for one in game.seats if (one.manned if league else one.user_id)}
    gone = [
        side
        for side, member in zip(sides, fixture.members, strict=True)
        if side not in there or member in case.out
    ]
    if row.status == "lobby":
        return _start(game, fixture, [side in gone for side in sides])
    if gone:
        names = listed(map(escape_markdown, gone))
        ending.forfeit(
            game, gone, f"{names} {'forfeits' if len(gone) == 1 else 'forfeit'}, for want of a captain."
        )
        return None
    schedule.follow_holds(game)
    if league and not row.stopped_at:
        _give_notice(game, fixture)
    return None


def _call_off(game: Game, fixture: Fixture, users: dict[str, int | None]) -> None:
    if fixture.how == "conceded" and game.under_way and game.row.id > fixture.after_game:
        side = [*users][fixture.score == "first"]
        rulings.APPLY["resign"](
            game, ConsentRequest(id=0, by=users[side] or 0, kind="resign", terms={"side": side})
        )
    else:
        ending.cut_short(
            game, "The league's organiser has settled this game, so it ends here and is not rated."
        )


def _start(game: Game, fixture: Fixture, gone: list[bool]) -> float | None:
    if any(gone):
        ending.cut_short(game, "A player has left before the start, and forfeits.")
        conclude = partial(
            rounds.conclude, fixture_id=fixture.id, now=game.now, after_game=fixture.after_game
        )
        game.extra_writes.append(partial(conclude, verdict=verdicts.forfeit(*gone)))
    elif game.row.announced is None:
        waited = game.now - (game.row.active_at or game.now)
        return game.now + min(max(waited, 1), 10 * MINUTE)
    else:
        # Discord numbered that message after the seed was sealed, so the seed cannot be picked for its rolls.
        seating.start(game, Caller(game.seats[0].user_id or 0, game.row.announced))
    return None


def _give_notice(game: Game, fixture: Fixture) -> None:
    """Tell the players and the organiser of a league's game, once, that it is about to be forfeited."""
    row, key = game.row, f"{game.row.id} {game.row.round}"
    if row.pause == "silence" and row.forfeit_at is None:
        row.forfeit_at, row.wake_at = game.now + schedule.NOTICE_OF_FORFEIT, None
        seats, what = (
            game.captains(),
            f"unless one of you gives orders by {moment(row.forfeit_at)}, both forfeit",
        )
        news = f"have given no orders in {game.place}, and both forfeit {moment(row.forfeit_at)}"
    elif row.status == "running" and row.deadline and fixture.told != key:
        seats = [seat for seat in game.captains() if seat.missed == MISSES_ALLOWED - 1]
        what = f"unless you give orders by {moment(row.deadline)}, you forfeit"
        news = f"has missed {MISSES_ALLOWED - 1} turns in {game.place}, and forfeits {moment(row.deadline)}"
    else:
        return
    if users := [seat.user_id for seat in seats if seat.user_id]:
        game.post(Message(text=f"{listed(map(mention, users))}: {what}.", pings=users))
        for seat in seats:
            game.tell(
                seat.user_id,
                f"{seat_title(game, seat)}\n{what[0].upper()}{what[1:]}. `/club away` gives you time.",
            )
        game.extra_writes.append(
            partial(_warn_organiser, fixture_id=fixture.id, key=key, users=users, news=news)
        )


def _warn_organiser(db: Connection, fixture_id: int, key: str, users: list[int], news: str) -> None:
    fixture = fixtures.find(db, fixture_id)
    if fixture is None or (league := leagues.find(db, fixture.league)) is None:
        return
    forfeits = rounds.forfeits(db, league)
    members = {results.find_member(db, league.guild_id, user) or 0: user for user in users}
    last = [user for member, user in members.items() if forfeits[member] + 1 >= rounds.FORFEITS_ALLOWED]
    text = f"{words.bold(league.name)}: {listed(map(mention, users))} {news} unless orders come."
    if last:
        text += f" That would also withdraw {listed(map(mention, last))}."
    words.tell_organiser(
        db, league, f"{text} `/league pause` stops the clock, and `/league substitute` seats another."
    )
    fixture.told = key
    fixtures.save(db, fixture)
