"""The hits and the plot, against the rules worked out the long way."""

from itertools import accumulate
from random import Random

from rules.dice.rolls import SeededDice
from rules.pratt.mechanics import plot
from rules.pratt.mechanics.gunnery import Floor
from rules.pratt.mechanics.laying import Arrow, shell_ranges
from rules.pratt.model.afloat import Position, ShipState
from rules.sea.collisions import hull_at
from rules.sea.compass import swing
from rules.sea.geometry import advance, bearing_to, offset, whole
from tests.rules.pratt.fleet import duel, play, scenario, ship


def test_p6_the_hits_are_those_of_every_shell_tried_on_every_hull():
    chance, hits = Random(1), 0
    hulls = {"Ajax": (166, 20), "Bold": (40, 40), "Crane": (300, 12), "Dido": (300, 90), "Echo": (20, 3)}
    first, *rest = (ship(name, (0, 0), length=length, beam=beam) for name, (length, beam) in hulls.items())
    fleets = scenario([first | {"secondary_guns": 40}], rest)
    for _ in range(400):
        positions = {
            name: Position.of(
                (chance.randint(-700, 700), chance.randint(-700, 700)),
                chance.choice([0, 90, chance.uniform(0, 360)]),
                0,
            )
            for name in hulls
        }
        ships = {name: ShipState(name=name, reckoning=position) for name, position in positions.items()}
        estimates, step = tuple(chance.sample(range(100, 1200), 2)), chance.choice([1, 7, 50])
        arrow = Arrow(None, chance.choice([0, 90, chance.uniform(0, 360)]), estimates, step)
        shoot = Floor(fleets, ships, positions, 1).shoot(ships["Ajax"], "secondary", arrow)
        bow, expected = positions["Ajax"].bow(fleets.warships["Ajax"]), []
        others = {n: hull_at(positions[n].pose, fleets.warships[n].target) for n in hulls if n != "Ajax"}
        for yards in (one for estimate in estimates for one in shell_ranges(estimate, shoot.guns, step)):
            point = advance(bow, arrow.bearing, yards)
            gap, name = min((hull.range_from(point), name) for name, hull in others.items())
            expected += [(yards, name)] * (gap <= 0)
        assert [(hit.range, hit.ship) for hit in shoot.hits] == expected
        hits += len(expected)
    assert hits > 500


def quantile(values, weights, share):
    ordered = sorted(zip(values, weights, strict=True))
    totals = accumulate(weight for _, weight in ordered)
    return next(value for (value, _), total in zip(ordered, totals, strict=True) if round(total, 6) >= share)


def test_p14_the_doubt_is_the_least_that_holds_94_in_100_of_the_weight():
    for seed in range(30):
        dice, chance = SeededDice(str(seed)), Random(seed)
        start = duel(spee={"heading": chance.randrange(360), "speed": 20})
        after = play(start, red=f"starboard {chance.randint(1, 90)}", dice=dice)
        view = after.view("Blue")
        seen = view.reports.of["Graf Spee"]
        maybe = plot.guesses(after.scenario, view.tracked["Graf Spee"], seen)
        weights, line = [one.weight for one in maybe], bearing_to(seen.origin, seen.report.at)
        axes = zip(*(offset(seen.origin, line, one.pose[:2]) for one in maybe), strict=True)
        for axis, doubt in zip(axes, seen.doubt, strict=True):
            middle = quantile(axis, weights, 0.5)
            assert doubt == whole(quantile([abs(yards - middle) for yards in axis], weights, 0.94))
        turned = sum(swing(seen.report.heading, one.pose.heading) * one.weight for one in maybe)
        assert seen.position.heading == whole(seen.report.heading + turned) % 360
