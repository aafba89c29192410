"""The compass rose: where the wind is, and how far a ship sails on each heading."""

from bot.chart.canvas import Canvas, Surface
from bot.chart.colours import FADED, FIRE, INK, PAPER, RULING, SEA, WHITE, WIND, Colour
from bot.chart.lettering import Type, fitted, legible, width
from bot.chart.shapes import Rect, mirrored, towards, turned
from rules.core.scene import Rose
from rules.sea.compass import POINT, POINTS, point_name, swing
from rules.sea.geometry import Point

_WIND, _FIGURE, _CAPTION = Type(36, True), Type(34, True), Type(32)
_RADIUS = 80
_STOUTNESS = {"light": 0.6, "strong": 1.7}  # of the arrow
_ARROW = mirrored((0, 1), (0.3, 0.42), (0.1, 0.5), (0.1, -0.5), (0.24, -0.68), (0.24, -1), (0, -0.8))


def wind_words(rose: Rose) -> str:
    return f"{rose.strength.capitalize() or 'Wind'} from {point_name(rose.wind)}"


def rose_size(rose: Rose) -> Point:
    """The water that the small rose covers, with its figures and words."""
    return (450 if rose.slowest else 330, 344) if rose.speeds else (260, 260)


def draw_dial(canvas: Surface, rose: Rose, centre: Point) -> None:
    """Draw the small rose without its figures and words."""
    canvas.disc(centre, _RADIUS, WHITE, INK, 3)
    if rose.speeds:
        _polar(canvas, rose, centre, _RADIUS - 6)
    else:
        _star(canvas, centre, _RADIUS - 6, 4, faint=True)
    _wind_arrow(canvas, rose.wind, centre, _RADIUS * 0.86, _STOUTNESS.get(rose.strength, 1))


def draw_rose(canvas: Canvas, rose: Rose, rect: Rect) -> None:
    """The small rose in a corner of the sea, with the wind in words under it."""
    x, y = centre = (rect[0] + rect[2]) / 2, rect[1] + _RADIUS + 48
    draw_dial(canvas, rose, centre)
    if rose.speeds:
        _speed_figures(canvas, rose, centre, _RADIUS + 6, _FIGURE, 8, SEA)
        caption = fitted(legible(rose.caption), _CAPTION, rect[2] - rect[0])
        canvas.write(caption, (x, y + _RADIUS + 106), _CAPTION, INK, "centre", SEA)
    else:
        canvas.write("N", (x, y - _RADIUS - 22), _FIGURE, INK, "centre", SEA)
    style = _WIND if rose.speeds else Type(30, True)
    canvas.write(wind_words(rose), (x, y + _RADIUS + (68 if rose.speeds else 28)), style, WIND, "centre", SEA)


def draw_compass(canvas: Canvas, rose: Rose, centre: Point, radius: float) -> None:
    """The large card, with its 32 points."""
    canvas.disc(centre, radius, INK)
    canvas.disc(centre, radius - 6, PAPER)
    canvas.disc(centre, radius - 14, WHITE, INK, 2)
    inner = radius * 0.74
    for index, name in enumerate(POINTS):
        bearing = index * POINT
        canvas.line(
            [
                towards(centre, bearing, inner),
                towards(centre, bearing, inner + (16 if index % 2 == 0 else 9)),
            ],
            INK,
            3,
        )
        if index % 2 == 0:
            style = Type(64, True) if index % 8 == 0 else Type(46, True) if index % 4 == 0 else Type(32)
            colour = WIND if name == point_name(rose.wind) else FADED if index % 4 else INK
            canvas.write(name, towards(centre, bearing, radius * 0.865), style, colour, "centre")
    canvas.disc(centre, inner, SEA, INK, 4)
    canvas.disc(centre, inner * 0.62, None, FADED, 2)
    _star(canvas, centre, inner - 6, 16)
    _speed_figures(canvas, rose, centre, radius + 12, Type(52, True), 16)
    _wind_arrow(canvas, rose.wind, centre, inner * 0.97, slim=0.62)


def _star(canvas: Surface, centre: Point, radius: float, points: int, faint: bool = False) -> None:
    dark = RULING if faint else INK
    for every, reach, waist in ((22.5, 0.6, 0.07), (45, 0.78, 0.11), (90, 1, 0.15)):
        for step in range(round(360 / every) if every >= 360 / points else 0):
            if every == 90 or step % 2:
                for hand, fill in ((1, FIRE if step == 0 and not faint else dark), (-1, WHITE)):
                    half = [(0, 0), (hand * waist, waist), (0, reach)]
                    canvas.polygon(turned(half, centre, step * every, radius, radius), fill, dark, 2)


def _polar(canvas: Surface, rose: Rose, centre: Point, radius: float) -> None:
    speeds = sorted({heading % 360: max(speed, 0) for heading, speed in rose.speeds[:360]}.items())
    fastest = max(speed for _, speed in speeds) or 1
    for bearing in range(0, 360, 45):
        canvas.line([centre, towards(centre, bearing, radius + 4)], RULING, 2.5)
    if len(speeds) > 2:
        canvas.polygon([towards(centre, h, radius * speed / fastest) for h, speed in speeds], SEA, WIND, 3)


def _figure(speed: float) -> str:
    return f"{speed:.0f}" if abs(speed) >= 10 else f"{round(speed, 1):g}"


def _speed_figures(
    canvas: Canvas,
    rose: Rose,
    centre: Point,
    radius: float,
    style: Type,
    most: int,
    halo: Colour | None = None,
) -> None:
    """Write the speeds round the rim, on the chief points first and wherever else there is room."""
    slowest = dict(rose.slowest)
    written: list[float] = []
    for heading, speed in sorted(
        rose.speeds[:360], key=lambda pair: (pair[0] % 45 != 0, pair[0] % 22.5 != 0)
    ):
        if all(abs(swing(heading, other)) >= 360 / most - 1 for other in written):
            written.append(heading)
            both = dict.fromkeys((_figure(slowest.get(heading, speed)), _figure(speed)))
            figure = "–".join(fitted(one, style, style.size * 2.4) for one in both)
            dx, dy = towards((0, 0), heading, 1)
            # A figure beside the rim stands clear by its end, and one above or below by its middle.
            across = dx * (radius + 4) + min(max(dx * 1.4, -1), 1) * width(figure, style) / 2
            down = dy * (radius + style.size / 2) * (0.92 if slowest and abs(dy) < 0.9 else 1)
            canvas.write(
                figure,
                (centre[0] + across, centre[1] + down),
                style,
                INK if speed > 0 else FIRE,
                "centre",
                halo,
            )


def _wind_arrow(canvas: Surface, wind: float, centre: Point, half: float, slim: float = 1) -> None:
    """Draw the wind's arrow, which flies with the wind."""
    canvas.polygon(turned(_ARROW, centre, wind + 180, half * slim, half), WIND, WHITE, 2 + half / 90)
