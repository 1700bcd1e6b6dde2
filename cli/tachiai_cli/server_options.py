"""The options that the commands which run a server's parts share."""

from pathlib import Path
from typing import Annotated

import typer

Host = Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 is every one.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes any that is free.")]
Workers = Annotated[int, typer.Option(min=1, max=256, help="How many processes serve HTTP.")]
ReadyFile = Annotated[
    Path | None,
    typer.Option(
        dir_okay=False, help="A file to create once ready, and to touch each second unless hung."
    ),
]
