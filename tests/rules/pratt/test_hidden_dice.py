"""P14: the hidden rolls reach just as far as the tables say, and as far one way as the other."""

import pytest

from tests.rules.pratt.fleet import TrueDice, duel, position


class EndDice(TrueDice):
    """The lowest face (-1) or the highest (1) for these purposes, and the middle for the rest."""

    def __init__(self, end, *purposes):
        super().__init__()
        self.end, self.purposes = end, purposes

    def roll(self, sides, ship, purpose, *, hidden=False):
        assert hidden
        if purpose in self.purposes:
            return sides if self.end > 0 else 1
        return super().roll(sides, ship, purpose)


@pytest.mark.parametrize(("end", "heading", "speed"), [(-1, 75, 17), (1, 105, 23)])
def test_p14_she_starts_within_15_degrees_and_3_knots_of_what_is_listed(end, heading, speed):
    start = duel(ajax={"speed": 20}, dice=EndDice(end, "scatter heading", "scatter speed"), scatter=1500)
    assert (position(start, "Ajax").heading, position(start, "Ajax").speed) == (heading, speed)


@pytest.mark.parametrize(("end", "listed", "speed"), [(-1, 1, 0), (1, 29, 30)])
def test_p14_her_speed_at_the_start_is_one_that_she_can_make(end, listed, speed):
    start = duel(ajax={"speed": listed}, dice=EndDice(end, "scatter speed"), scatter=1500)
    assert position(start, "Ajax").speed == speed


@pytest.mark.parametrize("end", [-1, 1])
def test_p14_she_starts_at_most_the_scatter_from_her_listed_place(end):
    start = duel(dice=EndDice(end, "scatter distance"), scatter=1500)
    assert position(start, "Graf Spee").at == (0, 11_499)


@pytest.mark.parametrize(
    ("end", "error", "seen"),
    [
        (-1, "range", (0, 8800)),
        (1, "range", (0, 11_200)),
        (-1, "bearing", (-349, 9994)),
        (1, "bearing", (349, 9994)),
    ],
)
def test_p14_a_lookout_errs_by_at_most_12_per_cent_and_2_degrees(end, error, seen):
    start = duel(ajax={"at": (0, 0)}, dice=EndDice(end, f"{error} seen by Blue"))
    assert start.view("Blue").reports.of["Graf Spee"].report.at == seen
