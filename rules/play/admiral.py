"""The computer's aims (C9, C10, C11). It sets ships their pursuit, and leaves the fighting to the game's captain."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from rules.core.ruleset import PLACING, AnyRuleset, Level
from rules.core.terms import Objective
from rules.core.view import AnyView
from rules.core.voyage import reachable_near
from rules.orders.names import spoken
from rules.play.search import Search
from rules.sea.geometry import Point

# The share of turns in which a ship forgets her objective and only fights.
_LAPSES: dict[Level, float] = {"hard": 0, "medium": 0.25, "easy": 0.6}
_LATE = 0.5  # of the turn limit, after which a side with a par to beat forces the action
_SAFE = 3  # gunshots


class Plan(NamedTuple):
    messages: list[str]  # the captain's
    helms: str = ""  # orders that take the place of his helm and speed
    silent: Sequence[str] = ()  # ships that are to show neither a flash nor a light


def plan(ruleset: AnyRuleset, view: AnyView, ships: Sequence[str], level: Level, chance: Random) -> Plan:
    scenario = view.scenario
    if (
        level == "random"
        or view.turn == PLACING
        or not (scenario.objectives or scenario.par or scenario.visibility)
    ):
        return Plan([ruleset.captain(view, ships, level, chance)])
    staff = _Staff(ruleset, view)
    ships = [ship for ship in ships if ship in staff.fighting]
    mindful = [ship for ship in sorted(ships) if chance.random() >= _LAPSES[level]]
    hunters = [ship for ship in mindful if staff.hunts(ship)]
    others = [ship for ship in ships if ship not in hunters]
    fighting = [
        ruleset.captain(view, others, level, chance) if others else "",
        ruleset.captain(staff.pursuit.facing(staff.quarry), hunters, level, chance) if hunters else "",
    ]
    wary = [ship for ship in ships if level == "hard" and not view.own[ship].is_held]
    helms = (
        {ship: helm for ship in wary if (helm := staff.pursuit.sheer_off(ship))}
        | staff.search(ships, level)
        | {ship: helm for ship in mindful if (helm := staff.helm(ship))}
    )
    return Plan(
        fighting,
        "\n".join(f"{spoken(ship)}: {helm}" for ship, helm in helms.items()),
        [ship for ship in mindful if staff.lies_low(ship)],
    )


class _Staff:
    """The objectives that can still be met, and what they ask of one side's ships."""

    def __init__(self, ruleset: AnyRuleset, view: AnyView) -> None:
        self.ruleset, self.view, self.pursuit = ruleset, view, ruleset.pursuit(view)
        scenario, fates = view.scenario, {name: ship.fate for name, ship in view.known.items()}
        self.fighting = {ship for ship, fate in fates.items() if fate == "fighting"}
        self.late = bool(scenario.par) and view.turn > _LATE * scenario.turn_limit
        self.edges: dict[str, str] = {}
        self.sheltered: set[str] = set()
        self.quarry: set[str] = set()
        self.runners: dict[str, str] = {}
        self.places: dict[str, Point] = {}
        self.enemys_aim: Objective | None = None  # an edge or a place that he makes for
        for objective in scenario.objectives:
            spoilt = ("withdrawn",) if objective.goal == "take" else ("struck", "sunk")
            if sum(fates[ship] not in spoilt for ship in objective.ships) < objective.needed:
                continue
            ours = objective.side == view.side
            ships = self.fighting & set(objective.ships) | self._contacts_like(objective.ships)
            if objective.edge and not ours:
                self.runners |= dict.fromkeys(ships, objective.edge)
            if (objective.edge or objective.place) and not ours:
                self.enemys_aim = objective
            if ours == (objective.goal == "take"):
                self.quarry |= ships
            elif ours and objective.edge:
                self.edges = dict.fromkeys(ships, objective.edge) | self.edges
            elif ours and objective.place:
                self.places = dict.fromkeys(ships, scenario.place_of(objective)) | self.places
            elif ours:
                self.sheltered |= ships

    def _contacts_like(self, ships: Collection[str]) -> set[str]:
        """Find the contacts that, by their size, may be any of these ships."""
        view = self.view
        sizes = {view.scenario.entry_of[ship].is_large for ship in ships if view.known[ship].fate == "unseen"}
        return self.fighting & {name for name, contact in view.unidentified.items() if contact.large in sizes}

    def hunts(self, ship: str) -> bool:
        """Tell whether she is to pass by nearer enemies, as she does unless one stands well in her way."""
        if not self.quarry or self._is_shy(ship):
            return False
        ranges = self.pursuit.gunshots(ship)
        nearest = min(ranges.values(), default=0)
        wanted = min((ranges[name] for name in self.quarry & ranges.keys()), default=nearest)
        return nearest < wanted and (nearest > 1 or wanted < 2 * nearest)

    def _is_shy(self, ship: str) -> bool:
        return ship in self.edges or ship in self.places or ship in self.sheltered

    def helm(self, ship: str) -> str:
        """Orders in place of her captain's helm, or "" if it may stand."""
        if self.view.own[ship].is_held:
            bound = ship in self.edges or ship in self.places
            return "cut cable" if bound and self.view.own[ship].at_anchor else ""
        if ship in self.edges:
            return self.pursuit.make_for(ship, self.edges[ship])
        if ship in self.places:
            return self._go_to(ship, self.places[ship])
        ranges = self.pursuit.gunshots(ship)
        if not ranges:
            return ""
        mark = nearest = min(sorted(ranges), key=ranges.__getitem__)
        if ship in self.sheltered:
            return f"run from {spoken(nearest)}" if ranges[nearest] < _SAFE else ""
        if self.hunts(ship):
            mark = min(sorted(self.quarry & ranges.keys()), key=ranges.__getitem__)
        if mark in self.runners:
            return self.pursuit.head_off(ship, mark, self.runners[mark])
        pressing = mark in self.quarry or self.late
        return (
            f"close with {spoken(mark)}"
            if pressing and (ranges[mark] > 1 or self._is_masked(ship, mark))
            else ""
        )

    def _go_to(self, ship: str, place: Point) -> str:
        return f"go to {self.view.spelled(reachable_near(self.view, ship, place))}"

    def _is_masked(self, ship: str, enemy: str) -> bool:
        land = self.view.scenario.coast.land
        return bool(land and land.blocks(self.view.charted(ship), self.view.charted(enemy)))

    def search(self, ships: Sequence[str], level: Level) -> dict[str, str]:
        """Steer while no enemy ship is in sight. An escort stays by her charge, and the rest look for him."""
        view, free = (
            self.view,
            [ship for ship in ships if not (self._is_shy(ship) or self.view.own[ship].is_held)],
        )
        to_fight = (name in self.quarry or view.known[name].hold != "ashore" for name in view.enemies.places)
        if not (view.scenario.visibility and free) or any(to_fight):
            return {}
        if charges := sorted({*self.edges, *self.places, *self.sheltered}):
            convoy = view.index(charges)
            return {ship: f"follow {spoken(convoy.nearest(view.place(ship))[0])}" for ship in free}
        rose = self.ruleset.wind(view)
        search = Search(view, free, rose.wind if rose else None, self.enemys_aim)
        places = search.plain() if level == "easy" else search.thorough()
        return {ship: self._go_to(ship, place) for ship, place in places.items()}

    def lies_low(self, ship: str) -> bool:
        """Tell whether her fire would give her away for too little: she is unseen, and has more to lose than gain."""
        view, visibility = self.view, self.view.scenario.visibility
        if not (visibility and view.enemies.places):
            return False
        here = view.place(ship)
        nearest = view.enemies.nearest(here)[0]
        if view.enemies.measure(here, view.place(nearest)) <= visibility.range_in(view.turn):
            return False
        entries = view.scenario.entry_of
        outmatched = visibility.kind == "night" and entries[nearest].is_large and not entries[ship].is_large
        return self._is_shy(ship) or outmatched
