"""Words for people. Messages are Discord's Markdown, so users' text goes through `escape_markdown` first."""

import re
import unicodedata
from collections.abc import Iterable

_ZERO_WIDTH = "\u200b"
_MARKUP = re.compile(r"([\\*_~`|<>\[\]#]|^[-+])")
# What Discord would turn into a mention, a link or an invitation, however it is escaped.
_LIVE = re.compile(r"(@|:(?=//)|\.(?=gg/|com/invite))", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")
_UNMARK = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|```(?:\w*\n)?(?P<block>(?s:.*?))\n?```|`(?P<code>[^`\n]*)`"
    r"|~~(?P<struck>(?:\\.|[^~\\\n])+)~~|\*\*|^-# |^#{1,3} ",
    re.MULTILINE,
)
# Unicode counts these as letters or signs, but they show nothing.
_BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u3164\uffa0\u2800", " "))


def tidy(text: str) -> str:
    """Make text one line, without control characters or the marks that reverse the text around them."""
    line = " ".join(text.translate(_BLANKS).split())
    shown = "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join(shown.split()))


def escape_markdown(text: str) -> str:
    """Users' text, made unable to ping, link or format."""
    return _LIST_NUMBER.sub(rf"\1{_ZERO_WIDTH}", _defused(_MARKUP.sub(r"\\\1", tidy(text))))


def _defused(text: str) -> str:
    return _LIVE.sub(rf"\1{_ZERO_WIDTH}", text)


def unmark(markdown: str) -> str:
    """A message as bare text, for a terminal, a text file or alt text. Struck-out words go in brackets."""
    return _UNMARK.sub(_bare, markdown).replace(_ZERO_WIDTH, "")


def _bare(found: re.Match[str]) -> str:
    if found["struck"]:
        return f"({unmark(found['struck'])})"
    return found["escaped"] or found["block"] or found["code"] or ""


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\ ") + "…"


def quote(text: str) -> str:
    """The words at fault, for an error message."""
    return f"“{escape_markdown(shorten(tidy(text), 80))}”"


def code(text: str) -> str:
    """An order that can be copied as it stands."""
    inner = _defused(tidy(text).replace("`", "'")) or " "
    # A slash command alone in backticks is sent as a mention of that command.
    return f"`{_ZERO_WIDTH if inner.startswith('/') else ''}{inner}`"


def listed(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Join words as `a, b and c`, or as the first few and a count of the rest."""
    parts = list(items)
    if len(parts) > most:
        parts = [*parts[: most - 1], f"{len(parts) - most + 1} more"]
    return "".join(parts) if len(parts) < 2 else f"{', '.join(parts[:-1])} {last} {parts[-1]}"


def one_slip_apart(first: str, second: str) -> bool:
    """Whether one letter added, dropped or changed, or two neighbours swapped, makes one word of the other."""
    same = [one == other for one, other in zip(first, second, strict=False)]
    start = [*same, False].index(False)
    one, other = first[start:], second[start:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return one != other and (swapped or one[1:] in (other, other[1:]) or one == other[1:])


def count(number: float, one: str, many: str = "") -> str:
    """Write a number with its noun: `1 point`, `3 points`, `2 men`, `27.5 knots`."""
    figure = f"{number:,}" if isinstance(number, int) else f"{number:,g}"
    return f"{figure} {one if figure == '1' else many or one + 's'}"
