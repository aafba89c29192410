"""Numbers as people type them: `6,000`, `6 000`, `32,5`, `5½"`, `31 kn`, `381 mm (15 in)[2]`."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from rules.scenario.shapes import Shape, key_words
from rules.scenario.units import UNIT_NAMED, factor, units_of

_LOOK_ALIKES = str.maketrans(
    {chr(0xFEE0 + point): chr(point) for point in range(0x21, 0x7F)}  # full-width forms
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‘’′", "'")
    | {"⁄": "/", "·": "."}
    | {part: " " + unicodedata.normalize("NFKC", part).replace("⁄", "/") for part in "¼½¾⅛⅜⅝⅞"}
)
_FIGURE = re.compile(r"([-+]?)(?=[.,]?\d)([\d.,' /]*\d(?:e[-+]?\d{1,3})?)\.?(?: |-(?=[a-z]))?(\D*)")
_FRACTION = re.compile(r"(?:(\d+(?:,\d{3})?) )?(\d\d?)/(2|4|8|16|94)")  # tons burthen run to 94ths
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"([1-9]\d{0,2}([., '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DECIMAL = re.compile(r"\d*([.,])?\d+(?:e[-+]?\d+)?")
_LONGEST = 40
LONGEST_CELL = 1_000
_FOOTNOTE = re.compile(r"(?<=\S) ?(\[(\w{1,2}|[a-z]+ [\w ]+)\]|[†‡¹²³⁴-⁹⁰]+|\*+(?!\s?\d))")
_LOADS = {"standard": -2, "std": -2, "normal": 1, "light": 2, "full": 3, "deep": 3, "loaded": 3}
_LOAD = re.compile(rf"\(?\b({'|'.join(_LOADS)})\b(?:[ -]load)?\)?:?")
_ASIDES = re.compile(
    r"^(~|c\.|ca\.|circa|about|approx\.?|up to|(?:[io]n )?turn) ?|(?<=[a-z\"])( l)?/\d\d\b.*| (max|oa|o/a|overall)\.?$"
)
_END = r"[\d.,]+(?: \d/\d+|/\d+)?"
_RANGE = re.compile(rf"({_END})\D{{0,5}}?(?:-| to ) ?({_END})(\D*)")
_RANGED = ("belt", "deck", "turret", "crew", "knots", "draught")  # in which the higher of `4–11` counts


class Figure(NamedTuple):
    number: float
    how: str  # what was done to get it
    unexplained: str  # another figure beside it, which is not the same one in other units


def without_last_footnotes(name: str) -> str:
    """A name without the marks at its end. Stars that have fellows inside it are part of it."""
    bare = name
    for mark in reversed(list(_FOOTNOTE.finditer(name))):
        if mark.end() == len(bare):
            bare = bare[: mark.start()]
    return name if "*" in bare else bare


def plain(text: str) -> str:
    """In lower case and ASCII's signs, without footnotes."""
    return " ".join(_FOOTNOTE.sub("", text[:LONGEST_CELL]).translate(_LOOK_ALIKES).lower().split())


def clauses(text: str, breaks: str) -> list[str]:
    """The parts of a cell, cut at commas, semicolons and these other breaks, but never inside brackets."""
    masked = re.sub(r"\([^()]*\)", lambda found: "_" * len(found[0]), text)
    cuts = list(re.finditer(rf";|,(?!\d)|(?<!\d),|{breaks}", masked))
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    return [part for start, end in zip(starts, ends, strict=True) if (part := text[start:end].strip())]


def load_rank(word: str) -> int:
    """Below 0 for standard displacement, above for any other, and 0 for a word that names none."""
    return _LOADS.get(word, 0)


def _parts(text: str) -> tuple[str, str, str] | None:
    """The sign, digits and unit."""
    found = len(text) <= _LONGEST and _FIGURE.fullmatch(plain(text))
    return (found[1], found[2], found[3].rstrip(".")) if found else None


def decimal_marks(cells: Iterable[object]) -> set[str]:
    """The marks that these cells use for decimals beyond doubt, as `32,5` does and `1,375` does not."""
    figures = (parts[1] for cell in cells if isinstance(cell, str) and (parts := _parts(cell)))
    decimals = (_DECIMAL.fullmatch(digits) for digits in figures if not _EITHER_WAY.fullmatch(digits))
    return {found[1] for found in decimals if found and found[1]}


def read_number(text: str, key: str, shape: Shape, marks: set[str], unit: str = "") -> Figure | None:
    """The number in its field's unit, and what was done to get it. Raises `ValueError` rather than guess."""
    text, how = plain(text), []
    if key == "tons" and len(pieces := _LOAD.split(text)) > 1:
        figures = pieces[0::2] if re.search(r"\d", pieces[0]) else pieces[2::2]
        load, text = min(zip(pieces[1::2], figures, strict=False), key=lambda pair: _LOADS[pair[0]])
        text, how = text.strip(" ,;/"), [f"taken at {load} load"]
    first, *others = (_ASIDES.sub("", part.strip()) for part in re.split(r"[()]|;(?=.*\))", text))
    first = re.sub(r"(?<=\d)[-+](?=\d/)", " ", first)
    if feet := re.fullmatch(r"(\d+) ?(?:ft|feet|')\.? ?(\d\d?)[\d./+ ]*(?:in|inches|\")?\.?", first):
        first = f"{int(feet[1]) + int(feet[2]) / 12:.2f} ft"
    if key in _RANGED and (ends := _RANGE.fullmatch(first)):
        first = max(ends[1], ends[2], key=lambda end: _magnitude(end, shape, marks) or 0) + ends[3]
        how.append("the higher end of a range is taken")
    if not (found := _measure(first, key, shape, marks, unit)):
        return None
    number, given = found
    # A list's own conversion is better than ours, and shows whether its `t` is a tonne.
    for other in others if given or first.endswith(" t") else ():
        with suppress(ValueError):
            own = re.search(r"[a-z\"]", other) and _measure(other, key, shape, marks, "")
            if own and not own[1] and not other.endswith(" t") and abs(own[0] - number) < 0.03 * number:
                number = own[0]
    if given:
        how.append(f"converted from {given}")
    unexplained = [one for one in others if not _is_same(one, number, key, shape, marks)]
    whole = int(number) if abs(number) < 1e15 and number % 1 == 0 else number
    return Figure(whole, "; ".join(how), ", ".join(unexplained))


def _is_same(aside: str, number: float, key: str, shape: Shape, marks: set[str]) -> bool:
    """Whether what is in brackets after a figure adds no other: it is words, a year, or a conversion."""
    if not re.search(r"\d", re.sub(r"\b1[6-9]\d\d\b(?! ?(t|long))", "", aside)):
        return True
    ends = _RANGE.fullmatch(aside)
    for text in (ends[1] + ends[3], ends[2] + ends[3]) if ends else (re.sub(r"(?<=ft) .*", "", aside),):
        with suppress(ValueError):
            other = _measure(text, key, shape, marks, "")
            if other and abs(other[0] - number) <= max(0.04 * number, 0.15):
                return True
    return False


def _measure(text: str, key: str, shape: Shape, marks: set[str], unit: str) -> tuple[float, str] | None:
    """One figure, and the unit that it was converted from."""
    if not (parts := _parts(text)):
        return None
    sign, digits, word = parts
    counted = len(word) > 3 and word in (*key_words(key), *key_words(shape.description))  # `9 guns`
    if word and word not in UNIT_NAMED and not counted:
        return None
    unit, own = UNIT_NAMED.get(word, unit), units_of(key, shape)
    size = factor(unit, own) if unit else 1
    if size is None:
        raise ValueError(f"expected {' or '.join(own) or 'a number with no unit'}")
    number = _magnitude(digits, shape, marks)
    if number is None:
        return None
    number = -number if sign == "-" else number
    if size == 1:
        return number, ""
    if unit == "per cent":
        return number / 100, unit
    return round(number * size, 1 if "number" in shape.kinds and number * size < 1000 else 0), unit


def _magnitude(digits: str, shape: Shape, marks: set[str]) -> float | None:
    if found := _EITHER_WAY.fullmatch(digits):
        return _settled(digits, found[1], shape, marks)
    if found := _FRACTION.fullmatch(digits):
        return int((found[1] or "0").replace(",", "")) + int(found[2]) / int(found[3])
    if found := _GROUPED.fullmatch(digits):
        return float(f"{found[1].replace(found[2], '')}.{found[3] or 0}")
    return float(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else None


def _settled(digits: str, mark: str, shape: Shape, marks: set[str]) -> float:
    """`1,375` is inches of deck but `7,270` is tons: the field decides, or else the rest of the file."""
    small, large = float(digits.replace(",", ".")), float(digits.replace(mark, ""))
    if shape.high <= 1_000 and (mark == "." or mark in marks or small % 1):
        return small
    if mark == "." and marks == {"."}:
        return small
    if not shape.fits(small) or (mark not in marks and "," in {mark, *marks}):
        return large
    raise ValueError(f"this could be {small:g} or {large:.0f}, so expected one of those")


def split_list(text: str, shape: Shape) -> list[str] | None:
    """The parts of `130, 0` or `50/90/110/90`, if there is a way to find as many as are expected."""
    inner = text.strip().strip("[]()").strip()
    for separator in (r"[;/|x×]", r",\s", r"\s+", ","):
        parts = [part.strip() for part in re.split(separator, inner)]
        # A part such as 000 is the tail of one number, not a second.
        whole = all(_parts(part) and not re.match(r"0\d\d", part) for part in parts)
        if whole and shape.fewest <= len(parts) <= (shape.most or len(parts)):
            return parts
    return None
