"""Rank the entrants of a round robin."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.club.scoring.verdicts import winner_of
from storage.fixtures import Fixture
from storage.leagues import Entrant

WIN, DRAW = 2, 1
BY_LOT = "the order of the draw"
_TIE_BREAKS = ("head to head", "wins", "margin")


@dataclass
class Line:
    entrant: Entrant
    void: bool = False  # he left early, and his results count for nobody
    unplaced: bool = False  # he never played, and so stands below all who did
    won: int = 0
    drawn: int = 0
    lost: int = 0
    head_to_head: int = 0  # points from the games among those level with him
    margin: float = 0
    ahead_on: str = ""  # the tie-break that puts him above the next

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def band(self) -> tuple[bool, bool, int]:
        """What ranks him before any tie-break, the lowest first."""
        return self.entrant.withdrawn, self.unplaced, -self.points

    @property
    def tie_breaks(self) -> tuple[float, ...]:
        return -self.head_to_head, -self.won, -self.margin


def rank(
    entrants: Sequence[Entrant],
    fixtures: Sequence[Fixture],
    unplaced: Collection[int] = (),
    *,
    voiding: bool = True,
) -> list[Line]:
    """Rank entrants by points, then by each tie-break, and then in the order in which they come."""
    lines = {
        one.member: Line(one, voiding and _left_early(one, fixtures), one.member in unplaced)
        for one in entrants
    }
    meetings = [
        (lines[member], lines[other], fixture)
        for fixture in fixtures
        if fixture.score and fixture.second and fixture.how != "void"
        for member, other in ((fixture.first, fixture.second), (fixture.second, fixture.first))
        if not (lines[member].void or lines[other].void)
    ]
    for line, _, fixture in meetings:
        points = _points(fixture, line)
        line.won += points == WIN
        line.drawn += points == DRAW
        line.lost += not points
        ahead = line.entrant.member == fixture.first and fixture.score != "neither"
        line.margin = round(line.margin + (fixture.margin if ahead else -fixture.margin), 1)
    for line, other, fixture in meetings:
        if line.band == other.band:
            line.head_to_head += _points(fixture, line)
    ranked = sorted(lines.values(), key=lambda one: (one.band, one.tie_breaks))
    for above, below in pairwise(ranked):
        if above.band == below.band and not above.entrant.withdrawn:
            steps = zip(_TIE_BREAKS, above.tie_breaks, below.tie_breaks, strict=True)
            above.ahead_on = next((name for name, his, next_ in steps if his != next_), BY_LOT)
    return ranked


def _left_early(entrant: Entrant, fixtures: Sequence[Fixture]) -> bool:
    """Say whether he withdrew having played under half of his games, and nobody plays the rest."""
    if not entrant.withdrawn or entrant.substitute:
        return False
    own = [one for one in fixtures if one.second and entrant.member in one.members]
    return 2 * sum(one.how in ("played", "entered", "conceded") for one in own) < len(own)


def _points(fixture: Fixture, line: Line) -> int:
    return WIN if winner_of(fixture) == line.entrant.member else DRAW if fixture.score == "draw" else 0
