"""The commands that explain the bot: `/help`, `/rules` and `/privacy`."""

from collections.abc import Awaitable

from discord import app_commands

from bot.chat.commands import suggestions
from bot.chat.interactions.base_client import Commands
from bot.chat.interactions.context import game_here, game_in_mind
from bot.chat.interactions.responses import Answer, Interaction, privately
from bot.umpire.display import offers
from bot.umpire.display.briefings import COMMON_HELP
from bot.umpire.model.game import Game
from bot.umpire.model.messages import laid_out
from bot.umpire.model.unreadable import Unreadable
from bot.umpire.service import drill, practice, privacy
from rules.registry import GAMES, ruleset_named
from rules.rulebook import lookup

_PURPOSE = (
    "I umpire naval wargames. Captains give me secret orders, I resolve them all at once, and the channel gets "
    "the chart, the story and the dice."
)
_GUIDE = (
    "\n**With friends.** `/club challenge` finds an opponent, and `/game new` opens a game for more. "
    "I send each captain a "
    "briefing by DM: use its menus or reply in words, then press Ready. If your DMs are closed, use `/orders`.",
    "**While you play.** `/games` shows what you owe, and `/game status` how things stand. `/rules` answers "
    "questions such as “how do I win”.",
    "**At a real table.** `/table load` umpires your models. `/roll` and `/wind roll` need no game either.",
    "-# `/referee` is for whoever opened the game. `/privacy` says what I store.",
)


async def _if_readable(loading: Awaitable[Game | None]) -> Game | None:
    try:
        return await loading
    except Unreadable:
        return None


@app_commands.command(name="help", description="How to play, and a first game against the computer")
@privately
async def help_(interaction: Interaction) -> Answer:
    lines = [_PURPOSE, *_GUIDE]
    buttons = [*offers.offer_buttons(), drill.BEGIN]
    if own := await practice.latest(interaction.client.umpire, interaction.user.id):
        buttons = [*offers.practice_buttons(own), *buttons]
    if game := await _if_readable(game_here(interaction)):
        ruleset = ruleset_named(game.scenario.rules)
        lines += [f"\n**Orders in {ruleset.title}, this channel's game**", ruleset.order_help, COMMON_HELP]
    # Last, so that on a phone the offers stand by their buttons.
    lines.append("\n**New here?** Practise against an easy computer captain. Nobody else sees it.")
    lines += [f"- **{offer.label}**: {offer.pitch}" for offer in offers.OFFERS.values()]
    lines.append(f"- **{drill.BEGIN.label}**: {drill.PITCH}")
    return laid_out("## Weather Gage", lines).model_copy(update={"buttons": buttons})


@app_commands.command(description="Look up a rule or table, as it stands in this channel's game")
@app_commands.describe(
    rule="A question such as how do I win, a number such as Y10, or words such as range dispute",
    game="Another game's rules",
)
@app_commands.autocomplete(rule=suggestions.rules)
@app_commands.choices(
    game=[app_commands.Choice(name=ruleset_named(name).title, value=name) for name in GAMES]
)
@privately
async def rules(interaction: Interaction, rule: str = "", game: str | None = None) -> Answer:
    here = await _if_readable(game_in_mind(interaction))
    scenario = here.scenario if here and game in (None, here.scenario.rules) else None
    heading, *lines = lookup.look_up(rule, scenario.rules if scenario else game, scenario).splitlines()
    return laid_out(heading, lines, file="rules.txt")


@app_commands.command(name="privacy", description="What is stored about you; get a copy, or be forgotten")
@privately
async def privacy_(interaction: Interaction) -> Answer:
    application = interaction.client.application
    return privacy.notice(application.privacy_policy_url if application else None)


COMMANDS: Commands = (help_, rules, privacy_)
