"""Tell an upload from a built-in scenario, describe it to players, and keep its secrets for its uploader."""

from bot.umpire.model.messages import mention
from rules.base.errors import Refusal
from rules.base.text import code, listed
from rules.core.scenario import Scenario
from rules.record.model import has_secrets
from rules.scenario.catalogue import built_in, built_in_names
from rules.scenario.writing import own_document
from storage.uploads import Origin

PRIVATE = (
    "That scenario has secrets, so only whoever uploaded it may open it. "
    "He can let everyone do so with `/game scenarios share:`."
)


def _built_in_namesake(scenario: Scenario) -> Scenario | None:
    title = scenario.title.casefold()
    return next((one for one in map(built_in, built_in_names()) if one.title.casefold() == title), None)


def _is_upload(scenario: Scenario, origin: Origin | None) -> bool:
    """Say whether a scenario is a member's own. An exact copy of a built-in one is not.

    Earlier releases noted no origins, so a scenario without one goes by its title.
    """
    namesake = _built_in_namesake(scenario)
    if namesake is None or namesake.rules != scenario.rules:
        return True
    if scenario.visibility and scenario.visibility != namesake.visibility:
        namesake = namesake.with_visibility(scenario.visibility.kind)
    return origin is not None and namesake.with_options(", ".join(scenario.options) or "none") != scenario


def is_withheld(scenario: Scenario, origin: Origin | None, user_id: int | None) -> bool:
    """Say whether a scenario has secrets that this user may see only from a seat, and only for that side."""
    if origin and (origin.shared or user_id in origin.uploaders):
        return False
    return has_secrets(scenario.document()) and _is_upload(scenario, origin)


def must_be_free_to_open(scenario: Scenario, origin: Origin | None, user_id: int) -> None:
    """Refuse to open another's secrets anew, since whoever opens a game can take any side of it."""
    if is_withheld(scenario, origin, user_id):
        raise Refusal(PRIVATE)


def upload_notice(scenario: Scenario, origin: Origin | None) -> str:
    """Describe an upload in one line. A built-in scenario needs none, and gets ""."""
    if not _is_upload(scenario, origin):
        return ""
    whose = f" by {listed(map(mention, origin.uploaders), most=3)}" if origin and origin.uploaders else ""
    namesake = _built_in_namesake(scenario)
    sentences = [f"📎 **An upload**{whose}{', not the built-in scenario of this title' if namesake else ''}."]
    if tables := own_document(scenario).get("tables"):
        sentences.append(f"It changes these tables: {listed(map(code, tables), most=len(tables))}.")
    else:
        sentences.append("It changes no table.")
    if settings := _settings(scenario, namesake):
        sentences.append(f"It sets {listed(map(code, settings), most=len(settings))}.")
    if has_secrets(scenario.document()):
        sentences.append("Its uploader knows every side's secrets.")
    return " ".join(sentences)


def _settings(scenario: Scenario, namesake: Scenario | None) -> list[str]:
    """List the single values that alter the rules, such as `scatter`, where they are not what a player expects."""
    settings = [] if scenario.edition == scenario.latest_edition else [f"edition = {scenario.edition}"]
    for name, field in type(scenario).model_fields.items():
        value = getattr(scenario, name)
        if name in Scenario.model_fields or not isinstance(value, int | float | str):
            continue
        if value != field.default or value != getattr(namesake, name, value):
            settings.append(f"{name} = {value:g}" if isinstance(value, float) else f"{name} = {value}")
    return settings
