"""Writes the parts of the manual that come from the code, between `<!-- WHAT -->` and `<!-- end -->`."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from rules.core.entries import ShipEntry, SideEntry
from rules.core.scenario import Scenario, house_tables
from rules.registry import GAMES, ruleset_named
from rules.rulebook.lookup import Topic, rules_of
from rules.rulebook.tables import Grid, figure, grids
from rules.scenario.catalogue import built_in, built_in_names, odds_of
from rules.scenario.shapes import Shape, shape_of

ROOT = Path(__file__).resolve().parent.parent
_OPENING = r"^<!-- (rules|fields|built-ins|commands)(?:: (\w+))? -->\n"
_BLOCK = re.compile(rf"({_OPENING})(?:(?!{_OPENING}).)*?^<!-- end -->$", re.MULTILINE | re.DOTALL)


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def rewritten(page: str) -> str:
    """The page with every generated block as the code now has it."""

    def block(found: re.Match[str]) -> str:
        lines = _WRITERS[found[2]](*filter(None, [found[3]]))
        return found[1] + "\n" + "\n".join(lines).strip() + "\n\n<!-- end -->"

    text, blocks = _BLOCK.subn(block, page)
    if blocks != len(re.findall(_OPENING, page, re.MULTILINE)):
        raise ValueError("a generated block has no <!-- end -->")
    return text


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (headers, *rows)]
    yield from (lines[0], "|---" * len(headers) + "|", *lines[1:], "")


def _rules(game: str | None = None) -> Iterator[str]:
    """A game's rules, or those common to all. A house table stands under the first rule that uses it."""
    unshown = dict.fromkeys(house_tables(game) if game else ())
    for rule in rules_of(game):
        yield from _rule(rule)
        for key in (key for key in rule.tables if key in unshown):
            del unshown[key]
            yield from _house_table(rule.game or "", key)
    if game and unshown:
        yield from ("### Other house tables", "")
        for key in unshown:
            yield from _house_table(game, key)


def _rule(rule: Topic) -> Iterator[str]:
    option = f"With `{rule.option}`. " if rule.option else ""
    yield from (f"### {rule.label}", "", option + rule.text, "")


def _house_table(game: str, key: str) -> Iterator[str]:
    for grid in grids(game, key):
        yield from _grid(key, grid)


def _grid(key: str, grid: Grid) -> Iterator[str]:
    """Keys are in backticks, as a scenario spells them. A list runs along a row."""
    names = list(dict.fromkeys(name for row in grid.rows.values() for name in row))

    def dotted(name: str) -> str:
        return f"`{key}`" if name == key else f"`{key}.{name}`"

    def cell(row: str, name: str) -> str:
        return figure(grid.rows[row].get(name, ""))

    if grid.of_lists:
        rows = ([dotted(name), *(cell(row, name) for row in grid.rows)] for name in names)
        return _table([grid.by, *grid.rows], rows)
    if "" in grid.rows:
        keys = [dotted(names[0]), *(f"`.{name}`" for name in names[1:])]
        return _table(keys, [[cell("", name) for name in names]])
    rows = ([f"`{row}`", *(cell(row, name) for name in names)] for row in grid.rows)
    return _table([f"`{key}`", *(f"`{name}`" for name in names)], rows)


def _fields(game: str) -> Iterator[str]:
    """The game's own keys. Those that every scenario has are in the page's own text."""
    scenario = shape_of(ruleset_named(game).scenario_model)
    side = scenario.at("sides", 0)
    own = [
        *_keys(scenario, skipped=Scenario.model_fields),
        *_keys(side, "sides.", skipped=SideEntry.model_fields),
    ]
    yield from _table(("Scenario key", "Takes"), own)
    yield from _table(("Ship's field", "Takes"), _keys(side.at("ships", 0), skipped=ShipEntry.model_fields))


def _keys(table: Shape, prefix: str = "", skipped: Iterable[str] = ()) -> Iterator[tuple[str, str]]:
    """A key that is needed is bold, and a default follows its key."""
    for key in (key for key in table.fields if key not in skipped):
        shape = table.fields[key]
        if shape.kinds == {"object"} and shape.fields and not shape.description:
            yield from _keys(shape, f"{prefix}{key}.")
            continue
        name = f"`{prefix}{key} = {_as_toml(shape.default)}`" if shape.default else f"`{prefix}{key}`"
        yield f"**{name}**" if key in table.required and not prefix else name, _takes(shape)


def _takes(shape: Shape) -> str:
    meaning = shape.description.rstrip(".")
    if shape.is_number and isfinite(shape.high):
        whole = "" if "number" in shape.kinds else "whole, "
        return f"{meaning} ({whole}{shape.low:,.10g}–{shape.high:,.10g})"
    if shape.choices and all(str(one) in meaning.lower() for one in shape.choices):
        return meaning
    return shape.explained.replace("a list of ", "")


def _as_toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_as_toml(part)}" for key, part in value.items()) + " }"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def _built_ins() -> Iterator[str]:
    headers = ("Ships", "Turns", "Exchanges", "Games", "First side wins", "Par, and wins on it")
    for game in GAMES:
        names = (name for name in built_in_names() if built_in(name).rules == game)
        yield from _table((ruleset_named(game).title, *headers), map(_built_in, names))


def _built_in(name: str) -> tuple[str, ...]:
    scenario = built_in(name)
    side, odds = scenario.side_names[0], odds_of(scenario.rules).get(name)
    known = f"`{name}`", str(len(scenario.side_of))
    if odds is None:
        return *known, "", "", "", "", ""
    wins, on_par = odds.shares()[side], odds.on_par().get(side)
    par = f"{scenario.par.margin[side]:+g}" if scenario.par else ""
    return (
        *known,
        f"{odds.median_turns:g}",
        f"{odds.median_exchanges:g}" if odds.median_exchanges else "",
        str(odds.games),
        f"{side} {f'{wins}%' if par else _evenness(wins)}",
        par if on_par is None else f"{par}, {_evenness(on_par)}",
    )


def _evenness(share: int) -> str:
    return f"{share}%" if 40 <= share <= 60 else f"**{share}%**"


def _commands() -> Iterator[str]:
    from discord.app_commands import Command

    import bot
    from bot.cli.app import make_app

    with TemporaryDirectory() as folder:
        tree = bot.create_bot(Path(folder) / "docs.sqlite3").tree
        commands = [command for command in tree.walk_commands() if isinstance(command, Command)]
    yield from _table(("In Discord", "Does"), map(_slash_command, commands))
    group: Any = typer.main.get_command(make_app())
    shown = (command for command in group.commands.values() if not command.hidden)
    yield from _table(("`weathergage …`", "Does"), map(_shell_command, shown))


def _slash_command(command: Any) -> tuple[str, str]:
    usage = (f"{it.display_name}:" if it.required else f"[{it.display_name}:]" for it in command.parameters)
    return f"`{' '.join([f'/{command.qualified_name}', *usage])}`", command.description


def _shell_command(command: Any) -> tuple[str, str]:
    usage = [command.name]
    for it in (it for it in command.params if not it.hidden):
        name = (it.metavar or it.name).upper().strip("[]") if it.param_type_name == "argument" else it.opts[0]
        usage.append(name if it.required else f"[{name}]")
    return f"`{' '.join(usage)}`", " ".join((command.help or "").split("\n\n")[0].split())


_WRITERS: dict[str, Callable[..., Iterable[str]]] = {
    "rules": _rules,
    "fields": _fields,
    "built-ins": _built_ins,
    "commands": _commands,
}


def main(
    paths: Annotated[
        list[Path] | None, typer.Argument(exists=True, dir_okay=False, help="Pages, if not all.")
    ] = None,
) -> None:
    """Rewrite the generated blocks in the manual."""
    for path in paths or pages():
        old = path.read_text(encoding="utf-8")
        try:
            new = rewritten(old)
        except ValueError as error:
            print(f"{path}: {error}", file=sys.stderr)
            raise typer.Exit(2) from None
        if new != old:
            path.write_text(new, encoding="utf-8", newline="\n")
            print(f"Rewrote {path}")


if __name__ == "__main__":
    typer.run(main)
