from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tachiai_matchmaker.stores.sql import migrations, tables
from tachiai_shared.storage.sql import create_engine


def test_the_migrations_build_the_tables_that_the_code_expects(database_url):
    migrations.upgrade(database_url)
    engine = create_engine(database_url, 60)
    with engine.connect() as connection:
        options = {"version_table": migrations.VERSION_TABLE}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, tables.metadata) == []
    engine.dispose()
