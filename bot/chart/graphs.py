"""A debrief's graphs: a captain's estimates beside the truth, turn by turn."""

import math

from PIL import Image

from bot.chart.canvas import Canvas
from bot.chart.colours import FADED, INK, LIVERIES, PAPER, RULING, SEA, Liveries, Palette
from bot.chart.frame import round_number
from bot.chart.framing import WIDTH
from bot.chart.lettering import Type, fitted, legible, width
from bot.chart.png import as_png
from bot.chart.symbols import draw_mark
from rules.core.debrief import Debrief, Graph
from rules.sea.geometry import Point

_TITLE, _WORDS = Type(52, True), Type(44)
_LEFT, _RIGHT, _TOP, _FOOT = 200, 30, 80, 80
_PEN = LIVERIES[0]
_MOST_TURNS_NAMED = 15


def draw_debrief(debrief: Debrief) -> bytes:
    """The graphs one under another, as a palette PNG."""
    height = 900 if len(debrief.graphs) == 1 else 560
    palette = Liveries(("",)).palette
    strips = [_key(debrief.truth, palette), *(_graph(graph, height, palette) for graph in debrief.graphs)]
    return as_png(strips)


def _key(truth: str, palette: Palette) -> Image.Image:
    canvas, y = Canvas(WIDTH, 80, PAPER, palette), 44
    canvas.line([(30, y), (110, y)], INK, 8)
    canvas.write(truth, (126, y), _WORDS, INK)
    x = 200 + width(truth, _WORDS)
    for style, words in (("splash", "your estimate"), ("hit", "hit")):
        draw_mark(canvas, (x, y), style, _PEN, 16)
        canvas.write(words, (x + 36, y), _WORDS, INK)
        x += 120 + width(words, _WORDS)
    return canvas.finish()


def _graph(graph: Graph, height: int, palette: Palette) -> Image.Image:
    canvas, bottom = Canvas(WIDTH, height, PAPER, palette), height - _FOOT
    values = [*(value for _, value in graph.truth), *(one.value for one in graph.estimates)]
    step = round_number(max(max(values) - min(values), max(values) / 10, 1) / 2.5)
    low, high = math.floor(min(values) / step - 0.1), math.ceil(max(values) / step + 0.1)
    first, last = graph.truth[0][0], graph.truth[-1][0]

    def place(turn: float, value: float) -> Point:
        x = _LEFT + (WIDTH - _LEFT - _RIGHT) * (turn - first + 0.5) / (last - first + 1)
        return x, bottom - (bottom - _TOP) * (value / step - low) / (high - low)

    canvas.write(fitted(legible(graph.title), _TITLE, WIDTH - _LEFT), (_LEFT, 38), _TITLE, INK)
    canvas.plate((_LEFT, _TOP, WIDTH - _RIGHT, bottom), SEA, INK)
    for line in range(max(0, low), high + 1):
        y = place(first, line * step)[1]
        canvas.block((_LEFT + 2, y - 1, WIDTH - _RIGHT - 2, y + 1), RULING)
        canvas.write(f"{line * step:,.0f}", (_LEFT - 14, y), _WORDS, FADED, "right")
    canvas.write("turn", (_LEFT - 14, bottom + 50), _WORDS, FADED, "right")
    for turn in range(first, last + 1, math.ceil((last - first + 1) / _MOST_TURNS_NAMED)):
        canvas.write(str(turn), (place(turn, 0)[0], bottom + 50), _WORDS, FADED, "centre")
    canvas.line([place(*point) for point in graph.truth], INK, 8)
    for point in graph.truth:
        canvas.disc(place(*point), 10, INK)
    for one in sorted(graph.estimates, key=lambda one: one.hit):
        draw_mark(canvas, place(one.turn, one.value), "hit" if one.hit else "splash", _PEN, 15)
    return canvas.finish()
