"""A club's pictures: a league's table, a knockout's bracket, and a member's rating game by game."""

from collections.abc import Sequence
from itertools import groupby
from string import ascii_lowercase

from bot.chart.canvas import Canvas
from bot.chart.colours import BEYOND, FADED, INK, LIVERIES, PAPER, WHITE, Liveries
from bot.chart.frame import round_number
from bot.chart.framing import WIDTH
from bot.chart.lettering import Type, abridged, fitted, legible
from bot.chart.outcomes import MARGIN, TITLE
from bot.chart.png import as_png

Rows = Sequence[Sequence[str]]

_BLUE, _ORANGE = LIVERIES[:2]
_PLAIN, _BOLD = Type(44), Type(44, True)  # 11 pixels on a phone
_HEAD, _ROW, _GUTTER = 180, 62, 44
_LONGEST_COLUMN = 16  # rows, beyond which a picture is set in two halves


def _sheet(title: str, subtitle: str, height: float) -> Canvas:
    canvas = Canvas(WIDTH, round(_HEAD + height), PAPER, Liveries(["blue", "orange"]).palette)
    room = WIDTH - 2 * MARGIN
    canvas.write(fitted(legible(title), TITLE, room), (MARGIN, 62), TITLE, INK)
    canvas.write(fitted(legible(subtitle), _PLAIN, room), (MARGIN, 126), _PLAIN, INK)
    canvas.block((MARGIN, _HEAD - 16, WIDTH - MARGIN, _HEAD - 13), INK)
    return canvas


def _png(canvas: Canvas) -> bytes:
    return as_png([canvas.finish()], 24)


def _name(canvas: Canvas, name: str, tone: str, x: float, y: float, room: float) -> None:
    """Write a name, in bold if its tone is `won`, and pale if `faded`."""
    style, colour = (_BOLD, _BLUE.ink) if tone == "won" else (_PLAIN, FADED if tone else INK)
    canvas.write(abridged(legible(name, name and "A member"), style, room), (x, y), style, colour)


def _halves(rows: int) -> tuple[int, float]:
    """Return how many parts a picture is set in, and the width of each."""
    parts = 1 if rows <= _LONGEST_COLUMN else 2
    return parts, (WIDTH - 2 * MARGIN - _GUTTER * (parts - 1)) / parts


def draw_standings(title: str, subtitle: str, rows: Rows) -> bytes:
    """Draw a league's standings as a PNG.

    Each row is a tone, a place, a name, games won, drawn and lost, points, and perhaps a note on the place.
    """
    parts, wide = _halves(len(rows))
    each, step = -(-len(rows) // parts), 170 if parts == 1 else 70
    notes = dict(
        zip(dict.fromkeys(note for row in rows for note in row[7:] if note), ascii_lowercase, strict=False)
    )
    canvas = _sheet(title, subtitle, (each + 1 + len(notes)) * _ROW + (_ROW / 3 if notes else 0))
    aside = 40 if notes else 0  # room for a note's letter
    for index, (note, letter) in enumerate(notes.items()):
        y = _HEAD + _ROW * (each + 1.7 + index)
        canvas.write(letter, (MARGIN + 60, y), _BOLD, _ORANGE.ink, "right")
        canvas.write(note.capitalize(), (MARGIN + 76, y), _PLAIN, INK)
    for part in range(parts):
        left = MARGIN + part * (wide + _GUTTER)
        heads = ("Won", "Drawn", "Lost", "Points") if parts == 1 else ("W", "D", "L", "Pts")
        lines = [("faded", "", "", *heads), *rows[part * each : (part + 1) * each]]
        for index, (tone, place, name, *figures) in enumerate(lines):
            y, right = _HEAD + _ROW * (index + 0.5), left + wide - 10 - aside
            if index % 2:
                canvas.block((left, y - _ROW / 2, left + wide, y + _ROW / 2), WHITE)
            canvas.write(place, (left + 60, y), _PLAIN, FADED, "right")
            _name(canvas, name, tone, left + 76, y, wide - 96 - 4 * step - aside)
            colour = FADED if tone == "faded" else INK
            for column, figure in enumerate(figures[:3]):
                canvas.write(figure, (right - 20 - step * (3 - column), y), _PLAIN, colour, "right")
            canvas.write(figures[3], (right, y), _BOLD, colour, "right")
            for note in filter(None, figures[4:]):
                canvas.write(notes[note], (right + 12, y), _BOLD, _ORANGE.ink)
    return _png(canvas)


def draw_bracket(title: str, subtitle: str, rows: Rows) -> bytes:
    """Draw a bracket as a PNG. Each row is a tone, a round's heading and a name, round by round and pair by pair."""
    rounds = [list(cells) for _, cells in groupby(rows, lambda row: row[1])]
    parts, wide = _halves(len(rounds[0]))
    pair_high, column_wide = 2 * _ROW - 8, (wide + 28) / len(rounds)
    height = len(rounds[0]) // 2 // parts * (pair_high + 16)
    canvas = _sheet(title, subtitle, _ROW + height)
    for part in range(parts):
        for column, cells in enumerate(rounds):
            left, pairs = MARGIN + part * (wide + _GUTTER) + column * column_wide, len(cells) // 2 // parts
            right, pitch = left + column_wide - 28, height / pairs
            canvas.write(cells[0][1], (left + 12, _HEAD + _ROW / 2 - 4), _PLAIN, FADED)
            for pair in range(pairs):
                y, first = _HEAD + _ROW + pitch * (pair + 0.5), 2 * (part * pairs + pair)
                if column:
                    canvas.block((left - 16, y - pitch / 4, left - 12, y + pitch / 4), FADED)
                    canvas.block((left - 16, y - 2, left, y + 2), FADED)
                if column < len(rounds) - 1:
                    canvas.block((right, y - 2, right + 16, y + 2), FADED)
                canvas.plate((left, y - pair_high / 2, right, y + pair_high / 2), WHITE, FADED, 3)
                canvas.block((left + 3, y - 1, right - 3, y + 1), BEYOND)
                for (tone, _, name), shift in zip(cells[first : first + 2], (-1, 1), strict=True):
                    _name(canvas, name, tone, left + 12, y + shift * pair_high / 4, right - left - 20)
    return _png(canvas)


def draw_rating(title: str, subtitle: str, rows: Rows) -> bytes:
    """Plot a rating as a PNG. Each row is W, D or L and the rating after that game; the first is where it began."""
    ratings, high = [int(rating) for _, rating in rows], 620
    canvas = _sheet(title, subtitle, high + 190)
    step = max(10, int(round_number(max(max(ratings) - min(ratings), 40) / 3)))
    low, top = min(ratings) // step * step, (max(ratings) // step + 1) * step
    left, right, foot = MARGIN + 170, WIDTH - MARGIN - 40, _HEAD + 30 + high

    def at(game: int, rating: int) -> tuple[float, float]:
        return left + (right - left) * game / max(len(rows) - 1, 1), foot - high * (rating - low) / (
            top - low
        )

    for rating in range(low, top + 1, step):
        y = at(0, rating)[1]
        canvas.block((left - 20, y - 2, WIDTH - MARGIN, y + 2), BEYOND)
        canvas.write(str(rating), (left - 40, y), _PLAIN, FADED, "right")
    for game in range(0, len(rows), max(1, int(round_number(max(len(rows) / 6, 1))))):
        canvas.write(str(game), (at(game, low)[0], foot + 60), _PLAIN, FADED, "centre")
    canvas.write("Rated games", ((left + right) / 2, foot + 124), _PLAIN, FADED, "centre")
    points = [at(game, rating) for game, rating in enumerate(ratings)]
    canvas.line(points, INK, 7)
    if len(rows) <= 25:  # beyond which the marks would hide the line
        for (mark, _), point in zip(rows[1:], points[1:], strict=True):
            canvas.disc(point, 32, {"W": _BLUE.fill, "L": _ORANGE.fill}.get(mark, FADED))
            canvas.write(mark, point, Type(40, True), WHITE, "centre")
    return _png(canvas)


FIGURES = {"table": draw_standings, "bracket": draw_bracket, "rating": draw_rating}
