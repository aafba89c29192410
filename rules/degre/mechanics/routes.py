"""How many turns it takes to sail to a square, so that `go to` beats to windward by the shortest way."""

from rules.degre.mechanics.sailing import Rig
from rules.degre.model.grid import STEPS, Size, Square, ahead, on_sea


def turns_to(goal: Square, start: Square, rig: Rig, wind: int, size: Size) -> dict[Square, int]:
    """Count the turns to the goal from each square that is at most one turn farther off than `start`.

    Her heading is left out, since a closing and an opening turn together bring her to any course.
    """
    reach = {course: rig.allowance(course, wind) for course in STEPS}
    turns, latest, count = {goal: 0}, [goal], 0
    while latest and count <= turns.get(start, count):
        count += 1
        found = (
            ahead(square, course, -steps)
            for square in latest
            for course, most in reach.items()
            for steps in range(1, most + 1)
        )
        latest = list({square for square in found if square not in turns and on_sea(square, size)})
        turns |= dict.fromkeys(latest, count)
    return turns
