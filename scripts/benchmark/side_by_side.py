"""The same work by this checkout and by another program: an earlier release, or the `diplomacy` package."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from .lines import DRILLS
from .sampling import ROOT, Sample, medians, require
from .table import Row, compared, figure, title
from .turns import Turn, timed

_PEER = ("diplomacy==1.1.2", "resvg-py==0.5.0")
_SIMULATED = {"yardarm": ("twin-frigates", 60), "degre": ("squadrons", 40), "pratt": ("cruiser-duel", 60)}
# It uses only what the benchmark has had in every release.
_CAPTAINS = """
import sys
sys.path.append("scripts")  # or an installed checkout's `scripts` might be found first
from benchmark.sampling import cpu_time
from benchmark.turns import Turn
turn = Turn(sys.argv[1], 220)
for _ in sys.stdin:
    print(cpu_time(turn.by_captains()), flush=True)
"""


def _environment(checkout: Path) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": str(checkout)}


@contextmanager
def _sampler(checkout: Path, *command: str | Path) -> Iterator[Sample]:
    """Start a process that answers each line of input with the seconds that its work took."""
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=checkout,
        env=_environment(checkout),
    ) as worker:

        def ask() -> float:
            assert worker.stdin
            assert worker.stdout
            print(file=worker.stdin, flush=True)
            require(answer := worker.stdout.readline(), "the other process stopped")
            return float(answer)

        yield ask


def _peers_python() -> Path:
    home = ROOT / ".venv-peer"
    python, stamp, wanted = home / "bin" / "python", home / "installed", f"{ROOT} {sys.version} {_PEER}"
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing diplomacy into {home.name} ...", file=sys.stderr)
        for command in (
            [sys.executable, "-m", "venv", "--clear", str(home)],
            [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *_PEER],
        ):
            require(subprocess.call(command, stdout=sys.stderr) == 0, "diplomacy could not be installed")
        stamp.write_text(wanted)
    return python


def diplomacy() -> Iterator[Row]:
    with _sampler(ROOT, _peers_python(), "-I", Path(__file__).with_name("peer_worker.py")) as peer:
        theirs, *ours = medians(7, peer, *(timed(Turn(game, 22).whole) for game in DRILLS))
    for game, seconds in zip(DRILLS, ours, strict=True):
        yield compared(f"{title(game)}, 22 ships: orders to picture", seconds, theirs, "`diplomacy`", 0.2)


def captains(release: Path | None) -> Iterator[Row]:
    for game in DRILLS:
        work = f"{title(game)}, 220 ships: a turn by `hard` captains"
        ours = [timed(Turn(game, ships).by_captains) for ships in (220, 22)]
        if release:
            with _sampler(release, sys.executable, "-c", _CAPTAINS, game) as earlier:
                large, small, theirs = medians(2, *ours, earlier)
            yield compared(work, large, theirs, "the release", 0.5)
        else:
            large, small = medians(2, *ours)
        yield compared(work, large, small, "22 ships", 11)


def _games_a_second(checkout: Path, scenario: str, games: int) -> float:
    command = [sys.executable, "-m", "bot", "simulate", scenario, "--games", str(games), "--seed", "bench"]
    start = perf_counter()
    done = subprocess.run(command, cwd=checkout, env=_environment(checkout), capture_output=True, check=False)
    require(done.returncode == 0, f"`simulate` failed in {checkout}")
    return games / (perf_counter() - start)


def simulate(release: Path | None) -> Iterator[Row]:
    for game, (scenario, games) in _SIMULATED.items():
        ours, *theirs = (_games_a_second(one, scenario, games) for one in (ROOT, release) if one)
        row = Row(f"{title(game)}: `simulate {scenario}`, games a second", figure(ours))
        if theirs:
            ratio = ours / theirs[0]
            row = Row(*row[:2], f"the release: {figure(theirs[0])}", f"{figure(ratio)}×", "≥ 2×", ratio >= 2)
        yield row
