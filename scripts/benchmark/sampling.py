"""Taking samples fairly: turn about, and with nothing remembered from the sample before."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

ROOT = Path(__file__).resolve().parents[2]

Sample = Callable[[], float]

# What any bot has in hand after its first few turns, whichever games they were of. All else is forgotten.
_COMMON_TO_ALL_GAMES = {
    "bot.chart.cells": {"_stroke"},
    "bot.chart.lettering": {"_font_file", "_glyph", "_has"},
    "rules.degre.mechanics.gunnery": {"squares_between", "field_of_fire"},
    "rules.base.package_data": {"packaged_toml"},
    "rules.reader.clauses": {"_openers"},
    "rules.reader.vocabulary": {"vocabulary_of"},
}


class Unfair(Exception):
    """The work was not what the row says, so its figure would mean nothing."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unfair(otherwise)


@contextmanager
def scratch() -> Iterator[Path]:
    """In the checkout, since the system's temporary folder may be in memory, where a commit costs nothing."""
    with TemporaryDirectory(prefix="weathergage-bench-", dir=ROOT) as folder:
        yield Path(folder)


def forget() -> None:
    """Empty the product's caches, as other games' turns would have done since this game's last."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in ("bot", "rules", "storage"):
            for key, value in vars(module).items():
                own = hasattr(value, "cache_clear") and value.__module__ == name
                if own and key not in _COMMON_TO_ALL_GAMES.get(name, ()):
                    value.cache_clear()


def cpu_time(work: Callable[[], object]) -> float:
    gc.collect()
    start = process_time()
    work()
    return process_time() - start


def medians(rounds: int, *samples: Sample) -> list[float]:
    """Each in turn, so that the machine's moods fall on all alike. The first round is thrown away."""
    taken = [[sample() for sample in samples] for _ in range(rounds + 1)]
    return [median(column) for column in zip(*taken[1:], strict=True)]
