"""Options that several commands share."""

from typing import Annotated

import typer

Host = Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 is every one.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes any that is free.")]
Workers = Annotated[int, typer.Option(min=1, max=256, help="How many processes serve HTTP.")]
