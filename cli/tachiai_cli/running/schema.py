"""The tables of both services that have any."""

from sqlalchemy.exc import DBAPIError

from tachiai_bots.migrations import upgrade as upgrade_bots
from tachiai_cli.errors import CommandError
from tachiai_cli.running.requirements import check_database
from tachiai_matchmaker.stores.sql.migrations import upgrade as upgrade_matchmaker


def upgrade_schema(database_url: str) -> None:
    check_database(database_url)
    try:
        upgrade_matchmaker(database_url)
        upgrade_bots(database_url)
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise CommandError(f"Cannot migrate the database: {cause}", 1) from None
