"""The hits that two ships may expect to trade, tabled by where one lies from the other."""

from functools import lru_cache
from typing import NamedTuple

from rules.degre.mechanics.fleet import broadside_dice
from rules.degre.mechanics.gunnery import Aim, field_of_fire
from rules.degre.model.grid import Square, bearing
from rules.degre.model.tables import Fleet

# A ship's guns bear alike on opposite headings, so a heading is one of four keels: N, NE, E or SE.
KEELS = range(4)
ANY_KEEL = 4

# Hits given are the real part and hits taken the imaginary, so that one sum does for both.
Trades = tuple[complex, ...]  # one for each of her own keels


class Armament(NamedTuple):
    guns: int
    crippled: bool
    in_line: bool = False


def keel_of(heading: int) -> int:
    return heading // 45 % 4


@lru_cache(maxsize=256)  # building it takes longer than weighing a move
def trades(
    own: Armament, foe: Armament, hits_on: tuple[int, ...], fleet: Fleet | None
) -> dict[Square, list[Trades]]:
    """For each offset in range, the trades on each of the enemy's keels, and last on average."""
    fields = [field_of_fire(45 * keel, hits_on) for keel in KEELS]

    def hits(ship: Armament, aim: Aim | None, rake: bool) -> float:
        if aim is None:
            return 0
        dice = broadside_dice(
            ship.guns, full=aim.full, fleet=fleet, crippled=ship.crippled, rake=rake, in_line=ship.in_line
        )
        return dice * (7 - aim.needs) / 6

    table = {}
    for to in set[Square]().union(*fields):
        end_on, aims = keel_of(bearing((0, 0), to)), [field.get(to) for field in fields]
        known = [
            tuple(
                complex(hits(own, aims[ours], theirs == end_on), hits(foe, aims[theirs], ours == end_on))
                for ours in KEELS
            )
            for theirs in KEELS
        ]
        table[to] = [*known, tuple(sum(each) / len(each) for each in zip(*known, strict=True))]
    return table
