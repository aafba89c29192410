"""The commands that find a game and show how members stand: `/club`."""

from collections.abc import Iterable
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.commands import checkup, suggestions
from bot.chat.delivery.servers import A_ROLL, departed
from bot.chat.interactions.base_client import Commands
from bot.chat.interactions.club import can_see, in_club, must_be_able_to_post
from bot.chat.interactions.context import act_here
from bot.chat.interactions.opening import scenario_named
from bot.chat.interactions.responses import Answer, Interaction, privately
from bot.club.actions import challenges, pauses, places
from bot.club.actions.ladder import catch_up
from bot.club.display import ladder as ladders
from bot.club.display import listing
from bot.club.display.listing import Notice
from bot.club.scoring.rating import points
from bot.sharing.lanes import LIGHT
from bot.umpire.actions import claims
from bot.umpire.model.game import Game
from bot.umpire.model.pace import DEFAULT_PACE, read_pace
from bot.umpire.turns import schedule
from rules.base.errors import Refusal
from rules.core.visibility import Darkness
from rules.registry import GAMES, ruleset_named
from rules.scenario.catalogue import FIRST_GAMES
from storage import games, ratings, results

group = app_commands.Group(
    name="club",
    description="Find a game, and see how the members stand",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


@group.command(description="Challenge a member, or anyone, to a game that starts when it is accepted")
@app_commands.describe(
    opponent="Whom; anyone if left out",
    scenario="One with two sides; a duel of brigs if left out",
    deadline=suggestions.DEADLINE,
    options=suggestions.OPTIONS,
    visibility=suggestions.VISIBILITY,
    match="Play it twice with the sides exchanged; the better margin wins",
)
@suggestions.for_new_games
@privately
async def challenge(
    interaction: Interaction,
    opponent: discord.User | None = None,
    scenario: str | None = None,
    deadline: str = DEFAULT_PACE,
    options: str | None = None,
    match: bool = False,
    visibility: Darkness | None = None,
) -> Answer:
    pace = read_pace(deadline)
    if opponent and opponent.bot:
        raise Refusal("A bot cannot be challenged. `/help` offers practice against the computer.")
    chosen = await scenario_named(interaction, scenario or FIRST_GAMES["yardarm"], options, visibility)
    return await in_club(
        interaction, challenges.offer, opponent.id if opponent else None, chosen, pace, match=match
    )


async def _seen(interaction: Interaction, notices: Iterable[Notice]) -> list[Notice]:
    return [one for one in notices if await can_see(interaction, one.channel_id)]


@group.command(name="games", description="This server's games, open challenges, free seats and leagues")
@privately
async def club_games(interaction: Interaction) -> Answer:
    umpire, guild_id = interaction.client.umpire, interaction.guild_id or 0
    offers, leagues = await umpire.db.read(listing.notices, guild_id, interaction.user.id)
    found = await umpire.db.read(games.open_to_list, guild_id)
    seen: list[Game] = []
    while found and len(seen) < listing.MOST_GAMES:
        game_id, channel_id = found.pop(0)
        if await can_see(interaction, channel_id):
            with suppress(Refusal):  # one that cannot be read must not hide the rest
                seen.append(await umpire.load(game_id))
    # The rest are only counted, which is not worth a request for each archived thread.
    cached = (place for _, place in found if interaction.client.get_channel(place))
    unlisted = sum([await can_see(interaction, place) for place in cached])
    return await LIGHT.run(
        listing.club_games,
        await _seen(interaction, offers),
        seen,
        unlisted,
        await _seen(interaction, leagues),
    )


async def _ranking(interaction: Interaction, rules: str | None, user_id: int) -> ladders.Ranking:
    """Rank the server's members, less any of the leaders, or this user, who has left it."""
    db, guild_id = interaction.client.umpire.db, interaction.guild_id or 0
    await catch_up(db, guild_id)
    rated = await db.read(ratings.of_guild, guild_id, rules or ratings.ALL_GAMES)
    users = sorted(rated, key=lambda user: -points(rated[user]))
    gone: set[int] = set()
    for start in range(0, len(users), A_ROLL - 1):
        gone |= await departed(interaction.guild, list({user_id, *users[start : start + A_ROLL - 1]}))
        if start + A_ROLL - 1 - len(gone) >= ladders.MOST_RANKED:
            break
    return {user: rated[user] for user in users if user not in gone}


@group.command(description="The server's members, ranked by their results")
@app_commands.describe(game="Only one game's results")
@app_commands.choices(game=[app_commands.Choice(name=ruleset_named(one).title, value=one) for one in GAMES])
@privately
async def ladder(interaction: Interaction, game: str | None = None) -> Answer:
    return ladders.ladder(await _ranking(interaction, game, interaction.user.id), game, interaction.user.id)


@group.command(description="A member's rating, results, form and head-to-head record")
@app_commands.describe(player="Whose; yours if left out")
@privately
async def member(interaction: Interaction, player: discord.User | None = None) -> Answer:
    guild_id, asker = interaction.guild_id or 0, interaction.user.id
    db, user_id = interaction.client.umpire.db, player.id if player else asker
    ranking = await _ranking(interaction, None, user_id)
    number = await db.read(results.find_member, guild_id, user_id)
    own, rated = await db.read(results.of_member, number), await db.read(ratings.games_of, number)
    return await LIGHT.run(ladders.member, own, rated, ranking, guild_id, user_id, asker)


@group.command(description="Stop the clock in all your games while you are away")
@app_commands.describe(
    until="A day such as 5 January, a time such as 10 days, or now; if left out, your days left"
)
@privately
async def away(interaction: Interaction, until: str | None = None) -> Answer:
    umpire = interaction.client.umpire
    answer = await in_club(interaction, pauses.away, until)
    for game_id in await umpire.db.read(games.of_player, interaction.user.id) if until else ():
        with suppress(Refusal):  # one that cannot be read has no clock running
            await umpire.act(game_id, schedule.follow_holds, announce=True)
    return answer


@group.command(
    description="Claim this game, which has no deadline, from an opponent who has stopped answering"
)
@privately
async def claim(interaction: Interaction) -> Answer:
    return await act_here(interaction, claims.claim)


@group.command(description="Bring here your challenges and league games whose channel is lost")
@privately
async def move(interaction: Interaction) -> Answer:
    must_be_able_to_post(interaction.channel, interaction.permissions)
    return await in_club(interaction, places.move_own)


group.add_command(checkup.checkup)

COMMANDS: Commands = (group,)
