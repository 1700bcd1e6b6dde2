"""The tables of both services that have any."""

from sqlalchemy.exc import DBAPIError

from tachiai_bots import migrations as bots
from tachiai_cli.errors import CommandError
from tachiai_matchmaker import migrations as matchmaker


def upgrade_schema(database_url: str) -> None:
    try:
        matchmaker.upgrade(database_url)
        bots.upgrade(database_url)
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise CommandError(f"Cannot migrate the database: {cause}", 1) from None
