"""Let open pages wait for a game to change. However many wait, each change is loaded once."""

import asyncio
from weakref import WeakValueDictionary

from bot.umpire.model.game import Game
from bot.umpire.service.umpire import Umpire


class Change:
    """The next change to one game."""

    def __init__(self, umpire: Umpire, game_id: int) -> None:
        self.happened = asyncio.Event()
        self._umpire, self._game_id = umpire, game_id
        self._loading: asyncio.Task[Game] | None = None

    async def game(self) -> Game:
        """Give the game after the change, with its battle unread."""
        self._loading = self._loading or asyncio.create_task(self._umpire.load_unchecked(self._game_id))
        return await asyncio.shield(self._loading)


class Changes:
    def __init__(self, umpire: Umpire) -> None:
        self._umpire = umpire
        self._awaited: WeakValueDictionary[int, Change] = WeakValueDictionary()
        self.closed = False

    def next_to(self, game_id: int) -> Change:
        return self._awaited.setdefault(game_id, Change(self._umpire, game_id))

    def announce(self, game_id: int) -> None:
        if change := self._awaited.pop(game_id, None):
            change.happened.set()

    def close(self) -> None:
        """Release every page, so that the server need not wait for them to stop."""
        self.closed = True
        for game_id in list(self._awaited):
            self.announce(game_id)
