"""Read a record an entry at a time, from one file or from its parts, however they were saved."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from decimal import Decimal
from gzip import GzipFile
from io import SEEK_END, TextIOWrapper
from typing import IO, Any, NamedTuple

import ijson
from pydantic import ValidationError

from rules.base.errors import Refusal
from rules.base.text import escape_markdown, listed
from rules.record.model import FORMAT, Entry, Record

LARGEST_ENTRY = 50_000_000  # characters; a turn of 250 ships has about 2 million
MOST_UNPACKED = 200  # times a gzipped file's size; a record of 250 like ships, widely indented, has about 55
_ALWAYS_UNPACKED = 2_000_000  # characters
_DEEPEST = 50
_CHUNK = 100_000
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_PLAINLY = {
    "parse error: premature EOF": "it is cut short",
    "parse error: trailing garbage": "there is more after its end",
}

_Events = Iterator[tuple[str, Any]]


class File(NamedTuple):
    name: str
    stream: IO[bytes]  # read twice, so it must be able to seek


def read_parts(files: Sequence[File]) -> tuple[Record, Iterator[Entry]]:
    """A record with no entries, and its entries as they are read. Refuses unless the files are all its parts."""
    heads = [(_head(file), file) for file in files]
    kinds = [(head.hash, head.commitment, head.seed, head.parts) for head, _ in heads]
    at = kinds.index(Counter(kinds).most_common(1)[0][0])
    record, first = heads[at]
    parts: dict[int, File] = {}
    for head, file in heads:
        if head.commitment != record.commitment:
            raise Refusal(f"{_named(file)} is from another game than {_named(first)}.")
        if head.model_copy(update={"part": record.part}) != record:
            raise Refusal(
                f"{_named(file)} is from another copy of the record than {_named(first)}. "
                "Use parts that were sent together."
            )
        if not 1 <= head.part <= head.parts:
            raise Refusal(f"{_named(file)} claims to be part {head.part} of {head.parts}.")
        if head.part in parts:
            raise Refusal(f"{_named(parts[head.part])} and {_named(file)} are the same part. Give each once.")
        parts[head.part] = file
    if missing := [str(number) for number in range(1, record.parts + 1) if number not in parts]:
        which = f"Part {missing[0]} is" if len(missing) == 1 else f"Parts {listed(missing, most=12)} are"
        raise Refusal(f"{which} missing. This record has {record.parts} parts: name them all.")
    return record, (
        one for number in sorted(parts) for one in _contents(parts[number]) if isinstance(one, Entry)
    )


def _named(file: File) -> str:
    return escape_markdown(file.name)


def _head(file: File) -> Record:
    """Read to the end or to the first fault, since the other fields may come before the entries or after them."""
    fields = dict(one for one in _contents(file) if not isinstance(one, Entry))
    with _refusing(file):
        return Record.model_validate(fields)


@contextmanager
def _refusing(file: File, *within: str | int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        place = escape_markdown(".".join(map(str, (*within, *fault["loc"]))))
        raise Refusal(f"{_named(file)} is not a game record: {place}: {fault['msg'].lower()}.") from None
    except (ijson.JSONError, ValueError, ArithmeticError, OSError, EOFError, zlib.error) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        cause = _PLAINLY.get(cause) or escape_markdown(cause)
        raise Refusal(f"{_named(file)} is not a game record, which is JSON: {cause}.") from None


def _contents(file: File) -> Iterator[tuple[str, Any] | Entry]:
    """Each field of the file's JSON, with its key. The list of entries comes empty, and then each entry."""
    with _refusing(file), closing(_Source(file.stream)) as source:
        events, seen = ijson.basic_parse(source, buf_size=_CHUNK), set()
        if next(events)[0] != "start_map":
            raise ValueError("expected {")
        for event, key in events:
            if event == "end_map":
                continue  # for ijson to see that nothing follows
            # Programs differ on which of two fields counts, so a record that has both proves nothing.
            if key in seen:
                raise ValueError("a field is given twice")
            seen.add(key)
            first = next(events)
            if key == "entries" and first[0] == "start_array":
                yield key, []
                yield from _entries(file, source, events)
                continue
            value = _value(first, events)
            if key == "format" and isinstance(value, int) and value > FORMAT:
                raise Refusal("That record is from a newer Weather Gage. Upgrade to check it.")
            yield key, value
            if len(seen) > 2 * len(Record.model_fields):
                return  # the model refuses it, and names one that it does not know


def _entries(file: File, source: "_Source", events: _Events) -> Iterator[Entry]:
    for at, first in enumerate(events):
        if first[0] == "end_array":
            return
        value = _value(first, events)
        with _refusing(file, "entries", at):
            entry = Entry.model_validate(value)
        source.end_entry()
        yield entry


def _value(first: tuple[str, Any], events: _Events) -> Any:
    """Build the value that begins with this event."""
    builder, depth, (event, value) = ijson.ObjectBuilder(), 0, first
    while True:
        # ijson's own `use_float` refuses a whole number of more than 64 bits.
        builder.event(event, float(value) if isinstance(value, Decimal) else value)
        depth += _NESTING.get(event, 0)
        if not depth:
            return builder.value
        if depth > _DEEPEST:
            raise ValueError(f"it is nested more than {_DEEPEST} deep")
        event, value = next(events)


class _Source:
    """A file's JSON as UTF-8, unpacked if need be, for as long as it keeps within the limits."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._most = _ALWAYS_UNPACKED + MOST_UNPACKED * stream.seek(0, SEEK_END)
        stream.seek(0)
        zipped = stream.read(2) == b"\x1f\x8b"
        stream.seek(0)
        plain: Any = GzipFile(fileobj=stream, mode="rb") if zipped else stream
        encoding = json.detect_encoding(plain.read(4))
        plain.seek(0)
        self._text = TextIOWrapper(plain, encoding, newline="")
        self._read = self._entry_began = 0

    def read(self, size: int) -> bytes:
        text = self._text.read(size)
        self._read += len(text)
        if self._read - self._entry_began > LARGEST_ENTRY:
            raise Refusal(f"Each entry of a game record is at most {LARGEST_ENTRY // 10**6} MB.")
        if self._read > self._most:
            raise Refusal(
                f"That file unpacks to more than {MOST_UNPACKED} times its size, which is the limit. "
                "If you trust it, unpack it first."
            )
        return text.encode()

    def end_entry(self) -> None:
        self._entry_began = self._read

    def close(self) -> None:
        if not self._text.closed:
            self._text.detach()  # or it would close the stream
