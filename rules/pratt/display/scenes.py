"""The channel's picture: where the ships stood when they fired, and the fall of shot (P7, P14)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import cos, dist, sin, tau

from rules.base.text import count, listed
from rules.core.scene import Area, Hull, Mark, Scene, Shot, Track, commanded
from rules.pratt.display.drawing import (
    SHIPS_IN_ALT,
    alt_text,
    arrows,
    blank,
    hull,
    splashes,
    torpedoes,
    wake,
)
from rules.pratt.display.floor import floor_chart, floor_preview
from rules.pratt.display.forecast import Plan, plans
from rules.pratt.display.in_words import ENEMIES_LISTED
from rules.pratt.display.night import with_lights
from rules.pratt.display.optional import aircraft_marks, planned_smoke, smoke_areas
from rules.pratt.display.report import caption
from rules.pratt.mechanics.laying import Arrow, lookouts_range
from rules.pratt.mechanics.torpedoes import clear_run
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.afloat import Position, Sighting, Spread
from rules.pratt.model.events import Shoot, TorpedoHit
from rules.pratt.model.orders import PrattOrder
from rules.pratt.orders.phrases import doubt
from rules.sea.compass import swing
from rules.sea.geometry import advance, bearing_to, whole

_CLOSE_UPS = 4
_CLOSE_UP_REACH = 1.2  # in lengths of her oversize hull: farther splashes are left to the main chart
_FLOOR_ARROW = 1.5  # in lengths of her oversize hull
_ARC = 0.2  # of the range to the nearest enemy
_CIRCLING = 1500  # yards from her enemy at which an aircraft is drawn
_Drawn = Iterator[Hull | Track | Shot | Area | Mark]


def chart(view: PrattView) -> Scene:
    return floor_chart(view) if view.scenario.withholds_ranges else _chart(view)


def _chart(view: PrattView) -> Scene:
    scenario, ships = view.scenario, view.tracked.values()
    if view.turn == 1:
        subtitle = "The ships as listed; none is exactly there"
        listed_ships = [ship for ship in ships if ship.fate != "expected"]
        if scenario.visibility:
            subtitle, listed_ships = "Where the ships start is secret", list(view.own.values())
        hulls = tuple(hull(scenario, ship, ship.reckoning, "reported") for ship in listed_ships)
        opening = blank(scenario, scenario.title, subtitle, alt_text(view, [subtitle], hulls))
        return replace(opening, hulls=hulls, legend=(("hull reported", "about here"),))
    torpedoed = {event.ship for event in view.happened(TorpedoHit)}
    fired_from = {ship.name: ship.wake[-1] for ship in ships if ship.wake}
    stood = {name: hull(scenario, view.known[name], position) for name, position in fired_from.items()}
    stood |= {name: replace(stood[name], note="torpedoed") for name in torpedoed & stood.keys()}
    shoots = [shoot for shoot in view.happened(Shoot) if shoot.ship in stood]
    falls = [list(splashes(scenario, fired_from, shoot)) for shoot in shoots]
    tracks = [track for ship in ships for track in wake(ship.wake, scenario.side_index(ship.name))]
    tracks += [t for spread in view.spreads for t in torpedoes(scenario, spread, view.turn - 1)[0]]
    subtitle = f"Turn {view.turn - 1} · Fall of shot · {caption(view)}"
    close_ups = tuple(_close_ups(view, stood, shoots, falls))
    told = [subtitle, *(close_up.title for close_up in close_ups)]
    told += dict.fromkeys(f"{shoot.ship} fired at {shoot.target}" for shoot in shoots[:SHIPS_IN_ALT])
    return replace(
        blank(scenario, scenario.title, subtitle, alt_text(view, told, stood.values())),
        hulls=tuple(stood.values()),
        tracks=tuple(tracks),
        shots=arrows(scenario, fired_from, shoots),
        areas=tuple(smoke_areas(view, view.screens, view.turn - 1)),
        marks=(
            *sorted((mark for fall in falls for mark in fall), key=lambda mark: mark.style == "hit"),
            *aircraft_marks(view, view.turn - 1, {name: one.at for name, one in stood.items()}, _CIRCLING),
        ),
        close_ups=close_ups,
    )


def replay_frame(view: PrattView) -> Scene:
    """Draw a `full_view`: the chart, the move that followed the fire, and the torpedoes where they truly were."""
    scenario, scene = view.scenario, _chart(view)
    shown = [ship for ship in view.ships if ship.wake or ship.fate == "fighting"]
    hulls = [hull(scenario, ship, ship.wake[-1], "ghost") for ship in shown if ship.wake]
    hulls += [hull(scenario, ship, ship.position) for ship in shown]
    tracks = [t for ship in shown for t in wake([*ship.wake, ship.position], scenario.side_index(ship.name))]
    tracks += [t for spread in view.spreads for t in torpedoes(scenario, spread, view.turn - 1)[0]]
    marks = [mark for spread in view.spreads for mark in torpedoes(scenario, spread, view.turn)[1]]
    for at, hit in zip(view.strikes, view.happened(TorpedoHit), strict=True):
        marks.append(Mark(at, "hit", scenario.side_index(hit.by), "torpedo"))
    subtitle = (
        scene.subtitle.replace("Fall of shot · ", "") if view.turn > 1 else "Where the ships truly began"
    )
    scene = replace(
        scene,
        subtitle=subtitle,
        alt=alt_text(view, [subtitle], hulls),
        unit="yd",
        hulls=tuple(hulls),
        tracks=tuple(tracks),
        marks=(*scene.marks, *marks),
        close_ups=(),
        legend=(("hull ghost", "as she fired"),),
    )
    return with_lights(scene, view)


def _close_ups(
    view: PrattView, stood: dict[str, Hull], shoots: Sequence[Shoot], falls: Sequence[list[Mark]]
) -> Iterator[Scene]:
    """Draw the ships that were fired at or hit, the hardest hit first."""
    damage = Counter(dict.fromkeys(sorted(shoot.target for shoot in shoots), 0))
    hits: Counter[str] = Counter()
    for hit in (hit for shoot in shoots for hit in shoot.hits):
        damage[hit.ship] += hit.damage * hit.shells
        hits[hit.ship] += hit.shells
    for name in [name for name, _ in damage.most_common() if name in stood][:_CLOSE_UPS]:
        target = replace(stood[name], name="", note="", damage=0)
        reach = target.length * _CLOSE_UP_REACH
        marks = [mark for fall in falls for mark in fall if dist(mark.at, target.at) <= reach]
        aimed = [shoot for shoot in shoots if shoot.target == name]
        result = count(hits[name], "hit") if hits[name] else _nearest_miss(aimed)
        yield Scene(
            title=f"{name}: {result}",
            alt=f"{name}: {result}.",
            sides=view.scenario.side_names,
            hulls=(target,),
            marks=tuple(sorted(marks, key=lambda mark: mark.style == "hit")),
            unit="" if view.by_eye else "yd",
            span=1.2 * target.length,
            tally=hits[name],
        )


def _nearest_miss(shoots: Sequence[Shoot]) -> str:
    shoot, miss = min(
        ((shoot, estimate - shoot.range) for shoot in shoots for estimate in shoot.estimates),
        key=lambda pair: abs(pair[1]) + abs(pair[0].wide),
    )
    if abs(shoot.wide) > abs(miss):
        return "wide"
    return "straddled" if 2 * abs(miss) <= (shoot.guns - 1) * shoot.step else "over" if miss > 0 else "short"


def preview(view: PrattView, orders: Sequence[PrattOrder], ships: Sequence[str] = ()) -> Scene:
    scenario, yours = view.scenario, commanded(view.own, ships)
    if scenario.withholds_ranges:
        return floor_preview(view, orders, yours)
    title = f"The floor: {view.side}" if view.by_eye else f"Lookout's plot: {view.side}"
    layers = [_own(view, name, plan, name in yours) for name, plan in plans(view, orders).items()]
    if floor := view.floor_picture:  # the first edition's, which is this plot with no scale
        layers.append(hull(scenario, view.known[name], floor.others[name]) for name in view.reports.names)
    else:
        layers += [_reported(view, name, yours) for name in view.reports.names]
    layers += [_spread(view, spread) for spread in view.spreads]
    drawn = [thing for layer in layers for thing in layer]
    hulls = tuple(thing for thing in drawn if isinstance(thing, Hull))
    drawn += smoke_areas(view, view.screens, view.turn)
    drawn += aircraft_marks(view, view.turn, {one.name: one.at for one in hulls}, _CIRCLING)
    told = [title, f"Marked as yours: {listed(yours, most=6)}"] if yours else [title]
    alt = alt_text(view, told, sorted(hulls, key=lambda one: (not one.yours, one.name in view.own)))
    scene = replace(
        blank(scenario, title, f"Turn {view.turn} · for your side only", alt),
        hulls=hulls,
        tracks=tuple(thing for thing in drawn if isinstance(thing, Track)),
        shots=tuple(thing for thing in drawn if isinstance(thing, Shot)),
        areas=tuple(thing for thing in drawn if isinstance(thing, Area)),
        marks=tuple(thing for thing in drawn if isinstance(thing, Mark)),
        legend=(("area zone", "likely in here"), ("area half", "some bear"), ("track reckoning", "")),
    )
    return with_lights(scene, view)


def _own(view: PrattView, name: str, plan: Plan, yours: bool) -> _Drawn:
    scenario, ship, position = view.scenario, view.tracked[name], view.own[name].position
    side, end = scenario.side_index(name), plan.course.path[-1]
    yield replace(hull(scenario, ship, position), yours=yours)
    if yours and not view.by_eye:  # on the floor an arc would be a protractor
        yield from _arcs(view, name)
    if plan.course.turn or not plan.course.held:
        yield hull(scenario, ship, Position.of(end[:2], end.heading, plan.course.speed), "ghost")
    yield from wake([*ship.wake[-1:], position], side)
    if not plan.course.held:
        yield Track(tuple(pose[:2] for pose in plan.course.path), side, "planned")
    yield from planned_smoke(view, name, plan.sheet, plan.course.path)
    for battery, arrow in plan.arrows.items():
        order = plan.sheet.fire.get(battery)
        if isinstance(arrow, Arrow) and (not view.by_eye or (order and order.estimates)):
            yield from _planned_arrow(view, name, arrow)
    if plan.fan and plan.sheet.torpedoes:
        # On the floor a known length would be a ruler, so the tracks are only begun.
        run = scenario.tables.torpedo.run(plan.sheet.torpedoes.setting).yards
        yards = scenario.warships[name].target.length * _FLOOR_ARROW if view.by_eye else run
        yield from (
            Track(
                (
                    position.at,
                    advance(
                        position.at,
                        t,
                        clear_run(scenario, position.at, t, whole(yards)) if scenario.land else yards,
                    ),
                ),
                side,
                "torpedo",
            )
            for t in plan.fan.tracks
        )


def _arcs(view: PrattView, name: str) -> _Drawn:
    """Show where all her main guns bear and where only some do (P6). The arcs are only begun."""
    warship, ship, position = view.scenario.warships[name], view.tracked[name], view.own[name].position
    for enemy in view.reports.nearest(position.at, 1) if "main" in warship.batteries else ():
        radius = min(
            dist(position.at, view.reports.of[enemy].position.at) * _ARC, warship.batteries["main"].reach
        )
        blind, most = warship.blind_arc, warship.guns("main", ship.damage, ship.silenced)
        limits = (
            (-warship.arc, warship.arc)
            if ship.hold == "ashore"
            else (-blind, blind, 180 - blind, 180 + blind, 360 - blind)
        )
        for start, end in pairwise(limits):
            if guns := warship.guns("main", ship.damage, ship.silenced, swing(0, (start + end) / 2)):
                rim = (
                    advance(position.at, position.heading + start + (end - start) * n / 12, radius)
                    for n in range(13)
                )
                yield Area(
                    (position.at, *rim), view.scenario.side_index(name), "full" if guns == most else "half"
                )


def _planned_arrow(view: PrattView, name: str, arrow: Arrow) -> _Drawn:
    warship, side = view.scenario.warships[name], view.scenario.side_index(name)
    bow = view.bow(name)
    if floor := view.floor_picture:
        # To draw the estimate beside the true ship would be to measure it.
        bearing = bearing_to(bow, floor.others[arrow.target].at) if arrow.target else arrow.bearing
        yield Shot(bow, advance(bow, bearing, warship.target.length * _FLOOR_ARROW), side, "arrow")
        return
    yield Shot(bow, advance(bow, arrow.bearing, min(arrow.estimates) * 0.93), side, "arrow")
    if not arrow.at_will:
        yield from (
            Mark(advance(bow, arrow.bearing, yards), "aim", side) for yards in sorted({*arrow.estimates})
        )


def _reported(view: PrattView, name: str, yours: Sequence[str]) -> _Drawn:
    scenario, ship, seen = view.scenario, view.tracked[name], view.reports.of[name]
    side, note, label = scenario.side_index(name), "", ""
    if seen.lookout in view.own:
        # The range is from a ship of the captain's own, if his words give it too.
        near = (
            own for own in yours if name in view.reports.nearest(view.own[own].position.at, ENEMIES_LISTED)
        )
        origin = seen.lookout if seen.lookout in yours else next(near, seen.lookout)
        bow = view.bow(origin)
        whose = f" from {origin}" if len(view.own) > 1 else ""
        give = f" ± {doubt(view, origin, name)}" if scenario.plots_ranges else ""
        note = f"{lookouts_range(bow, seen.position):,}{give} yd{whose}"
        label = f"{lookouts_range(bow, ship.reckoning):,}" if len(view.known) == 2 else ""
    yield replace(
        hull(scenario, ship, seen.position, "reported"), note="hidden by smoke" if seen.hidden else note
    )
    yield _doubt(view, seen, side)
    if scenario.plots_ranges or scenario.visibility:
        yield from wake([*ship.wake[-2:], seen.position], side)
        return
    yield Mark(ship.reckoning.at, "reckoning", side, label)
    if ship.wake:
        yield from wake(ship.wake[-2:], side)
        yield Track((ship.wake[-1].at, ship.reckoning.at), side, "reckoning")


def _doubt(view: PrattView, seen: Sighting, side: int) -> Area:
    """Draw the water in which she must be, for the lookout to have reported her so, or by the plot most likely is."""
    if view.scenario.plots_ranges:
        line, (deep, wide) = bearing_to(seen.origin, seen.position.at), seen.doubt
        rim = ((deep * cos(tau * n / 24), wide * sin(tau * n / 24)) for n in range(24))
        return Area(tuple(advance(advance(seen.position.at, line, x), line + 90, y) for x, y in rim), side)
    errors = view.scenario.tables.lookout
    yards, bearing = dist(seen.origin, seen.position.at), bearing_to(seen.origin, seen.position.at)
    corners = (
        advance(
            seen.origin, bearing + slew * errors.bearing_error, yards / (1 + stretch * errors.range_error)
        )
        for stretch, slew in ((1, -1), (1, 1), (-1, 1), (-1, -1))
    )
    return Area(tuple(corners), side)


def _spread(view: PrattView, spread: Spread) -> _Drawn:
    tracks, marks = torpedoes(view.scenario, spread, view.turn)
    yield from tracks
    yield from marks
