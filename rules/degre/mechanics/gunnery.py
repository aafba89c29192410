"""Which broadside bears (G7), and what it does (G8)."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

from rules.degre.mechanics.fleet import broadside_dice, consorts, is_crippled, rakes
from rules.degre.mechanics.lookouts import Seeing, by_day
from rules.degre.mechanics.shore import stops_shot
from rules.degre.model.events import Broadside, NoShot, WhyNoShot
from rules.degre.model.grid import Square, bearing, distance, offset, squares_between
from rules.degre.model.orders import OrderBook
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import Ship
from rules.degre.model.vocabulary import BATTERIES, Battery
from rules.dice.rolls import Dice
from rules.sea.compass import swing
from rules.sea.geometry import bearing_to, stable_round, whole

# By the target's bearing from the bow: which side of the ship bears, and whether all its guns do.
_ARCS: dict[int, tuple[Battery, bool]] = {
    45: ("starboard", False),
    90: ("starboard", True),
    135: ("starboard", False),
    225: ("port", False),
    270: ("port", True),
    315: ("port", False),
}


class Aim(NamedTuple):
    """A line of fire to one square, in offsets from the ship."""

    battery: Battery
    full: bool
    range: int
    needs: int
    between: tuple[Square, ...]


class Shot(NamedTuple):
    """A broadside that is about to be fired."""

    target: Ship
    aim: Aim
    dice: int
    crippled: bool
    rake: bool
    in_line: bool
    unidentified: bool

    @property
    def sixths(self) -> int:
        """The hits to be expected, times six."""
        return self.dice * (7 - self.aim.needs)


@lru_cache(maxsize=256)  # the same for every ship on a heading
def field_of_fire(heading: int, hits_on: tuple[int, ...]) -> dict[Square, Aim]:
    """Every square in range that a broadside bears on, by its offset from the ship."""
    span = range(-len(hits_on), len(hits_on) + 1)
    return {
        to: Aim(*arc, far, hits_on[far - 1], squares_between(to))
        for to in product(span, span)
        if (far := distance((0, 0), to)) and (arc := _ARCS.get((bearing((0, 0), to) - heading) % 360))
    }


@lru_cache(maxsize=64)
def field_of_battery(heading: int, hits_on: tuple[int, ...], arc: int) -> dict[Square, Aim]:
    """The same for a shore battery, whose guns all bear within its arc and count as one side (C14)."""
    span = range(-len(hits_on), len(hits_on) + 1)
    return {
        to: Aim("starboard", True, far, hits_on[far - 1], squares_between(to))
        for to in product(span, span)
        if (far := distance((0, 0), to))
        and stable_round(abs(swing(heading, bearing_to((0, 0), (to[0], -to[1]))))) <= arc
    }


def _choice(shot: Shot) -> tuple[int, bool, int, int, str, Square]:
    """Rank targets for fire at will. The gunners know neither the hull nor the name of a mere contact."""
    hull, name = (0, "") if shot.unidentified else (shot.target.hull, shot.target.name)
    return -shot.sixths, shot.unidentified, hull, shot.aim.range, name, shot.target.at


class Guns:
    """The lines of fire among ships that lie still."""

    def __init__(self, scenario: DeGreScenario, ships: Mapping[str, Ship], seeing: Seeing = by_day) -> None:
        self.scenario, self.ships, self.seeing = scenario, ships, seeing
        self.holders = {ship.at: ship for ship in ships.values()}

    def _bearing(self, ship: Ship) -> dict[Square, Aim]:
        hits_on = self.scenario.tables.hits_on
        if ship.hold == "ashore":
            return field_of_battery(ship.heading, hits_on, self.scenario.coast_table.battery_arc)
        return field_of_fire(ship.heading, hits_on)

    def mask(self, ship: Ship, aim: Aim) -> Ship | None:
        column, row = ship.at
        for east, south in aim.between:
            if found := self.holders.get((column + east, row + south)):
                return found
        return None

    def covered(self, ship: Ship) -> Iterator[tuple[Square, Aim]]:
        """Every square that she could fire into."""
        for (east, south), aim in self._bearing(ship).items():
            square = ship.at[0] + east, ship.at[1] + south
            if not self.mask(ship, aim) and not stops_shot(self.scenario, ship.at, square):
                yield square, aim

    def _shot(self, ship: Ship, target: Ship, aim: Aim) -> Shot:
        fleet, guns = self.scenario.fleet, self.scenario.figures[ship.name].dice
        crippled = is_crippled(self.scenario, ship.name, ship.hull)
        unidentified = self.seeing(ship.side, target.name) == "contact"
        rake = fleet is not None and not unidentified and rakes(ship.at, target)
        in_line = fleet is not None and bool(consorts(ship, self.holders))
        dice = broadside_dice(guns, full=aim.full, fleet=fleet, crippled=crippled, rake=rake, in_line=in_line)
        if ship.hold == "anchored":
            dice = whole(dice * self.scenario.coast_table.anchored_fire)
        if unidentified:
            dice = ceil(dice * self.scenario.sight_table.unidentified_fire)
        return Shot(target, aim, dice, crippled, rake, in_line, unidentified)

    def choose(self, ship: Ship, book: OrderBook) -> list[Shot]:
        """A target for each side of her that has one: the one named, or else where she will hit most."""
        broadside, (column, row) = self.scenario.figures[ship.name].dice, ship.at
        bear: dict[Battery, dict[str, Aim]] = {}
        for (east, south), aim in self._bearing(ship).items():
            target = self.holders.get((column + east, row + south))
            if target is None or target.side == ship.side or self.seeing(ship.side, target.name) == "unseen":
                continue
            if not stops_shot(self.scenario, ship.at, target.at):
                bear.setdefault(aim.battery, {})[target.name] = aim
        chosen = []
        for battery in BATTERIES if broadside else ():
            order, aims = book.fire.get((ship.name, battery)), bear.get(battery)
            if not aims or (order and order.hold):
                continue
            named = [
                n for n in (order.targets if order else ()) if n in aims and not self.mask(ship, aims[n])
            ]
            clear = named[:1] or [name for name, aim in aims.items() if not self.mask(ship, aim)]
            if shots := [self._shot(ship, self.ships[name], aims[name]) for name in clear]:
                chosen.append(min(shots, key=_choice))
        return chosen

    def balk(self, ship: Ship, name: str, batteries: list[Battery]) -> NoShot | None:
        """Why these sides of her cannot fire at that ship, if they cannot."""
        target, hits_on = self.ships.get(name), self.scenario.tables.hits_on
        why: WhyNoShot
        if target is None:
            why = "unseen" if self.scenario.visibility else "gone"
        elif target.side == ship.side:
            why = "friend"
        elif self.seeing(ship.side, name) == "unseen":
            why = "unseen"
        elif distance(ship.at, target.at) > len(hits_on):
            why = "out of range"
        elif (aim := self._bearing(ship).get(offset(ship.at, target.at))) is None or (
            aim.battery not in batteries
        ):
            why = "does not bear"
        elif stops_shot(self.scenario, ship.at, target.at):
            why = "land"
        elif mask := self.mask(ship, aim):
            return NoShot(ship=ship.name, target=name, why="masked", masked_by=mask.name)
        else:
            return None
        return NoShot(ship=ship.name, target=name, why=why)


def fire(
    scenario: DeGreScenario, ships: Mapping[str, Ship], book: OrderBook, dice: Dice, seeing: Seeing
) -> list[Broadside | NoShot]:
    """Every broadside of the turn. No damage is done until all are fired (C2)."""
    guns = Guns(scenario, ships, seeing)
    events: list[Broadside | NoShot] = []
    for name, ship in ships.items():
        named: dict[str, list[Battery]] = {}
        for battery in BATTERIES:
            for wanted in order.targets if (order := book.fire.get((name, battery))) else ():
                named.setdefault(wanted, []).append(battery)
        events += filter(None, (guns.balk(ship, wanted, sides) for wanted, sides in named.items()))
        for shot in guns.choose(ship, book):
            aim, purpose = shot.aim, f"{shot.aim.battery} broadside"
            events.append(
                Broadside(
                    ship=name,
                    battery=aim.battery,
                    target=shot.target.name,
                    range=aim.range,
                    full=aim.full,
                    needs=aim.needs,
                    dice=tuple([dice.roll(6, name, purpose) for _ in range(shot.dice)]),
                    crippled=shot.crippled,
                    rake=shot.rake,
                    in_line=shot.in_line,
                    unidentified=shot.unidentified,
                )
            )
    return events
