"""Finding the list of ships in a spreadsheet, among its titles, totals, remarks and other sheets."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from rules.base.errors import ScenarioError
from rules.base.text import listed, quote, tidy
from rules.scenario.columns import Header, headers_for
from rules.scenario.faults import TOO_MANY_SHIPS, Faults
from rules.scenario.numbers import LONGEST_CELL
from rules.scenario.rows import MOST_ROWS, SEPARATORS, Row, read_delimited
from rules.scenario.units import UNIT_NAMED

_HEADER_WITHIN = 30  # rows with something in them
LISTED = ("aircraft", "mines", "tubes", "secondary_guns", "main_guns", "belt", "guns")  # may hold many items
_NOTHING = {"", "n/a", "nil"}
_TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum|summe|average)\b.{0,40}|.{1,40} total", re.IGNORECASE)
_REMARK = re.compile(r"[#*†‡¹²³^]|[\[(](\w{1,2}|note \w+)[\])]|(notes?|sources?) ?:", re.IGNORECASE)


class ShipList(NamedTuple):
    """A header and the rows under it."""

    header: Header
    rivals: list[Header]  # the same row as the other games would read it
    top: Row
    rows: list[Row]
    cut_short: bool  # whether there were too many rows to read
    separator: str = ""  # none in a workbook
    side: str | None = None  # where a whole sheet is one side

    def cells(self, row: Row) -> dict[str, object]:
        """What a row says under each column that is not notes."""
        columns = self.header.columns
        cells = {
            columns[place].name: _content(_itemised(cell) if columns[place].name in LISTED else cell)
            for place, cell in enumerate(row.cells)
            if place in columns
        }
        return {name: cell for name, cell in cells.items() if cell is not None}

    def ships(self, faults: Faults) -> Iterator[tuple[Row, dict[str, object]]]:
        """The rows that are ships: not units, totals, remarks or the header again."""
        if self.cut_short:
            raise ScenarioError(TOO_MANY_SHIPS)
        header, side = self.cells(self.top), self.side
        for row in self.rows:
            cells, said = self.cells(row), [cell for cell in map(_content, row.cells) if cell is not None]
            if fault := self._misalignment(row):
                faults.add((), fault, line=row.line)
            elif cells == header or not said:
                continue
            elif not cells or _is_aside(cells):
                faults.note(f"{row.line} is no ship, and is passed over: {quote(str(said[0]))}.")
            elif (
                len(said) == 1 and len(cells) < len(header) - 2 and not (self.side or self.header.has("side"))
            ):
                side = str(said[0])  # a heading over the ships of one side
            else:
                yield row, ({"side": side} if side else {}) | cells

    def _misalignment(self, row: Row) -> str | None:
        """What a stray separator or quotation mark does to a row of text."""
        if not self.separator:
            return None
        cells, width = [str(cell) for cell in row.cells], len(self.top.cells)
        later_lines = (line for cell in cells for line in cell.split("\n")[1:])
        if any(line.count(self.separator) >= max(2, len(self.header.columns) - 1) for line in later_lines):
            return "a quotation mark is left open, and takes in the rows below; expected it to be closed"
        # Empty cells past the end do no harm, unless a comma in 6,000 seems to have pushed them there.
        uneven = len(cells) > width and any(len(other.cells) == width for other in self.rows)
        split = uneven and re.search(r"(^|,)\d{1,3},\d{3}(,|$)", self.separator.join(cells))
        if split or "".join(cells[width:]).strip():
            mark = "tab" if self.separator == "\t" else quote(self.separator)
            return (
                f"expected {width} cells, as in the header, not {len(cells)}. "
                f"Put quotation marks round any value that has a {mark} in it"
            )
        return None


def _itemised(cell: object) -> object:
    """A cell with a semicolon for each line end that parts two items, and does not only wrap one."""
    if not isinstance(cell, str):
        return cell
    text = re.sub(r"_x000[AD]_|<br ?/?>|•", "\n", cell)
    lines = [line for one in text.splitlines() if (line := one.strip())]
    parting = r"(?<![:×,;(+])(?<![\d ]x)\n(?!\(|(?:torpedo )?tubes$|guns$|(?:in|mm|cm)\b)"
    return re.sub(parting, "; ", "\n".join(lines), flags=re.MULTILINE)


def _content(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # A workbook writes a line end as such a code.
    text = tidy(re.sub(r"_x00[01][0-9A-F]_", " ", cell[:LONGEST_CELL]))
    return None if text.lower().strip("-–—:") in _NOTHING else text


def _is_aside(cells: dict[str, object]) -> bool:
    """Whether a row is a total, a remark, or a side's name as a heading."""
    words = [cell for cell in cells.values() if isinstance(cell, str) and re.search(r"[^\W\d]{2}", cell)]
    if not cells.keys() >= {"side", "name"} and any(map(_TOTAL.fullmatch, words[:2])):
        return True
    return cells.keys() == {"side"} or (len(cells) == 1 and bool(words and _REMARK.match(words[0])))


def _list_in(rows: list[Row], separator: str = "") -> ShipList | None:
    """The header is the row near the top that names the most fields, with any second row that it has."""
    named = [max(len(one.columns) for one in headers_for(row.cells)) for row in rows[:_HEADER_WITHIN]]
    if max(named, default=0) < 2:
        return None
    place = named.index(max(named))
    top, below = rows[place], rows[place + 1 :]
    for upper in range(max(place - 1, 0), min(place + 1, len(rows) - 1)):
        if joined := _two_rows(rows[upper], rows[upper + 1]):
            top, below = joined, rows[upper + 2 :]
    header, *rivals = headers_for(top.cells, [row.cells for row in below[:_HEADER_WITHIN]])
    return ShipList(header, rivals, top, below, len(rows) == MOST_ROWS, separator)


def _two_rows(upper: Row, lower: Row) -> Row | None:
    """One header from `Armour` over `Belt` and `Deck`, or from names over their units."""
    pairs = [[str(_content(c) or "") for c in pair] for pair in zip_longest(upper.cells, lower.cells)]
    names = [n for n, one in headers_for(upper.cells)[0].columns.items() if one.name in ("side", "name")]
    if not names or any(pairs[n][1] not in ("", pairs[n][0]) for n in names):
        return None
    cells: list[object] = []
    last = ""
    for over, under in pairs:
        if re.search(r"\d", under):
            return None
        last = over or last
        # Under a heading that spans columns, what the lower row says may be a name by itself.
        whole = over if under in ("", over) else f"{last} ({under.strip('()')})"
        alone = any(one.columns for one in headers_for([under])) and under.lower() not in UNIT_NAMED
        cells.append(under if alone and not re.match("(?i)main|pri|sec", last) else whole)
    return Row(upper.line, cells) if any(under for _, under in pairs) else None


def lists_in_text(text: str) -> list[ShipList]:
    """The one list, read with whichever separator makes the most of its header."""
    tried = (_list_in(read_delimited(text, mark), mark) for mark in SEPARATORS if mark in text)
    return sorted(filter(None, tried), key=lambda found: -len(found.header.columns))[:1]


def lists_in_sheets(sheets: list[list[Row]]) -> list[ShipList]:
    """Every sheet that lists ships, if no more than one battle can be meant."""
    lists = list(filter(None, map(_list_in, sheets)))
    lists = [found for found in lists if found.rows] or lists[:1]
    for name in ("name", "side"):
        lists = [found for found in lists if found.header.has(name)] or lists
    # A sheet of captains or of scores has names too, but not all that a ship needs.
    whole = [found for found in lists if len(found.header.missing) * 2 < len(found.header.columns)]
    lists = whole or lists[:1]
    if len(lists) < 2:
        return lists
    sides = (
        {str(cells["side"]) for cells in map(found.cells, found.rows) if len(cells) > 2 and "side" in cells}
        for found in lists
    )
    if any(len(own) > 1 for own in sides) or len({found.header.game for found in lists}) > 1:
        names = listed((quote(found.top.line.sheet) for found in lists), most=6)
        raise ScenarioError(f"Sheets {names} each list a fleet. Hide or delete those that are not to fight.")
    return [
        found if found.header.has("side") else found._replace(side=found.top.line.sheet) for found in lists
    ]
