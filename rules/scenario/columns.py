"""A fleet's header row: which game it is for, and which field each column holds."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rules.base.text import listed, quote
from rules.registry import GAMES, ruleset_named
from rules.scenario.armament import is_bore, keyword_in
from rules.scenario.faults import Faults, Line, key_shown, wanted
from rules.scenario.numbers import load_rank, plain
from rules.scenario.shapes import Path, Shape, bare_key, key_words, nearest_key, shape_of
from rules.scenario.units import UNIT_NAMED, factor, units_of

# A header is taken as a set of words, in which each of these stands for the first of its kind.
_ALIKE = (
    "guns gun heavy main primary pri barrels battery batteries armament weapons cannon cannons",
    "secondary medium sec secondaries",
    "calibre cal bore size diameter",
    "tons tonnage displacement displ disp burthen burden",
    "tubes torpedo torpedoes torps tt",
    "nation nationality country navy flag operator",
)
_SAME = {word: words.split()[0] for words in _ALIKE for word in words.split()}
_FILLER = {
    "of",
    "no",
    "num",
    "number",
    "total",
    "count",
    "qty",
    "in",
    "thickness",
    "carried",
    "overall",
    "oa",
}
_FILLER |= {"load", "max", "maximum", "s"}
# Other names for a column, the likeliest first. After a `?` they count only if the game cannot do without it,
# or, for a division, if the side has another column.
_OTHER_NAMES = {
    "side": "sides, team, ?fleet, ?force, ?squadron, ?faction, ?nation",
    "name": "ship, ships, vessel, vessel name, warship, ?class name, ?class",
    "division": "div, divisions, group, flotilla, ?task group, ?task force, ?squadron",
    "arrives": "arrival, arrival turn, arrives turn, arrives on turn, entry turn, enters",
    "damage": "damaged, starting damage, initial damage, prior damage",
    "radar": "radar range",
    "draught": "draft, mean draught, mean draft",
    "anchored": "at anchor",
    "shore": "fort",
    "class": "type, rate, rating",
    "at": "position, square, start",
    "x": "east, at x",
    "y": "north, at y",
    "heading": "course, facing",
    "tons": "weight",
    "knots": "top speed, full speed, design speed, trial speed, speed, ?propulsion, ?machinery",
    "crew": "men, complement, crew size",
    "tubes": "torpedo armament",
    "aircraft": "planes, a/c, ac, seaplanes, floatplanes, air group, aviation",
    "main_calibre": "calibre, guns",
    "secondary_calibre": "secondary",
    "main_shell_lb": "main shell, shell, shell weight, main shell weight",
    "secondary_shell_lb": "secondary shell, secondary shell weight",
    "belt": "main belt, side armour, waterline belt, armour, protection",
    "deck": "main deck, decks",
    "turret": "main turret, turret face, turrets, main turrets",
    "length": "loa",
    "beam": "breadth, width",
    "guns": "gun type",
    "long_lb": "long guns",
    "carronade_lb": "carronades",
    "broadside_lb": "broadside, broadside weight, throw weight",
}
_NOTES = {"note", "notes", "comment", "comments", "remark", "remarks", "source", "sources", "year", "date"}
_NOTES |= {"player", "players", "captain", "aa"}
_UNIT = re.compile(
    rf"""(?<![a-z])({"|".join(sorted(map(re.escape, UNIT_NAMED), key=len, reverse=True))})(?![a-z])"""
)
_STEAM = re.compile(
    r"cruiser|destroyer|battleship|dreadnought|turbine|torpedo|calib|displ|belt|knots|japan|german|\b19\d\d\b"
    r"|\d ?(mm|cm|-?inch|in\b|\")|\b(1[7-9]|[23]\d)(\.\d)? ?k[nt]"
)
_SAIL = re.compile(
    r"frigate|sloop|\bbrig|schooner|\brate|carronade|burthen|\bbm\b|the line|broadside|\blong$"
)
# A list of real ships may have such a column for something else, as `Radar: Type 279` or `Damage: heavy`.
_LOOKS = {
    "arrives": r"(\D*turn )?\d{1,3}(\.0)?",
    "damage": r"[\d.,]{1,7} ?%?",
    "radar": r"\d\d?[., ]?\d\d0(\.0)?|[\d., ]+(y|k|n|m)[a-z ]+",
    "draught": r"\d.*",
    **dict.fromkeys(("anchored", "springs", "shore"), r"yes|no|y|n|x|true|false|[01✓✔]"),
}
_WEIGHTS = ("broadside_lb", "fire_factor", "long_lb", "carronade_lb", "long_factor", "carronade_factor")


class Column(NamedTuple):
    name: str  # "tons", "x" or "speeds.beating"
    path: Path  # within a ship
    shape: Shape
    required: bool = False
    unit: str = ""  # as its header states it


class Header(NamedTuple):
    game: str
    titles: dict[int, str]  # by place in the row
    columns: dict[int, Column]  # the others are passed over

    def has(self, name: str) -> bool:
        return any(column.name == name for column in self.columns.values())

    @property
    def missing(self) -> list[Column]:
        return [one for one in columns_of(self.game).values() if one.required and not self.has(one.name)]


class _Title(NamedTuple):
    keys: tuple[frozenset[str], ...]  # with what is in its brackets, and without
    unit: str
    load: int


@cache  # halves the time to read a large fleet
def columns_of(game: str) -> dict[str, Column]:
    ruleset = ruleset_named(game)
    ship = shape_of(ruleset.ship_model)
    # What the game fills in when it forms a line is not needed in the file.
    filled = ruleset.line_up({"A": [{"name": "A"}], "B": [{"name": "B"}]})["sides"][0]["ships"][0]
    columns = [Column("side", ("side",), Shape({"string"}, "the name of her side"), True)]
    for key, shape in ship.fields.items():
        columns.append(
            Column(key, (key,), shape, key == "name" or (key in ship.required and key not in filled))
        )
        columns += [Column(f"{key}.{part}", (key, part), inner) for part, inner in shape.fields.items()]
    if ship.at("at", 0).is_number:
        columns += [Column(name, ("at", place), ship.at("at", place)) for place, name in enumerate("xy")]
    return {column.name: column for column in columns}


def _key(text: str) -> frozenset[str]:
    words = {_SAME.get(word, word) for word in key_words(text)} - _FILLER
    if words & {"tons", "weight"}:
        words = {word for word in words if not load_rank(word)}
    words -= {"guns"} if "secondary" in words else set()
    return frozenset(words if words == {"side", "armour"} else words - {"armour", "ship"} or words)


@cache  # saves 140 ms a fleet
def _names(game: str) -> dict[frozenset[str], list[tuple[int, Column]]]:
    """The columns that a header may mean, each with how far down its names that one comes."""
    names: dict[frozenset[str], list[tuple[int, Column]]] = {}
    for name, column in columns_of(game).items():
        for rank, other in enumerate([name, *filter(None, _OTHER_NAMES.get(name, "").split(", "))]):
            if column.required or name == "division" or "?" not in other:
                names.setdefault(_key(other), []).append((rank + 10 * ("?" in other), column))
    return names


@lru_cache(maxsize=4096)  # halves the time to search a wide sheet for its header
def _read(title: str) -> _Title:
    """`Belt armour (mm)`, `beltMm` and `Armour, belt, in millimetres` are all belt, in millimetres."""
    text = plain(re.sub(r"(?<=[a-z]{2})(?=[A-Z])|_", " ", title)).replace("'s", "")
    if _NOTES.intersection(key_words(text)):
        return _Title((), "", 0)
    unit = next((UNIT_NAMED[one] for one in reversed(_UNIT.findall(text))), "")
    bare = [_UNIT.sub(" ", one) for one in (text, re.sub(r"[(\[].*", "", text))]
    alone = {"tonnes": "tons", "km/h": "knots"}.get(unit, unit)  # a header that is only a unit
    keys = [_key(text), *(_key(one) or _key(alone) for one in bare)]
    return _Title(tuple(keys), unit, next(filter(None, map(load_rank, key_words(text))), 0))


def _suits(column: Column, title: str, cells: list[str]) -> bool:
    """Whether what is under a header bears it out: `Guns` may be a count or a bore, and `Built` a year."""
    name, measured = column.name, _read(title).unit in ("inches", "millimetres", "centimetres")
    figures = bool(cells) and all(re.fullmatch(r"[\d.,]+( guns)?", cell) for cell in cells)
    bores = (measured and figures) or (bool(cells) and all(map(is_bore, cells)))
    if name.endswith("_guns"):
        return not bores
    if name.endswith("_calibre"):
        return bores or any("calibre" in key for key in _read(title).keys)
    if name in ("turret", "deck") and f"{name}s" in key_words(title):
        return measured or "armour" in key_words(title) or any(map(_UNIT.search, cells))
    if name == "class":
        return not cells or any(keyword_in(cell, name, column.shape.choices) for cell in cells)
    if name in _LOOKS:
        alike = any(re.fullmatch(_LOOKS[name], cell, re.IGNORECASE) for cell in cells)
        return alike or not cells or bool(_read(title).unit)
    signs = {"turrets": r"(?i)\d[FMA]\b", "built": r"^\D+$"}
    if name in signs:
        return not cells or any(re.search(signs[name], cell) for cell in cells)
    counts = name == "guns" or bare_key(title) in ("longguns", "carronades")
    return not (counts and figures)


def _matched(game: str, titles: dict[int, str], below: dict[int, list[str]]) -> Header:
    """Give each field its likeliest column, so that `Ship` or `Name (German)` beside `Name` is passed over."""
    header, claims = Header(game, titles, {}), []
    exact = {bare_key(name): [(-1, column)] for name, column in columns_of(game).items()}
    for place, title in titles.items():
        keys, unit, load = _read(title)
        named = (_names(game).get(key, []) for key in keys)
        for step, found in enumerate([exact.get(bare_key(title), []), *named]):
            for rank, column in found:
                suits = _suits(column, title, below.get(place, []))
                if suits or (rank < 0 and column.name == "class"):
                    whole = "armament" in title.lower()  # which gives way to `Guns`
                    foreign = bool(unit) and unit not in units_of(column.name, column.shape)
                    # `Speed` is her full speed unless another column is, and only then her speed at the start.
                    order = (
                        column.name == "speed",
                        not suits,
                        rank > 9,
                        load,
                        rank,
                        whole,
                        step == 3,
                        foreign,
                    )
                    claims.append(
                        (order, place, column._replace(unit=unit if step > 1 or "%" in title else ""))
                    )
    for _, place, column in sorted(claims, key=lambda claim: claim[:2]):
        if place not in header.columns and not header.has(column.name):
            header.columns[place] = column
    return header


def headers_for(cells: Sequence[object], rows: Sequence[Sequence[object]] = ()) -> list[Header]:
    """A row as each game's header, the likeliest first, by all that it and the rows under it say."""
    titles = {n: " ".join(c.split())[:80] for n, c in enumerate(cells) if isinstance(c, str) and c.strip()}
    below = {
        place: [
            text for row in rows if place < len(row) and (text := str(row[place] or "")[:200].strip(" -–—"))
        ]
        for place in titles
    }
    words = [text.lower() for place in titles for text in (titles[place], *below[place])]
    steam, sail = (sum(bool(sign.search(text)) for text in words) for sign in (_STEAM, _SAIL))

    def likelihood(header: Header) -> tuple[float, int]:
        fields = columns_of(header.game)
        unarmed = _WEIGHTS[0] in fields and not any(map(header.has, ("guns", *_WEIGHTS)))
        era = 3 * ((steam > sail) - (steam < sail)) * ("knots" in fields)
        return len(header.columns) - 1.5 * len(header.missing) - 3 * unarmed + era, -len(fields)

    return sorted((_matched(game, titles, below) for game in GAMES), key=likelihood, reverse=True)


def names_players(title: str) -> bool:
    return bare_key(title) in ("player", "players", "playername")


def judge_header(header: Header, line: Line, faults: Faults) -> None:
    """Tell all that is wrong or doubtful in a header, and how it is read. A misspelt column is then read."""
    columns, wrong = columns_of(header.game), []
    read, passed = [], []
    for place, title in header.titles.items():
        if column := header.columns.get(place):
            units = units_of(str(column.path[0]), column.shape)
            if (
                column.unit
                and not column.name.endswith(("_guns", "tubes"))
                and not factor(column.unit, units)
            ):
                what = f"in {' or '.join(units)}" if units else "with no unit"
                wrong.append(f"expected {key_shown(column.name)} {what}, not {column.unit}")
                header.columns[place] = column._replace(unit="")
            same = bare_key(title) == bare_key(column.name)
            read.append(key_shown(column.name) if same else f"{quote(title)} as {key_shown(column.name)}")
            continue
        if names_players(title):
            read.append(f"{quote(title)} as whom each seat is kept for")
            continue
        passed.append(quote(title))
        _explain_passing(header, title, faults)
        words, key = set(key_words(title)), bare_key(title)
        absent = [
            name
            for name in columns
            if not header.has(name) and name not in ("speed", "speeds", "built", "division", *_LOOKS)
        ]
        twins = (one for n, one in header.columns.items() if bare_key(header.titles[n]) == key)
        if twin := next((one for one in twins if bare_key(one.name) == key), None):
            wrong.append(f"there are two columns for {key_shown(twin.name)}; expected one")
        elif not _read(title).keys or any(one in _names(game) for game in GAMES for one in _read(title).keys):
            if key in ("turrets", "decks") and key[:-1] in absent:
                faults.doubts.append(f"{quote(title)} is passed over. If it is armour, give its unit.")
        elif near := nearest_key(key, (n for n in absent if abs(len(bare_key(n)) - len(key)) < 2), 0.75):
            wrong.append(
                f"there is no column {quote(title)}. Did you mean {key_shown(near)}? "
                "If it holds only notes, add “notes” to its header"
            )
            header.columns[place] = columns[near]
        elif near := next((n for n in absent if len(n) > 3 and _key(n) <= _key(" ".join(words))), None):
            faults.doubts.append(f"{quote(title)} is passed over. Should it be {key_shown(near)}?")
    paths = [column.path for column in header.columns.values()]
    for whole in sorted({path[:1] for path in paths if len(path) > 1}.intersection(paths)):
        parts = (key_shown(column.name) for column in header.columns.values() if column.path[:-1] == whole)
        wrong.append(f"expected {key_shown(whole[0])} or else {listed(parts)}, not both")
    faults.add((), *wrong, line=line)
    faults.note(f"Columns read: {listed(read, most=200)}.")
    if passed:
        faults.note(f"Columns passed over: {listed(passed, most=200)}.")


def _explain_passing(header: Header, title: str, faults: Faults) -> None:
    """Say why a column with a name such as `Radar` is not read, or ask if it is one slip from such a name."""
    columns, key = columns_of(header.game), bare_key(title)
    unread = [name for name in _LOOKS if name in columns and not header.has(name)]
    if key in unread:
        faults.note(f"{quote(title)} is not read, since its cells are not what {key_shown(key)} takes.")
    elif near := nearest_key(key, unread, 0.82):
        faults.doubts.append(f"{quote(title)} is passed over. Should it be {key_shown(near)}?")


def lacking(column: Column) -> str:
    return f"expected a column {key_shown(column.name)}, with {wanted(column.shape)}"
