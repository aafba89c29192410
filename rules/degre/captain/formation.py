"""Keeping a line (G12): each ship chooses her move knowing how well those astern could form on it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules.degre.captain.tactics import Option
from rules.degre.model.grid import STEPS, Square, ahead, neighbours
from rules.degre.model.ships import Ship

Station = tuple[Square, int]  # a square and a heading
_WAYS = (-1, 1)  # a follower forms astern, or ahead if the line has gone about together
_HAIL = 4  # squares within which a ship looks for a next astern


def in_sailing_order(ships: Sequence[Ship]) -> list[Ship]:
    """Sort ships into files: each from its foremost ship, by way of the nearest that is left."""
    east, south = STEPS[Counter(ship.heading for ship in ships).most_common(1)[0][0]]
    left = {ship.name: ship for ship in sorted(ships, key=lambda s: -s.at[0] * east - s.at[1] * south)}
    near, ordered = neighbours({ship.name: ship.at for ship in ships}), []
    while left:
        ship: Ship | None = next(iter(left.values()))
        while ship:
            ordered.append(left.pop(ship.name))
            (column, row), friends = ship.at, (left[n] for n in near.within(ship.at, _HAIL) if n in left)
            ship = min(friends, key=lambda f: (f.at[0] - column) ** 2 + (f.at[1] - row) ** 2, default=None)
    return ordered


def promises(
    order: Sequence[Ship], options: Mapping[str, Sequence[Option]]
) -> dict[str, dict[Station, float]]:
    """For each ship and station, what the ships after her would gain by forming a line on her there."""
    promised: dict[str, dict[Station, float]] = {}
    gains: dict[int, dict[Station, float]] = {way: {} for way in _WAYS}
    for ship in reversed(order):
        astern, before = gains.values()
        either = promised[ship.name] = {
            at: max(astern.get(at, 0), before.get(at, 0)) for at in astern | before
        }
        alone = max(option.worth + either.get(option.station, 0) for option in options[ship.name])
        for way, later in gains.items():
            gains[way] = {}
            for option in options[ship.name]:
                gain = option.worth + option.in_line + later.get(option.station, 0) - alone
                if gain > 0:
                    square, heading = option.station
                    guide = ahead(square, heading, -way), heading
                    gains[way][guide] = max(gain, gains[way].get(guide, 0))
    return promised


def stations_beside(station: Station) -> list[Station]:
    """Where a friend would be in line with a ship in that station."""
    square, heading = station
    return [(ahead(square, heading, way), heading) for way in _WAYS]
