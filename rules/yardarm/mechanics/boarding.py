"""The `boarding` option: grappling, cutting free, and the fight on deck (Y20, Y21)."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import dist

from rules.dice.rolls import Dice
from rules.sea.collisions import Pose, Size, hull_at
from rules.sea.geometry import stable_round, whole
from rules.yardarm.model.events import Cut, Grapple, Melee
from rules.yardarm.model.option_tables import Boarding
from rules.yardarm.model.ships import ShipState

Grappled = Mapping[str, Collection[str]]  # each ship, and those to which she is fast


def throw_grapnels(table: Boarding, ship: str, target: str, dice: Dice, *, sure: bool) -> Grapple:
    die = None if sure else dice.roll(6, ship, "grapple")
    return Grapple(ship=ship, target=target, die=die, holds=die is None or die >= table.grapples_on)


def cut_free(table: Boarding, ship: str, dice: Dice, *, sure: bool) -> Cut:
    die = None if sure else dice.roll(6, ship, "cut free")
    return Cut(ship=ship, die=die, parts=die is None or die >= table.cuts_on)


def felled(table: Boarding, men: int, quality: float, roll: int, *, repelling: bool) -> int:
    """The men that a crew fells in one turn, with that roll of 2d6."""
    return whole(men * quality * (table.repel if repelling else 1) * roll / table.divisor)


def overwhelmed(table: Boarding, men: int, against: int) -> bool:
    return against > 0 and men <= stable_round(against * table.strikes_at)


def fight(
    table: Boarding, ship: str, men: int, quality: float, foes: Sequence[str], dice: Dice, *, repelling: bool
) -> Iterator[Melee]:
    """Roll for one crew's fight. It divides evenly among the ships to which she is fast."""
    for foe in foes:
        party, rolled = men // len(foes), (dice.roll(6, ship, "boarding"), dice.roll(6, ship, "boarding"))
        down = felled(table, party, quality, sum(rolled), repelling=repelling)
        yield Melee(ship=ship, target=foe, men=party, repelling=repelling, dice=rolled, felled=down)


def facing(ship: str, grappled: Grappled, men: Mapping[str, int]) -> int:
    """The enemy's men who are set against her crew."""
    return sum(men[foe] // len(grappled[foe]) for foe in grappled[ship])


def alongside(
    table: Boarding, own: Sequence[Pose], size: Size, hers: Sequence[Pose], her_size: Size, *, touch: bool
) -> int | None:
    """The moment of a move at which grapnels would best reach, if any. They always do if the hulls `touch`."""
    near = table.within + (size.length + her_size.length) / 2
    gaps = {
        step: hull_at(own[step], size).gap(hull_at(hers[step], her_size))
        for step in range(1, len(own))
        if touch or dist(own[step][:2], hers[step][:2]) <= near
    }
    reach = max(table.within, min(gaps.values())) if touch else table.within
    # The nearer their centres, the more truly she lies alongside.
    apart = {n: stable_round(dist(own[n][:2], hers[n][:2])) for n, gap in gaps.items() if gap <= reach}
    return min(apart, key=apart.__getitem__, default=None)


def raft(ship: str, grappled: Grappled) -> set[str]:
    """Find a ship's group: herself, and all that are fast to her or to one of the group."""
    found, waiting = {ship}, [ship]
    while waiting:
        more = set(grappled[waiting.pop()]) - found
        found |= more
        waiting += more
    return found


def cast_off(ships: Iterable[ShipState], loose: Collection[str] = ()) -> tuple[ShipState, ...]:
    """Part these ships, and any that have left the fight, from all that they were fast to."""
    ships = tuple(ships)
    free = {*loose, *(ship.name for ship in ships if ship.fate != "fighting")}
    return tuple(
        ship.model_copy(update={"grappled": tuple(n for n in ship.grappled if not {n, ship.name} & free)})
        for ship in ships
    )
