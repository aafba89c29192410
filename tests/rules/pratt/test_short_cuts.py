"""The umpire's short cuts find just what measuring everything would."""

import math
from itertools import accumulate
from random import Random

from rules.dice.rolls import SeededDice
from rules.pratt.mechanics import plot
from rules.pratt.mechanics.gunnery import Floor
from rules.pratt.mechanics.laying import Arrow, shell_ranges
from rules.pratt.model.state import Position, ShipState
from rules.pratt.model.tables import Lookout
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
        fixes = {
            name: Position.of(
                (chance.randint(-700, 700), chance.randint(-700, 700)),
                chance.choice([0, 90, chance.uniform(0, 360)]),
                0,
            )
            for name in hulls
        }
        ships = {name: ShipState(name=name, reckoning=fix) for name, fix in fixes.items()}
        estimates, step = tuple(chance.sample(range(100, 1200), 2)), chance.choice([1, 7, 50])
        arrow = Arrow(None, chance.choice([0, 90, chance.uniform(0, 360)]), estimates, step)
        shoot = Floor(fleets, ships, fixes, 1).shoot(ships["Ajax"], "secondary", arrow)
        bow, expected = fixes["Ajax"].bow(fleets.warships["Ajax"]), []
        others = {n: hull_at(fixes[n].pose, fleets.warships[n].target) for n in hulls if n != "Ajax"}
        for yards in (one for estimate in estimates for one in shell_ranges(estimate, shoot.guns, step)):
            point = advance(bow, arrow.bearing, yards)
            gap, name = min((hull.range_from(point), name) for name, hull in others.items())
            expected += [(yards, name)] * (gap <= 0)
        assert [(hit.range, hit.ship) for hit in shoot.hits] == expected
        hits += len(expected)
    assert hits > 500


def test_p14_just_the_guesses_beyond_the_lookouts_errors_lose_weight():
    chance = Random(2)
    for _ in range(60):
        errors = Lookout(
            range_error=chance.uniform(0, 0.5),
            bearing_error=chance.uniform(0, 20),
            course_step=45,
            speed_step=5,
        )
        report = Position.of(advance((0, 0), chance.uniform(0, 360), chance.uniform(500, 20_000)), 0, 0)
        reported, line = math.hypot(*report.at), bearing_to((0, 0), report.at)
        for _ in range(60):
            # Each is just inside or just outside the edge, in range and in bearing.
            stretch, slew = (chance.choice([-1, 1]) * chance.choice([0.5, 0.99, 1.01]) for _ in range(2))
            yards = reported / (1 + errors.range_error * stretch)
            guess = *advance((0, 0), line + errors.bearing_error * slew, yards), 0, 0, 1.0
            (weight,) = plot._weighed([guess], (0, 0), report, errors, fights=False, seen=True).weights
            assert (weight < 1) == (max(abs(stretch), abs(slew)) > 1)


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
        maybe = plot.guesses(after.scenario, view.ship["Graf Spee"], seen)
        weights, line = [one.weight for one in maybe], bearing_to(seen.origin, seen.report.at)
        axes = zip(*(offset(seen.origin, line, one.pose[:2]) for one in maybe), strict=True)
        for axis, doubt in zip(axes, seen.doubt, strict=True):
            middle = quantile(axis, weights, 0.5)
            assert doubt == whole(quantile([abs(yards - middle) for yards in axis], weights, 0.94))
        turned = sum(swing(seen.report.heading, one.pose.heading) * one.weight for one in maybe)
        assert seen.fix.heading == whole(seen.report.heading + turned) % 360
