from collections import Counter
from itertools import combinations

import pytest

from bot.club.scoring import pairing, rating, verdicts
from bot.club.scoring.standings import table
from storage.fixtures import Fixture
from storage.leagues import Entrant
from storage.results import Part, Result


def fixture(first=1, second=2, **more):
    return Fixture(0, 0, 0, "", "", first, second, "playing", 0, 0, **more)


def result(winner, *parts, reason="last afloat", sides=2, margins=None):
    """Each part is a member and his side, and then perhaps `late` or `left`."""
    made = [Part(member, member, side, "late" in how, "left" in how) for member, side, *how in parts]
    return Result(0, 0, "yardarm", "", sides, winner, reason, margins or {}, made)


def marks(*results):
    return {
        member: "".join(game.mark for game in one.games) for member, one in rating.careers(results).items()
    }


def test_in_a_round_robin_each_meets_each_once_and_the_sides_are_shared_out():
    for size in range(2, 65):
        entrants = list(range(1, size + 1))
        rounds = pairing.round_robin(entrants)
        assert len(rounds) == pairing.rounds_in(size, knockout=False)
        assert all(sorted(one for pair in pairs for one in pair if one) == entrants for pairs in rounds)
        games = [pair for pairs in rounds for pair in pairs if pair[1]]
        assert sorted(tuple(sorted(pair)) for pair in games) == list(combinations(entrants, 2))
        first = Counter(pair[0] for pair in games)
        assert all(abs(2 * first[one] - (size - 1)) <= 1 for one in entrants)


def test_a_knockout_has_byes_only_in_its_first_round():
    for size in range(2, 65):
        pairs = pairing.first_round(range(1, size + 1))
        assert sorted(one for pair in pairs for one in pair if one) == list(range(1, size + 1))
        for _ in range(pairing.rounds_in(size, knockout=True) - 1):
            pairs = pairing.next_round([first for first, _ in pairs])
        assert pairs == [(1, 2)]


def test_a_match_goes_to_the_better_margin_though_each_wins_a_game():
    one = result("Red", (1, "Red"), (2, "Blue"), margins={"Red": 30, "Blue": -30})
    two = result("Red", (2, "Red"), (1, "Blue"), margins={"Red": 42.5, "Blue": -42.5})
    assert verdicts.decide(fixture(legs=2), [one]) is None
    assert verdicts.decide(fixture(legs=2), [one, two]) == ("second", "played", -12.5)
    assert verdicts.decide(fixture(legs=2), [one, two._replace(margins=one.margins)]).score == "draw"


def test_a_drawn_knockout_game_is_replayed_once_and_then_the_draw_decides():
    drawn = result(None, (1, "Red"), (2, "Blue"))
    assert verdicts.decide(fixture(), [drawn]).score == "draw"
    assert verdicts.decide(fixture(), [drawn], knockout=True) is None
    assert verdicts.decide(fixture(), [drawn, drawn], knockout=True).score == "draw"
    assert verdicts.goes_through(fixture(score="draw"), [Entrant(n, n, False) for n in (3, 2, 1)]) == 2


@pytest.mark.parametrize(
    ("games", "order"),
    [
        ([(1, 2, "second", 0), (1, 3, "first", 90), (2, 4, "second", 0), (3, 4, "second", 0)], [4, 2, 1, 3]),
        ([(1, 3, "first", 10), (2, 4, "first", 20)], [2, 1, 3, 4]),
        ([(1, 3, "draw", 0), (1, 4, "draw", 0), (2, 4, "first", 0), (2, 3, "neither", 0)], [2, 1, 3, 4]),
    ],
    ids=["their own game", "margin", "wins"],
)
def test_ties_in_a_table_are_broken(games, order):
    played = [fixture(first, second, score=score, margin=margin) for first, second, score, margin in games]
    lines = table([Entrant(member, member, False) for member in range(1, 5)], played)
    assert [line.entrant.member for line in lines] == order


def test_teams_and_several_sides_are_rated():
    game = result("Red", (1, "Red"), (2, "Red"), (3, "Blue"), (4, "Green"), (5, "Red", "late"), sides=3)
    assert marks(game) == {1: "W", 2: "W", 3: "L", 4: "L"}
    ratings = [one.rating for one in rating.ladder([game])]
    assert ratings[0] == ratings[1] > rating.NEWCOMER > ratings[2] == ratings[3]


@pytest.mark.parametrize(
    "game",
    [
        result("Red", (1, "Red")),
        result("Red", (1, "Red"), (2, "Blue", "late")),
        result("Red", (1, "Red"), (1, "Blue")),
        result(None, (1, "Red"), (2, "Blue"), reason="referee"),
        result(None, (1, "Red"), (2, "Blue"), reason="lapse"),
    ],
    ids=["the computer", "begun against the computer", "both sides", "referee", "lapse"],
)
def test_what_is_not_rated(game):
    assert not marks(game)


@pytest.mark.parametrize(("winner", "reason"), [("Red", "last afloat"), (None, "lapse"), (None, "referee")])
def test_leaving_is_a_loss_however_the_game_then_ends(winner, reason):
    assert marks(result(winner, (1, "Red", "left"), (2, "Blue"), reason=reason)) == {1: "L", 2: "W"}
