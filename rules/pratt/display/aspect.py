"""The forecast's warning that a move leaves a ship end-on to the enemy's guns."""

from collections.abc import Iterator
from math import dist

from rules.base.text import escape_markdown
from rules.pratt.mechanics.movement import Course, held_on
from rules.pratt.mechanics.shore import land_between
from rules.pratt.mechanics.view import PrattView
from rules.sea.compass import swing
from rules.sea.geometry import bearing_to

_END_ON = 25  # degrees from her keel, within which over twice as much of her lies under a salvo
_ENEMIES = 3  # the nearest, whose guns are reckoned with


def end_on(view: PrattView, name: str, course: Course) -> Iterator[str]:
    """Warn if the move leaves her end-on to an enemy, judging by where each enemy will be if she holds on.

    By eye it goes by where both stand now, and ignores the reach of her guns: either would tell the range.
    """
    here, end = view.own[name].position.at, course.path[-1]
    for enemy in (
        () if course.leaves or view.own[name].hold == "ashore" else view.reports.nearest(here, _ENEMIES)
    ):
        seen, reach = (
            view.reports.of[enemy].position,
            max((gun.reach for gun in view.batteries(enemy)), default=0),
        )
        line = (
            (here, seen.at) if view.by_eye else (end[:2], held_on(seen, seen.speed, view.scenario.tables).at)
        )
        if not view.by_eye and land_between(view.scenario, *line):
            continue
        off_bow = abs(swing(end.heading, bearing_to(*line)))
        if (
            reach
            and enemy not in view.unidentified
            and (view.by_eye or dist(*line) <= reach)
            and min(off_bow, 180 - off_bow) < _END_ON
        ):
            risk = ", and risks her magazines" if view.scenario.magazines else ""
            yield f"**That leaves her end-on to {escape_markdown(enemy)}**: she will take far more hits{risk}."
            return
