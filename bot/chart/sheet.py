"""A whole chart, from the top down: heading and legend; the sea; the key to any numbers; close-ups."""

from PIL import Image

from bot.chart.canvas import Canvas
from bot.chart.close_ups import (
    MOST_CLOSE_UPS,
    CloseUp,
    close_up_height,
    draw_close_ups,
    find_close_ups,
    own_part,
)
from bot.chart.colours import FADED, INK, PAPER, Liveries, Palette
from bot.chart.frame import action, drawable
from bot.chart.framing import WIDTH, frame_for
from bot.chart.labels import NUMBER
from bot.chart.legend import MARGIN, draw_legend, legend_rows
from bot.chart.lettering import Type, abridged, fitted, legible, width
from bot.chart.panel import Panel, draw_panel
from bot.chart.png import as_png
from bot.chart.symbols import draw_emblem
from rules.base.text import count
from rules.core.scene import Scene

_HEADING, _KEY = Type(46, True), Type(34)


def draw_heading(scene: Scene, palette: Palette, scale: float = 1) -> Image.Image:
    """One line: what the picture shows, and as much of the title as there is then room for."""
    canvas, room = Canvas(WIDTH, 64, PAPER, palette, scale), WIDTH - 2 * MARGIN
    lead, title = legible(scene.subtitle), legible(scene.title)
    if not lead:
        lead, title = title, ""
    style = _HEADING if width(lead, _HEADING) + width(title, _KEY) + 40 <= room else Type(38, True)
    canvas.write(fitted(lead, style, room), (MARGIN, 36), style, INK)
    if (spare := room - width(lead, style) - 40) > 200:
        canvas.write(fitted(title, _KEY, spare), (WIDTH - MARGIN, 38), _KEY, FADED, "right")
    return canvas.finish()


def _draw_key(panel: Panel, liveries: Liveries) -> Image.Image:
    indent = max((width(entry.number, NUMBER) for entry in panel.key), default=0)
    widest = max((width(entry.name, _KEY) for entry in panel.key), default=0) + indent + 64
    columns = min(max((WIDTH - 2 * MARGIN) // widest, 3 if len(panel.key) < 25 else 4), 6)
    rows, pitch = -(-len(panel.key) // columns), (WIDTH - 2 * MARGIN) / columns
    canvas = Canvas(WIDTH, 42 * (rows + bool(panel.unnamed)) + 8, PAPER, liveries.palette)
    for index, entry in enumerate(panel.key):
        x, y, livery = (
            MARGIN + indent + pitch * (index // rows),
            42 * (index % rows) + 24,
            liveries[entry.side],
        )
        canvas.write(entry.number, (x, y), NUMBER, livery.ink, "right")
        draw_emblem(canvas, (x + 20, y), 10, livery)
        canvas.write(abridged(entry.name, _KEY, pitch - indent - 50), (x + 40, y), _KEY, INK)
    if panel.unnamed:
        words = f"No room to name {count(panel.unnamed, 'more ship' if panel.key else 'ship')}."
        canvas.write(words, (MARGIN, 42 * rows + 24), _KEY, FADED)
    return canvas.finish()


def _footnote(words: str, palette: Palette) -> Image.Image:
    canvas = Canvas(WIDTH, 48, PAPER, palette)
    canvas.write(words, (MARGIN, 26), _KEY, FADED)
    return canvas.finish()


def draw(scene: Scene) -> bytes:
    """The chart as a palette PNG, 1,600 pixels wide."""
    scene = drawable(scene)
    close_ups = [drawable(close_up) for close_up in scene.close_ups[:MOST_CLOSE_UPS]]
    frame, liveries = frame_for(scene), Liveries.of([scene, *close_ups])
    panel = draw_panel(scene, frame, liveries)
    legend = draw_legend(legend_rows([scene, *close_ups], WIDTH - 2 * MARGIN), scene, liveries)
    strips = [draw_heading(scene, liveries.palette), legend, panel.image]
    if panel.key or panel.unnamed:
        strips.append(_draw_key(panel, liveries))
    panels = [CloseUp(close_up, action(close_up)) for close_up in close_ups]
    if not (panels or scene.centre or scene.focus):
        panels = own_part(scene)
        if not panels and not scene.grid:
            panels = find_close_ups(scene, frame, panel.figures, close_up_height(2))
    if panels:
        strips.append(draw_close_ups(panels, liveries))
    if more := len(scene.close_ups) - len(close_ups):
        strips.append(_footnote(f"No room for {count(more, 'more close-up')}.", liveries.palette))
    return as_png(strips)
