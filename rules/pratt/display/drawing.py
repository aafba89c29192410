"""What the pictures of this game have in common."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from rules.core.scene import Hull, Mark, Scene, Shot, Track
from rules.pratt.display.damage_text import percent
from rules.pratt.mechanics.laying import shell_ranges
from rules.pratt.mechanics.movement import along_arc, arc
from rules.pratt.mechanics.torpedoes import clear_run, possible_legs
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.afloat import Position, Ship, Spread
from rules.pratt.model.events import Shoot
from rules.pratt.model.scenario import PrattScenario
from rules.sea.compass import point_name, swing
from rules.sea.geometry import Point, advance, bearing_to, whole

LEAST_SPAN = 6000
SHIPS_IN_ALT = 12
_MODELS_ACROSS = 20  # the longest ship's lengths to the width of a picture by eye: 20 pixels on a phone
_MARGIN = 1.1


def floor_span(scenario: PrattScenario) -> int:
    """Choose the yards across every picture of this battle. They hold the opening, and any ship's longest shot."""
    if visibility := scenario.visibility:  # where the enemy starts is secret
        farthest = max([visibility.range, *(change.range for change in visibility.changes)])
        seen = max(2 * scenario.sight_table.gunfire * visibility.range, farthest, LEAST_SPAN)
        return math.ceil(seen * _MARGIN / 2000) * 2000
    places = zip(*(ship.at for ship in scenario.entries.values()), strict=True)
    opening = max(max(axis) - min(axis) for axis in places) * (
        1 + scenario.eye.opening if scenario.eye else 1
    )
    reach = max(warship.reach for warship in scenario.warships.values())
    return math.ceil(max(opening + 2 * scenario.scatter_yards, reach, LEAST_SPAN) * _MARGIN / 2000) * 2000


def model_lengths(scenario: PrattScenario) -> dict[str, int]:
    """Choose the round number of yards at which each ship is drawn, so that she can be seen and measured by."""
    real = {name: warship.hull.length for name, warship in scenario.warships.items()}
    longest, most = max(real.values()), floor_span(scenario) / _MODELS_ACROSS
    return {name: whole(most * (0.5 + 0.5 * yards / longest) / 100) * 100 for name, yards in real.items()}


def blank(scenario: PrattScenario, title: str, subtitle: str, alt: str) -> Scene:
    """Make a scene of the sea with nothing on it. On the floor it has no scale (P15)."""
    return Scene(
        title=title,
        subtitle=subtitle,
        alt=alt,
        sides=scenario.side_names,
        edge=scenario.sea.box if scenario.sea else None,
        unit="" if scenario.by_eye else "yd",
        span=LEAST_SPAN,
    )


def hull(
    scenario: PrattScenario,
    ship: Ship,
    position: Position,
    look: Literal["solid", "ghost", "reported"] = "solid",
) -> Hull:
    """Draw a ship, at the size at which she can be hit."""
    warship = scenario.warships[ship.name]
    side = scenario.side_index(ship.name)
    bare = Hull(position.at, position.heading, *warship.target, side, build="steam", look=look)
    if look == "ghost":
        return bare
    hurt = ship.damage and ship.fate == "fighting" and not scenario.by_eye
    note = f"{percent(scenario, ship)} lost" if hurt else ""
    return replace(bare, name=ship.name, note=note, damage=warship.loss(ship.damage), fate=ship.fate)


def wake(positions: Sequence[Position], side: int) -> Iterator[Track]:
    """Draw each move as the arc that joins its two ends."""
    points: list[Point] = []
    for start, end in pairwise(positions):
        turn = swing(start.heading, end.heading)
        pose = start.pose._replace(heading=bearing_to(start.at, end.at) - turn / 2)
        yards = math.dist(start.at, end.at) / math.dist(start.at, along_arc(pose, turn, 1)[:2])
        points += [step[:2] for step in arc(pose, turn, yards, 6 if turn else 1)]
    if points:
        yield Track(tuple(points), side)


def torpedoes(scenario: PrattScenario, spread: Spread, turn: int) -> tuple[list[Track], list[Mark]]:
    """Draw each track to the farthest that it can run in that turn's move, marked where the move may find it."""
    side, legs = scenario.side_index(spread.ship), possible_legs(spread, turn, scenario.tables)
    farthest = max((leg.end for leg in legs.values()), default=0)
    tracks = [
        Track(
            (spread.origin, advance(spread.origin, t, clear_run(scenario, spread.origin, t, farthest))),
            side,
            "torpedo",
        )
        for t in spread.tracks
    ]
    middle = spread.tracks[len(spread.tracks) // 2]
    marks = [
        Mark(advance(spread.origin, track, leg.start), "torpedo", side)
        for leg in legs.values()
        if leg.start
        for track in (spread.tracks if spread.setting else [middle])
    ]
    return tracks, marks


def arrows(
    scenario: PrattScenario, stood: Mapping[str, Position], shoots: Sequence[Shoot]
) -> tuple[Shot, ...]:
    """Draw the firing arrows from where the ships stood. One serves both batteries if they are laid alike."""
    drawn = {}
    for shoot in reversed(shoots):
        bow = stood[shoot.ship].bow(scenario.warships[shoot.ship])
        # It stops short of the splashes, which its head would hide.
        yards = 0.95 * shell_ranges(min(shoot.estimates), shoot.guns, shoot.step)[0]
        side = scenario.side_index(shoot.ship)
        drawn[shoot.ship, shoot.bearing] = Shot(bow, advance(bow, shoot.bearing, yards), side, "arrow")
    return tuple(drawn.values())


def splashes(scenario: PrattScenario, stood: Mapping[str, Position], shoot: Shoot) -> Iterator[Mark]:
    bow, side = stood[shoot.ship].bow(scenario.warships[shoot.ship]), scenario.side_index(shoot.ship)
    hits: Counter[int] = Counter()
    for hit in shoot.hits:
        hits[hit.range] += hit.shells
    ranges = {
        yards for estimate in shoot.estimates for yards in shell_ranges(estimate, shoot.guns, shoot.step)
    }
    for yards in sorted(ranges):
        at = advance(bow, shoot.bearing, yards)
        yield Mark(at, "hit", side, count=hits[yards]) if yards in hits else Mark(at, "splash", side)


def alt_text(view: PrattView, told: Iterable[str], hulls: Iterable[Hull]) -> str:
    """Follow what is told with the ships as they are drawn. On the floor it gives no figures (P15)."""
    sentences, ships = list(told), [one for one in hulls if one.name][:SHIPS_IN_ALT]
    for ship in ships:
        way = point_name(round(bearing_to(ships[0].at, ship.at) / 45) * 45)
        where = "" if ship is ships[0] else f"to the {way} of {ships[0].name}"
        about = "about " if ship.look == "reported" else ""
        heading = (
            ""
            if view.by_eye or ship.name in view.unidentified
            else f"heading {about}{ship.heading % 360:03.0f}°"
        )
        parts = (f"{ship.name} ({view.scenario.side_of[ship.name]})", where, heading, ship.note)
        sentences.append(", ".join(filter(None, (*parts, "" if ship.fate == "fighting" else ship.fate))))
    return " ".join(f"{sentence}." for sentence in sentences)
