"""When the computer stays at anchor, when it leaves, and when it lets go (C13)."""

from collections.abc import Iterator, Sequence

from rules.degre.captain.tactics import Option
from rules.degre.mechanics.shore import stops_shot
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import distance
from rules.degre.model.ships import Ship
from rules.orders.cable import Cable

_PATIENCE = 0.4  # the share of the turn limit for which a ship waits at her anchor to be attacked
_CLOSING = 3  # squares beyond gunshot, within which an enemy may be upon her next turn


def leaving(view: DeGreView, ships: Sequence[Ship], *, winning: bool) -> Iterator[Cable]:
    """She waits on her springs for an enemy who must come to her, and leaves to help a friend or to seek him."""
    scenario, gunshot = view.scenario, len(view.scenario.tables.hits_on)
    afloat = (friend for friend in view.own.values() if friend.hold != "ashore")
    engaged = any(view.enemies.within(friend.at, gunshot) for friend in afloat)
    early = view.turn <= _PATIENCE * scenario.turn_limit
    for ship in ships:
        if ship.hold != "anchored":
            continue
        near = view.enemies.within(ship.at, gunshot + _CLOSING)
        waits = early and near if engaged else winning or early or near
        stays = _targets(view, ship) or waits
        bound = any(ship.name in one.ships and one.goal in ("escape", "reach") for one in scenario.objectives)
        if bound or not (stays and scenario.entries[ship.name].springs):
            yield Cable(ship=ship.name, side=ship.side, how="cut cable" if near or bound else "weigh")


def lets_go(view: DeGreView, ship: Ship, move: Option) -> bool:
    """She anchors on springs to batter an enemy who cannot move, once she has found a berth that suits her."""
    if ship.is_held or ship.cable_cut or move.run.steps or not view.scenario.coast:
        return False
    return bool(view.scenario.entries[ship.name].springs) and any(foe.is_held for foe in _targets(view, ship))


def _targets(view: DeGreView, ship: Ship) -> list[Ship]:
    """The enemies in range, with no land between. One that cannot move is not worth the longest range."""
    near = map(view.known.__getitem__, view.enemies.within(ship.at, len(view.scenario.tables.hits_on)))
    return [
        foe
        for foe in near
        if not stops_shot(view.scenario, ship.at, foe.at)
        and (not foe.is_held or distance(ship.at, foe.at) < len(view.scenario.tables.hits_on))
    ]
