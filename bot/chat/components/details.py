"""Handle the buttons that tell more than a report or a briefing does."""

from bot.chat.components.handlers import Handler, on_game, privately
from bot.chat.interactions.responses import Answer, Interaction
from bot.umpire.actions.asks import ASKS
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import WORKING, Action
from bot.umpire.service import archive


async def _working(interaction: Interaction, action: Action) -> Answer:
    return await archive.working_of(interaction.client.umpire.db, action, interaction.user.id)


def _ask(game: Game, caller: Caller, action: Action) -> Answer:
    return ASKS[action.detail](game, game.seat_for(caller, action))


VERBS: dict[str, Handler] = {WORKING: privately(_working), "ask": privately(on_game(_ask))}
