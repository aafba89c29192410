"""Print a simulation's results as tables and a histogram."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from rich.table import Table
from rich.text import Text

from bot.cli.scenarios import bare_console, bare_table
from rules.base.text import count, listed
from rules.core.par import par_lines, par_told, work_out_par
from rules.play.simulation import Result, Series, Tally

_COLOURS = ("blue", "red", "green", "yellow", "magenta", "cyan")
_SHADES, _ASCII_SHADES = (
    "█▒▓▚▄▌░",
    "#=+*ox.",
)  # so that sides differ without colour too; the last is for draws
_BAR = 40
_MOST_BARS = 15
_GAMES_FOR_PAR = 100

_Legend = dict[str | None, tuple[str, str]]  # each winner's shade and colour; None is a draw


def show_outcomes(series: Series, totals: Tally, results: Sequence[Result]) -> None:
    console, scenario = bare_console(), series.scenario
    *shades, drawn = list(_ASCII_SHADES if console.options.ascii_only else _SHADES)
    legend: _Legend = dict(zip(scenario.side_names, zip(shades, _COLOURS, strict=True), strict=False))
    legend[None] = drawn, "default"
    losses = bare_table("Ship", "Side", ">Median loss")
    for ship, share in totals.median_loss.items():
        losses.add_row(ship, scenario.side_of[ship], f"{share:.0%}")
    console.print(f"{scenario.title}: {count(totals.games, 'game')}", style="bold")
    for part in (_wins(series, totals, legend), _figures(series, totals), _lengths(results, legend), losses):
        console.print()
        console.print(part)
    if len(set(series.levels_in(0).values())) == 1:
        console.print("\n".join(_new_par(series, results)), soft_wrap=True)


def _new_par(series: Series, results: Sequence[Result]) -> list[str]:
    scenario = series.scenario
    par = work_out_par(scenario.side_names, [result.outcome for result in results])
    rough = f", which is rough from under {_GAMES_FOR_PAR}" if len(results) < _GAMES_FOR_PAR else ""
    place = "in place of the scenario's own" if scenario.par else "at the end of the scenario's TOML"
    options = f", with the options {listed(scenario.options)}" if scenario.options else ""
    return [
        "",
        f"These games give a par of {par_told(par)}{rough}.",
        f"To play for it{options}, paste this {place}:",
        "",
        *par_lines(par),
    ]


def _figures(series: Series, totals: Tally) -> str:
    lines = [
        f"Median length: {count(totals.median_turns, 'turn')}.",
        f"Ended at the turn limit: {totals.at_turn_limit:,}, "
        f"and without serious damage: {totals.without_serious_damage:,}.",
    ]
    if series.swap:
        lines.insert(0, f"Wins by level: {_counted(totals.wins_by_level)}.")
    if series.scenario.par and totals.wins_on_par:
        lines.append(f"Par is {par_told(series.scenario.par)}. Wins on par: {_counted(totals.wins_on_par)}.")
    if series.swap and totals.wins_on_par_by_level:
        lines.append(f"Wins on par by level: {_counted(totals.wins_on_par_by_level)}.")
    return "\n".join(lines)


def _counted(wins: Mapping[Any, int]) -> str:
    return ", ".join(f"{winner} {games:,}" for winner, games in wins.items())


def _wins(series: Series, totals: Tally, legend: _Legend) -> Table:
    table, levels = bare_table("Winner", "Captain", ">Games", ">Share", ""), series.levels_in(0)
    for side, (shade, colour) in legend.items():
        wins = totals.wins[side] if side else totals.draws
        captain = "" if side is None else "each in turn" if series.swap else levels[side]
        bar = Text(shade * ceil(_BAR / 2 * wins / totals.games), colour)
        table.add_row(side or "Drawn", captain, f"{wins:,}", f"{wins / totals.games:.0%}", bar)
    return table


def _lengths(results: Sequence[Result], legend: _Legend) -> Table:
    """A histogram of how long the battles took, each bar divided by winner."""
    first, last = min(result.turns for result in results), max(result.turns for result in results)
    step = ceil((last - first + 1) / _MOST_BARS)
    bars: dict[int, Counter[str | None]] = {start: Counter() for start in range(first, last + 1, step)}
    for result in results:
        bars[result.turns - (result.turns - first) % step][result.winner] += 1
    scale = _BAR / max(winners.total() for winners in bars.values())
    table = bare_table(">Turns", ">Games", "By winner")
    for start, winners in bars.items():
        parts = ((shade * ceil(winners[side] * scale), colour) for side, (shade, colour) in legend.items())
        turns = f"{start}-{start + step - 1}" if step > 1 else str(start)
        table.add_row(turns, f"{winners.total():,}", Text.assemble(*parts))
    return table
