"""Handle the buttons that start, continue and end practice, and the one that plays a channel's game again."""

from bot.chat.components.handlers import Handler, in_place, privately
from bot.chat.interactions.context import game_here, show_briefings
from bot.chat.interactions.records import record_of
from bot.chat.interactions.responses import Answer, Interaction, caller
from bot.umpire.actions import consent
from bot.umpire.display.offers import HARDER, OFFERS
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Action
from bot.umpire.service import kept, practice
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from rules.core.scenario import Scenario
from rules.scenario.catalogue import as_today


async def _own(interaction: Interaction, action: Action) -> Game:
    return await practice.own(interaction.client.umpire, caller(interaction), action)


async def _begin(interaction: Interaction, action: Action, scenario: Scenario, level: str) -> Answer:
    umpire, in_server = interaction.client.umpire, interaction.guild_id is not None
    return await practice.begin(umpire, caller(interaction), scenario, level, action, in_server=in_server)


async def _learn(interaction: Interaction, action: Action) -> Answer:
    if action.detail not in OFFERS:
        raise Refusal("That game is no longer on offer. `/help` shows those that are.")
    return await _begin(interaction, action, OFFERS[action.detail].scenario, "easy")


async def _practise_again(interaction: Interaction, action: Action) -> Answer:
    scenario = as_today((await _own(interaction, action)).scenario)
    return await _begin(
        interaction, action, scenario, action.detail if action.detail in HARDER.values() else "easy"
    )


async def _continue(interaction: Interaction, action: Action) -> Answer:
    return await show_briefings(interaction, (await _own(interaction, action)).row.id)


async def _ask_quit(interaction: Interaction, action: Action) -> Answer:
    return practice.ask_to_end(await _own(interaction, action))


async def _quit(interaction: Interaction, action: Action) -> Answer:
    game = await _own(interaction, action)
    return await interaction.client.umpire.act_in_thread(game.row.id, practice.end)


async def _record(interaction: Interaction, action: Action) -> Answer:
    game = await _own(interaction, action)
    return await record_of(interaction.client.umpire.db, game.row.id)


async def _play_again(interaction: Interaction, action: Action) -> Answer:
    """Open a lobby like the game that has ended, or join the one that someone else's press has opened."""
    umpire, who = interaction.client.umpire, caller(interaction)
    old, lobby = await umpire.load(action.game), await game_here(interaction)
    scenario = as_today(old.scenario)
    if lobby and lobby.row.status == "lobby" and lobby.scenario == scenario:
        game_id = lobby.row.id
    else:
        scenario = await umpire.db.write(kept.to_play_again, old, who.user_id)
        game_id = await umpire.open(who, old.row.guild_id, interaction.channel_id or 0, scenario, old.pace)
    if seats := old.seats_of(who.user_id):
        return await umpire.act_in_thread(game_id, consent.join, who, seats[0].side, None)
    return f"**{escape_markdown(scenario.title)}** is open. Take a side with its Join button."


VERBS: dict[str, Handler] = {
    "learn": privately(_learn),
    "practise": privately(_practise_again),
    "continue": privately(_continue),
    "ask-quit": privately(_ask_quit),
    "quit": in_place(_quit),
    "record": privately(_record),
    "again": privately(_play_again),
}
