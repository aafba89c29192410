"""Running on (C16): which orders last, and when a captain would want the helm back."""

from collections.abc import Iterator

from rules.base.model import Model
from rules.base.text import escape_markdown
from rules.core.knowledge import named_in
from rules.core.ruleset import PLACING
from rules.core.story import ships_do
from rules.core.view import AnyView
from rules.orders.order import Order
from rules.play.battle import Battle
from rules.sea.edge import TURNS_TO_WITHDRAW

HURT = 0.1  # of a side's strength, lost since the run began
_LAST_TURNS = 2  # that are left to a ship that is running away, when her captain is asked (C7)
_SHOTS = ("broadside", "dim shot", "cannonade", "shoot", "shelled")


def lasts(order: Order) -> bool:
    """Tell whether an order is one of intent, and so holds through a run."""
    return order.steers or (order.kind == "helm" and bool(named_in(order)))


def losses_since(start: Battle, now: Battle, side: str | None) -> dict[str, float]:
    """Give the share of its strength that each side is known to have lost between two positions."""
    before, after = (
        {ship.name: ship for ship in one.ruleset.known_standings(one.view(side))} for one in (start, now)
    )
    lost = {}
    for flag in now.scenario.side_names:
        ships = [(before[n], after[n]) for n in now.scenario.ships_of(flag) if n in before and n in after]
        seen = [(was, ship) for was, ship in ships if "unseen" not in (was.fate, ship.fate)]
        if harm := sum(ship.strength * (ship.loss - was.loss) for was, ship in seen):
            lost[flag] = round(harm / sum(ship.strength for _, ship in ships), 6)
    return lost


def alarm(start: Battle, before: Battle, after: Battle, side: str | None) -> str:
    """Say why a run that began at `start` must stop after this move, or give "".

    It goes by what the side knows and by nothing else, so the side may be told.
    """
    if before.state.turn == PLACING:
        return "the fleets are placed"
    was, view = before.view(side), after.view(side)
    if reasons := [*_ships(was, view), *filter(None, (_reason_in(event, view) for event in view.events))]:
        return reasons[0]
    if _has_fire(view) and not _has_fire(was) and _is_unhurt(before, side):
        return "the first shot is fired"
    hurt = (flag for flag, share in losses_since(start, after, side).items() if share >= HURT)
    return next((f"{escape_markdown(flag)} has lost another tenth" for flag in hurt), "")


def nearly_withdrawn(view: AnyView) -> list[str]:
    """Name the side's ships that have headed away for so long that they will soon have withdrawn (C7)."""
    away = {name: getattr(s, "turns_away", 0) or getattr(s, "running", 0) for name, s in view.own.items()}
    return [name for name, turns in away.items() if turns >= TURNS_TO_WITHDRAW - _LAST_TURNS]


def _has_fire(view: AnyView) -> bool:
    return bool(view.gunfire) or any(event.kind in _SHOTS for event in view.events)


def _is_unhurt(battle: Battle, side: str | None) -> bool:
    entries = battle.scenario.entry_of
    ships = battle.ruleset.known_standings(battle.view(side))
    return not any(ship.loss and not entries[ship.name].damage for ship in ships)


def _ships(was: AnyView, view: AnyView) -> Iterator[str]:
    """Tell of ships that come or go."""
    if gone := [
        n for n in was.fighting if n in view.known and view.known[n].fate not in ("fighting", "unseen")
    ]:
        yield f"{ships_do(gone, 'leave')} the fight"
    held, holds = ({one.label for one in each.sighted if one.held} for each in (was, view))
    if holds != held:
        yield "a ship is sighted" if holds - held else "a ship is lost from sight"
    if come := [name for name in view.fighting if name in was.known and was.known[name].fate == "expected"]:
        yield ships_do(come, "arrive")
    if going := nearly_withdrawn(view):
        yield f"{ships_do(going, 'draw')} near to withdrawing"


def _reason_in(event: Model, view: AnyView) -> str:
    """Say why an event of any game stops a run, or give "". Stored records fix these kinds and fields."""
    match vars(event):
        case {"checks": [_, *_]}:
            return "a surrender check"
        case {"criticals": rolls}:
            hits = (view.scenario.tables.criticals[str(sum(roll))] for roll in rolls)
            return "a critical hit" if any(hit.speed or hit.helm for hit in hits) else ""
        case {"kind": "torpedo hit" | "magazine"} | {"masts": 1 | 2 | 3}:
            return "a critical hit"
        case {"kind": "grapple", "holds": True} | {"kind": "cut", "parts": True}:
            return "a grapple holds or parts"
        case {"kind": "launch", "ship": ship} if ship not in view.own:
            return "torpedoes are in the water"
        case {"stopped_by": other} if other:
            return "a collision"
        case {"kind": "hindered", "how": "stopped", "turn": turn} if turn == view.turn - 1:
            return "a collision"
        case {"change": "grounded" | "floated" | "weighed" as change}:
            return "a ship runs aground" if change == "grounded" else "a ship is free to move"
        case {"kind": "wind shift" | "strength", "old": old, "new": new} if old != new:
            return "the wind shifts"
    return ""
