"""Steaming for an objective: `Pursuit` for this game."""

from collections.abc import Collection
from math import dist

from rules.core.pursuit import OUTWARD
from rules.orders.names import spoken
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.vocabulary import three_figures
from rules.sea.compass import hand_name, swing
from rules.sea.geometry import stable_round, whole

_EFFECTIVE = 0.7  # of her guns' longest range


class Pursuit:
    def __init__(self, view: PrattView) -> None:
        self.view = view

    def gunshots(self, ship: str, /) -> dict[str, float]:
        view, here = self.view, self.view.own[ship].position.at
        reach = _EFFECTIVE * (view.scenario.warships[ship].reach or view.scenario.tables.torpedo.fast.yards)
        return {
            name: stable_round(dist(here, seen.position.at) / reach) for name, seen in view.reports.of.items()
        }

    def make_for(self, ship: str, edge: str, /) -> str:
        turn = swing(self.view.own[ship].position.heading, OUTWARD[edge])
        if abs(turn) > self.view.scenario.warships[ship].turn:
            return f"hard to {hand_name(turn)}, full speed"
        return f"course {three_figures(OUTWARD[edge])}, full speed"

    def head_off(self, ship: str, runner: str, edge: str, /) -> str:
        return f"close with {spoken(runner)}" if self.gunshots(ship)[runner] > 1 else ""

    def to_go(self, ship: str, edge: str, /) -> str:
        # By eye, a distance would give the picture a scale.
        sea = None if self.view.by_eye else self.view.scenario.sea
        return f"{whole(sea.to_edge(self.view.own[ship].position.at, edge)):,} yards" if sea else ""

    def facing(self, enemies: Collection[str], /) -> PrattView:
        return self.view.but(sightings=tuple(one for one in self.view.sightings if one.ship in enemies))
