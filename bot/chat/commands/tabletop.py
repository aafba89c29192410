"""`/table`: the model ships on a real table. The players move and measure, and the bot does the rest."""

import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.commands import suggestions
from bot.chat.interactions import tabletop as at_table
from bot.chat.interactions.base_client import Commands
from bot.chat.interactions.opening import read_upload, scenario_named
from bot.chat.interactions.responses import Answer, Interaction, Response, publicly
from bot.umpire.service import tabletop
from rules.base.errors import Refusal
from rules.core.tabletop import TableAction
from rules.play.tabletop import Tabletop
from rules.registry import GAMES, ruleset_named
from rules.yardarm.model.vocabulary import BRACKETS
from rules.yardarm.tabletop.umpire import BOARDINGS

table = app_commands.Group(name="table", description="Umpire the model ships on a real table")

_TURN = "Whether it is in the same turn as the last entry. If I cannot tell, I ask"
_SCALE = "Such as 1 inch = 50 yards, or 1:1200; in de Gre's game, 1 square = 2 inches"


async def _here(interaction: Interaction) -> Tabletop | None:
    try:
        async with asyncio.timeout(2):  # autocomplete cannot be deferred
            return await interaction.client.umpire.db.read(tabletop.find, interaction.channel_id or 0)
    except (TimeoutError, Refusal):
        return None


async def _ships(interaction: Interaction, typed: str) -> list[Choice[str]]:
    here = await _here(interaction)
    names = dict.fromkeys([*here.yet_to_fire, *here.able]) if here else ()
    return suggestions.choices(((name, name) for name in names), typed)


async def _targets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggest targets, with her enemies first."""
    if (here := await _here(interaction)) is None:
        return []
    ship, side_of = interaction.namespace.ship, here.scenario.side_of
    names = sorted(
        (name for name in here.able if name != ship), key=lambda n: side_of[n] == side_of.get(ship)
    )
    return suggestions.choices(((name, name) for name in names), typed)


async def _ranges(interaction: Interaction, typed: str) -> list[Choice[str]]:
    here = await _here(interaction)
    return suggestions.choices(((name, name) for name in BRACKETS if here and here.rules == "yardarm"), typed)


@table.command(description="Put a scenario's ships on this channel's table, and get their cards to print")
@app_commands.describe(
    scenario="A built-in scenario, or one that this server keeps",
    file="Your own scenario or fleet",
    options="Optional rules, with commas between, or all or none",
    scale=_SCALE,
)
@app_commands.autocomplete(scenario=suggestions.scenarios, options=suggestions.options)
@publicly
async def load(
    interaction: Interaction,
    scenario: str | None = None,
    file: discord.Attachment | None = None,
    options: str | None = None,
    scale: str | None = None,
) -> Answer:
    notes = []
    if file and not scenario:
        reading = await read_upload(file)
        chosen, notes = reading.scenario, [f"-# {note}" for note in reading.notes]
        if reading.doubts:
            notes = [
                "**Is this what you meant?** If not, mend the file and load it again.",
                *(f"- {d}" for d in reading.doubts),
                *notes,
            ]
    elif scenario and not file:
        chosen = await scenario_named(interaction, scenario)
    else:
        raise Refusal("Give either a `scenario` or a `file`. `/table add` puts ships on one by one.")
    db, place = interaction.client.umpire.db, at_table.place_of(interaction)
    message, laid = await db.write(tabletop.load, place, chosen.with_options(options), notes, scale)
    return await at_table.with_cards(interaction, message, laid)


@table.command(description="Add one ship. A ship of a built-in scenario needs only her name")
@app_commands.describe(
    name="Her name",
    side="Her side",
    game="The game, if her figures do not show it",
    options="The table's optional rules",
    tons="Yardarm and Pratt: her tonnage",
    nation="Yardarm: her flag, such as GB, US or FR",
    crew="Yardarm: men on board",
    guns="Yardarm: her main armament",
    broadside_lb="Yardarm: the weight of one broadside",
    ship_class="De Gre and Yardarm: such as ship of the line, frigate or sloop",
    dice="De Gre: dice in a broadside, if not her class's",
    hull="De Gre: hits that make her strike, if not her class's",
    knots="Pratt: top speed",
    main_calibre="Pratt: inches",
    main_guns="Pratt: barrels",
    secondary_calibre="Pratt: inches",
    secondary_guns="Pratt: barrels",
    tubes="Pratt: torpedo tubes",
    belt="Pratt: inches of belt armour",
    turret="Pratt: inches of turret armour",
    deck="Pratt: inches of her thickest deck",
    aircraft="Pratt: aircraft carried",
    mines="Pratt: mines carried",
    commercial="Pratt: built to commercial standards",
)
@app_commands.rename(ship_class="class")
@app_commands.choices(game=[Choice(name=ruleset_named(name).title, value=name) for name in GAMES])
@publicly
async def add(
    interaction: Interaction,
    name: str,
    side: str | None = None,
    game: str | None = None,
    options: str | None = None,
    tons: float | None = None,
    nation: str | None = None,
    crew: int | None = None,
    guns: Literal["long", "carronades"] | None = None,
    broadside_lb: float | None = None,
    ship_class: str | None = None,
    dice: int | None = None,
    hull: int | None = None,
    knots: float | None = None,
    main_calibre: float | None = None,
    main_guns: int | None = None,
    secondary_calibre: float | None = None,
    secondary_guns: int | None = None,
    tubes: int | None = None,
    belt: float | None = None,
    turret: float | None = None,
    deck: float | None = None,
    aircraft: int | None = None,
    mines: int | None = None,
    commercial: bool | None = None,
) -> Answer:
    # The rest are named as a scenario's fields, so those that were given can go on as they came.
    figures = {k: v for k, v in interaction.namespace if k not in ("name", "side", "game", "options")}
    db, place = interaction.client.umpire.db, at_table.place_of(interaction)
    return Response(await db.write(tabletop.add, place, name, side, game, options, figures), public=True)


@table.command(name="scale", description="Set the ground scale, so that ranges can be given as measured")
@app_commands.describe(scale=_SCALE)
@publicly
async def set_scale(interaction: Interaction, scale: str) -> Answer:
    db, place = interaction.client.umpire.db, at_table.place_of(interaction)
    return Response(await db.write(tabletop.set_scale, place, scale), public=True)


@table.command(description="Fire a broadside in Yardarm to Yardarm or de Gre's game")
@app_commands.describe(
    ship="The ship that fires",
    target="The ship that she fires at",
    distance="Yards, a bracket, or as measured, such as 6 in or 15 cm; in de Gre's game, squares",
    half="Only half her broadside bears",
    rake="She rakes",
    high="With `rigging`: she fires high",
    easy_sail="With `rigging`: her target is under easy sail",
    heel="With `weather`: the side that she fires to, unless she is running or stopped",
    in_line="With de Gre's `fleet`: she is in line with a friend",
    turn=_TURN,
)
@app_commands.rename(distance="range")
@app_commands.autocomplete(ship=_ships, target=_targets, distance=_ranges)
@publicly
async def fire(
    interaction: Interaction,
    ship: str,
    target: str,
    distance: str,
    half: bool = False,
    rake: bool = False,
    high: bool = False,
    easy_sail: bool = False,
    heel: Literal["leeward", "windward"] | None = None,
    in_line: bool = False,
    turn: Literal["same", "next"] | None = None,
) -> Answer:
    said = {"half": half, "rake": rake, "high": high, "easy_sail": easy_sail, "in_line": in_line, heel: True}
    marks = tuple(mark for mark, given in said.items() if mark and given)
    return await at_table.enter(
        interaction, [TableAction(ship=ship, target=target, range=distance, marks=marks)], turn
    )


@table.command(description="Enter hits by shell or torpedo in Fletcher Pratt's game")
@app_commands.describe(
    ship="The ship that fired",
    target="The ship that was hit",
    hits="How many shells or torpedoes hit",
    distance="In yards, or as measured, such as 8 ft 3 in; a torpedo needs none",
    aspect="How the target lay; broadside on unless you say",
    weapon="Her main guns unless you say",
    turrets="The letters of any turrets that shells fell on",
    turn=_TURN,
)
@app_commands.rename(distance="range")
@app_commands.choices(
    aspect=[
        Choice(name="Broadside on, within 45° of her beam: the belt", value="belt"),
        Choice(name="End on: the deck", value="deck"),
    ]
)
@app_commands.autocomplete(ship=_ships, target=_targets)
@publicly
async def hit(
    interaction: Interaction,
    ship: str,
    target: str,
    hits: Range[int, 1, 999],
    distance: str = "",
    aspect: str = "belt",
    weapon: Literal["main", "secondary", "torpedo"] = "main",
    turrets: str = "",
    turn: Literal["same", "next"] | None = None,
) -> Answer:
    marks = tuple(mark for mark in (aspect, weapon) if mark not in ("belt", "main"))
    action = TableAction(
        ship=ship, target=target, range=distance, marks=marks, hits=hits, turrets=at_table.turrets_in(turrets)
    )
    return await at_table.enter(interaction, [action], turn)


@table.command(description="With Yardarm's boarding option: grapple, fight on deck, or cut free")
@app_commands.describe(
    ship="The ship that acts", target="The ship alongside her", step="What happens", turn=_TURN
)
@app_commands.choices(step=[Choice(name=label, value=value) for value, label in BOARDINGS.items()])
@app_commands.autocomplete(ship=_ships, target=_targets)
@publicly
async def board(
    interaction: Interaction, ship: str, target: str, step: str, turn: Literal["same", "next"] | None = None
) -> Answer:
    return await at_table.enter(interaction, [TableAction(ship=ship, target=target, boarding=step)], turn)


@table.command(description="Every ship's state, with buttons for the next shot")
@publicly
async def show(interaction: Interaction) -> Answer:
    return await at_table.show(interaction)


@table.command(description="Take back the last entry")
@publicly
async def undo(interaction: Interaction) -> Answer:
    return await at_table.undo(interaction)


@table.command(description="Take every ship off this channel's table")
@publicly
async def clear(interaction: Interaction) -> Answer:
    message = await interaction.client.umpire.db.write(tabletop.clear, at_table.place_of(interaction))
    return Response(message, public=True)


COMMANDS: Commands = (table,)
