"""Starting a game, and closing and opening its turns."""

import hashlib
import json
import math
from collections.abc import Mapping, Sequence

from bot.umpire.display import board, briefings, runs
from bot.umpire.display.board import deadline_line, ship_list
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Button, Message, joined, mention
from bot.umpire.turns import ending, holdups, lapsing, results, running_on, same_again, schedule
from bot.umpire.turns.schedule import all_ready, give_full_turn, pause, remind
from rules.base.text import listed
from rules.dice.rolls import commitment
from rules.play.absence import out_of_harm
from rules.play.battle import Battle
from rules.record.model import first_hash, first_seal, sealed
from storage.rows import Seat

MISSES_ALLOWED = 3
QUIET_TURNS_ALLOWED = 3


def stir_salt(salt: str, request: int) -> str:
    """Mix a request's id into the salt.

    Discord chooses each request's id after the commitment, so a seed cannot be picked for its rolls.
    """
    return hashlib.sha256(f"{salt}\n{request}".encode()).hexdigest()[:32]


def begin(game: Game, request: int) -> None:
    row = game.row
    row.status = "running"
    board.refresh_board(game)
    row.salt = stir_salt(row.salt, request)
    scenario = json.loads(game.stored.scenario)
    row.hash = first_hash(commitment(row.seed), row.salt, sealed(scenario, row.seed))
    row.seal = first_seal(scenario)
    dice = game.dice()
    game.record("start", after=Battle.start(game.scenario, dice), rolls=dice.rolls)
    open_round(game)
    row.announced = request
    board.post_report(game, [f"-# The dice are salted with `{row.salt}`"], opening=True)
    brief(game)
    for seat in game.seats:
        if not game.has_a_turn(seat):
            game.tell(seat.user_id, joined(briefings.seat_title(game, seat), briefings.idle_line(game, seat)))


def run_due(game: Game, back_at: float) -> None:
    """Do whatever is due. `back_at` is when the bot last came back from an outage."""
    row = game.row
    if row.status == "ended":
        return
    schedule.allow_for_outage(game, back_at)
    schedule.follow_holds(game)
    if row.stopped_at and row.pause != "fault":
        if schedule.is_closing(game):
            resolve(game)
    elif row.forfeit_at and row.forfeit_at <= game.now and row.pause == "silence":
        ending.forfeit(game, game.scenario.side_names, "Neither player has given orders, so both forfeit.")
    elif row.forfeit_at and row.forfeit_at <= game.now and (late := holdups.late_side(game)):
        ending.forfeit(game, [late[0].side], "The claim has not been answered, so the game is forfeited.")
    else:
        _run_clock(game, back_at)


def _run_clock(game: Game, back_at: float) -> None:
    row = game.row
    if game.now < (row.deadline or math.inf):
        holdups.prompt_if_due(game)
    if row.status != "running":
        lapsing.run_due(game, back_at)
    elif all_ready(game):
        resolve(game)
    elif not game.captains():
        _pause_for_silence(
            game, "No player is left in command. The game is paused until one returns or takes a seat."
        )
    elif row.deadline is None:
        lapsing.run_due(game, back_at)
    elif game.now < row.deadline:
        remind(game)
    elif row.deadline <= back_at or row.announced is None:
        give_full_turn(game)
        game.post(f"The deadline passed during an outage, so it is extended. {deadline_line(game)}")
        board.refresh_board(game)
    elif all(game.owes_orders(seat) for seat in game.captains()):
        _pause_for_silence(
            game, "The deadline passed with no orders from anyone. The game is paused until some come."
        )
    else:
        resolve(game, at_deadline=True)


def _pause_for_silence(game: Game, news: str) -> None:
    pause(game, "silence")
    game.post(news)
    board.refresh_board(game)


def resolve(game: Game, *, at_deadline: bool = False) -> dict[int, list[str]]:
    """Play the turn and open the next. Return the notes that head each seat's briefing."""
    row, captains = game.row, game.captains()
    silent = [seat for seat in captains if game.owes_orders(seat)]
    notes = []
    if silent:
        ordered_by = game.command_of if game.scenario.visibility else game.ships_of
        ships = ship_list(ship for seat in silent for ship in ordered_by(seat))
        players = listed(dict.fromkeys(map(board.who, silent)), most=6)
        notes.append(f"No orders came from {players}, so {ships} followed the default.")
    quiet = at_deadline and not any(seat.ready or seat.answered for seat in captains)
    row.quiet_turns = row.quiet_turns + 1 if quiet else 0
    for seat in captains:
        seat.missed = seat.missed + at_deadline if seat in silent else 0

    results.note_turn(game, silent, at_deadline=at_deadline)
    given = same_again.given(game)
    minded = {
        seat.number: out_of_harm(game.battle, seat.side, game.ships_of(seat), game.computers_seed)
        for seat in silent
        if row.steers_absent
    }
    course, lapsed = running_on.play(game, minded)
    same_again.remember(game, given)
    if game.battle.state.outcome:
        results.note_fought_out(game, [seat for seat in captains if seat not in silent])
        ending.close(game, lambda: board.post_report(game, notes, course=course))
        return {}

    told = dict(lapsed)
    for number, orders in minded.items():
        if steered := ship_list(dict.fromkeys(order.ship for order in orders), most=3):
            told[number] = [f"You gave no orders, so the umpire steered {steered} away from harm (C18)."]
    for seat in captains:
        if seat.ready and seat.moves > 1:
            own = lapsed.get(seat.number, [])
            told[seat.number] = [runs.note(course, seat.side, seat.moves, lapsed=bool(own)), *own]
    absent = [seat for seat in game.captains() if seat.missed >= MISSES_ALLOWED]
    for seat in absent:
        seat.offered = True
    if row.pause != "referee":
        row.status, row.pause = "running", ""
    open_round(game)
    if row.quiet_turns >= QUIET_TURNS_ALLOWED:
        pause(game, "silence")
        notes.append(
            f"The game has run on standing orders alone for {QUIET_TURNS_ALLOWED} turns, so it pauses."
        )
    board.post_report(game, notes, course=course)
    brief(game, told)
    for seat in captains:
        _tell_unbriefed(game, seat)
    return told


def _tell_unbriefed(game: Game, seat: Seat) -> None:
    """Tell a player why he gets no briefing for the new turn, if he gets none."""
    if not game.has_a_turn(seat):
        news = "Your last ship is out of the fight, which goes on."
        news = briefings.idle_line(game, seat) if game.command_of(seat) else news
        story = board.last_story(game, seat.side)
        game.tell(seat.user_id, joined(briefings.seat_title(game, seat), story, news))
    elif seat.offered and game.row.fixture:
        game.post(f"{mention(seat.user_id or 0)} has missed {MISSES_ALLOWED} turns.")
        news = "That forfeits a league's game. In a challenge the computer minds your ships until you give an order."
        game.tell(
            seat.user_id,
            f"{briefings.seat_title(game, seat)}\nYou have missed {MISSES_ALLOWED} turns. {news}",
        )
    elif seat.offered:
        offer_seat(game, seat, f"{mention(seat.user_id or 0)} has missed {MISSES_ALLOWED} turns.")
        game.tell(
            seat.user_id,
            f"{briefings.seat_title(game, seat)}\nYou have missed {MISSES_ALLOWED} turns, so the computer is minding "
            "your ships and your seat is on offer. Until it is taken, any order here gives it back to you.",
        )


def offer_seat(game: Game, seat: Seat, why: str) -> None:
    if game.row.fixture:  # whose seats nobody else may take
        game.post(why)
        return
    text = f"{why} The computer minds {ship_list(game.command_of(seat))} until someone takes the seat."
    game.post(Message(text=text, buttons=[Button("Take the seat", game.action("seat", seat), "primary")]))


def open_round(game: Game) -> None:
    row = game.row
    row.round, row.reminded, row.announced = row.round + 1, 0, None
    row.paused_by = row.paused_by if row.pause == "referee" else ""
    # Only a request to seat someone means the same in the new turn.
    row.consent_requests = [one for one in row.consent_requests if one["terms"].get("user")]
    row.opened_at, row.deadline, row.wake_at = game.now, game.pace.deadline(game.now), None
    row.prompt_at = row.forfeit_at = None
    for seat in game.seats:
        seat.ready = seat.answered = False


def brief(game: Game, notes: Mapping[int, Sequence[str]] | None = None) -> None:
    for seat in game.captains():
        message = briefings.briefing(game, seat, (notes or {}).get(seat.number, ()))
        game.tell(seat.user_id, message.model_copy(update={"opens": game.row.round}))
