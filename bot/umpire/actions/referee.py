"""The referee's commands. If he has had a seat, those that could help him need the other sides' consent."""

from functools import partial

from bot.umpire.actions import allegiance, consent, consulting, rulings, seating
from bot.umpire.actions.rulings import by_referee
from bot.umpire.display import board
from bot.umpire.display.board import deadline_line, turn_name
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import CANCEL, Action, Button, Message, mention, moment, place
from bot.umpire.model.pace import read_span
from bot.umpire.turns import schedule
from rules.base.errors import Refusal
from rules.base.text import tidy
from rules.core.ruleset import Adjustable
from rules.record.corrections import check_correction, is_secret
from storage import fixtures, outbox
from storage.rows import IN_A_DM

LONGEST_REASON = 200


def _must_referee_play(game: Game, caller: Caller) -> None:
    game.must_be_referee(caller)
    game.must_be_under_way()


def _must_referee_or_have_waited(game: Game, caller: Caller) -> None:
    """Allow the referee, or a player who has waited out a pause that a referee who plays could be gaining by."""
    row = game.row
    # The first release did not store who had paused a game.
    by_a_player = row.pause == "referee" and (not row.paused_by or row.sides_seen.get(row.paused_by))
    waiting = game.seats_of(caller.user_id) and (by_a_player or row.pause in ("channel", "fault"))
    if game.is_referee(caller) or not waiting:
        game.must_be_referee(caller)
    elif game.now < (until := (row.paused_at or game.now) + schedule.LONGEST_DELAY):
        raise Refusal(f"Only the referee may do that until {moment(until)}. Then any player may.")


def _resume(game: Game, caller: Caller, news: str) -> None:
    """Go on. A lost channel counts as his pause of this turn, since a referee can lose one on purpose."""
    if game.row.pause == "channel":
        game.row.paused_by = allegiance.player_key(game, caller.user_id)
    schedule.resume(game, news)


def _by(game: Game, caller: Caller) -> str:
    return (by_referee if game.is_referee(caller) else mention)(caller.user_id)


def resolve(game: Game, caller: Caller, pressed: Action | None = None) -> str:
    _must_referee_play(game, caller)
    if pressed:
        game.must_be_round(pressed)
    if game.row.pause == "channel":
        raise Refusal("I could not post in this channel. Mend that, and `/referee resume` first.")
    return consent.propose(game, caller, "resolve", {})


def extend(game: Game, caller: Caller, typed: str) -> str:
    _must_referee_play(game, caller)
    seconds = read_span(typed)
    if (
        rulings.extended(game, seconds)
        > (game.pace.deadline(game.row.opened_at) or 0) + schedule.LONGEST_DELAY
    ):
        return consent.propose(game, caller, "extend", {"seconds": seconds})
    rulings.extend(game, caller.user_id, seconds)
    return f"Extended {turn_name(game.turn).lower()}. {deadline_line(game)}"


def pause(game: Game, caller: Caller) -> str:
    _must_referee_play(game, caller)
    rulings.must_be_unpaused(game)
    if game.row.paused_by:
        return consent.propose(game, caller, "pause", {})
    rulings.pause(game, caller.user_id)
    return consent.DONE


def resume(game: Game, caller: Caller) -> str:
    _must_referee_or_have_waited(game, caller)
    game.must_be_under_way()
    if game.row.status != "paused":
        raise Refusal(f"The game is not paused. {deadline_line(game)}")
    game.record("resume")
    _resume(game, caller, f"{_by(game, caller)} resumes the game.")
    board.refresh_board(game)
    return consent.DONE


def substitute(game: Game, caller: Caller, player: int | None, ship: str | None, newcomer: int | None) -> str:
    """Give a seat, named by its player or one of its ships, to a newcomer or else to the computer."""
    game.must_be_referee(caller)
    name = seating.named(ship, list(game.scenario.side_of), "ship") if ship else None
    seats = seating.holders(game, [name]) if name else game.seats_of(player) if player else []
    if seat := next((seat for seat in seats if game.command_of(seat)), None):
        if newcomer == seat.user_id and (newcomer or not seat.offered):
            raise Refusal("Name a `newcomer:` other than the seat's present captain.")
        side, ships = seat.side, game.command_of(seat)
    elif name and not game.under_way:
        side, ships = game.scenario.side_of[name], [name]
    else:
        raise Refusal(
            "Name a `player:` who has a ship still fighting, or a `ship:` of the seat to be filled."
        )
    return consent.propose(game, caller, "substitute", {"side": side, "ships": ships, "user": newcomer})


def adjust(game: Game, caller: Caller, what: Adjustable, ship: str | None, to: str, reason: str) -> str:
    _must_referee_play(game, caller)
    to, reason = tidy(to), tidy(reason)
    if not 0 < len(reason) <= LONGEST_REASON or len(to) > 50:
        raise Refusal(f"Give a reason of at most {LONGEST_REASON} characters, and a value of at most 50.")
    if what != "wind" and not ship:
        raise Refusal(f"Say whose {what}, with `ship:`.")
    name = seating.named(ship, list(game.scenario.side_of), "ship") if ship and what != "wind" else ""
    terms: dict[str, object] = {"ship": name, "what": what, "to": to, "reason": reason}
    terms["secret"] = is_secret(game.battle, terms)
    check_correction(game.battle, terms)  # refuse a bad value before anyone is asked to agree to it
    return consent.propose(game, caller, "adjust", terms)


def ask_rollback(game: Game, caller: Caller, turn: int | None, first: int) -> Message:
    """Ask the referee to confirm a rollback. `first` is the earliest turn that this game has had."""
    _must_referee_play(game, caller)
    turn = game.turn - 1 if turn is None else turn
    if not first <= turn < game.turn:
        played = f"Choose a turn from {first} to {game.turn - 1}." if first < game.turn else "None has yet."
        raise Refusal(f"Only a turn that has been resolved can be played again. {played}")
    text = (
        f"Roll back to the start of {turn_name(turn).lower()}? All since is undone, with this turn's orders."
    )
    confirm = Button("Roll back", game.action("rollback", detail=turn), "danger")
    return Message(text=text, buttons=[confirm, CANCEL])


def rollback(game: Game, caller: Caller, action: Action) -> str:
    _must_referee_play(game, caller)
    game.must_be_round(action)
    return consent.propose(game, caller, "rollback", {"to": int(action.detail)})


def ask_end(game: Game, caller: Caller) -> Message:
    game.must_be_referee(caller)
    text = "End the game with no winner? The seed is then revealed, so this cannot be undone."
    if game.under_way and allegiance.sides_seen(game, caller.user_id):
        text += (
            " Since you play, any player in command against you must agree. To give up, use `/game resign`."
        )
    return Message(text=text, buttons=[Button("End the game", game.action("end"), "danger"), CANCEL])


def end(game: Game, caller: Caller, action: Action) -> str:
    game.must_be_referee(caller)
    game.must_be_round(action)
    return consent.propose(game, caller, "end", {})


def move(game: Game, caller: Caller, guild_id: int, channel_id: int) -> str:
    row, old = game.row, game.row.channel_id
    if row.guild_id != guild_id and (row.guild_id, row.referee_id) != (IN_A_DM, caller.user_id):
        raise Refusal("This server has no such game. Choose one from the list.")
    if row.pause == "channel":
        _must_referee_or_have_waited(game, caller)
    else:
        game.must_be_referee(caller)
    if old == channel_id:
        raise Refusal("The game is already in that channel.")
    if row.status == "running" and row.paused_by and any(consulting.opponents(game, caller.user_id)):
        raise Refusal("You play, and this turn has been held up once already. Move the game in the next.")
    if row.pause == "channel":  # which counts as his pause, as in `_resume`
        row.paused_by = allegiance.player_key(game, caller.user_id)
    row.guild_id = guild_id
    relocate(
        game, channel_id, f"{_by(game, caller)} moves the game from {place(old)} to {place(channel_id)}."
    )
    return f"The game is now in {place(channel_id)}."


def relocate(game: Game, channel_id: int, news: str) -> None:
    """Take a game and its waiting messages to another channel, and go on if it was paused for want of one."""
    row, old = game.row, game.row.channel_id
    row.channel_id, row.board_id = channel_id, None
    game.extra_writes.append(partial(outbox.readdress, game=row.id, channel_id=channel_id))
    game.extra_writes.append(partial(outbox.unblock, address=channel_id))
    if row.fixture:
        game.extra_writes.append(partial(fixtures.move, fixture_id=row.fixture, place=channel_id))
    if row.pause == "channel":
        schedule.resume(game, "The game goes on.")
    else:
        game.post_elsewhere(old, news)
    if game.under_way:
        game.record("move")
        board.post_board(game, Message(text=news))
    else:
        game.post(news)
        if not row.fixture:  # which has no lobby
            board.post_lobby(game)
    game.tell_players(news)
