"""Measure Weather Gage's speed and memory, and print a Markdown table. Exits with 1 if a target is missed."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from time import monotonic

from . import coasts, crowd, deadline, long_game, long_records, neighbours, turns
from .sampling import ROOT, Unfair
from .table import Row, markdown, summary, write_into

ROWS: dict[str, Callable[[], Iterator[Row]]] = {
    "turn": turns.whole_turns,
    "220-ships": turns.scaling,
    "captains": turns.captains,
    "fog": turns.in_fog,
    "coast": coasts.rows,
    "turn-200": long_game.late_turns,
    "records": long_records.long_records,
    "10000-games": crowd.open_games,
    "deadline": deadline.one_deadline,
    "left-to-computer": neighbours.left_to_the_computer,
    "24-resolves": neighbours.many_resolves,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all if left out")
    parser.add_argument(
        "--write", action="store_true", help="rewrite the headline rows in docs/performance.md"
    )
    asked = parser.parse_args()
    if unknown := [name for name in asked.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; choose from {', '.join(ROWS)}")
    if asked.write and asked.rows:
        parser.error("--write replaces the whole table, so it takes no rows")

    load, rows = os.getloadavg()[0], list[Row]()
    for name in dict.fromkeys(asked.rows or ROWS):
        start = monotonic()
        try:
            rows += ROWS[name]()
        except Unfair as fault:
            rows.append(Row(name, f"not measured: {fault}", holds=False))
        print(f"{name}: {monotonic() - start:.0f} s", file=sys.stderr)
    print(markdown(rows, load), end="")
    if asked.write:
        write_into(ROOT / "docs" / "performance.md", summary(rows, load))
    return int(any(row.holds is False for row in rows))


if __name__ == "__main__":
    sys.exit(main())
