"""Seat, start and cut short a fixture's game."""

from functools import partial
from sqlite3 import Connection

from bot.club.actions import rounds
from bot.club.display import words
from bot.club.scoring.verdicts import forfeit, side_of
from bot.umpire.actions import rulings, seating
from bot.umpire.actions.rulings import ConsentRequest
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Message, joined, mention, moment
from bot.umpire.model.pace import DAY, HOUR, MINUTE
from bot.umpire.turns import ending
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from rules.dice.rolls import commitment
from storage import fixtures, leagues, results
from storage.fixtures import Fixture

LONGEST_SILENCE = 3 * DAY  # of a league's game that is paused for want of orders
_AFTER_AN_OUTAGE = 6 * HOUR
_NO_THREAD = (
    "I cannot open a thread here, so games use this channel, one at a time. If it is a text channel, a moderator can "
    "give me **Create Public Threads** under Edit Channel → Permissions."
)


class Overtaken(Refusal):
    """The fixture changed while its game was being opened."""


def seat(db: Connection, game: Game, *, planned: Fixture, played: int, request: int) -> None:
    """Seat a fixture's two members in its next game, within the transaction that creates that game."""
    fixture, earlier = fixtures.find(db, planned.id), fixtures.games_of(db, planned.id)
    users = [results.user_of(db, member) or 0 for member in (planned.first, planned.second)]
    out = {one.user_id for one in leagues.entrants(db, planned.league) if one.withdrawn}
    if not fixture or fixture.state != "playing" or len(earlier) != played or 0 in users or out & {*users}:
        raise Overtaken("That game is no longer to be played.")
    sides, drawn = game.scenario.side_names, ""
    if fixture.first_side is None:
        roll = game.dice().roll(6, "", "sides")
        fixture.first_side, drawn = 1 - roll % 2, f"The sides are drawn (🎲 {roll})."
    own = (fixture.first_side + played) % 2
    seated = {sides[own]: users[0], sides[1 - own]: users[1]}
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
        game.post(_NO_THREAD)
    game.post(_title(game))
    if fixture.place != game.row.channel_id != fixture.channel_id and not league:
        news = (
            f"{mention(users[1])} accepts the challenge from {mention(users[0])}. They play in {game.place}."
        )
        game.post_elsewhere(fixture.channel_id, news)
    fixture.place, fixture.told_to_wait = game.row.channel_id, False
    fixtures.save(db, fixture)


def _title(game: Game) -> Message:
    """Build the message that stands for the lobby, and becomes it at the start. Its id salts the dice."""
    return Message(text=f"## {escape_markdown(game.scenario.title)}", opens=game.row.round, prompt=True)


def _lead_in(db: Connection, fixture: Fixture, first_game: int) -> str:
    result = results.of_game(db, first_game)
    margin = result.margins.get(side_of(result, fixture.first), 0) if result else 0
    leader = words.name(db, fixture.first if margin > 0 else fixture.second)
    lead = f"{leader} leads by {abs(round(margin, 1)):g} points." if round(margin, 1) else "They are level."
    return f"**The second game**, with the sides exchanged. {lead}"


def tell_to_wait(db: Connection, fixture_id: int) -> None:
    """Say that a fixture waits for its channel to be free, unless another of its league has said so."""
    if fixture := fixtures.find(db, fixture_id):
        if not any(one.told_to_wait for one in fixtures.being_played(db, fixture.league)):
            news = f"{words.outcome(db, fixture)} will start when this channel's game has ended. {_NO_THREAD}"
            words.post(db, fixture.channel_id, news)
        fixture.told_to_wait = True
        fixtures.save(db, fixture)


def attend(game: Game, fixture: Fixture, staying: list[int | None], back_at: float) -> float | None:
    """Start a fixture's game, or end it if it is forfeited. Return when it must next be looked at, if ever.

    `staying` holds its first and second users, with None for one who has withdrawn from its league.
    """
    row = game.row
    if row.status == "ended":
        return None
    if fixture.state == "done":
        ending.cut_short(game, "A result has been entered for this game, so it ends here and is not rated.")
        return None
    for user in {one.user_id or 0 for one in game.seats} - {0, *staying}:
        seating.leave(game, Caller(user, 0))
    if row.status == "lobby":
        return _start(game, fixture, [not (user and game.seats_of(user)) for user in staying])
    # In a challenge the computer minds the ships of one who is away, as in any game. A league cannot wait for him.
    there = {one.side for one in game.seats if (one.manned if fixture.league else one.user_id)}
    if gone := [side for side in game.scenario.side_names if side not in there]:
        game.post(f"{escape_markdown(gone[0])} has no captain, and forfeits.")
        rulings.APPLY["resign"](game, ConsentRequest(id=0, by=0, kind="resign", terms={"side": gone[0]}))
    elif fixture.league and row.pause == "silence":
        return _wait_out_silence(game, back_at)
    return None


def _start(game: Game, fixture: Fixture, gone: list[bool]) -> float | None:
    if any(gone):
        ending.cut_short(game, "A player has left before the start, and forfeits.")
        game.extra_writes.append(
            partial(rounds.conclude, fixture_id=fixture.id, verdict=forfeit(*gone), now=game.now)
        )
    elif game.row.announced is None:
        waited = game.now - (game.row.active_at or game.now)
        return game.now + min(max(waited, 1), 10 * MINUTE)
    else:
        # Discord numbered that message after the seed was sealed, so the seed cannot be picked for its rolls.
        seating.start(game, Caller(game.seats[0].user_id or 0, game.row.announced))
    return None


def _wait_out_silence(game: Game, back_at: float) -> float | None:
    limit = (game.row.paused_at or game.now) + LONGEST_SILENCE
    limit = limit if limit > back_at else back_at + _AFTER_AN_OUTAGE
    if game.now >= limit:
        ending.cut_short(game, "Neither player has given orders, so both forfeit.", lapsed=True)
        return None
    users = [one.user_id for one in game.seats if one.user_id]
    text = f"{' and '.join(map(mention, users))}: unless one of you gives orders by {moment(limit)}, both forfeit."
    game.post(Message(text=text, pings=users))
    return limit
