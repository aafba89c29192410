"""Decide a fixture from the results of its games."""

from collections.abc import Sequence
from typing import NamedTuple

from storage.fixtures import Fixture, How, Score
from storage.leagues import Entrant
from storage.results import Result


class Verdict(NamedTuple):
    score: Score
    how: How
    margin: float = 0  # by which the first is ahead


def forfeit(first_gone: bool, second_gone: bool) -> Verdict:
    return Verdict(
        "neither" if first_gone and second_gone else "second" if first_gone else "first", "forfeit"
    )


def side_of(result: Result, member: int | None) -> str:
    return next((part.side for part in result.parts if part.member == member), "")


def decide(fixture: Fixture, games: Sequence[Result], *, knockout: bool = False) -> Verdict | None:
    """Return the verdict, or None if another game is needed."""
    if not games:
        return None
    last = games[-1]
    gone = {part.member for part in last.parts if part.left}
    if gone or last.reason == "lapse":
        return forfeit(fixture.first in gone or not gone, fixture.second in gone or not gone)
    margin = round(sum(game.margins.get(side_of(game, fixture.first), 0) for game in games), 1)
    if fixture.legs == 1 and last.winner:
        return Verdict("first" if last.winner == side_of(last, fixture.first) else "second", "played", margin)
    if len(games) < (2 if knockout else fixture.legs):
        return None
    ahead = margin if len(games) > 1 else 0
    return Verdict("first" if ahead > 0 else "second" if ahead < 0 else "draw", "played", margin)


def winner_of(fixture: Fixture) -> int | None:
    return {"first": fixture.first, "second": fixture.second}.get(fixture.score)


def goes_through(fixture: Fixture, entrants: Sequence[Entrant]) -> int:
    """Return who goes on in a knockout: the winner, or with none the earlier in the draw who has not withdrawn."""
    draw = [one.member for one in sorted(entrants, key=lambda one: one.withdrawn)]
    return winner_of(fixture) or min(fixture.first, fixture.second or fixture.first, key=draw.index)
