"""The commands that open, join and play a game: `/game`, `/games` and `/orders`."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.chat.commands import suggestions
from bot.chat.delivery.names import channel_name
from bot.chat.interactions import opening
from bot.chat.interactions.base_client import Commands
from bot.chat.interactions.context import (
    act_here,
    game_in_mind,
    load_here,
    person,
    played_here,
    show_briefings,
)
from bot.chat.interactions.records import record_of
from bot.chat.interactions.responses import Answer, Interaction, Response, caller, privately
from bot.sharing.lanes import LIGHT
from bot.umpire.actions import consent, lobby, seating
from bot.umpire.display import board, game_list, history, zooms
from bot.umpire.display.shelves import Shelf, browse
from bot.umpire.model.game import GameSeat
from bot.umpire.model.pace import DEFAULT_PACE, read_pace
from bot.umpire.service import kept, routing
from rules.base.errors import Refusal
from rules.core.visibility import Darkness
from storage import games, outbox, players

group = app_commands.Group(
    name="game",
    description="Open, join and play this channel's game",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


@group.command(description="Open a game in this channel")
@app_commands.describe(
    scenario="A built-in scenario, or one that this server keeps",
    file="Or your own: a scenario (.toml) or a fleet (.csv, .xlsx)",
    deadline=suggestions.DEADLINE,
    options=suggestions.OPTIONS,
    visibility=suggestions.VISIBILITY,
)
@suggestions.for_new_games
@privately
async def new(
    interaction: Interaction,
    scenario: str | None = None,
    file: discord.Attachment | None = None,
    deadline: str = DEFAULT_PACE,
    options: str | None = None,
    visibility: Darkness | None = None,
) -> Answer:
    pace = read_pace(deadline)
    if file:
        return await opening.open_upload(
            interaction, await opening.read_upload(file), options, visibility, pace
        )
    if not scenario:
        raise Refusal("Choose a `scenario:` from the list, or attach your own as `file:`.")
    played = await opening.scenario_named(interaction, scenario, options, visibility)
    lost_par = (options or visibility) and played.par != (
        await opening.scenario_named(interaction, scenario)
    ).par
    text = await opening.open_here(interaction, played, pace)
    changed = "visibility" if visibility else "options"
    return f"{text} With other {changed} than its own, it has no par." if lost_par else text


@group.command(description="Browse the built-in scenarios, and those that this server keeps")
@app_commands.describe(
    remove="Remove this one, if you uploaded it or manage the server",
    share="Let any member open this one of yours, and so read its secrets",
)
@app_commands.autocomplete(remove=suggestions.kept_scenarios, share=suggestions.private_scenarios)
@privately
async def scenarios(interaction: Interaction, remove: str | None = None, share: str | None = None) -> Answer:
    db, guild_id = interaction.client.umpire.db, interaction.guild_id or 0
    if remove and share:
        raise Refusal("Give either `remove:` or `share:`. Nothing was changed.")
    if remove:
        return await db.write(kept.remove, guild_id, caller(interaction), remove)
    if share:
        return await db.write(kept.share, guild_id, caller(interaction), share)
    return Response(await LIGHT.run(browse, Shelf()), more=[await db.read(kept.listing, guild_id)])


@group.command(description="Take command of a side, or of some of its ships")
@app_commands.describe(side="The side's name", ship="One ship, or several with commas between")
@app_commands.autocomplete(side=suggestions.sides, ship=suggestions.ships)
@privately
async def join(interaction: Interaction, side: str, ship: str | None = None) -> Answer:
    return await act_here(interaction, consent.join, side, ship)


@group.command(description="As referee, keep a seat for someone until he joins, or free it")
@app_commands.describe(ship="One ship, or several with commas between", player="Leave out to free the seat")
@app_commands.autocomplete(ship=suggestions.ships)
@privately
async def keep(interaction: Interaction, ship: str, player: discord.User | None = None) -> Answer:
    return await act_here(interaction, lobby.keep_seat, ship, person(player) if player else None)


@group.command(description="Give a side's free ships, or one of your own, to the computer")
@app_commands.describe(
    side="The side's name", ship="Only these ships", level="Hard unless you say easy or medium"
)
@app_commands.autocomplete(side=suggestions.sides, ship=suggestions.ships)
@privately
async def computer(
    interaction: Interaction,
    side: str,
    ship: str | None = None,
    level: Literal["easy", "medium", "hard"] = "hard",
) -> Answer:
    return await act_here(interaction, seating.seat_computer, side, ship, level)


@group.command(description="Start the game, once every side has a captain")
@privately
async def start(interaction: Interaction) -> Answer:
    return await act_here(interaction, seating.start)


@group.command(description="Who has which ships, how they stand, and who is ready")
@privately
async def status(interaction: Interaction) -> Answer:
    return await LIGHT.run(board.status, await interaction.client.umpire.load(await played_here(interaction)))


@group.command(description="The latest chart")
@app_commands.describe(zoom="A ship or a division to draw closer")
@app_commands.autocomplete(zoom=suggestions.ships)
@privately
async def chart(interaction: Interaction, zoom: str | None = None) -> Answer:
    game = await interaction.client.umpire.load(await played_here(interaction))
    return await LIGHT.run(zooms.zoom, game, None, zoom) if zoom else board.chart(game)


@group.command(name="history", description="Step through the past turns, each with its picture and report")
@privately
async def past_turns(interaction: Interaction) -> Answer:
    game = await interaction.client.umpire.load(await played_here(interaction))
    return await LIGHT.run(history.last_turn, game, next(iter(game.seats_of(interaction.user.id)), None))


@group.command(description="Hand some of your ships to another player")
@app_commands.describe(ship="One ship, or several with commas between", to="Who is to command them")
@app_commands.autocomplete(ship=suggestions.ships)
@privately
async def handover(interaction: Interaction, ship: str, to: discord.User) -> Answer:
    return await act_here(interaction, consent.hand_over, ship, person(to))


@group.command(description="Give up your seat; the computer minds your ships")
@privately
async def leave(interaction: Interaction) -> Answer:
    return await act_here(interaction, seating.leave)


@group.command(description="Strike your side's colours")
@privately
async def resign(interaction: Interaction) -> Answer:
    return await interaction.client.umpire.act(
        await played_here(interaction), consent.ask_resign, caller(interaction)
    )


@group.command(description="Offer a draw, or accept one")
@privately
async def draw(interaction: Interaction) -> Answer:
    return await act_here(interaction, consent.draw)


@group.command(description="The game's record, with the seed once it has ended")
@app_commands.describe(earlier="How many games back in this channel: 1 is the one before the latest")
@privately
async def record(interaction: Interaction, earlier: app_commands.Range[int, 0, 10_000] = 0) -> Answer:
    umpire, channel_id = interaction.client.umpire, interaction.channel_id or 0
    # A record is most wanted once its game is over, so practice stands in only where there has been none.
    found = await umpire.db.read(games.in_channel, channel_id)
    game = await umpire.load(
        await (umpire.game_in(channel_id, earlier) if earlier or found else played_here(interaction))
    )
    if game.row.status == "ended":
        await umpire.db.write(outbox.unblock, channel_id)
    return await record_of(umpire.db, game.row.id, interaction.user.id)


@app_commands.command(name="games", description="Your games, what you owe and when")
@app_commands.describe(reminders="Turn your reminders on or off")
@privately
async def my_games(interaction: Interaction, reminders: bool | None = None) -> Answer:
    umpire = interaction.client.umpire
    message = game_list.my_games(
        await routing.seats_of_player(umpire, interaction.user.id),
        await routing.refereed_by(umpire, interaction.user.id),
    )
    if reminders is None:
        return message
    await umpire.db.write(players.set_reminders, interaction.user.id, reminders)
    return message.model_copy(
        update={"text": f"Your reminders are {'on' if reminders else 'off'}.\n{message.text}"}
    )


@app_commands.command(name="orders", description="Give or see your orders here, seen by you alone")
@app_commands.describe(text="Orders, as you would send them by DM; leave it out for your briefing")
@privately
async def give_orders(interaction: Interaction, text: str | None = None) -> Answer:
    umpire, who = interaction.client.umpire, caller(interaction)
    game = (await game_in_mind(interaction) or await load_here(interaction)) if interaction.guild_id else None
    if game and text is None:
        return await show_briefings(interaction, game.row.id)
    if game is None or game.practice:  # the place does not say which of his games he means
        seats = await umpire.db.read(games.seats_held, who.user_id)
    else:
        seats = [GameSeat(game, seat).held for seat in seating.own_seats(game, who)]
    incoming = routing.IncomingOrders(umpire, who, text or "orders")
    return await incoming.answer(seats, partial(channel_name, interaction.client))


COMMANDS: Commands = (group, my_games, give_orders)
