"""Read lengths as they are measured on a real table, and the scale that turns them into ranges."""

import re

from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import quote, tidy

_INCH, _YARD = 25.4, 914.4  # in millimetres
_ON_TABLE = {
    r"inch(?:es)?|ins?|\"|''": _INCH,
    r"f(?:ee|oo)?t|'": 12 * _INCH,
    r"mms?|millimet(?:re|er)s?": 1,
    r"cms?|centimet(?:re|er)s?": 10,
    r"m|met(?:re|er)s?": 1000,
}
_AT_SEA = {r"y|yds?|yards?": _YARD, r"km|kilomet(?:re|er)s?": 1e6, r"nm|(?:nautical|sea) miles?": 1852e3}
_SIGNS = str.maketrans(
    dict.fromkeys("″“”", '"')
    | dict.fromkeys("′‘’", "'")
    | {"⁄": "/", "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅛": " 1/8", "⅜": " 3/8", "⅝": " 5/8", "⅞": " 7/8"}
)
_THOUSANDS = r"[1-9][0-9]{0,2}(?:[, ][0-9]{3})+"
_NUMBER = (
    r"(?:(?P<whole>[0-9]+)[ -])?(?P<over>[0-9]{1,2})/(?P<under>[1-9][0-9]?)"
    rf"|(?P<thousands>{_THOUSANDS})|(?P<plain>[0-9]*[.,]?[0-9]+)"
)
_LONGEST = 60  # characters


class GroundScale(Model):
    millimetres: float  # on the table, for one yard or one square
    unit: str  # "yard" or "square"
    metric: bool  # whether the players measure in centimetres

    def measure(self, distance: float) -> str:
        """Give a range as the length to measure for it."""
        length, unit = (10, "cm") if self.metric else (_INCH, "in")
        return f"{_figure(distance * self.millimetres / length)} {unit}"

    def told(self) -> str:
        if self.unit == "square":
            return f"1 square = {self.measure(1)}"
        length, unit = (10, "cm") if self.metric else (_INCH, "in")
        return f"1 {unit} = {_figure(length / self.millimetres)} yd (1:{_YARD / self.millimetres:,.0f})"


def _figure(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def _plain(typed: str) -> str:
    return "" if len(typed) > _LONGEST else tidy(typed.translate(_SIGNS)).lower()


def read_length(typed: str) -> float | None:
    """Read `15 cm`, `2 ft 3 in` or `6 1/2"` as millimetres. None if it is not a length on a table."""
    return _length(_plain(typed), _ON_TABLE)


def _length(text: str, units: dict[str, float]) -> float | None:
    text = re.sub(r"^(?:an?|one|the) ", "1 ", text.strip())
    # A last figure with no unit is in the next unit down, as in 2'3 and 1m50.
    text = re.sub(r"^([0-9]+ ?(?:'|ft|feet|foot) ?[0-9][0-9 ./]*)$", r"\1 in", text)
    text = re.sub(r"^([0-9]+ ?m ?[0-9]{2})$", r"\1 cm", text)
    total, larger = 0.0, float("inf")
    while text:
        found = re.match(rf"(?:{_NUMBER}) ?(?P<unit>{'|'.join(units)})(?![a-z'])\.?,? ?(?:and )?", text)
        if found is None:
            return None
        size = next(size for name, size in units.items() if re.fullmatch(name, found["unit"]))
        if size >= larger:
            return None
        total, larger, text = total + _number(found) * size, size, text[found.end() :]
    return total or None


def _number(found: re.Match[str]) -> float:
    if found["over"]:
        return int(found["whole"] or 0) + int(found["over"]) / int(found["under"])
    if found["thousands"]:
        return int(re.sub("[, ]", "", found["thousands"]))
    return float(found["plain"].replace(",", "."))


def read_scale(typed: str, unit: str) -> GroundScale:
    """Read `1:1200`, `1 inch = 50 yards` or `50 yd to the inch`, or for a grid the side of a square."""
    text = _plain(typed)
    millimetres = _square(text) if unit == "square" else _yard(text)
    if millimetres is None or not 0.001 <= millimetres <= 1000:
        examples = "`1 square = 2 inches`" if unit == "square" else "`1 inch = 50 yards` or `1:1200`"
        raise Refusal(f"I cannot read {quote(typed)} as this table's scale. Give one such as {examples}.")
    metric = bool(re.search(r"(?<![a-z])(?:[cm]ms?\b|centi|milli)", text))
    return GroundScale(millimetres=millimetres, unit=unit, metric=metric)


def _square(text: str) -> float | None:
    text = re.sub(r"^(?:1|an?|one)? ?squares? ?(?:=|:|is|of) ?", "", text)
    return _length(re.sub(r" ?(?:=|per|to|/)? ?(?:1|a|the|one)? ?squares?$", "", text), _ON_TABLE)


def _yard(text: str) -> float | None:
    if ratio := re.fullmatch(rf"1 ?(?::|/|to) ?({_THOUSANDS}|[1-9][0-9]*)(?:th)?", text):
        return _YARD / int(re.sub("[, ]", "", ratio[1]))
    sides = re.split(r"=|:| (?:to|per|is|equals|for) |/(?= ?[a-z])", text)
    # A unit alone, as in `per inch`, is one of them.
    sides = [re.sub(r"^(?=[a-z]+$)", "1 ", side.strip()) for side in sides]
    lengths = [length for side in sides if (length := _length(side, _ON_TABLE | _AT_SEA))]
    if len(sides) != 2 or len(lengths) != 2:
        return None
    return _YARD * min(lengths) / max(lengths)
