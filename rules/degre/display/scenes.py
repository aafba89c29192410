"""The pictures: the last turn for the channel, and a side's own plot of the next."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from rules.base.text import listed
from rules.core.scene import Area, Hull, Rose, Scene, Shot, Track, commanded
from rules.core.view import still_fighting
from rules.degre.display.forecast import Outlook, look_ahead
from rules.degre.display.report import caption
from rules.degre.mechanics.fleet import consorts, rig_of
from rules.degre.mechanics.gunnery import Guns
from rules.degre.mechanics.sailing import Rig
from rules.degre.mechanics.shore import land_of
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.events import Broadside, Cannonade, Damaged, Sailed
from rules.degre.model.grid import Square, Zone, ahead, centre, on_sea, square_name
from rules.degre.model.orders import DeGreOrder, OrderBook
from rules.degre.model.ships import Ship
from rules.degre.orders.phrases import berth_told, condition_told, hits_told
from rules.sea.compass import point_name
from rules.sea.geometry import advance
from rules.sea.wind import WINDS

_LENGTHS = {"ship of the line": 0.92, "frigate": 0.78, "sloop": 0.62}  # in squares
_BEAM = 0.36  # of the length
_BAND = 35  # degrees off the keel, to the corners of the band round a line


def wind(view: DeGreView, ships: Sequence[str] = ()) -> Rose | None:
    """Build the wind rose, with the speeds of these ships, or else of the side's, or else of all."""
    source = view.waters.wind
    if source is None:
        return None
    afloat = (view.known[name] for name in ships or view.own or view.plain)
    rigs = {rig_of(view.scenario, s.name, s.hull) for s in afloat if s.hold != "ashore"} or {Rig()}
    runs = ([rig.allowance(heading, source) for heading in WINDS] for rig in rigs)
    return Rose.of(source, WINDS, runs, f"{ships[0]}, squares" if len(ships) == 1 else "squares")


def _hull(view: DeGreView, ship: Ship, yours: Sequence[str] = ()) -> Hull:
    length, whole = _LENGTHS[view.scenario.entries[ship.name].rate], view.scenario.figures[ship.name].hull
    hull = "crippled" if ship.name in view.crippled else "hull"
    arrives = view.scenario.entries[ship.name].arrives
    notes = {"fighting": f"{hull} {ship.hull}/{whole}", "expected": f"turn {arrives}"}
    return Hull(
        at=centre(ship.at),
        heading=ship.heading,
        length=length,
        beam=length * _BEAM,
        side=view.scenario.side_index(ship.name),
        name=ship.name,
        note=notes.get(ship.fate, ship.fate),
        damage=1 - ship.hull / whole,
        fate=ship.fate,
        yours=ship.name in yours,
    )


def _area(zone: Zone, side: int, style: Literal["full", "half", "zone"]) -> Area:
    (west, north), (east, south) = centre(zone.first), centre(zone.last)
    west, north, east, south = west - 0.5, north + 0.5, east + 0.5, south - 0.5
    return Area(((west, north), (east, north), (east, south), (west, south)), side, style)


def _lines(view: DeGreView, ships: Iterable[Ship]) -> tuple[Area, ...]:
    """A band round each file of these ships that is in line (G12)."""
    holders = {ship.at: ship for ship in ships} if view.scenario.fleet else {}
    bands = []
    for van in holders.values():
        if [friend.at for friend in consorts(van, holders)] != [ahead(van.at, van.heading, -1)]:
            continue
        rear = van
        while (astern := holders.get(ahead(rear.at, rear.heading, -1))) in consorts(rear, holders) and astern:
            rear = astern
        corners = ((van, -_BAND), (van, _BAND), (rear, 180 - _BAND), (rear, 180 + _BAND))
        points = tuple(advance(centre(ship.at), van.heading + angle, 0.7) for ship, angle in corners)
        bands.append(Area(points, view.scenario.side_index(van.name), "zone"))
    return tuple(bands)


def _tracks(
    view: DeGreView, moves: Iterable[Sailed], style: Literal["sailed", "planned"]
) -> tuple[Track, ...]:
    return tuple(
        Track((centre(move.start), centre(move.end)), view.scenario.side_index(move.ship), style)
        for move in moves
        if move.start != move.end
    )


def _sea(
    view: DeGreView, subtitle: str, alt: Iterable[str], hulls: Iterable[Hull], yours: Sequence[str] = ()
) -> Scene:
    scenario = view.scenario
    zones = scenario.zones.items() if view.waters.wind is None else ()
    return Scene(
        title=scenario.title,
        subtitle=subtitle,
        alt=" ".join(
            [
                f"{subtitle}. A grid of {scenario.sea.size[0]} by {scenario.sea.size[1]} squares.",
                *([f"Marked as yours: {listed(yours, most=6)}."] if yours else []),
                *(f"{side} places within {zone.told}." for side, zone in zones),
                *alt,
            ]
        ),
        sides=scenario.side_names,
        hulls=tuple(hulls),
        areas=tuple(_area(zone, scenario.side_names.index(side), "zone") for side, zone in zones)
        if zones
        else _lines(view, view.plain.values()),
        legend=() if zones else (("area zone", "in line"),),
        rose=wind(view, yours),
        grid=scenario.sea.size,
    )


def _described(view: DeGreView, ship: Ship) -> str:
    if ship.name in view.unidentified:
        return f"{ship.name} at {square_name(ship.at)}, {condition_told(view, ship)}."
    state = condition_told(view, ship) if ship.fate == "fighting" else ship.fate
    return f"{ship.name} ({ship.side}) at {berth_told(ship)}, {state}."


def _on_show(view: DeGreView) -> list[Ship]:
    """Choose the ships to draw. While placing, another side's listed squares mean nothing."""
    unplaced = view.scenario.zones.keys() - {view.side} if view.waters.wind is None else ()
    return [ship for ship in view.fighting.values() if ship.side not in unplaced]


def chart(view: DeGreView) -> Scene:
    moves, shots = view.happened(Sailed), [s for s in view.shots if {s.ship, s.target} <= view.known.keys()]
    # A ship that has left the fight is drawn once more, in the turn that she left it.
    busy = dict.fromkeys([*(move.ship for move in moves), *(hurt.ship for hurt in view.happened(Damaged))])
    gone = [view.known[name] for name in busy if name not in view.fighting]
    ships = [*(ship for ship in gone if ship.at not in view.holders), *_on_show(view)]
    when = f"Turn {view.turn - 1} · " if view.turn > 1 else ""
    alt = [
        *(_described(view, ship) for ship in ships),
        *(f"{shot.ship} fires at {shot.target}: {hits_told(shot)}." for shot in shots),
    ]
    return replace(
        _sea(view, when + caption(view), alt, (_hull(view, ship) for ship in ships)),
        tracks=_tracks(view, moves, "sailed"),
        shots=tuple(_shot(view, shot) for shot in shots),
    )


def _shot(view: DeGreView, shot: Broadside | Cannonade) -> Shot:
    full, rake = (shot.full, shot.rake) if isinstance(shot, Broadside) else (True, False)
    return Shot(
        view.charted(shot.ship),
        view.charted(shot.target),
        view.scenario.side_index(shot.ship),
        "full" if full else "half",
        f"{shot.hits} rake" if rake and shot.hits else str(shot.hits or ""),
        hit=shot.hits > 0,
    )


def replay_frame(view: DeGreView) -> Scene:
    """A frame of the replay. Before the placing it shows the fleets as the scenario lists them."""
    if view.waters.wind is not None:
        return chart(view)
    ships = view.fighting.values()
    return _sea(view, caption(view), (_described(view, s) for s in ships), (_hull(view, s) for s in ships))


def preview(view: DeGreView, orders: Sequence[DeGreOrder], ships: Sequence[str] = ()) -> Scene:
    book, wind = OrderBook(orders), view.waters.wind
    outlook, yours = look_ahead(view, book), commanded(view.own, ships)
    if wind is None:
        placed = [outlook.ships.get(ship.name, ship) for ship in _on_show(view)]
        return _sea(
            view,
            "Your placing",
            (_described(view, s) for s in placed),
            (_hull(view, s, yours) for s in placed),
            yours,
        )
    ending = still_fighting(outlook.ships.values())
    ghosts = [
        replace(_hull(view, ship), look="ghost", name="", note="")
        for name, ship in ending.items()
        if (ship.at, ship.heading) != (view.own[name].at, view.own[name].heading)
    ]
    alt = [
        f"{name} goes from {square_name(ship.at)} "
        + (f"to {berth_told(ending[name])}." if name in ending else "off the sea.")
        for name, ship in sorted(view.own.items(), key=lambda pair: pair[0] not in yours)
    ] + [_described(view, view.known[name]) for name in view.enemies.places]
    coming = (ship for ship in view.ships if ship.fate == "expected")
    hulls = [*ghosts, *(_hull(view, ship, yours) for ship in (*coming, *view.fighting.values()))]
    return replace(
        _sea(view, f"Your plot for turn {view.turn} · Wind {point_name(wind)}", alt, hulls, yours),
        tracks=_tracks(view, outlook.moves, "planned"),
        areas=(*_covered(view, outlook, book, yours), *_lines(view, ending.values())),
    )


def _covered(view: DeGreView, outlook: Outlook, book: OrderBook, yours: Sequence[str]) -> tuple[Area, ...]:
    """The squares under the captain's guns. Enemies will have moved, so only friends are taken to mask."""
    guns = Guns(view.scenario, still_fighting(outlook.ships.values()))
    full: dict[Square, bool] = {}
    for name, ship in guns.ships.items():
        for square, aim in guns.covered(ship) if name in yours and view.scenario.figures[name].dice else ():
            order = book.fire.get((name, aim.battery))
            if (
                on_sea(square, view.scenario.sea.size)
                and square not in guns.holders
                and square not in land_of(view.scenario)
                and not (order and order.hold)
            ):
                full[square] = aim.full or full.get(square, False)
    return tuple(
        _area(
            Zone(square, square),
            view.scenario.side_names.index(view.side or ""),
            "full" if all_guns else "half",
        )
        for square, all_guns in sorted(full.items())
    )
