"""`weathergage scenarios` and `weathergage check`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from bot.cli.flags import OptionsFlag, VisibilityFlag
from rules.base.errors import Refusal, ScenarioError
from rules.base.text import count, listed, quote, unmark
from rules.core.scenario import Scenario
from rules.play.setting import authors_scene, strengths
from rules.play.stakes import stakes
from rules.registry import ruleset_named
from rules.scenario.catalogue import built_in, built_in_names, entry, is_built_in
from rules.scenario.loading import LARGEST_FILE, Reading, read_scenario
from rules.scenario.writing import as_toml


def bare_console() -> Console:
    """A console that prints users' text as it stands."""
    return Console(markup=False, emoji=False, highlight=False)


def bare_table(*headers: str) -> Table:
    """Make a plain table with these headers. One that starts with `>` makes its column flush right."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for header in headers:
        justify_right = header.startswith(">")
        table.add_column(header.lstrip(">"), justify="right" if justify_right else "left", overflow="fold")
    return table


def find_scenario(name_or_path: str) -> Scenario:
    """Load the built-in scenario of this name, or else the file, with a warning of what is doubtful in it."""
    reading = _read(name_or_path)
    if reading.encoding_note:
        print(unmark(reading.encoding_note), file=sys.stderr)
    for doubt in reading.doubts:
        print(f"Query: {unmark(doubt)}", file=sys.stderr)
    return reading.scenario


def _read(name_or_path: str) -> Reading:
    path = Path(name_or_path)
    if is_built_in(name_or_path):
        return Reading(built_in(name_or_path))
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        if isinstance(error, FileNotFoundError) and path.stem == name_or_path:
            return Reading(built_in(name_or_path))  # refuses, with the names that come nearest
        why = getattr(error, "strerror", None) or "that is no file's name"
        raise ScenarioError(f"Cannot read {quote(name_or_path)}: {why.lower()}.") from None
    return read_scenario(content, path.name)


def scenarios() -> None:
    """List the built-in scenarios, with their size, length and simulated odds."""
    games: dict[str, list[str]] = {}
    for name in built_in_names():
        games.setdefault(built_in(name).rules, []).append(name)
    console = bare_console()
    for game, names in games.items():
        console.print(ruleset_named(game).title, style="bold")
        width = max(map(len, names))
        for listing in map(entry, names):
            console.print(f"  {listing.name:{width}}  {listing.title}", soft_wrap=True)
            console.print(f"  {'':{width}}  {listing.figures}", style="dim", soft_wrap=True)
        console.print()
    console.print("Fight one with: weathergage play NAME")


def check(
    file: Annotated[
        str,
        typer.Argument(metavar="FILE", help="A scenario in TOML, a fleet as .csv or .xlsx, or a built-in."),
    ],
    options: OptionsFlag = None,
    visibility: VisibilityFlag = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    toml: Annotated[bool, typer.Option("--toml", help="Print it as a scenario in TOML, to edit.")] = False,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw the opening position as a PNG.")
    ] = None,
) -> None:
    """Check a scenario or fleet file, and print its ship cards."""
    if toml and as_json:
        raise Refusal("Choose `--toml` or `--json`, not both.")
    reading = _read(file)
    scenario = reading.scenario.with_options(options).with_visibility(visibility)
    notes, queries = [*map(unmark, reading.notes)], [*map(unmark, reading.doubts)]
    if chart:
        _draw_opening(scenario, chart)
    if toml:
        remarks = (f"# {line}\n" for line in (*notes, *(f"Query: {query}" for query in queries)))
        sys.stdout.buffer.write(("".join(remarks) + as_toml(scenario)).encode())
        return
    ruleset = ruleset_named(scenario.rules)
    cards = ruleset.cards(scenario)
    if as_json:
        ships = [{"name": card.name, "side": card.side, **card.figures} for card in cards]
        told = {"ships": ships, "strength": strengths(scenario)}
        print(json.dumps(told | {"notes": notes, "queries": queries}, indent=2))
        return
    console = bare_console()
    console.print(scenario.title, style="bold")
    console.print(
        f"{ruleset.title}: {count(len(cards), 'ship')}, at most {count(scenario.turn_limit, 'turn')}."
    )
    if scenario.options:
        console.print(f"Options: {listed(scenario.options)}.")
    for line in stakes(scenario):
        console.print(unmark(line), soft_wrap=True)
    for card in cards:
        console.print(f"\n{card.name} ({card.side})", style="bold")
        for line in card.lines:
            console.print(f"  {unmark(line)}", soft_wrap=True)
    totals = (f"{side} {total:,}" for side, total in strengths(scenario).items())
    verdict = (
        f"{count(len(queries), 'query', 'queries')} to settle before you play:"
        if queries
        else "No faults found."
    )
    for line in (
        f"\nTotal strength: {listed(totals)}.",
        *notes,
        f"\n{verdict}",
        *(f"- {q}" for q in queries),
    ):
        console.print(line, soft_wrap=True)


def _draw_opening(scenario: Scenario, path: Path) -> None:
    from bot.chart import draw  # slow to import

    try:
        path.write_bytes(draw(authors_scene(scenario)))
    except OSError as error:
        raise Refusal(f"Cannot write {quote(str(path))}: {(error.strerror or '').lower()}.") from None
