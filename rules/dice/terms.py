"""What a dice expression is made of, and its limits. Each `spelled` reads back as an equal term."""

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from rules.dice.rolls import AVERAGE_DIE

LONGEST_ROLL = 500  # characters, with the comment
DEEPEST_BRACKETS = 20
MOST_SIDES = 1_000_000
MOST_DIGITS = 12  # of any number, whether typed or worked out
MOST_TOTALS = 100  # with MOST_DIGITS, so that the bare totals always fit in one message
BUDGET = 10_000  # dice and operations in one request, with every repeat, re-roll and explosion

Exact = int | Fraction
Selection = Literal["kh", "kl", "dh", "dl"]

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "≠": operator.ne,
}
ROUNDINGS: dict[str, Callable[[Exact], int]] = {
    "floor": floor,
    "ceil": ceil,
    "round": lambda value: floor(value + Fraction(1, 2)),
}


@dataclass(frozen=True)
class Target:
    comparison: str
    number: int

    def met_by(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)

    def met_among(self, rising: Sequence[int]) -> int:
        """Count the faces that meet it, without looking at each of a million."""
        below, up_to = bisect_left(rising, self.number), bisect_right(rising, self.number)
        runs = (below, -1), (up_to - below, 0), (len(rising) - up_to, 1)
        return sum(length for length, step in runs if self.met_by(self.number + step))

    @property
    def spelled(self) -> str:
        return f"{self.comparison}{self.number}"


@dataclass(frozen=True)
class Number:
    value: Exact
    spelled: str


@dataclass(frozen=True)
class Pool:
    """A handful of like dice. They are re-rolled, limited, exploded, kept or dropped, and then added or counted."""

    count: int
    sides: int
    average: bool = False
    explodes_from: int | None = None
    selections: tuple[tuple[Selection, int], ...] = ()
    target: Target | None = None
    reroll: Target | None = None
    rerolls_once: bool = False
    least: int | None = None
    greatest: int | None = None
    tens_and_units: bool = False

    @property
    def faces(self) -> Sequence[int]:
        return AVERAGE_DIE if self.average else range(1, self.sides + 1)

    def limited(self, face: int) -> int:
        return min(max(face, self.least or face), self.greatest or MOST_SIDES)

    @property
    def reroll_chance(self) -> Exact:
        return Fraction(self.reroll.met_among(self.faces), self.sides) if self.reroll else 0

    @property
    def explosion_chance(self) -> Exact:
        """For one die, once it has been re-rolled and limited."""
        if self.explodes_from is None:
            return 0
        exploding = self.faces[bisect_left(self.faces, self.explodes_from, key=self.limited) :]
        at_once = Fraction(
            len(exploding) - (self.reroll.met_among(exploding) if self.reroll else 0), self.sides
        )
        if self.rerolls_once:
            return at_once + self.reroll_chance * Fraction(len(exploding), self.sides)
        return at_once / (1 - self.reroll_chance)

    @property
    def usual_rolls(self) -> int:
        """How many dice it takes on average, with its re-rolls and explosions."""
        again = Fraction(self.reroll_chance)
        each = 1 + again if self.rerolls_once else 1 / (1 - again)
        return floor(self.count * each / (1 - self.explosion_chance))

    @property
    def spelled(self) -> str:
        text = f"{self.count}d{'A' if self.average else self.sides}"
        if self.reroll:
            text += ("ro" if self.rerolls_once else "r") + self.reroll.spelled.removeprefix("=")
        text += f"min{self.least}" if self.least is not None else ""
        text += f"max{self.greatest}" if self.greatest is not None else ""
        text += "tu" if self.tens_and_units else ""
        if self.explodes_from is not None:
            # A bare ! before = would read back as "is not".
            usual = self.explodes_from == self.faces[-1] and not (
                self.target and self.target.comparison == "="
            )
            text += "!" if usual else f"!{self.explodes_from}"
        text += "".join(f"{selection}{number}" for selection, number in self.selections)
        return text + (self.target.spelled if self.target else "")


@dataclass(frozen=True)
class Negative:
    inner: "Term"

    @property
    def spelled(self) -> str:
        return f"-{self.inner.spelled}"


@dataclass(frozen=True)
class Bracket:
    inner: "Term"
    rounding: str = ""

    @property
    def spelled(self) -> str:
        return f"{self.rounding}({self.inner.spelled})"


@dataclass(frozen=True)
class Chain:
    """Operations of one rank, done from left to right. It is flat, so a long sum costs no depth."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]

    @property
    def spelled(self) -> str:
        return self.first.spelled + "".join(sign + term.spelled for sign, term in self.rest)


Term = Number | Pool | Negative | Bracket | Chain


@dataclass(frozen=True)
class Expression:
    term: Term
    target: Target | None = None  # for the total
    repeats: int = 1

    @property
    def spelled(self) -> str:
        repeats = f"{self.repeats}x " if self.repeats > 1 else ""
        return repeats + self.term.spelled + (self.target.spelled if self.target else "")


@dataclass(frozen=True)
class Request:
    expressions: tuple[Expression, ...]
    comment: str = ""
    cautions: tuple[str, ...] = field(default=(), compare=False)  # lines of Markdown
