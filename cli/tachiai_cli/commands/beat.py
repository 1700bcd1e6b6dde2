"""`tachiai beat`."""

import typer

from tachiai_bots.celery_app import create_celery
from tachiai_cli.server_options import ReadyFile
from tachiai_operating.celery_parts import run_beat
from tachiai_operating.requirements import check_redis
from tachiai_shared.settings import Settings

app = typer.Typer(add_completion=False)


@app.command()
def beat(ready_file: ReadyFile = None) -> None:
    """Run the scheduler, which has lost work sent again and the nightly run started.

    It needs TACHIAI_REDIS_URL, and exits when Redis is down, so run it under a supervisor.
    """
    settings = Settings.from_env()
    check_redis(settings)
    run_beat(create_celery(settings), ready_file)
