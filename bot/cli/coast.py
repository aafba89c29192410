"""`weathergage coast`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from rules.base.errors import Refusal
from rules.base.text import quote
from rules.scenario.geojson import LARGEST_MAP, land_from
from rules.sea.geometry import Point


def coast(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A map saved as GeoJSON.")],
    centre: Annotated[
        str | None, typer.Option(metavar="LAT,LON", help="The middle of the sea, if not the map's own.")
    ] = None,
    square: Annotated[
        int | None, typer.Option(metavar="YARDS", min=1, help="Give squares of this size, for de Gre's grid.")
    ] = None,
) -> None:
    """Print a traced coast as a scenario's land and shoals."""
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST_MAP + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {quote(str(file))}: {(error.strerror or '').lower()}.") from None
    sys.stdout.buffer.write(land_from(content, _origin(centre) if centre else None, square).encode())


def _origin(text: str) -> Point:
    found = re.fullmatch(r"\s*([-+]?\d+(?:\.\d+)?)[,\s]+([-+]?\d+(?:\.\d+)?)\s*", text)
    if not found or abs(float(found[1])) > 90 or abs(float(found[2])) > 180:
        raise Refusal(
            f"Expected `--centre` as a latitude and a longitude, such as 31.33,30.12, not {quote(text)}."
        )
    return float(found[2]), float(found[1])
