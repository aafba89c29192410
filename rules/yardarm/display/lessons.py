"""What a newcomer is taught: one thing in each of the first turns, and later only as it first matters."""

from collections.abc import Sequence
from math import dist

from rules.base.text import escape_markdown
from rules.sea.compass import POINT, point_in_words
from rules.yardarm.mechanics.movement import CLOSEST
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import Damaged
from rules.yardarm.model.ships import Rating
from rules.yardarm.model.vocabulary import BRACKETS

_OPTIONS = {
    "rigging": "**Firing high.** `fire high` kills nobody, but slows her and brings down her masts. A ship that "
    "cannot steer can be raked. `easy sail` spares your own rigging.",
    "boarding": "**Boarding.** `board NAME` lays you alongside, and the crews fight. Try it when you have more "
    "men than she has.",
    "weather": "**The weather gage.** The wind tilts your guns down on the side away from it. So lie upwind of "
    "the enemy, and you hit her hull the harder.",
    "first-broadside": "**The first broadside** is your best. Next time, `fire within Pistol Shot` will save it "
    "until you are close.",
}


def lesson(view: YardarmView, ships: Sequence[str], /) -> str:
    ship = next((view.fighting[name] for name in ships if name in view.fighting), None)
    if ship is None:
        return ""
    # With none identified, the lessons speak of the first in the enemy's order of battle.
    enemies = [enemy.name for enemy in view.enemies_of(ship, 1) if enemy.name in view.plain]
    enemies += [name for name, side in view.scenario.side_of.items() if side != view.side]
    own, enemy = view.scenario.ratings[ship.name], view.scenario.ratings[enemies[0]]
    # Ships that begin within range need their guns before they need the wind.
    apart = dist(own.entry.at, enemy.entry.at)
    began_close = not view.scenario.visibility and apart <= view.scenario.tables.ranges.reach
    course = (
        (_winning, _arcs, _range, _wind, _raking)
        if began_close
        else (_winning, _wind, _arcs, _range, _raking)
    )
    if view.turn <= len(course):
        return course[view.turn - 1](view, own, enemy)
    handling = view.handling(ship.name)
    if not (ship.tacking or handling.answers_helm or not handling.under_sail):
        return (
            "**In irons.** A ship that heads too near the wind stops, and loses a turn. To cross the wind, "
            "sail as close to it as you can and then `tack`, or turn the long way round."
        )
    options = [_OPTIONS[option] for option in view.scenario.options if option in _OPTIONS]
    later = view.turn - len(course) - 1
    return _checks(view) or (options[later] if later < len(options) else "")


def _winning(view: YardarmView, own: Rating, enemy: Rating) -> str:
    return (
        "**How to win.** Make the enemy strike, which is to surrender. Losing men gives a ship Surrender "
        f"Points. From {enemy.resolve.level}, each new one may make {escape_markdown(enemy.name)} strike. "
        "You steer, and your guns fire by themselves."
    )


def _wind(view: YardarmView, own: Rating, enemy: Rating) -> str:
    return (
        f"**The wind.** You cannot sail into it: head nearer than {CLOSEST[own.entry.rig]} points to "
        f"{point_in_words(view.waters.wind * POINT)} and you stop. Eight points make a right angle. You are "
        f"slowest close to the wind ({own.speeds['beating']} yd, against {own.speeds['beam']} across it)."
    )


def _arcs(view: YardarmView, own: Rating, enemy: Rating) -> str:
    return (
        "**Your guns point sideways,** to port (left) and starboard (right). None fires ahead or astern. "
        f"Turn so that {escape_markdown(enemy.name)} ends square to one side, and they all bear."
    )


def _range(view: YardarmView, own: Rating, enemy: Rating) -> str:
    ends = view.scenario.tables.ranges.ends
    told = f"**Range.** Guns reach {ends[-1]} yd, and do most within {ends[0]}, which is {BRACKETS[0]}."
    # Her broadside at long range as a share of that at short, against the enemy's: cross-multiplied.
    ours, theirs = own.power[2] * enemy.power[0], enemy.power[2] * own.power[0]
    if ours > 1.2 * theirs:
        return f"{told} Yours carry better than hers, so try to stay beyond {ends[1]} yd."
    return told + (" Hers carry better than yours, so get close." if theirs > 1.2 * ours else "")


def _raking(view: YardarmView, own: Rating, enemy: Rating) -> str:
    return (
        "**Raking.** Cross just ahead or astern of the enemy. Your shot then runs her whole length, for "
        f"{view.scenario.tables.arcs.rake - 1:.0%} more damage, and from there her guns cannot answer."
    )


def _checks(view: YardarmView) -> str:
    """Explain the surrender check in the turn when a ship has first passed one."""
    for harm in view.happened(Damaged):
        resolve = view.scenario.ratings[harm.ship].resolve
        if not harm.strikes and harm.checks and harm.points - len(harm.checks) < resolve.level:
            return (
                f"**Surrender checks.** {escape_markdown(harm.ship)} now rolls for each new Surrender Point, "
                f"and strikes on less than {resolve.holds_on} of 100. One more good broadside may do it."
            )
    return ""
