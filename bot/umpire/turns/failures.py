"""What the umpire does when a message cannot be delivered, a turn cannot be played, or a game cannot be read."""

from functools import partial

from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Message, mention, place
from bot.umpire.model.unreadable import unreadable_part
from bot.umpire.turns import ending, lapsing
from bot.umpire.turns.schedule import pause
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from storage import fixtures, outbox


def channel_lost(game: Game, channel_id: int, cause: str) -> None:
    """Pause a game whose channel refuses messages, and tell its people how to mend that.

    Its messages stay in the outbox.
    """
    row = game.row
    if row.channel_id != channel_id:
        return  # it has just moved, and its messages with it
    game.extra_writes.append(partial(outbox.block, address=channel_id))
    if row.fixture:  # which gets a new thread if this one has been deleted
        game.extra_writes.append(partial(fixtures.wake, fixture_id=row.fixture))
    if row.pause == "channel":
        return
    then = {"lobby": "`/game start`", "ended": "`/game record`"}.get(row.status, "`/referee resume`")
    title = escape_markdown(game.scenario.title)
    text = f"I cannot post **{title}** in {place(channel_id)}. {cause} Then use {then} there."
    if row.status != "ended" and row.fixture:
        text = (
            f"I cannot post **{title}** in {game.place}. {cause} If I can, I will replace a deleted thread. Otherwise "
            "either player can use `/club move` in a channel that I can post in. Nothing is lost meanwhile."
        )
    elif row.status != "ended":
        text += " Or the referee can use `/referee move` in another channel. Nothing is lost meanwhile."
    if game.under_way:
        pause(game, "channel")
        text += " The game is paused."
    organiser = game.stored.league.organiser if game.stored.league else None
    for user_id in dict.fromkeys([row.referee_id, organiser, *(seat.user_id for seat in game.seats)]):
        game.tell(user_id, text)


def dm_closed(game: Game, user_id: int) -> None:
    if game.under_way and game.seats_of(user_id) and not game.practice:
        text = (
            f"{mention(user_id)}, I cannot send you direct messages. `/orders` shows your briefing and takes "
            "your orders here, seen by you alone. Or allow DMs from this server, and then send me one."
        )
        game.post(Message(text=text, pings=[user_id]))


def fault(game: Game) -> None:
    """Pause a game whose turn failed.

    This touches neither the scenario nor the state, since either may be what is broken.
    """
    if game.row.status == "running":
        pause(game, "fault")
        then = "`/help` offers a new one." if game.practice else "`/referee resume` tries again."
        game.post(
            f"A fault in the bot stopped this turn, so the game is paused with every order kept. The host's log "
            f"has the cause, under game {game.row.id}. {then}"
        )
    elif game.row.status != "ended" and lapsing.is_overdue(game):
        lapse_unplayable(game)


def lapse_unplayable(game: Game) -> None:
    ending.mark_ended(game)
    game.post("This game, which could not be played, has lapsed with no winner.")


def set_aside(game: Game) -> bool:
    """Stop a game that cannot be read, and return whether that is news."""
    if game.row.pause == "fault":
        return False
    if game.under_way:
        game.row.status, game.row.pause = "paused", "fault"
        game.post(
            f"A fault in the bot has set this game aside: I cannot read what is stored of it. The host's log has "
            f"the cause, under game {game.row.id}. He can restore a backup, or `/referee end` frees the channel."
        )
    return True


def vacate(game: Game, user_id: int) -> None:
    """Take a player, with his orders, out of a game that cannot be read."""
    numbers = {seat.number for seat in game.seats_of(user_id)}
    game.drop_orders(order for order in game.stored.orders if order.seat in numbers)
    for seat in game.seats_of(user_id):
        seat.user_id, seat.offered = None, True


def end_unreadable(game: Game, caller: Caller) -> str:
    """End a game that cannot be read. It needs nobody's consent, since nobody can play on."""
    game.must_be_referee(caller)
    if unreadable_part(game) is None:
        raise Refusal("That game can be read again, so it was not ended. `/referee resume` goes on with it.")
    ending.mark_ended(game)
    game.post(f"{mention(caller.user_id)} ends this game, which could not be read, with no winner.")
    return "The game is ended. `/game new` opens another."
