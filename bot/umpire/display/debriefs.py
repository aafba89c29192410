"""What each captain is told of his own play when the game is over, in a game that has anything to tell."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from bot.umpire.model.game import Game
from bot.umpire.model.messages import Message, laid_out, mention
from rules.base.text import escape_markdown
from rules.core.debrief import Debrief, Debriefing
from rules.play.battle import Battle


def debriefs_of(past: Iterable[Battle], last: Battle, commands: Sequence[Sequence[str]]) -> Iterator[Debrief]:
    if isinstance(ruleset := last.ruleset, Debriefing):
        yield from ruleset.debriefs(last.scenario, (battle.state for battle in chain(past, [last])), commands)


def send_debriefs(game: Game, past: Iterable[Battle]) -> None:
    commands: dict[int, list[str]] = {}
    for seat in game.seats:
        if seat.user_id and seat.ships:
            commands.setdefault(seat.user_id, []).extend(seat.ships)
    debriefs = debriefs_of(past, game.battle, list(commands.values()))
    for (user_id, ships), debrief in zip(commands.items(), debriefs, strict=False):
        if game.player(user_id).dm_closed and not game.practice:
            # It holds nothing that the finished game's record does not.
            game.post(_message(game, debrief, ships, mention(user_id)))
        else:
            game.tell(user_id, _message(game, debrief, ships, escape_markdown(game.scenario.title)))


def _message(game: Game, debrief: Debrief, ships: list[str], whose: str) -> Message:
    picture = game.chart().model_copy(update={"kind": "debrief", "ships": ships})
    message = laid_out(f"**{debrief.heading}** · {whose}", debrief.lines, file="debrief.txt", sheet=True)
    notice = (
        "" if game.practice else f"{escape_markdown(game.scenario.title)} is over, and here is your debrief."
    )
    return message.model_copy(update={"picture": picture if debrief.graphs else None, "notice": notice})
