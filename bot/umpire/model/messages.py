"""What the umpire says, as data that may be handed whole to its readers. Each face fits it to its own shapes.

Its words are in a small markup, from which `escape_markdown` keeps users' text:

    **bold**  ~~struck out~~  `an order or a command`  ```a block in fixed type```  \\* a sign as it stands
    At the start of a line:  ## a title   -# small print   - an item   > a quotation
    <@7>  the person with that id        <t:9:f>  the date and time, 9 seconds after 1970 began
    <#8>  the place with that id         <t:9:d>  its date alone      <t:9:R>  how far off it is

Stored games and queued messages hold these spellings. Discord happens to read them as they stand.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from pydantic import AliasChoices, Field

from rules.base.model import Model
from rules.base.text import unmark

WORKING = "working"  # the verb of the one button that a board keeps through every edit
_MENTION = re.compile(r"<@(\d+)>")
_TIME = re.compile(r"<t:(\d+):([fdR])>(?: \(<t:\1:R>\))?")


class Action(NamedTuple):
    """What a button or menu does. A face hands all of it back, so it outlives the process."""

    verb: str
    game: int = 0
    round: int = 0
    seat: int = 0
    detail: str = ""

    def __str__(self) -> str:
        return ":".join(map(str, ("wg", *self)))


def read_action(text: str) -> Action | None:
    try:
        prefix, verb, game, round_, seat, detail = text.split(":", 5)
        return Action(verb, int(game), int(round_), int(seat), detail) if prefix == "wg" else None
    except ValueError:
        return None


class Button(NamedTuple):
    label: str
    action: Action
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


CANCEL = Button("Cancel", Action("cancel"))


class Option(NamedTuple):
    label: str
    value: str
    detail: str = ""


class Menu(NamedTuple):
    label: str
    action: Action
    options: list[Option]  # as many as there are
    most: int = 1  # that can be chosen together
    current: int | None = None  # in a menu that picks what the others are about, the option now picked


class Bookmark(NamedTuple):
    """Where the reader is among a message's menus, for a face that cannot show them all at once."""

    reopen: Action
    page: int

    def at(self, page: int) -> Action:
        """Return the action that asks for this message again, open at another page."""
        return self.reopen._replace(detail=f"{self.reopen.detail}.{page}")


class Picture(Model):
    """What to draw for a message. It names a position and holds none, and is drawn only on sending."""

    kind: Literal["opening", "chart", "preview", "replay", "debrief"]
    game: int
    position: int
    moves: int = 1  # that a chart shows, ending at that position
    side: str | None = None
    orders: list[tuple[str, str]] = []  # ship and spelling
    ships: list[str] = []  # the captain's own; with none, the whole side's
    commanders: dict[str, str] = {}  # of his team-mates' ships: mentions, which become names as it is sent
    zoom: list[str] = []  # the ships on which the frame closes
    scenario: str = ""  # for an opening with no game, the name of a built-in one


class Figure(Model):
    """A picture of figures, which it carries. Mentions in it become names when it is drawn."""

    kind: Literal["table", "bracket", "rating"]
    guild: int
    title: str
    subtitle: str
    alt: str
    rows: list[list[str]]  # as `bot/chart/standings.py` takes them


class Attachment(NamedTuple):
    """A file sent with a message. One that waits in the outbox must be UTF-8 text."""

    name: str
    content: bytes
    alt: str = ""


def text_file(name: str, text: str) -> Attachment:
    return Attachment(name, text.encode(errors="replace"))


class Message(Model):
    """Each second name of a field is its key in messages that earlier releases left queued."""

    text: str  # the heading, or all of a short message
    body: str = ""  # of any length. A face that is short of room keeps the heading and footer in sight
    footer: str = ""
    aside: str = Field(default="", validation_alias=AliasChoices("aside", "panel"))  # only in those messages
    save_as: str = "full.txt"  # the name of its words as a file
    notice: str = ""  # which game it is and what is wanted, for someone who is not looking
    # A sheet is to be studied: its picture leads, and its words explain that. Any other message is a remark.
    sheet: bool = Field(default=False, validation_alias=AliasChoices("sheet", "layout"))
    attachment: Attachment | None = Field(default=None, validation_alias=AliasChoices("attachment", "paper"))
    picture: Picture | None = None
    figure: Figure | None = None
    menus: list[Menu] = []
    bookmark: Bookmark | None = None
    buttons: list[Button] = []
    pings: list[int] = []  # whom it is for, where others can read it too
    opens: int | None = None  # the round that this is the news of
    edits: int | None = None  # a board to rewrite in place; 0 is the game's, once it has been posted
    prompt: bool = False  # someone is waiting for it
    signal: bool = False  # from a team-mate, so it is kept for a briefing if DMs are closed

    @property
    def words(self) -> str:
        """All that it says, in order."""
        return joined(self.text, self.body, self.footer, self.aside)


def joined(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def laid_out(
    heading: str,
    lines: Sequence[str],
    footer: str = "",
    file: str = "full.txt",
    *,
    sheet: bool = False,
) -> Message:
    """Make a message of a heading, any number of lines and a footer. `file` names them if they are saved."""
    return Message(text=heading, body=joined(*lines), footer=footer, save_as=file, sheet=sheet)


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def is_mention(text: str) -> bool:
    return _MENTION.fullmatch(text) is not None


def mentioned(text: str) -> list[int]:
    return [int(user_id) for user_id in _MENTION.findall(text)]


def with_mentions_as(names: Mapping[int, str], text: str) -> str:
    return _MENTION.sub(lambda found: names.get(int(found[1]), found[0]), text)


def place(channel_id: int) -> str:
    return f"<#{channel_id}>"


def day(seconds: float) -> str:
    return f"<t:{int(seconds)}:d>"


def countdown(seconds: float) -> str:
    return f"<t:{int(seconds)}:R>"


def moment(seconds: float) -> str:
    """Refer to a time, which a face shows in its reader's own zone, and to how far off it is."""
    return f"<t:{int(seconds)}:f> ({countdown(seconds)})"


def plain(text: str) -> str:
    """Write markup as bare text, for a terminal or a file. Times are given in UTC."""
    return unmark(_TIME.sub(_in_utc, text))


def _in_utc(found: re.Match[str]) -> str:
    time = datetime.fromtimestamp(int(found[1]), UTC)
    return f"{time:%Y-%m-%d}" if found[2] == "d" else f"{time:%Y-%m-%d %H:%M} UTC"
