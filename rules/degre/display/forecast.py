"""What a side's orders will do, as far as it can know, with the enemy where he is."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.base.text import escape_markdown, listed
from rules.core.mooring import grounding_warning
from rules.core.steering import helms_told
from rules.core.view import still_fighting
from rules.degre.mechanics.fleet import consorts
from rules.degre.mechanics.gunnery import Guns
from rules.degre.mechanics.lookouts import after_moving
from rules.degre.mechanics.movement import sail
from rules.degre.mechanics.placing import as_placed
from rules.degre.mechanics.shore import ground_in
from rules.degre.mechanics.steering import steer
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.events import Sailed
from rules.degre.model.grid import distance
from rules.degre.model.orders import DeGreOrder, OrderBook
from rules.degre.model.ships import Ship, ShipState
from rules.degre.orders.phrases import berth_told, move_told, why_those_dice


class Outlook(NamedTuple):
    ships: dict[str, ShipState]  # the side's own, as they will end
    moves: list[Sailed]
    guns: Guns


def look_ahead(view: DeGreView, book: OrderBook) -> Outlook:
    scenario, wind = view.scenario, view.waters.wind
    if wind is None:
        ships = {name: as_placed(scenario, ship, book) for name, ship in view.own.items()}
        return Outlook(ships, [], Guns(scenario, ships))
    enemies = {name: view.known[name] for name in view.enemies.places}
    own, plain = view.with_cables_cut(book.orders).own, OrderBook(steer(view, book.orders))
    ships, moves, _ = sail(scenario, own, wind, plain, enemies.values())
    afloat = enemies | still_fighting(ships.values())
    identified = {(view.side or "", name) for name in view.plain}
    seeing = after_moving(scenario, view.turn, afloat.values(), identified)
    return Outlook(ships, moves, Guns(scenario, afloat, seeing))


def forecast(view: DeGreView, orders: Sequence[DeGreOrder]) -> dict[str, str]:
    plain = steer(view, orders)
    book, helms = OrderBook(plain), helms_told(orders, plain)
    outlook = look_ahead(view, book)
    if view.waters.wind is None:
        return {name: f"Starts at {berth_told(ship)}." for name, ship in outlook.ships.items()}
    told = {}
    for move in outlook.moves:
        ship, sailing = outlook.ships[move.ship], _sailing(move)
        parts = [helms.get(move.ship, "") + sailing[0].upper() + sailing[1:]]
        if move.grounds and (ground := ground_in(view.scenario, move.ship, move.grounds)):
            parts.append(f"**{grounding_warning(ground)}**")
        if "held" in move.hindrances and ship.at_anchor:
            parts.append("She is at anchor: `weigh` or `cut cable` frees her.")
        if move.stopped_by in view.enemies.places:
            parts.append("She goes on if that ship has left in time.")
        if move.ship not in book.speed and ship.speed == distance(move.start, move.end) < move.allowed:
            parts.append(f"She holds her last speed; `full sail` would make {move.allowed}.")
        if not move.withdrew:
            parts += _firing(view, outlook.guns, ship, book)
        told[move.ship] = " ".join(parts)
    return told


def _sailing(move: Sailed) -> str:
    """Tell a move, with a stop in bold, since a fleet's short read-back keeps such warnings."""
    told = move_told(move.model_copy(update={"stopped_by": ""}))
    if move.stopped_by:
        told += f" **She stops short to keep clear of {escape_markdown(move.stopped_by)}.**"
    return told


def _firing(view: DeGreView, guns: Guns, ship: Ship, book: OrderBook) -> list[str]:
    shots = [
        f"a {'full' if shot.aim.full else 'half'} broadside{why_those_dice(shot)} "
        f"on {escape_markdown(shot.target.name)}"
        for chosen in guns.choose(ship, book)
        # A contact's heading is only a guess.
        for shot in [chosen._replace(rake=chosen.rake and chosen.target.name in view.plain)]
    ]
    if shots:
        return [f"If the enemy stays put, {listed(shots)}."]
    return ["She ends in line."] if guns.scenario.fleet and consorts(ship, guns.holders) else []
