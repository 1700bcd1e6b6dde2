"""`tachiai worker`."""

import os
from typing import Annotated

import typer

# Before NumPy loads: each process of the pool is to keep to one core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tachiai_bots.celery_app import QUEUES, create_celery
from tachiai_bots.migrations import SCHEMA
from tachiai_cli.server_options import ReadyFile
from tachiai_operating.celery_parts import build_runners_once_ready, run_worker
from tachiai_operating.requirements import check_redis, check_tables
from tachiai_shared.command_error import CommandError
from tachiai_shared.house import HOSTED_QUEUE, SIMULATION_QUEUE
from tachiai_shared.settings import Settings

app = typer.Typer(add_completion=False)


@app.command()
def worker(
    queues: Annotated[
        str, typer.Option(help="Any of live, hosted and simulations, with commas between them.")
    ] = ",".join(QUEUES),
    concurrency: Annotated[
        int | None, typer.Option(min=1, help="How many processes; by default, one for each core.")
    ] = None,
    ready_file: ReadyFile = None,
) -> None:
    """Run a Celery worker. It needs TACHIAI_REDIS_URL.

    It also needs TACHIAI_MATCHMAKER_URL, and for simulations TACHIAI_DATABASE_URL.

    Give each queue its own worker: one without the live queue runs at low priority.
    """
    names = _read_queues(queues)
    settings = Settings.from_env()
    if SIMULATION_QUEUE in names:
        check_tables(settings, SCHEMA)
    check_redis(settings)
    if HOSTED_QUEUE in names and settings.hosting:
        build_runners_once_ready()
    run_worker(create_celery(settings), names, concurrency, ready_file)


def _read_queues(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in QUEUES:
            raise CommandError(f"There is no queue {name!r}: choose from {', '.join(QUEUES)}.")
    return names
