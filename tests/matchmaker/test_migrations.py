import json
import zlib

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tachiai_matchmaker.stores.sql import archive, migrations, tables
from tachiai_shared.storage.migrations import migrate
from tachiai_shared.storage.sql import create_engine
from tests.released.kept import RELEASES, unpack


def test_the_migrations_build_the_tables_that_the_code_expects(database_url):
    migrations.upgrade(database_url)
    engine = create_engine(database_url, 60)
    with engine.connect() as connection:
        options = {"version_table": migrations.VERSION_TABLE}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, tables.metadata) == []
    engine.dispose()


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.folder.name)
def test_a_releases_custom_matches_get_their_rulesets_names(release, tmp_path):
    unpack((release.folder / "data.tar.gz").read_bytes(), tmp_path)
    url = f"sqlite:///{tmp_path / 'tachiai.db'}"
    engine, name = create_engine(url, 60), 'città "v2"'
    with engine.begin() as connection:
        migrate(connection, migrations.SCHEMA.folder, migrations.VERSION_TABLE, "0010")
        # The kept rulesets have no names of their own.
        content = zlib.compress(json.dumps({"name": name}).encode())
        connection.execute(tables.rulesets.update().values(content=content))
    migrations.upgrade(url)
    with engine.connect() as connection:
        found = archive.summaries(connection, tables.matches.c.number > 0)
    engine.dispose()
    assert {(it.terms.is_public, it.terms.custom_name) for it in found} == {
        (True, None),
        (False, name),
    }
