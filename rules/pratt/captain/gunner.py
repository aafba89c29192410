"""The hard captain's gunnery: what a battery is worth against a ship, and where to put its salvoes."""

import math
from operator import mul

from rules.pratt.captain.belief import Belief
from rules.pratt.mechanics.damage import penetration, plate_struck, shell_damage, thickness
from rules.pratt.model.orders import SHORTEST_ESTIMATE
from rules.pratt.model.tables import Tables
from rules.pratt.model.warship import Battery, Warship
from rules.sea.geometry import Point, bearing_to, whole

_BLUR = 60  # yards of doubt about each guess
_SECOND_SALVO = 0.75  # what water that one salvo already covers is worth to the next


def depth(target: Warship, aspect: float) -> float:
    """Measure the yards of her hull under an arrow that crosses her keel at this angle."""
    length, beam = target.target
    return min(length, beam / max(1e-6, abs(math.sin(math.radians(aspect)))))


def shell_worth(gun: Battery, target: Warship, yards: float, aspect: float, tables: Tables) -> float:
    """Estimate the points that one well-aimed shell can be expected to do."""
    if yards > gun.reach:
        return 0
    plate = plate_struck(aspect, 0)
    pierced = penetration(gun, yards, plate, tables) >= thickness(target, plate)
    # The stretch of water in which she may be: the lookout narrows it only at short range.
    doubt = 300 + min(700, tables.lookout.range_error * yards)
    return shell_damage(gun, target, pierced, tables) / 100 * min(0.9, depth(target, aspect) / doubt)


def best_estimates(
    bow: Point, gun: Battery, guns: int, target: Warship, belief: Belief, tables: Tables
) -> tuple[int, ...]:
    """Choose each salvo's range to cover, at the least step, most of the places that she may be."""
    line = bearing_to(bow, belief.mean.at)
    ranges = [math.dist(bow, pose[:2]) for pose, *_ in belief.guesses]
    depths = [depth(target, pose.heading - line) for pose, *_ in belief.guesses]
    weights = [guess.weight * deep for guess, deep in zip(belief.guesses, depths, strict=True)]
    half = guns * tables.salvo.least_step / 2
    edges = [max(_BLUR, deep / 2) for deep in depths]
    low, high = whole(min(ranges) / 50), whole(max(ranges) / 50)
    cover = {
        min(gun.reach, max(SHORTEST_ESTIMATE, 50 * n)): [
            _covered(yards - 50 * n, half, edge) for yards, edge in zip(ranges, edges, strict=True)
        ]
        for n in range(low, high + 1, 1 + (high - low) // 16)
    }
    estimates = []
    for _ in range(tables.salvo.a_turn):
        scores = {estimate: sum(map(mul, shares, weights)) for estimate, shares in cover.items()}
        estimates.append(max(scores, key=lambda estimate: scores[estimate]))
        weights = [
            w * (1 - share * (1 - _SECOND_SALVO))
            for w, share in zip(weights, cover[estimates[-1]], strict=True)
        ]
    return tuple(sorted(estimates))


def _covered(miss: float, half: float, edge: float) -> float:
    """Find how much of a hull, blurred to `edge` yards either way, lies under a salvo `half` yards either way."""
    return max(0.0, min(half, miss + edge) - max(-half, miss - edge)) / (2 * edge)
