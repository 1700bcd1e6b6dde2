"""How `submit` and `tournament` reach a server, so that both act for the same account."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Annotated, Final

import typer

from tachiai import Client
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_terminal import account

USUAL_URL: Final = "http://127.0.0.1:8000"
Url = Annotated[str, typer.Option(help="The server.")]


@contextmanager
def server(url: str) -> Iterator[Client]:
    """No failure has exit status 1, which is a verdict."""
    try:
        with account.server(url) as client:
            yield client
    except CommandError as error:
        raise CommandError(str(error), FAILED_RUN if error.status == 1 else error.status) from None


def sign_in(client: Client, name: str | None, is_bot: bool = False) -> None:
    # Its word on a new account must not spoil the JSON.
    with redirect_stdout(sys.stderr):
        account.sign_in(client, name, account.USUAL_PERSON, bot=is_bot)
