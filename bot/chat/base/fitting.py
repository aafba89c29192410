"""Fit a `Message`'s words to Discord's two kinds of message, and to their lengths. Nothing that it says is lost.

A plain message has a short text, then its files, and may have a panel (an embed) for more. A layout (components v2)
has its picture first and a longer text, but no panel, and no words for a phone's notification.
"""

import re
from typing import NamedTuple

from bot.chat.base.controls import Row, rows_of
from bot.umpire.model.messages import Attachment, Message, joined, mention, plain, text_file

LONGEST_TEXT = 2000
LONGEST_PANEL = 4096
LONGEST_LAYOUT = 4000
_IN_THE_FILE = "-# The whole of it is in the file."
_SMALL_PRINT = re.compile(r"^-# ", re.MULTILINE)  # a panel's type is small already


class Post(NamedTuple):
    """A message in Discord's shape."""

    text: str
    panel: str
    file: Attachment | None
    layout: bool
    rows: list[Row]
    pings: list[int]

    @property
    def longest(self) -> int:
        return LONGEST_LAYOUT if self.layout else LONGEST_TEXT


def length(text: str) -> int:
    """Count a text's characters as Discord may, with an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def fitted(message: Message, *, layout: bool | None = None) -> Post:
    """Fit a message as a layout or a plain message. Unless `layout` says which, a sheet is a layout.

    Its body goes in the text, or else in a panel, or else in a file, of which the text gives the opening.
    """
    layout = message.sheet if layout is None else layout
    post = Post("", "", message.attachment, layout, rows_of(message, layout=layout), message.pings)
    frame = joined(message.text, message.footer)
    if length(message.words) <= post.longest and (layout or not message.aside):
        return post._replace(text=message.words.strip())
    panel = _SMALL_PRINT.sub("", joined(message.body, message.aside))
    if not layout and length(frame) <= LONGEST_TEXT and length(panel) <= LONGEST_PANEL:
        return post._replace(text=frame.strip(), panel=panel)
    ending = joined(_IN_THE_FILE, cut(message.footer, post.longest // 2))
    opening = _opening(joined(message.text, message.body), post.longest - length(ending) - 1)
    file = _as_file(message.save_as, message.words, message.attachment)
    return post._replace(text=joined(opening, ending).strip(), file=file)


def _opening(text: str, room: int) -> str:
    """Return the whole lines that there is room for, or else some of the first."""
    some = cut(text, room)
    return text if some == text else some.rpartition("\n")[0] or some


def _as_file(name: str, words: str, attachment: Attachment | None) -> Attachment:
    return text_file(name, joined(plain(words), attachment.content.decode() if attachment else ""))


def announced(message: Message) -> Post:
    """Fit a sheet as a plain message that opens with its notice, which a phone's notification then shows."""
    return fitted(message.model_copy(update={"text": joined(message.notice, message.text)}), layout=False)


def naming_pinged(message: Message) -> Message:
    """Add whoever is to be pinged but was cut from a long list. Discord pings only those that the text names."""
    words = message.words
    unnamed = dict.fromkeys(mention(user) for user in message.pings if user and mention(user) not in words)
    footer = joined(message.footer, f"-# {' '.join(unnamed)}")
    fits = length(joined(message.text, footer)) <= (LONGEST_LAYOUT if message.sheet else LONGEST_TEXT)
    return message.model_copy(update={"footer": footer}) if unnamed and fits else message


def in_a_file(post: Post) -> Post:
    """Move all of a post's words into a file, for when Discord refuses them as text."""
    file = _as_file("message.txt", joined(post.text, post.panel), post.file)
    text = "Discord would not take this message as text, so it is in the file."
    return post._replace(text=text, panel="", file=file)


def without_files(post: Post, *, more_lost: bool = False) -> Post:
    """Leave a post its words, and say so if more than a picture is lost."""
    if post.file is None and not more_lost:
        return post
    note = "-# Discord would not take the file."
    return post._replace(text=joined(cut(post.text, post.longest - len(note) - 1), note), file=None)
