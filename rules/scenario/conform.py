"""Bringing what people wrote to the shape that a game expects, before its models judge it."""

from typing import Any

from rules.base.text import escape_markdown, listed
from rules.scenario.faults import Faults, key_shown, shown
from rules.scenario.numbers import read_number, split_list
from rules.scenario.shapes import Path, Shape, bare_key, nearest_key, same_key

_TRUTHS = dict.fromkeys(("true", "yes", "y", "x", "✓", "✔", "wahr", "ja", "vrai", "oui", "sí", "si"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "n", "falsch", "nein", "nee", "faux", "non", "falso"), False)
_NAMES = ("name", "title", "division")
_MOST_ENTRIES = 1_000
_MOST_SUGGESTIONS = 750  # each is slow to find; this is three for every ship


def _is_misfit(value: object, shape: Shape) -> bool:
    """What a model must not be shown: pydantic would take true for 1, and a vast number cannot be printed."""
    if isinstance(value, bool):
        return "boolean" not in shape.kinds
    if isinstance(value, dict | list):
        return not shape.kinds & {"object", "array"}
    return isinstance(value, int) and abs(value) >= 10**15


class Conformer:
    """Reads numbers, truths and keywords from text, and finds misspelt keys. The rest is left as it is."""

    def __init__(self, root: Shape, faults: Faults, decimal_marks: set[str]) -> None:
        self._root, self._faults, self._marks = root, faults, decimal_marks
        self.units: dict[Path, str] = {}  # for bare figures, where it is not the field's own

    def conformed(self, value: Any, path: Path = ()) -> Any:
        shape = self._root.at(*path)
        if isinstance(value, dict | list) and len(value) > max(_MOST_ENTRIES, shape.most or 0):
            fewer = f"at most {shape.most:,}, not" if shape.most else "far fewer than"
            self._faults.add(path, f"expected {fewer} {len(value):,} entries")
            return type(value)()
        if isinstance(value, dict) and "object" in shape.kinds:
            return self._table(value, path, shape)
        if isinstance(value, list) and "array" in shape.kinds:
            return [self.conformed(item, (*path, place)) for place, item in enumerate(value)]
        if isinstance(value, str) or (path in self.units and type(value) in (int, float)):
            return self._text(value if isinstance(value, str) else f"{value:.4f}", path, shape)
        if _is_misfit(value, shape):
            self._faults.add(path, f"expected {escape_markdown(shape.expected)}, not {shown(value)}")
            return None
        if isinstance(value, int | float) and shape.kinds == {"string"} and path[-1] in _NAMES:
            return shown(value)  # a ship known by her number
        return value

    def _text(self, text: str, path: Path, shape: Shape) -> Any:
        if keyword := same_key(text, (choice for choice in shape.choices if isinstance(choice, str))):
            return keyword
        if "boolean" in shape.kinds:
            return _TRUTHS.get(text.strip().lower(), text)
        parts = split_list(text[:500], shape) if "array" in shape.kinds and shape.at(0).is_number else None
        if parts and (len(parts) > 1 or not shape.is_number):
            return self.conformed(parts, path)
        if not shape.is_number:
            return text
        key = next(step for step in reversed(path) if isinstance(step, str))
        try:
            found = read_number(
                text, key, shape, self._marks, self.units.get(path) or self.units.get(path[:-1], "")
            )
        except ValueError as doubt:
            self._faults.add(path, f"{doubt}, not {shown(text)}")
            return None
        if not found:
            return text
        if found.how:
            self._faults.note(f"{key_shown(key)}: {found.how}.")
        if found.unexplained:
            self._faults.doubts.append(
                f"{self._faults.line_of(path)}, {key_shown(key)}: {shown(text)} is read as "
                f"{shown(found.number)}, and {shown(found.unexplained)} is left out."
            )
        return found.number

    def _table(self, given: dict[str, Any], path: Path, shape: Shape) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in given.items():
            meant = key if key in shape.fields or not shape.fields else same_key(key, shape.fields)
            if meant is None:
                meant = self._misspelt(key, path, shape)
            elif meant != key and (meant in given or meant in table):
                self._faults.add((*path, key), f"this is {key_shown(meant)} again; expected it once")
            # A misspelt key's value is judged under the right one, which is then not missing as well.
            if meant == key or (meant and meant not in given and meant not in table):
                self._renamed((*path, key), (*path, meant), value)
                table[meant] = self.conformed(value, (*path, meant))
        return table

    def _renamed(self, old: Path, new: Path, value: object) -> None:
        """Keep the lines of a value, and of all that is in it, when its key is respelled."""
        if old == new:
            return
        if old in self._faults.lines:
            self._faults.lines[new] = self._faults.lines[old]
        if isinstance(value, dict | list):
            for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
                self._renamed((*old, step), (*new, step), inner)

    def _misspelt(self, key: str, path: Path, shape: Shape) -> str | None:
        if len(self._faults) > _MOST_SUGGESTIONS:
            self._faults.add((*path, key), "there is no such key")
            return None
        near = nearest_key(key, shape.fields, 0.75)
        home = None if near else self._home_of(key)
        if not (near or home):
            longer = (field for field in shape.fields if len(key) > 2 and bare_key(key) in bare_key(field))
            near = next(longer, None) or nearest_key(key, shape.fields)
        if near:
            advice = f"there is no such key. Did you mean {key_shown(near)}?"
        elif home:
            advice = f"this key is out of place; expected it {home}"
        else:
            advice = f"there is no such key; expected {listed(map(key_shown, shape.fields), 'or', 30)}"
        self._faults.add((*path, key), advice)
        return near

    def _home_of(self, key: str) -> str | None:
        """Where a key belongs. In TOML it is easily written under the wrong heading."""
        if key in self._root.fields:
            return "at the top of the file, above every heading"
        if key == "ships" or key in self._root.at("sides", 0, "ships", 0).fields:
            return "under `[[sides.ships]]`"
        if key in self._root.at("sides", 0).fields:
            return "under `[[sides]]`"
        tables = self._root.fields
        homes = [f"`[{name}]`" for name, table in tables.items() if key in table.fields]
        homes += [f"`[[{name}]]`" for name, table in tables.items() if key in table.at(0).fields]
        return f"under {homes[0]}" if homes else None
