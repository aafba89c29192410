"""The rows of an .xlsx workbook's visible sheets. openpyxl is slow to import, so import this only for one.

It parses through defusedxml. Its reader is driven step by step because `load_workbook` fills in every gap
and merged range, however large, and cannot tell an empty cell from a formula that was never worked.
python-calamine cannot tell that either, and takes a gigabyte for one stray cell at ZZ50000.
"""

import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from rules.base.errors import ScenarioError
from rules.scenario.decoding import KINDS
from rules.scenario.faults import Line
from rules.scenario.rows import MOST_COLUMNS, MOST_ROWS, Row, Unworked

LARGEST_UNPACKED = 10_000_000
MOST_SHEETS = 40
_MOST_PARTS = 1_000
_MOST_TAGS = 150_000  # in a part that openpyxl reads whole, at some 20 µs each
_MOST_STYLE_TAGS = 20_000
_MOST_CELLS = 200_000
_MOST_EXTRAS = 20_000  # tags in the sheets for anything but rows and cells, such as merged ranges and links
_TAG = re.compile(rb"<(?![/?!])(?:\w+:)?(\w*)")
_CELL_TAGS = (b"row", b"c", b"v", b"f", b"is", b"t")
_COPY_IT = "Copy the fleet to a workbook of its own."


def read_workbook(content: bytes) -> list[list[Row]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter
            return _sheets(_unpacked(content))
    except ScenarioError:
        raise
    except Exception:  # zipfile and openpyxl raise errors of every kind on a damaged file
        raise ScenarioError("This workbook is damaged. Save it again, as .xlsx or .csv.") from None


def _unpacked(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(BytesIO(content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED or len(parts) > _MOST_PARTS:
            limit = f"{LARGEST_UNPACKED // 10**6} MB"
            raise ScenarioError(f"This workbook unpacks to more than {limit}, which is the limit. {_COPY_IT}")
        if not any(
            part.filename.startswith("xl/workbook") and part.filename.endswith(".xml") for part in parts
        ):
            raise ScenarioError(f"This file is not an .xlsx workbook. Expected {KINDS}.")
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise zipfile.BadZipFile
        # No more than the stated size is unpacked, since that may be a lie.
        return {part.filename: archive.open(part).read(part.file_size) for part in parts}


def _repacked(parts: dict[str, bytes]) -> BytesIO:
    """What openpyxl reads before the sheets. Styles only tell dates from numbers, so too many are dropped."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            if part.count(b"<") <= (_MOST_STYLE_TAGS if name == "xl/styles.xml" else _MOST_TAGS):
                archive.writestr(name, part)
            elif "sharedStrings" in name:
                raise ScenarioError(f"This workbook holds far more text than any fleet. {_COPY_IT}")
    return packed


def _sheets(parts: dict[str, bytes]) -> list[list[Row]]:
    reader: Any = ExcelReader(_repacked(parts), read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    visible = {
        link.target: sheet.name for sheet, link in reader.parser.find_sheets() if sheet.state == "visible"
    }
    if len(visible) > MOST_SHEETS:
        raise ScenarioError(f"This workbook has more than {MOST_SHEETS} sheets. {_COPY_IT}")
    _check_size([parts[part] for part in visible])
    return [_Sheet(parts[part], reader).read(title) for part, title in visible.items()]


def _check_size(sheets: list[bytes]) -> None:
    """Refuse sheets that hold too much by counting their tags, since parsing them would take seconds."""
    tags = Counter(name for sheet in sheets for name in _TAG.findall(sheet))
    if max(tags.pop(name, 0) for name in _CELL_TAGS) > _MOST_CELLS:
        raise ScenarioError(f"This workbook has more than {_MOST_CELLS:,} cells in use. {_COPY_IT}")
    if tags.total() > _MOST_EXTRAS:
        raise ScenarioError(
            f"This workbook has more than {_MOST_EXTRAS:,} merged ranges, links and formats. {_COPY_IT}"
        )


class _Sheet(WorkSheetParser):
    def __init__(self, part: bytes, reader: Any) -> None:
        dates = reader.wb._date_formats
        super().__init__(BytesIO(part), reader.shared_strings, data_only=True, date_formats=dates)

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        # A formula whose result is empty text has been worked, and is marked as text.
        if cell["value"] is None and element.get("t") != "str" and element.find(FORMULA_TAG) is not None:
            cell["value"] = Unworked()
        return cell

    def read(self, title: str) -> list[Row]:
        rows = list(islice(self._rows(title), MOST_ROWS))
        # A cell merged down a column, as a side's name often is, holds for each of its rows.
        for area in self.merged_cells.mergeCell[:MOST_ROWS] if self.merged_cells else ():
            merged = [row.cells for row in rows if area.min_row <= row.line.number <= area.max_row]
            if area.min_col == area.max_col and merged and area.min_col <= len(merged[0]):
                for cells in merged[1:]:
                    cells += [None] * (area.min_col - len(cells))
                    cells[area.min_col - 1] = merged[0][area.min_col - 1]
        return rows

    def _rows(self, title: str) -> Iterator[Row]:
        for number, cells in self.parse():
            filled = {
                cell["column"]: cell["value"]
                for cell in cells
                if cell["value"] is not None and cell["column"] <= MOST_COLUMNS and str(cell["value"]).strip()
            }
            if filled:
                yield Row(Line(title, number), [filled.get(column + 1) for column in range(max(filled))])
