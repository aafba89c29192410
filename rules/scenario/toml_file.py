"""TOML as it is typed on a phone.

tomllib stops at the first fault and keeps no line numbers. So the text is cut into statements, each of which
is mended or reported on its own, and tomllib then reads the mended whole.
"""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.base.errors import ScenarioError
from rules.base.text import quote
from rules.core.entries import MOST_SHIPS
from rules.core.land import MOST_POINTS
from rules.scenario.faults import TOO_MANY_SHIPS, Faults, Line, key_shown
from rules.scenario.shapes import Path

_DEEPEST = 8  # dots in a key, or brackets in a value; tomllib slows down or overflows on thousands
_MOST_PIECES = 120_000  # 250 ships with every field are a quarter of this, and the longest coast two thirds

_DOUBLE, _SINGLE = '["“”„‟«»＂]', "['‘’‚‛]"
_GAP = r"[^\S\n]*+"
_END = rf"{_GAP}(?:#[^\n]*+)?(?=\n|\Z)"
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_STRING = r'''"""(?:[^\\]|\\[\s\S])*?"{3,5}|\'\'\'[\s\S]*?'{3,5}'''
_BLANK = re.compile(r"(?:\s++|#[^\n]*+)*+")
_HEADING = re.compile(rf"(\[\[?)([^\[\]\n]++)(\]\]?){_END}")
_KEY = re.compile(rf"([^=\n#]++)={_GAP}")
_PLAIN_TEXT = re.compile(rf"({_LONG_STRING}|{_STRING}){_END}")
_LONG_CURLY = re.compile(rf"{_DOUBLE}{{3}}([\s\S]*?){_DOUBLE}{{3}}{_END}")
_CURLY = re.compile(rf"(?:{_DOUBLE}([^\n]*?){_DOUBLE}|{_SINGLE}([^\n]*?){_SINGLE}){_END}")
_BARE = re.compile(r"([^\n#]*+)[^\n]*+")
_CARRIED_ON = re.compile(
    r"""[^\n]*+(?:\n(?:\s++|#[^\n]*+)*+(?:[\]{}]|\[ *[-\d{]|["'\d-][^=\n]*+(?!=))[^\n]*+)*+"""
)
_LINE_END = re.compile(_END)
_FOLLOWED = rf"(?={_GAP}(?:[,\]}}#=.\n]|\Z))"
_PIECE = re.compile(
    rf"(?P<text>(?:{_LONG_STRING}|{_STRING}){_FOLLOWED})"
    rf"|(?:{_DOUBLE}(?P<double>[^\n]*?){_DOUBLE}|{_SINGLE}(?P<single>[^\n]*?){_SINGLE}){_FOLLOWED}"
    r"""|#[^\n]*+|[\[\]{},=\n]|(?P<bare>[^\[\]{},=\n#"'“”„‟«»＂‘’‚‛]++)"""
)
_TYPED = str.maketrans(dict.fromkeys("“”„‟«»＂", '"') | dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("−–", "-"))


def looks_like_toml(text: str) -> bool:
    return bool(re.search(rf"(?im)^{_GAP}(?:(?:rules|format){_GAP}=|\[\[sides)", text))


def read_toml(text: str, faults: Faults) -> dict[str, Any]:
    """The document, less any values that cannot be read. Those, and every key's line, go to `faults`."""
    return _Reader(text, faults).document()


def _parsed(statement: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(statement)
    except ValueError:  # also what an integer of thousands of digits raises
        return None


def _quoted(text: str, quotes: str = '"') -> str:
    """As a TOML string. Its escapes are kept if they are valid ones."""
    kept = quotes + re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', text) + quotes
    return kept if _parsed(f"a = {kept}") else json.dumps(text, ensure_ascii=False)


def _keys(written: str) -> tuple[str, ...] | None:
    """The parts of a dotted key. One with spaces in it needs no quotes."""
    if written.count(".") > _DEEPEST or len(written) > 300:
        return None
    table: Any = _parsed(f"{written} = 0") or _parsed(f"{' '.join(written.translate(_TYPED).split())} = 0")
    if table is None:
        parts = tuple(" ".join(part.split()) for part in written.split("."))
        return parts if all(re.fullmatch(r"[\w -]+", part) for part in parts) else None
    keys = []
    while table:
        [(key, table)] = table.items()
        keys.append(key)
    return tuple(keys)


def _dotted(keys: tuple[str, ...]) -> str:
    return ".".join(json.dumps(key, ensure_ascii=False) for key in keys)


class _Reader:
    def __init__(self, text: str, faults: Faults) -> None:
        self._text, self._faults = text, faults
        self._at = self._pieces = 0
        self._line = Line("", 1)
        self._table: Path = ()
        self._lists: Counter[Path] = Counter()  # the entries so far under each [[heading]]
        self._headed: set[Path] = set()
        self._mended: list[tuple[Line, str]] = []
        self._inner: dict[Path, Line] = {}  # the lines of what is inside the value in hand
        self._lost = False  # whether a heading is at fault, so that what follows it has no sure place

    def document(self) -> dict[str, Any]:
        counted = 0
        while self._take(_BLANK) and self._at < len(self._text):
            self._line = Line("", self._line.number + self._text.count("\n", counted, self._at))
            counted = self._at
            self._spend(3)
            if self._text[self._at] == "[":
                self._heading()
            else:
                self._pair()
        if not self._lost:
            try:
                return tomllib.loads("\n".join(statement for _, statement in self._mended))
            except tomllib.TOMLDecodeError as error:
                self._faults.add((), "this clashes with an earlier key or heading", line=self._line_in(error))
        raise self._faults.refusal()

    def _line_in(self, error: tomllib.TOMLDecodeError) -> Line:
        lines = [line for line, statement in self._mended for _ in statement.split("\n")]
        return lines[
            int(found[1]) - 1 if (found := re.search(r"\(at line (\d+), [^(]*$", str(error))) else -1
        ]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _rest_of_line(self) -> str:
        found = self._take(_BARE)
        return found[1].strip() if found else ""

    def _spend(self, pieces: int) -> None:
        self._pieces += pieces
        if self._pieces > _MOST_PIECES:
            raise ScenarioError(
                f"This file holds far more than any scenario of {MOST_SHIPS} ships "
                f"and {MOST_POINTS:,} points of coast could need."
            )

    def _heading(self) -> None:
        start, found = self._at, self._take(_HEADING)
        keys = _keys(found[2]) if found and len(found[1]) == len(found[3]) else None
        if not (found and keys):
            self._at = start
            self._lose(
                f"expected a heading such as `[wind]` or `[[sides]]`, not {quote(self._rest_of_line())}"
            )
            return
        path: Path = ()
        for key in keys[:-1]:
            path = (*path, key)
            path = (*path, self._lists[path] - 1) if self._lists[path] else path
        path = (*path, keys[-1])
        if found[1] == "[[":
            self._lists[path] += 1
            self._faults.lines.setdefault(path, self._line)
            if keys[-1] == "ships" and self._lists[path] > MOST_SHIPS:
                raise ScenarioError(TOO_MANY_SHIPS)
            path = (*path, self._lists[path] - 1)
        elif keys in (("sides",), ("sides", "ships")):
            self._lose(f"expected double brackets: `[[{'.'.join(keys)}]]`")
            return
        elif path in self._headed:
            self._lose(f"{key_shown('.'.join(keys))} is a heading already; expected it once")
            return
        self._headed.add(path)
        self._table, self._faults.lines[path] = path, self._line
        self._mended.append((self._line, found[1] + _dotted(keys) + found[3]))

    def _lose(self, fault: str) -> None:
        self._faults.add((), fault, line=self._line)
        self._lost = True

    def _pair(self) -> None:
        start, found = self._at, self._take(_KEY)
        if not (found and (keys := _keys(found[1]))):
            self._at = start
            self._faults.add(
                (), f"expected `key = value`, not {quote(self._rest_of_line())}", line=self._line
            )
            return
        path = (*self._table, *keys)
        self._inner = {}
        try:
            value = self._value()
        except ValueError as fault:
            self._rest_of_line()
            line = self._inner.get((), self._line)
            if self._lost:
                self._faults.add((), f"{fault}, for {key_shown(keys[-1])}", line=line)
            else:
                self._faults.add(path, str(fault), line=line)
            return
        if path in self._faults.lines and not self._lost:
            earlier = self._faults.lines[path].number
            self._faults.add(path, f"already given on line {earlier}; expected it once", line=self._line)
            return
        self._faults.lines[path] = self._line
        self._faults.lines |= {(*path, *inner): line for inner, line in self._inner.items()}
        self._mended.append((self._line, f"{_dotted(keys)} = {value}"))

    def _value(self) -> str:
        """The value as good TOML. Bare words become text, so that `6,000 tons` can be read later."""
        start, first = self._at, self._text[self._at : self._at + 1]
        if first in ("[", "{"):
            return self._bracketed()
        if not re.match(f"{_DOUBLE}|{_SINGLE}", first):
            if not (bare := self._rest_of_line()):
                raise ValueError("expected a value after the `=`")
            return bare if _parsed(f"a = {bare}") else json.dumps(bare, ensure_ascii=False)
        is_long = self._text[start : start + 3].translate(_TYPED) in ('"""', "'''")
        if (found := self._take(_PLAIN_TEXT)) and _parsed(f"a = {found[1]}"):
            return found[1]
        self._at = start
        if found := self._take(_LONG_CURLY if is_long else _CURLY):
            return _quoted(found[found.lastindex or 1], '"""' if is_long else '"')
        if is_long:
            self._at, self._lost = len(self._text), True
        raise ValueError("expected a closing quotation mark at the end of the text")

    def _bracketed(self) -> str:
        start, pieces, depth, dots = self._at, [], 0, 0
        while found := self._take(_PIECE):
            self._spend(1)
            depth += (found[0] in "[{") - (found[0] in "]}")
            dots = 0 if found[0] == "," else dots + (found["bare"] or "").count(".")
            if max(depth, dots) > _DEEPEST:
                break
            pieces.append(_mended_piece(found))
            if depth == 0:
                if self._take(_LINE_END) and _parsed(f"a = {''.join(pieces)}"):
                    self._inner = dict(_lines_within(pieces, self._line.number))
                    return "".join(pieces)
                break
        if depth:  # never closed, so it is taken to end before the next line that could be a statement
            self._at = start
            self._take(_CARRIED_ON)
        below = min(_line_at_fault("".join(pieces)), self._text.count("\n", start, self._at))
        self._inner = {(): Line("", self._line.number + below)}
        raise ValueError('expected a list such as `[130, 0]` or a table such as `{ from = "N" }`')


def _line_at_fault(value: str) -> int:
    """How many lines into a value tomllib finds it wrong."""
    try:
        tomllib.loads(f"a = {value}")
    except ValueError as error:
        if found := re.search(r"\(at line (\d+), [^(]*$", str(error)):
            return int(found[1]) - 1
    return value.count("\n")


def _lines_within(pieces: list[str], line: int) -> Iterator[tuple[Path, Line]]:
    """The line of each key and entry in a well-formed list or inline table, however deep."""
    # For each open bracket: its path, and the place reached in a list or None in a table.
    opened: list[tuple[Path, int | None]] = []
    path: Path = ()
    key, begun = "", True
    for piece in pieces:
        if piece in ("]", "}"):
            opened.pop()
            begun = True
        elif piece == ",":
            holder, place = opened[-1]
            opened[-1], key, begun = (holder, None if place is None else place + 1), "", False
        elif piece.strip() and piece[0] != "#":
            if not begun:
                holder, place = opened[-1]
                if place is None and piece != "=":
                    key += piece
                else:
                    path, begun = (*holder, *((_keys(key) or ()) if place is None else (place,))), True
                    yield path, Line("", line)
            if piece in ("[", "{"):
                opened.append((path, 0 if piece == "[" else None))
                key, begun = "", False
        line += piece.count("\n")


def _mended_piece(found: re.Match[str]) -> str:
    if found["bare"]:
        word = " ".join(found["bare"].translate(_TYPED).split())
        return word.lower() if word.lower() in ("true", "false") else word
    return _quoted(found[found.lastgroup]) if found.lastgroup in ("double", "single") else found[0]
