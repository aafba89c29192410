"""Notice who keeps a game waiting: prompt the referee, or with no deadline offer the other side a claim."""

from bot.umpire.display.board import turn_name
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Button, Message, mention
from bot.umpire.model.pace import DAY, span_in_words
from rules.base.text import count
from storage.rows import Seat

FEWEST_WAITING = 3
PATIENCE = 4 * DAY  # how long a turn with no deadline is open before the game can be claimed
_SHORTEST_GRACE, _LONGEST_GRACE = 120, 6 * 3600  # seconds
_PROMPTED = 0.0


def _straggler(game: Game) -> Seat | None:
    if game.row.status != "running" or len(game.seats) <= FEWEST_WAITING:
        return None
    captains = game.captains()
    awaited = [seat for seat in captains if not seat.ready]
    return awaited[0] if len(awaited) == 1 and len(captains) > FEWEST_WAITING else None


def late_side(game: Game) -> list[Seat]:
    """In a game of two sides with no deadline, return the captains of one if none is ready and all the other's are."""
    row = game.row
    if row.status != "running" or row.deadline or game.practice or len(game.scenario.sides) != 2:
        return []
    ready = [seat for seat in game.captains() if seat.ready]
    late = [seat for seat in game.captains() if not seat.ready]
    split = {seat.side for seat in ready}.isdisjoint(seat.side for seat in late)
    return late if ready and split and ready[0].user_id not in {seat.user_id for seat in late} else []


def watch(game: Game) -> None:
    """Set when to prompt, once a turn. The last player gets half as long again as the others took."""
    row, late = game.row, late_side(game)
    if not late and row.pause != "silence":
        row.forfeit_at = None
    if row.prompt_at == _PROMPTED:
        return
    if _straggler(game) is None:
        row.prompt_at = row.opened_at + PATIENCE if late else None
    elif row.prompt_at is None:
        row.prompt_at = game.now + min(max((game.now - row.opened_at) / 2, _SHORTEST_GRACE), _LONGEST_GRACE)


def prompt_if_due(game: Game) -> None:
    row = game.row
    if not row.prompt_at or game.now < row.prompt_at:
        return
    if seat := _straggler(game):
        _prompt_referee(game, seat)
    elif late_side(game):
        _offer_claim(game)


def _offer_claim(game: Game) -> None:
    game.row.prompt_at = _PROMPTED
    for seat in game.captains():
        if seat.ready:
            text = (
                f"{turn_name(game.turn)} in {game.place} has been open for {span_in_words(PATIENCE)}, and the other "
                "side is not ready. You may claim the game, which gives it notice to play or forfeit."
            )
            game.tell(
                seat.user_id, Message(text=text, buttons=[Button("Claim the game", game.action("claim"))])
            )


def _prompt_referee(game: Game, seat: Seat) -> None:
    row = game.row
    row.prompt_at = _PROMPTED
    text = (
        f"{mention(row.referee_id) if row.referee_id else 'Referee'}: {count(len(game.captains()) - 1, 'player')} "
        f"are ready, and {turn_name(game.turn).lower()} waits only for {mention(seat.user_id or 0)}."
    )
    buttons = [Button("Resolve now", game.action("resolve"), "primary")]
    game.post(Message(text=text, buttons=buttons, pings=[row.referee_id or 0, seat.user_id or 0]))
