"""The commands that open, enter and follow a league: `/league`."""

import discord
from discord import app_commands

from bot.chat.commands import suggestions
from bot.chat.interactions.base_client import Commands
from bot.chat.interactions.club import can_see, in_club, must_be_able_to_post, plainly_sees
from bot.chat.interactions.context import person
from bot.chat.interactions.opening import scenario_named
from bot.chat.interactions.responses import Answer, Interaction, privately
from bot.club.actions import entries, pauses, places, proposing
from bot.club.display import standings
from bot.umpire.model.pace import DEFAULT_PACE, read_pace
from rules.base.text import tidy
from rules.core.visibility import Darkness
from storage import leagues
from storage.leagues import Format, League

_WHICH = "Which league, if there is more than one"

group = app_commands.Group(
    name="league",
    description="A round robin or a knockout that runs itself",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


async def _leagues(interaction: Interaction) -> list[tuple[League, bool]]:
    """Return each of the server's leagues, with whether it is the sender's own or he plainly sees its channel."""
    db = interaction.client.umpire.db
    found = await db.read(leagues.of_guild, interaction.guild_id or 0)
    own = await db.read(leagues.of_user, interaction.user.id)
    return [(one, one.id in own or plainly_sees(interaction, one.channel_id)) for one in found]


async def _meant(interaction: Interaction, name: str | None) -> League:
    in_sight = []
    for league, seen in await _leagues(interaction):
        # Discord is asked only about a channel that could matter, since a server may have had hundreds of leagues.
        likely = league.name.casefold() == tidy(name).casefold() if name else league.status != "ended"
        if seen or (likely and await can_see(interaction, league.channel_id)):
            in_sight.append(league)
    return entries.meant(in_sight, interaction.channel_id or 0, name)


async def _names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = dict.fromkeys(one.name for one, seen in await _leagues(interaction) if seen)
    return suggestions.choices(((name, name) for name in names), typed)


@group.command(description="Open a league in this channel, for members to join")
@app_commands.describe(
    name="What to call it",
    scenario="One with two sides, for every round that is not given its own",
    format="A round robin unless you say knockout",
    deadline="For each turn: 10m, 24h (the default), 3 days, or daily 20:00 Europe/London",
    options=suggestions.OPTIONS,
    visibility=suggestions.VISIBILITY,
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
    visibility: Darkness | None = None,
) -> Answer:
    pace = read_pace(deadline)
    chosen = await scenario_named(interaction, scenario, options, visibility)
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
    return await in_club(interaction, entries.ask_leave, (await _meant(interaction, name)).id)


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
    return await interaction.client.umpire.db.read(standings.standings, await _meant(interaction, name))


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
    return await in_club(
        interaction, proposing.propose, league.id, "draw" if draw else "win", winner.id, loser.id
    )


@group.command(description="Stop all of a league's clocks, as its organiser")
@app_commands.describe(
    until="A day such as 5 January, or a time such as 2 weeks; else until you resume", name=_WHICH
)
@app_commands.autocomplete(name=_names)
@privately
async def pause(interaction: Interaction, until: str | None = None, name: str | None = None) -> Answer:
    return await in_club(interaction, pauses.pause, (await _meant(interaction, name)).id, until)


@group.command(description="Start a league's clocks again after a pause or a holiday, as its organiser")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def resume(interaction: Interaction, name: str | None = None) -> Answer:
    return await in_club(interaction, pauses.resume, (await _meant(interaction, name)).id)


@group.command(description="Bring back a member who was withdrawn, as the league's organiser")
@app_commands.describe(player="Whom", name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def reinstate(interaction: Interaction, player: discord.User, name: str | None = None) -> Answer:
    return await in_club(
        interaction, proposing.propose, (await _meant(interaction, name)).id, "reinstate", player.id
    )


@group.command(description="Give an entrant's remaining games to another member, as the league's organiser")
@app_commands.describe(player="Whose games", newcomer="Who takes them", name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def substitute(
    interaction: Interaction, player: discord.User, newcomer: discord.User, name: str | None = None
) -> Answer:
    league = await _meant(interaction, name)
    return await in_club(interaction, proposing.propose, league.id, "substitute", person(newcomer), player.id)


@group.command(description="Admit a latecomer to a round robin that has begun, as its organiser")
@app_commands.describe(player="Whom", name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def admit(interaction: Interaction, player: discord.User, name: str | None = None) -> Answer:
    return await in_club(
        interaction, proposing.propose, (await _meant(interaction, name)).id, "admit", person(player)
    )


@group.command(
    name="scenario", description="Give a coming round a scenario of its own, as the league's organiser"
)
@app_commands.describe(
    round="Which round",
    scenario="One with two sides",
    options=suggestions.OPTIONS,
    visibility=suggestions.VISIBILITY,
    name=_WHICH,
)
@app_commands.autocomplete(name=_names, scenario=suggestions.scenarios, options=suggestions.options)
@privately
async def round_scenario(
    interaction: Interaction,
    round: int,
    scenario: str,
    options: str | None = None,
    name: str | None = None,
    visibility: Darkness | None = None,
) -> Answer:
    league, chosen = (
        await _meant(interaction, name),
        await scenario_named(interaction, scenario, options, visibility),
    )
    return await in_club(interaction, proposing.propose, league.id, "scenario", scenario=(round, chosen))


@group.command(description="Move a league to this channel, as its organiser")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def move(interaction: Interaction, name: str | None = None) -> Answer:
    must_be_able_to_post(interaction.channel, interaction.permissions)
    return await in_club(interaction, places.move_league, (await _meant(interaction, name)).id)


@group.command(description="Call a league off, as its organiser")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=_names)
@privately
async def cancel(interaction: Interaction, name: str | None = None) -> Answer:
    return await in_club(interaction, entries.ask_cancel, (await _meant(interaction, name)).id)


COMMANDS: Commands = (group,)
