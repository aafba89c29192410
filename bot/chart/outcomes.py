"""How a scenario came out over many games: who won, how long it took, and what each ship lost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

from PIL import Image

from bot.chart.canvas import Canvas
from bot.chart.colours import BEYOND, FADED, INK, NEUTRAL, PAPER, STRONG, WHITE, Liveries, Livery, Palette
from bot.chart.frame import round_number
from bot.chart.framing import WIDTH
from bot.chart.legend import side_name
from bot.chart.lettering import Type, abridged, fitted, legible, ship_name
from bot.chart.png import as_png
from bot.chart.symbols import draw_emblem
from rules.base.text import count

MOST_SHIPS = 40
MARGIN = 36
TITLE, SUBTITLE = Type(62, True), Type(40)
_MOST_SIDES = 12
_HEADING, _NAME, _FIGURE = Type(46, True), Type(38, True), Type(36)
_LEFT, _RIGHT = 470, WIDTH - 290  # the ends of every bar
_TOP, _ROW = 100, 56

Losses = tuple[str, Livery, list[float]]


def plot_outcomes(
    title: str,
    wins: Mapping[str, int],
    draws: int,
    turns: Sequence[int],
    losses: Mapping[str, Sequence[float]],
    side_of: Mapping[str, str],
) -> bytes:
    """Plot a simulation as a PNG. `turns` and each ship's `losses`, from 0 to 1, hold a figure for each game."""
    sides = list(dict.fromkeys([*wins, *side_of.values()]))
    liveries, games = Liveries(sides), sum(wins.values()) + draws
    palette = liveries.palette
    head = Canvas(WIDTH, 150, PAPER, palette)
    head.write(fitted(legible(title), TITLE, WIDTH - 2 * MARGIN), (MARGIN, 62), TITLE, INK)
    head.write(f"{count(games, 'game')}, computer against computer", (MARGIN, 124), SUBTITLE, INK)
    results = [
        (side_name(side, n), liveries[n], wins.get(side, 0)) for n, side in enumerate(sides[:_MOST_SIDES])
    ]
    strips = [head.finish(), _wins([*results, ("Drawn", NEUTRAL, draws)], games, palette)]
    if turns:
        strips.append(_lengths(turns, palette))
    ships = [
        (
            ship_name(ship),
            liveries[sides.index(side_of[ship])] if ship in side_of else NEUTRAL,
            sorted(min(share, 1) if share > 0 else 0 for share in shares),
        )
        for ship, shares in losses.items()
        if shares
    ]
    if len(ships) > MOST_SHIPS:
        pooled = [
            (name, livery, sorted(share for ship in ships if ship[1] == livery for share in ship[2]))
            for name, livery, _ in results
        ]
        strips.append(_losses("Share lost by a ship", [side for side in pooled if side[2]], palette))
    elif ships:
        strips.append(_losses("Share lost", ships, palette))
    return as_png(strips, 24)


def _section(heading: str, note: str, height: int, palette: Palette) -> Canvas:
    canvas = Canvas(WIDTH, _TOP + height, PAPER, palette)
    canvas.block((MARGIN, 18, WIDTH - MARGIN, 21), INK)
    canvas.write(heading, (MARGIN, 60), _HEADING, INK)
    canvas.write(note, (WIDTH - MARGIN, 62), _FIGURE, FADED, "right")
    return canvas


def _row(canvas: Canvas, index: int, name: str, livery: Livery, figure: str) -> float:
    """Writes what stands at each end of a bar, and returns the height of its middle."""
    y = _TOP + _ROW * (index + 0.5)
    if livery != NEUTRAL:
        draw_emblem(canvas, (MARGIN + 14, y), 13, livery)
    canvas.write(abridged(name, _NAME, _LEFT - MARGIN - 60), (MARGIN + 40, y), _NAME, livery.ink)
    canvas.write(figure, (WIDTH - MARGIN, y), _FIGURE, INK, "right")
    return y


def _along(share: float) -> float:
    return _LEFT + (_RIGHT - _LEFT) * share


def _percentages(canvas: Canvas, rows: int) -> None:
    for quarter in range(5):
        x, foot = _along(quarter / 4), _TOP + rows * _ROW
        canvas.block((x - 1.5, _TOP, x + 1.5, foot + 4), FADED if quarter in (0, 2) else BEYOND)
        canvas.write(f"{quarter * 25}%", (x, foot + 28), _FIGURE, FADED, "centre")


def _wins(results: Sequence[tuple[str, Livery, int]], games: int, palette: Palette) -> Image.Image:
    canvas = _section("Games won", "", len(results) * _ROW + 56, palette)
    _percentages(canvas, len(results))
    for index, (name, livery, won) in enumerate(results):
        share = won / games if games > 0 else 0
        y = _row(canvas, index, name, livery, f"{share:.0%} ({won:,})")
        canvas.block((_LEFT, y - 20, _along(share), y + 20), livery.fill)
    return canvas.finish()


def _lengths(turns: Sequence[int], palette: Palette) -> Image.Image:
    first, last, high = min(turns), max(turns), 260
    together = -(-(last - first + 1) // 40)  # turns to a bar
    bars = Counter((turn - first) // together for turn in turns)
    slots, tallest = max(bars) + 1, max(bars.values())
    pitch = min((WIDTH - 2 * MARGIN - 110) / slots, 120)
    left, foot = MARGIN + 110.0, _TOP + 20 + high
    canvas = _section(
        "Turns to a finish", f"median {median(turns):g}, from {first:,} to {last:,}", high + 76, palette
    )
    step = max(1, int(round_number(max(tallest / 2, 1))))
    for games in range(0, tallest + 1, step):
        y = foot - high * games / tallest
        canvas.block((left, y - 1.5, WIDTH - MARGIN, y + 1.5), BEYOND if games else FADED)
        canvas.write(f"{games:,}", (left - 14, y), _FIGURE, FADED, "right")
    left += (WIDTH - MARGIN - left - pitch * slots) / 2
    every = int((len(str(last)) * 22 + 20) // pitch) + 1
    for slot in range(slots):
        x = left + slot * pitch
        canvas.block(
            (x + 3, foot - max(high * bars[slot] / tallest, 4 * bool(bars[slot])), x + pitch - 3, foot), FADED
        )
        if slot % every == 0:
            canvas.write(str(first + slot * together), (x + pitch / 2, foot + 28), _FIGURE, INK, "centre")
    return canvas.finish()


def _losses(heading: str, ships: Sequence[Losses], palette: Palette) -> Image.Image:
    canvas = _section(
        heading, "dot: median · box: middle half · line: 9 games in 10", len(ships) * _ROW + 56, palette
    )
    _percentages(canvas, len(ships))
    for index, (name, livery, shares) in enumerate(ships):
        y = _row(canvas, index, name, livery, f"{median(shares):.0%}")
        low, lower, upper, high = (
            _along(shares[round(q * (len(shares) - 1))]) for q in (0.05, 0.25, 0.75, 0.95)
        )
        canvas.block((low, y - 3, high, y + 3), livery.fill)
        canvas.block((lower, y - 16, upper, y + 16), livery.tint(STRONG))
        canvas.disc((_along(median(shares)), y), 15, livery.ink, WHITE)
    return canvas.finish()
