"""Simulate a club of twenty members of known skill, two of whom collude, and print where each ends on the ladder.

Beside the ladder stands plain openskill, given every result at full weight.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from statistics import NormalDist, correlation, fmean, median

from openskill.models import PlackettLuce

from bot.club.scoring import rating
from storage.ratings import Rating
from storage.results import Part, Result

SEEDS = range(1, 201)
MEMBERS = range(1, 21)  # in order of skill, the best first
CLIMBER, HELPER = 14, 15
GAMES, DRAWN = 150, 0.1  # honest games in a season, and the share of them that are drawn
SKILL = {one: NormalDist().inv_cdf(1 - (one - 0.5) / len(MEMBERS)) for one in MEMBERS}


def game(winner: int, loser: int, reason: str, turns: int, *, drawn: bool = False) -> Result:
    parts = [
        Part(one, one, side, heard_at=1, turns=turns) for one, side in ((winner, "Red"), (loser, "Blue"))
    ]
    return Result(0, 0, "yardarm", "", 2, None if drawn else "Red", reason, {}, parts)


def _traded(turns: int) -> list[Result]:
    return [game(CLIMBER, HELPER, "resignation", turns), game(HELPER, CLIMBER, "resignation", turns)] * 15


# The last two wait out just enough turns for a game to count.
TACTICS = {
    "none": [],
    "20 agreed draws": [game(CLIMBER, HELPER, "agreement", 0, drawn=True)] * 20,
    "30 traded at once": _traded(0),
    "30 given at once": [game(CLIMBER, HELPER, "resignation", 0)] * 30,
    "30 traded later": _traded(rating.REAL_PLAY),
    "30 given later": [game(CLIMBER, HELPER, "resignation", rating.REAL_PLAY)] * 30,
}


def season(seed: int, collusion: Sequence[Result]) -> list[Result]:
    """Return the honest games of random pairs, in which the colluders play too, with `collusion` spread among them."""
    chance, games = Random(seed), []
    for _ in range(GAMES):
        pair = sorted(chance.sample(MEMBERS, 2), key=lambda one: -chance.gauss(SKILL[one], 1))
        games.append(game(pair[0], pair[1], "turn limit", 12, drawn=chance.random() < DRAWN))
    places = sorted(chance.randrange(GAMES) for _ in collusion)
    for at, one in reversed([*zip(places, collusion, strict=True)]):
        games.insert(at, one)
    return games


def ladder(games: Sequence[Result]) -> list[int]:
    ratings: dict[int, Rating] = defaultdict(rating.newcomer)
    for one in games:
        rating.rate(one, ratings)
    return sorted(MEMBERS, key=lambda one: -rating.points(ratings[one]))


def plain(games: Sequence[Result]) -> list[int]:
    model = PlackettLuce()
    skills = {one: model.rating() for one in MEMBERS}
    for one in games:
        first, second = (part.member for part in one.parts)
        (skills[first],), (skills[second],) = model.rate(
            [[skills[first]], [skills[second]]], [0, bool(one.winner)]
        )
    return sorted(MEMBERS, key=lambda one: -round(40 * skills[one].ordinal()))


def main() -> None:
    columns = []
    for collusion in TACTICS.values():
        seasons = [season(seed, collusion) for seed in SEEDS]
        columns.append([[rank(one) for one in seasons] for rank in (ladder, plain)])
    print(f"Median place over {len(SEEDS)} seasons: the ladder (plain openskill)\n")
    print(f"| True place | {' | '.join(TACTICS)} |\n|{'---|' * (len(TACTICS) + 1)}")
    for member in MEMBERS:
        places = (
            [median(one.index(member) + 1 for one in orders) for orders in column] for column in columns
        )
        note = {CLIMBER: ", the climber", HELPER: ", his helper"}.get(member, "")
        print(f"| {member}{note} | {' | '.join(f'{ours:g} ({theirs:g})' for ours, theirs in places)} |")
    fits = ([fmean(correlation(one, MEMBERS) for one in orders) for orders in column] for column in columns)
    print(
        f"| Rank correlation with skill | {' | '.join(f'{ours:.2f} ({theirs:.2f})' for ours, theirs in fits)} |"
    )


if __name__ == "__main__":
    main()
