"""Who sees whom at night or in fog, and what each side remembers of it (C11)."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from math import dist
from statistics import fmean
from typing import Any, Literal, NamedTuple

from rules.base.model import Model
from rules.core.scenario import Scenario
from rules.core.scene import column_name
from rules.sea.compass import POINT, nearest_point
from rules.sea.geometry import Point, bearing_to, stable_round, whole
from rules.sea.neighbours import Neighbours

CHANNEL = ""  # it keeps a log as a side does
_MOST_MARKS = 12
_MOST_SWEPT = 60
_SWEEPERS = 3  # ships whose places are noted in a turn
Grade = Literal["unseen", "contact", "identified"]


class Contact(Model):
    """A ship that one side holds, or has lost sight of."""

    ship: str
    label: str  # such as "Contact B". It tells nothing of which ship she is
    identified: bool
    at: tuple[int, int]  # as a scene has it
    was: tuple[int, int] | None = None  # a turn earlier, if she was held then
    found: int  # the turn that awaited orders when she was sighted
    named: int | None = None  # and when she was identified
    seen: int  # and when she was last seen
    gone: bool = False  # she was seen to leave the fight


class Gunfire(Model):
    """An unseen ship's fire, heard through the fog."""

    heard_by: str
    bearing: float


class Swept(NamedTuple):
    """Where a ship kept a lookout."""

    turn: int
    ship: str
    at: tuple[int, int]  # as a scene has it


class Log(Model):
    """All that one side's lookouts have to tell."""

    contacts: tuple[Contact, ...] = ()  # held or lost, in the order in which they were sighted
    labels: int = 0  # how many have been given
    gunfire: tuple[Gunfire, ...] = ()  # in the last turn
    swept: tuple[Swept, ...] = ()  # the first place, and the latest

    def held(self, turn: int) -> dict[str, Contact]:
        """The ships that are in sight as this turn opens, or that were seen to leave the fight."""
        return {contact.ship: contact for contact in self.contacts if contact.seen == turn or contact.gone}


@dataclass
class Sight:
    """The lines of sight among some ships, as a turn opens or as its moves end."""

    scenario: Scenario
    turn: int  # whose visibility holds
    places: Mapping[str, Point]  # as a scene has them
    measure: Callable[[Any, Any], float] = dist
    fired: Collection[str] = ()
    glare: Mapping[str, float] = field(default_factory=dict)  # times the range at which a light shows her
    radar: Mapping[str, float] = field(default_factory=dict)  # the reach of each ship's own
    lit: Collection[tuple[str, str]] = ()  # a side, and a ship that its lights or aircraft identify
    screened: Callable[[str, str], bool] = lambda lookout, ship: False  # as by smoke, which radar pierces

    def __post_init__(self) -> None:
        assert self.scenario.visibility
        self.range, self.table = self.scenario.visibility.range_in(self.turn), self.scenario.sight_table
        self.by_night, side_of = self.scenario.visibility.kind == "night", self.scenario.side_of
        self._lookouts = {
            side: Neighbours({n: at for n, at in self.places.items() if side_of[n] == side}, self.measure)
            for side in self.scenario.side_names
        }

    def grade(self, side: str, ship: str, held: Mapping[str, Contact]) -> Grade:
        """Say how well a side sees a ship. One that was identified stays so while she is `held`."""
        seen = self._in_plain_sight_of_all(ship) if side == CHANNEL else self._seen_by(side, ship)
        return "identified" if seen == "contact" and ship in held and held[ship].identified else seen

    def _seen_by(self, side: str, ship: str) -> Grade:
        if (side, ship) in self.lit:
            return "identified"
        flash = self.table.gunfire if self.by_night and ship in self.fired else 1
        seen = self._by_eye(side, ship, self.range * max(flash, self.glare.get(ship, 1)))
        return "contact" if seen == "unseen" and self._on_radar(side, ship) else seen

    def _in_plain_sight_of_all(self, ship: str) -> Grade:
        """Grade a ship for the channel, which must not tell a side that it has been seen.

        Plain sight goes both ways, so each of two sides knows who is in it. A third side would not.
        """
        others = [side for side in self.scenario.side_names if side != self.scenario.side_of[ship]]
        return self._by_eye(others[0], ship, self.range) if len(others) == 1 else "unseen"

    def _by_eye(self, side: str, ship: str, reach: float) -> Grade:
        for lookout in self._lookouts[side].within(self.places[ship], reach + 1e-6):
            if not self.screened(lookout, ship) and self._over_water(lookout, ship):
                near = self._apart(lookout, ship) <= stable_round(self.table.identifies * self.range)
                return "identified" if near else "contact"
        return "unseen"

    def _on_radar(self, side: str, ship: str) -> bool:
        return any(
            self._apart(lookout, ship) <= reach and self._over_water(lookout, ship)
            for lookout, reach in self.radar.items()
            if lookout in self._lookouts[side].places
        )

    def _over_water(self, lookout: str, ship: str) -> bool:
        land = self.scenario.coast.land
        return not (land and land.blocks(self.places[lookout], self.places[ship]))

    def _apart(self, first: str, second: str) -> float:
        return stable_round(self.measure(self.places[first], self.places[second]))

    def logged(self, side: str, log: Log, held: Mapping[str, Contact], fighting: Collection[str]) -> Log:
        """Bring a side's log up to date. `held` is what it saw before, and `fighting` the ships that still are."""
        others = [ship for ship in self.places if self.scenario.side_of[ship] != side]
        grades = {ship: grade for ship in others if (grade := self.grade(side, ship, held)) != "unseen"}
        # A mark stays until its ship is known to have been found again, or it would tell which contact she is.
        kept = [
            self._followed(old, grades[old.ship], fighting)
            if held.get(old.ship) is old and old.ship in grades
            else self._left_behind(old)
            for old in log.contacts
            if held.get(old.ship) is old or not (old.identified and grades.get(old.ship) == "identified")
        ]
        # Labels go by place, since the order of names would hint at them.
        fresh = sorted(grades.keys() - held.keys(), key=lambda ship: self.places[ship])
        for number, ship in enumerate(fresh, log.labels):
            label, at = f"Contact {column_name(number)}", self._whole(ship)
            found = Contact(ship=ship, label=label, identified=False, at=at, found=self.turn, seen=self.turn)
            kept.append(self._followed(found, grades[ship], fighting))
        gunfire = self._heard(side, [ship for ship in others if ship in self.fired and ship not in grades])
        contacts, swept = tuple(self._remembered(kept)), self._swept(side, log)
        return Log(contacts=contacts, labels=log.labels + len(fresh), gunfire=gunfire, swept=swept)

    def _left_behind(self, contact: Contact) -> Contact:
        """A correction can take a ship out of sight in the very turn in which she was seen."""
        lost_now = contact.seen == self.turn and not contact.gone
        return contact.model_copy(update={"seen": self.turn - 1}) if lost_now else contact

    def _swept(self, side: str, log: Log) -> tuple[Swept, ...]:
        """Note the places of the first, middle and last of a side's ships. Before turn 1 they are not yet placed."""
        if side == CHANNEL or self.turn < 1:
            return ()
        ships = [ship for ship in self.scenario.ships_of(side) if ship in self.places]
        noted = ships if len(ships) <= _SWEEPERS else [ships[0], ships[len(ships) // 2], ships[-1]]
        swept = [one for one in log.swept if one.turn < self.turn]
        swept += [Swept(self.turn, ship, self._whole(ship)) for ship in noted]
        return (*swept[:1], *swept[1:][-_MOST_SWEPT:])

    def _followed(self, contact: Contact, grade: Grade, fighting: Collection[str]) -> Contact:
        identified = grade == "identified"
        changes = {
            "identified": identified,
            "named": self.turn if identified and not contact.identified else contact.named,
            "at": self._whole(contact.ship),
            "was": contact.at if contact.seen < self.turn else contact.was,
            "seen": self.turn,
            "gone": contact.ship not in fighting,
        }
        return contact.model_copy(update=changes)

    def _remembered(self, contacts: list[Contact]) -> Iterator[Contact]:
        """Forget the oldest marks, so that a state does not grow as the game goes on."""
        lost = [one for one in contacts if one.seen < self.turn - 1 and not one.gone]
        forgotten = {one.label for one in sorted(lost, key=lambda one: -one.seen)[_MOST_MARKS:]}
        return (one for one in contacts if one.label not in forgotten)

    def _heard(self, side: str, firers: list[str]) -> tuple[Gunfire, ...]:
        if self.by_night or side == CHANNEL:
            return ()
        heard = {
            (lookout, nearest_point(bearing_to(self.places[lookout], self.places[ship])) * POINT)
            for ship in firers
            for lookout in self._lookouts[side].within(self.places[ship], self.table.gunfire * self.range)[:1]
        }
        return tuple(Gunfire(heard_by=lookout, bearing=bearing) for lookout, bearing in sorted(heard))

    def _whole(self, ship: str) -> tuple[int, int]:
        return whole(self.places[ship][0]), whole(self.places[ship][1])

    def in_hiding(self, side: str, logs: Mapping[str, Log]) -> bool:
        """Tell whether contact is long lost, and this side lies farther than every other from where it was."""
        contacts = [contact for log in logs.values() for contact in log.contacts]
        last = max((contact.seen for contact in contacts), default=0)
        if self.turn - last < self.table.hiding_turns:
            return False
        met: list[Point] = [contact.at for contact in contacts if contact.seen == last]
        met = met or list(self.places.values())
        field_of_battle = fmean(x for x, _ in met), fmean(y for _, y in met)
        away = {
            flag: stable_round(min(dist(at, field_of_battle) for at in ships.places.values()))
            for flag, ships in self._lookouts.items()
            if ships.places
        }
        return away.get(side) == max(away.values())
