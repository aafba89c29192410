"""Who meets whom in a league. Entrants come in the order of the draw, and None stands for a bye."""

from collections.abc import Sequence

from storage.fixtures import Fixture

Pair = tuple[int, int | None]


def round_robin(entrants: Sequence[int]) -> list[list[Pair]]:
    """Pair everyone with everyone, by the circle method. Each is named first in half of his games, or within one."""
    circle = list(entrants)
    fixed = None if len(circle) % 2 else circle.pop()
    size, rounds = len(circle), []
    for turn, one in enumerate(circle):
        pairs: list[Pair] = []
        for step in range(1, size // 2 + 1):
            ahead, behind = circle[(turn + step) % size], circle[turn - step]
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        rounds.append([*pairs, (fixed, one) if fixed is not None and turn % 2 else (one, fixed)])
    return rounds


def first_round(entrants: Sequence[int]) -> list[Pair]:
    """Pair a knockout's first round, with byes spread through the bracket so that no later round needs any."""
    order = [0]
    while len(order) < len(entrants):
        order = [place for one in order for place in (one, 2 * len(order) - 1 - one)]
    return [
        (entrants[first], entrants[second] if second < len(entrants) else None)
        for first, second in zip(order[::2], order[1::2], strict=True)
    ]


def next_round(winners: Sequence[int]) -> list[Pair]:
    return list(zip(winners[::2], winners[1::2], strict=True))


def rounds_in(entrants: int, *, knockout: bool) -> int:
    return (entrants - 1).bit_length() if knockout else entrants - 1 + entrants % 2


def last_round(fixtures: Sequence[Fixture], *, knockout: bool) -> int:
    """Return the number of a league's last round, or 0 before its draw."""
    if knockout:
        return sum(one.round == 1 for one in fixtures).bit_length()
    return max((one.round for one in fixtures), default=0)
