"""Claim a game that has no deadline from an opponent who has stopped answering."""

from bot.umpire.actions import seating
from bot.umpire.display import briefings
from bot.umpire.model import holds
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Action, Message, mention, moment
from bot.umpire.turns import holdups
from bot.umpire.turns.schedule import NOTICE_OF_FORFEIT
from rules.base.errors import Refusal
from rules.base.text import listed


def claim(game: Game, caller: Caller, pressed: Action | None = None) -> str:
    """Give the other side notice that it forfeits unless it gets ready."""
    row, own = game.row, seating.own_seats(game, caller)
    game.must_be_under_way()
    if pressed:
        game.must_be_round(pressed)
    if row.deadline:
        raise Refusal("This game has a deadline, which deals with a player who does not answer.")
    if hold := holds.on(game):
        raise Refusal(hold.line)
    late = holdups.late_side(game)
    if not late or late[0].side in {seat.side for seat in own}:
        raise Refusal("You can claim a running game of two sides when yours is ready and the other is not.")
    if game.now < (allowed := row.opened_at + holdups.PATIENCE):
        raise Refusal(f"You can claim the game from {moment(allowed)}.")
    if row.forfeit_at is None:
        row.forfeit_at = game.now + NOTICE_OF_FORFEIT
        users = [seat.user_id or 0 for seat in late]
        text = (
            f"{mention(caller.user_id)} claims the game. {listed(map(mention, users))}: say `ready` by "
            f"{moment(row.forfeit_at)}, or you forfeit it."
        )
        game.post(Message(text=text, pings=users))
        for seat in late:
            game.tell(seat.user_id, f"{briefings.seat_title(game, seat)}\n{text}")
    return f"The game is yours {moment(row.forfeit_at)}, unless the other side is ready by then."
