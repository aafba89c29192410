"""Time what players wait for, and print a Markdown table. Exits with 1 if a target is missed."""

import argparse
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import monotonic

from . import answers, coasts, deadline, neighbours, page, side_by_side, terminal, turns
from .sampling import ROOT
from .table import Row, markdown, write_into


def _groups(release: Path | None) -> dict[str, Callable[[], Iterator[Row]]]:
    return {
        "answers": answers.rows,
        "terminal": terminal.rows,
        "captains": partial(side_by_side.captains, release),
        "simulate": partial(side_by_side.simulate, release),
        "diplomacy": side_by_side.diplomacy,
        "fog": turns.in_fog,
        "coast": coasts.rows,
        "deadline": deadline.one_deadline,
        "neighbour": neighbours.left_to_the_computer,
        "page": page.rows,
    }


def main() -> int:
    names = ", ".join(_groups(None))
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {names}; all if left out")
    parser.add_argument("--beside", type=Path, metavar="DIR", help="a checkout of a release, to compare with")
    parser.add_argument("--write", action="store_true", help="rewrite the table in docs/measurements.md")
    asked = parser.parse_args()
    groups = _groups(asked.beside and asked.beside.resolve())
    if unknown := [name for name in asked.groups if name not in groups]:
        parser.error(f"there is no group {unknown[0]!r}; choose from {names}")
    if asked.beside and not (asked.beside / "scripts" / "benchmark").is_dir():
        parser.error(f"{asked.beside} is not a checkout of Weather Gage")
    if asked.write and (asked.groups or not asked.beside):
        parser.error("--write replaces the whole table, so it needs --beside and takes no groups")

    load, rows = os.getloadavg()[0], list[Row]()
    for name in dict.fromkeys(asked.groups or groups):
        start = monotonic()
        try:
            rows += groups[name]()
        except Exception as fault:  # the other groups' minutes are not to be lost
            traceback.print_exc()
            rows.append(Row(name, f"not measured: {fault}", holds=False))
        print(f"{name}: {monotonic() - start:.0f} s", file=sys.stderr)
    print(markdown(rows, load), end="")
    if asked.write:
        write_into(ROOT / "docs" / "measurements.md", markdown([row for row in rows if row.in_manual], load))
    return int(any(row.holds is False for row in rows))


if __name__ == "__main__":
    sys.exit(main())
