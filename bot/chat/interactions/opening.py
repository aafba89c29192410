"""Open a game from a scenario's name or from a file, asking first about what is doubtful in a file."""

import json
from collections.abc import Mapping

import discord

from bot.chat.base.advice import PERMISSIONS
from bot.chat.interactions.responses import Answer, Interaction, caller
from bot.sharing.lanes import HEAVY
from bot.umpire.actions import lobby
from bot.umpire.model.messages import CANCEL, Action, Button, Message, laid_out
from bot.umpire.model.pace import Pace, read_pace
from bot.umpire.service import kept as keeping
from rules.base.errors import Refusal
from rules.base.text import escape_markdown, listed
from rules.core.scenario import Scenario
from rules.core.visibility import Darkness
from rules.scenario.documents import scenario_as_stored
from rules.scenario.loading import LARGEST_FILE, Reading, read_scenario
from storage import kept
from storage.rows import IN_A_DM


async def scenario_named(
    interaction: Interaction, name: str, options: str | None = None, visibility: Darkness | None = None
) -> Scenario:
    """Find the scenario that a command's argument names. `suggestions.scenarios` offers the same names."""
    db, guild_id = interaction.client.umpire.db, interaction.guild_id or 0
    return await keeping.scenario_named(db, guild_id, name, interaction.user.id, options, visibility)


async def read_upload(file: discord.Attachment) -> Reading:
    if file.size > LARGEST_FILE:
        raise Refusal(
            f"{escape_markdown(file.filename)} is {file.size:,} bytes, and the limit is {LARGEST_FILE // 10**6} MB."
        )
    try:
        content = await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
    return await HEAVY.run_apart(read_scenario, content, file.filename)


async def open_here(
    interaction: Interaction,
    scenario: Scenario,
    pace: Pace,
    whence: str = "",
    players: Mapping[str, str] | None = None,
) -> str:
    umpire, place = interaction.client.umpire, (interaction.guild_id or IN_A_DM, interaction.channel_id or 0)
    game_id = await umpire.open(caller(interaction), *place, scenario, pace)
    if players:
        await umpire.act(game_id, lobby.keep_seats, players)
    text = f"**{escape_markdown(scenario.title)}** is open{whence}, and you are its referee."
    if interaction.channel and interaction.channel.type is discord.ChannelType.private_thread:
        text += (
            " This thread is private: if I am not in it, @mention me here to add me, and then `/game start`."
        )
    unneeded = (
        "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    )
    lacking = [
        label
        for name, label in PERMISSIONS.items()
        if name != unneeded and not getattr(interaction.app_permissions, name)
    ]
    if lacking:
        return f"{text} I need these permissions here before it can go on: {listed(lacking)}."
    return f"{text} Take a side with its Join button or `/game join`."


async def open_upload(
    interaction: Interaction, reading: Reading, options: str | None, visibility: Darkness | None, pace: Pace
) -> Message:
    scenario, umpire = reading.scenario, interaction.client.umpire
    chosen, notes = (
        scenario.with_options(options).with_visibility(visibility),
        [f"-# {note}" for note in reading.notes],
    )
    if not reading.doubts:
        uploader = interaction.guild_id or 0, interaction.user.id
        await umpire.db.write(keeping.note_upload, *uploader, chosen)
        text = await open_here(interaction, chosen, pace, ", from your file", reading.players)
        where = await umpire.db.write(keeping.keep, *uploader, scenario, chosen)
        return laid_out(f"{text} {where}", notes, file="reading.txt")
    held = json.dumps(
        {
            "scenario": scenario.document(),
            "options": options,
            "visibility": visibility,
            "pace": str(pace),
            "players": reading.players,
        }
    )
    await umpire.db.write(kept.hold_upload, *_owner(interaction), interaction.id, umpire.now(), held)
    heading = "**Is this what you meant?** No game has opened. Mend the file and attach it again, or go on."
    message = laid_out(heading, [*(f"- {doubt}" for doubt in reading.doubts), *notes], file="queries.txt")
    buttons = [
        Button("Go on as it stands", Action("as-it-stands", detail=str(interaction.id)), "primary"),
        CANCEL,
    ]
    return message.model_copy(update={"buttons": buttons})


async def go_on(interaction: Interaction, pressed: Action) -> Answer:
    db = interaction.client.umpire.db
    found = await db.read(kept.held_upload, *_owner(interaction), pressed.detail)
    if found is None:
        raise Refusal("That file is no longer waiting. Attach it to `/game new` again.")
    held = json.loads(found)
    reading = Reading(await HEAVY.run(scenario_as_stored, held["scenario"]), players=held["players"])
    answer = await open_upload(
        interaction, reading, held["options"], held.get("visibility"), read_pace(held["pace"])
    )
    await db.write(kept.drop_upload, *_owner(interaction))
    return answer


def _owner(interaction: Interaction) -> tuple[int, int]:
    return interaction.user.id, interaction.channel_id or 0
