"""The flags that change a scenario, which several commands take."""

from typing import Annotated

import typer

from rules.core.visibility import Darkness

OptionsFlag = Annotated[
    str | None,
    typer.Option(
        metavar="LIST", help="Optional rules in place of the scenario's: names with commas, all or none."
    ),
]
VisibilityFlag = Annotated[Darkness | None, typer.Option(help="Play it at night or in fog.")]
