"""P15: the pictures by eye. All are of one size and scale, and nothing in them but a ship has a known length."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import dist

from rules.base.text import listed
from rules.core.coastline import with_coast
from rules.core.darkness import darkened
from rules.core.escape import escape_strips
from rules.core.scene import Hull, Mark, Scene, Shot, Track
from rules.pratt.display.cropping import cropped
from rules.pratt.display.drawing import alt_text, arrows, blank, floor_span, hull, model_lengths, splashes
from rules.pratt.display.forecast import Plan, plans
from rules.pratt.display.night import with_lights
from rules.pratt.display.optional import aircraft_marks, smoke_areas
from rules.pratt.display.report import caption
from rules.pratt.mechanics.laying import Arrow
from rules.pratt.mechanics.movement import arc
from rules.pratt.mechanics.torpedoes import possible_legs
from rules.pratt.mechanics.view import FloorPicture, PrattView
from rules.pratt.model.events import Shoot
from rules.pratt.model.orders import PrattOrder
from rules.sea.geometry import Box, Point, advance, bearing_to

_STUB = 1.4  # arrows, courses and torpedoes' tracks are only begun, for so many of her lengths
_SHORE = 0.03  # of the picture's width, kept clear at each edge
_LEGEND = (
    ("hull ghost", "at the last fire"),
    ("mark reckoning", "off the picture"),
    # Left out so that the legend keeps to one row, and the picture to one size.
    ("shot arrow", ""),
    ("track torpedo", ""),
    ("hull damage", ""),
    ("hull yours", ""),
)


def floor_chart(view: PrattView) -> Scene:
    """Draw the channel's picture: where the ships stood when they fired, and every splash."""
    scenario, floor = view.scenario, view.floor_picture
    assert floor
    stood = floor.others if view.turn == 1 else floor.fired_from
    hulls = [hull(scenario, view.known[name], position) for name, position in stood.items()]
    subtitle = f"Turn {view.turn - 1} · Fall of shot · {caption(view)}" if view.turn > 1 else "The floor"
    scene = replace(
        blank(scenario, scenario.title, subtitle, alt_text(view, [subtitle], hulls)),
        hulls=tuple(_models(view, ((one.name, one) for one in hulls))),
        shots=arrows(scenario, floor.fired_from, floor.shoots),
        areas=tuple(smoke_areas(view, floor.screens, view.turn - 1)),
        marks=(*_splashes(view, floor, floor.shoots), *_aircraft(view, view.turn - 1, hulls)),
    )
    return _framed(view, scene, [one.at for one in hulls])


def floor_preview(view: PrattView, orders: Sequence[PrattOrder], yours: Sequence[str]) -> Scene:
    """Draw a captain's picture: every ship where she is, and his last splashes where they fell."""
    scenario, floor = view.scenario, view.floor_picture
    assert floor
    now = {name: ship.position for name, ship in view.own.items()} | floor.others
    hulls = {
        name: replace(hull(scenario, view.known[name], at), yours=name in yours) for name, at in now.items()
    }
    for name in (seen.ship for seen in view.sightings if seen.hidden):
        hulls[name] = replace(hulls[name], look="reported", note="hidden by smoke")
    shoots = [shoot for shoot in floor.shoots if shoot.ship in yours]
    # Splashes from guns that he did not lay would only hide his own.
    laid = {shoot.ship for shoot in shoots if not shoot.unaimed}
    shoots = [shoot for shoot in shoots if not shoot.unaimed or shoot.ship not in laid]
    ghosts = {
        name: hull(scenario, view.known[name], floor.fired_from[name], "ghost")
        for shoot in shoots
        for name in (shoot.ship, shoot.target)
        if name in floor.fired_from
    }
    lengths = model_lengths(scenario)
    begun = [
        thing
        for name, plan in plans(view, orders).items()
        for thing in _planned(view, floor, name, plan, lengths[name])
    ]
    title = f"The floor: {view.side}"
    told = [title, f"Marked as yours: {listed(yours, most=6)}"] if yours else [title]
    first = [name for name in scenario.side_of if name in yours][:1]
    yardstick = "".join(f" · {name} is drawn {lengths[name]:,} yd long" for name in first)
    alt = alt_text(view, told, sorted(hulls.values(), key=lambda one: (not one.yours, one.name in view.own)))
    tracks, torpedoes = _torpedoes(view, floor, max(lengths.values()))
    scene = replace(
        blank(scenario, "for your side only", f"Turn {view.turn}{yardstick}", alt),
        hulls=tuple(_models(view, [*ghosts.items(), *hulls.items()])),
        tracks=(*tracks, *(thing for thing in begun if isinstance(thing, Track))),
        shots=tuple(thing for thing in begun if isinstance(thing, Shot)),
        areas=tuple(smoke_areas(view, floor.screens, view.turn)),
        marks=(*_splashes(view, floor, shoots), *torpedoes, *_aircraft(view, view.turn, hulls.values())),
    )
    ours = [now[name].at for name in yours]
    # What he cannot do without comes first: his own ships, his targets, and then the rest from the nearest.
    targets = [now[shoot.target].at for shoot in shoots if shoot.target in now]
    enemies, friends = (
        sorted((now[name].at for name in names), key=lambda at: dist(at, ours[0] if ours else at))
        for names in (floor.others, view.own)
    )
    past = [*(ghost.at for ghost in ghosts.values()), *(mark.at for mark in scene.marks)]
    return _framed(view, scene, [*ours[:1], *targets, *enemies[:1], *ours, *enemies, *friends, *past])


def _models(view: PrattView, hulls: Iterable[tuple[str, Hull]]) -> Iterator[Hull]:
    lengths = model_lengths(view.scenario)
    return (replace(one, length=lengths[name]) for name, one in hulls)


def _aircraft(view: PrattView, turn: int, hulls: Iterable[Hull]) -> list[Mark]:
    places = {one.name: one.at for one in hulls}
    return aircraft_marks(view, turn, places, max(model_lengths(view.scenario).values()) * _STUB)


def _splashes(view: PrattView, floor: FloorPicture, shoots: Iterable[Shoot]) -> tuple[Mark, ...]:
    marks = (mark for shoot in shoots for mark in splashes(view.scenario, floor.fired_from, shoot))
    return tuple(sorted(marks, key=lambda mark: mark.style == "hit"))


def _planned(
    view: PrattView, floor: FloorPicture, name: str, plan: Plan, length: int
) -> Iterator[Track | Shot]:
    """Show which way she will turn, fire and launch, but never how far."""
    position, side, yards = view.own[name].position, view.scenario.side_index(name), length * _STUB
    if plan.course.speed:
        yield Track(tuple(pose[:2] for pose in arc(position.pose, plan.course.turn, yards)), side, "planned")
    for arrow in plan.arrows.values():
        if isinstance(arrow, Arrow) and arrow.estimated:
            bearing = (
                bearing_to(position.at, floor.others[arrow.target].at) if arrow.target else arrow.bearing
            )
            yield Shot(position.at, advance(position.at, bearing, yards), side, "arrow")
    for track in plan.fan.tracks if plan.fan else ():
        yield Track((position.at, advance(position.at, track, yards)), side, "torpedo")


def _torpedoes(view: PrattView, floor: FloorPicture, length: int) -> tuple[list[Track], list[Mark]]:
    """Draw each torpedo where she may now be, and which way she is going."""
    heads = [
        (advance(spread.origin, track, leg.start), track, view.scenario.side_index(spread.ship))
        for spread in floor.spreads
        for leg in possible_legs(spread, view.turn, view.scenario.tables).values()
        for track in spread.tracks
    ]
    tracks = [Track((at, advance(at, track, length * _STUB)), side, "torpedo") for at, track, side in heads]
    return tracks, [Mark(at, "torpedo", side) for at, _, side in heads]


def _framed(view: PrattView, scene: Scene, wanted: Sequence[Point]) -> Scene:
    """Hold as many of these places as fit, the first first, and mark at the edge each ship that is left out."""
    span = floor_span(view.scenario)
    scene = replace(with_coast(scene, view), include=scene.include)
    # The channel's view has no places for its marks.
    scene = darkened(with_lights(scene, view), view if view.side else view.but(sighted=()), measured=False)
    wanted = [*wanted, *scene.include]
    room, held = span * (1 - 2 * _SHORE), (*wanted[0], *wanted[0]) if wanted else (0, 0, 0, 0)
    for x, y in wanted:
        box: Box = min(held[0], x), min(held[1], y), max(held[2], x), max(held[3], y)
        held = box if max(box[2] - box[0], box[3] - box[1]) <= room else held
    x, y = (held[0] + held[2]) / 2, (held[1] + held[3]) / 2
    beyond = [
        Mark(
            (x + (one.at[0] - x) * room / 2 / out, y + (one.at[1] - y) * room / 2 / out),
            "reckoning",
            one.side,
            one.name,
        )
        for one in scene.hulls
        if one.name and (out := max(abs(one.at[0] - x), abs(one.at[1] - y))) > span / 2
    ]
    exits = escape_strips(view.scenario, scene.edge) if scene.edge else ()
    scene = replace(
        scene, marks=(*scene.marks, *beyond), areas=(*scene.areas, *exits), legend=(*scene.legend, *_LEGEND)
    )
    return cropped(scene, (x - span / 2, y - span / 2), span)
