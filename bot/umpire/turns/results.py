"""Note who plays in a server's game and how it ends, in the transaction of the change itself."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from bot.umpire.model.game import Game
from rules.core.fate import UNBEATEN
from rules.core.par import above_par, better_side
from rules.core.scenario import Scenario
from rules.core.victory import Outcome
from storage import fixtures, results
from storage.results import Result
from storage.rows import Seat


class Lineup(NamedTuple):
    """As much of a game as its result, or its fixture, turns on."""

    status: str
    started: bool
    in_command: dict[int, tuple[int, str]]  # each manned seat's user and side
    ships: dict[int, list[str]]  # of each seat
    answered: set[int]  # the users who have given orders for this turn
    missed: int  # the most turns running that a player has missed


def lineup(game: Game) -> Lineup:
    manned = {seat.number: (seat.user_id or 0, seat.side) for seat in game.seats if seat.manned}
    ships = {seat.number: list(seat.ships) for seat in game.seats}
    answered = set(_users(seat for seat in game.seats if seat.ready or seat.answered))
    missed = max((seat.missed for seat in game.seats), default=0)
    return Lineup(game.row.status, game.row.position is not None, manned, ships, answered, missed)


def _users(seats: Iterable[Seat]) -> list[int]:
    return [seat.user_id for seat in seats if seat.user_id]


def note_aware(game: Game, users: Iterable[int], *, ordered: bool = False) -> None:
    """Note that players have acted in a game since it began, and so know that it has."""
    if game.row.guild_id > 0:
        note = partial(results.note_heard, game=game.row.id, users=list(users), now=game.now, ordered=ordered)
        game.extra_writes.append(note)


def note_turn(game: Game, silent: list[Seat], *, at_deadline: bool) -> None:
    """Note whose orders the turn that is closing is played on."""
    if game.row.guild_id > 0:
        played = _users(seat for seat in game.captains() if seat not in silent)
        idle = _users(seat for seat in game.seats if seat.ships and not game.has_a_turn(seat))
        hurried = [] if at_deadline else _users(silent)
        note = partial(results.note_turn, game=game.row.id, played=played, hurried=hurried, idle=idle)
        game.extra_writes.append(note)


def note_fought_out(game: Game, captains: list[Seat]) -> None:
    """Credit every move of a battle that is fought to its end. Until then a run counts as one turn of orders."""
    if game.row.guild_id > 0:
        note = partial(results.note_moves, game=game.row.id, users=_users(captains), moves=game.turn - 1)
        game.extra_writes.append(note)


def excuse(game: Game, seats: Iterable[Seat]) -> None:
    """Keep a game off these players' ratings, since a referee has taken it out of their hands."""
    if game.row.guild_id > 0:
        game.extra_writes.append(partial(results.excuse, game=game.row.id, users=_users(seats)))


def that_counts(scenario: Scenario, outcome: Outcome) -> tuple[str | None, dict[str, float]]:
    """Return the winner that counts for the ladder and for leagues, and the points by which each side beat par."""
    winner = outcome.winner if outcome.reason == "forfeit" else better_side(scenario, outcome)
    return winner, above_par(scenario.par, outcome)


def note(game: Game, before: Lineup, *, readable: bool = True) -> bool:
    """Add to a game's transaction what its change means to the club, and return whether a fixture may be due."""
    row, after = game.row, lineup(game)
    if row.guild_id <= 0 or after == before:
        return False
    ended = after.status == "ended" != before.status
    if after.started and readable:
        if heard := after.answered - before.answered:
            note_aware(game, heard, ordered=True)
        _note_seats(game, before, after)
        if ended and (outcome := game.battle.state.outcome):
            scenario = game.scenario
            winner, margins = that_counts(scenario, outcome)
            heading = row.id, game.now, scenario.rules, scenario.title, len(scenario.sides)
            result = Result(*heading, winner, outcome.reason, margins, [])
            game.extra_writes.append(partial(results.add, guild_id=row.guild_id, result=result))
    # Orders alone matter to a fixture only when they may end its league's holiday.
    paused = game.stored.league and game.stored.league.paused
    due = bool(row.fixture and (paused or after._replace(answered=before.answered) != before))
    if row.fixture and due:
        game.extra_writes.append(partial(fixtures.wake, fixture_id=row.fixture))
    if ended:
        game.extra_writes.append(
            partial(fixtures.wake_waiting, guild_id=row.guild_id, channel_id=row.channel_id)
        )
    return ended or due


def _note_seats(game: Game, before: Lineup, after: Lineup) -> None:
    game_id, guild_id = game.row.id, game.row.guild_id
    were, are = before.in_command if before.started else {}, set(after.in_command.values())
    for user, side in sorted(are - set(were.values())):
        game.extra_writes.append(
            partial(
                results.note_seated,
                game=game_id,
                guild_id=guild_id,
                user_id=user,
                side=side,
                late=before.started,
            )
        )
    for number, (user, side) in were.items():
        if (user, side) not in are and _leaves_side(game, side, set(before.ships[number])):
            game.extra_writes.append(
                partial(results.note_left, game=game_id, guild_id=guild_id, user_id=user)
            )


def _leaves_side(game: Game, side: str, ships: set[str]) -> bool:
    """Say whether a player has left these ships, or his side, to the computer. Handing over is not leaving."""
    seats = [seat for seat in game.seats if seat.side == side]
    unbeaten = {ship.name for ship in game.battle.state.ships if ship.fate in UNBEATEN}
    minded = {ship for seat in seats if not seat.manned for ship in seat.ships if ship in unbeaten}
    return bool(minded & ships if any(seat.manned for seat in seats) else minded)
