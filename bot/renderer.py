"""Draw messages' pictures, off the event loop and each in its owner's turn."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bot import chart
from bot.chart.standings import FIGURES
from bot.sharing.lanes import HEAVY, LARGE_GAME, LIGHT, PICTURES, TooMuch
from bot.sharing.queues import on_behalf_of, present_owner
from bot.umpire.model.messages import Attachment, Figure, Message, Picture, mentioned, with_mentions_as
from bot.umpire.service.archive import debrief_for, scenes_for
from rules.core.scene import Rose, Scene
from rules.play.tabletop import Tabletop
from rules.sea.compass import point_name
from storage import owners
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)


class Renderer:
    def __init__(
        self, db: Database, names: Callable[[int, list[int]], Awaitable[dict[int, str]]] | None = None
    ) -> None:
        """`names` fetches the names of some of a server's members."""
        self._db, self._names = db, names

    async def compass(self, rose: Rose) -> Attachment:
        title = f"Wind from {point_name(rose.wind)}"
        picture = await PICTURES.run_apart(chart.compass, rose, title)
        return Attachment("wind.png", picture, f"A compass. {title}.")

    async def drawn(self, name: str, scene: Scene) -> Attachment:
        return Attachment(name, await PICTURES.run_apart(chart.draw, scene), scene.alt)

    async def ship_cards(self, table: Tabletop) -> list[Attachment]:
        """Draw a table's cards, or return nothing if that fails, since its ships are on it by now."""
        try:
            pages = await HEAVY.run_apart(chart.print_cards, await LIGHT.run(table.cards))
        except TooMuch:
            return []
        except Exception:
            log.exception("cannot draw a table's ship cards")
            return []
        return [Attachment("ship-cards.pdf", pages)]

    async def pictures(self, message: Message, *, prompt: bool = False) -> list[Attachment]:
        """Draw a message's picture, or return nothing if that fails.

        The words carry everything, and must not wait on a broken picture.
        """
        picture = message.picture
        with on_behalf_of(present_owner()._replace(prompt=prompt or message.prompt)):
            if picture is None:
                return await self._figure(message.figure) if message.figure else []
            try:
                return [await self._picture(picture)]
            except StorageError:
                raise
            except TooMuch:
                return []
            except Exception:
                log.exception("game %d: cannot draw the %s", picture.game, picture.kind)
                return []

    async def _picture(self, picture: Picture) -> Attachment:
        if picture.kind == "debrief":
            debrief = await HEAVY.run_apart(await debrief_for(self._db, picture))
            assert debrief is not None
            alt = f"A graph of your estimates beside the {debrief.truth}. The message gives each turn's figures."
            return Attachment("debrief.png", await PICTURES.run_apart(chart.draw_debrief, debrief), alt)
        scenes = await scenes_for(self._db, picture)
        if picture.kind == "replay" or await self._db.read(owners.has_more_ships, picture.game, LARGE_GAME):
            return await HEAVY.run_apart(_draw, picture.kind, scenes)
        # The scene is laid out here, where its game has just been read, so that these workers need load no rules.
        (scene,) = await LIGHT.run(scenes)
        return await self.drawn(f"{picture.kind}.png", scene)

    async def _figure(self, figure: Figure) -> list[Attachment]:
        try:
            users = mentioned(f"{figure.title} {figure.subtitle} {figure.rows}")
            named = partial(with_mentions_as, await self._names(figure.guild, users) if self._names else {})
            rows = [list(map(named, row)) for row in figure.rows]
            drawn = await PICTURES.run_apart(
                FIGURES[figure.kind], named(figure.title), named(figure.subtitle), rows
            )
        except Exception:
            log.exception("server %d: cannot draw the %s", figure.guild, figure.kind)
            return []
        return [Attachment(f"{figure.kind}.png", drawn, named(figure.alt))]


def _draw(kind: str, scenes: Callable[[], Sequence[Scene]]) -> Attachment:
    frames = scenes()
    if kind == "replay":
        last = frames[-1]
        shows = "above what each side could see" if last.beliefs else "with nothing hidden"
        alt = f"An animated replay of the whole battle, {shows}. Its last frame: {last.alt}"
        return Attachment("replay.gif", chart.animate(frames), alt)
    return Attachment(f"{kind}.png", chart.draw(frames[0]), frames[0].alt)
