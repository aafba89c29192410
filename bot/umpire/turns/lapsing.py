"""Close a lobby or a game that everyone has deserted, after a warning, so that nothing holds a channel for ever."""

from collections.abc import Callable

from bot.umpire.model.game import Game
from bot.umpire.model.messages import Button, Message, moment
from bot.umpire.model.pace import DAY, span_in_words
from bot.umpire.turns import ending
from rules.base.text import escape_markdown
from storage.rows import LeagueOfGame

IDLE_LOBBY, IDLE_GAME = 7 * DAY, 30 * DAY
NOTICE = 3 * DAY


def note_activity(game: Game, *, changed: bool) -> None:
    """Restart the idle time if seats or orders have changed, and start it in a stored game that has none."""
    row = game.row
    if changed or row.active_at is None:
        row.active_at = game.now
    if row.status == "paused" and row.paused_at is None:
        row.paused_at = game.now


def _idle_since(game: Game) -> float:
    return max(game.row.active_at or game.now, game.row.opened_at, game.row.paused_at or 0)


def warned_at(game: Game) -> float | None:
    """Return when the warning was given, unless something has happened since."""
    warned = game.row.warned_at
    return warned if warned and warned > _idle_since(game) else None


def next_step(game: Game) -> float:
    """Return when a game with no deadline running is to be warned, or having been warned is to lapse."""
    warned = warned_at(game)
    allowed = IDLE_GAME if game.under_way else IDLE_LOBBY
    return warned + NOTICE if warned else _idle_since(game) + allowed - NOTICE


def is_overdue(game: Game) -> bool:
    return bool(warned_at(game)) and next_step(game) <= game.now


def run_due(game: Game, back_at: float, close: Callable[[Game], None] | None = None) -> None:
    """Warn or close an idle game, if that is due. `close` is for one that cannot be ended in the usual way."""
    due = next_step(game)
    if game.now < due or game.row.status == "ended":
        return
    if league := game.stored.league:
        _remind_organiser(game, league)
    elif is_overdue(game) and due > back_at:  # if the notice ran out during an outage, nobody could answer it
        (close or _lapse)(game)
    else:
        _warn(game)


def _remind_organiser(game: Game, league: LeagueOfGame) -> None:
    """A league's game never lapses: it is idle only when its players are kept from playing."""
    game.row.active_at, game.row.warned_at = game.now, None
    text = f"**{escape_markdown(league.name)}** is still waiting for the game in {game.place}, which cannot go on."
    game.tell(
        league.organiser, f"{text} `/referee resume` there, `/league move` or `/league result` may settle it."
    )


def _subject(game: Game) -> str:
    return (
        "Your practice game"
        if game.practice
        else f"The {'game' if game.under_way else 'lobby'} in {game.place}"
    )


def _warn(game: Game) -> None:
    game.row.warned_at = game.now
    idle = span_in_words(int(game.now - _idle_since(game)) // DAY * DAY)
    text = f"{_subject(game)} has been idle for {idle}. It lapses {moment(game.now + NOTICE)}, unless it is kept."
    message = Message(text=text, buttons=[Button("Keep it", game.action("keep"), "primary")])
    game.post(message)
    if not game.practice:
        game.tell_players(message)


def _lapse(game: Game) -> None:
    ending.cut_short(game, f"{_subject(game)} has lapsed, since nobody kept it.", lapsed=True)
