"""The `/referee` commands. Who may use them is the umpire's decision, so that commands and buttons agree."""

from typing import Any

import discord
from discord import app_commands

from bot.chat.commands import suggestions
from bot.chat.interactions.base_client import Commands
from bot.chat.interactions.club import must_be_able_to_post
from bot.chat.interactions.context import act_here, load_here, person
from bot.chat.interactions.pars import ask_for_par
from bot.chat.interactions.responses import Answer, Interaction, caller, privately
from bot.umpire.actions import referee
from rules.base.errors import Refusal
from rules.core.ruleset import Adjustable
from storage import entries

group = app_commands.Group(
    name="referee",
    description="For whoever opened the game, or has Manage Server",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)

_Place = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _TakesMessages(app_commands.Transformer[Any]):
    """A channel option that offers only the kinds in which a game can be played."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = ("text", "news", "voice", "stage_voice", "news_thread", "public_thread", "private_thread")
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(self, interaction: Interaction, value: _Place, /) -> _Place:
        return value


@group.command(description="Resolve the turn now, with the orders saved so far")
@privately
async def resolve(interaction: Interaction) -> Answer:
    return await act_here(interaction, referee.resolve)


@group.command(description="Put this turn's deadline back")
@app_commands.describe(by="Such as 30m, 12h or 2 days; 24 hours if left out")
@privately
async def extend(interaction: Interaction, by: str = "24h") -> Answer:
    return await act_here(interaction, referee.extend, by)


@group.command(description="Stop the clock; orders are still taken")
@privately
async def pause(interaction: Interaction) -> Answer:
    return await act_here(interaction, referee.pause)


@group.command(description="Go on after a pause, with a full turn")
@privately
async def resume(interaction: Interaction) -> Answer:
    return await act_here(interaction, referee.resume)


@group.command(description="Give a seat to another player, or to the computer")
@app_commands.describe(
    player="Whose seat", newcomer="Who takes it; the computer if left out", ship="Or name the seat by a ship"
)
@app_commands.autocomplete(ship=suggestions.ships)
@privately
async def substitute(
    interaction: Interaction,
    player: discord.User | None = None,
    newcomer: discord.User | None = None,
    ship: str | None = None,
) -> Answer:
    leaving, coming = player.id if player else None, person(newcomer) if newcomer else None
    return await act_here(interaction, referee.substitute, leaving, ship, coming)


@group.command(
    description="Correct a ship's position, heading or damage, float her, lift her anchor, or set the wind"
)
@app_commands.describe(
    what="What to correct",
    to="Yards east and north, or a square; a heading or wind such as SW; all damage taken; afloat; or up",
    reason="Why; the channel is told, even at night or in fog",
    ship="Which ship, unless it is the wind",
)
@app_commands.autocomplete(ship=suggestions.ships)
@privately
async def adjust(
    interaction: Interaction, what: Adjustable, to: str, reason: str, ship: str | None = None
) -> Answer:
    return await act_here(interaction, referee.adjust, what, ship, to, reason)


@group.command(description="Play again from an earlier turn, with fresh dice")
@app_commands.describe(turn="The turn to play again; the last if left out")
@privately
async def rollback(interaction: Interaction, turn: int | None = None) -> Answer:
    game = await load_here(interaction)
    first = await interaction.client.umpire.db.read(entries.first_turn, game.row.id)
    return referee.ask_rollback(game, caller(interaction), turn, first)


@group.command(description="Move this game to another channel, or another channel's game here")
@app_commands.describe(channel="Where to; here if left out", game="Which game, if its own channel is lost")
@app_commands.autocomplete(game=suggestions.refereed_games)
@privately
async def move(
    interaction: Interaction,
    channel: app_commands.Transform[_Place, _TakesMessages] | None = None,
    game: str | None = None,
) -> Answer:
    umpire, here = interaction.client.umpire, interaction.channel_id or 0
    if (game is None and channel is None) or (game is not None and not (game.isdecimal() and len(game) < 19)):
        raise Refusal(
            "Give a `channel:` to move this game to, or choose from the list a `game:` to bring here."
        )
    if channel and channel.type not in _TakesMessages().channel_types:
        raise Refusal("A game needs a channel that takes messages, a thread or a forum post.")
    must_be_able_to_post(
        channel or interaction.channel, channel.permissions if channel else interaction.permissions
    )
    game_id = int(game) if game else await umpire.game_in(here)
    where = interaction.guild_id or 0, channel.id if channel else here
    return await umpire.act(game_id, referee.move, caller(interaction), *where)


@group.command(description="Work out a par for an upload, from battles between computer captains")
@app_commands.describe(scenario="One that this server keeps; this channel's if left out")
@app_commands.autocomplete(scenario=suggestions.kept_scenarios)
@privately
async def par(interaction: Interaction, scenario: str | None = None) -> Answer:
    return await ask_for_par(interaction, scenario)


@group.command(description="End the game with no winner")
@privately
async def end(interaction: Interaction) -> Answer:
    return await act_here(interaction, referee.ask_end)


COMMANDS: Commands = (group,)
