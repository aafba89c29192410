"""Gathering all that is wrong with a file, and telling each fault by its line, ship and field."""

from datetime import date, time, timedelta
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.base.errors import ScenarioError
from rules.base.text import code, count, escape_markdown, listed, quote, shorten, unmark
from rules.core.entries import LONGEST_NAME, MOST_SHIPS
from rules.scenario.shapes import Path, Shape

LONGEST_REFUSAL = 3_800
MOST_FAULTS = 2_000
TOO_MANY_SHIPS = f"There are more than {MOST_SHIPS} ships. Expected at most {MOST_SHIPS}."


class Line(NamedTuple):
    """A line of a text file, or a row of a workbook's sheet."""

    sheet: str
    number: int

    def __str__(self) -> str:
        return f"Sheet {quote(self.sheet)}, row {self.number}" if self.sheet else f"Line {self.number}"


class _Fault(NamedTuple):
    line: Line | None
    path: Path
    text: str  # Markdown


def shown(value: object) -> str:
    """A value at fault, however large or strange."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) >= 10**15:
        return "a number so large"
    if isinstance(value, int | float):
        return f"{value:.15g}"
    if isinstance(value, list | tuple):
        return f"a list of {len(value):,}"
    if isinstance(value, date | time | timedelta):
        return "a date or time"
    if isinstance(value, dict):
        return "a table"
    return quote(shorten(str(value), 40)) if str(value).strip() else "an empty value"


def key_shown(key: object) -> str:
    return code(shorten(str(key), 60))


class Faults:
    def __init__(self) -> None:
        self.lines: dict[Path, Line] = {}  # where each value was written
        self.notes: list[str] = []  # how the file was read
        self.encoding_note = ""
        self.doubts: list[str] = []  # what is legal, but may not be what was meant
        self.asides: dict[str, dict[str, object]] = {}
        self._found: list[_Fault] = []
        self._explained: set[Path] = set()

    def __len__(self) -> int:
        return len(self._found)

    def add(self, path: Path, *texts: str, line: Line | None = None) -> None:
        """A fault in one value. Whatever else follows from it is then left unsaid."""
        if any(path[:end] in self._explained for end in range(1, len(path) + 1)):
            return
        if path:
            self.excuse(path)
        if len(self._found) < MOST_FAULTS:
            self._found += [_Fault(line or self.line_of(path), path, text) for text in texts]

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def excuse(self, path: Path) -> None:
        """Say nothing of this value, since its fault has been told elsewhere."""
        self._explained.add(path)

    def line_of(self, path: Path) -> Line | None:
        return next(
            (self.lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in self.lines), None
        )

    def add_invalid(self, error: ValidationError, document: Any, shape: Shape) -> None:
        details = error.errors(include_url=False)[:MOST_FAULTS]
        located = [(_path_of(detail, document, shape), detail) for detail in details]
        # A table or list is not at fault merely because something in it is.
        holders = {path[:end] for path in self._explained.union(dict(located)) for end in range(len(path))}
        for path, detail in located:
            if path not in (self._explained if detail["type"] == "value_error" else holders):
                self.add(path, *_complaints(detail, shape.at(*path)))

    def refusal(self, document: object = None, heading: str = "") -> ScenarioError:
        """In the order of the file. The same fault in many ships is told once."""
        alike: dict[tuple[str, str], list[_Fault]] = {}
        for fault in sorted(self._found, key=lambda fault: fault.line or Line("", 0)):
            alike.setdefault((_field(fault.path), fault.text), []).append(fault)
        told = [heading] if heading else []
        for done, ((field, text), faults) in enumerate(alike.items()):
            where = ", ".join(filter(None, (_where(faults, document), field)))
            sentence = f"{where}: {text}" if where else text[0].upper() + text[1:]
            if sum(len(line) + 1 for line in (*told, sentence)) > LONGEST_REFUSAL - 100:
                told.append(
                    f"And at least {count(len(alike) - done, 'more fault')}. Mend these and try again."
                )
                break
            told.append(sentence if sentence.endswith((".", "?")) else f"{sentence}.")
        return ScenarioError(*told)


def _path_of(detail: ErrorDetails, document: Any, shape: Shape) -> Path:
    """Where in the document an error lies, without the steps that pydantic adds for unions."""
    path: Path = ()
    for step in detail["loc"]:
        in_table = isinstance(document, dict) and step in document
        in_list = isinstance(document, list) and isinstance(step, int) and step < len(document)
        if in_table or in_list:
            path, document = (*path, step), document[step]
        elif isinstance(document, dict | None) and step in shape.at(*path).fields:
            path, document = (*path, step), None
    return path


def _complaints(detail: ErrorDetails, shape: Shape) -> list[str]:
    if detail["type"] not in ("value_error", "assertion_error"):
        return [_complaint(detail, shape)]
    # A game's own words, one fault a line, which may hold users' text.
    words, given = str(detail.get("ctx", {}).get("error", detail["msg"])), detail["input"]
    lines = [escape_markdown(shorten(unmark(line), 300)) for line in words.splitlines()] or [
        "expected something else"
    ]
    if isinstance(given, dict | list | tuple) or ", not " in words or len(lines) > 1:
        return lines
    return [f"{lines[0]}, not {shown(given)}"]


def _complaint(detail: ErrorDetails, shape: Shape) -> str:
    given = detail["input"]
    if detail["type"] == "extra_forbidden":
        return "there is no such key"
    if detail["type"] == "missing" and isinstance(given, dict):
        return f"missing; expected {wanted(shape)}"
    if detail["loc"][-1:] == ("[key]",):
        return f"expected {escape_markdown(detail.get('ctx', {}).get('expected', 'another name'))} as the key"
    return f"expected {escape_markdown(shape.expected)}, not {shown(given)}"


def wanted(shape: Shape) -> str:
    """What a missing value should have been."""
    words = shape.explained
    return escape_markdown(words[0].lower() + words[1:] if words[1].islower() else words)


def _owner(path: Path) -> Path:
    """The part of a path that leads to a ship or a side."""
    if len(path) < 2 or path[0] != "sides" or not isinstance(path[1], int):
        return ()
    return path[:4] if len(path) > 3 and path[2] == "ships" and isinstance(path[3], int) else path[:2]


def _field(path: Path) -> str:
    steps = path[len(_owner(path)) :]
    keys = ".".join(step for step in steps if isinstance(step, str))
    places = "".join(f" (value {step + 1})" for step in steps if isinstance(step, int))
    return key_shown(keys) + places if keys else ""


def _owner_name(path: Path, document: Any) -> str:
    if not (owner := _owner(path)):
        return ""
    try:
        for step in (*owner, "name"):
            document = document[step]
    except (LookupError, TypeError):
        document = None
    if isinstance(document, str) and (name := escape_markdown(shorten(document, LONGEST_NAME))):
        return name if len(owner) == 4 else f"side {name}"
    return " of ".join(
        f"{noun} {place + 1}"
        for noun, place in zip(("ship", "side")[len(owner) == 2 :], owner[::-2], strict=True)
        if isinstance(place, int)
    )


def _where(faults: list[_Fault], document: object) -> str:
    places = [(str(fault.line or ""), _owner_name(fault.path, document)) for fault in faults]
    if len(places) == 1:
        return ", ".join(filter(None, places[0]))
    return listed((f"{line} ({name})" if line and name else line or name for line, name in places), most=6)
