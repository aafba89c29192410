"""A game's clock: its deadline, its reminders, pausing and stopping, and when the umpire must next look at it."""

import math
from functools import partial

from bot.umpire.display.board import deadline_line, refresh_board, turn_name
from bot.umpire.display.briefings import seat_title
from bot.umpire.model import holds
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Button, Message, moment
from bot.umpire.model.pace import DAY, HOUR, SHORTEST_DAILY_TURN, reminder_times
from bot.umpire.turns import lapsing
from storage import outbox
from storage.rows import Pause

LONGEST_DELAY = 3 * DAY  # that a referee who plays can impose, by a pause or by extending a turn
NOTICE_OF_FORFEIT = 3 * DAY
_WATCH = HOUR  # how often a game under that notice is looked at, so that an outage can be measured
_COMPUTERS_TURN = 10  # seconds, when no player has a ship left, so that the channel is not flooded


def all_ready(game: Game) -> bool:
    if captains := game.captains():
        return all(seat.ready for seat in captains)
    return not any(seat.offered and game.has_a_turn(seat) for seat in game.seats)


def is_closing(game: Game) -> bool:
    row = game.row
    overdue = (row.deadline or math.inf) <= game.now and not row.stopped_at
    return row.status == "running" and (all_ready(game) or overdue)


def wake_time(game: Game) -> float | None:
    row, hold = game.row, holds.on(game)
    if row.status == "ended":
        return None
    if row.pause != "fault" and row.stopped_for != (hold.kind if hold else ""):
        return game.now
    if hold:
        return game.now if is_closing(game) else hold.until
    if row.forfeit_at and row.pause != "fault":
        # A time that has passed is kept, since `allow_for_outage` measures from it.
        return min(row.forfeit_at, row.wake_at or math.inf, game.now + _WATCH, _next_event(game))
    return _next_event(game)


def _next_event(game: Game) -> float:
    row = game.row
    if row.status != "running":
        return lapsing.next_step(game)
    if not game.captains():
        return row.opened_at + _COMPUTERS_TURN
    if all_ready(game):
        return min(row.wake_at or game.now, game.now)
    if row.deadline is None:
        return row.prompt_at or lapsing.next_step(game)
    return min(
        [
            row.deadline,
            row.prompt_at or row.deadline,
            *reminder_times(row.opened_at, row.deadline)[row.reminded :],
        ]
    )


def give_full_turn(game: Game) -> None:
    """Set the deadline a full turn from now, unless it is already later."""
    fresh = game.pace.deadline(game.now)
    game.row.opened_at = game.now
    game.row.deadline = fresh and max(fresh, game.row.deadline or 0)


def follow_holds(game: Game, *, announce: bool = False) -> None:
    """Stop or start the clock to suit the game's league and its captains' absences.

    `announce` tells the channel of the hold even if the clock was stopped already.
    """
    row, hold = game.row, holds.on(game)
    changed = row.stopped_for != (hold.kind if hold else "")
    if not game.under_way or row.pause == "fault" or not (changed or announce):
        return
    if changed and row.stopped_at:
        _give_back_time(game, game.now - max(row.stopped_at, row.opened_at))
    if changed:
        row.stopped_at, row.stopped_for = (game.now, hold.kind) if hold else (None, "")
    if hold:
        news = f"{hold.line} Orders are still taken, and a turn resolves if all are ready."
        game.post(news)
        for seat in game.captains() if changed else ():  # or repeating a command would send DMs without end
            game.tell(seat.user_id, f"{seat_title(game, seat)}\n{news}")
    elif changed:
        game.post(f"The clock runs again. {deadline_line(game)}")
        _nudge(game, "The clock runs again")
    refresh_board(game)


def _give_back_time(game: Game, lost: float) -> None:
    """Move every time that counts against a player on by as long as the clock has stood."""
    row, pace = game.row, game.pace
    row.active_at, row.prompt_at, row.reminded = game.now, None, 0
    row.forfeit_at = row.forfeit_at and row.forfeit_at + lost
    if row.stopped_for == "league":  # which starts again at a time that the player did not choose
        if row.pause == "silence":
            row.status, row.pause, row.quiet_turns = "running", "", 0
        give_full_turn(game)
        return
    row.opened_at += lost
    if row.deadline:
        # However little was left when he went, he has time to give orders when he is back.
        deadline = max(row.deadline + lost, game.now + min(pace.seconds or DAY, lost, DAY))
        row.deadline = pace.deadline(deadline - SHORTEST_DAILY_TURN) if pace.daily else deadline


def allow_for_outage(game: Game, back_at: float) -> None:
    """Put a forfeit back by as long as the bot has been down, since the game was last looked at."""
    row = game.row
    if row.forfeit_at and not row.stopped_at:
        if row.wake_at and row.wake_at < back_at:
            row.forfeit_at += back_at - row.wake_at + _WATCH
            game.post(
                f"I have been out of action, so the time to answer now runs until {moment(row.forfeit_at)}."
            )
        row.wake_at = None


def pause(game: Game, why: Pause) -> None:
    row = game.row
    # Resuming in a channel that is still lost must not restart the players' wait to move the game.
    if not (why == "channel" and row.paused_by):
        row.paused_at = game.now
    row.status, row.pause = "paused", why


def resume(game: Game, news: str) -> None:
    game.row.status, game.row.pause, game.row.quiet_turns = "running", "", 0
    give_full_turn(game)
    game.extra_writes.append(partial(outbox.unblock, address=game.row.channel_id))
    game.post(f"{news} {deadline_line(game)}")
    _nudge(game, "The game goes on")


def remind(game: Game) -> None:
    """Remind those who owe orders, once however many reminders have fallen due."""
    row = game.row
    due = sum(time <= game.now for time in reminder_times(row.opened_at, row.deadline)) if row.deadline else 0
    if due <= row.reminded:
        return
    row.reminded = due
    _nudge(game, "Reminder")


def _nudge(game: Game, heading: str) -> None:
    for seat in game.seats:
        if seat.user_id and game.owes_orders(seat) and game.player(seat.user_id).reminders:
            text = (
                f"**{heading}** · {seat_title(game, seat)}\n"
                f"You owe orders for {turn_name(game.turn).lower()}. {deadline_line(game)}"
            )
            buttons = [
                Button("My orders", game.action("desk", seat)),
                Button("No reminders", game.action("quiet")),
            ]
            game.tell(seat.user_id, Message(text=text, buttons=buttons))
