"""`weathergage verify`, which proves a finished game's dice."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated

import typer

from rules.base.errors import Refusal
from rules.base.text import escape_markdown, tidy
from rules.record import verify as records
from rules.record.reading import File, read_parts


def verify(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="A game's game.json, or all its parts in any order."),
    ],
) -> None:
    """Check a record's dice against their commitment, and replay every turn."""
    with ExitStack() as stack:
        try:
            for line in records.verify(*read_parts([_opened(file, stack) for file in files])):
                print(line if line.isprintable() else tidy(line))
        except records.Altered as difference:
            print(f"NOT VERIFIED. {tidy(str(difference))}")
            raise typer.Exit(1) from None


def _opened(file: Path, stack: ExitStack) -> File:
    try:
        stream: IO[bytes] = stack.enter_context(file.open("rb"))
        if not stream.seekable():  # a pipe
            pipe, stream = stream, stack.enter_context(TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(pipe, stream)
    except OSError as error:
        raise Refusal(f"Cannot read {escape_markdown(str(file))}: {error.strerror}.") from None
    return File(str(file), stream)
