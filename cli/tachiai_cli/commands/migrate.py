"""`tachiai migrate`."""

import typer

from tachiai_cli.running.schema import upgrade_schema
from tachiai_shared.logs import configure_logs
from tachiai_shared.settings import Settings

app = typer.Typer(add_completion=False)


@app.command()
def migrate() -> None:
    """Bring the database at TACHIAI_DATABASE_URL up to date. Several may run at once."""
    settings = Settings.from_env()
    configure_logs(settings.log_level)
    upgrade_schema(settings.require_database_url())
