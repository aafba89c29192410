"""Handle the buttons and menus that zoom, step through past turns and browse the built-in scenarios."""

from bot.chat.components.handlers import Handler, chosen, in_place, privately
from bot.chat.interactions import opening
from bot.chat.interactions.responses import Answer, Interaction, caller
from bot.sharing.lanes import LIGHT
from bot.umpire.display import history, zooms
from bot.umpire.display.shelves import IN_THE_DARK, Shelf, browse
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Action
from bot.umpire.model.pace import DEFAULT_PACE, read_pace
from bot.umpire.service import archive, practice
from rules.base.errors import Refusal
from rules.scenario.catalogue import built_in
from storage.rows import Seat


async def _reader(interaction: Interaction, action: Action) -> tuple[Game, Seat | None]:
    """Load the game and any seat that a press is for. Looking changes nothing, so an earlier turn's button will do."""
    game = await interaction.client.umpire.load(action.game)
    seat = game.seat(action.seat) if action.seat else None
    if action.seat and (seat is None or seat.user_id != interaction.user.id):
        raise Refusal("That seat is not yours, so its pictures are not shown.")
    return game, seat


async def _zoom(interaction: Interaction, action: Action) -> Answer:
    game, seat = await _reader(interaction, action)
    if seat:
        game.must_be_open()
    return await LIGHT.run(zooms.zoom, game, seat, chosen(interaction))


async def _step(interaction: Interaction, action: Action) -> Answer:
    game, seat = await _reader(interaction, action)
    turn, as_side = history.asked_for(action)
    return await archive.past_turn(interaction.client.umpire.db, game, seat, turn, as_side=as_side)


async def _browse(interaction: Interaction, action: Action) -> Answer:
    return await LIGHT.run(browse, Shelf.read(chosen(interaction) or action.detail))


async def _open(interaction: Interaction, action: Action) -> Answer:
    return await opening.open_here(interaction, built_in(action.detail), read_pace(DEFAULT_PACE))


async def _practise(interaction: Interaction, action: Action) -> Answer:
    name, _, light = action.detail.partition(".")
    visibility = next((kind for kind in IN_THE_DARK if kind == light), None)
    umpire, scenario = interaction.client.umpire, built_in(name).with_visibility(visibility)
    in_server = interaction.guild_id is not None
    return await practice.begin(umpire, caller(interaction), scenario, "easy", action, in_server=in_server)


VERBS: dict[str, Handler] = {
    "zoom": privately(_zoom),
    "zoom-to": in_place(_zoom),
    "history": in_place(_step),
    "scenarios": in_place(_browse),
    "open-scenario": privately(_open),
    "try-scenario": privately(_practise),
}
