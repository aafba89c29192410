"""Keeping station in a line ahead, for ships that were told to `follow`."""

from collections.abc import Iterable, Mapping
from math import inf, sqrt

from rules.degre.mechanics.sailing import Run, Traffic, within_helm
from rules.degre.model.grid import Square, ahead, bearing, distance, offset
from rules.sea.compass import swing

_OUT_OF_WAKE = 1.75


def _apart(start: Square, end: Square) -> int:
    east, south = offset(start, end)
    return east * east + south * south


def run_in_line(runs: Iterable[Run], guide: Run, traffic: Traffic, turns: Mapping[Square, int]) -> Run:
    """The run that ends closest astern of her next ahead, in that ship's wake, and fouls no friend.

    Near land, `turns` is how long it would take her to close up from each square.
    """
    wake = [ahead(guide.end, guide.course, -astern) for astern in range(1, max(guide.steps, 1) + 1)]

    def fault(run: Run) -> tuple[float, float, float, int]:
        # A square out of the wake is worse than a square of gap, so that the line turns in succession.
        astray = min(gap + _OUT_OF_WAKE * sqrt(_apart(run.end, at)) for gap, at in enumerate(wake))
        off_course = abs(swing(run.course, guide.course)) if run.steps else abs(run.opening)
        return turns.get(run.end, inf), astray, off_course, run.steps

    ranked = sorted(runs, key=fault)
    return next(filter(traffic.is_clear, ranked), ranked[0])


def closing_in_line(run: Run, guide: Run) -> int:
    """Choose her closing turn: to the course of her next ahead, or toward her if far off."""
    near = distance(run.end, guide.end) <= 2
    return within_helm(int(swing(run.course, guide.course if near else bearing(run.end, guide.end))))
