"""P15: the computer's eye. It looks at the picture that a player has, and misjudges it as he would."""

from collections.abc import Iterable
from math import dist, hypot, sqrt
from random import Random
from typing import NamedTuple

from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.afloat import Position, Sighting
from rules.pratt.model.events import Shoot
from rules.pratt.model.orders import Fire, PrattOrder
from rules.pratt.orders.ladders import ladder
from rules.sea.geometry import advance, bearing_to


class Eye(NamedTuple):
    """Standard deviations, in shares of the range."""

    first: float  # with no splashes to go by
    fresh: float  # in judging how the range has changed since they fell
    heeds: float  # the share of his last miss that he corrects, give or take `_MISREAD`

    @property
    def settled(self) -> float:
        """His error once he has been correcting for some turns."""
        return self.fresh / sqrt(1 - (1 - self.heeds) ** 2)


EYES = {"easy": Eye(0.18, 0.085, 0.47), "medium": Eye(0.13, 0.063, 0.58), "hard": Eye(0.09, 0.047, 0.69)}
_MISREAD = 0.2
_WORST = 0.5
_DOUBTS = 1.3  # standard deviations that his ladder allows for


def as_judged(view: PrattView, level: str, chance: Random) -> PrattView:
    """Give the view with each enemy where he judges her to be, the torpedoes that he sees, and no picture."""
    eye, picture = EYES.get(level, EYES["easy"]), view.floor_picture
    assert picture
    shoots = [shoot for shoot in picture.shoots if view.scenario.side_of[shoot.ship] == view.side]
    judged = tuple(
        _judge(seen, picture.others[name], _last_miss(shoots, name), eye, chance)
        for name, seen in view.reports.of.items()
    )
    return view.but(sightings=judged, spreads=picture.spreads, floor_picture=None)


def _judge(seen: Sighting, truth: Position, miss: float | None, eye: Eye, chance: Random) -> Sighting:
    if miss is not None and seen.spotted:  # his aircraft tells him the miss
        error = chance.gauss(0, eye.fresh)
    elif miss is None:
        error = chance.gauss(0, eye.first)
    else:
        error = miss * (1 - chance.gauss(eye.heeds, _MISREAD)) + chance.gauss(0, eye.fresh)
    yards = dist(seen.origin, truth.at) * (1 + max(-_WORST, min(_WORST, error)))
    at = advance(seen.origin, bearing_to(seen.origin, seen.position.at), yards)
    doubt = round(_DOUBTS * yards * (eye.first if miss is None else eye.settled))
    position = Position.of(at, seen.position.heading, seen.position.speed)
    return seen.model_copy(update={"position": position, "doubt": (doubt, doubt)})


def _last_miss(shoots: Iterable[Shoot], enemy: str) -> float | None:
    """Find how far beyond her his side's last splashes lie on the picture, as a share of that range."""
    misses = [
        sum(shoot.estimates) / len(shoot.estimates) / max(1, hypot(shoot.range, shoot.wide)) - 1
        for shoot in shoots
        if shoot.target == enemy and not shoot.unaimed
    ]
    return min(misses, key=abs, default=None)


def laid_by_eye(judged: PrattView, order: PrattOrder) -> PrattOrder:
    """Make an order to fire into a ladder about the range that he judges, as wide as his eye is poor."""
    if not isinstance(order, Fire) or order.target is None:
        return order
    estimates, step = ladder(judged, order.ship, order.target, order.mount)
    return order.model_copy(update={"estimates": estimates, "step": step})
