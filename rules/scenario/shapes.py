"""What a game's models expect at each key, taken from their JSON schema, and that in plain words."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from math import inf
from typing import Any

from pydantic import BaseModel

from rules.base.text import count, listed

Path = tuple[str | int, ...]  # the keys and list places that lead to a value
_SPELLINGS = {"caliber": "calibre", "armor": "armour", "defence": "defense"}


@dataclass
class Shape:
    """All that may stand at one key. The alternatives of a union are merged."""

    kinds: set[str] = field(default_factory=set)  # JSON's types
    description: str = ""
    default: object = None
    choices: list[object] = field(default_factory=list)
    low: float = -inf
    above_low: bool = False
    high: float = inf
    below_high: bool = False
    fewest: int = 0  # characters or items
    most: int | None = None
    fields: dict[str, "Shape"] = field(default_factory=dict)
    required: list[str] = field(default_factory=list)
    entry: "Shape | None" = None  # of a list, or of a table whose keys are free
    places: list["Shape"] = field(default_factory=list)  # of a list of fixed length

    @property
    def is_number(self) -> bool:
        return bool(self.kinds & {"integer", "number"})

    def fits(self, number: float) -> bool:
        return self.low <= number <= self.high and ("number" in self.kinds or number % 1 == 0)

    def at(self, *path: str | int) -> "Shape":
        """The shape further in; one that says nothing, if there is no such place."""
        shape = self
        for step in path:
            if isinstance(step, int) and step < len(shape.places):
                shape = shape.places[step]
            else:
                shape = shape.fields.get(str(step)) or shape.entry or Shape()
        return shape

    @property
    def expected(self) -> str:
        """Such as "a whole number from 1 to 20", in bare text."""
        if self.choices:
            return listed(
                (f'"{one}"' if isinstance(one, str) else str(one) for one in self.choices), "or", 20
            )
        ways = {
            "number": self._number("a number"),
            "integer": "" if "number" in self.kinds else self._number("a whole number"),
            "boolean": "true or false",
            "string": f"text of {self._length('character')}" if self.most else "text",
            "array": self._list(),
            "object": f"a table with {listed(self.fields)}" if self.fields else "a table",
        }
        return (
            ", or ".join(way for kind, way in ways.items() if way and kind in self.kinds) or "something else"
        )

    @property
    def explained(self) -> str:
        """What is expected and what it means. Where a validator does the judging, only the meaning tells."""
        meaning = self.description.rstrip(".")
        if not meaning:
            return self.expected
        return meaning if self.expected in ("text", "a number") else f"{meaning}: {self.expected}"

    def _number(self, noun: str) -> str:
        low, high = f"{self.low:,.10g}", f"{self.high:,.10g}"
        if self.low == -inf:
            return noun if self.high == inf else f"{noun} up to {high}"
        if self.high == inf:
            return f"{noun} above {low}" if self.above_low else f"{noun} from {low} up"
        if self.below_high:
            return f"{noun} from {low} to less than {high}"
        return f"{noun} above {low} and up to {high}" if self.above_low else f"{noun} from {low} to {high}"

    def _length(self, noun: str) -> str:
        if self.most is None:
            return f"at least {count(self.fewest, noun)}" if self.fewest else f"{noun}s"
        if self.fewest == self.most:
            return count(self.most, noun)
        return (
            f"{self.fewest} to {count(self.most, noun)}"
            if self.fewest
            else f"at most {count(self.most, noun)}"
        )

    def _list(self) -> str:
        if "array" not in self.kinds:
            return ""
        first = self.at(0)
        return (
            f"a list of {self._length('number' if first.is_number else 'table' if first.fields else 'value')}"
        )


def _shape_of(model: type[BaseModel]) -> Shape:
    schema = model.model_json_schema()
    return _shape(schema, schema.get("$defs", {}))


# Building a schema takes longer than reading a small scenario by it.
shape_of: Callable[[type[BaseModel]], Shape] = cache(_shape_of)


def _alternatives(schema: dict[str, Any], named: dict[str, Any]) -> Iterable[dict[str, Any]]:
    if "$ref" in schema:
        # A model's docstring is for programmers, so only a field's own description is kept.
        yield from _alternatives(named[schema["$ref"].rpartition("/")[2]] | {"description": ""}, named)
    for option in schema.get("anyOf") or schema.get("oneOf") or ():
        yield from _alternatives(option, named)
    yield schema


def _shape(schema: dict[str, Any], named: dict[str, Any]) -> Shape:
    shape = Shape(default=schema.get("default"))
    for part in _alternatives(schema, named):
        shape.kinds |= {part.get("type", "null")} - {"null"}
        shape.description = part.get("description") or shape.description
        shape.choices += [part["const"]] if "const" in part else part.get("enum", [])
        # Bounds that follow a validator keep pydantic's own names.
        for name in part.keys() & {"minimum", "ge", "exclusiveMinimum", "gt"}:
            shape.low, shape.above_low = part[name], name in ("exclusiveMinimum", "gt")
        for name in part.keys() & {"maximum", "le", "exclusiveMaximum", "lt"}:
            shape.high, shape.below_high = part[name], name in ("exclusiveMaximum", "lt")
        shape.fewest = part.get("minItems", part.get("minLength", shape.fewest))
        shape.most = part.get("maxItems", part.get("maxLength", shape.most))
        shape.fields |= {key: _shape(inner, named) for key, inner in part.get("properties", {}).items()}
        shape.required += part.get("required", [])
        shape.places += [_shape(inner, named) for inner in part.get("prefixItems", ())]
        patterned = next(iter(part.get("patternProperties", {}).values()), None)
        if isinstance(inner := part.get("items") or part.get("additionalProperties") or patterned, dict):
            shape.entry = _shape(inner, named)
    return shape


def key_words(text: str) -> list[str]:
    """The words of a key, header or keyword, however it was capitalised, spaced or spelled."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text[:200]).casefold())
    return [_SPELLINGS.get(word, word) for word in words]


def bare_key(text: str) -> str:
    """What `Main caliber`, `MainCalibre` and `main_calibre` have in common."""
    return "".join(key_words(text)).replace("caliber", "calibre")


def same_key(text: str, keys: Iterable[str]) -> str | None:
    bare = bare_key(text)
    return next((key for key in keys if bare_key(key) == bare), None)


def nearest_key(text: str, keys: Iterable[str], likeness: float = 0.6) -> str | None:
    known = {bare_key(key): key for key in keys}
    return next((known[near] for near in get_close_matches(bare_key(text), known, 1, likeness)), None)
