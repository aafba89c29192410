"""The fleets that a finished battle leaves for the next, as a workbook and as a scenario (C15)."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from rules.base.text import shorten
from rules.core.fate import UNBEATEN
from rules.core.scenario import Scenario
from rules.core.victory import Standing, shares_lost
from rules.registry import ruleset_named
from rules.scenario.writing import own_document

REPAIRED = 0.5  # of a ship's damage
_OF_ONE_BATTLE = {"at", "heading", "speed", "arrives", "anchored", "springs", "damage"}
_SEQUEL = ", continued"

Fleets = dict[str, list[dict[str, Any]]]


def survivors(scenario: Scenario, ships: Sequence[Standing]) -> Fleets:
    """List each side's ships for the next battle, with its prizes last. Batteries stay behind."""
    lost, standing = shares_lost(ships), {ship.name: ship for ship in ships}
    holders = sorted({s.side for s in ships if s.fate in UNBEATEN}, key=lambda side: (lost[side], side))
    fleets: Fleets = {side: [] for side in scenario.side_names}
    prizes: Fleets = {side: [] for side in scenario.side_names}
    for name, entry in scenario.entry_of.items():
        ship = standing[name]
        if entry.shore or ship.fate == "sunk" or (ship.fate == "struck" and not holders):
            continue
        row = entry.model_dump(mode="json", exclude_defaults=True, exclude=_OF_ONE_BATTLE)
        if damage := round(ship.loss * (1 - REPAIRED), 2):
            row["damage"] = damage
        # With no enemy left on the sea, a ship that has struck is retaken.
        captor = next((side for side in holders if side != ship.side), None)
        if ship.fate == "struck" and captor:
            prizes[captor].append(_as_prize(row, dict(scenario.entry_of[scenario.ships_of(captor)[0]])))
        else:
            fleets[ship.side].append(row)
    return {side: fleet for side, own in fleets.items() if (fleet := own + prizes[side])}


def _as_prize(row: dict[str, Any], flagship: dict[str, Any]) -> dict[str, Any]:
    """Give her a crew of her captor's navy. Her hull is still her builder's."""
    prize = {key: value for key, value in row.items() if key not in ("division", "gunnery")}
    if "nation" in row:
        prize |= {"nation": flagship["nation"], "built": row.get("built", row["nation"])}
    return prize


def sequel(scenario: Scenario, fleets: Fleets) -> dict[str, Any]:
    """Line the fleets up on an open sea, under the same options and tables. Nothing else comes across."""
    own = own_document(scenario)
    rules = {key: own[key] for key in ("format", "rules", "options", "plot", "tables") if key in own}
    title = shorten(scenario.title.removesuffix(_SEQUEL), 100 - len(_SEQUEL)) + _SEQUEL
    return rules | {"title": title} | ruleset_named(scenario.rules).line_up(fleets)


def as_workbook(fleets: Fleets) -> bytes:
    """Write a row for each ship. A workbook can mark a name such as `007` or `=Hope` as text, and CSV cannot."""
    from openpyxl import Workbook  # slow to import

    rows = [{"side": side} | ship for side, fleet in fleets.items() for ship in fleet]
    keys = list(dict.fromkeys(["side", "name", "damage", *(key for row in rows for key in row)]))
    book, file = Workbook(), BytesIO()
    sheet = book.worksheets[0]
    for number, row in enumerate([{key: key for key in keys}, *rows], 1):
        for column, key in enumerate(keys, 1):
            value = row.get(key)
            cell = sheet.cell(
                number, column, ", ".join(map(str, value)) if isinstance(value, list) else value
            )
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
            elif key == "damage":
                cell.number_format = "0%"
            sheet.column_dimensions[cell.column_letter].width = 20 if column <= 2 else len(key) + 8
    book.save(file)
    return file.getvalue()
