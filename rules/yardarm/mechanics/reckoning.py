"""What one turn's broadsides and boarders do to the ships, alike in a game and at a real table."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction

from rules.dice.rolls import Dice
from rules.yardarm.mechanics import boarding, rigging
from rules.yardarm.mechanics.damage import company_of, criticals_for, reckon
from rules.yardarm.model.events import Broadside, Damaged, Event
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import ShipState
from rules.yardarm.model.tables import Tables


class Reckoning:
    """Adds up the blows on the ships that began the turn fighting. None tells until `take_damage` (C2)."""

    def __init__(self, scenario: YardarmScenario, ships: dict[str, ShipState], dice: Dice) -> None:
        self.scenario, self.ships, self.dice = scenario, ships, dice
        self.taken: Counter[str] = Counter()
        self.taken_high: Counter[str] = Counter()
        self.carried: set[str] = set()
        self.events: list[Event] = []

    def suffer(self, shot: Broadside) -> None:
        (self.taken_high if shot.high else self.taken)[shot.target] += shot.damage

    def board(self, repellers: Collection[str]) -> None:
        """Fight on deck, with the men whom the guns have left, all at once (Y21)."""
        if not (table := self.scenario.boarding):
            return
        grappled = {name: ship.grappled for name, ship in self.ships.items() if ship.grappled}
        ratings, men = self.scenario.ratings, {name: self._men_left(name) for name in grappled}
        for name, foes in grappled.items():
            quality, repelling = table.quality_of(ratings[name].entry.nation), name in repellers
            for melee in boarding.fight(
                table, name, men[name], quality, foes, self.dice, repelling=repelling
            ):
                foe = melee.target
                self.events.append(melee)
                damage = self.ships[foe].damage + self.taken[foe]
                self.taken[foe] += company_of(ratings[foe]).damage_to_fell(melee.felled, damage)
        men = {name: self._men_left(name) for name in grappled}
        self.carried = {
            n for n in men if boarding.overwhelmed(table, men[n], boarding.facing(n, grappled, men))
        }

    def _men_left(self, name: str) -> int:
        return company_of(self.scenario.ratings[name]).men_left(self.ships[name].damage + self.taken[name])

    def take_damage(self) -> None:
        tables, harms = self.scenario.tables, {}
        for name, ship in self.ships.items():
            mast_points, carried = self._damage_aloft(ship), name in self.carried
            if self.taken[name] or mast_points or carried:
                company = company_of(self.scenario.ratings[name])
                harms[name] = reckon(
                    company,
                    ship.damage,
                    ship.points,
                    self.taken[name],
                    tables,
                    self.dice,
                    mast_points=mast_points,
                    carried=carried,
                )
        for name in self._reprieved(harms):
            harms[name] = harms[name].model_copy(update={"strikes": False, "reprieved": True})
        for name, harm in harms.items():
            self.ships[name] = _harmed(self.ships[name], harm, tables)
        self.events += harms.values()

    def _damage_aloft(self, ship: ShipState) -> int:
        """Add up her high damage, and give the Surrender Points that it brings."""
        table, name = self.scenario.rigging, ship.name
        if not (table and self.taken_high[name]):
            return 0
        defense = self.scenario.ratings[name].defense
        harm = rigging.reckon_aloft(table, name, defense, ship.high_damage, self.taken_high[name])
        self.events.append(harm)
        self._set(name, high_damage=harm.damage)
        return harm.points

    def _reprieved(self, harms: Mapping[str, Damaged]) -> list[str]:
        """Find who holds on if all would strike: the least hurt, unless enemies are hurt equally (Y17)."""
        last = [name for name, ship in self.ships.items() if ship.fate == "fighting"]
        side_of = self.scenario.side_of
        if len({side_of[name] for name in last}) < 2 or not all(
            n in harms and harms[n].strikes for n in last
        ):
            return []
        last = [name for name in last if not harms[name].carried]
        whole = {name: self.scenario.ratings[name].defense.hundredths for name in last}
        manned = [name for name in last if harms[name].damage < whole[name]]
        lost = {n: Fraction(harms[n].damage + self.ships[n].high_damage, whole[n]) for n in manned}
        least = min(lost.values(), default=0)
        holding = [name for name in manned if lost[name] == least]
        return holding if len({side_of[name] for name in holding}) == 1 else []

    def _set(self, name: str, **changes: object) -> None:
        self.ships[name] = self.ships[name].model_copy(update=changes)


def _harmed(ship: ShipState, harm: Damaged, tables: Tables) -> ShipState:
    hits = criticals_for(harm.criticals, tables)
    return ship.model_copy(
        update={
            "damage": harm.damage,
            "points": harm.points,
            "speed_lost": min(ship.speed_lost + sum(hit.speed for hit in hits), 100 - tables.crippled.speed),
            "helm_lost": ship.helm_lost + sum(hit.helm for hit in hits),
            "fate": "struck" if harm.strikes else ship.fate,
        }
    )
