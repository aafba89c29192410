"""From a document, as TOML or JSON gives it, to the scenario of its game."""

from typing import Any

from pydantic import ValidationError

from rules.base.errors import ScenarioError
from rules.base.text import listed
from rules.core.scenario import AS_STORED, Scenario
from rules.registry import GAMES, ruleset_named
from rules.scenario.faults import Faults, key_shown, shown
from rules.scenario.shapes import bare_key, nearest_key, same_key, shape_of
from rules.scenario.shores import judge_coast

FORMAT = 1


def scenario_from(document: dict[str, Any]) -> Scenario:
    """A new scenario from a document, under today's rules and tables. Nothing is mended."""
    faults = Faults()
    return validated(model_for(document, faults), document, faults)


def scenario_as_stored(document: dict[str, Any]) -> Scenario:
    """A game's scenario from its `document()`, under the edition, options and tables that it holds."""
    faults = Faults()
    return validated(model_for(document, faults), document, faults, context=AS_STORED)


def game_in(document: dict[str, Any]) -> str | None:
    given = document.get(same_key("rules", document) or nearest_key("rules", document, 0.75) or "")
    if not isinstance(given, str):
        return None
    by_title = (game for game in GAMES if bare_key(ruleset_named(game).title) == bare_key(given))
    return same_key(given, GAMES) or next(by_title, None)


def model_for(document: dict[str, Any], faults: Faults) -> type[Scenario]:
    version = document.get("format")
    if isinstance(version, int | float) and version >= FORMAT + 1:
        raise ScenarioError(
            f"This scenario's `format` is {shown(version)}, which is newer than the {FORMAT} that this "
            "Weather Gage reads. Update Weather Gage to use it."
        )
    given = document.get("rules")
    if game := given if given in GAMES else game_in(document):
        model: type[Scenario] = ruleset_named(game).scenario_model
        return model
    expected = "expected " + listed((f'"{game}"' for game in GAMES), "or")
    if given is None:
        faults.add(("rules",), f"missing from the top of the file; {expected}")
    else:
        near = nearest_key(given, GAMES) if isinstance(given, str) else None
        faults.add(
            ("rules",),
            f"{expected}, not {shown(given)}" + (f". Did you mean {key_shown(near)}?" if near else ""),
        )
    raise faults.refusal(document)


def validated(
    model: type[Scenario], document: dict[str, Any], faults: Faults, heading: str = "", context: str = ""
) -> Scenario:
    try:
        scenario = model.model_validate(document, context=context)
    except ValidationError as error:
        faults.add_invalid(error, document, shape_of(model))
    else:
        if context != AS_STORED:
            judge_coast(scenario, faults)
        if not faults:
            return scenario
    raise faults.refusal(document, heading)
