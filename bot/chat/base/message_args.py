"""Turn a message into discord.py's arguments for sending or editing it. Every message passes through here."""

import gzip
import io
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import discord

from bot.chat.base.command_links import linked, unlinked
from bot.chat.base.controls import Row
from bot.chat.base.fitting import LONGEST_PANEL, Post, cut, fitted, length
from bot.umpire.model.messages import (
    WORKING,
    Attachment,
    Button,
    Menu,
    Message,
    joined,
    mentioned,
    read_action,
)

__all__ = ["cut", "files_in", "names_unpinged", "refitted", "text_in", "to_edit", "to_rewrite", "to_send"]

LARGEST_UPLOAD = 9_500_000
_SEA_BLUE = 0x2F6690
_MOST_PINGS = 100


class Upload(NamedTuple):
    """A file of a message's. Only one that Discord already has has an id."""

    name: str
    alt: str | None
    id: int | None = None

    @property
    def is_picture(self) -> bool:
        return self.name.endswith((".png", ".gif"))

    def to_dict(self) -> dict[str, object]:
        """Name it in an edit's `attachments`. discord.py calls this, as it would on its own `Attachment`."""
        return {"id": str(self.id), "filename": self.name}


def to_send(
    message: Message | Post, attachments: Sequence[Attachment] = (), *, public: bool = False
) -> dict[str, Any]:
    """Build the arguments for sending a new message.

    A mention that is not allowed shows as `@unknown-user`, so in public all are allowed and the message is silent.
    One that must sound for some allows only those, and `names_unpinged` says that an edit should follow.
    """
    post = fitted(message) if isinstance(message, Message) else message
    parts = to_edit(post, attachments)
    parts["files"] = parts.pop("attachments")
    if public and any(post.pings):
        parts["allowed_mentions"] = _allowing(post.pings)
    elif public and mentioned(post.text):
        parts["silent"] = True
    return {name: part for name, part in parts.items() if part is not None and part != []}


def names_unpinged(post: Post) -> bool:
    """Say whether a post pings some players and also names others."""
    return any(post.pings) and not set(mentioned(post.text)) <= set(post.pings)


def to_edit(
    post: Post, attachments: Sequence[Attachment] = (), kept: Sequence[Upload] = ()
) -> dict[str, Any]:
    """Build the arguments for replacing all of a message, but for the files that are `kept`.

    An edit must list every file that is to remain, old and new. It never sounds, so it allows every mention.
    """
    files = [_file(one) for one in (*attachments, *filter(None, [post.file]))]
    uploads = [*kept, *(Upload(one.filename, one.description) for one in files)]
    text, panel = _with_links(post.text, post.longest), _with_links(post.panel, LONGEST_PANEL)
    return {
        "content": None if post.layout else text,
        "embeds": [discord.Embed(description=panel, colour=_SEA_BLUE)] if panel else [],
        "view": _layout(text, uploads, post.rows) if post.layout else _view(post.rows),
        "allowed_mentions": _allowing([*post.pings, *mentioned(text)]),
        "attachments": [*kept, *files],
    }


def refitted(message: Message, sent: discord.Message) -> Post:
    """Fit a board's new words to the kind of message that it was sent as, with the buttons that it keeps."""
    buttons = list(dict.fromkeys([*message.buttons, *_lasting_buttons(sent)]))
    post = fitted(message.model_copy(update={"buttons": buttons}), layout=sent.flags.components_v2)
    if message.sheet and sent.embeds and not post.panel:  # the first release put a turn's story there
        return post._replace(panel=unlinked(sent.embeds[0].description or ""))
    return post


def to_rewrite(post: Post, sent: discord.Message) -> dict[str, Any]:
    """Build the arguments for replacing a sent message. Its picture stays, and its file unless `post` has one."""
    return to_edit(post, kept=[one for one in files_in(sent) if one.is_picture or post.file is None])


def text_in(sent: discord.Message) -> str:
    """Read a sent message's text, whichever kind it is, as it was before its commands were linked."""
    shown = (one.content for one in sent.components if isinstance(one, discord.TextDisplay))
    return unlinked(joined(sent.content, *shown))


def files_in(sent: discord.Message) -> list[Upload]:
    # Discord leaves the files that components show out of `attachments`.
    files = {one.filename: Upload(one.filename, one.description, one.id) for one in sent.attachments}
    for media, alt in _media_in(sent):
        name = urlsplit(media.url).path.rpartition("/")[2]
        files.setdefault(name, Upload(name, alt, media.attachment_id))
    return list(files.values())


def _media_in(sent: discord.Message) -> Iterator[tuple[discord.UnfurledMediaItem, str | None]]:
    for part in sent.components:
        if isinstance(part, discord.MediaGalleryComponent):
            yield from ((item.media, item.description) for item in part.items)
        elif isinstance(part, discord.FileComponent):
            yield part.media, None


def _lasting_buttons(sent: discord.Message) -> Iterator[Button]:
    for part in (part for row in sent.components for part in getattr(row, "children", ())):
        if (action := read_action(part.custom_id or "")) and action.verb == WORKING:
            yield Button(part.label, action)


def _with_links(text: str, most: int) -> str:
    longer = linked(text)
    return longer if length(longer) <= most else text


def _allowing(user_ids: Sequence[int]) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in dict.fromkeys(user_ids) if user_id][:_MOST_PINGS]
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)


def _file(attachment: Attachment) -> discord.File:
    name, content, alt = attachment
    if len(content) > LARGEST_UPLOAD:
        name, content = f"{name}.gz", gzip.compress(content, 3, mtime=0)
    return discord.File(io.BytesIO(content), name, description=cut(alt, 1024) or None)


def _layout(text: str, uploads: Sequence[Upload], rows: Sequence[Row]) -> discord.ui.LayoutView:
    """Lay a message out in components: its picture, its text, its files, and then its controls."""
    view = discord.ui.LayoutView(timeout=None)
    if pictures := [one for one in uploads if one.is_picture]:
        items = (
            discord.MediaGalleryItem(f"attachment://{one.name}", description=one.alt) for one in pictures
        )
        view.add_item(discord.ui.MediaGallery(*items))
    view.add_item(discord.ui.TextDisplay(text))
    for upload in uploads:
        if not upload.is_picture:
            view.add_item(discord.ui.File(f"attachment://{upload.name}"))
    for row in rows:
        view.add_item(discord.ui.ActionRow(*_items(row)))
    view.stop()
    return view


def _view(rows: Sequence[Row]) -> discord.ui.View | None:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in _items(row):
            item.row = number
            view.add_item(item)
    # Presses are routed by their ids alone. A stopped view is sent, but not kept in discord.py's memory.
    view.stop()
    return view if view.children else None


def _items(row: Row) -> list[discord.ui.Item[Any]]:
    if isinstance(row, Menu):
        return [_select(row)]
    return [
        discord.ui.Button(label=cut(label, 80), custom_id=str(action), style=discord.ButtonStyle[style])
        for label, action, style in row
    ]


def _select(menu: Menu) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(label=cut(label, 100), value=value, description=cut(detail, 100) or None)
        for label, value, detail in menu.options
    ]
    return discord.ui.Select(
        custom_id=str(menu.action), placeholder=cut(menu.label, 150), options=options, max_values=menu.most
    )
