"""The compass card for `/wind`."""

from bot.chart.canvas import Canvas
from bot.chart.colours import INK, PAPER, WIND, Liveries
from bot.chart.frame import drawable
from bot.chart.lettering import Type, fitted, legible, wrapped
from bot.chart.png import as_png
from bot.chart.rose import draw_compass, wind_words
from rules.core.scene import Rose, Scene
from rules.sea.compass import point_name

_WIDTH, _RADIUS = 1200, 440
_TITLE, _NOTE = Type(62, True), Type(42)


def compass(rose: Rose, title: str) -> bytes:
    """A compass with the wind across it, as a PNG."""
    sound = drawable(Scene("", "", rose=rose)).rose
    if sound is None:
        raise ValueError(f"expected a wind in degrees, not {rose.wind}")
    titles = wrapped(legible(title), _TITLE, _WIDTH - 120, 2)
    rim = 90 if sound.speeds else 24
    top = 48 + len(titles) * _TITLE.height + rim
    foot = top + 2 * _RADIUS + rim + 36
    caption = legible(sound.caption) if sound.speeds else ""
    height = foot + (130 if caption else 76)
    canvas = Canvas(_WIDTH, height, PAPER, Liveries(()).palette)
    for inset, colour in ((14, INK), (20, PAPER), (26, INK), (28, PAPER)):
        canvas.block((inset, inset, _WIDTH - inset, height - inset), colour)
    for row, line in enumerate(titles):
        canvas.write(line, (_WIDTH / 2, 48 + _TITLE.height * (row + 0.5)), _TITLE, INK, "centre")
    draw_compass(canvas, sound, (_WIDTH / 2, top + _RADIUS), _RADIUS)
    words = f"{wind_words(sound)}, blowing towards {point_name(sound.wind + 180)}"
    canvas.write(words, (_WIDTH / 2, foot), Type(50, True), WIND, "centre")
    if caption:
        words = fitted(f"Round the rim: {caption} on each heading", _NOTE, _WIDTH - 120)
        canvas.write(words, (_WIDTH / 2, foot + 60), _NOTE, INK, "centre")
    return as_png([canvas.finish()])
