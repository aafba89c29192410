"""The ships of the built-in scenarios, which a club may list by name alone."""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from rules.base.text import code, escape_markdown, listed
from rules.core.nations import nation_code
from rules.orders.words import words_of
from rules.scenario.catalogue import built_in, built_in_names
from rules.scenario.faults import Faults

PLACING_KEYS = {"side", "name", "division", "at", "x", "y", "heading", "speed"}
PLACING_KEYS |= {"arrives", "damage", "anchored", "springs"}
BESIDE_A_NAME = PLACING_KEYS | {"radar", "draught"}  # what she may be given, and still have her own figures
_PREFIXES = {"hms", "hmas", "hmnzs", "uss", "sms", "kms", "dkm", "ss", "the"}


class Known(NamedTuple):
    game: str
    scenario: str
    side: str
    fields: dict[str, Any]


def _key(name: object) -> str:
    words = words_of(str(name)[:100])
    return "".join(words[1:] if len(words) > 1 and words[0] in _PREFIXES else words)


@cache  # takes 2 ms to build, and is asked for each pair of ships in a list
def _all() -> dict[str, list[Known]]:
    ships: dict[str, list[Known]] = {}
    for name in built_in_names():
        for side in built_in(name).sides:
            for ship in side.ships:
                fields = ship.model_dump(mode="json", exclude_defaults=True, exclude=PLACING_KEYS)
                for key in {_key(ship.name), _key(ship.name.removeprefix("Admiral "))}:
                    ships.setdefault(key, []).append(Known(built_in(name).rules, name, side.name, fields))
    return ships


def namesakes(name: object, game: str) -> list[Known]:
    return [one for one in _all().get(_key(name), ()) if one.game == game]


def figures_of(
    name: object, game: str, hints: Collection[object], company: Collection[object], faults: Faults
) -> dict[str, Any]:
    """A listed ship's figures, or none. Of namesakes, she is the one that her row and her company point to."""
    told = {nation_code(key[:30]) for hint in hints if (key := _key(hint))}
    fellows = [one.scenario for other in company for one in namesakes(other, game)]

    def fit(one: Known) -> tuple[bool, bool, int]:
        flags = {nation_code(one.side), one.fields.get("nation")}
        return nation_code(_key(one.scenario)[:30]) in told, bool(flags & told), fellows.count(one.scenario)

    found = sorted(namesakes(name, game), key=fit, reverse=True)
    if not found:
        return {}
    best, shown = found[0], escape_markdown(str(name))
    faults.note(f"{shown} has her figures from {code(best.scenario)}.")
    if others := [one for one in found if fit(one) == fit(best) and one.fields != best.fields]:
        faults.doubts.append(
            f"{shown} is taken from {code(best.scenario)}, but differs in "
            f"{listed(code(one.scenario) for one in others)}. To choose, put that name under `from`."
        )
    return best.fields
