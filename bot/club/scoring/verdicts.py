"""Decide a fixture from the results of its games."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.scenario import Scenario
from storage.fixtures import Fixture, How, Score
from storage.leagues import Entrant
from storage.results import Result

_WHOLE_FLEET = 100  # points


class Verdict(NamedTuple):
    score: Score
    how: How
    margin: float = 0  # by which the first is ahead


def forfeit(first_gone: bool, second_gone: bool) -> Verdict:
    return Verdict(
        "neither" if first_gone and second_gone else "second" if first_gone else "first", "forfeit"
    )


def worst_margin(fixture: Fixture, scenario: Scenario) -> float:
    """Return the margin of a fixture that is given up: that of losing everything and doing no harm, against par.

    If both give it up, it is by how much each is behind.
    """
    par = scenario.par.margin if scenario.par else {}
    first, second = (_WHOLE_FLEET + par.get(side, 0) for side in sides_of(fixture, scenario, 0))
    return {"first": second, "second": -first}.get(fixture.score, max(first, second))


def sides_of(fixture: Fixture, scenario: Scenario, played: int) -> tuple[str, str]:
    """Return the sides of a fixture's first and second members, in the game that follows so many."""
    own = ((fixture.first_side or 0) + played) % 2
    return scenario.side_names[own], scenario.side_names[1 - own]


def _side(result: Result, member: int | None) -> str:
    return next((part.side for part in result.parts if part.member == member), "")


def lead(fixture: Fixture, result: Result) -> float:
    """Return the margin of a fixture's first member in one game. Either may since have been substituted."""
    if side := _side(result, fixture.first):
        return result.margins.get(side, 0)
    return -result.margins.get(_side(result, fixture.second), 0)


def decide(fixture: Fixture, games: Sequence[Result], *, knockout: bool = False) -> Verdict | None:
    """Return the verdict, or None if another game is needed."""
    if not games:
        return None
    last = games[-1]
    gone = {
        part.member
        for part in last.parts
        if (part.side != last.winner if last.reason == "forfeit" else part.left)
    }
    if gone.intersection(fixture.members):
        return forfeit(fixture.first in gone, fixture.second in gone)
    if last.reason == "lapse" or (last.reason == "referee" and not any(part.turns for part in last.parts)):
        return Verdict("neither", "void")
    margin = round(sum(lead(fixture, game) for game in games), 1)
    if fixture.legs == 1 and last.winner:
        won = last.winner == _side(last, fixture.first) or _side(last, fixture.second) not in (
            "",
            last.winner,
        )
        return Verdict("first" if won else "second", "played", margin)
    if len(games) < (2 if knockout else fixture.legs):
        return None
    ahead = margin if len(games) > 1 else 0
    return Verdict("first" if ahead > 0 else "second" if ahead < 0 else "draw", "played", margin)


def winner_of(fixture: Fixture) -> int | None:
    return {"first": fixture.first, "second": fixture.second}.get(fixture.score)


def forfeiters(fixture: Fixture) -> list[int]:
    return [one for one in fixture.members if fixture.how == "forfeit" and one != winner_of(fixture)]


def successor(member: int, entrants: Sequence[Entrant]) -> int:
    """Return who now has a member's place in a league: he himself, or his substitute."""
    substitute = next((one.substitute for one in entrants if one.member == member), None)
    return successor(substitute, entrants) if substitute else member


def goes_through(fixture: Fixture, entrants: Sequence[Entrant]) -> int:
    """Return who goes on in a knockout: the winner, or with none the earlier in the draw who has not withdrawn."""
    draw = [one.member for one in sorted(entrants, key=lambda one: one.withdrawn)]
    winner = winner_of(fixture)
    return min(
        (successor(one, entrants) for one in ([winner] if winner else fixture.members)), key=draw.index
    )
