from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tachiai_bots import migrations
from tachiai_bots.tables import metadata


def test_the_migrations_make_the_tables_that_the_code_uses(engine, database_url):
    migrations.upgrade(database_url)
    with engine.connect() as connection:
        options = {"version_table": "bots_alembic_version"}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []
