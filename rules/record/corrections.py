"""Check and make a referee's correction without telling him what the channel does not know (C11)."""

from collections.abc import Mapping
from typing import Any

from rules.base.errors import Refusal
from rules.core.fate import UNBEATEN
from rules.play.battle import Battle


def is_secret(battle: Battle, details: Mapping[str, Any]) -> bool:
    """Tell whether a correction's value is for its ship's side alone."""
    return battle.scenario.visibility is not None and bool(details["ship"])


def check_correction(battle: Battle, details: Mapping[str, Any]) -> None:
    """Refuse a correction that cannot be made. A secret one is tried among the ships that the channel sees."""
    if is_secret(battle, details):
        view, name = battle.view(), details["ship"]
        seen = view.fighting.keys() if name in view.fighting else {name}
        fates = {one: "fighting" if one in seen else "expected" for one in view.known}
        if view.known[name].fate not in UNBEATEN:
            fates[name] = view.known[name].fate
        ships = tuple(ship.model_copy(update={"fate": fates[ship.name]}) for ship in battle.state.ships)
        battle = Battle(battle.scenario, battle.state.model_copy(update={"ships": ships}))
    battle.after_act("adjust", details)


def corrected(battle: Battle, details: Mapping[str, Any]) -> tuple[Battle, bool]:
    """Give the battle after a correction, and whether it was made. What only the truth forbids is left undone."""
    try:
        return battle.after_act("adjust", details) or battle, True
    except Refusal:
        if not is_secret(battle, details):
            raise
    check_correction(battle, details)
    return battle, False
