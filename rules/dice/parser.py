"""From text to terms. Whatever can be refused before a die is rolled is refused here."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from rules.base.errors import Refusal
from rules.base.text import code, count, quote, tidy
from rules.dice.cautions import pool_cautions, total_cautions
from rules.dice.terms import (
    BUDGET,
    COMPARISONS,
    DEEPEST_BRACKETS,
    LONGEST_ROLL,
    MOST_DIGITS,
    MOST_SIDES,
    MOST_TOTALS,
    ROUNDINGS,
    Bracket,
    Chain,
    Expression,
    Negative,
    Number,
    Pool,
    Request,
    Selection,
    Target,
    Term,
)
from rules.dice.tokens import EXAMPLES, tokens_of

OVER_BUDGET = (
    f"That is too many dice. The limit is {BUDGET:,} dice and operations in all, "
    "counting every repeat, re-roll and explosion."
)
_MOST_CAUTIONS = 3
_SUMS = {"+": "+", "-": "-"}
_PRODUCTS = {"*": "×", "x": "×", "times": "×", "/": "÷"}


def parse(text: str) -> Request:
    if len(text) > LONGEST_ROLL:
        raise Refusal(f"That roll is too long: {len(text):,} characters, and the limit is {LONGEST_ROLL}.")
    return _Parser(tidy(text)).request()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens, self.comment = tokens_of(text)
        self.words = [token.word for token in self.tokens]
        self.at = self.depth = self.work = 0
        self.cautions: list[str] = []

    def request(self) -> Request:
        if not self.words[0]:
            raise Refusal(f"There is nothing to roll. {EXAMPLES}")
        expressions = [self._expression()]
        while self._take(",", ";") and self.words[self.at]:
            self._refuse_a_decimal_comma()
            expressions.append(self._expression())
        if self.words[self.at] == ")":
            raise Refusal("There is a closing bracket with no opening one.")
        if self.words[self.at]:
            raise self._expected("+, -, ×, ÷ or the end of the roll")
        if sum(expression.repeats for expression in expressions) > MOST_TOTALS:
            raise Refusal(f"That is too many repeats. The limit is {MOST_TOTALS} totals at a time.")
        if self.work > BUDGET:
            raise Refusal(OVER_BUDGET)
        for expression in expressions:
            self.cautions += total_cautions(expression)
        return Request(tuple(expressions), self.comment, tuple(dict.fromkeys(self.cautions))[:_MOST_CAUTIONS])

    def _refuse_a_decimal_comma(self) -> None:
        """In much of the world `2d6*1,5` is one roll."""
        before, whole, comma, part, after = ["", *self.words][self.at - 2 : self.at + 3]
        joined = self.tokens[self.at].at - self.tokens[self.at - 2].at == len(whole) + 1
        operand = before in ("", ",", ";", *_SUMS, *_PRODUCTS) and after not in ("d", "x", "#")
        if comma == "," and joined and operand and whole.isdigit() and part.isdigit():
            raise Refusal(
                f"Is `{whole},{part}` one number, or does the comma part two rolls? "
                f"Write `{whole}.{part}`, or `{whole}; {part}`."
            )

    def _expression(self) -> Expression:
        before, start = self.work, self.at
        repeats = self._leading_repeats()
        called = repeats is None and self._take("repeat") and self._need("(", "a count, as in `repeat 6 2d6`")
        term, target = self._sum(), self._target()
        if called:
            self._need(",", "a comma and a count, as in `repeat(2d6, 6)`")
            repeats = self._whole("a number of repeats")
            self._need(")", "a closing bracket")
        elif repeats is None and self._take("repeat"):
            repeats = self._whole("a number of repeats")
            self._take("times", "x")
        if repeats == 0:
            raise Refusal("A roll must be repeated at least once.")
        if repeats and "d" not in self.words[start : self.at]:
            raise Refusal(f"There are no dice to repeat in {quote(self.text)}. {EXAMPLES}")
        self.work = before + (self.work - before) * (repeats or 1)
        return Expression(term, target, repeats or 1)

    def _leading_repeats(self) -> int | None:
        first, second, *rest = *takewhile(lambda word: word not in (",", ";"), self.words[self.at :]), "", ""
        if first == "repeat" and second.isdigit():
            self.at += 1
        elif not (first.isdigit() and (second == "#" or (second in ("x", "times") and "d" in rest))):
            return None
        repeats = self._whole("a number of repeats")
        self._take("#", "x", "times")
        self._take(":")
        return repeats

    def _sum(self) -> Term:
        return self._chain(_SUMS, self._product)

    def _product(self) -> Term:
        return self._chain(_PRODUCTS, self._signed)

    def _chain(self, signs: dict[str, str], operand: Callable[[], Term]) -> Term:
        first, rest = operand(), []
        while sign := self._take(*signs):
            rest.append((signs[sign], operand()))
        self.work += len(rest)
        return Chain(first, tuple(rest)) if rest else first

    def _signed(self) -> Term:
        negative = False
        while sign := self._take(*_SUMS):
            negative ^= sign == "-"
        return Negative(self._atom()) if negative else self._atom()

    def _atom(self) -> Term:
        word = self.words[self.at]
        if word == "(" or word in ROUNDINGS:
            return self._bracket()
        if word == "d":
            return self._pool(1)
        if not _is_number(word):
            raise self._expected("dice or a number")
        if self.words[self.at + 1] == "d":
            return self._pool(self._whole("a whole number of dice"))
        self._digits()
        return Number(Fraction(word) if "." in word else int(word), word)

    def _bracket(self) -> Bracket:
        rounding = self._take(*ROUNDINGS)
        self._need("(", "an opening bracket")
        self.depth += 1
        self.work += 1
        if self.depth > DEEPEST_BRACKETS:
            raise Refusal(f"Those brackets are nested too deep. The limit is {DEEPEST_BRACKETS}.")
        inner = self._sum()
        self._need(")", "a closing bracket")
        self.depth -= 1
        return Bracket(inner, rounding)

    def _pool(self, number: int) -> Pool:
        start = self.tokens[self.at].at
        self.at += 1
        if self._take("a"):
            pool = Pool(number, 6, average=True)
        else:
            pool = Pool(number, 100 if self._take("%") else self._whole("a number of sides, `%` or `A`"))
        if not 1 <= pool.sides <= MOST_SIDES:
            raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides, not {pool.sides:,}.")
        if not number:
            raise Refusal(f"{code(pool.spelled)} rolls no dice. Roll at least one.")
        while modified := self._modified(pool):
            pool = modified
        _check(pool)
        # Dice are charged what they cost on average, and are stopped if luck takes them further.
        self.work += pool.usual_rolls
        end = self.tokens[self.at].at
        self.cautions += pool_cautions(pool, self.text[start:end], self.text[end:])
        return pool

    def _modified(self, pool: Pool) -> Pool | None:
        if pool.tens_and_units:
            return None
        if not pool.selections and (changed := self._each_die_changed(pool)):
            return changed
        if pool.target:
            return None
        if self._take("tu"):
            return _as_tens_and_units(pool)
        if pool.explodes_from is None and self._take("!"):
            return replace(pool, explodes_from=self._whole_or(pool.faces[-1]))
        if selection := self._selection():
            return replace(pool, selections=(*pool.selections, (selection, self._whole_or(1))))
        target = self._target()
        return replace(pool, target=target) if target else None

    def _each_die_changed(self, pool: Pool) -> Pool | None:
        if pool.reroll is None and (how := self._take("r", "ro")):
            faces = self._target() or Target("=", self._whole("a face to re-roll"))
            return replace(pool, reroll=faces, rerolls_once=how == "ro")
        if pool.least is None and self._take("min"):
            return replace(pool, least=self._whole("a least face"))
        if pool.greatest is None and self._take("max"):
            return replace(pool, greatest=self._whole("a greatest face"))
        return None

    def _selection(self) -> Selection | None:
        if self._take("k"):
            return "kl" if self._take("h", "l") == "l" else "kh"
        word, at = self.tokens[self.at]
        # `4d6d1` drops a die, but `8d6 d4` has more likely lost its plus sign.
        if word == "drop" or (word == "d" and (self.words[self.at + 1] in ("h", "l") or self._joined(at))):
            self.at += 1
            return "dh" if self._take("h", "l") == "h" else "dl"
        return None

    def _joined(self, at: int) -> bool:
        return self.text[at - 1] != " " and self.words[self.at + 1].isdigit()

    def _target(self) -> Target | None:
        if comparison := self._take(*COMPARISONS):
            sign = -1 if self._take("-") else 1
            return Target(comparison, sign * self._whole("a whole number to compare with"))
        return None

    def _whole_or(self, default: int) -> int:
        return self._whole("a whole number") if _is_number(self.words[self.at]) else default

    def _whole(self, what: str) -> int:
        if not _is_number(word := self.words[self.at]) or "." in word:
            raise self._expected(what)
        return int(self._digits())

    def _digits(self) -> str:
        word = self.words[self.at]
        if len(word.replace(".", "")) > MOST_DIGITS:
            raise Refusal(f"The number {quote(word)} is too long. The limit is {MOST_DIGITS} digits.")
        self.at += 1
        return word

    def _take(self, *words: str) -> str:
        if (word := self.words[self.at]) not in words:
            return ""
        self.at += 1
        return word

    def _need(self, word: str, what: str) -> bool:
        if not self._take(word):
            raise self._expected(what)
        return True

    def _expected(self, what: str) -> Refusal:
        word, at = self.tokens[self.at]
        where = f"at {quote(self.text[at:])}" if word else f"to finish {quote(self.text)}"
        return Refusal(f"I expected {what} {where}. {EXAMPLES}")


def _is_number(word: str) -> bool:
    return "0" <= word[-1:] <= "9"


def _as_tens_and_units(pool: Pool) -> Pool:
    digits = str(pool.sides)
    if pool.count == 1 and len(set(digits)) == 1:  # `d66tu`
        pool = replace(pool, count=len(digits), sides=int(digits[0]))
    if pool.count not in (2, 3) or pool.sides > 9 or pool.selections or pool.explodes_from is not None:
        raise Refusal(
            "Tens and units take two or three plain dice of up to 9 sides, as in `2d6tu`. For d10s use `d%`."
        )
    return replace(pool, tens_and_units=True)


def _check_faces(pool: Pool) -> None:
    low, high = pool.faces[0], pool.faces[-1]
    limits = [limit for limit in (pool.least, pool.greatest) if limit is not None]
    if limits != sorted(limits) or not all(low <= limit <= high for limit in limits):
        raise Refusal(f"{code(pool.spelled)} limits each die, so name its faces, from {low} up to {high:,}.")
    if pool.reroll and not pool.reroll_chance:
        raise Refusal(f"{code(pool.spelled)} can never re-roll: its faces run from {low} to {high:,}.")
    if pool.reroll_chance == 1 and not pool.rerolls_once:
        raise Refusal(f"{code(pool.spelled)} re-rolls every face, so it would never stop.")


def _check(pool: Pool) -> None:
    _check_faces(pool)
    if (explodes := pool.explosion_chance) == 1:
        raise Refusal(f"{code(pool.spelled)} explodes on every face, so it would never stop.")
    if pool.explodes_from is not None and not explodes:
        raise Refusal(
            f"{code(pool.spelled)} can never explode: no die of it ends on {pool.explodes_from:,} or more."
        )
    left = pool.count
    for selection, number in pool.selections:
        verb, kept = ("keep", number) if selection[0] == "k" else ("drop", left - number)
        if not 1 <= kept <= left:
            raise Refusal(
                f"{code(pool.spelled)} cannot {verb} {number:,} of {count(left, 'die', 'dice')}. "
                f"From 1 to {left:,} must be left."
            )
        left = kept
