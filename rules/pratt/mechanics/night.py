"""C11 and P22: who sees whom at night or in fog, with radar, lights, smoke and aircraft."""

from collections.abc import Collection, Iterator
from math import dist

from rules.core.sight import Sight
from rules.pratt.mechanics.aircraft import spotting
from rules.pratt.mechanics.shore import land_between
from rules.pratt.mechanics.smoke import blocks, standing
from rules.pratt.model.events import Searchlit, Shoot, StarBurst
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import PrattState
from rules.pratt.model.warship import Battery, Warship
from rules.sea.geometry import Point, stable_round


def sight(scenario: PrattScenario, state: PrattState, ships: Collection[str], /) -> Sight:
    places = {one.name: one.position.at for one in state.stations if one.name in ships}
    screens, lights = standing(scenario, state.screens, state.turn), scenario.lights
    firing: list[Shoot | StarBurst] = [*state.happened(Shoot), *state.happened(StarBurst)]
    return Sight(
        scenario,
        state.turn,
        places,
        fired={event.ship for event in firing},
        glare={beam.ship: lights.glare for beam in state.happened(Searchlit)} if lights else {},
        radar={name: reach for name in places if (reach := scenario.entries[name].radar)},
        lit={*spotting(scenario, state.flights, state.turn), *_lit(scenario, state, places)},
        screened=lambda lookout, ship: blocks(scenario, screens, places[lookout], places[ship]),
    )


def _lit(scenario: PrattScenario, state: PrattState, places: dict[str, Point]) -> Iterator[tuple[str, str]]:
    """Pair each side with the ships that its searchlights, or anyone's star shell, show to it."""
    if (lights := scenario.lights) is None:
        return
    screens = standing(scenario, state.screens, state.turn)

    def shows(lookout: str, ship: str, reach: int) -> bool:
        line = places[lookout], places[ship]
        return stable_round(dist(*line)) <= reach and not (
            blocks(scenario, screens, *line) or land_between(scenario, *line)
        )

    for beam in state.happened(Searchlit):
        if {beam.ship, beam.target} <= places.keys() and shows(beam.ship, beam.target, lights.searchlight):
            yield scenario.side_of[beam.ship], beam.target
    for burst in state.happened(StarBurst):
        for ship, at in places.items():
            if burst.at and stable_round(dist(at, burst.at)) <= lights.burst:
                lookouts = (name for name in places if shows(name, ship, lights.star_shell + lights.burst))
                yield from ((scenario.side_of[name], ship) for name in lookouts)


def star_shell_guns(warship: Warship) -> Battery | None:
    """Find the guns whose turn a star shell takes: her secondary ones, or her main ones if she has no others."""
    return warship.batteries.get("secondary") or warship.batteries.get("main")
