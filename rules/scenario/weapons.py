"""A steamship's guns, tubes, aircraft and mines, from a cell that lists them.

The cell is cut into items. Every number in an item must be a count, a bore, or something known to be
neither, such as a mark or a year. An item that holds any other is queried.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from rules.base.text import listed, quote
from rules.scenario.armament import UNIT, Cells, in_figures
from rules.scenario.numbers import clauses
from rules.scenario.units import UNIT_NAMED, factor

_NUMBER = r"\d+(?:[.,]\d+)?"
_TUBES = re.compile(r"torp|tube|(?<![a-z])tts?\b")
_AIRCRAFT = re.compile(r"(?<!anti.)(?<!anti)aircraft|planes?\b|flying.boat|fighter|bomber")
_GEAR = re.compile(
    r"machine.?gun|(?<![a-z])([ahl]*mgs?|dc[rt]?s?|[ky].guns?)\b|depth.charge|catapult|crane|hangar|hedgehog|squid"
    r"|mine.?(?:rail|rack|sweep|chute)"
    r"|mortar|rocket|radar|sonar|paravane|searchlight|rounds|reload|spare|pom.?pom|oerlikon|lewis|maxim"
)
# Where a new item begins although nothing parts it from the last, as when lines are pasted into one.
_NEXT = (
    r"""(?<=[a-z"_])(?<!\bx)(?<!\dx) (?=\d+ ?x|\d+-\d|\d+ (?:mines|depth)"""
    r"|\d (?:aircraft|\w*planes?|catapult|machine|torpedo|tubes|tt\b))"
)
_COUNT = rf"(?P<number>\d{{1,4}})(?![.,]?\d|/|[ -]?(?:{UNIT}))"
_EACH = rf"(?: ?x ?(?P<each>[1-8])(?![.,]?\d|/|[ -]?(?:{UNIT})))?"
_COUNTED = re.compile(rf"{_COUNT}{_EACH}")
_BORE = re.compile(
    rf"(?: ?[x-] ?| )(?:[a-z][a-z.-]* ){{0,3}}?\.?(?P<bore>{_NUMBER})(?P<long>/\d\d)?[ -]?(?P<unit>{UNIT})?"
)
_LAYOUT = re.compile(r"(?:in )?\d+ x \d (?:\w+ )?(?:turret|mount|bank)")
_MOUNTS = re.compile(rf"(?<![\d.])(\d+) ?x ?([1-8])(?![.,]?\d|[ -]?(?:{UNIT}))")
_REFIT = re.compile(
    r"[^:]*\b(?:1[89]\d\d|as built|refit\w*|rebuilt)\b[^:]*:|(?:later|after|from|by|or)\b|1[89]\d\d -"
)
# Lengths in calibres, years, and marks such as `M1930`, `SK C/34` and `Mk 12`.
_DESIGNATION = re.compile(
    r"/ ?\d+|\d+[ -]?cal\w*|\d+ cwt|\b1[89]\d\d\b|\b(?:type|mk|mark|model|no)\.? ?\d+"
    r"|\b(?!x\d)[a-z]+-?\d\w*|\b\d+(?:-[a-z]|st|nd|rd|th)\b|\d+ (?:torpedoes|reloads?|rounds|spare)"
)
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}  # barrels in a mount
_POUNDERS = {1: 1.5, 2: 1.6, 3: 1.9, 6: 2.2, 12: 3, 14: 3}  # their bores in inches
_LIGHTEST_SECONDARY = 2.9
_TORPEDO_BORES = (18, 21, 24)  # inches, which with no other number beside them may not be a count


@dataclass
class Weapons:
    """What one cell comes to."""

    fields: Cells = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # understood, but with no part in the game


def weapons_in(cells: Cells, name: str, unit: str) -> Weapons:
    """Read the cell under `main_guns`, `secondary_guns`, `tubes`, `aircraft` or `mines`."""
    text = in_figures(cells[name])
    if re.fullmatch(r"[\d.,]+( guns)?", text):
        return Weapons()
    mounts = re.fullmatch(r"(\d+) ?x ?([1-6])", text)
    if mounts and name.endswith("_guns") and name.replace("guns", "calibre") in cells:
        return Weapons({name: int(mounts[1]) * int(mounts[2])})
    return _Tally(name, unit).read(text)


def _items(text: str) -> list[str]:
    items: list[str] = []
    text = re.sub(r"(?<=\d) ?x ?(i{1,3}|iv|v)\b", lambda mount: f" x {_ROMAN[mount[1]]}", text)
    text = re.sub(r"(^|[;,] ?)(tt|torpedo tubes|tubes|aircraft|mines) -? ?(?=\d)", r"\1\2: ", text)
    for item in clauses(text, rf"\+|&| and | plus | with (?=\d)|(?<=\D) / |{_NEXT}"):
        says_more = _LAYOUT.match(item) or re.fullmatch(r"\d+[ -]?cal\w*\.?|\D+", item)
        own_kind = any(kind.search(item) for kind in (_GEAR, _TUBES, _AIRCRAFT))
        if items and (item[0] == "(" or (says_more and not own_kind)):
            items[-1] += f" {item}"
        else:
            items.append(item)
    return items


def _count_first(item: str) -> str:
    """Turn `15" x 8` and `tubes: 6` round, and drop a label such as `Main:`."""
    item = re.sub(r"^(\D+): ?(\d.*)", r"\2 \1", item)
    item = re.sub(r"^(?:up to|about|c\.|ca\.|[•·.*-]) ?(?=\d)|(?<=^)an? (?=\D)", "", item)
    item = re.sub(rf"^((?:{_NUMBER}[ -]?(?:{UNIT})|[a-z])[^()]*?) ?x ?(\d+)$", r"\2 x \1", item)
    item = re.sub(rf"^({_NUMBER}[ -]?(?:{UNIT})[^()]*?) ?\((\d+ ?x ?\d)\)$", r"\2 x \1", item)
    return re.sub(r"^x (?=\d )", "1 x ", item)


def _adds_up(rest: str, number: int) -> bool:
    """Whether the numbers that follow a count only repeat it, as `(4 x 2)` and `(1 bow, 4 beam)` do."""
    if re.search(r"removed|landed|added|planned|never|not fitted", rest):
        return False
    rest = _DESIGNATION.sub(" ", re.sub(rf"{_NUMBER}[ -]?(?:{UNIT})", " ", rest))
    mounted = sum(int(mounts) * int(each) for mounts, each in _MOUNTS.findall(rest))
    rest = _MOUNTS.sub(" ", rest)
    if not mounted and re.search(r"\bx 1\b", rest):
        rest = rest.replace("x 1", "")
    if re.search(r"\bx \d", rest):  # `4 x 15 in twin turrets` may be four guns or eight
        return False
    singles = sum(map(int, re.findall(r"\d+", rest)))
    return {mounted, singles} <= {0, number} or mounted + singles == number


class _Tally:
    def __init__(self, column: str, unit: str) -> None:
        self._column, self._unit = column, unit
        self._found = Weapons()
        self._guns: Counter[float] = Counter()
        self._counts: Counter[str] = Counter()
        self._unsure: list[str] = []
        self._metric = False  # whether a gun so far was in millimetres, so that `12.7/62` is too

    def read(self, text: str) -> Weapons:
        items = _items(text)
        for place, item in enumerate(items):
            refit = _REFIT.match(item)
            if refit and (self._guns or self._counts):
                self._found.doubts.append(f"only her first fit is read, and nothing from {quote(item)} on")
                break
            item = _count_first(item[refit.end() :].strip() if refit else item)
            # In `2 x triple, 1 x twin 14 in` the bore is given once.
            later = _COUNTED.match(items[place + 1]) if place + 1 < len(items) else None
            if later and later["each"] and _MOUNTS.fullmatch(item):
                item += later.string[later.end() :]
            if not self._take(item, lone=len(items) == 1):
                self._unsure.append(item)
        return self._totals()

    def _take(self, item: str, *, lone: bool) -> bool:
        """Count one item, and tell whether all its numbers are accounted for."""
        counted, kind = _COUNTED.match(item), self._kind(item)
        if not counted:
            if kind == "gear":
                self._found.passed_over.append(item)
            return kind == "gear" or not (re.search(r"\d", item) or _TUBES.search(item))
        number, rest = int(counted["number"]) * int(counted["each"] or 1), item[counted.end() :]
        if kind == "gear":
            self._found.passed_over.append(item)
            return not re.search(r"\d.*(planes|tubes|tt\b|mines)|[a-z] \d+ \d", rest)
        if kind == "guns":
            return self._take_guns(counted, lone=lone)
        if kind == "tubes":
            return self._take_tubes(item, number, rest)
        self._counts[kind] += number
        if kind == "aircraft":
            rest = re.sub(r"(?<=[a-rt-z])[ .]\d{2,3}\b(?! x)|\d+ (?:x )?catapults?", "", rest)  # `Ar 196`
        return _adds_up(rest, number)

    def _kind(self, item: str) -> str:
        words = re.sub(r"\(.*?\)", "", item)
        if _GEAR.search(words) and not re.search(r"catapult.*planes|tubes", words):
            return "gear"
        if _AIRCRAFT.search(words) and "gun" not in words:
            return "aircraft"
        if _TUBES.search(words) or re.search(r"\((torpedo|tt\b|tubes)", item):
            return "tubes"
        if re.search(r"\bmines?\b", words):
            return "mines"
        return "guns" if self._column.endswith("_guns") else self._column

    def _take_tubes(self, item: str, number: int, rest: str) -> bool:
        bore = _BORE.match(rest)
        if bore and (bore["unit"] or float(bore["bore"].replace(",", ".")) >= 14):
            rest = rest[bore.end() :]
        only_torpedoes = "torpedoes" in item and not re.search(r"tube|tt\b|launcher", item)
        if only_torpedoes and self._counts["tubes"]:
            self._found.passed_over.append(item)
            return True
        if number > 60:  # `533 TT` is a bore with no count
            return False
        self._counts["tubes"] += number
        alone = len(re.findall(_NUMBER, item)) == 1
        if alone and (number in _TORPEDO_BORES or (only_torpedoes and self._column != "tubes")):
            return False
        return _adds_up(rest, number)

    def _take_guns(self, counted: re.Match[str], *, lone: bool) -> bool:
        item, number = counted.string, int(counted["number"]) * int(counted["each"] or 1)
        gun = _BORE.match(item, counted.end())
        if not gun and lone and counted["each"] and counted.end() == len(item):
            self._guns[int(counted["each"])] += int(counted["number"])  # or is `4 x 2` four twin mounts?
            return False
        if not gun:
            return False
        plain_bore = gun.end() == len(item) and (lone or self._unit or counted["each"])
        if not (gun["unit"] or gun["long"] or plain_bore):
            return False
        inches, rest = self._inches(gun), item[gun.end() :]
        if gun["unit"] and 20.5 < inches < 25:  # no gun was so large
            return self._take_tubes(item, number, item[counted.end() :])
        self._guns[inches] += number
        if inches < _LIGHTEST_SECONDARY < max(self._guns):
            return not re.search(rf"\d \d+[ -]?(?:{UNIT})", rest)
        second_battery = re.search(rf"(?<![\d.])\d+[ x-]+{_NUMBER}[ -]?(?:{UNIT})", rest)
        return not second_battery and _adds_up(rest, number)

    def _inches(self, gun: re.Match[str]) -> float:
        bore = float(gun["bore"].replace(",", "."))
        if gun.string[gun.start("bore") - 1] == "." and gun.string[gun.start("bore") - 2] == " ":
            return float(f"0.{int(bore)}")  # `.303 in`
        unit = gun["unit"] or self._unit or ("mm" if bore >= 20 or self._metric else "in")
        if unit.startswith(("p", "l")):
            return _POUNDERS.get(int(bore), round(1.3 * bore ** (1 / 3), 1))
        self._metric = self._metric or UNIT_NAMED[unit] == "millimetres"
        size = factor(UNIT_NAMED[unit], ["inches"]) or 1
        return bore if size == 1 else round(bore * size, 1)

    def _totals(self) -> Weapons:
        found, guns = self._found, self._guns
        if not (guns or self._counts or (found.passed_over and not self._unsure)):
            return Weapons()
        found.fields = {self._column: 0, **self._counts}
        bores = sorted(guns, reverse=True)
        batteries = ("main", "secondary")[self._column != "main_guns" :]
        kept = [*bores[:1], *(bore for bore in bores[1:] if bore >= _LIGHTEST_SECONDARY)][: len(batteries)]
        for battery, bore in zip(batteries, kept, strict=False):
            found.fields |= {f"{battery}_guns": guns[bore], f"{battery}_calibre": bore}
        told = [f"{guns[bore]} × {bore:g}″" for bore in bores]
        for bore, words in zip(bores[len(kept) :], told[len(kept) :], strict=True):
            if bore > 5:
                found.doubts.append(f"{words} are left out, since a ship has only two batteries")
            else:
                found.passed_over.append(words)
        if self._unsure:
            whole = [*told[: len(kept)], *(f"{number} {what}" for what, number in self._counts.items())]
            found.doubts.append(
                f"{listed(map(quote, self._unsure), most=4)} is not clear, "
                f"and the cell is read as {listed(whole)}"
            )
        elif self._column == "aircraft" and not self._counts:
            found.doubts.append("no number of `aircraft` is given, so she has none")
        return found
