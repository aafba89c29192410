"""Write a record an entry at a time: as `game.json`, or gzipped in parts of a given size."""

from collections.abc import Callable, Iterable, Iterator
from gzip import GzipFile
from typing import IO

from rules.record.model import Entry, Record

_ROOM_TO_CLOSE = 1000  # bytes, for a part's last fields and what gzip adds to text that it cannot shorten


def indented(head: Record, entries: Iterable[Entry]) -> Iterator[bytes]:
    """The pieces of `game.json`. `head` has no entries of its own."""
    yield head.model_dump_json(indent=1, exclude_unset=True).removesuffix("]\n}").encode()
    for at, entry in enumerate(entries):
        text = "\n" + entry.model_dump_json(indent=1, exclude_unset=True)
        yield (("," if at else "") + text.replace("\n", "\n  ")).encode()
    yield b"\n ]\n}"


def write_parts(
    head: Record, entries: Iterable[Entry], largest: float, new_file: Callable[[], IO[bytes]]
) -> None:
    """Gzip the record into as many files of `largest` bytes as it needs. Each is JSON with some of the entries."""
    opening = head.model_dump_json(exclude_unset=True).removesuffix("]}").encode()
    parts: list[GzipFile] = []
    size = 0
    try:
        for entry in entries:
            line = entry.model_dump_json(exclude_unset=True).encode()
            if parts and size + len(line) * 1.001 + _ROOM_TO_CLOSE <= largest:
                parts[-1].write(b",\n" + line)
            else:
                file = new_file()
                parts.append(GzipFile("", "wb", 6, file, mtime=0))
                parts[-1].write(opening + b"\n" + line)
            parts[-1].flush()
            size = file.tell()
        # Only now is their number known, so it comes last in each.
        for number, part in enumerate(parts, 1):
            part.write(b'\n],"part":%d,"parts":%d}' % (number, len(parts)) if len(parts) > 1 else b"\n]}")
    finally:
        for part in parts:
            part.close()
