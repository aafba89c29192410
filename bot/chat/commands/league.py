"""The commands that open, enter and follow a league: `/league`."""

import discord
from discord import app_commands

from bot.chat.commands import suggestions
from bot.chat.interactions.base_client import Commands
from bot.chat.interactions.club import can_see, in_club
from bot.chat.interactions.opening import scenario_named
from bot.chat.interactions.responses import Answer, Interaction, privately
from bot.club.actions import entering, entries
from bot.club.display import standings
from bot.umpire.model.pace import DEFAULT_PACE, read_pace
from storage import leagues
from storage.leagues import Format, League

_WHICH = "Which league, if there is more than one"

group = app_commands.Group(
    name="league",
    description="A round robin or a knockout that runs itself",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


async def _in_sight(interaction: Interaction) -> list[League]:
    """The leagues whose channels the sender can see, and his own, which he must be able to leave or cancel."""
    db = interaction.client.umpire.db
    found = await db.read(leagues.of_guild, interaction.guild_id or 0)
    own = await db.read(leagues.of_user, interaction.user.id)
    seen = {place: await can_see(interaction, place) for place in {one.channel_id for one in found}}
    return [one for one in found if seen[one.channel_id] or one.id in own]


async def _meant(interaction: Interaction, name: str | None) -> League:
    return entries.meant(await _in_sight(interaction), interaction.channel_id or 0, name)


async def _names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = dict.fromkeys(one.name for one in await _in_sight(interaction))
    return suggestions.choices(((name, name) for name in names), typed)


@group.command(description="Open a league in this channel, for members to join")
@app_commands.describe(
    name="What to call it",
    scenario="One with two sides, for every game",
    format="A round robin unless you say knockout",
    deadline="For each turn: 10m, 24h (the default), 3 days, or daily 20:00 Europe/London",
    options=suggestions.OPTIONS,
)
@suggestions.for_new_games
@privately
async def new(
    interaction: Interaction,
    name: str,
    scenario: str,
    format: Format = "round robin",
    deadline: str = DEFAULT_PACE,
    options: str | None = None,
) -> Answer:
    pace = read_pace(deadline)
    chosen = await scenario_named(interaction, scenario, options)
    text = await in_club(interaction, entries.new, name, format, chosen, pace)
    if (
        isinstance(interaction.channel, discord.TextChannel)
        and interaction.app_permissions.create_public_threads
    ):
        return text
    return (
        f"{text} To play a round's games side by side I need a text channel, and Create Public Threads in it."
    )


@group.command(description="Enter a league that has not begun")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def join(interaction: Interaction, name: str | None = None) -> Answer:
    return await in_club(interaction, entries.join, (await _meant(interaction, name)).id)


@group.command(description="Leave a league; once it has begun, your remaining games are forfeited")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def leave(interaction: Interaction, name: str | None = None) -> Answer:
    return await in_club(interaction, entries.leave, (await _meant(interaction, name)).id)


@group.command(description="Close the entries, make the draw and open the first round")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def start(interaction: Interaction, name: str | None = None) -> Answer:
    return await in_club(interaction, entries.start, (await _meant(interaction, name)).id)


@group.command(description="A league's table or bracket, and this round's games")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def table(interaction: Interaction, name: str | None = None) -> Answer:
    return await interaction.client.umpire.db.read(standings.standing, await _meant(interaction, name))


@group.command(description="Enter or correct a result, as the league's organiser")
@app_commands.describe(winner="Who won", loser="Who lost", draw="The two drew instead", name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def result(
    interaction: Interaction,
    winner: discord.User,
    loser: discord.User,
    draw: bool = False,
    name: str | None = None,
) -> Answer:
    league = await _meant(interaction, name)
    return await in_club(interaction, entering.enter, league.id, winner.id, loser.id, draw=draw)


@group.command(description="Call a league off, as its organiser")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def cancel(interaction: Interaction, name: str | None = None) -> Answer:
    return await in_club(interaction, entries.ask_cancel, (await _meant(interaction, name)).id)


COMMANDS: Commands = (group,)
