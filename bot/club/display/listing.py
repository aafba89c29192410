"""List what is going on in a server: its challenges, games, free seats and leagues."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.club.display import standings, words
from bot.umpire.display import board
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Action, Button, Message, laid_out, place
from rules.base.text import count, escape_markdown, listed
from storage import fixtures, leagues, results

MOST_GAMES = 25
_MOST_CHALLENGES = 8
_MOST_BUTTONS = 6


class Notice(NamedTuple):
    channel_id: int
    line: str
    accept: Action | None = None  # of a challenge that the asker may take up


def notices(db: Connection, guild_id: int, asker: int) -> tuple[list[Notice], list[Notice]]:
    """Return a server's open challenges and its leagues."""
    me, challenges = results.find_member(db, guild_id, asker), []
    for one in fixtures.offered(db, guild_id):
        whom = words.name(db, one.second) if one.second else "anyone"
        line = f"{words.name(db, one.first)} challenges {whom} · {words.terms(db, one)} · {place(one.channel_id)}"
        line = " · ".join(filter(None, (line, words.upload(db, one))))
        mine = one.first != me and one.second in (None, me)
        challenges.append(Notice(one.channel_id, line, Action("accept", one.id) if mine else None))
    going = (one for one in leagues.of_guild(db, guild_id) if one.status != "ended")
    return challenges, [Notice(one.channel_id, standings.label(db, one)) for one in going]


def free_ships(game: Game) -> list[str]:
    if game.row.fixture:
        return []
    if game.under_way:
        return [ship for seat in game.seats if seat.offered for ship in game.command_of(seat)]
    return game.unseated_ships()


def _game_line(game: Game) -> str:
    taken = [seat for seat in game.seats if not seat.kept_for]
    sides = ([seat for seat in taken if seat.side == side] for side in game.scenario.side_names)
    players = " v ".join(board.commanders(seats) for seats in sides if seats)
    stage = board.turn_name(game.turn).lower() if game.under_way else "not started"
    free = f"**free:** {listed(map(escape_markdown, ships), most=4)}" if (ships := free_ships(game)) else ""
    paused = "paused" if game.row.status == "paused" else ""
    parts = game.place, escape_markdown(game.scenario.title), players, stage, paused, free
    return " · ".join(filter(None, parts))


def club_games(
    challenges: Sequence[Notice], games: Sequence[Game], unlisted: int, going: Sequence[Notice]
) -> Message:
    """Build `/club games` from what the asker may see. `unlisted` counts the games that there is no room for."""
    offers = [(one, f"{number}. {one.line}") for number, one in enumerate(challenges, 1)]
    sections = {
        "Challenges": [line for _, line in offers[:_MOST_CHALLENGES]],
        "Leagues": [one.line for one in going],
        "Free seats": [_game_line(game) for game in games if free_ships(game)],
        "Games": [_game_line(game) for game in games if not free_ships(game)],
    }
    lines = [line for heading, found in sections.items() if found for line in (f"**{heading}**", *found)]
    if not lines:
        return Message(text="Nothing is being played that you can see. `/club challenge` finds a game.")
    more = [(len(offers) - len(sections["Challenges"]), "more challenge"), (unlisted, "more game")]
    lines += [f"-# And {count(number, what)}." for number, what in more if number]
    buttons = [
        Button(f"Accept {number}", one.accept, "success")
        for number, one in enumerate(challenges[: len(sections["Challenges"])], 1)
        if one.accept
    ]
    message = laid_out(lines[0], lines[1:], file="games.txt", sheet=True)
    return message.model_copy(update={"buttons": buttons[:_MOST_BUTTONS]})
