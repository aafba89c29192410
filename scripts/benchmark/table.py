"""The results, as Markdown."""

import os
import platform
import re
import sqlite3
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from rules.registry import ruleset_named

_BLOCK = re.compile(r"(?<=^<!-- bench -->\n).*?(?=^<!-- end -->$)", re.MULTILINE | re.DOTALL)

Unit = Callable[[float], str]


class Row(NamedTuple):
    work: str
    ours: str
    beside: str = ""
    ratio: str = ""
    target: str = ""
    holds: bool | None = None  # None where there is no target
    in_manual: bool = True  # every row is printed

    def __str__(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.holds]
        return f"| {' | '.join((*self[:5], verdict))} |"


def figure(number: float) -> str:
    """To three significant figures, with no exponent."""
    return f"{number:,.{0 if number >= 99.95 else 1 if number >= 9.995 else 2}f}"


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{figure(seconds * scale)} {unit}"


def size(octets: float) -> str:
    return f"{figure(octets / 1e6)} MB" if octets >= 1e6 else f"{figure(octets / 1e3)} kB"


def compared(
    work: str, ours: float, theirs: float, whose: str, most: float | None, unit: Unit = duration
) -> Row:
    """A cost that may be at most so many times another."""
    ratio = ours / theirs
    row = Row(work, unit(ours), f"{whose}: {unit(theirs)}", f"{figure(ratio)}×")
    return row if most is None else row._replace(target=f"≤ {most:.3g}×", holds=ratio <= most)


def title(game: str) -> str:
    return {"yardarm": "Yardarm", "degre": "de Gre", "pratt": "Pratt"}.get(game) or ruleset_named(game).title


def hardware() -> str:
    cpus = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", cpus.read_text()) if cpus.exists() else None
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return (
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, {memory / 2**30:.0f} GiB; "
        f"{platform.system()}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}."
    )


def markdown(rows: Iterable[Row], load: float) -> str:
    heading = "| Work | Ours | Beside | Ratio | Target | Holds |\n|---|--:|--:|--:|---|---|"
    footer = f"{hardware()} Load average before the run: {load:.1f}."
    return "\n".join((heading, *map(str, rows), "", footer, ""))


def write_into(page: Path, table: str) -> None:
    text, found = _BLOCK.subn(lambda _: table, page.read_text(encoding="utf-8"))
    if found != 1:
        raise SystemExit(f"Expected one `<!-- bench -->` line and its `<!-- end -->` in {page}.")
    page.write_text(text, encoding="utf-8")
