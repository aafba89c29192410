"""The command line."""

import sys

from bot.cli.app import make_app
from rules.base.errors import Refusal
from rules.base.text import unmark
from storage.errors import StorageError

__all__ = ["main"]


def main() -> None:
    """Run the command line. Bad input exits with 2 and one plain message."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        make_app(sys.argv[1:])(prog_name="weathergage")
    except (Refusal, StorageError) as error:
        print(unmark(str(error)) if isinstance(error, Refusal) else error, file=sys.stderr)
        sys.exit(2)
