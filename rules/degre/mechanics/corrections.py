"""The referee's corrections."""

from rules.base.errors import Refusal
from rules.base.text import escape_markdown, quote
from rules.core.mooring import set_free
from rules.core.ruleset import Adjustable
from rules.core.view import still_fighting
from rules.degre.mechanics.movement import hauled_round
from rules.degre.mechanics.shore import ground_in, land_of
from rules.degre.model.grid import Square, read_square, square_name, whole_sea
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import ShipState
from rules.degre.model.state import DeGreState
from rules.degre.model.vocabulary import EIGHT_POINTS
from rules.sea.compass import read_point
from rules.sea.wind import WINDS


def adjust(scenario: DeGreScenario, state: DeGreState, ship: str, what: Adjustable, to: str) -> DeGreState:
    if what == "wind":
        if state.wind is None:
            raise Refusal("There is no wind until the fleets are placed (G1).")
        return state.model_copy(update={"wind": _direction(to)})
    old = still_fighting(state.ships).get(ship)
    if old is None:
        raise Refusal(f"{quote(ship)} is not a ship that is still fighting.")
    if what in ("grounding", "anchor"):
        new = set_free(scenario, old, what, to)
        new = hauled_round(new) if old.is_aground and not new.is_aground else new
    elif what == "position":
        hold = "free" if old.is_aground else old.hold
        new = old.model_copy(update={"at": _free_square(scenario, state, old, to), "hold": hold})
    elif what == "heading":
        new = old.model_copy(update={"heading": _direction(to)})
    else:
        new = old.model_copy(update={"hull": _hull_left(scenario.figures[ship].hull, to)})
    return state.model_copy(update={"ships": tuple(new if each is old else each for each in state.ships)})


def _direction(text: str) -> int:
    degrees = text.strip().rstrip("°º")
    found = int(degrees) % 360 if degrees.isdecimal() and len(degrees) <= 3 else read_point(text)
    if found is None or found not in WINDS:
        raise Refusal(f"{quote(text)} is not one of {EIGHT_POINTS}.")
    return int(found)


def _free_square(scenario: DeGreScenario, state: DeGreState, ship: ShipState, text: str) -> Square:
    square, sea = read_square(text), whole_sea(scenario.sea.size)
    if square is None or not sea.holds(square):
        raise Refusal(f"{quote(text)} is not a square of this sea, which runs from {sea.told}.")
    if ship.hold == "ashore":
        if square not in land_of(scenario):
            raise Refusal(f"{square_name(square)} is water, and a battery stands on land.")
    elif ground := ground_in(scenario, ship.name, square):
        raise Refusal(f"{square_name(square)} is {escape_markdown(ground.told)}, where she would not float.")
    for other in still_fighting(state.ships).values():
        if other.at == square and other is not ship:
            raise Refusal(
                f"{escape_markdown(other.name)} is at {square_name(square)}. Choose an empty square."
            )
    return square


def _hull_left(whole: int, text: str) -> int:
    hits = text.strip()
    if not hits.isdecimal() or len(hits) > 3 or int(hits) >= whole:
        raise Refusal(f"{quote(text)}: give all the hits that she has taken so far, from 0 to {whole - 1}.")
    return whole - int(hits)
