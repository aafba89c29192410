"""Register the subcommands of `weathergage` under their names."""

from typing import Annotated

import typer

from bot.cli import coast, dice, drill, hosting, play, scenarios, simulate
from bot.version import VERSION

# Typer's own tracebacks would print local variables, the token among them.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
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
        hosting.run()


for command in (
    hosting.run,
    play.play,
    drill.drill,
    scenarios.scenarios,
    scenarios.check,
    coast.coast,
    simulate.simulate,
    dice.verify,
):
    app.command()(command)
app.command(context_settings={"ignore_unknown_options": True})(dice.roll)  # so that -1d6 is dice
for tool in hosting.TOOLS:
    app.command()(tool)
