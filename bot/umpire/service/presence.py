"""Answer practice where it is played: a turn that a press or a command resolves comes back as its answer.

That is how someone whose DMs are closed can practise, and it spares anyone a change of screen.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Message


@dataclass(eq=False)
class PendingAnswer:
    """An interaction that is waiting for its answer."""

    caller: Caller
    in_server: bool
    news: list[Message] = field(default_factory=list)
    due: set[int] = field(default_factory=set)  # practice games with a turn to resolve

    def hear(self, game: Game, news: list[Message]) -> None:
        self.news += news
        if game.row.wake_at is not None and game.row.wake_at <= game.now:
            self.due.add(game.row.id)


class Presence:
    def __init__(self) -> None:
        self._pending: list[PendingAnswer] = []

    @contextmanager
    def awaiting(self, caller: Caller, *, in_server: bool) -> Iterator[PendingAnswer]:
        pending = PendingAnswer(caller, in_server)
        self._pending.append(pending)
        try:
            yield pending
        finally:
            self._pending.remove(pending)

    def divert(self, game: Game) -> tuple[PendingAnswer | None, list[Message]]:
        """Take from a practice game's outbox what is not to go by DM. Return it, with any answer that awaits it."""
        if not game.practice:
            return None, []
        player = game.player(game.row.channel_id)
        own = (one for one in self._pending if one.caller.user_id == player.user_id)
        pending = next((one for one in own if one.in_server or player.dm_closed), None)
        if any(entry.act == "start" for entry in game.entries):
            pending = None  # the first briefing goes by DM too, where it lasts and can be answered in words
        news = [Message.model_validate_json(row.message) for row in game.outbox] if pending else []
        # An order that comes by DM shows that they are open again, and its reply is the only prompt message.
        answering = any(Message.model_validate_json(row.message).prompt for row in game.outbox)
        if pending or (player.dm_closed and not answering):
            game.outbox.clear()
        if pending and game.row.announced is None and any(message.opens for message in news):
            game.row.announced = pending.caller.request
        return pending, news
