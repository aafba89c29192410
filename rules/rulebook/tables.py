"""Set out a house table in rows and columns, and word it for a phone with what a scenario has changed."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from rules.base.package_data import packaged_toml
from rules.base.text import escape_markdown
from rules.core.scenario import Scenario, house_tables
from rules.registry import ruleset_named


class Grid(NamedTuple):
    """A part of a table: each row's figures by their keys. Figures that stand alone are one row with no name."""

    by: str
    rows: dict[str, dict[str, Any]]
    of_lists: bool = False  # each key holds a list, with a figure for each row


@cache
def _house_values(game: str) -> dict[str, Any]:
    """The house tables as a scenario holds them, so that the two can be compared."""
    tables: Any = ruleset_named(game).scenario_model.model_fields["tables"].annotation
    values: dict[str, Any] = tables.model_validate(house_tables(game)).model_dump(
        mode="json", exclude_none=True
    )
    return values


def _captions(game: str, key: str) -> dict[str, Any]:
    every = packaged_toml("rulebook", "captions.toml")
    captions: dict[str, Any] = every.get(game, {}).get(key) or every["all"].get(key, {})
    return captions


def grids(game: str, key: str, scenario: Scenario | None = None) -> list[Grid]:
    """One table's parts, as the house or the scenario has them."""
    tables = scenario.tables.model_dump(mode="json", exclude_none=True) if scenario else _house_values(game)
    table, captions = tables.get(key, {}), _captions(game, key)
    parts = table if isinstance(table, dict) else {key: table}
    named = {name: part for name, part in parts.items() if isinstance(part, dict)}
    lists = {name: part for name, part in parts.items() if name in captions.get("lists", ())}
    alone = {name: part for name, part in parts.items() if name not in named and name not in lists}
    listed: dict[str, dict[str, Any]] = {}
    labels = dict(enumerate(captions.get("rows", ()), 1))
    for name, figures in lists.items():
        for number, one in enumerate(figures, 1):
            listed.setdefault(labels.get(number, str(number)), {})[name] = one
    found = (
        Grid(captions.get("by", ""), named),
        Grid(captions.get("lists_by", ""), listed, of_lists=True),
        Grid("", {"": alone} if alone else {}),
    )
    return [grid for grid in found if grid.rows]


def table_lines(game: str, key: str, scenario: Scenario | None = None) -> Iterator[str]:
    """One table as short lines, since Discord has no tables, with whatever the scenario has overridden marked."""
    house = {row: figures for grid in grids(game, key) for row, figures in grid.rows.items()}
    captions = _captions(game, key)
    for grid in grids(game, key, scenario):
        if grid.by:
            yield f"{grid.by}:"
        for row, figures in grid.rows.items():
            known = house.get(row, {})
            said = [
                captions.get(name, _words(name) + " {}").format(_marked(value, known.get(name)))
                for name, value in figures.items()
                if value or value != known.get(name) or not row or grid.of_lists  # a row's noughts go unsaid
            ]
            yield from [f"- **{_words(row)}**: {', '.join(said)}"] if row else (f"- {one}" for one in said)
        if grid.by:
            yield ""


def _words(key: str) -> str:
    return escape_markdown(key.replace("_", " ")).replace("{", "").replace("}", "")


def _marked(value: Any, house: Any) -> str:
    if value == house:
        return figure(value)
    return f"**{figure(value)}** (this scenario{'' if house is None else f'; house {figure(house)}'})"


def figure(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(figure, value))
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.10g}" if isinstance(value, int | float) else escape_markdown(str(value))
