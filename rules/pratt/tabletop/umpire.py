"""Hits on model ships on a real floor, and their printed cards."""

from collections.abc import Iterator, Sequence

from rules.base.errors import Refusal
from rules.base.text import count, escape_markdown, listed, quote
from rules.core.printed import Grid, PrintedCard
from rules.core.story import rolled
from rules.core.tabletop import (
    GunsOnly,
    OutOfTheFight,
    TableAction,
    TabletopUmpire,
    Turn,
)
from rules.dice.rolls import Dice
from rules.pratt.display.cards import losses
from rules.pratt.display.damage_text import percent, turrets
from rules.pratt.mechanics.damage import Plate, blow, penetration, thickness
from rules.pratt.mechanics.magazines import magazine_roll
from rules.pratt.mechanics.torpedoes import torpedo_damage
from rules.pratt.model.afloat import Position, ShipState
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.tables import Tables
from rules.pratt.model.vocabulary import figure
from rules.pratt.model.warship import Battery, Warship
from rules.pratt.tabletop import turns

_MOST_RANGES, _MOST_STEPS = 12, 36  # on a card


class _Pratt(GunsOnly):
    ship_state = ShipState
    counts_hits = True
    range_label = "Range in yards, or as measured"
    range_unit = "yard"
    opens_turn = staticmethod(turns.opens_turn)
    doubt = staticmethod(turns.doubt)

    def unhurt(self, scenario: PrattScenario, name: str, /) -> ShipState:
        return ShipState(name=name, reckoning=Position.of((0, 0), 0, 0))

    def marks(self, scenario: PrattScenario, /) -> dict[str, str]:
        return {
            "deck": "Target end on: deck, not belt",
            "secondary": "Secondary guns",
            "torpedo": "Torpedoes",
        }

    def in_units(self, length: float, action: TableAction, /) -> float:
        return length

    def play(
        self, scenario: PrattScenario, turn: Turn[ShipState], dice: Dice, /
    ) -> tuple[dict[str, ShipState], list[str]]:
        ships, lines = dict(turn.ships), []
        for number, action in enumerate(turn.actions):
            if turn.ships[action.target].fate != "fighting":
                raise OutOfTheFight(action.target)
            hit = _Hit(scenario, action, turn.ships[action.ship], ships[action.target])
            told = list(hit.torpedoes() if "torpedo" in action.marks else hit.shells(dice))
            ships[action.target] = hit.victim
            if number >= turn.told:
                hit.check_with(turn.actions[:number], ships[action.ship].launched)
                lines += told
                if hit.victim.fate == "sunk":
                    lines.append(f"**{escape_markdown(action.target)} sinks.**")
            if "torpedo" in action.marks:
                firer = ships[action.ship]
                ships[action.ship] = firer.model_copy(update={"launched": firer.launched + action.hits})
        return ships, lines

    def condition(self, scenario: PrattScenario, ship: ShipState, /) -> str:
        warship, damage = scenario.warships[ship.name], ship.damage
        told = f"{figure(damage / 100)} of {warship.points:,} points lost ({percent(scenario, ship)})"
        if not damage:
            told = f"unhurt, {warship.points:,} points"
        if ship.fate == "sunk":
            return told
        left = [count(warship.knots(damage), "knot")]
        if "main" in warship.batteries:
            left.append(count(warship.guns("main", damage, ship.silenced), "main gun"))
        if "secondary" in warship.batteries:
            left.append(f"{warship.guns('secondary', damage, ())} secondary a side")
        if warship.figures.tubes:
            left.append(count(warship.torpedoes(damage, ship.launched), "tube"))
        return f"{told}; {listed(left)}" + (f"; {turrets(ship.silenced)} out" if ship.silenced else "")

    def printed(self, scenario: PrattScenario, name: str, /) -> PrintedCard:
        ship, tables = scenario.warships[name], scenario.tables
        given, mounts = ship.figures, ", ".join(f"{turret.name} {turret.guns}" for turret in ship.turrets)
        double = ", and takes double damage" if given.commercial else ""
        turreted = f" Turrets: {mounts}." if mounts else ""
        lines = [
            f"Sinks at {ship.points:,} points{double}. "
            f"A torpedo does her {figure(torpedo_damage(ship, tables) / 100)}.",
            f"{count(given.knots, 'knot')}, at {tables.move.yards_a_knot} yd a knot. Turns {ship.turn}° a move. "
            f"{count(given.tubes, 'tube')}.{turreted}",
            f"Armour in inches: belt {given.belt:g}, deck {given.deck:g}, turrets {given.turret:g}. "
            f"A shell that does not pierce does × {tables.armour.unpierced:g}.",
        ]
        grids = [_penetration(gun, tables) for gun in ship.batteries.values()]
        return PrintedCard(name, scenario.side_of[name], lines, [*grids, *_steps(ship)])


class _Hit:
    """One entry's hits. Telling them leaves their damage on `victim`."""

    def __init__(
        self, scenario: PrattScenario, action: TableAction, firer: ShipState, victim: ShipState
    ) -> None:
        self.scenario, self.action, self.firer, self.victim = scenario, action, firer, victim
        self.own, self.target = scenario.warships[action.ship], scenario.warships[action.target]
        self.name, self.her = escape_markdown(action.ship), escape_markdown(action.target)

    def check_with(self, earlier: Sequence[TableAction], launched: int) -> None:
        """Refuse hits that are too many with those before: the turn's shells, or the battle's torpedoes."""
        hits, tubes = self.action.hits, self.own.figures.tubes
        if battery := turns.battery_in(self.action):
            left = max(0, turns.shells_left(self.scenario, self.firer, self.action, earlier))
            if hits > left:
                raise Refusal(
                    f"After this turn's other hits, {self.name}'s {battery} guns have {count(left, 'shell')} "
                    f"left for {self.her}, so {hits} cannot have hit."
                )
        elif hits + launched > tubes:
            raise Refusal(
                f"{self.name} has hit with {launched} of her {count(tubes, 'torpedo', 'torpedoes')} already, "
                f"and tubes are never reloaded, so {hits} more cannot have hit."
            )

    def torpedoes(self) -> Iterator[str]:
        """Score torpedo hits. They may have been launched turns ago, so her damage since does not count."""
        hits, tubes = self.action.hits, self.own.figures.tubes
        if self.action.turrets or "secondary" in self.action.marks:
            raise Refusal("Enter torpedoes apart from shells, and with no turret.")
        if hits > tubes:
            raise Refusal(f"{self.name} has {count(tubes, 'torpedo tube')}, so {hits} cannot have hit.")
        each = torpedo_damage(self.target, self.scenario.tables)
        yield f"{self.name} hits {self.her} with {count(hits, 'torpedo', 'torpedoes')}: {self._take(hits, each)}."

    def shells(self, dice: Dice) -> Iterator[str]:
        action, tables, gun = self.action, self.scenario.tables, self._gun()
        yards = turns.yards_in(action)
        if not yards or yards > gun.reach:
            raise Refusal(
                f"Give the range in yards or as measured, up to the {gun.reach:,} yd "
                f"that {self.name}'s {gun.name} guns reach"
                + (f", not {quote(action.range)}." if action.range else ".")
            )
        plate: Plate = "deck" if "deck" in action.marks else "belt"
        struck = blow(gun, self.target, yards, plate, tables)
        yield (
            f"{self.name} hits {self.her} with {count(action.hits, 'shell')} of {gun.calibre:g}″ at {yards:,} yd: "
            f"{self._take(action.hits, struck.damage)}."
        )
        yield (
            f"-# {'End' if plate == 'deck' else 'Broadside'} on. Penetration is "
            f"{penetration(gun, yards, plate, tables):.2f}″, so her {thickness(self.target, plate):g}″ {plate} "
            + ("is pierced." if struck.pierced else f"holds, for × {tables.armour.unpierced:g}.")
        )
        for turret in self._turrets():
            if turret in self.victim.silenced or not struck.pierces_turret:
                yield f"Turret {turret} {'was out already' if turret in self.victim.silenced else 'holds'}."
            else:
                yield from self._silence(turret, dice)

    def _gun(self) -> Battery:
        battery = turns.battery_in(self.action) or "main"
        if self.firer.fate != "fighting":
            raise OutOfTheFight(self.firer.name)
        guns = self.own.guns(battery, self.firer.damage, self.firer.silenced)
        if not guns:
            raise Refusal(f"{self.name} has no {battery} guns to fire.")
        if self.action.hits > (shells := guns * self.scenario.tables.salvo.a_turn):
            raise Refusal(
                f"{self.name} has {count(guns, f'{battery} gun')} to fire {count(shells, 'shell')} a turn, "
                f"so {self.action.hits} cannot have hit."
            )
        return self.own.batteries[battery]

    def _turrets(self) -> list[str]:
        hers, named = [turret.name for turret in self.target.turrets], sorted(set(self.action.turrets))
        if unknown := [quote(name) for name in named if name not in hers]:
            raise Refusal(
                f"{self.her} has no turret {listed(unknown, 'or')}. She has {listed(hers) or 'none'}."
            )
        if len(named) > self.action.hits:
            raise Refusal(
                "That is more turrets than hits. A shell that falls on a turret counts as a hit too."
            )
        return named

    def _silence(self, turret: str, dice: Dice) -> Iterator[str]:
        self.victim = self.victim.model_copy(
            update={"silenced": tuple(sorted([*self.victim.silenced, turret]))}
        )
        yield f"**Turret {turret} is pierced, and out.**"
        if table := self.scenario.magazines:
            magazine = magazine_roll(table, dice, self.victim.name, turret)
            yield f"Its magazine {'**explodes**' if magazine.explodes else 'is safe'} {rolled(magazine.roll)}."
            self._take(magazine.explodes, 100 * self.target.points)

    def _take(self, hits: int, each: int) -> str:
        damage = min(self.victim.damage + hits * each, 100 * self.target.points)
        fate = "sunk" if self.target.loss(damage) == 1 else "fighting"
        self.victim = self.victim.model_copy(update={"damage": damage, "fate": fate})
        return f"{hits} × {figure(each / 100)} = **{figure(hits * each / 100)}**"


def _penetration(gun: Battery, tables: Tables) -> Grid:
    step = -(-gun.reach // (1000 * _MOST_RANGES)) * 1000
    ranges, plates = [*range(step, gun.reach, step), gun.reach], tuple[Plate, ...](("belt", "deck"))
    rows = [
        [plate.capitalize(), *(f"{penetration(gun, far, plate, tables):.1f}" for far in ranges)]
        for plate in plates
    ]
    return Grid(
        f"{gun.name.capitalize()}, {gun.guns} × {gun.calibre:g}-inch: a hit does "
        f"{figure(gun.pounds * tables.shell.points_a_pound)}. Inches pierced:",
        [["Yards", *(f"{far:,}" for far in ranges)], *rows],
        ranges=ranges,
    )


def _steps(ship: Warship) -> Iterator[Grid]:
    title = "What is left, at what damage"
    for what, steps in losses(ship).items():
        if shown := steps[:: max(1, -(-len(steps) // _MOST_STEPS))]:
            label = what.replace("_", " ").replace("secondary guns", "secondary").capitalize()
            left, damage = zip(*shown, strict=True)
            yield Grid(title, [["Damage", *(f"{one:,}" for one in damage)], [label, *map(str, left)]])
            title = ""


UMPIRE: TabletopUmpire[PrattScenario, ShipState] = _Pratt()
