"""From a scenario back to what its author would write: only what differs from the defaults."""

from typing import Any

import tomlkit

from rules.core.scenario import Scenario, house_tables


def own_document(scenario: Scenario) -> dict[str, Any]:
    """The scenario without its edition or the house's tables, so that it can start under later ones."""
    given = scenario.model_dump(mode="json", exclude_defaults=True, exclude={"edition", "tables"})
    house = type(scenario.tables).model_validate(house_tables(scenario.rules))
    tables = _changed(*(one.model_dump(mode="json", exclude_none=True) for one in (scenario.tables, house)))
    return {"format": scenario.format} | given | ({"tables": tables} if tables else {})


def _changed(own: dict[str, Any], house: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _changed(value, house[key]) if isinstance(value, dict) and key in house else value
        for key, value in own.items()
        if value != house.get(key)
    }


def as_toml(scenario: Scenario) -> str:
    earlier = {} if scenario.edition == scenario.latest_edition else {"edition": scenario.edition}
    return toml_of(own_document(scenario) | earlier)


def toml_of(document: dict[str, Any]) -> str:
    return tomlkit.dumps(_as_written(document))


def _as_written(value: Any) -> Any:
    """Leave out each None, which TOML lacks, and write 6000.0 as 6000."""
    if isinstance(value, dict):
        return {key: _as_written(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_as_written(inner) for inner in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
