"""`tachiai beat`."""

import typer

from tachiai_bots.celery_app import create_celery
from tachiai_shared.settings import Settings

app = typer.Typer(add_completion=False)


@app.command()
def beat() -> None:
    """Run the scheduler, which has lost work sent again and the nightly run started.

    It needs TACHIAI_REDIS_URL, and exits when Redis is down, so run it under a supervisor.
    """
    create_celery(Settings.from_env()).start(["--quiet", "beat"])
