"""Rolling an expression: its exact value, and the working that led to it."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from rules.base.errors import Refusal
from rules.base.text import code, shorten
from rules.dice.parser import OVER_BUDGET
from rules.dice.rolls import AVERAGE_DIE, Dice
from rules.dice.terms import (
    BUDGET,
    MOST_DIGITS,
    ROUNDINGS,
    Bracket,
    Chain,
    Exact,
    Negative,
    Number,
    Pool,
    Term,
)

_TOO_LARGE = 10**MOST_DIGITS


class Handful(NamedTuple):
    """A pool as it fell."""

    pool: Pool
    faces: list[int]
    dropped: frozenset[int]  # places in `faces`
    value: int
    replaced: dict[int, list[int]]  # by place, what a die showed before it was re-rolled or limited


class Throw(NamedTuple):
    exact: Exact
    working: list[str | Handful]

    @property
    def total(self) -> int:
        return floor(self.exact)


class Thrower:
    """Rolls the expressions of one request, out of one budget."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._left = BUDGET

    def throw(self, term: Term) -> Throw:
        working: list[str | Handful] = []
        return Throw(self._value(term, working), working)

    def _value(self, term: Term, working: list[str | Handful]) -> Exact:
        match term:
            case Pool():
                working.append(handful := self._handful(term))
                return handful.value
            case Number():
                working.append(term.spelled)
                return term.value
            case Chain():
                return self._chain(term, working)
            case Negative():
                working.append("-")
                return -self._value(term.inner, working)
            case Bracket():
                working.append(f"{term.rounding}(")
                value = self._value(term.inner, working)
                working.append(")")
                return ROUNDINGS[term.rounding](value) if term.rounding else value

    def _chain(self, chain: Chain, working: list[str | Handful]) -> Exact:
        value = self._value(chain.first, working)
        for sign, term in chain.rest:
            working.append(f" {sign} ")
            other = self._value(term, working)
            if sign == "÷":
                if not other:
                    raise Refusal(
                        f"I cannot divide by zero, which {code(shorten(term.spelled, 60))} came to."
                    )
                value = Fraction(value, other)
            else:
                value = value * other if sign == "×" else value + other if sign == "+" else value - other
            if abs(value) >= _TOO_LARGE:
                raise Refusal(f"That comes to too large a number. The limit is {MOST_DIGITS} digits.")
        return value

    def _handful(self, pool: Pool) -> Handful:
        faces: list[int] = []
        replaced: dict[int, list[int]] = {}
        owed = pool.count
        while owed:
            *replaced[len(faces)], face = self._faces_shown(pool)
            faces.append(face)
            if pool.explodes_from is None or face < pool.explodes_from:
                owed -= 1
        dropped = _dropped(pool, faces)
        kept = [face for place, face in enumerate(faces) if place not in dropped]
        if pool.tens_and_units:
            value = int("".join(map(str, kept)))
        else:
            value = sum(map(pool.target.met_by, kept) if pool.target else kept)
        return Handful(pool, faces, dropped, value, replaced)

    def _faces_shown(self, pool: Pool) -> list[int]:
        """Each face that one die shows as it is re-rolled and limited."""
        shown = [self._roll(pool)]
        while pool.reroll and pool.reroll.met_by(shown[-1]) and not (pool.rerolls_once and len(shown) > 1):
            shown.append(self._roll(pool))
        limited = pool.limited(shown[-1])
        return shown if limited == shown[-1] else [*shown, limited]

    def _roll(self, pool: Pool) -> int:
        self._left -= 1
        if self._left < 0:
            raise Refusal(OVER_BUDGET)
        face = self._dice.roll(pool.sides, "", "roll")
        return AVERAGE_DIE[face - 1] if pool.average else face


def _dropped(pool: Pool, faces: list[int]) -> frozenset[int]:
    low, high = 0, len(faces)
    for selection, number in pool.selections:
        if selection in ("kh", "dl"):
            low = high - number if selection == "kh" else low + number
        else:
            high = low + number if selection == "kl" else high - number
    rising = sorted(range(len(faces)), key=faces.__getitem__)
    return frozenset(rising[:low] + rising[high:])
