"""Measure how much the option `morale` shortens fleet actions, and how often it changes the winner."""

from statistics import fmean
from typing import Annotated

import typer

from bot.cli.simulate import fight_all
from rules.play.simulation import Series
from rules.scenario.catalogue import built_in


def main(
    names: Annotated[list[str], typer.Argument(help="Built-in scenarios.")],
    games: Annotated[int, typer.Option(min=1, help="How many pairs of battles of each.")] = 20,
    cores: Annotated[int | None, typer.Option(min=1, help="How many cores to use, if not all.")] = None,
) -> None:
    """Fight each battle twice, on the same dice, with the option and without."""
    for name in names:
        plain = built_in(name)
        nervous = plain.model_copy(update={"options": (*plain.options, "morale")})
        off, on = (fight_all(Series(scenario, "morale"), games, cores) for scenario in (plain, nervous))
        changed = [one.winner for one, other in zip(off, on, strict=True) if one.winner != other.winner]
        print(
            f"{name}: mean turns {fmean(one.turns for one in off):.1f} without and "
            f"{fmean(one.turns for one in on):.1f} with; of {games}, "
            f"{sum(one.outcome.reason == 'morale' for one in on)} end on morale, "
            f"{len(changed) - changed.count(None)} change winner and {changed.count(None)} cease to be draws",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
