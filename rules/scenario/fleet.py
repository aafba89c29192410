"""From a spreadsheet's list of ships to a scenario's document."""

import re
from collections import Counter
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.base.errors import ScenarioError
from rules.base.text import escape_markdown, listed, quote, shorten
from rules.core.entries import MOST_SHIPS
from rules.core.nations import is_navy
from rules.orders.names import name_key
from rules.orders.words import words_of
from rules.registry import ruleset_named
from rules.scenario.armament import Cells, figure_in, keyword_in, sailing_guns
from rules.scenario.armour import armour_in
from rules.scenario.columns import Header, columns_of, judge_header, lacking
from rules.scenario.conform import Conformer
from rules.scenario.faults import TOO_MANY_SHIPS, Faults, Line, key_shown, shown
from rules.scenario.known_ships import BESIDE_A_NAME, figures_of, namesakes
from rules.scenario.numbers import LONGEST_CELL, decimal_marks, without_last_footnotes
from rules.scenario.rows import Unworked
from rules.scenario.shapes import Path, Shape, shape_of
from rules.scenario.ship_list import LISTED, ShipList
from rules.scenario.weapons import weapons_in

_SHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_TUBES = re.compile(r"torpedo tubes|\bTT\b")
_LONGEST_HULL = 13  # yards, over the cube root of her tons
_NO_FIGURES = BESIDE_A_NAME | {"nation"}


class _Entry(NamedTuple):
    """One ship's row."""

    header: Header
    line: Line
    cells: Cells
    asides: dict[str, object]  # what is passed over, by its header


def fleet_document(lists: list[ShipList], faults: Faults) -> dict[str, Any]:
    """The scenario that the lists describe. Its title is made of the sides' names."""
    lists = _by_their_names(lists)
    game = lists[0].header.game
    ruleset, columns = ruleset_named(game), columns_of(game)
    faults.note(f"Read as a fleet for {escape_markdown(ruleset.title)}.")
    shape, entries = shape_of(ruleset.scenario_model), _entries(lists, faults)
    figures = (
        cell for entry in entries for name, cell in entry.cells.items() if columns[name].shape.is_number
    )
    conformer, guessed = Conformer(shape, faults, decimal_marks(figures)), _unstated_units(entries, faults)
    fleets: dict[str, list[dict[str, Any]]] = {}
    for number, (side, fleet) in enumerate(_sides(entries, shape.at("sides"), faults).items()):
        faults.lines["sides", number] = fleet[0].line
        for place, entry in enumerate(fleet):
            path = ("sides", number, "ships", place)
            faults.lines[path] = entry.line
            units = guessed | {one.name: one.unit for one in entry.header.columns.values() if one.unit}
            _unpack(entry, units, faults)
            conformer.units = {(*path, *columns[name].path): unit for name, unit in units.items()}
            fleets.setdefault(side, []).append(conformer.conformed(_ship(entry, path, faults), path))
    document = {"rules": game, "title": shorten(" v ".join(fleets), 100), **ruleset.line_up(fleets)}
    if len(fleets) == 1:  # that has been told, and a stand-in lets the ships be judged all the same
        faults.excuse(("sides", 1))
        document["sides"] = [*document["sides"], {}]
    faults.asides = {str(entry.cells.get("name")): entry.asides for entry in entries}
    return document


def _by_their_names(lists: list[ShipList]) -> list[ShipList]:
    """A list with no figures in it is for the game whose built-in ships it names."""
    first = lists[0]
    if {column.name for column in first.header.columns.values()} - _NO_FIGURES:
        return lists
    names = [_unmarked(found.cells(row).get("name")) for found in lists for row in found.rows]
    games = (header.game for header in (first.header, *first.rivals))
    game = max(games, key=lambda game: sum(bool(namesakes(name, game)) for name in names))
    return [
        found._replace(header=next(one for one in (found.header, *found.rivals) if one.game == game))
        for found in lists
    ]


def _entries(lists: list[ShipList], faults: Faults) -> list[_Entry]:
    entries: list[_Entry] = []
    for found in lists:
        header, first = found.header, len(entries)
        judge_header(header, found.top.line, faults)
        for row, cells in found.ships(faults):
            unread = (place for place in header.titles.keys() - header.columns if place < len(row.cells))
            entries.append(_Entry(header, row.line, cells, {header.titles[n]: row.cells[n] for n in unread}))
            if len(entries) > MOST_SHIPS:
                raise ScenarioError(TOO_MANY_SHIPS)
        own = entries[first:]
        _drop_footnotes(own)
        for entry in own:
            _fill_in(entry, [one.cells.get("name") for one in own], faults)
        named_only = {one.name for one in header.columns.values()} <= _NO_FIGURES and header.has("name")
        for column in (one for one in header.missing if one.name == "side" or not named_only):
            if without := [entry for entry in own if column.name not in entry.cells]:
                faults.add((), lacking(column), line=found.top.line if without == own else without[0].line)
        if named_only and (unknown := [one.cells for one in own if one.cells.keys() <= _NO_FIGURES]):
            names = listed(quote(str(cells.get("name", ""))) for cells in unknown)
            title = ruleset_named(header.game).title
            where = "any game" if len(unknown) == len(own) else title
            raise ScenarioError(
                f"No built-in scenario of {where} has {names}. Give such a ship her figures, in more columns."
            )
        for rival in (one for one in found.rivals if len(one.columns) > len(header.columns) + 1):
            needs = listed(key_shown(one.name) for one in rival.missing) or "the weight of each broadside"
            faults.doubts.append(f"Is this for {ruleset_named(rival.game).title}? That would need {needs}.")
    if not entries:
        if not faults:
            faults.add((), "expected a row for each ship below this header", line=lists[0].top.line)
        raise faults.refusal()
    return entries


def _unmarked(name: object) -> object:
    if not isinstance(name, str):
        return name
    return re.sub(r"(?<=\S) ?\((\d\d?|[a-z]|[Nn]ote \w+)\)$", "", without_last_footnotes(name)).strip()


def _drop_footnotes(entries: list[_Entry]) -> None:
    """Take the marks of footnotes off names, but for a `(1)` that tells a ship from her namesake."""
    ships = Counter(words_of(str(_unmarked(entry.cells.get("name")))) for entry in entries)
    for entry in entries:
        for key in entry.cells.keys() & {"name", "side", "division", "nation"}:
            if isinstance(given := entry.cells[key], str):
                alone = key == "name" and ships[words_of(str(_unmarked(given)))] == 1
                entry.cells[key] = _unmarked(given) if alone else without_last_footnotes(given)


def _fill_in(entry: _Entry, company: list[object], faults: Faults) -> None:
    """Give a ship that is only named her built-in figures, and let her side and her nation stand for each other."""
    header, cells = entry.header, entry.cells
    if "name" in cells and cells.keys() <= _NO_FIGURES:
        hints = [cells.get("side", ""), cells.get("nation", ""), *entry.asides.values()]
        known = figures_of(cells["name"], header.game, hints, company, faults)
        cells |= known | cells
    if "nation" in cells and not header.has("side") and "side" not in cells:
        cells["side"] = cells["nation"]
        faults.note("Each nation is a side.")
    if "nation" in (one.name for one in header.missing) and is_navy(str(cells.get("side"))):
        cells.setdefault("nation", cells["side"])
        faults.note("Each side's name is its ships' nation.")


def _unstated_units(entries: list[_Entry], faults: Faults) -> dict[str, str]:
    """The units of bare figures that cannot be in their fields' own."""

    def figure(entry: _Entry, name: str) -> float:
        text = re.sub(r"(?<=\d)[, ](?=\d{3})" if name == "tons" else "^$", "", str(entry.cells.get(name)))
        found = re.match(r"\d{1,9}" if name == "tons" else r"\d{1,4}(?=([.,]\d*)?$)", text)
        return float(found[0]) if found else 0

    stated = {one.name for entry in entries for one in entry.header.columns.values() if one.unit}
    units: dict[str, str] = {}
    for names, most in ((("belt", "deck", "turret"), 40), (("main_calibre", "secondary_calibre"), 24)):
        bare = [name for name in names if name not in stated and any(figure(one, name) for one in entries)]
        largest = max((figure(entry, name) for entry in entries for name in bare), default=0)
        if most < largest < 700:
            unit = "centimetres" if most == 24 and largest < 47 else "millimetres"
            units |= dict.fromkeys(bare, unit)
            faults.doubts.append(
                f"{listed(map(key_shown, bare))}: {largest:g} cannot be inches, so all are read as {unit}."
            )
    hulls = [(figure(entry, "length"), figure(entry, "tons") ** (1 / 3)) for entry in entries]
    in_feet = [length > _LONGEST_HULL * size > 0 for length, size in hulls if length]
    if in_feet and all(in_feet) and "length" not in stated:
        units |= dict.fromkeys(("length", "beam"), "feet")
        faults.note("Lengths and beams are read as feet, which alone fits the tonnage.")
    return units


def _unpack(entry: _Entry, units: dict[str, str], faults: Faults) -> None:
    """Put the fields that share a cell in their own places. A field's own cell comes first."""
    cells, doubts, columns = entry.cells, [], columns_of(entry.header.game)
    cells |= {name: figure_in(name, cell) for name, cell in cells.items() if isinstance(cell, str)}
    for name in [name for name in LISTED if isinstance(cells.get(name), str)]:
        if len(str(cells[name])) >= LONGEST_CELL - 1:
            doubts.append(f"only the first {LONGEST_CELL:,} characters under {key_shown(name)} are read")
        if name != "guns":
            doubts += _spread(cells, name, units, faults)
    if "tubes" in columns and "tubes" not in cells:
        titles = (title for title, cell in entry.asides.items() if _TUBES.search(str(cell)[:LONGEST_CELL]))
        doubts += [f"{quote(title)} is passed over, so she has no `tubes`" for title in titles]
    if "guns" in columns:
        doubts.append(_arm(cells, faults))
    for key in cells.keys() & {"class", "rig"}:
        given = cells[key]
        if (word := keyword_in(given, key, columns[key].shape.choices)) and _is_unknown(entry, key):
            cells[key] = word
            faults.note(f"{quote(str(given))} is read as {key_shown(word)}.")
    name = escape_markdown(shorten(str(cells.get("name")), 40))
    faults.doubts += [f"{name}: {doubt}." for doubt in doubts if doubt]


def _spread(cells: Cells, name: str, units: dict[str, str], faults: Faults) -> list[str]:
    """Replace a list of weapons or of armour with the fields in it, and give any doubts."""
    if name == "belt":
        unit = units.get(name, "")
        found, doubt = armour_in(cells[name], unit)
        doubts = [doubt]
    else:
        weapons = weapons_in(cells, name, units.pop(name, ""))
        found, doubts, unit = weapons.fields, weapons.doubts, ""
        if weapons.passed_over:
            ship = escape_markdown(shorten(str(cells.get("name")), 40))
            faults.note(f"{ship}: the game has no use for {listed(map(quote, weapons.passed_over), most=6)}.")
    if found:
        if found.keys() != {name}:
            faults.note(f"From one cell: {listed(map(key_shown, sorted(found)))}.")
        del cells[name]
    for key, figure in found.items():
        if key not in cells:
            cells[key], units[key] = figure, unit
        elif isinstance(figure, int) and str(cells[key]).isdecimal() and str(cells[key]) != str(figure):
            doubts.append(f"{key_shown(key)} is given as {cells[key]} and as {figure}; the first is read")
    return doubts


def _is_unknown(entry: _Entry, key: str) -> bool:
    try:
        ruleset_named(entry.header.game).ship_model.model_validate({key: entry.cells[key]})
    except ValidationError as error:
        return any(detail["loc"] == (key,) for detail in error.errors())
    return False


def _arm(cells: Cells, faults: Faults) -> str:
    """Arm a sailing ship from a list of her guns, and give any doubt."""
    pounds, doubt = sailing_guns(cells.get("guns", ""))
    single = cells.keys() & {"broadside_lb", "fire_factor"}
    if pounds and single:
        cells["guns"] = "long" if max(pounds, key=pounds.__getitem__) == "long_lb" else "carronades"
    elif cells.keys() & {"long_lb", "carronade_lb", "long_factor", "carronade_factor"}:
        if not re.fullmatch("(?i)long|carronades", str(cells.get("guns"))):
            cells.pop("guns", None)
        return ""
    elif pounds:
        del cells["guns"]
        cells |= pounds
        faults.note("A broadside is half the weight of the guns listed.")
    elif single and "guns" not in cells:
        cells["guns"] = "long"
        return "nothing says whether her `guns` are `long` or `carronades`, so they are taken as long"
    return doubt


def _sides(entries: list[_Entry], expected: Shape, faults: Faults) -> dict[str, list[_Entry]]:
    names: dict[str, str] = {}  # "red" and "Red" are one side, under the first spelling
    sides: dict[str, list[_Entry]] = {}
    strays = []
    for entry in entries:
        given = entry.cells.get("side")
        if isinstance(given, str | int | float) and not _SHEET_ERROR.fullmatch(str(given)):
            name = given if isinstance(given, str) else shown(given)
            sides.setdefault(names.setdefault(name_key(words_of(name)), name), []).append(entry)
        else:
            strays.append(entry)
    for entry in strays:
        if entry.header.has("side"):
            faults.add((), "expected the name of the ship's side under `side`", line=entry.line)
    if len(sides) > (expected.most or len(sides)) or (len(sides) < expected.fewest and not faults):
        found = listed(map(quote, sides), most=8)
        faults.add((), f"expected {expected.fewest} to {expected.most} sides under `side`, but found {found}")
        if len(sides) > expected.fewest:
            raise faults.refusal()
    if strays:  # lent to a side, so that the rest of their rows are still judged
        sides.setdefault(next(iter(sides), "Unnamed"), []).extend(strays)
    return sides


def _ship(entry: _Entry, path: Path, faults: Faults) -> dict[str, Any]:
    ship: dict[str, Any] = {}
    for column in entry.header.missing:
        faults.excuse((*path, *column.path))
    for name, cell in entry.cells.items():
        column = columns_of(entry.header.game)[name]
        key, *part = column.path
        if name == "side" or (column.shape.is_number and str(cell).lower() == "none"):
            continue
        if isinstance(cell, Unworked):
            advice = "a formula with no saved result; open the file in a spreadsheet and save it again"
            faults.add((*path, *column.path), advice)
        elif isinstance(cell, str) and _SHEET_ERROR.fullmatch(cell):
            faults.add((*path, *column.path), f"expected a value, not the spreadsheet's error {quote(cell)}")
        if not part:
            ship[str(key)] = cell
        elif isinstance(parts := ship.setdefault(str(key), {}), dict):
            parts[part[0]] = cell
    if isinstance(at := ship.get("at"), dict):
        if len(at) == 1:
            faults.add((*path, "at"), "expected both `x` and `y`, or neither")
        ship["at"] = [at.get(0), at.get(1)]
    return ship
