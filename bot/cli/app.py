"""Register the subcommands of `weathergage` under their names."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from bot.version import VERSION

# Each is a function of that name, in this module of `bot.cli`.
COMMANDS = {
    "run": "hosting",
    "play": "play",
    "drill": "drill",
    "scenarios": "scenarios",
    "check": "scenarios",
    "coast": "coast",
    "simulate": "simulate",
    "verify": "verify",
    "roll": "dice",
    "backup": "backups",
    "restore": "backups",
    "export": "export",
    "doctor": "doctor",
    "health": "hosting",
}


def make_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """Make the command line. If the arguments name a command, no other is loaded, since all take half a second."""
    # Typer's own tracebacks would print local variables, the token among them.
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(weathergage)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        command = getattr(import_module(f"bot.cli.{COMMANDS[name]}"), name)
        app.command(context_settings={"ignore_unknown_options": name == "roll"})(command)  # -1d6 is dice
    return app


def weathergage(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help="Print the version, and do nothing else.")
    ] = False,
) -> None:
    """A Discord bot that umpires naval wargames. With no command, runs the bot."""
    if version:
        print(f"Weather Gage {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from bot.cli.hosting import run

        run()
