"""The least JSON that discord.py will take for each of Discord's objects."""

import re
from itertools import count
from typing import Any

Json = dict[str, Any]

BOT, GUILD = 100_000_000_000_000_001, 100_000_000_000_000_002
TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAx.fake00.only-the-fake-discord-takes-this-token"
EPHEMERAL, LAYOUT = 64, 1 << 15
_LONG_AGO = "2024-01-01T00:00:00+00:00"
_EVERY_PERMISSION = str(2**53 - 1)
_VIEW_AND_SEND = str(1 << 10 | 1 << 11)
_FILE_IDS = count(10**17)
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def user(user_id: int) -> Json:
    name = "Weather Gage" if user_id == BOT else f"user{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT}


def member(user_id: int) -> Json:
    return {"user": user(user_id), "roles": [], "joined_at": _LONG_AGO, "flags": 0}


def application() -> Json:
    names = {"id": str(BOT), "name": "Weather Gage", "description": "", "icon": None, "verify_key": ""}
    return names | {"bot_public": False, "bot_require_code_grant": False, "owner": user(1), "flags": 0}


def guild() -> Json:
    return {
        "id": str(GUILD),
        "name": "The club",
        "unavailable": False,
        "member_count": 2,
        "channels": [],
        "threads": [],
    }


def text_channel(channel_id: int) -> Json:
    return {"id": str(channel_id), "type": 0, "name": "bridge", "position": 0}


def dm_channel(channel_id: int, user_id: int) -> Json:
    return {"id": str(channel_id), "type": 1, "recipients": [user(user_id)]}


def private_thread(channel_id: int) -> Json:
    thread: Json = {"id": str(channel_id), "type": 12, "name": "cabin", "parent_id": "1", "owner_id": "1"}
    state = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": _LONG_AGO}
    return thread | {"message_count": 0, "member_count": 1, "thread_metadata": state}


def message(message_id: int, channel_id: int, author: int, body: Json) -> Json:
    blank: Json = {"content": "", "embeds": [], "components": [], "attachments": [], "flags": 0, "type": 0}
    blank |= {"tts": False, "pinned": False, "mention_everyone": False, "mentions": [], "mention_roles": []}
    blank["notification"] = body.get("content") or ""  # the fake's own: what a phone would have shown
    blank |= {"id": str(message_id), "channel_id": str(channel_id), "author": user(author)}
    return edited(blank | {"timestamp": _LONG_AGO, "edited_timestamp": None}, body)


def edited(original: Json, body: Json) -> Json:
    original["edits"] = original.get("edits", -1) + 1  # the fake's own count
    original["mentions"] = [user(int(one)) for one in body.get("allowed_mentions", {}).get("users", ())]
    original["flags"] |= body.get("flags") or 0
    original["content"] = body.get("content", original["content"]) or ""
    original |= {key: body[key] or [] for key in ("embeds", "components") if key in body}
    files = original["attachments"]
    if "attachments" in body:
        kept = {str(one["id"]) for one in body["attachments"]}
        files[:] = [one for one in files if one["id"] in kept]
        files += [one | {"id": str(next(_FILE_IDS))} for one in body["attachments"] if "size" in one]
    original["attachments"] = [one | {"url": "", "proxy_url": ""} for one in files]
    ids = {f"attachment://{one['filename']}": one["id"] for one in files}
    for part in original["components"]:
        for media in [item["media"] for item in part.get("items", ())] + [part.get("file") or {"url": ""}]:
            if media["url"] in ids:
                media["attachment_id"] = ids[media["url"]]
            media["url"] = media["url"].replace("attachment://", "https://cdn.invalid/")
    return original


def is_valid(body: Json, original: Json | None = None) -> bool:
    """Say whether Discord would take this new message, or this edit of `original`."""
    after = (original or {}) | body
    parts = after.get("components") or []
    if not ((original or {}).get("flags", 0) | (body.get("flags") or 0)) & LAYOUT:
        return len(after.get("content") or "") <= 2000 and all(part["type"] == 1 for part in parts)
    uploads = {one["filename"] for one in body.get("attachments", ())}  # an edit too must list what it shows
    return (
        not (after.get("content") or after.get("embeds"))
        and 0 < len(parts) + len(components(after)) <= 40
        and sum(len(part.get("content", "")) for part in parts) <= 4000
        and uploads >= set(re.findall(r"attachment://([\w.-]+)", str(parts)))
    )


def command(name: str, options: Json) -> Json:
    top, _, sub = name.partition(" ")
    given = [{"name": key, "type": _OPTION_TYPES[type(one)], "value": one} for key, one in options.items()]
    inner = [{"name": sub, "type": 1, "options": given}] if sub else given
    return {"id": "1", "type": 1, "name": top, "options": inner}


def interaction(interaction_id: int, token: str, user_id: int, channel_id: int, *, private: bool) -> Json:
    common: Json = {"id": str(interaction_id), "application_id": str(BOT), "token": token, "version": 1}
    common |= {"attachment_size_limit": 10 * 2**20, "app_permissions": _EVERY_PERMISSION}
    if private:
        return common | {"user": user(user_id), "channel": dm_channel(channel_id, user_id)}
    sender = member(user_id) | {"permissions": _VIEW_AND_SEND}
    return common | {"guild_id": str(GUILD), "member": sender, "channel": text_channel(channel_id)}


def text_of(sent: Json) -> str:
    shown = [part["content"] for part in sent["components"] if "content" in part] or [sent["content"]]
    return "\n".join([*shown, *(embed["description"] for embed in sent["embeds"])])


def turn_of(message: Json) -> int:
    """The turn in a report's, a briefing's or a read-back's heading, or else 0."""
    found = re.match(r"(?:.*: your orders are wanted.*\n)?\*\*Turn (\d+)\b", text_of(message))
    return int(found[1]) if found else 0


def components(sent: Json) -> list[Json]:
    return [part for row in sent["components"] for part in row.get("components", ())]
