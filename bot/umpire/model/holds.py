"""Say what is stopping a game's clock: its league's pause, or a captain's absence."""

from typing import NamedTuple

from bot.umpire.model.game import Game
from bot.umpire.model.messages import mention, moment
from rules.base.text import escape_markdown
from storage.rows import StoppedFor


class Hold(NamedTuple):
    kind: StoppedFor
    until: float | None  # None for a league's, which the league itself ends
    line: str  # for the players


def on(game: Game) -> Hold | None:
    if not game.under_way or game.row.pause == "fault":
        return None
    if (league := game.stored.league) and league.paused:
        name = escape_markdown(league.name)
        return Hold("league", None, f"The clock is stopped while **{name}** is paused.")
    away = {user: until for user, until in game.stored.away.items() if until > game.now}
    if away and (users := [seat.user_id for seat in game.captains() if seat.user_id in away]):
        user = max(users, key=away.__getitem__)
        line = f"The clock is stopped, since {mention(user)} is away until {moment(away[user])}."
        return Hold("away", away[user], line)
    return None
