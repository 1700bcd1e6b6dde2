"""`tachiai login`: the other commands act for an account that exists already."""

from typing import Annotated

import typer

from tachiai_shared.command_error import CommandError
from tachiai_terminal.account import LOGIN_SCOPES, server
from tachiai_terminal.logins import log_in, sign_in_link

app = typer.Typer(add_completion=False)


@app.command()
def login(
    url: Annotated[str, typer.Option(help="The server, such as http://127.0.0.1:8000.")],
    scopes: Annotated[
        list[str] | None,
        typer.Option(
            "--scope",
            help="What the token may do: read, play, organise, lab or programs. Repeatable.",
            show_default=", ".join(LOGIN_SCOPES),
        ),
    ] = None,
    link: Annotated[
        bool,
        typer.Option(
            "--link",
            help="The other way round: print a link that signs a browser in to an account which "
            "signed up from this computer.",
        ),
    ] = False,
    name: Annotated[str | None, typer.Option(help="With --link: whose account.")] = None,
) -> None:
    """Let the other commands act for your account. You approve it in a browser."""
    if link and scopes:
        raise CommandError("A link signs a browser in with every scope: leave out --scope.")
    if name and not link:
        raise CommandError("You log in as whoever approves in the browser: leave out --name.")
    try:
        with server(url) as client:
            if link:
                print(sign_in_link(client, name))
            else:
                log_in(client, " ".join(scopes or LOGIN_SCOPES).replace(",", " ").split())
    except KeyboardInterrupt:
        raise CommandError("Stopped.", 130) from None
