"""Count the labels that lie nearer another ship than their own: `python -m tests.bot.chart.strays [SEED]`."""

import sys
from itertools import islice
from math import dist, hypot
from unittest.mock import patch

from rules.play import pictures
from rules.play.battle import refight
from rules.scenario.catalogue import built_in
from tests.bot.chart.looking import panel_of

FLEETS = "trafalgar", "the-saintes", "line-of-battle", "dogger-bank", "four-a-side"
_TIE = 4  # pixels, which is one on a phone


def scenes(seed):
    for scenario in map(built_in, FLEETS):
        side = scenario.side_names[0]
        for battle in islice(refight(scenario, seed, dict.fromkeys(scenario.side_names, "medium")), 1, 9):
            if not battle.state.outcome:
                yield pictures.chart(battle)
                yield pictures.plot(battle, side, [])


def strays(scene):
    """For each ship's label, whether its middle or its edge is nearer to another ship."""
    panel = panel_of(scene)
    places = {ship.hull.name: ship.at for ship in panel.figures if ship.hull.name}
    for label in (label for label in panel.labels if label.ship):
        left, top, right, bottom = label.spot.rect
        middles = {name: dist(at, ((left + right) / 2, (top + bottom) / 2)) for name, at in places.items()}
        edges = {
            name: hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))
            for name, (x, y) in places.items()
        }
        yield any(min(gaps.values()) < gaps[label.ship] - _TIE for gaps in (middles, edges))


def _tell(name, drawn):
    found = [stray for scene in drawn for stray in strays(scene)]
    print(f"{name}: {sum(found) / len(found):.1%} of {len(found):,} labels on {len(drawn)} pictures")


if __name__ == "__main__":
    drawn = list(scenes(sys.argv[1] if sys.argv[1:] else "held"))
    _tell("As drawn", drawn)
    with patch("bot.chart.layout._ASTRAY", 0):
        _tell("In the nearest clear water", drawn)
