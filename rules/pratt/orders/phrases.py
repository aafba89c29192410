"""All the wording of ranges and of the lookout's reports, for menus, reports, briefings and lessons."""

from math import dist, hypot

from rules.base.text import count
from rules.pratt.mechanics.plot import doubt_from
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.events import Shoot
from rules.pratt.model.vocabulary import RANGE_STEP, degrees, rounded
from rules.sea.compass import point_name, roughly, seen_from_deck
from rules.sea.geometry import Point, bearing_to, whole


def line_to(view: PrattView, start: Point, end: Point) -> str:
    """Write a range and bearing, `14,250 on 042°`, or on the floor only the quarter of the compass."""
    bearing = bearing_to(start, end)
    if view.by_eye:
        return f"to the {point_name(whole(bearing / 45) * 45)}"
    return f"{rounded(dist(start, end)):,} on {degrees(bearing)}"


def _sight(view: PrattView, name: str, enemy: str) -> str:
    if view.reports.screened(enemy, name):
        return ", behind smoke"
    return ", under your aircraft" if view.reports.spotted(enemy) else ""


def ranges_to(view: PrattView, name: str, enemy: str) -> str:
    """Write all that is known of the range from one of the side's ships to an enemy."""
    bow = view.bow(name)
    if view.by_eye:
        return f"to the {point_name(view.direction_of(enemy, bow))}{_sight(view, name, enemy)}"
    seen, reckoned = view.reports.of[enemy].position, view.tracked[enemy].reckoning
    if view.scenario.plots_ranges or view.scenario.visibility:
        return f"{line_to(view, bow, seen.at)}, give or take {doubt(view, name, enemy)}{_sight(view, name, enemy)}"
    basis = "as listed" if view.turn == 1 else "if she held on"
    return f"lookout {line_to(view, bow, seen.at)}; {basis} {line_to(view, bow, reckoned.at)}"


def doubt(view: PrattView, name: str, enemy: str) -> str:
    return f"{max(RANGE_STEP, rounded(doubt_from(view.bow(name), view.reports.of[enemy]))):,}"


def whereabouts(view: PrattView, name: str, enemy: str) -> str:
    """Say in plain words where an enemy is, to follow "She is"."""
    bow, heading = view.bow(name), view.own[name].position.heading
    if view.by_eye:
        return view.where_to_look(name, enemy) + _sight(view, name, enemy)
    seen, reckoned = view.reports.of[enemy].position.at, view.tracked[enemy].reckoning.at
    yards, reach = dist(bow, seen), max((gun.reach for gun in view.batteries(name)), default=0)
    told = f"{rounded(yards):,} yd, give or take {doubt(view, name, enemy)}{_sight(view, name, enemy)}"
    if not (view.scenario.plots_ranges or view.scenario.visibility):
        basis = "as listed" if view.turn == 1 else "if she held on"
        told = f"{rounded(yards):,} yd by the lookout, {rounded(dist(bow, reckoned)):,} {basis}"
        yards = min(yards, dist(bow, reckoned))
    if 0 < reach < yards:
        told += ", beyond your guns"
    return f"{seen_from_deck(heading, bearing_to(bow, seen))}: {told}"


def made_good(view: PrattView, contact: str) -> str:
    """Say how a contact that is not identified has moved, to follow her name."""
    seen = view.reports.of[contact].position
    return f"seems to have moved {roughly(seen.heading)}" if seen.speed else "is on an unknown course"


def past_range(shoot: Shoot, wording: str) -> str:
    """Put the true range of a shoot into this wording (P7). By eye it is not told, and nor is the wording."""
    return "" if shoot.fell else wording.format(f"{rounded(hypot(shoot.range, shoot.wide)):,} yd")


def unaimed_range(view: PrattView) -> str:
    """Say how guns fire that have no estimate."""
    if view.scenario.withholds_ranges:
        return "with a poor eye"
    return "at the plot's range" if view.scenario.plots_ranges else "at the lookout's range"


def how_ranges_are_known(view: PrattView) -> str:
    if view.by_eye:
        return "Nobody is told a range. Judge it from your picture by eye, on your honour not to measure."
    return "The channel sees only the past. Each side's lookout reports where the enemy is now."


def lookouts_errors(view: PrattView) -> str:
    errors, scatter = view.scenario.tables.lookout, view.scenario.scatter_yards
    if view.scenario.plots_ranges:
        return (
            "Yards, from the bow. The range is within its “give or take” about 9 times in 10. The lookout may be "
            f"out by {errors.course_step / 2:g}° in her course and "
            f"{count(errors.speed_step / 2, 'knot')} in her speed."
        )
    opening = f" Each ship began within {scatter:,} yd of her listed place." if view.turn == 1 else ""
    return (
        f"Yards, from the bow. The lookout may be out by {errors.range_error:.0%} and "
        f"{errors.bearing_error:g}°; course to {errors.course_step}°, "
        f"speed to {count(errors.speed_step, 'knot')}.{opening}"
    )


def range_lesson(view: PrattView) -> str:
    if view.scenario.withholds_ranges:
        return (
            "**Correct from your splashes.** They stay where they fell, and the pale hulls show where you both "
            "stood. See what the range was then, and judge how far it has opened or closed."
        )
    if view.by_eye:
        return (
            "**The range.** Your picture is true, but has no scale. Start from the last range, and "
            "judge by eye how it has changed."
        )
    if view.scenario.plots_ranges:
        return (
            "**How wide to spread.** The sample order is wide, and wastes shells. The Guns menu's ladder just covers "
            "the “give or take”. If you can guess her helm, fire tight: longer if she turned away, and "
            "shorter if towards you."
        )
    return (
        "**Two ranges.** “If she held on” is exact, unless she turned or changed speed. The lookout may be out "
        f"by {view.scenario.tables.lookout.range_error:.0%}. If he says that she has turned away from you, guess "
        "longer than “if she held on”; if towards you, shorter."
    )
