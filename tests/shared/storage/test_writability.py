"""Readiness means that a store takes writes, and not only that it answers."""

import pytest
from sqlalchemy import Column, Integer, MetaData, Table, exc

from tachiai_shared.storage import redis, sql
from tests.harness.postgres import connect

notes = Table("notes", MetaData(), Column("id", Integer))


def test_the_check_needs_the_table_and_leaves_its_rows(database_url):
    engine = sql.create_engine(database_url, timeout=30)
    with pytest.raises(exc.DBAPIError):
        sql.check_writable(engine, notes)
    with engine.begin() as connection:
        notes.create(connection)
        connection.execute(notes.insert().values(id=1))
    sql.check_writable(engine, notes)
    with engine.connect() as connection:
        assert connection.execute(notes.select()).all() == [(1,)]
    engine.dispose()


def test_a_read_only_postgresql_is_unavailable_and_its_connections_are_replaced(postgres_server):
    engine = sql.create_engine(postgres_server.url, timeout=30)
    notes.create(engine)
    engine.dispose()
    with connect(postgres_server.url) as admin:
        # It holds for each session that begins meanwhile, for as long as that lasts.
        admin.execute("ALTER DATABASE postgres SET default_transaction_read_only = on")
        with pytest.raises(sql.UNAVAILABLE, match="read-only"):
            sql.check_writable(engine, notes)
        admin.execute("ALTER DATABASE postgres RESET default_transaction_read_only")
    sql.check_writable(engine, notes)
    engine.dispose()


@pytest.mark.parametrize("setting", ["maxmemory", "min-replicas-to-write"])
def test_a_redis_that_answers_but_refuses_writes_fails_the_check(redis_server, setting):
    client = redis.create_redis(redis_server.url)
    client.check_writable()
    assert redis_server.client.dbsize() == 0
    redis_server.client.config_set(setting, 1)
    assert client.ping()
    with pytest.raises(redis.UNAVAILABLE):
        client.check_writable()
