"""All that a captain's plot shows, in words. It has every figure, so a ruler gains nothing (P14)."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist

from rules.base.text import count, escape_markdown, listed
from rules.pratt.display.damage_text import condition
from rules.pratt.display.fall_of_shot import fall_of_shot
from rules.pratt.display.night import star_shells_told
from rules.pratt.display.optional import flights_told, stores
from rules.pratt.display.report import hindrance
from rules.pratt.mechanics.smoke import standing
from rules.pratt.mechanics.torpedoes import possible_legs
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.afloat import Spread
from rules.pratt.model.vocabulary import degrees
from rules.pratt.orders.phrases import (
    line_to,
    lookouts_errors,
    made_good,
    ranges_to,
)
from rules.sea.compass import roughly
from rules.sea.edge import TURNS_TO_WITHDRAW
from rules.sea.geometry import Point

# What one ship's lines list, nearest first. The forecast gives the figures for any other target.
ENEMIES_LISTED = 6
_CONSORTS = 3
_SPREADS = 6
_SCREENS = 4


def ship_in_words(view: PrattView, name: str, news: str) -> Iterator[str]:
    """Describe one of his ships and what lies round her. Bullets would swallow the next lines on a phone."""
    scenario, ship = view.scenario, view.own[name]
    warship, position = scenario.warships[name], ship.position
    least, most = view.speeds(name)
    going = f"{degrees(position.heading)} at {count(position.speed, 'knot')}"
    yield f"\n**{escape_markdown(name)}**: {going}; {condition(scenario, ship)}."
    if news:
        yield f"She {news}"
    reach = warship.arc if ship.hold == "ashore" else warship.turn
    sector = f"{degrees(position.heading - reach)} to {degrees(position.heading + reach)}"
    can = f"Can turn {reach}° ({sector}) at {least:g} to {count(most, 'knot')}"
    if ship.is_held:
        can = f"Its guns bear from {sector}" if ship.hold == "ashore" else "Cannot move until she is free"
    yield f"{can}. {_armament(view, name)}."
    yield from warnings(view, name)
    for enemy in view.reports.nearest(position.at, ENEMIES_LISTED):
        yield f"**{escape_markdown(enemy)}**: {ranges_to(view, name, enemy)}"
    near = [other for other in view.friends.nearest(position.at, _CONSORTS + 1) if other != name]
    if near:
        places = (
            f"{escape_markdown(other)} {line_to(view, position.at, view.own[other].position.at)}"
            for other in near
        )
        yield f"In company: {', '.join(places)}"
    spreads = (view.floor_picture or view).spreads
    for spread in sorted(spreads, key=lambda spread: dist(spread.origin, position.at))[:_SPREADS]:
        yield _spread(view, spread, position.at)
    yield from _screens(view, position.at)
    yield from star_shells_told(view, name)
    for shoot in view.record_of.get(name, ()):
        # To keep it short, the lesser battery has only its last turn.
        if shoot.battery == next(iter(warship.batteries)) or shoot.turn == view.turn - 1:
            battery = " secondary" if shoot.battery == "secondary" else f" {shoot.turrets or ''}".rstrip()
            yield f"-# Turn {shoot.turn}{battery}, {escape_markdown(shoot.target)}: {fall_of_shot(scenario, shoot)}"


def others_in_words(view: PrattView, ships: Sequence[str]) -> Iterator[str]:
    """Describe the enemy's ships, and the aircraft of both sides."""
    listed_from = {
        name: view.reports.nearest(view.place(name), ENEMIES_LISTED) for name in ships if name in view.own
    }
    if enemies := [name for name, seen in view.reports.of.items() if not seen.vague or seen.position.speed]:
        yield "\n**The enemy**"
        yield from (_enemy(view, name, listed_from) for name in sorted(enemies))
    yield from flights_told(view)
    if view.reports.names and not view.by_eye:
        yield f"-# {lookouts_errors(view)}"


def warnings(view: PrattView, name: str) -> Iterator[str]:
    """Tell what hindered her last move, and warn her if she is about to leave the battle."""
    yield from (hindrance(entry) for entry in view.log if entry.ship == name)
    if running := view.own[name].running:
        more = count(TURNS_TO_WITHDRAW - running, "more such move")
        yield f"**Warning:** she is out of range and steaming away. After {more} she has withdrawn."
    if near := edges_near(view, name):
        yield f"The edge of the sea is {listed(near)}."


def edges_near(view: PrattView, name: str) -> list[str]:
    """Say where each edge of the sea lies that she could reach in two moves."""
    sea, (x, y) = view.scenario.sea, view.place(name)
    two_moves = 2 * view.scenario.warships[name].figures.knots * view.scenario.tables.move.yards_a_knot
    if not sea or view.own[name].is_held or sea.room((x, y)) >= two_moves:
        return []
    west, south, east, north = sea.box
    edges = (x, north), (east, y), (x, south), (west, y)
    near = [line_to(view, (x, y), edge) for edge in edges if 0 < dist((x, y), edge) < two_moves]
    return near or ["alongside"]


def _screens(view: PrattView, here: Point) -> Iterator[str]:
    screens = standing(view.scenario, (view.floor_picture or view).screens, view.turn)
    for screen in sorted(screens, key=lambda screen: dist(screen.track[0], here))[:_SCREENS]:
        start, end = (line_to(view, here, screen.track[at]) for at in (0, -1))
        where = f"begins {start}" if len(screen.track) == 1 else f"runs from a point {start}, to one {end}"
        yield f"{escape_markdown(screen.ship) or 'The enemy'}'s smoke {where}."


def _armament(view: PrattView, name: str) -> str:
    weapons = [
        f"{view.guns(name, gun.name)} × {gun.calibre:g}″{' a side' if gun.name == 'secondary' else ''} "
        f"to {gun.reach:,}"
        for gun in view.batteries(name)
    ]
    if torpedoes := view.torpedoes(name):
        weapons.append(count(torpedoes, "torpedo", "torpedoes"))
    if view.scenario.visibility and (radar := view.scenario.entries[name].radar):
        weapons.append(f"radar to {radar:,}")
    return listed([*weapons, *stores(view, name)]) or "Unarmed"


def _spread(view: PrattView, spread: Spread, here: Point) -> str:
    first, last = degrees(spread.tracks[0]), degrees(spread.tracks[-1])
    legs = possible_legs(spread, view.turn, view.scenario.tables)
    line = (
        f"{escape_markdown(spread.ship)}'s {count(len(spread.tracks), 'torpedo', 'torpedoes')}, on "
        f"{first if first == last else f'{first} to {last}'} "
        f"from a point {line_to(view, here, spread.origin)}"
    )
    if view.by_eye:
        return f"{line}, set {listed(legs, 'or')}"
    return f"{line}; run this move: " + ", ".join(
        f"{leg.start:,}–{leg.end:,} {name}" for name, leg in legs.items()
    )


def _enemy(view: PrattView, name: str, listed_from: Mapping[str, Sequence[str]]) -> str:
    ship, seen = view.known[name], view.reports.of[name]
    if seen.vague:
        return f"{escape_markdown(name)} {made_good(view, name)}."
    left = 0 if view.scenario.visibility else view.torpedoes(name)  # she may have launched them unseen
    torpedoes = f", {count(left, 'torpedo', 'torpedoes')}" if left else ""
    state = f"{condition(view.scenario, ship)}{torpedoes}"
    if seen.hidden and view.by_eye:
        return f"{escape_markdown(name)} is hidden by smoke; {state}."
    if seen.hidden:
        state += "; hidden by smoke, and only reckoned"
    if view.by_eye:
        return f"{escape_markdown(name)} heads about {roughly(view.heading_of(name))}; {state}."
    whose = f" (seen from {escape_markdown(seen.lookout)})" if len(view.own) > 1 else ""
    if seen.lookout in view.own and name not in listed_from.get(seen.lookout, ()):
        whose = f" (from {escape_markdown(seen.lookout)}: {ranges_to(view, seen.lookout, name)})"
    track = view.tracked[name]
    if view.scenario.visibility and not track.wake:
        going = f"{degrees(seen.position.heading)} at {count(seen.position.speed, 'knot')}"
        return f"{escape_markdown(name)}{whose}: about {going}; {state}."
    before = track.wake[-1] if track.wake else track.reckoning
    return (
        f"{escape_markdown(name)}{whose}: about {degrees(seen.position.heading)} "
        f"at {count(seen.position.speed, 'knot')} "
        f"({'a turn ago,' if track.wake else 'listed as'} {degrees(before.heading)} at {count(before.speed, 'knot')}); "
        f"{state}."
    )
