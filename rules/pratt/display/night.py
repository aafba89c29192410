"""Lights, and fire from or at ships that are not made out, in words and pictures (C11, P22)."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist

from rules.base.text import count, escape_markdown
from rules.core.scene import Area, Mark, Scene, circle
from rules.core.story import FIRE, HARM, StoryLine, times
from rules.pratt.mechanics.laying import lay_star_shell
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.events import Arrived, Event, Searchlit, Shelled, StarBurst
from rules.pratt.model.orders import ShipOrders
from rules.pratt.orders.phrases import line_to
from rules.sea.geometry import advance, bearing_to

_BEAM = 4  # degrees either side of its line, as a searchlight is drawn
_BEYOND = 1.1  # times the range of its target


def named(ship: str | None) -> str:
    """Write a name from an event, in which a ship that was not seen has none."""
    return escape_markdown(ship) if ship else "an unknown ship"


def subject(ship: str) -> str:
    return escape_markdown(ship) if ship else "An unknown ship"


def in_the_dark(event: Event) -> StoryLine | None:
    """Tell one of the events that only night, fog or a late arrival brings."""
    match event:
        case Shelled(ship=""):
            return StoryLine(f"{subject(event.by)} fires her guns.", FIRE)
        case Shelled(shells=0):
            return StoryLine(f"{subject(event.by)} fires at {named(event.ship)}.", FIRE)
        case Shelled():
            return StoryLine(f"{subject(event.by)} hits {named(event.ship)} **{times(event.shells)}**.", HARM)
        case Searchlit():
            return StoryLine(f"{subject(event.ship)} turns a **searchlight** on {named(event.target)}.", FIRE)
        case StarBurst():
            return StoryLine(f"{subject(event.ship)} fires **star shell**.", FIRE)
        case Arrived():
            return StoryLine(f"**{subject(event.ship)} joins the battle.**", HARM)
    return None


def night_actions(view: PrattView) -> Iterator[tuple[str, str]]:
    """Pair ships with what they did or suffered, for a briefing."""
    for fire in view.happened(Shelled):
        yield fire.ship, f"was fired on by {named(fire.by)}"
        if not fire.ship:
            yield fire.by, "fired blind"
    yield from ((beam.ship, "burned a searchlight") for beam in view.happened(Searchlit))
    yield from ((beam.target, f"was picked out by {named(beam.ship)}") for beam in view.happened(Searchlit))
    yield from ((burst.ship, "fired star shell") for burst in view.happened(StarBurst))


def star_shells_told(view: PrattView, name: str) -> Iterator[str]:
    for burst in view.happened(StarBurst):
        if burst.at:
            yield f"A star shell burns {line_to(view, view.place(name), burst.at)}."


def lights_forecast(view: PrattView, name: str, sheet: ShipOrders) -> Iterator[str]:
    if (lights := view.scenario.lights) is None:
        return
    if sheet.searchlight:
        yield (
            f"Her searchlight identifies {escape_markdown(sheet.searchlight)} if the move leaves them within "
            f"{lights.searchlight:,} yd. **It shows her to the enemy.**"
        )
    if at := lay_star_shell(view.scenario, name, view.own[name].position, sheet.star_shell, view.reports):
        lit = f"identify all within {count(lights.burst, 'yard')} of it after the move"
        yield f"A star shell will burst {line_to(view, view.bow(name), at)}, and {lit}."


def with_lights(scene: Scene, view: PrattView) -> Scene:
    """Draw the star shells that burn, and the beams of the searchlights whose both ends are drawn."""
    if (lights := view.scenario.lights) is None:
        return scene
    bursts = [(burst.at, view.colour(burst.ship)) for burst in view.happened(StarBurst) if burst.at]
    # By eye, a circle of a known width would be a ruler.
    areas = [Area(circle(at, lights.burst), side, "light") for at, side in bursts if scene.unit]
    drawn = {one.name: one.at for one in scene.hulls if one.name}
    for beam in view.happened(Searchlit) if scene.unit else ():
        start, end = drawn.get(beam.ship), drawn.get(beam.target)
        if start and end:
            line, yards = bearing_to(start, end), min(dist(start, end) * _BEYOND, lights.searchlight)
            rim = (advance(start, line + edge, yards) for edge in (-_BEAM, _BEAM))
            areas.append(Area((start, *rim), view.colour(beam.ship), "light"))
    flares = (Mark(at, "flare", side) for at, side in bursts)
    return replace(scene, areas=(*scene.areas, *areas), marks=(*scene.marks, *flares))
