"""Turn the umpire's markup into HTML. Every character of the text is escaped, so names and signals stay text."""

import re
from collections.abc import Mapping
from html import escape

_INLINE = re.compile(
    r"\\(?P<sign>[^\w\s]|_)|`(?P<code>[^`]*)`|\*\*(?P<strong>(?:\\.|[^\\])+?)\*\*|~~(?P<s>(?:\\.|[^\\])+?)~~"
    r"|<@(?P<user>\d+)>|<#(?P<place>\d+)>|<t:(?P<time>\d+):(?P<style>[fdR])>|(?P<text>[^\\`*~<]+|.)"
)
_BLOCK = re.compile(r"```(?:\w*\n)?(.*?)\n?```", re.DOTALL)
_LINES = {
    "## ": "<h3>{}</h3>",
    "-# ": '<p class="small">{}</p>',
    "- ": '<p class="item">{}</p>',
    "> ": "<blockquote>{}</blockquote>",
    "": "<p>{}</p>",
}


def as_html(markup: str, names: Mapping[int, str]) -> str:
    """`names` are those of the people whom it mentions."""
    parts = []
    for at, part in enumerate(_BLOCK.split(markup)):
        if at % 2:
            parts.append(f"<pre>{escape(part)}</pre>")
            continue
        for line in filter(None, part.split("\n")):
            start = next(start for start in _LINES if line.startswith(start))
            parts.append(_LINES[start].format(_inline(line.removeprefix(start), names)))
    return "".join(parts).replace("\u200b", "")


def _inline(line: str, names: Mapping[int, str]) -> str:
    def written(found: re.Match[str]) -> str:
        match found.lastgroup:
            case "strong" | "s" as tag:
                return f"<{tag}>{_inline(found[tag], names)}</{tag}>"
            case "code":
                return f"<code>{escape(found['code'])}</code>"
            case "user":
                return f"<bdi>{escape(names.get(int(found['user']), 'a player'))}</bdi>"
            case "place":
                return "Discord"
            case "style":  # the page writes it in its reader's own zone
                return f'<time data-seconds="{found["time"]}" data-style="{found["style"]}"></time>'
        return escape(found["sign"] or found["text"])

    return _INLINE.sub(written, line)
