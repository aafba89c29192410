"""The course of a game: placing, then turns of movement, fire and the wind."""

from collections.abc import Iterable, Sequence

from rules.core.mooring import after_moves, cut_cables
from rules.core.victory import Standing, judge
from rules.core.view import still_fighting
from rules.degre.mechanics.damage import harmed, reckon
from rules.degre.mechanics.gunnery import fire
from rules.degre.mechanics.lookouts import after_moving, identified_in
from rules.degre.mechanics.movement import hauled_round, sail
from rules.degre.mechanics.opening import under_way
from rules.degre.mechanics.placing import arrive, place
from rules.degre.mechanics.plotting import escapes_by
from rules.degre.model.events import Broadside, Event
from rules.degre.model.grid import ahead, on_sea
from rules.degre.model.orders import DeGreOrder, OrderBook
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import Ship
from rules.degre.model.state import DeGreState
from rules.dice.rolls import Dice
from rules.sea.wind import shift_wind


def resolve(
    scenario: DeGreScenario, state: DeGreState, orders: Sequence[DeGreOrder], dice: Dice
) -> DeGreState:
    book, fighting = OrderBook(orders), still_fighting(state.ships)
    if state.wind is None:
        placed, displaced = place(scenario, fighting, book, dice)
        return under_way(scenario, tuple(placed.get(s.name, s) for s in state.ships), displaced, dice)

    free, cut = cut_cables(fighting, orders)
    after, moves, groundings = sail(scenario, free, state.wind, book)
    afloat, holds = after_moves(scenario, still_fighting(after.values()), orders, groundings, dice)
    afloat |= {one.ship: hauled_round(afloat[one.ship]) for one in holds if one.change == "floated"}
    after |= afloat
    seeing = after_moving(scenario, state.turn, afloat.values(), identified_in(state))
    shots = fire(scenario, afloat, book, dice, seeing)
    damage = reckon(after, [shot for shot in shots if isinstance(shot, Broadside)])
    for hurt in damage:
        after[hurt.ship] = harmed(after[hurt.ship], hurt)
    events: list[Event] = [*cut, *moves, *holds, *shots, *damage]

    wind = state.wind
    for side in sorted({ship.side for ship in fighting.values() if book.rolls_wind.get(ship.side)}):
        shift = shift_wind(wind, dice, side, scenario.tables.wind_shifts)
        events.append(shift)
        wind = int(shift.new)

    ships = tuple(after.get(ship.name, ship) for ship in state.ships)
    outcome = judge(scenario, standings_of(scenario, ships), state.turn)
    if outcome is None:
        ships, arrivals = arrive(scenario, ships, state.turn + 1)
        events += arrivals
    return DeGreState(turn=state.turn + 1, outcome=outcome, wind=wind, ships=ships, events=tuple(events))


def standings(scenario: DeGreScenario, state: DeGreState) -> list[Standing]:
    return standings_of(scenario, state.ships)


def standings_of(scenario: DeGreScenario, ships: Iterable[Ship]) -> list[Standing]:
    figures = scenario.figures
    return [
        Standing(
            s.name,
            s.side,
            s.fate,
            figures[s.name].hull
            * (scenario.coast_table.battery_damage if scenario.entries[s.name].shore else 1),
            1 - s.hull / figures[s.name].hull,
            _escaped(scenario, s),
        )
        for s in ships
    ]


def _escaped(scenario: DeGreScenario, ship: Ship) -> bool:
    # One that sails off is left on her last square, heading off the grid. One that loses her nerve may be anywhere.
    sailed_off = ship.fate == "withdrawn" and not on_sea(ahead(ship.at, ship.heading), scenario.sea.size)
    return sailed_off and escapes_by(scenario, ship.name, ship.at, ship.heading)
