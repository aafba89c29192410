"""Words for several ships at once: a division, a class, one end of the line, `both`, `the rest`."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.base.errors import Ambiguous, NotUnderstood
from rules.base.text import quote
from rules.core.view import AnyView
from rules.orders.clause import HANDS, Clause, Cursor
from rules.orders.words import is_number, words_of
from rules.reader.patterns import Found, Words
from rules.reader.vocabulary import Vocabulary

FORMATIONS = frozenset({"division", "div", "column", "line", "squadron", "group", "flotilla", "ships"})
_MEASURES = frozenset({*HANDS, "squares", "square", "points", "point", "degrees", "knots", "yards", "to"})
_RELATIVE = ("rest", "those", "hers", "columns", "northern", "southern", "front_half", "back_half")
_ONE_LINE = (("van",), ("centre",), ("center",), ("rear",))  # divisions that follow one another
_ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5"}


def division_key(words: Words) -> Words:
    """What two ways of naming a division share: `Lee column` and `the lee line`, `1st` and `first`."""
    plain = [_ORDINALS.get(word, word) for word in words if word not in ("the", "st", "nd", "rd", "th")]
    return tuple(word for word in plain if word not in FORMATIONS) or tuple(plain)


def _count(blank: str, words: Words, at: int) -> int:
    """Measure a number of ships. In `rear 2 squares south` the number is the order's."""
    after = Cursor(Clause("", words[at + 1 : at + 6]))
    heading = after.point() is not None or after.take("ahead", "forward")
    moves = heading and after.number() is None
    return (
        words[at].isdigit()
        and len(words[at]) < 3
        and not moves
        and _MEASURES.isdisjoint(words[at + 1 : at + 2])
    )


def _fits(figure: object, wanted: Sequence[Any]) -> bool:
    if figure is None:  # left to her class, which gives no outsize figure
        return bool(wanted[0] == 0)
    if isinstance(figure, int | float) and not isinstance(figure, bool):
        return bool(wanted[0] <= figure < wanted[1])
    return figure in wanted


class Groups:
    def __init__(
        self,
        ships: list[str],
        vocabulary: Vocabulary,
        view: AnyView,
        divisions: Mapping[str, Sequence[str]],
    ) -> None:
        self._ships, self._vocabulary, self._view = ships, vocabulary, view
        self.divisions = {name: [one for one in ships if one in all_in] for name, all_in in divisions.items()}
        self.addressed: list[list[str]] = []  # so far in this message, leaving out `all`
        self.spared: list[str] = []  # by the last address, if it had a `but`

    def length(self, words: Words) -> int:
        """Count the words at the front that name a group."""
        found = self._phrase(words)
        length = found.end if found else 0
        if (
            found
            and found.meaning in ("front", "back", "rest", "front_half", "back_half")
            and words[length : length + 1] == ("of",)
        ):
            whole = self.length(words[length + 1 :])
            length += whole and whole + 1
        return max(length, self._division(words)[1])

    def kind(self, words: Words) -> str:
        """Say which sort of group is at the front, such as "all"."""
        found = self._phrase(words)
        return found.meaning if found and found.end > self._division(words)[1] else "division"

    def ships(self, clause: Clause) -> list[str]:
        """Find the ships of the group that the whole clause names."""
        words, found = clause.words, self._phrase(clause.words)
        name, length = self._division(words)
        if not found or length == len(words):
            ships = self.divisions[name]
        else:
            among = self.ships(Clause(clause.text, rest)) if (rest := words[found.end + 1 :]) else self._ships
            count = int(found.filled[0][1][0]) if found.filled else None
            if found.meaning == "row":
                among, count = [ship for ship in among if self._row(ship) == str(count)], None
            ships = self._picked(found.meaning, among, 2 if words[0] == "both" else count)
            if count not in (None, len(ships)) or (not ships and found.meaning in _RELATIVE):
                raise Ambiguous(f"{quote(clause.text)}: which ships are {quote(' '.join(words))}? Name them.")
        if not ships:
            raise NotUnderstood(
                f"{quote(clause.text)}: no fighting ship of yours is {quote(' '.join(words))}."
            )
        return ships

    def astern_of(self, ship: str, words: Words) -> list[str]:
        """Find the ships behind her in her line, or as many of them as the words say."""
        found = self._phrase(words)
        name = next((name for name, held in self.divisions.items() if ship in held), None)
        line = self._ships
        if name and division_key(words_of(name)) in _ONE_LINE:
            parts = [
                held for name, held in self.divisions.items() if division_key(words_of(name)) in _ONE_LINE
            ]
            line = [one for one in line if any(one in held for held in parts)]
        elif name:
            line = self.divisions[name]
        return line[line.index(ship) + 1 :][: int(found.filled[0][1][0]) if found and found.filled else None]

    def _row(self, ship: str) -> str:
        return words_of(self._view.spelled(self._view.charted(ship)))[-1]

    def division_named(self, words: Words) -> str | None:
        name, length = self._division(words)
        return name if length and length == len(words) else None

    def _phrase(self, words: Words) -> Found[str] | None:
        return self._vocabulary.groups.longest(words, 0, _count) if words else None

    def _division(self, words: Words) -> tuple[str, int]:
        start = int(words[:1] == ("all",))
        for name in sorted(self.divisions, key=len, reverse=True):
            key = division_key(words_of(name))
            for end in range(min(len(words), start + len(key) + 3), start, -1):
                said = words[start:end]
                # A division that is called 1 needs its noun, or `1 ahead` would address it.
                if division_key(said) == key and not all(map(is_number, said)):
                    return name, end
        return "", 0

    def _picked(self, kind: str, among: list[str], count: int | None) -> list[str]:
        named = list(dict.fromkeys(ship for address in self.addressed for ship in address))
        last = self.addressed[-1] if self.addressed else []
        match kind:
            case "all" | "row":
                return among
            case "front_half" | "back_half":
                half = len(among) // 2
                return [] if len(among) % 2 else among[:half] if kind == "front_half" else among[half:]
            case "hers":
                hers = (held for held in self.divisions.values() if len(last) == 1 and last[0] in held)
                return [ship for ship in next(hers, []) if ship not in last]
            case "columns" | "northern" | "southern":
                columns = [held for name, held in self.divisions.items() if "column" in words_of(name)]
                columns = columns or list(self.divisions.values())
                if len(columns) != 2 or kind == "columns":
                    return [*columns[0], *columns[1]] if len(columns) == 2 else []
                north, south = sorted(([int(self._row(ship)) for ship in held], held) for held in columns)
                apart = north[0] and max(north[0]) < min(south[0])
                return (north if kind == "northern" else south)[1] if apart else []
            case "front":
                return among[: count or 1]
            case "back":
                return among[-(count or 1) :]
            case "rest":
                ways = [[ship for ship in among if ship not in taken] for taken in (named, last) if taken]
            case "those":
                several = [ships for ships in (self.spared, last, named) if len(ships) > 1]
                ways = [*several, among] if count and len(named) <= count else several
            case _:
                return self._of_class(kind, among)
        return next((ships for ships in ways if count in (None, len(ships))), [])

    def _of_class(self, kind: str, among: list[str]) -> list[str]:
        entries = (ship for side in self._view.scenario.sides for ship in side.ships if ship.name in among)
        figures = {entry.name: entry.model_dump(by_alias=True) for entry in entries}
        return [
            ship
            for ship in among
            if any(
                all(_fits(figures[ship].get(key), wanted) for key, wanted in having.items())
                for having in self._vocabulary.classes[kind]["having"]
            )
        ]
