"""`tachiai migrate`."""

import typer

from tachiai_operating.migration import migrate_stores
from tachiai_shared.logs import configure_logs
from tachiai_shared.settings import Settings

app = typer.Typer(add_completion=False)


@app.command()
def migrate() -> None:
    """Bring the data at TACHIAI_DATABASE_URL and TACHIAI_REDIS_URL up to date.

    To upgrade, back up and stop every part first. Several may run at once.
    """
    settings = Settings.from_env()
    configure_logs(settings.log_level)
    migrate_stores(settings)
