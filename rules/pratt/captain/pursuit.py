"""Steaming for an objective: `Pursuit` for this game."""

from rules.core.pursuit import OUTWARD, Pursuit
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.vocabulary import three_figures
from rules.sea.compass import hand_name, swing

_EFFECTIVE = 0.7  # of her guns' longest range


class PrattPursuit(Pursuit[PrattView]):
    def gunshot(self, ship: str, /) -> float:
        scenario = self.view.scenario
        return _EFFECTIVE * (scenario.warships[ship].reach or scenario.tables.torpedo.fast.yards)

    def make_for(self, ship: str, edge: str, /) -> str:
        turn = swing(self.view.own[ship].position.heading, OUTWARD[edge])
        if abs(turn) > self.view.scenario.warships[ship].turn:
            return f"hard to {hand_name(turn)}, full speed"
        return f"course {three_figures(OUTWARD[edge])}, full speed"

    def to_go(self, ship: str, edge: str, /) -> str:
        # By eye, a distance would give the picture a scale.
        return "" if self.view.by_eye else super().to_go(ship, edge)
