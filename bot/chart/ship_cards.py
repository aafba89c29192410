"""Ship cards as a PDF, in black on a page that fits both A4 and Letter paper."""

import io
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from bot.chart.lettering import Type, fitted, legible, ship_name, width, wrapped, write
from rules.core.printed import Grid, PrintedCard

_DOTS = 300  # to the inch
_PAGE, _EDGE, _GAP, _PAD = (2480, 3300), 130, 50, 40
_WIDTH = _PAGE[0] - 2 * _EDGE
_ROOM = _WIDTH - 2 * _PAD
_NAME, _TEXT, _HEAD, _CELL = Type(76, True), Type(40), Type(38, True), Type(34)
_ROW, _LABEL = 44, 200
_BLACK_OR_WHITE = [255 * (level > 140) for level in range(256)]


def print_cards(cards: Sequence[PrintedCard]) -> bytes:
    file = io.BytesIO()
    # A page at a time, since each takes 8 MB.
    for number, page in enumerate(_pages(cards)):
        page.save(file, "PDF", resolution=_DOTS, append=number > 0, title="Ship cards")
    return file.getvalue()


def _pages(cards: Sequence[PrintedCard]) -> Iterator[Image.Image]:
    page, top = Image.new("1", _PAGE, 1), _EDGE
    for card in map(_card, cards):
        if top > _EDGE and top + card.height > _PAGE[1] - _EDGE:
            yield page
            page, top = Image.new("1", _PAGE, 1), _EDGE
        page.paste(card, (_EDGE, top))
        top += card.height + _GAP
    yield page


def _card(card: PrintedCard) -> Image.Image:
    sheet, side = (
        Image.new("L", (_WIDTH, _PAGE[1] - 2 * _EDGE), 255),
        fitted(legible(card.side), _TEXT, _ROOM / 3),
    )
    _write(
        sheet, fitted(ship_name(card.name), _NAME, _ROOM - width(side, _TEXT) - _PAD), _PAD, _PAD - 10, _NAME
    )
    _write(sheet, side, _WIDTH - _PAD - width(side, _TEXT), _PAD + 22, _TEXT)
    top = _PAD + _NAME.height
    for line in (part for text in card.lines for part in wrapped(legible(text), _TEXT, _ROOM, 3)):
        _write(sheet, line, _PAD, top, _TEXT)
        top += _TEXT.height + 6
    for grid in card.grids:
        top = _grid(sheet, grid, top + 16)
    sheet = sheet.crop((0, 0, _WIDTH, min(top + _PAD - 10, sheet.height)))
    ImageDraw.Draw(sheet).rectangle((0, 0, _WIDTH - 1, sheet.height - 1), outline=0, width=5)
    return sheet.point(_BLACK_OR_WHITE, "1")


def _grid(sheet: Image.Image, grid: Grid, top: int) -> int:
    """Draw a grid, folded into bands of equal length if it is wide, and return where it ends."""
    _write(sheet, fitted(legible(grid.title), _HEAD, _ROOM), _PAD, top, _HEAD)
    pen, columns, top = (
        ImageDraw.Draw(sheet),
        len(grid.rows[0]) - 1,
        top + (_HEAD.height + 8 if grid.title else -16),
    )
    across = -(-columns // -(-columns // grid.across))
    cell = min((_ROOM - _LABEL) // across, 360 if columns == across else _ROOM)
    for first in range(1, columns + 1, across):
        for row in grid.rows:
            left = _PAD
            for place, text in enumerate([row[0], *row[first : first + across]]):
                room = cell if place else _LABEL
                pen.rectangle((left - 1, top - 1, left + room, top + _ROW), outline=0, width=2)
                words = fitted(legible(text), _CELL, room - 6)
                _write(
                    sheet, words, left + ((room - width(words, _CELL)) // 2 if place else 14), top + 2, _CELL
                )
                left += room
            top += _ROW
        top += 12
    return top


def _write(sheet: Image.Image, text: str, left: int, top: int, style: Type) -> None:
    if text:
        write(ImageDraw.Draw(sheet), text, style, (left, top), 0)
