"""`weathergage simulate`: computer against computer, on every core."""

import json
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated, get_args

import typer
from rich.console import Console
from rich.progress import track

from bot.cli.flags import OptionsFlag, VisibilityFlag
from bot.cli.outcomes import show_outcomes
from bot.cli.scenarios import find_scenario
from rules.base.errors import Refusal
from rules.base.text import escape_markdown, listed, quote
from rules.core.ruleset import Level
from rules.core.scenario import Scenario
from rules.orders.names import names_of
from rules.orders.words import words_of
from rules.play.simulation import Result, Series, Tally, tally

MOST_GAMES = 100_000
_ALWAYS_SHOWN = ("games", "wins", "draws", "median_turns", "median_loss", "wins_on_par")
_LEVELS: dict[str, Level] = {level: level for level in get_args(Level)}


def simulate(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A built-in name, or a file.")],
    games: Annotated[int, typer.Option(metavar="N", help="How many battles to fight.")] = 100,
    seed: Annotated[str, typer.Option(metavar="S", help="The same seed gives the same result.")] = "1",
    level: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIDE=LEVEL", help="A side's captain: easy, medium, hard (the default) or random."
        ),
    ] = None,
    swap: Annotated[
        bool, typer.Option("--swap", help="Exchange the levels between the sides in every other game.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw the outcomes as a PNG.")
    ] = None,
    cores: Annotated[int | None, typer.Option(metavar="N", help="How many cores to use, if not all.")] = None,
    options: OptionsFlag = None,
    visibility: VisibilityFlag = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Fight a scenario many times, computer against computer, to see whether it is fair and to find its par."""
    if not 1 <= games <= MOST_GAMES:
        raise Refusal(f"`--games` takes a number from 1 to {MOST_GAMES:,}.")
    if cores is not None and cores < 1:
        raise Refusal("`--cores` takes a number from 1 up.")
    if plot and (plot.is_dir() or not plot.parent.is_dir()):
        raise Refusal(f"Cannot write the plot to {quote(str(plot))}. Name a file in a folder that exists.")
    found = find_scenario(scenario).with_options(options).with_visibility(visibility)
    series = Series(found, seed, dict(_side_and_level(found, given) for given in level or ()), swap)
    if swap and len(set(series.levels_in(0).values())) == 1:
        raise Refusal("`--swap` needs sides of different levels. Add `--level SIDE=easy`, for example.")
    results = fight_all(series, games, cores)
    totals = tally(series, results)
    if as_json:
        shown = totals._fields if level else _ALWAYS_SHOWN
        figures = {key: getattr(totals, key) for key in shown}
        print(json.dumps({key: value for key, value in figures.items() if value is not None}, indent=2))
    else:
        show_outcomes(series, totals, results)
    if plot:
        _save_plot(plot, series, totals, results)


def _side_and_level(scenario: Scenario, given: str) -> tuple[str, Level]:
    side, equals, level = given.rpartition("=")
    if not equals or level.strip().lower() not in _LEVELS:
        raise Refusal(f"Cannot read {quote(given)}. Expected SIDE=LEVEL, with {listed(_LEVELS, 'or')}.")
    sides = names_of(scenario.side_names).matching(words_of(side))
    if len(sides) != 1:
        raise Refusal(
            f"Which side is {quote(side)}? Expected {listed(map(escape_markdown, scenario.side_names), 'or')}."
        )
    return sides[0], _LEVELS[level.strip().lower()]


def fight_all(series: Series, games: int, cores: int | None = None) -> list[Result]:
    """Fight the series and return its results in order, with a progress bar if someone is watching."""
    results = _results(series, games, min(games, _cores(), cores or games))
    if not sys.stderr.isatty():
        return list(results)
    return list(track(results, "Fighting", total=games, console=Console(stderr=True), transient=True))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows allows a pool no more


def _results(series: Series, games: int, workers: int) -> Iterator[Result]:
    if workers == 1:
        return map(series.fight, range(games))
    # Ctrl-C is left to this process, or every worker would print a traceback.
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    # The workers start here, before the progress bar's thread does: forking after that could deadlock.
    results = pool.map(series.fight, range(games), chunksize=1 + games // 5_000)

    def until_done() -> Iterator[Result]:
        try:
            yield from results
        finally:
            pool.shutdown(cancel_futures=True)

    return until_done()


def _save_plot(path: Path, series: Series, totals: Tally, results: Sequence[Result]) -> None:
    from bot.chart import plot_outcomes  # Pillow and the font are slow to load, and seldom needed

    scenario, turns = series.scenario, [result.turns for result in results]
    losses = {ship: [result.losses[ship] for result in results] for ship in scenario.side_of}
    picture = plot_outcomes(scenario.title, totals.wins, totals.draws, turns, losses, scenario.side_of)
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise Refusal(f"Cannot write the plot to {quote(str(path))}: {error.strerror}.") from None
