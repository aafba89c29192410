"""All that a captain's plot shows, in words. It has every figure, so a ruler gains nothing (P14)."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist

from rules.base.text import count, escape_markdown, listed
from rules.pratt.display.briefing import last_turn, losses, warnings
from rules.pratt.display.damage_text import condition
from rules.pratt.display.fall_of_shot import fall_of_shot
from rules.pratt.display.optional import flights_told, screens_from, stores
from rules.pratt.display.report import hindrance
from rules.pratt.mechanics.torpedoes import possible_legs
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.state import Spread
from rules.pratt.model.vocabulary import degrees
from rules.pratt.orders.phrases import (
    line_to,
    lookouts_errors,
    ranges_to,
)
from rules.sea.compass import roughly
from rules.sea.geometry import Neighbours, Point

# What one ship's lines list, nearest first. The forecast gives the figures for any other target.
ENEMIES_LISTED = 6
_CONSORTS = 3
_SPREADS = 6


def in_words(view: PrattView, ships: Sequence[str], /) -> list[str]:
    """It has no bullets, which on a phone swallow the next lines."""
    consorts = Neighbours({name: station.position.at for name, station in view.own.items()})
    listed_from = {
        n: view.reports.nearest(view.own[n].position.at, ENEMIES_LISTED) for n in ships if n in view.own
    }
    news = last_turn(view, ships)
    lines = losses(view) + [
        line for name, near in listed_from.items() for line in _ship(view, name, news[name], near, consorts)
    ]
    lines += [f"\n**{escape_markdown(name)}** {news[name]}" for name in ships if name not in view.own]
    if view.reports.names:
        lines += ["\n**The enemy**", *(_enemy(view, name, listed_from) for name in view.reports.names)]
    lines += flights_told(view)
    if view.reports.names and not view.by_eye:
        lines.append(f"-# {lookouts_errors(view)}")
    return lines


def _ship(
    view: PrattView, name: str, news: str, enemies: Sequence[str], consorts: Neighbours
) -> Iterator[str]:
    scenario, ship, station = view.scenario, view.ship[name], view.own[name]
    warship, position = scenario.warships[name], station.position
    least, most = view.speeds(name)
    going = f"{degrees(position.heading)} at {position.speed:g} knots"
    yield f"\n**{escape_markdown(name)}**: {going}; {condition(scenario, ship)}."
    if news:
        yield f"She {news}"
    yield (
        f"Can turn {warship.turn}° ({degrees(position.heading - warship.turn)} to "
        f"{degrees(position.heading + warship.turn)}) at {least:g} to {most:g} knots. {_armament(view, name)}."
    )
    yield from (hindrance(entry) for entry in view.log if entry.ship == name)
    yield from warnings(view, name)
    for enemy in enemies:
        yield f"**{escape_markdown(enemy)}**: {ranges_to(view, name, enemy)}"
    near = [other for other in consorts.nearest(position.at, _CONSORTS + 1) if other != name]
    if near:
        places = (
            f"{escape_markdown(other)} {line_to(view, position.at, view.own[other].position.at)}"
            for other in near
        )
        yield f"In company: {', '.join(places)}"
    for spread in sorted(view.spreads, key=lambda spread: dist(spread.origin, position.at))[:_SPREADS]:
        yield _spread(view, spread, position.at)
    yield from screens_from(view, position.at)
    for shoot in view.record_of.get(name, ()):
        # To keep it short, the lesser battery has only its last turn.
        if shoot.battery == next(iter(warship.batteries)) or shoot.turn == view.turn - 1:
            battery = " secondary" if shoot.battery == "secondary" else f" {shoot.turrets or ''}".rstrip()
            yield f"-# Turn {shoot.turn}{battery}, {escape_markdown(shoot.target)}: {fall_of_shot(scenario, shoot)}"


def _armament(view: PrattView, name: str) -> str:
    weapons = [
        f"{view.guns(name, gun.name)} × {gun.calibre:g}″{' a side' if gun.name == 'secondary' else ''} "
        f"to {gun.reach:,}"
        for gun in view.batteries(name)
    ]
    if torpedoes := view.torpedoes(name):
        weapons.append(count(torpedoes, "torpedo", "torpedoes"))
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
    ship, seen = view.ship[name], view.reports.of[name]
    torpedoes = f", {count(left, 'torpedo', 'torpedoes')}" if (left := view.torpedoes(name)) else ""
    state = f"{condition(view.scenario, ship)}{torpedoes}"
    if seen.hidden and view.by_eye:
        return f"{escape_markdown(name)} is hidden by smoke; {state}."
    if seen.hidden:
        state += "; hidden by smoke, and only reckoned"
    if view.by_eye:
        return f"{escape_markdown(name)} heads about {roughly(seen.position.heading)}; {state}."
    whose = f" (seen from {escape_markdown(seen.lookout)})" if len(view.own) > 1 else ""
    if seen.lookout in view.own and name not in listed_from.get(seen.lookout, ()):
        whose = f" (from {escape_markdown(seen.lookout)}: {ranges_to(view, seen.lookout, name)})"
    before = ship.wake[-1] if ship.wake else ship.reckoning
    return (
        f"{escape_markdown(name)}{whose}: about {degrees(seen.position.heading)} at {seen.position.speed:g} knots, "
        f"{'was' if ship.wake else 'listed'} {degrees(before.heading)} at {before.speed:g}; {state}."
    )
