"""From bytes to text, whatever saved them."""

import re

import chardet

from rules.base.errors import ScenarioError

KINDS = "a scenario in TOML, or a fleet as .csv or .xlsx"
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password. Save it as .xlsx, without one",
    b"%PDF": f"a PDF. Expected {KINDS}",
    b"{\\rtf": "rich text. Save it as plain text",
}
_NO_EBCDIC = chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME
_FENCE = re.compile(r"\A(\s*)```\w*[ \t]*$(.*)^```\s*\Z", re.MULTILINE | re.DOTALL)


def encoding_of(content: bytes) -> str:
    """Name the encoding of a text file. Raises `ScenarioError` for any other kind of file."""
    for start, what in _OTHER_FILES.items():
        if content.startswith(start):
            raise ScenarioError(f"This file is {what}.")
    found = chardet.detect(content, encoding_era=_NO_EBCDIC, max_bytes=len(content) + 1, prefer_superset=True)
    encoding = found["encoding"]
    if encoding is None:
        raise ScenarioError(f"This file is neither text nor a workbook. Expected {KINDS}.")
    return encoding


def is_unicode(encoding: str) -> bool:
    return encoding.lower().startswith("utf")


def text_of(content: bytes, encoding: str) -> str:
    """The text with `\\n` for every line end, and without any code fence that was copied with it."""
    try:
        text = content.decode(encoding).replace("\ufeff", "").rstrip("\x1a\0")
    except UnicodeDecodeError:
        raise ScenarioError("This file is damaged, or is not text. Save it again as UTF-8.") from None
    text = re.sub(r"\r{0,2}\n|\r", "\n", text)  # some programs on Windows write \r\r\n
    if not text.strip():
        raise ScenarioError(f"This file is empty. Expected {KINDS}.")
    return found[1] + found[2] if (found := _FENCE.match(text)) else text
