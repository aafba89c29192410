"""Autocomplete. It offers only what is public: scenarios, sides, ships' names and rules."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from discord.app_commands import Choice, autocomplete

from bot.chat.base.message_args import cut
from bot.chat.delivery.names import channel_name
from bot.chat.interactions.context import game_here, game_in_mind
from bot.chat.interactions.responses import Interaction
from bot.umpire.model.game import Game
from bot.umpire.model.pace import suggest_paces
from rules.base.errors import Refusal
from rules.core.options import options_of
from rules.core.scenario import Scenario
from rules.orders.words import words_of
from rules.registry import GAMES
from rules.rulebook import lookup
from rules.scenario import catalogue
from storage import games, kept
from storage.rows import IN_A_DM

OPTIONS = "Optional rules in place of the scenario's: names with commas between, all, or none"
VISIBILITY = "Play it at night or in fog, so that each side must find the other"
DEADLINE = "For each turn: 10m, 24h (the default), 3 days, daily 20:00 Europe/London, or none"
_MOST = 25
_TIMEOUT = 2  # seconds: autocomplete cannot be deferred


def choices(pairs: Iterable[tuple[str, str]], typed: str = "") -> list[Choice[str]]:
    """The labels and values that hold what has been typed, whatever its case and accents."""
    wanted = "".join(words_of(typed))
    fitting = [(label, value) for label, value in pairs if wanted in "".join(words_of(f"{value} {label}"))]
    return [Choice(name=cut(label, 100), value=value) for label, value in fitting[:_MOST]]


async def _scenario_here(
    interaction: Interaction, find: Callable[[Interaction], Awaitable[Game | None]] = game_here
) -> Scenario | None:
    try:
        async with asyncio.timeout(_TIMEOUT):
            game = await find(interaction)
    except (TimeoutError, Refusal):
        return None
    return game.scenario if game else None


async def _kept_here(interaction: Interaction) -> list[kept.Kept]:
    try:
        async with asyncio.timeout(_TIMEOUT):
            return await interaction.client.umpire.db.read(kept.of_server, interaction.guild_id or 0)
    except TimeoutError:
        return []


def _kept_choices(found: Iterable[kept.Kept], typed: str) -> list[Choice[str]]:
    labels = (
        (f"{one.name} · kept here · {'private' if one.private else one.size}", one.name) for one in found
    )
    return choices(labels, typed)


async def kept_scenarios(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return _kept_choices(await _kept_here(interaction), typed)


async def private_scenarios(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await _kept_here(interaction)
    return _kept_choices((one for one in found if one.private and one.user_id == interaction.user.id), typed)


async def scenarios(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """The server's own that he may open, newest first, and the built-in ones. Neither crowds the other out."""
    found = await _kept_here(interaction)
    own = _kept_choices((one for one in found if one.is_open_to(interaction.user.id)), typed)
    built_in = choices(((catalogue.summary(name), name) for name in catalogue.beginners_first()), typed)
    return [*own[: max(_MOST // 2, _MOST - len(built_in))], *built_in][:_MOST]


async def options(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """What has been typed, with each option of the chosen scenario's game that could come next."""
    name = interaction.namespace.scenario or ""
    games = [catalogue.built_in(name).rules] if catalogue.is_built_in(name) else list(GAMES)
    games = [one.rules for one in await _kept_here(interaction) if one.name == name] or games
    *done, last = (part.strip() for part in typed[:100].split(","))
    offered = [option for game in games for option in options_of(game) if option not in done]
    fitting = [
        one for one in dict.fromkeys(offered + ([] if done else ["all", "none"])) if last.lower() in one
    ]
    lists = (", ".join([*filter(None, done), option]) for option in fitting)
    return choices((text, text) for text in lists if len(text) <= 100)


async def paces(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return choices((pace, pace) for pace in suggest_paces(typed))


for_new_games = autocomplete(scenario=scenarios, deadline=paces, options=options)


async def sides(interaction: Interaction, typed: str) -> list[Choice[str]]:
    scenario = await _scenario_here(interaction)
    return choices(((side, side) for side in scenario.side_names), typed) if scenario else []


async def ships(interaction: Interaction, typed: str) -> list[Choice[str]]:
    scenario = await _scenario_here(interaction)
    if scenario is None:
        return []
    names = scenario.ships_of(interaction.namespace.side) or scenario.side_of
    return choices(((f"{ship} ({scenario.side_of[ship]})", ship) for ship in names), typed)


async def rules(interaction: Interaction, typed: str) -> list[Choice[str]]:
    scenario = await _scenario_here(interaction, game_in_mind)
    return choices(lookup.topics(typed, interaction.namespace.game or (scenario.rules if scenario else None)))


async def refereed_games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    db, user_id = interaction.client.umpire.db, interaction.user.id
    referee = None if interaction.permissions.manage_guild else user_id
    found = await db.read(games.refereed, interaction.guild_id or 0, referee)
    found += await db.read(games.refereed, IN_A_DM, user_id)
    labels = (
        (f"Game {game}: {title} {channel_name(interaction.client, channel_id)}", str(game))
        for game, channel_id, title in found
    )
    return choices(labels, typed)
