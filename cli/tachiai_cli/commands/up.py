"""`tachiai up`."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from tachiai_cli.main import main
from tachiai_cli.server_options import Host, Port, Workers
from tachiai_operating import data_folder
from tachiai_operating.whole_server import run_whole_server

app = typer.Typer(add_completion=False)


@app.command()
def up(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    data: Annotated[
        Path, typer.Option(help="The folder for the database, Redis, the secret and the logs.")
    ] = data_folder.DEFAULT,
    workers: Workers = 1,
) -> None:
    """Run the whole server on this machine: the page, the APIs, the house bots and their storage.

    TACHIAI_REDIS_URL, TACHIAI_DATABASE_URL and TACHIAI_SECRET replace what the folder holds.
    """
    run_whole_server(data_folder.DataFolder(data), host, port, workers, _command)


def _command(name: str, *arguments: str) -> Callable[[], None]:
    """Loads the command now, and returns a function that runs it in a forked process."""
    import_module(f"tachiai_cli.commands.{name}")

    def run() -> None:
        sys.argv[1:] = [name, *arguments]
        main()

    return run
