"""Steaming for an objective: `Pursuit` for this game."""

from rules.core.pursuit import OUTWARD, Pursuit
from rules.orders.names import spoken
from rules.pratt.captain.tubes import tubes_spent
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

    def sheer_off(self, ship: str, /) -> str:
        """Turn away from a contact that is first sighted near enough to launch at once, unseen."""
        view, torpedo = self.view, self.view.scenario.tables.torpedo
        friends = (name for name in view.friends.within(view.place(ship), torpedo.fast.yards) if name != ship)
        if tubes_spent(view, ship) or any(map(view.torpedoes, friends)):  # a friend's would cross her way
            return ""
        fresh = {contact.name for contact in view.sighted if contact.found == view.turn}
        near = view.enemies.within(view.place(ship), (torpedo.fast.yards + torpedo.medium.yards) / 2)
        armed = (name for name in near if name in fresh and view.torpedoes(name))
        return next((f"run from {spoken(name)}" for name in armed), "")

    def to_go(self, ship: str, edge: str, /) -> str:
        # By eye, a distance would give the picture a scale.
        return "" if self.view.by_eye else super().to_go(ship, edge)
