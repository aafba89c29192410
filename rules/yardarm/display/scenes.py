"""What the charts show."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.base.text import count, listed, unmark
from rules.core.mooring import grounding_warning
from rules.core.scene import Area, Hull, Mark, Ring, Rose, Scene, Shot, Track, commanded
from rules.sea.collisions import Pose, hull_at
from rules.sea.compass import POINT, POINTS
from rules.sea.geometry import advance, nearest_between
from rules.yardarm.display.blows import broadsides
from rules.yardarm.display.condition import plight, wind_named
from rules.yardarm.display.damage_text import men_lost
from rules.yardarm.display.forecast import foreseen
from rules.yardarm.display.report import caption
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.manoeuvres import Manoeuvres
from rules.yardarm.mechanics.rigging import aloft_of
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import DimShot, Sailed
from rules.yardarm.model.orders import YardarmOrder
from rules.yardarm.model.ships import Ship
from rules.yardarm.model.vocabulary import BRACKETS
from rules.yardarm.orders.phrases import lies, move_told

_FEW = 6  # ships; with more, figures would only clutter the chart
_MOST_IN_ALT = 12


def wind(view: YardarmView, /) -> Rose:
    """Build the wind rose, with the speeds of the side's first ship, or for the channel the first of all."""
    names = view.own or [name for name in view.scenario.side_of if name in view.plain]
    return _rose(view, [view.known[name] for name in names][:1])


def _rose(view: YardarmView, ships: Sequence[Ship]) -> Rose:
    strength = view.waters.strength if view.scenario.weather else ""
    if not ships:
        return Rose(view.waters.wind * POINT, strength=strength)
    handlings = (view.handling(ship.name) for ship in ships)
    rose = Rose.of(
        view.waters.wind * POINT,
        [point * POINT for point in range(32)],
        ([each.speed(each.attitude_on(point)) for point in range(32)] for each in handlings),
        f"{ships[0].name}, yd" if len(ships) == 1 else "your ships, yd",
    )
    return replace(rose, strength=strength)


def chart(view: YardarmView, /) -> Scene:
    sailed = {event.ship: event for event in view.happened(Sailed)}
    # A prize is shown in the turn in which she strikes, and then left behind.
    seen = {report.name for report in view.sighted if report.identified and report.seen == view.turn}
    shown = {*view.plain, *sailed, *seen}
    ships = [
        ship
        for name, ship in view.known.items()
        if name in shown or (view.turn == 1 and ship.fate == "struck")
    ]
    shots = [
        (shot, "high" if shot.high else count(men, "man", "men"), shot.high or men > 0)
        for shot, men in broadsides(view)
        if shot.dice
    ]
    few = len(ships) <= _FEW
    told = [
        f"{shot.ship} fired at {shot.target}: {men}{'' if shot.high else ' down'}."
        for shot, men, _ in shots[:_MOST_IN_ALT]
    ]
    first = [view.plain[name] for name in view.scenario.side_of if name in view.plain][:1]
    when = "The opening" if view.turn == 1 else f"Turn {view.turn - 1}"
    return replace(
        _setting(view, f"{when} · {caption(view)}", ships, (), told),
        tracks=tuple(Track(event.track, view.scenario.side_index(name)) for name, event in sailed.items()),
        shots=tuple(
            Shot(
                s.start,
                s.end,
                view.scenario.side_index(s.ship),
                "half" if s.half else "full",
                men if few else "",
                hit,
            )
            for s, men, hit in shots
        )
        + tuple(_dim_shots(view)),
        rings=tuple(ring for ship in first if len(ships) == 2 for ring in _rings(view, ship.name, ship.pose)),
    )


def _dim_shots(view: YardarmView) -> Iterator[Shot]:
    """Draw fire to or from a mere contact between the places where the two were last seen."""
    for shot in view.happened(DimShot):
        if shot.ship and shot.target:
            start, end = view.place(shot.ship), view.place(shot.target)
            yield Shot(start, end, view.scenario.side_index(shot.ship), hit=bool(shot.damage))


def preview(view: YardarmView, orders: Sequence[YardarmOrder], ships: Sequence[str] = (), /) -> Scene:
    plan = foreseen(view, orders)
    own = commanded(view.own, ships)
    ends = {name: plan.passage.paths[name][-1] for name in view.fighting}
    shown = view.plain if len(view.fighting) <= 8 else view.own
    sailed = {name: plan.sailed(name) for name in shown}
    told = [
        grounding_warning(plan.struck[name]).replace("She", name, 1) for name in own if name in plan.struck
    ]
    told += [f"{name} {unmark(move_told(sailed[name]))}" for name in own[:_MOST_IN_ALT]]
    subtitle = f"Your orders for turn {view.turn} · if the enemy holds on"
    setting = _setting(view, subtitle, list(view.plain.values()), own, told)
    alone = own if len(own) == 1 else []
    # Several ships' arcs are only begun, or they would cover one another.
    reach = view.scenario.tables.ranges.ends[-1 if alone else 1]
    ghosts = (
        Hull(
            ends[name][:2],
            ends[name].heading,
            *view.scenario.sizes[name],
            view.scenario.side_index(name),
            look="ghost",
            note="aground!" if name in plan.struck and name in own else "",
        )
        for name in sailed
        if ends[name] != view.known[name].pose or not view.known[name].is_held
    )
    return replace(
        setting,
        hulls=(*setting.hulls, *ghosts),
        tracks=tuple(
            Track(
                event.track,
                view.scenario.side_index(name),
                "planned" if view.scenario.side_of[name] == view.side else "reckoning",
            )
            for name, event in sailed.items()
        ),
        shots=tuple(_planned_shots(view, plan, own)),
        rings=tuple(ring for name in alone for ring in _rings(view, name, ends[name])),
        areas=tuple(area for name in own for area in _arcs(view, name, ends[name], reach)),
    )


def _setting(
    view: YardarmView, subtitle: str, ships: Sequence[Ship], own: Sequence[str], told: Iterable[str]
) -> Scene:
    """The ships as they stand, and all else that every chart has."""
    scenario = view.scenario
    yours = [view.known[name] for name in own]
    expected = [ship for ship in view.ships if ship.fate == "expected"]
    words = [f"{subtitle}. {wind_named(view)} from {POINTS[view.waters.wind]}."]
    words += [f"Marked as yours: {listed(own, most=_FEW)}."] if own else []
    words += [
        f"{enemy.name} lies {lies(view, ship, enemy)}, from {ship.name}."
        for ship in (yours or ships)[:1]
        for enemy in view.enemies_of(ship, 1)
    ]
    words += [
        f"{ship.name} ({scenario.side_of[ship.name]}) heads {POINTS[ship.heading]}: {_condition(view, ship)}."
        for ship in sorted(ships, key=lambda ship: ship.name not in own)[:_MOST_IN_ALT]
    ]
    return Scene(
        title=scenario.title,
        alt=" ".join([*words, *told]),
        subtitle=subtitle,
        sides=scenario.side_names,
        hulls=tuple(_hull(view, ship, ship.name in own) for ship in (*ships, *expected)),
        marks=tuple(_grapnels(view)),
        rose=_rose(view, yours),
        legend=(("hull damage", "near to striking"),),
        edge=view.waters.edge,
        unit="yd",
        span=scenario.tables.ranges.ends[-1] * 1.25,
    )


def _condition(view: YardarmView, ship: Ship) -> str:
    if ship.fate != "fighting":
        return ship.fate
    company = company_of(view.scenario.ratings[ship.name])
    points = f"{count(ship.points, 'Surrender Point')}, and may strike from {company.resolve.level}"
    hurt = f"{men_lost(company, ship.damage)} lost, {points}" if ship.damage or ship.points else "unhurt"
    return hurt + plight(view, ship)


def _grapnels(view: YardarmView) -> Iterator[Mark]:
    """Mark where each pair of grappled hulls lies nearest."""
    for ship in view.fighting.values():
        for foe in (view.known[name] for name in ship.grappled if name > ship.name):
            own, hers = (hull_at(each.pose, view.scenario.sizes[each.name]) for each in (ship, foe))
            (x, y), (x2, y2) = nearest_between(own.stern, own.bow, hers.stern, hers.bow)
            yield Mark(((x + x2) / 2, (y + y2) / 2), "grapnel", view.scenario.side_index(ship.name))


def _hull(view: YardarmView, ship: Ship, yours: bool) -> Hull:
    """Draw a ship, whose bar fills with Surrender Points until she must roll for each (Y17)."""
    rating, rigging = view.scenario.ratings[ship.name], view.scenario.rigging
    level, points = rating.resolve.level, ship.points if ship.fate == "fighting" else 0
    note = f"{'may strike!' if points >= level else 'surrender'} {points}/{level}"
    return Hull(
        ship.at,
        ship.heading * POINT,
        *rating.size,
        view.scenario.side_index(ship.name),
        name=ship.name,
        note=f"turn {rating.entry.arrives}" if ship.fate == "expected" else note if points else "",
        damage=points / max(level, 1),
        pips=level,
        yours=yours,
        fate=ship.fate,
        masts_down=aloft_of(view.scenario, ship).masts_lost / len(rigging.masts) if rigging else 0,
    )


def _rings(view: YardarmView, ship: str, pose: Pose) -> Iterator[Ring]:
    """Draw her range rings, widened by half her beam since ranges run from her side (Y9)."""
    for name, end in zip(BRACKETS, view.scenario.tables.ranges.ends, strict=True):
        yield Ring(pose[:2], end + view.scenario.sizes[ship].beam / 2, view.scenario.side_index(ship), name)


def _arcs(view: YardarmView, ship: str, pose: Pose, reach: float) -> Iterator[Area]:
    tables = view.scenario.tables
    radius = reach + view.scenario.sizes[ship].beam / 2
    full, half = tables.arcs.full_within, tables.arcs.half_within
    beams, spans = [pose.heading - 90, pose.heading + 90], [(-half, -full), (-full, full), (full, half)]
    if arc := view.scenario.ratings[ship].arc:
        beams, spans = [pose.heading], [(-arc / POINT, arc / POINT)]
    for beam in beams:
        for start, end in spans:
            rim = (
                advance(pose[:2], beam + (start + (end - start) * n / 8) * POINT, radius) for n in range(9)
            )
            yield Area((pose[:2], *rim), view.scenario.side_index(ship), "full" if start == -end else "half")


def _planned_shots(view: YardarmView, plan: Manoeuvres, ships: Iterable[str]) -> Iterator[Shot]:
    for name in ships:
        if (aim := plan.shot(name)[0]) and aim.target in view.plain:
            yield Shot(*aim.line, view.scenario.side_index(name), "full" if aim.share == 1 else "half")
