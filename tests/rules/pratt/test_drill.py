from math import dist

import pytest

from rules.base.errors import Refusal
from rules.pratt.display.drill import drill, drill_estimate
from rules.scenario.catalogue import built_in

DUEL = built_in("duel-by-eye")


@pytest.mark.parametrize("seed", range(20))
def test_a_perfect_eye_needs_only_the_picture(seed):
    estimates = []
    while (page := drill(DUEL, seed, estimates)).error is None:
        firer, target = page.scene.hulls[:2]
        for hull in page.scene.hulls:
            assert all(
                abs(a - b) < page.scene.span / 2 for a, b in zip(hull.at, page.scene.centre, strict=True)
            )
        estimates.append(round(1000 * dist(firer.at, target.at) / firer.length))
    assert len(estimates) == 10 and page.error < 0.005
    assert sum("hit" in line for line in page.lines) == 10
    assert min(estimates) < 6000 and max(estimates) > 14_000


@pytest.mark.parametrize("text", ["9500", " 9,500 yards", "9.5k", "9.5 K", "9500yd", "9500."])
def test_a_range_is_read_as_people_type_it(text):
    assert drill_estimate(DUEL, text) == 9500


@pytest.mark.parametrize("text", ["", "far", "9.5", "9 500", "9000 9500", "-9500", "18001", "9" * 400, "1e4"])
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal):
        drill_estimate(DUEL, text)
