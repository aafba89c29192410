"""The divisions that a scenario names: what they may be called, and how a team's ships are shared by them."""

from collections.abc import Iterable, Mapping, Sequence

from rules.orders.names import name_key
from rules.orders.words import words_of

# Orders address ships by these, so `frigates:` must never be a division that holds something else.
_CLASSES = (
    "ship of the line, ships of the line, ship of line, frigate, sloop, sloop of war, sloops of war, brig, "
    "schooner, cutter, corvette, razee, two-decker, merchantman, merchantmen, battleship, battlecruiser, "
    "cruiser, destroyer"
)
_CLASS_KEYS = {name_key(words_of(name + plural)) for name in _CLASSES.split(", ") for plural in ("", "s")}


def check_division(division: str, ships: Iterable[str]) -> None:
    """Raise `ValueError` if an order to this division could be meant for other ships."""
    key = name_key(words_of(division))
    if key in _CLASS_KEYS:
        raise ValueError(
            f"the division {division} is named as a class of ship; expected another name, such as van"
        )
    if any(key == name_key(words_of(ship)) for ship in ships):
        raise ValueError(f"the division {division} has a ship's name; expected another name, such as van")


def second_share(ships: Sequence[str], divisions: Mapping[str, Sequence[str]]) -> list[str]:
    """Choose what a captain hands to a newcomer: whole divisions, as near to half as may be, never his first.

    The ships of no division count as one more. A single division is cut in two.
    """
    division_of = {ship: name for name, members in divisions.items() for ship in members}
    groups = list(dict.fromkeys(division_of.get(ship) for ship in ships))
    shares = (
        [ship for ship in ships if division_of.get(ship) in groups[cut:]] for cut in range(1, len(groups))
    )
    rear_half = list(ships[(len(ships) + 1) // 2 :])
    return min(shares, key=lambda share: (abs(2 * len(share) - len(ships)), len(share)), default=rear_half)
