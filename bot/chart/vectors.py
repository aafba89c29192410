"""Write figures as SVG, with the same calls that draw them on a canvas."""

from collections.abc import Iterable, Sequence
from html import escape

from bot.chart.canvas import Align, Dash
from bot.chart.colours import Colour
from bot.chart.lettering import Type
from rules.sea.geometry import Point

_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}


def number(value: float, places: int = 2) -> str:
    return f"{round(value, places) + 0:.10g}"


def paint(colour: Colour | None) -> str:
    return f"#{bytes(colour).hex()}" if colour else "none"


def pairs(points: Iterable[Point], places: int = 2) -> str:
    return " ".join(f"{x:.{places}f},{y:.{places}f}" for x, y in points)


def element(tag: str, inner: str = "", /, **attributes: object) -> str:
    """Write an element. Its attributes are escaped, and those that are None left out; `inner` is markup."""
    told = "".join(
        f' {name.rstrip("_").replace("_", "-")}="'
        f'{number(value) if isinstance(value, float) else escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{told}>{inner}</{tag}>"


class Sketch:
    """A surface that gathers the SVG of one small figure, in the pixels of the full-size chart."""

    def __init__(self) -> None:
        self._parts: list[str] = []

    def __str__(self) -> str:
        return "".join(self._parts)

    def polygon(
        self, points: Sequence[Point], fill: Colour | None, edge: Colour | None = None, weight: float = 3
    ) -> None:
        self._parts.append(f'<polygon points="{pairs(points, 1)}" {_inks(fill, edge, weight)}/>')

    def disc(
        self, at: Point, radius: float, fill: Colour | None, edge: Colour | None = None, weight: float = 3
    ) -> None:
        self._parts.append(
            f'<circle cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="{radius:.1f}" {_inks(fill, edge, weight)}/>'
        )

    def line(self, points: Sequence[Point], colour: Colour, weight: float, dash: Dash | None = None) -> None:
        dashed = f' stroke-dasharray="{pairs([dash], 1)}"' if dash else ""
        self._parts.append(f'<polyline points="{pairs(points, 1)}" {_inks(None, colour, weight)}{dashed}/>')

    def write(self, text: str, at: Point, style: Type, colour: Colour, align: Align = "left") -> None:
        self._parts.append(
            element(
                "text",
                escape(text),
                x=at[0],
                y=at[1] + style.size * 0.35,
                fill=paint(colour),
                font_size=style.size,
                font_weight="bold" if style.bold else None,
                text_anchor=_ANCHORS[align],
            )
        )


def _inks(fill: Colour | None, edge: Colour | None, weight: float) -> str:
    return f'fill="{paint(fill)}"' + (f' stroke="{paint(edge)}" stroke-width="{weight:.1f}"' if edge else "")
