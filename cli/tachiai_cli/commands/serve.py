"""`tachiai serve`."""

from typing import Annotated

import typer

from tachiai_cli.server_options import Host, Port, Workers
from tachiai_operating import services
from tachiai_operating.http_server import listen
from tachiai_shared.settings import Settings

app = typer.Typer(add_completion=False)


@app.command()
def serve(
    service: Annotated[services.ServiceName, typer.Argument(help="The service to run.")],
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workers: Workers = 1,
) -> None:
    """Run one HTTP service. The rules API, which also serves the page, needs no settings.

    The others need TACHIAI_REDIS_URL and TACHIAI_DATABASE_URL, and the matchmaker TACHIAI_SECRET.
    """
    settings = Settings.from_env()
    services.check_settings(service, settings)
    services.serve([service], settings, listen(host, port), workers)
