"""A round robin's table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.club.scoring.verdicts import winner_of
from storage.fixtures import Fixture
from storage.leagues import Entrant

WIN, DRAW = 2, 1


@dataclass
class Line:
    entrant: Entrant
    won: int = 0
    drawn: int = 0
    lost: int = 0
    margin: float = 0

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn


def table(entrants: Sequence[Entrant], fixtures: Sequence[Fixture]) -> list[Line]:
    """Rank entrants by points, then points among those level, wins, margin and the order in which they come.

    Those who have withdrawn stand last.
    """
    lines = {one.member: Line(one) for one in entrants}
    meetings = [
        (lines[member], lines[other], fixture, sign)
        for fixture in fixtures
        if fixture.score and fixture.second
        for member, other, sign in ((fixture.first, fixture.second, 1), (fixture.second, fixture.first, -1))
    ]
    for line, _, fixture, sign in meetings:
        points = _points(fixture, line)
        line.won += points == WIN
        line.drawn += points == DRAW
        line.lost += not points
        line.margin = round(line.margin + sign * fixture.margin, 1)
    among_level: Counter[Entrant] = Counter()
    for line, other, fixture, _ in meetings:
        if line.points == other.points and not other.entrant.withdrawn:
            among_level[line.entrant] += _points(fixture, line)
    return sorted(
        lines.values(),
        key=lambda one: (
            one.entrant.withdrawn,
            -one.points,
            -among_level[one.entrant],
            -one.won,
            -one.margin,
        ),
    )


def _points(fixture: Fixture, line: Line) -> int:
    return WIN if winner_of(fixture) == line.entrant.member else DRAW if fixture.score == "draw" else 0
