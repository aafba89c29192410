"""Dice, wind and tables for people at a real table. They need no game, and call the games' own code."""

from typing import Literal

from discord import app_commands

from bot.chat.commands import suggestions
from bot.chat.interactions.base_client import Commands
from bot.chat.interactions.context import game_here
from bot.chat.interactions.responses import Answer, Interaction, Response, caller, publicly
from bot.chat.interactions.tabletop import DICE, place_of
from bot.umpire.actions import orders
from bot.umpire.model.messages import Message, joined
from bot.umpire.service import channel_wind
from rules.base.errors import Refusal
from rules.core.scene import Rose
from rules.dice.expression import roll_expression
from rules.pratt.tabletop.card import points_card
from rules.yardarm.model.vocabulary import BRACKETS
from rules.yardarm.tabletop import dice as yardarm

wind = app_commands.Group(name="wind", description="This channel's wind")


def _for_all(*lines: str) -> Response:
    return Response(Message(text=joined(*lines)), public=True)


@app_commands.command(description="Roll dice, such as 2d6+3, d%, dA, 4d6kh3, 6d6>=5 or 3d6!")
@app_commands.describe(dice="The dice; put a comment after #", private="Show the result to you alone")
@publicly
async def roll(interaction: Interaction, dice: str, private: bool = False) -> Answer:
    return Response(Message(text=roll_expression(dice, DICE)), public=not private)


async def _with_compass(interaction: Interaction, text: str, rose: Rose) -> Response:
    return Response(Message(text=text), [await interaction.client.renderer.compass(rose)], public=True)


async def _change_wind(interaction: Interaction, how: Literal["roll", "draw", "shift"]) -> Answer:
    umpire = interaction.client.umpire
    game = await game_here(interaction)
    if game and game.under_way:
        if how != "shift" or game.battle.ruleset.wind_order is None:
            raise Refusal(
                "The wind here is the game's, and changes only by its rules. `/wind show` gives it."
            )
        message = await umpire.act(game.row.id, orders.order_wind_shift, caller(interaction))
        return message.model_copy(update={"picture": None})
    place = place_of(interaction)
    return await _with_compass(interaction, *await umpire.db.write(channel_wind.change, place, how, DICE))


@wind.command(name="roll", description="Find the wind with a d8")
@publicly
async def wind_roll(interaction: Interaction) -> Answer:
    return await _change_wind(interaction, "roll")


@wind.command(name="draw", description="Draw from this channel's eight Wind Cards")
@publicly
async def wind_draw(interaction: Interaction) -> Answer:
    return await _change_wind(interaction, "draw")


@wind.command(
    name="shift", description="Roll a d6 for a shift, by this table's rules; in a de Gre game, order the roll"
)
@publicly
async def wind_shift(interaction: Interaction) -> Answer:
    return await _change_wind(interaction, "shift")


@wind.command(name="show", description="The wind as it stands")
@publicly
async def wind_show(interaction: Interaction) -> Answer:
    game = await game_here(interaction)
    if game and game.under_way:
        return await _with_compass(interaction, *channel_wind.of_game(game))
    return await _with_compass(
        interaction, *await interaction.client.umpire.db.read(channel_wind.show, interaction.channel_id or 0)
    )


async def _brackets(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions.choices(((name, name) for name in BRACKETS), typed)


@app_commands.command(description="Settle a range dispute with the average die")
@app_commands.describe(nearer="The nearer bracket", farther="The farther bracket")
@app_commands.autocomplete(nearer=_brackets, farther=_brackets)
@publicly
async def dispute(interaction: Interaction, nearer: str | None = None, farther: str | None = None) -> Answer:
    return _for_all(*yardarm.dispute(DICE, nearer, farther))


@app_commands.command(description="Casualties, critical hits and surrender checks in Yardarm to Yardarm")
@app_commands.describe(
    tons="Her British tonnage",
    crew="Her crew at the start",
    nation="Her flag, such as GB, US or FR",
    damage="The new damage",
    earlier_damage="Damage that she had already taken",
    earlier_points="Surrender Points that she already had",
    ship_class="Such as frigate, razee or ship of the line, which may raise her Defense Factor",
    built="Her builder's nation, if not her flag",
    name="Her name",
)
@app_commands.rename(ship_class="class")
@publicly
async def damage(
    interaction: Interaction,
    tons: float,
    crew: int,
    nation: str,
    damage: float,
    earlier_damage: float = 0.0,
    earlier_points: int | None = None,
    ship_class: str | None = None,
    built: str | None = None,
    name: str | None = None,
) -> Answer:
    lines = yardarm.assess(
        DICE,
        tons=tons,
        crew=crew,
        nation=nation,
        damage=damage,
        earlier_damage=earlier_damage,
        earlier_points=earlier_points,
        ship_class=ship_class,
        built=built,
        name=name,
    )
    return _for_all(*lines)


@app_commands.command(description="A ship's card in Fletcher Pratt's game, with its working")
@app_commands.describe(
    tons="Standard displacement",
    knots="Top speed",
    name="Her name",
    main_calibre="Inches",
    main_guns="Barrels",
    secondary_calibre="Inches",
    secondary_guns="Barrels",
    tubes="Torpedo tubes",
    belt="Inches of belt armour",
    turret="Inches of turret armour",
    deck="Inches of her thickest deck",
    aircraft="Aircraft carried",
    mines="Mines carried",
    commercial="Built to commercial standards",
)
@publicly
async def points(
    interaction: Interaction,
    tons: float,
    knots: float,
    name: str | None = None,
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
    # The options are named as a scenario's fields, so those that were given can go on as they came.
    return _for_all(*points_card(**dict(iter(interaction.namespace))))


COMMANDS: Commands = (roll, wind, dispute, damage, points)
