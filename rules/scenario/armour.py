"""A ship's belt, deck and turrets, from a cell that lists her armour in any order."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.base.text import listed, quote
from rules.scenario.armament import UNIT, Cells
from rules.scenario.numbers import clauses, plain, read_number
from rules.scenario.shapes import Shape

_PLATE = re.compile(
    r"(secondary (?:gun )?turret|belt|deck|turret|gun ?house|barbette|conning.tower|\bct\b|bulkhead|casemate"
    r"|shield|magazine|battery|citadel|steering|funnel|uptake)s?"
)
_FIELDS = {"belt": "belt", "deck": "deck", "turret": "turret", "gunhouse": "turret", "gun house": "turret"}
_PART = re.compile(
    r"\b(upper|lower|main|ends?|bow|stern|fore|forward|aft|slopes?|roofs?|sides?|rear|faces?|amidships|flat)\b"
)
# A plate's name that only says where another plate is, as in `deck over the magazines`.
_WHERE = re.compile(r"\b(?:over|abreast|at|on|around) (?:the )?(?:magazine|steering|citadel|machinery)\w*")
_WORD = re.compile(rf"(?<![a-z])(?!(?:{UNIT})|to\b)[a-z]+\.?|[:=]")
_THICKNESS = Shape({"number"}, high=40)


def armour_in(cell: object, unit: str) -> tuple[Cells, str]:
    """The thickest of each plate in `Belt: 13 in; deck: 3 in` or `3 in deck, 13 in belt`, and any doubt."""
    figures: dict[str, list[str]] = {}
    unread, last = [], ""
    for plate, text in _plates(plain(str(cell))):
        if not plate and not (last and _PART.search(text)):
            unread.append(text)
        elif name := _FIELDS.get(last := plate or last):
            figure = re.sub(r"\(\s*\)", "", _WORD.sub(" ", text))
            figures.setdefault(name, []).append(" ".join(figure.split()).strip(" ,;-").rstrip("."))
    found = {name: max(given, key=lambda one: _inches(one, unit)) for name, given in figures.items()}
    if found and unread:
        return found, f"no plate is named for {listed(map(quote, unread), most=4)}, which is left out"
    return found, ""


def _plates(text: str) -> Iterator[tuple[str, str]]:
    """Each figure with the plate that is named beside it, if any is."""
    waiting: list[str] = []  # plates whose figure is still to come, as in `belt and turrets 3 in`
    before = ""
    for clause in clauses(_WHERE.sub("amidships", text), r" and |(?<=\D) ?/ ?"):
        if not _PLATE.search(clause) and "turret" not in before:
            clause = re.sub(r"\b(sides?|waterline)\b", "belt", clause, count=1)
        # A plate in brackets is a gloss, unless no other is named.
        if _PLATE.search(re.sub(r"\(.*?\)", "", clause)):
            clause = re.sub(r"\([^()\d]*\)", "", clause)
        pieces, figure_first = _PLATE.split(clause), re.match(r"\D*\d", _PLATE.split(clause)[0])
        if not re.search(r"\d", clause):
            shared = _PLATE.split(before)[0] if _PLATE.search(before) else ""  # `3 in belt and turrets`
            if re.search(r"\d", shared) and not re.search(r"none|nil|\bno\b", clause):
                yield from ((plate, shared) for plate in pieces[1::2])
            elif not re.search(r"none|nil|\bno\b", clause):
                waiting += pieces[1::2]
            continue
        if len(pieces) <= 3:
            named = [*waiting, *pieces[1:2]] or [""]
            yield from ((plate, " ".join(pieces[0::2])) for plate in named)
        else:
            figures = pieces[0::2] if figure_first else pieces[2::2]
            pairs = zip([*pieces[1::2], ""], figures, strict=False)
            yield from ((plate, figure) for plate, figure in pairs if re.search(r"\d", figure))
        waiting, before = [], clause


def _inches(figure: str, unit: str) -> float:
    """Its thickness. One that cannot be read counts as the thickest, so that it is refused and not lost."""
    with suppress(ValueError):
        if found := read_number(figure, "belt", _THICKNESS, set(), unit):
            return found.number
    return float("inf")
