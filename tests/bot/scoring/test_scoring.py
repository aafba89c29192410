from collections import Counter, defaultdict
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.club.scoring import pairing, rating, verdicts
from bot.club.scoring.standings import rank
from rules.scenario.catalogue import built_in
from storage.fixtures import Fixture
from storage.leagues import Entrant
from storage.results import Part, Result


def fixture(first=1, second=2, **more):
    return Fixture(0, 0, 0, "", "", first, second, "playing", 0, 0, **more)


def result(winner, *parts, reason="last afloat", sides=2, margins=None, turns=10):
    """Each part is a member and his side, and then perhaps `late` or `left`."""
    made = [
        Part(member, member, side, "late" in how, "left" in how, 1, turns) for member, side, *how in parts
    ]
    return Result(0, 0, "yardarm", "", sides, winner, reason, margins or {}, made)


def marks(game):
    return {one.part.member: one.mark for one in rating.showings(game)}


def points(*games):
    ratings = defaultdict(rating.newcomer)
    for game in games:
        rating.rate(game, ratings)
    return {member: rating.points(one) for member, one in ratings.items()}


def duel(winner, loser, **more):
    return result("Red", (winner, "Red"), (loser, "Blue"), **more)


def standings(games, withdrawn=()):
    played = [
        fixture(first, second, score=score, margin=margin, how=how[0] if how else "played")
        for first, second, score, margin, *how in games
    ]
    return rank([Entrant(member, member, member in withdrawn) for member in range(1, 5)], played)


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


@pytest.mark.parametrize(("margin", "score"), [(3, "first"), (-3, "second")])
def test_a_knockout_that_is_drawn_twice_goes_to_the_better_margin(margin, score):
    one = result(None, (1, "Red"), (2, "Blue"), margins={"Red": margin, "Blue": -margin})
    two = result(None, (2, "Red"), (1, "Blue"), margins={"Red": margin / 3, "Blue": -margin / 3})
    assert verdicts.decide(fixture(), [one, two], knockout=True) == (score, "played", margin * 2 / 3)


@pytest.mark.parametrize(("reason", "turns"), [("lapse", 4), ("referee", 0)])
def test_a_game_that_was_not_played_is_no_draw(reason, turns):
    game = result(None, (1, "Red"), (2, "Blue"), reason=reason, turns=turns)
    assert verdicts.decide(fixture(), [game]) == ("neither", "void", 0)
    assert not any(line.games for line in standings([(1, 2, "neither", 0, "void")]))


@pytest.mark.parametrize(
    ("games", "order", "told"),
    [
        (
            [(1, 2, "second", -1), (1, 3, "first", 90), (2, 4, "second", 0), (3, 4, "second", 0)],
            [4, 2, 1, 3],
            ["", "head to head", "", ""],
        ),
        ([(1, 3, "first", 10), (2, 4, "first", 20)], [2, 1, 3, 4], ["margin", "", "margin", ""]),
        (
            [(1, 3, "draw", 0), (1, 4, "draw", 0), (2, 4, "first", 0), (2, 3, "neither", 0)],
            [2, 1, 3, 4],
            ["wins", "", "the order of the draw", ""],
        ),
    ],
)
def test_ties_are_broken_and_the_standings_say_how(games, order, told):
    lines = standings(games)
    assert [line.entrant.member for line in lines] == order and [line.ahead_on for line in lines] == told


def test_a_withdrawn_member_is_no_part_of_the_head_to_head():
    # 1, 2 and 4 have two points each. Were 4 counted, his games would put 1 above 2, who has the better margin.
    games = [(1, 4, "first", 1), (2, 3, "first", 50), (4, 3, "first", 1)]
    assert [line.entrant.member for line in standings(games, withdrawn=[4])] == [2, 1, 3, 4]


@pytest.mark.parametrize(("second_game", "void"), [("forfeit", True), ("played", False)])
def test_a_leavers_results_are_void_if_he_played_under_half_of_his_games(second_game, void):
    games = [
        (4, 1, "first", 9),
        (2, 4, "first", 9, second_game),
        (3, 4, "first", 9, "forfeit"),
        (1, 2, "first", 1),
    ]
    lines = {line.entrant.member: line for line in standings(games, withdrawn=[4])}
    assert lines[4].void == void and (lines[1].lost, lines[2].won, lines[3].won) == (
        (0, 0, 0) if void else (1, 1, 1)
    )


def test_a_forfeit_has_the_worst_margin_that_play_could_give():
    scenario = built_in("shannon-chesapeake")
    first, second = (scenario.par.margin[side] for side in scenario.side_names)
    assert first and verdicts.worst_margin(fixture(score="second"), scenario) == -100 - first
    assert verdicts.worst_margin(fixture(score="first"), scenario) == 100 + second
    assert [line.margin for line in standings([(1, 2, "neither", 100, "forfeit")])] == [0, 0, -100, -100]


def test_teams_and_several_sides_are_rated():
    game = result("Red", (1, "Red"), (2, "Red"), (3, "Blue"), (4, "Green"), (5, "Red", "late"), sides=3)
    assert marks(game) == {1: "W", 2: "W", 3: "L", 4: "L"}


@pytest.mark.parametrize("winner", ["Red", "Blue"])
def test_three_against_one_is_rated_as_a_duel_is(winner):
    alone = points(result(winner, (1, "Red"), (4, "Blue")))
    together = points(result(winner, (1, "Red"), (2, "Red"), (3, "Red"), (4, "Blue")))
    assert together == {1: alone[1], 2: alone[1], 3: alone[1], 4: alone[4]} and alone[1] != alone[4]


def test_a_fought_draw_is_no_win_and_an_agreed_one_raises_nobody():
    drawn = result(None, (1, "Red"), (2, "Blue"), reason="turn limit")
    assert points(drawn)[1] == points(drawn)[2] < points(duel(1, 2))[1]
    assert points(*[drawn._replace(reason="agreement")] * 20) == {1: 1000, 2: 1000}


def test_resigning_early_is_a_loss_that_raises_nobody():
    after = points(duel(1, 2, reason="resignation", turns=2))
    assert after[1] == 1000 > after[2] == points(duel(1, 2))[2]


def test_games_between_one_pair_count_for_less_and_less():
    gains = [points(*[duel(1, 2)] * n)[1] - points(*[duel(1, 2)] * (n - 1)).get(1, 1000) for n in (1, 2, 10)]
    assert gains[0] > 2 * gains[1] > 10 * gains[2] > 0
    after = points(*[duel(1, 2), duel(2, 1)] * 15, *(duel(3, other) for other in range(4, 9)))
    assert after[3] > max(after[1], after[2]) + 200


def test_two_leavers_both_lose_and_no_less_than_one_who_stayed():
    both = result(None, (1, "Red", "left"), (2, "Blue", "left"), reason="lapse")
    assert marks(both) == {1: "L", 2: "L"} and set(points(both).values()) == {points(duel(1, 2))[2]}
    after = points(result("Blue", (1, "Red", "left"), (2, "Red"), (3, "Blue")))
    assert after[1] == after[2] < 1000


@given(
    st.lists(st.tuples(st.permutations(range(5)), st.integers(1, 3), st.booleans()), min_size=20, max_size=40)
)
def test_no_loss_raises_a_rating_and_no_win_lowers_one(games):
    ratings = defaultdict(rating.newcomer)
    for game in [duel(0, other) for other in range(10, 60)]:  # so that one is a great favourite
        rating.rate(game, ratings)
    for order, split, leaves in games:
        parts = [(member, "Red" if at < split else "Blue") for at, member in enumerate(order[:4])]
        parts[-1] += ("left",) if leaves else ()
        before = {member: rating.points(ratings[member]) for member in order}
        for part, mark, *_ in rating.rate(result("Red", *parts), ratings):
            change = rating.points(ratings[part.member]) - before[part.member]
            assert change <= 0 if mark == "L" else change >= 0


@pytest.mark.parametrize(
    "game",
    [
        result("Red", (1, "Red")),
        result("Red", (1, "Red"), (2, "Blue", "late")),
        result("Red", (1, "Red"), (1, "Blue")),
        result(None, (1, "Red"), (2, "Blue"), reason="referee"),
        result(None, (1, "Red"), (2, "Blue"), reason="lapse"),
        duel(1, 2)._replace(overturned=True),
    ],
    ids=["the computer", "begun against the computer", "both sides", "referee", "lapse", "overturned"],
)
def test_what_is_not_rated(game):
    assert not marks(game)


@pytest.mark.parametrize(("winner", "reason"), [("Red", "last afloat"), (None, "lapse"), (None, "referee")])
def test_leaving_is_a_loss_however_the_game_then_ends(winner, reason):
    assert marks(result(winner, (1, "Red", "left"), (2, "Blue"), reason=reason)) == {1: "L", 2: "W"}
