"""P5: a turn is the fire from where the ships stand, and then the move."""

from collections.abc import Iterable, Sequence
from math import dist
from typing import Literal

from rules.core.fate import Fate
from rules.core.mooring import Grounding, after_moves, cut_cables, hauled_off
from rules.core.sight import Log
from rules.core.victory import Standing, judge, makes_escape
from rules.core.view import still_fighting
from rules.dice.rolls import Dice
from rules.pratt.mechanics.aircraft import aircraft_left, turns_aloft
from rules.pratt.mechanics.gunnery import Floor
from rules.pratt.mechanics.laying import Arrow, lay_guns, lay_star_shell, lay_tubes
from rules.pratt.mechanics.lookout import Reports
from rules.pratt.mechanics.magazines import magazine_roll
from rules.pratt.mechanics.movement import STEPS, Course, course_of, escaped_ships, held_on
from rules.pratt.mechanics.opening import easings, free_berth, is_open, with_sightings
from rules.pratt.mechanics.shore import grounding_damage
from rules.pratt.mechanics.smoke import screen_along, smoke_left, standing
from rules.pratt.mechanics.torpedoes import run_torpedoes
from rules.pratt.model.afloat import Flight, Position, ShipState, Spread, Station
from rules.pratt.model.events import (
    Arrived,
    Damaged,
    Event,
    FlewOff,
    Hindered,
    Launch,
    MadeSmoke,
    NoShot,
    Searchlit,
    Shoot,
    StarBurst,
    Withdrew,
)
from rules.pratt.model.orders import PrattOrder, by_ship
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import TURNS_REMEMBERED, PrattState
from rules.pratt.model.warship import battery_of, group_of
from rules.sea.collisions import Pose, sail_together
from rules.sea.edge import TURNS_TO_WITHDRAW, runs_away
from rules.sea.geometry import stable_round
from rules.sea.neighbours import Neighbours


def resolve(
    scenario: PrattScenario, state: PrattState, orders: Sequence[PrattOrder], dice: Dice
) -> PrattState:
    return _Turn(scenario, state, orders).play(dice)


def standings(
    scenario: PrattScenario, ships: Sequence[ShipState], stations: Iterable[Station]
) -> list[Standing]:
    clear = escaped_ships(scenario, ships, stations)
    return [
        Standing(
            ship.name,
            scenario.side_of[ship.name],
            ship.fate,
            warship.points,
            warship.loss(ship.damage),
            ship.name in clear,
        )
        for ship in ships
        for warship in [scenario.warships[ship.name]]
    ]


class _Turn:
    def __init__(self, scenario: PrattScenario, state: PrattState, orders: Sequence[PrattOrder]) -> None:
        self.scenario, self.state = scenario, state
        self.orders = orders
        self.ships, cuts = cut_cables(still_fighting(state.ships), orders)
        self.stations = {station.name: station for station in state.stations}
        self.stood = {name: self.stations[name].position for name in self.ships}
        self.sheets = by_ship(self.ships, orders)
        self.reports = {side: self._reports(side) for side in scenario.side_names}
        # The last move's secrets are now the past.
        self.events: list[Event] = [*state.log, *cuts]
        self.groundings: dict[str, Grounding] = {}
        self.log: list[Hindered] = []
        self.spreads = list(state.spreads)
        self.warships = scenario.warships
        self.taken: dict[str, int] = {}  # this turn's damage, by those that are hit
        self.damage = {name: ship.damage for name, ship in self.ships.items()}  # in all, so far
        self.sunk: set[str] = set()
        self.launched: dict[str, int] = {}
        self.silenced: dict[str, set[str]] = {name: set(ship.silenced) for name, ship in self.ships.items()}
        self.withdrawn: set[str] = set()
        self.screens = standing(scenario, state.screens, state.turn)
        self.flights = [flight for flight in state.flights if turns_aloft(scenario, flight, state.turn)]
        self.smoked: set[str] = set()
        self.flown: set[str] = set()

    def _reports(self, side: str) -> Reports:
        state = self.state
        held = state.logs.get(side, Log()).held(state.turn) if self.scenario.visibility else self.ships
        sightings = (seen for seen in state.sightings if seen.side == side and seen.ship in self.ships)
        return Reports(seen for seen in sightings if seen.ship in held)

    def play(self, dice: Dice) -> PrattState:
        scenario, turn = self.scenario, self.state.turn
        floor = Floor(scenario, self.ships, self.stood, turn)
        for ship in self.ships.values():
            self._fire(floor, ship)
            self._launch(ship)
            self._fly_off(ship)
            self._light_up(ship.name)
        self._roll_for_magazines(dice)
        courses = {name: self._course(name) for name in self.ships}
        reckonings = {
            name: held_on(position, self._speed(name, position.speed), scenario.tables)
            for name, position in self.stood.items()
        }
        paths = self._move(courses)
        self._make_smoke(paths)
        afloat = {name: path for name, path in paths.items() if self.ships[name].hold != "ashore"}
        runs = run_torpedoes(scenario, self.spreads, afloat, turn)
        for hit in runs.hits:
            self._hurt(hit.ship, hit.damage)
        self.events += [*runs.hits, *runs.ended]
        self.events += [
            Damaged(ship=name, damage=damage, sunk=name in self.sunk)
            for name, damage in sorted(self.taken.items())
        ]
        self._take_stations(courses, paths)
        self._moor(dice)
        ships = tuple(self._after(ship, reckonings.get(ship.name)) for ship in self.state.ships)
        ships = self._with_arrivals(ships)
        after = PrattState(
            turn=turn + 1,
            outcome=judge(scenario, standings(scenario, ships, self.stations.values()), turn),
            ships=ships,
            stations=tuple(self.stations.values()),
            sightings=(),
            spreads=tuple(runs.spreads),
            events=tuple(self.events),
            log=tuple(self.log),
            earlier=tuple(shoot for shoot in self.state.shoots if shoot.turn > turn - TURNS_REMEMBERED),
            strikes=tuple(runs.places),
            screens=tuple(self.screens),
            flights=tuple(self.flights),
        )
        return with_sightings(scenario, self.state, after, dice)

    def _with_arrivals(self, ships: tuple[ShipState, ...]) -> tuple[ShipState, ...]:
        """Bring on the ships that are due in the next turn (C15)."""
        entries, after = self.scenario.entries, {ship.name: ship for ship in ships}
        for name, ship in after.items():
            if ship.fate == "expected" and entries[name].arrives == self.state.turn + 1:
                taken = {other: self.stations[other].position for other in still_fighting(after.values())}
                berth = free_berth(self.scenario, name, self.stations[name].position, taken)
                self.stations[name] = Station(name=name, position=berth)
                after[name] = ship.model_copy(update={"fate": "fighting"})
                self.events.append(Arrived(ship=name))
        return tuple(after.values())

    def _hurt(self, name: str, damage: int) -> None:
        self.taken[name] = self.taken.get(name, 0) + damage
        self.damage[name] += damage
        if self.damage[name] >= (full := 100 * self.warships[name].points):
            self.damage[name] = full
            self.sunk.add(name)

    def _speed(self, name: str, speed: float) -> float:
        """Cut a speed down to what her damage now leaves her."""
        return min(speed, self.warships[name].knots(self.damage[name]))

    def _fire(self, floor: Floor, ship: ShipState) -> None:
        """Fire her guns as she was before the turn, so that no damage tells until all have fired (C2)."""
        scenario, name = self.scenario, ship.name
        reports, sheet = self.reports[scenario.side_of[name]], self.sheets[name]
        for mount in sheet.mounts(self.warships[name]):
            order = sheet.fire.get(mount)
            arrow = lay_guns(scenario, ship, self.stood[name], mount, sheet, reports)
            if isinstance(arrow, Arrow):
                shoot = floor.shoot(ship, mount, arrow, reports.names)
                self.events.append(self._scored(shoot, reports) if shoot.kind == "shoot" else shoot)
            elif arrow != "held" and order and order.aimed:
                self.events.append(
                    NoShot(ship=name, weapon=battery_of(mount), turrets=group_of(mount), why=arrow)
                )

    def _scored(self, shoot: Shoot, reports: Reports) -> Shoot:
        for hit in shoot.hits:
            self._hurt(hit.ship, hit.damage * hit.shells)
            if hit.silences and hit.turret:
                self.silenced[hit.ship].add(hit.turret)
        return shoot.model_copy(update={"spotted": True}) if reports.spotted(shoot.target) else shoot

    def _roll_for_magazines(self, dice: Dice) -> None:
        if (table := self.scenario.magazines) is None:
            return
        for name, ship in self.ships.items():
            for turret in sorted(self.silenced[name] - set(ship.silenced)):
                self.events.append(magazine := magazine_roll(table, dice, name, turret))
                if magazine.explodes:
                    self._hurt(name, 100 * self.warships[name].points - self.damage[name])
                    break

    def _fly_off(self, ship: ShipState) -> None:
        target = self.sheets[ship.name].aircraft
        if target and self._holds(ship.name, target) and aircraft_left(self.scenario, ship):
            self.flown.add(ship.name)
            self.flights.append(Flight(ship=ship.name, target=target, launched=self.state.turn))
            self.events.append(FlewOff(ship=ship.name, target=target))

    def _holds(self, name: str, enemy: str) -> bool:
        return enemy in self.reports[self.scenario.side_of[name]].of

    def _light_up(self, name: str) -> None:
        scenario, sheet = self.scenario, self.sheets[name]
        if scenario.lights and sheet.searchlight and self._holds(name, sheet.searchlight):
            self.events.append(Searchlit(ship=name, target=sheet.searchlight))
        reports = self.reports[scenario.side_of[name]]
        if at := lay_star_shell(scenario, name, self.stood[name], sheet.star_shell, reports):
            self.events.append(StarBurst(ship=name, at=at))

    def _make_smoke(self, paths: dict[str, list[Pose]]) -> None:
        if (table := self.scenario.smoke) is None:
            return
        for name, ship in self.ships.items():
            if self.sheets[name].smoke and smoke_left(self.scenario, ship) and name not in self.sunk:
                self.smoked.add(name)
                self.events.append(MadeSmoke(ship=name))
                self.screens.append(screen_along(table, name, self.state.turn, paths[name]))

    def _launch(self, ship: ShipState) -> None:
        name, order, position = ship.name, self.sheets[ship.name].torpedoes, self.stood[ship.name]
        if order is None or order.hold:
            return
        loaded = self.warships[name].torpedoes(ship.damage, ship.launched)
        fan = lay_tubes(
            order, position, loaded, self.reports[self.scenario.side_of[name]], self.scenario.tables
        )
        if fan is None:
            self.events.append(
                NoShot(ship=name, weapon="torpedoes", why="target gone" if loaded else "no torpedoes")
            )
            return
        number = self.launched[name] = len(fan.tracks)
        self.events.append(
            Launch(
                ship=name,
                torpedoes=number,
                ordered=order.number or number,
                bearing=fan.bearing,
                spread=fan.spread,
            )
        )
        self.spreads.append(
            Spread(
                ship=name,
                launched=self.state.turn,
                origin=(position.x, position.y),
                tracks=fan.tracks,
                setting=order.setting,
            )
        )

    def _course(self, name: str) -> Course:
        if name in self.sunk:
            # She lies where the shells found her, and is in the way until the next turn (C5).
            return Course(0, 0, [self.stood[name].pose] * (STEPS + 1), False, [])
        ship = self.ships[name].model_copy(update={"damage": self.damage[name]})
        return course_of(self.scenario, ship, self.stood[name], self.sheets[name])

    def _move(self, courses: dict[str, Course]) -> dict[str, list[Pose]]:
        turn, sizes = self.state.turn, {name: self.warships[name].hull for name in courses}
        held = [name for name in courses if self.ships[name].is_held]
        intended = {name: course.path for name, course in courses.items()}
        passage = sail_together(intended, sizes, self.scenario.water_for, held)
        for name, ground in passage.struck.items():
            damage = grounding_damage(self.scenario, name, courses[name].speed)
            self.groundings[name] = Grounding(ground, slowly=not damage)
            if damage:
                self._hurt(name, damage)
        hindered = [
            Hindered(turn=turn, ship=name, how=how) for name in courses for how in courses[name].hindrances
        ]
        hindered += [
            Hindered(turn=turn, ship=name, how="stopped", by=by)
            for name, by in sorted(passage.stopped_by.items())
        ]
        if passage.eased:
            ends = {name: Position.of(path[-1][:2], 0, 0) for name, path in passage.paths.items()}
            hindered += easings(ends, passage.eased, turn)
        for event in hindered:
            (self.events if is_open(self.scenario, event) else self.log).append(event)
        return passage.paths

    def _take_stations(self, courses: dict[str, Course], paths: dict[str, list[Pose]]) -> None:
        side_of, sea = self.scenario.side_of, self.scenario.sea
        enemies = {
            side: Neighbours(
                {name: position.at for name, position in self.stood.items() if side_of[name] != side}
            )
            for side in self.scenario.side_names
        }
        for name, course in courses.items():
            end = paths[name][-1]
            position = Position.of(end[:2], end.heading, self._speed(name, course.speed))
            away = sea is None and self._runs_away(name, position, enemies[side_of[name]])
            running = self.stations[name].running + 1 if away else 0
            self.stations[name] = Station(name=name, position=position, running=running)
            if sea and makes_escape(self.scenario, name, position.at):
                self._withdraw(name, "escape")
            elif sea and course.leaves and sea.room(position.at) < 0:
                self._withdraw(name, "edge")
            elif running >= TURNS_TO_WITHDRAW:
                self._withdraw(name, "ran")

    def _moor(self, dice: Dice) -> None:
        """Settle who is now aground, afloat or at anchor (C12, C13)."""
        staying = {name: ship for name, ship in self.ships.items() if name not in self.sunk | self.withdrawn}
        moored, changes = after_moves(self.scenario, staying, self.orders, self.groundings, dice)
        self.ships |= moored
        self.events += changes
        for event in changes:
            name, now = event.ship, self.stations[event.ship].position
            at, heading = now.at, now.heading
            if event.change == "floated":
                at, heading = hauled_off(self.scenario, name, at, heading, self.warships[name].hull.length)
            self.stations[name] = Station(name=name, position=Position.of(at, heading, 0))

    def _runs_away(self, name: str, end: Position, enemies: Neighbours) -> bool:
        """Tell whether she is running (C7), by where the enemy stood at the fire, which is public."""
        if not enemies.names or self.scenario.visibility:  # a side that is searching is not in flight
            return False
        start, places = self.stood[name].at, enemies.places
        if any(stable_round(dist(start, at)) <= self.warships[enemy].reach for enemy, at in places.items()):
            return False
        return runs_away(start, end.at, [places[enemies.nearest(start)[0]]])

    def _withdraw(self, name: str, how: Literal["edge", "ran", "escape"]) -> None:
        if name not in self.sunk:
            self.withdrawn.add(name)
            self.events.append(Withdrew(ship=name, how=how))

    def _after(self, ship: ShipState, reckoning: Position | None) -> ShipState:
        if reckoning is None:
            return ship.model_copy(update={"wake": ()})
        name = ship.name
        fate: Fate = "sunk" if name in self.sunk else "withdrawn" if name in self.withdrawn else "fighting"
        if fate == "sunk" and ship.hold == "ashore":  # a battery is silenced
            fate = "struck"
        return ShipState(
            name=name,
            fate=fate,
            hold=self.ships[name].hold,
            cable_cut=self.ships[name].cable_cut,
            damage=self.damage[name],
            silenced=tuple(sorted(self.silenced[name])),
            launched=ship.launched + self.launched.get(name, 0),
            smoked=ship.smoked + (name in self.smoked),
            flown=ship.flown + (name in self.flown),
            wake=(*ship.wake, self.stood[name])[-TURNS_REMEMBERED:],
            reckoning=reckoning,
        )
