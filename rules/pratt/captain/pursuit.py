"""Steaming for an objective: `Pursuit` for this game."""

from rules.core.pursuit import OUTWARD, Pursuit
from rules.pratt.mechanics.movement import arc
from rules.pratt.mechanics.shore import sea_room
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.vocabulary import three_figures
from rules.sea.compass import hand_name, swing
from rules.sea.edge import to_edge
from rules.sea.geometry import advance, bearing_to, whole

_EFFECTIVE = 0.7  # of her guns' longest range


class PrattPursuit(Pursuit[PrattView]):
    def gunshot(self, ship: str, /) -> float:
        scenario = self.view.scenario
        return _EFFECTIVE * (scenario.warships[ship].reach or scenario.tables.torpedo.fast.yards)

    def make_for(self, ship: str, edge: str, /) -> str:
        view, position, course = self.view, self.view.own[ship].position, OUTWARD[edge]
        scenario, most = view.scenario, view.scenario.warships[ship].turn
        if (water := scenario.water_for(ship)) and view.waters.edge:
            beyond = advance(position.at, course, to_edge(view.waters.edge, position.at, edge) + 1)
            course = whole(bearing_to(position.at, water.lead(position.at, beyond))) % 360
        turn, knots = swing(position.heading, course), view.speeds(ship)[1]
        path = arc(position.pose, max(-most, min(most, turn)), knots * scenario.tables.move.yards_a_knot)
        if water.strike(path) or (sea_room(scenario, ship, path, knots) < 1 and course != OUTWARD[edge]):
            return f"go to {view.spelled(scenario.sea.nearest_on(beyond) if scenario.sea else beyond)}"
        if abs(turn) > most:
            return f"hard to {hand_name(turn)}, full speed"
        return f"course {three_figures(course)}, full speed"

    def to_go(self, ship: str, edge: str, /) -> str:
        # By eye, a distance would give the picture a scale.
        return "" if self.view.by_eye else super().to_go(ship, edge)
