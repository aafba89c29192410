"""Write names where Discord does not resolve a mention: in another's DM, on a button and on a picture."""

import time
from weakref import WeakKeyDictionary

import discord

from bot.umpire.model.messages import Message, mentioned, with_mentions_as
from rules.base.text import escape_markdown

_REMEMBERED, _MOST_REMEMBERED = 600, 2000  # seconds, names
_WORDS = "text", "body", "footer", "aside"
_names: WeakKeyDictionary[discord.Client, dict[int, tuple[float, str]]] = WeakKeyDictionary()


def channel_name(client: discord.Client, channel_id: int) -> str:
    name = getattr(client.get_channel(channel_id), "name", "")
    return f"#{name}" if name else ""


async def _name_of(client: discord.Client, user_id: int) -> str:
    """Fetch a name. It is never stored, but is remembered briefly, or a team's every picture would cost requests."""
    known = _names.setdefault(client, {})
    fetched_at, name = known.get(user_id, (None, ""))
    if fetched_at is None or time.monotonic() - fetched_at > _REMEMBERED:
        try:
            name = (client.get_user(user_id) or await client.fetch_user(user_id)).display_name
        except discord.NotFound:
            name = "a player"
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        known[user_id] = time.monotonic(), name
    return name


async def with_names(client: discord.Client, message: Message, reader_id: int) -> Message:
    """Replace each mention of another player with his name."""
    others = set(mentioned(message.words)) - {reader_id}
    names = {user_id: escape_markdown(await _name_of(client, user_id)) for user_id in others}
    parts = {part: with_mentions_as(names, getattr(message, part)) for part in _WORDS}
    return await with_commanders(client, message.model_copy(update=parts))


async def with_commanders(client: discord.Client, message: Message) -> Message:
    if message.picture is None or not message.picture.commanders:
        return message
    names = {
        ship: await _name_of(client, user_id)
        for ship, commander in message.picture.commanders.items()
        for user_id in mentioned(commander)
    }
    return message.model_copy(update={"picture": message.picture.model_copy(update={"commanders": names})})
