"""`/roll`: an expression in, and its dice, working and total out."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import floor

from rules.base.errors import Refusal
from rules.base.text import code, count, escape_markdown, shorten
from rules.dice.parser import parse
from rules.dice.rolls import Dice
from rules.dice.terms import Expression, Pool, Request
from rules.dice.throw import Handful, Throw, Thrower

_FEW = 12  # the dice, or different faces, that a summary lists

_Rolled = list[tuple[Expression, list[Throw]]]
_Style = Callable[[Handful], str]


def roll_expression(text: str, dice: Dice, room: int = 1900) -> str:
    """Roll an expression, and tell it in at most `room` characters of Markdown, always with every total."""
    request, thrower = parse(text), Thrower(dice)
    rolled = [(each, [thrower.throw(each.term) for _ in range(each.repeats)]) for each in request.expressions]
    for wording in _wordings(request, rolled):
        if len(wording) <= room:
            return wording
    raise Refusal(f"Those totals do not fit in {count(room, 'character')}. Roll fewer at a time.")


def _wordings(request: Request, rolled: _Rolled) -> Iterator[str]:
    """The result, more briefly each time."""
    # In quotation marks, so that it cannot pass for a result.
    comment = [f"“{escape_markdown(request.comment)}”"] if request.comment else []
    cautions = [f"-# {line}" for line in request.cautions]
    for style in (_every_die, _summary, _subtotal):
        lines = [line for each, throws in rolled for line in _lines(each, throws, style)]
        yield "\n".join(comment + lines + cautions)
    totals = "; ".join(", ".join(str(throw.total) for throw in throws) for _, throws in rolled)
    spelled = "; ".join(each.spelled for each in request.expressions)
    for most in (500, 40):
        comment = [f"“{escape_markdown(shorten(request.comment, most))}”"] if request.comment else []
        yield "\n".join([*comment, f"{code(shorten(spelled, most))}: **{totals}**"])
    yield f"**{totals}**"


def _lines(expression: Expression, throws: list[Throw], style: _Style) -> list[str]:
    # The spelling is our own, so it needs no escaping.
    heading = f"`{expression.spelled}`"
    if len(throws) == 1:
        return [f"{heading}: {_line(expression, throws[0], style)}"]
    lines = [f"{number}. {_line(expression, throw, style)}" for number, throw in enumerate(throws, 1)]
    if target := expression.target:
        footing = f"Successes: {sum(target.met_by(throw.total) for throw in throws)} of {len(throws)}"
    else:
        footing = f"Together: {sum(throw.total for throw in throws):,}"
    return [heading, *lines, footing]


def _line(expression: Expression, throw: Throw, style: _Style) -> str:
    term, total = expression.term, throw.total
    alone = isinstance(term, Pool)
    working = "".join(
        part if isinstance(part, str) else _bracketed(part, style, alone=alone) for part in throw.working
    )
    if total != throw.exact:
        # Cut and not rounded, so that 2.999 is never shown as 3 and then rounded down to 2.
        hundredths = floor(throw.exact * 100)
        more = "" if hundredths == throw.exact * 100 else "…"
        line = f"{working} = {hundredths / 100:,.2f}{more}, rounded down to **{total:,}**"
    elif isinstance(term, Pool) and term.target:
        line = f"{working} = **{total:,}** {'hit' if total == 1 else 'hits'}"
    else:
        line = f"{working} = **{total:,}**"
    if expression.target:
        line += ", a success" if expression.target.met_by(total) else ", a failure"
    return line


def _bracketed(handful: Handful, style: _Style, *, alone: bool) -> str:
    """Write a bracket's working, with its value where the dice or the total do not show it."""
    if alone or (style is _every_die and not (handful.pool.target or handful.pool.tens_and_units)):
        return f"[{style(handful)}]"
    value = count(handful.value, "hit") if handful.pool.target else f"{handful.value:,}"
    return f"[{style(handful)} → {value}]"


def _every_die(handful: Handful) -> str:
    pool, faces, dropped, _, replaced = handful
    return ", ".join(
        "".join(f"{old}→" for old in replaced[place]) + _die(pool, face, dropped=place in dropped)
        for place, face in enumerate(faces)
    )


def _die(pool: Pool, face: int, *, dropped: bool) -> str:
    text = f"{face}!" if pool.explodes_from and face >= pool.explodes_from else str(face)
    if dropped:
        return f"~~{text}~~"
    return f"**{text}**" if pool.target and pool.target.met_by(face) else text


def _summary(handful: Handful) -> str:
    if len(handful.faces) <= _FEW:
        return _every_die(handful)
    kept = Counter(face for place, face in enumerate(handful.faces) if place not in handful.dropped)
    if len(kept) > _FEW:
        first = _every_die(handful._replace(faces=handful.faces[:_FEW]))
        return f"{first} and {len(handful.faces) - _FEW:,} more"
    tally = ", ".join(f"{face}s ×{number}" for face, number in sorted(kept.items()))
    return f"{tally}, {len(handful.dropped):,} dropped" if handful.dropped else tally


def _subtotal(handful: Handful) -> str:
    return count(len(handful.faces), "die", "dice")
