"""`drill`: the gunnery drill at a terminal."""

import asyncio
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from bot import chart
from bot.umpire.model.messages import plain
from bot.umpire.service.drill import Drill, page
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from storage.database import Database

_YOU = 1


def drill(
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="For the picture, and your last drill's error.")
    ] = Path("weathergage-drill"),
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed sets the same ranges.")] = None,
) -> None:
    """Judge ten ranges by eye, as in Fletcher Pratt's game."""
    picture, so_far = out / "drill.png", Drill.new() if seed is None else Drill(seed % 10**9)
    try:
        out.mkdir(parents=True, exist_ok=True)
        with asyncio.Runner() as runner:
            db = runner.run(Database.open(out / "drill.sqlite3"))
            try:
                while True:
                    shown = runner.run(page(db, _YOU, so_far, time.time()))
                    picture.write_bytes(chart.draw(shown.scene))
                    print(f"\n{plain(shown.message.words)}\n[{picture}]")
                    if shown.is_last or not (answered := _ask(so_far)):
                        break
                    so_far = answered
            finally:
                runner.run(db.close())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"Cannot write to {escape_markdown(str(out))}: {error.strerror}.") from None


def _ask(so_far: Drill) -> Drill | None:
    """Ask until a range is given. None if he gives up."""
    while True:
        try:
            line = input("Range> " if sys.stdin.isatty() else "").strip()
            return None if line.lower() in ("quit", "exit") else so_far.answered(line)
        except (EOFError, KeyboardInterrupt):
            return None
        except Refusal as refusal:
            print(plain(str(refusal)))
