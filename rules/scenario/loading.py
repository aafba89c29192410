"""From a file's bytes to a scenario."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rules.base.errors import ScenarioError
from rules.base.text import escape_markdown, listed, quote, shorten, tidy
from rules.core.entries import LONGEST_NAME, MOST_SHIPS
from rules.core.scenario import Scenario, house_tables
from rules.orders.names import name_key
from rules.orders.words import words_of
from rules.registry import ruleset_named
from rules.scenario.columns import names_players
from rules.scenario.conform import Conformer
from rules.scenario.decoding import KINDS, encoding_of, is_unicode, text_of
from rules.scenario.documents import game_in, model_for, scenario_from, validated
from rules.scenario.doubts import doubts_about
from rules.scenario.faults import TOO_MANY_SHIPS, Faults, key_shown, shown
from rules.scenario.fleet import fleet_document
from rules.scenario.known_ships import BESIDE_A_NAME, figures_of
from rules.scenario.shapes import Path, bare_key, nearest_key, shape_of
from rules.scenario.ship_list import ShipList, lists_in_sheets, lists_in_text
from rules.scenario.toml_file import looks_like_toml, read_toml

__all__ = ["LARGEST_FILE", "Reading", "load_scenario", "read_scenario", "scenario_from"]

LARGEST_FILE = 1_000_000


class Reading(NamedTuple):
    """A file's scenario, with lines of Markdown on how it was read and on what to ask before it is played."""

    scenario: Scenario
    notes: Sequence[str] = ()
    doubts: Sequence[str] = ()
    players: Mapping[str, str] = {}  # by ship, from a fleet's `Player` column
    encoding_note: str = ""  # among the notes too: how a file that is not Unicode was read


def read_scenario(content: bytes, filename: str) -> Reading:
    """A scenario in TOML, or a fleet as a spreadsheet. Raises `ScenarioError` with every fault."""
    faults = Faults()
    scenario = _loaded(content, filename, faults)
    if not scenario.visibility and any(dict(ship).get("radar") for ship in scenario.entry_of.values()):
        faults.note("`radar` counts only if this is played at night or in fog.")
    players = {
        ship: shorten(tidy(cell if isinstance(cell, str) else shown(cell)), LONGEST_NAME)
        for ship in scenario.side_of
        for title, cell in faults.asides.get(ship, {}).items()
        if names_players(title) and cell is not None
    }
    return Reading(
        scenario, faults.notes, [*faults.doubts, *doubts_about(scenario)], players, faults.encoding_note
    )


def load_scenario(content: bytes, filename: str) -> Scenario:
    """As `read_scenario`, for a file that needs no questions asked."""
    return _loaded(content, filename, Faults())


def _loaded(content: bytes, filename: str, faults: Faults) -> Scenario:
    if len(content) > LARGEST_FILE:
        raise ScenarioError(f"This file is larger than {LARGEST_FILE // 10**6} MB, which is the limit.")
    # The content counts for more than the name, which a phone or a mail program may have changed.
    if content.startswith(b"PK\x03\x04"):
        from rules.scenario.workbook import read_workbook  # slow to import

        return _from_fleet(lists_in_sheets(read_workbook(content)), faults)
    encoding = encoding_of(content)
    text = text_of(content, encoding)
    if text.lstrip().startswith("{") and '"coordinates"' in text:
        raise ScenarioError("This file is a map. `weathergage coast FILE` turns it into a scenario's land.")
    if looks_like_toml(text) or filename.lower().endswith(".toml"):
        scenario = _from_toml(text, faults)
    else:
        scenario = _from_fleet(lists_in_text(text), faults)
    if not (is_unicode(encoding) or text.isascii()):
        faults.encoding_note = _encoding_note(encoding, scenario)
        faults.notes.insert(0, faults.encoding_note)
    return scenario


def _encoding_note(encoding: str, scenario: Scenario) -> str:
    """Say which encoding was guessed, with the names that show whether the guess was right."""
    names = sorted([*scenario.side_of, *scenario.side_names], key=str.isascii)
    return (
        f"This file is not Unicode. It is read as {escape_markdown(encoding)}, which gives the names "
        f"{listed(map(quote, names), most=8)}. If any letters are wrong, save it again as UTF-8."
    )


def _from_toml(text: str, faults: Faults) -> Scenario:
    document = read_toml(text, faults)
    model = model_for(document, faults)
    if sum(len(path) == 4 for path, _ in _named(document)) > MOST_SHIPS:
        raise ScenarioError(TOO_MANY_SHIPS)
    _fill_in_named(document, faults)
    document = Conformer(shape_of(model), faults, set()).conformed(document)
    document["rules"] = game_in(document)
    _find_namesakes(document, faults)
    scenario = validated(model, document, faults)
    _find_misspelt_entries(scenario, faults)
    if faults:
        raise faults.refusal()
    return scenario


def _fill_in_named(document: dict[str, Any], faults: Faults) -> None:
    """Give each ship that is only named her built-in figures, and a place in line if she has none."""
    game, sides = game_in(document) or "", document.get("sides")
    paths = {path: name for path, name in _named(document) if len(path) == 4}
    for (_, number, _, place), name in paths.items():
        side = document["sides"][number]
        ship = side["ships"][place]
        if ship.keys() <= BESIDE_A_NAME | {"from"} and isinstance(sides, list) and len(sides) <= 6:
            hints = side.get("name"), ship.get("from")
            if known := figures_of(name, game, hints, paths.values(), faults):
                fleets: dict[str, Any] = {
                    str(n): [{}] * sum(path[1] == n for path in paths) for n in range(len(sides))
                }
                berths = ruleset_named(game).line_up(fleets)["sides"][number]["ships"]
                ship.pop("from", None)
                ship |= known | berths[min(int(place), len(berths) - 1)] | ship


def _from_fleet(lists: list[ShipList], faults: Faults) -> Scenario:
    if not lists:
        raise ScenarioError(
            f"Expected {KINDS}. A fleet needs a header row with `side`, `name` and the ships' other fields, "
            "and this file has none."
        )
    document = fleet_document(lists, faults)
    ruleset = ruleset_named(document["rules"])
    _find_namesakes(document, faults)
    return validated(
        ruleset.scenario_model, document, faults, f"In this fleet for {escape_markdown(ruleset.title)}:"
    )


def _named(document: dict[str, Any]) -> Iterator[tuple[Path, object]]:
    """The name of each side and ship, in a document that may be of any shape."""

    def entries(table: dict[str, Any], key: str) -> list[tuple[int, dict[str, Any]]]:
        found = table.get(key)
        return (
            [one for one in enumerate(found) if isinstance(one[1], dict)] if isinstance(found, list) else []
        )

    for number, side in entries(document, "sides"):
        yield ("sides", number), side.get("name")
        for place, ship in entries(side, "ships"):
            yield ("sides", number, "ships", place), ship.get("name")


def _find_namesakes(document: dict[str, Any], faults: Faults) -> None:
    """The model finds them too, but only one, with no line, and only once all else is right."""
    first: dict[tuple[str, str], Path] = {}
    for path, name in _named(document):
        if isinstance(name, str) and len(name) <= LONGEST_NAME and (words := words_of(name)):
            what = "ship" if len(path) == 4 else "side"
            if (earlier := first.setdefault((what, name_key(words)), path)) != path:
                faults.excuse(())
                line = faults.line_of((*earlier, "name"))
                where = f" on {'row' if line.sheet else 'line'} {line.number}" if line else ""
                faults.add(
                    (*path, "name"), f"two {what}s have this name; expected it to differ from the one{where}"
                )


def _find_misspelt_entries(scenario: Scenario, faults: Faults) -> None:
    """Some tables take any key, such as a nation. One near a house key that fits no ship is a slip."""
    used = {str(value) for side in scenario.sides for ship in side.ships for _, value in ship}
    tables = shape_of(type(scenario)).at("tables")
    for name, table in scenario.tables.model_dump().items():
        house = house_tables(scenario.rules).get(name)
        if isinstance(house, dict) and tables.at(name).entry:
            for key in table.keys() - house.keys() - used:
                jumbled = (known for known in house if sorted(bare_key(known)) == sorted(bare_key(key)))
                if near := nearest_key(key, house, 0.8) or next(jumbled, None):
                    faults.add(
                        ("tables", name, key), f"no ship comes under this. Did you mean {key_shown(near)}?"
                    )
