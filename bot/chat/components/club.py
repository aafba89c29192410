"""Handle the buttons of challenges, rematches and leagues. Their ids hold a fixture or a league in place of a game."""

from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

from bot.chat.base.tasks import NETWORK_FAULTS
from bot.chat.components.handlers import Handler, Work, in_place, privately
from bot.chat.interactions.club import in_club
from bot.chat.interactions.responses import Answer, Interaction
from bot.club.actions import challenges, entries, proposing
from bot.club.actions.challenges import Asking
from bot.umpire.model.messages import Action, place
from storage import fixtures


def _on_row(work: Callable[[Connection, Asking, int], Answer]) -> Work:
    return lambda interaction, action: in_club(interaction, work, action.game)


def _closing(work: Work) -> Handler:
    """Do work that settles a challenge, and take the buttons off its message."""

    async def close(interaction: Interaction, action: Action) -> Answer:
        answer = await work(interaction, action)
        if interaction.message and not interaction.message.flags.ephemeral:
            with suppress(*NETWORK_FAULTS):
                await interaction.message.edit(view=None)
        return answer

    return privately(close)


async def _begun(interaction: Interaction, fixture_id: int) -> str:
    await interaction.client.secretary.run_due(fixture_id)
    db = interaction.client.umpire.db
    fixture = await db.read(fixtures.find, fixture_id)
    if fixture is None:
        return "The challenger has left the server, so there is no game."
    if await db.read(fixtures.games_of, fixture_id):
        return (
            f"You have accepted. The game is in {place(fixture.place or 0)}, and your briefing comes by DM."
        )
    return "You have accepted. The game starts as soon as it has a place, and your briefing comes by DM."


async def _accept(interaction: Interaction, action: Action) -> Answer:
    return await _begun(interaction, await in_club(interaction, challenges.accept, action.game))


async def _rematch(interaction: Interaction, action: Action) -> Answer:
    answer = await in_club(interaction, challenges.rematch, await interaction.client.umpire.load(action.game))
    return await _begun(interaction, answer) if isinstance(answer, int) else answer


_answer_result = privately(lambda interaction, action: in_club(interaction, proposing.answer, action))

VERBS: dict[str, Handler] = {
    "accept": _closing(_accept),
    "turn-down": _closing(_on_row(challenges.decline)),
    "withdraw": _closing(_on_row(challenges.withdraw)),
    "rematch": privately(_rematch),
    "league-join": privately(_on_row(entries.join)),
    "league-cancel": in_place(_on_row(entries.cancel)),
    "league-leave": in_place(_on_row(entries.leave)),
    "league-confirm": in_place(lambda interaction, action: in_club(interaction, proposing.confirm, action)),
    "result-agree": _answer_result,
    "result-decline": _answer_result,
}
