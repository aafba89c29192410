"""The games that Weather Gage umpires."""

from functools import cache
from importlib import import_module

from rules.core.ruleset import AnyRuleset
from rules.core.tabletop import AnyTabletopUmpire

GAMES = ("yardarm", "degre", "pratt")


@cache
def ruleset_named(name: str) -> AnyRuleset:
    if name not in GAMES:
        raise KeyError(name)
    ruleset: AnyRuleset = import_module(f"rules.{name}").RULESET
    return ruleset


def tabletop_umpire(name: str) -> AnyTabletopUmpire:
    found: AnyTabletopUmpire = import_module(f"rules.{ruleset_named(name).name}.tabletop.umpire").UMPIRE
    return found
