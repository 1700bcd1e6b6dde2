"""What the commands of `tachiai tournament` share: their arguments, and how they print."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from tachiai import Client, Json
from tachiai_cli.signing_in import server, sign_in
from tachiai_terminal.tournaments import runs, text

Id = Annotated[
    str, typer.Argument(metavar="ID", help="The tournament's id, or its link.", callback=runs.id_of)
]
Name = Annotated[str | None, typer.Option(help="Your name on the server, or your connected bot's.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print it as JSON, and nothing else.")]
Follow = Annotated[bool, typer.Option("--follow", help="Then follow it to its end.")]


@contextmanager
def signed_in(url: str, name: str | None) -> Iterator[Client]:
    with server(url) as client:
        sign_in(client, name)
        yield client


def show(client: Client, tournament: Json, as_json: bool = False, follow: bool = False) -> Json:
    tell = aside if as_json else say
    if follow or not as_json:
        tell(text.heading(tournament))
    if follow:
        tell(f"{client.url}/#/tournaments/{tournament['id']}")
        tournament = runs.follow(client, tournament, tell)
    say(json.dumps(tournament) if as_json else "\n".join(text.whole(tournament, client.url)))
    return tournament


def say(lines: str) -> None:
    print(lines, flush=True)


def aside(lines: str) -> None:
    print(lines, file=sys.stderr, flush=True)
