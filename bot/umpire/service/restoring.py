"""Make a restored backup fit to play on: new ids, new rounds and new dice, and a notice in each open game."""

from functools import partial
from pathlib import Path

from bot.umpire.display import board
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Message, joined
from bot.umpire.model.unreadable import Unreadable
from bot.umpire.service.umpire import Umpire, new_seed
from bot.umpire.turns import resolution
from bot.umpire.turns.schedule import give_full_turn
from rules.base.text import escape_markdown
from rules.dice.rolls import commitment
from storage import restores
from storage.database import Database

_RESTORED = "**The host has restored a backup.**"


async def take_up_restored(database: Path, discord_id: int, web_url: str) -> tuple[list[int], list[int]]:
    """Return the open games that were set going again, and those that cannot be read.

    `discord_id` is the id that Discord would give a message now. `web_url` is the chart's, or "".
    """
    db = await Database.open(database)
    try:
        await db.write(restores.mark, discord_id)
        umpire, round_ = Umpire(db), await db.read(restores.first_number)
        umpire.web_url = web_url
        told, unreadable = [], []
        for game_id in await db.read(restores.open_games):
            try:
                await umpire.act(game_id, _set_back, round_)
                told.append(game_id)
            except Unreadable:
                unreadable.append(game_id)
    finally:
        await db.close()
    return told, unreadable


def _set_back(game: Game, round_: int) -> None:
    row = game.row
    # Buttons name their round, so none that the undone play can have reached may come again.
    resumed = max(round_, row.round + 1)
    game.extra_writes.append(partial(restores.note_undone, game=row.id, kept=row.round, resumed=resumed))
    row.round = resumed
    game.change_seed(new_seed())
    dice = f"-# The dice are new, and are sealed under SHA-256 `{commitment(row.seed)}`"
    if row.pause == "fault":  # whatever stopped it may stop a chart or a briefing too
        game.post(joined(f"{_RESTORED} The game is still paused by a fault.", dice))
        return
    row.announced = row.board_id = None
    if row.status == "lobby":
        _reopen_lobby(game, dice)
    else:
        _reopen_turn(game, dice)


def _reopen_lobby(game: Game, dice: str) -> None:
    game.post(joined(f"{_RESTORED} This game has not started, and its seats are as they were then.", dice))
    if game.row.fixture:  # whose game has no lobby to join, and starts once this has been posted
        game.post(Message(text=f"## {escape_markdown(game.scenario.title)}", opens=game.row.round))
    else:
        board.post_lobby(game)


def _reopen_turn(game: Game, dice: str) -> None:
    give_full_turn(game)
    game.row.reminded, game.row.prompt_at = 0, None
    # The enemy may have seen these orders played, so each captain gets the chance to change them.
    for seat in game.seats:
        seat.answered, seat.ready = seat.answered or seat.ready, False
    news = (
        f"{_RESTORED} The game stands as charted here, and whatever was played or ordered after the backup "
        "is undone. Check your orders, and say `ready` again."
    )
    board.post_board(game, Message(text=joined(news, dice)))
    resolution.brief(game, {seat.number: [news] for seat in game.seats})
