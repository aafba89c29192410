"""P14: the lookouts' reports, which are all that a side knows of where the enemy is now."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import copysign, dist, radians

from rules.core.sight import Log, Sight
from rules.core.view import still_fighting
from rules.dice.rolls import Dice
from rules.pratt.mechanics.aircraft import error_left, lookout_errors, spotting
from rules.pratt.mechanics.plot import plotted
from rules.pratt.mechanics.smoke import blocks
from rules.pratt.mechanics.witness import known_wake
from rules.pratt.model.afloat import Position, Screen, ShipState, Sighting
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import PrattState
from rules.pratt.model.tables import Lookout
from rules.sea.geometry import Point, advance, bearing_to, whole
from rules.sea.neighbours import Neighbours

# An error has so many possible values that none can be found by trying each against the enemy's legal moves.
FACES = 100_001


class Reports(Neighbours):
    """One side's sightings."""

    def __init__(self, sightings: Iterable[Sighting]) -> None:
        self.of = {sighting.ship: sighting for sighting in sightings}
        super().__init__({name: sighting.position.at for name, sighting in self.of.items()})

    def spotted(self, enemy: str) -> bool:
        return enemy in self.of and self.of[enemy].spotted

    def screened(self, enemy: str, name: str) -> bool:
        """Tell whether smoke hides an enemy from this ship of the side."""
        return enemy in self.of and name in self.of[enemy].screened


def hidden_error(dice: Dice, ship: str, purpose: str) -> float:
    """Roll a secret error, evenly from -1 to 1."""
    return 2 * (dice.roll(FACES, ship, purpose, hidden=True) - 1) / (FACES - 1) - 1


def sight(
    scenario: PrattScenario,
    ships: Sequence[ShipState],
    positions: Mapping[str, Position],
    dice: Dice,
    screens: Sequence[Screen] = (),
    spotted: Collection[tuple[str, str]] = (),
) -> tuple[Sighting, ...]:
    """Make each side's sighting of each enemy that still fights."""
    side_of, fighting, sightings = scenario.side_of, still_fighting(ships), []
    for side in sorted({side_of[name] for name in fighting}):
        ours = Neighbours({name: positions[name].at for name in fighting if side_of[name] == side})
        for name, enemy in fighting.items():
            if side_of[name] == side:
                continue
            truth, aloft = positions[name], (side, name) in spotted
            screened: tuple[str, ...] = ()
            if screens and not aloft:
                screened = tuple(n for n in ours.names if blocks(scenario, screens, ours.places[n], truth.at))
            # Chosen by the reckoning: to name the ship that is truly nearest would say more than the report.
            near = ours.nearest(enemy.reckoning.at, len(screened) + 1)
            lookout = next((one for one in near if one not in screened), near[0])
            here, hidden = (positions[lookout].x, positions[lookout].y), lookout in screened
            seen = Sighting(
                side=side,
                ship=name,
                lookout=lookout,
                origin=here,
                position=enemy.reckoning
                if hidden
                else _steadied(
                    scenario, enemy, _report(scenario, side, here, name, truth, dice, aloft), truth
                ),
                screened=screened,
                hidden=hidden,
                spotted=aloft,
            )
            sightings.append(plotted(scenario, enemy, seen) if scenario.plots_ranges else seen)
    return tuple(sightings)


def sight_in_the_dark(
    scenario: PrattScenario, state: PrattState, lines: Sight, logs: Mapping[str, Log], dice: Dice
) -> tuple[Sighting, ...]:
    """Make the sightings at night or in fog, from what each side's log held a turn earlier (C11).

    An unseen ship has one too, which no view shows unless the referee's correction brings her into sight.
    """
    side_of, fighting, sightings = scenario.side_of, still_fighting(state.ships), []
    positions = {one.name: one.position for one in state.stations}
    spotted = spotting(scenario, state.flights, state.turn)
    for side in sorted({side_of[name] for name in lines.places}):
        # A side whose last ship has just been lost still has what she saw.
        present = [name for name in lines.places if side_of[name] == side]
        ours = Neighbours({name: positions[name].at for name in fighting.keys() & present or present})
        held = logs.get(side, Log()).held(state.turn - 1)
        for name in (name for name in fighting if side_of[name] != side):
            truth, aloft, grade = positions[name], (side, name) in spotted, lines.grade(side, name, held)
            blind = ours.names if state.screens and grade != "unseen" and not aloft else ()
            screened = tuple(
                one
                for one in blind
                if lines.screened(one, name) and dist(ours.places[one], truth.at) > lines.radar.get(one, 0)
            )
            near = ours.nearest(truth.at, len(screened) + 1)
            lookout = next((one for one in near if one not in screened), near[0])
            here, vague = (positions[lookout].x, positions[lookout].y), grade != "identified"
            report = _report(scenario, side, here, name, truth, dice, aloft, vague)
            seen = Sighting(
                side=side,
                ship=name,
                lookout=lookout,
                origin=here,
                position=report if vague else _steadied(scenario, fighting[name], report, truth),
                screened=screened,
                spotted=aloft,
                vague=vague,
            )
            if vague:
                seen = _of_a_contact(scenario, seen, held[name].at if name in held else None)
            elif scenario.plots_ranges:
                wake = known_wake(fighting[name], held[name].named if name in held else None, state.turn)
                seen = plotted(scenario, fighting[name].model_copy(update={"wake": wake}), seen)
            sightings.append(seen)
    return tuple(sightings)


def _steadied(scenario: PrattScenario, ship: ShipState, report: Position, truth: Position) -> Position:
    """Report a ship that is held fast as stopped, and a battery where it stands, unless ranges are by eye."""
    if ship.hold == "ashore" and not scenario.by_eye:
        return truth
    return report.model_copy(update={"speed": 0.0}) if ship.is_held else report


def _of_a_contact(scenario: PrattScenario, seen: Sighting, was: Point | None) -> Sighting:
    """Give a contact the course and speed that she seems to have made good, and the lookout's whole doubt."""
    at, errors = seen.position.at, lookout_errors(scenario, spotted=False, vague=True)
    heading = speed = 0
    if was:
        fastest = max(ship.knots for ship in scenario.entries.values())
        heading = whole(bearing_to(was, at))
        speed = whole(min(fastest, dist(was, at) / scenario.tables.move.yards_a_knot))
    yards = dist(seen.origin, at)
    doubt = whole(yards * errors.range_error), whole(yards * radians(errors.bearing_error))
    return seen.model_copy(update={"position": Position.of(at, heading, speed), "doubt": doubt})


def _report(
    scenario: PrattScenario,
    side: str,
    here: Point,
    enemy: str,
    truth: Position,
    dice: Dice,
    spotted: bool,
    vague: bool = False,
) -> Position:
    def error(what: str) -> float:
        return hidden_error(dice, enemy, f"{what} seen by {side}")

    errors, roll, there = lookout_errors(scenario, spotted, vague), error("range"), truth.at
    stretch = errors.range_error * roll
    if (eye := scenario.eye) and not vague:
        least, most = eye.poor
        stretch = copysign(least + (most - least) * abs(roll), roll) * error_left(scenario, spotted)
    bearing = bearing_to(here, there) + errors.bearing_error * error("bearing")
    at = advance(here, bearing, dist(here, there) * (1 + stretch))
    if scenario.rounds_reports:
        return as_reported(at, truth, errors)
    speed = max(0, round(truth.speed + errors.speed_step / 2 * error("speed"), 2))
    return Position.of(at, truth.heading + errors.course_step / 2 * error("course"), speed)


def as_reported(at: Point, truth: Position, errors: Lookout) -> Position:
    course = whole(truth.heading / errors.course_step) * errors.course_step
    return Position.of(at, course, whole(truth.speed / errors.speed_step) * errors.speed_step)
