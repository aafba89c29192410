"""Take a label that autocomplete offered as the value that it stands for.

Discord's apps send the label in place of the value after a paste or a change of channel.
"""

import re
from typing import Any

import discord
from discord import app_commands

_BARE_VALUE = re.compile(r"[a-z0-9-]*")  # no label that differs from its value looks like this


async def as_values(interaction: discord.Interaction[Any], arguments: dict[str, Any]) -> None:
    """Replace each label among a command's arguments, by asking that argument's own autocomplete."""
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return
    for name, typed in arguments.items():
        suggest: Any = command._params[name].autocomplete  # discord.py has no public way to it
        if suggest and isinstance(typed, str) and not _BARE_VALUE.fullmatch(typed):
            found = _value_of(typed, await suggest(interaction, typed))
            arguments[name] = found or _value_of(typed, await suggest(interaction, "")) or typed


def _value_of(typed: str, offered: list[app_commands.Choice[str]]) -> str | None:
    if any(choice.value == typed for choice in offered):
        return typed
    return next((choice.value for choice in offered if choice.name.split() == typed.split()), None)
