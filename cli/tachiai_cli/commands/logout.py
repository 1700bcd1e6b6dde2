"""`tachiai logout`."""

from typing import Annotated

import typer

from tachiai_terminal.account import server
from tachiai_terminal.logins import log_out

app = typer.Typer(add_completion=False)


@app.command()
def logout(
    url: Annotated[str, typer.Option(help="The server, such as http://127.0.0.1:8000.")],
    name: Annotated[
        str | None, typer.Option(help="Whose login.", show_default="all on that server")
    ] = None,
) -> None:
    """Revoke and forget what `tachiai login` saved. A token from signing up here stays."""
    with server(url) as client:
        log_out(client.url, name)
