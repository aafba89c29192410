"""Guns as lists write them, a sailing ship's broadside from a list of hers, and her rate."""

import re
from typing import Any

from rules.base.text import quote
from rules.scenario.numbers import plain

Cells = dict[str, Any]

_COUNTS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_WORDS = {word: str(number) for number, word in enumerate(_COUNTS.split(), 1)}
_MOUNTS = {"single": 1, "twin": 2, "dual": 2, "double": 2, "triple": 3, "quad": 4, "quadruple": 4}
_WORDS |= {
    word: f"x {number}" for word, number in (_MOUNTS | {"quintuple": 5, "sextuple": 6, "octuple": 8}).items()
}
_PARTS = {"1/4": ".25", "1/2": ".5", "3/4": ".75"}
UNIT = r"""(?:inch(?:es)?|ins?|mm|cm|pounders?|pound|pdrs?|prs?|lbs?)(?![a-z])|"|''"""
_BORE = rf"(?P<bore>\d+(?:[.,]\d+)?)(?P<long>/\d\d)?[ -]?(?P<unit>{UNIT})?"
# `8 x 15 in`, `4x2 6-inch`, `8-12in`, `8 x BL 15-inch` and `32 long 24`
_GUNS = re.compile(
    rf"(?<![\d./])(?P<number>\d{{1,3}})(?: ?x ?(?P<each>[1-6])(?![\d.]|[ -]?(?:{UNIT})))?"
    rf"(?: ?[x-] ?| )(?P<kind>(?:(?!in )[a-z]{{2,10}} ){{0,2}}){_BORE}"
)
_KEYWORDS = {
    "class": {
        "razee": "razee",
        "ship of the line": r"of.the.line|\b(1st|2nd|3rd|first|second|third)\b|(three|3).deck|^[123]$",
        "two-decker": r"\b(4th|fourth)\b|(two|2).deck|^4$",
        "frigate": r"frigate|\b(5th|6th|fifth|sixth)\b|^[56]$",
        **{word: word for word in ("corvette", "brig", "sloop", "schooner", "cutter", "lugger", "gunboat")},
        "merchantman": "merchant|indiaman",
    },
    "rig": {"square": r"ship|brig|square|barque|snow", "fore-and-aft": r"schooner|cutter|lugger|fore"},
}
_RATES = {60: "ship of the line", 50: "two-decker", 24: "frigate", 0: "sloop"}  # by guns
# For a game with fewer classes, the nearest that it has.
_LIKE = dict.fromkeys(("razee", "two-decker"), "ship of the line")
_LIKE |= dict.fromkeys(("corvette", "brig", "schooner", "cutter"), "sloop")


def keyword_in(cell: object, key: str, choices: list[object]) -> str | None:
    """The class or rig that such words as `38-gun fifth rate` come to."""
    text = plain(str(cell))
    found = next((word for word, sign in _KEYWORDS[key].items() if re.search(sign, text)), None)
    if not found and key == "class" and (guns := re.match(r"(\d{2,3})(.guns?\b|$)", text)):
        found = next(rate for fewest, rate in _RATES.items() if int(guns[1]) >= fewest)
    return found if not choices or found in choices else _LIKE.get(found or "")


def is_bore(cell: object) -> bool:
    """Whether a cell gives a size of gun and no number of them."""
    return bool(re.fullmatch(rf"[\d.,]+[ -]?(?:{UNIT})\.?(/\d\d)?", _spelled(cell)))


def in_figures(cell: object) -> str:
    """A cell with `four twin` as `4 x 2`, and with one measure of each bore."""
    text = plain(str(cell)).replace("×", "x").replace("*", "x")
    text = re.sub(r"[\d.,]{12,}", "?", text)  # no figure is so long, and searching one is slow
    text = re.sub(r"\b(type|mk|mark|model)\.? ?\d+ (?=\d)", "", text)
    text = re.sub(r"[a-z]+\b(?!.(?:purpose|ended))", lambda word: _WORDS.get(word[0], word[0]), text)
    text = re.sub(r"\btwenty[ -]([1-9])\b(?= \d)", r"2\1", text).replace("twenty", "20")
    text = re.sub(r"(?<=\d) (1/2|1/4|3/4)", lambda part: _PARTS[part[1]], text)
    text = re.sub(r"""[\d.]+[ -]?[cm]m ?\(([\d.]+[ -]?(?:in|inch|"))\.?\)""", r"\1", text)
    text = re.sub(rf"({UNIT})\.? ?\([\d.,]+[ -]?(?:{UNIT})\.?\)", r"\1", text)
    return re.sub(r" ?x x\b", " x", " ".join(text.split())).strip()


def _spelled(cell: object) -> str:
    """As `in_figures`, without what is in brackets."""
    text = re.sub(r"\((?![^()]*carr)[^()]*\)", " ", in_figures(cell))
    return " ".join(re.sub(rf"^([\d.]+[ -]?(?:{UNIT})) ?x ?(\d+)$", r"\2 x \1", text).split())


def _batteries(text: str, *, lone: bool) -> tuple[list[tuple[int, re.Match[str], str]], str]:
    """Each number of guns, with its match and its words; and the text that is no part of any."""
    found = [
        one
        for one in _GUNS.finditer(text)
        if one["unit"] or one["long"] or re.search("long|carr", one["kind"]) or (lone and one[0] == text)
    ]
    ends = [*(one.start() for one in found[1:]), len(text)]
    batteries = [
        (
            int(one["number"]) * int(one["each"] or 1),
            one,
            re.split(r"[,;+]|\d+ [at]", text[one.end() : end])[0],
        )
        for one, end in zip(found, ends, strict=False)
    ]
    for one in reversed(found):
        text = f"{text[: one.start()]};{text[one.end() :]}"
    return batteries, text


def sailing_guns(cell: object) -> tuple[Cells, str]:
    """The broadside of `28 × 18-pounders, 16 × 32-pounder carronades`, and any doubt about it."""
    batteries, rest = _batteries(_spelled(cell), lone=False)
    pounds: Cells = {}
    for number, gun, words in batteries:
        key = "carronade_lb" if re.search(r"carr|\bshort", gun["kind"] or words) else "long_lb"
        pounds[key] = pounds.get(key, 0) + number * float(gun["bore"].replace(",", ".")) / 2
    unsure = pounds and re.search(r"\d", rest)
    return pounds, f"only part of {quote(str(cell))} could be read" if unsure else ""


def figure_in(name: str, cell: str) -> object:
    """The speed in an account of her engines, or the broadside of `28 × 18`."""
    text = _spelled(cell)
    if name == "knots" and (found := re.search(r"[a-z].*[ ,]([\d.]+ ?(?:kn|kt)[a-z]*)", text)):
        return found[1]
    if name in ("long_lb", "carronade_lb") and "x" in text:
        guns, rest = _batteries(text, lone=True)
        if guns and not re.search(r"\d", rest):
            return sum(number * float(gun["bore"].replace(",", ".")) for number, gun, _ in guns) / 2
    return cell
