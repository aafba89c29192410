"""`weathergage roll`."""

from random import SystemRandom
from typing import Annotated

import typer

from rules.base.text import unmark
from rules.dice.expression import roll_expression
from rules.dice.loose import LooseDice


def roll(
    expression: Annotated[list[str], typer.Argument(metavar="EXPR", help="Such as 2d6+3 or 4d6kh3.")],
) -> None:
    """Roll dice, and show the working."""
    print(unmark(roll_expression(" ".join(expression), LooseDice(SystemRandom()))))
