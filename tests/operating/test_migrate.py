"""`migrate`, and how a process refuses data of another format, on the stores of 0.1.0's backup."""

import gzip
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from sqlalchemy import text

from tachiai_bots.migrations import SCHEMA as BOTS_SCHEMA
from tachiai_matchmaker import admin, service
from tachiai_matchmaker.stores.redis.data_format import ROLL_CALL
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.sql.migrations import SCHEMA
from tachiai_operating.backups import redis_copy, sql_copy
from tachiai_operating.backups.restore import REVISIONS
from tachiai_operating.migration import migrate_stores
from tachiai_operating.requirements import check_keys, check_tables
from tachiai_shared.command_error import CommandError
from tachiai_shared.http.app import create_app
from tachiai_shared.settings import SettingError, Settings
from tachiai_shared.storage import redis as redis_storage
from tachiai_shared.storage import sql
from tachiai_shared.storage.formats import OtherFormat
from tachiai_shared.storage.migrations import migrate
from tests.harness.parts import SECRET, environment
from tests.harness.waiting import PATIENCE

BACKUP = Path(__file__).parents[1] / "released" / "feb0d0a" / "backup.gz"
#: Migrates, and is killed at the first SQL statement that changes an Alembic revision.
KILLED_PART_WAY = """
import os, sys
from sqlalchemy import Engine, event
from tachiai_operating.migration import migrate_stores
from tachiai_shared.settings import Settings

@event.listens_for(Engine, "after_cursor_execute")
def die(_connection, _cursor, statement, *_):
    if statement.startswith("UPDATE " + sys.argv[1]):
        os.kill(os.getpid(), 9)

migrate_stores(Settings.from_env())
"""


class OldStores:
    def __init__(self, redis, settings, backup):
        self.redis, self.settings = redis, settings
        self.engine = sql.create_engine(settings.database_url, PATIENCE)
        header, *entries = map(json.loads, gzip.decompress(backup.read_bytes()).splitlines())
        with sql.writing(self.engine) as connection:
            for table, revision in header["revisions"].items():
                migrate(connection, REVISIONS[table], table, revision)
            sql_copy.replace_rows(connection, (entry for entry in entries if "table" in entry))
        redis_copy.replace_keys(redis, (entry for entry in entries if "key" in entry))
        self.live = [id.decode() for id in redis.zrange(key("match-deadlines"), 0, -1)]

    def contents(self):
        with self.engine.connect() as connection:
            tables = sql_copy.read_revisions(connection), list(sql_copy.read_rows(connection))
        values = redis_copy.read_in_one_step(self.redis)
        return tables, {name: value.words for name, value in values.items()}

    def require_current(self):
        check_keys(self.settings)
        for schema in (SCHEMA, BOTS_SCHEMA):
            check_tables(self.settings, schema)


@pytest.fixture
def old(request, shared_redis, redis_url, database_url, monkeypatch):
    monkeypatch.setattr(redis_storage, "TIMEOUT", PATIENCE)
    settings = Settings(redis_url, database_url, SECRET)
    stores = OldStores(shared_redis.client, settings, getattr(request, "param", BACKUP))
    yield stores
    stores.engine.dispose()


@pytest.fixture
def matchmaker(old):
    """A matchmaker that has started without checking the stores, as it does when they are down."""
    built = service.build(old.settings)
    yield built.context, create_app(Settings(rate_limits=False), [built]).test_client()
    built.context.close()


def test_earlier_formats_are_refused_until_they_are_migrated(old, matchmaker):
    context, http = matchmaker
    before = old.contents()
    for refused in (
        lambda: check_keys(old.settings),
        lambda: check_tables(old.settings, SCHEMA),
        lambda: check_tables(old.settings, BOTS_SCHEMA),
        lambda: admin.ban(old.settings, "ada"),
        context.deadlines.tick,
    ):
        with pytest.raises(OtherFormat, match="tachiai migrate"):
            refused()
    assert http.get("/readyz").json["checks"] == {"redis": "down", "database": "down"}
    assert http.get("/v1/players/ada").status_code == 503
    assert old.contents() == before

    migrate_stores(old.settings)
    old.require_current()
    assert http.get("/readyz").status_code == 200


@pytest.mark.parametrize("seat", [0, 1])
def test_a_match_of_format_1_is_won_by_the_seat_that_stays(old, matchmaker, seat):
    migrate_stores(old.settings)
    matches = matchmaker[0].matches
    assert matches.resign(old.live[0], seat)
    assert matches.find(old.live[0], None)[0].summary.result["winners"] == [1 - seat]


def test_what_format_1_left_in_an_index_is_cleared(old, matchmaker):
    player = old.redis.hget(key("match", old.live[0]), "player0").decode()
    stale = [key("player", player, "matches"), key("player", player, "tables")]
    stale += [key("tournament", "t_1", "matches")]
    kept_matches = old.redis.zrange(stale[0], 0, -1)
    for index in stale:
        old.redis.zadd(index, {"gone": 1})
    migrate_stores(old.settings)
    assert [old.redis.zrange(index, 0, -1) for index in stale] == [kept_matches, [], []]
    assert len(matchmaker[0].players.activity(player).matches) == len(kept_matches)


def test_nothing_changes_while_an_old_matchmaker_listens_but_one_of_ours_may(old):
    before = old.contents()
    with old.redis.pubsub() as listener:
        listener.subscribe(key("news"))
        listener.get_message(timeout=PATIENCE)
        with pytest.raises(CommandError, match=r"old matchmaker .* nothing was changed"):
            migrate_stores(old.settings)
        assert old.contents() == before
        listener.subscribe(ROLL_CALL[1])
        listener.get_message(timeout=PATIENCE)
        migrate_stores(old.settings)
    old.require_current()


def test_an_upgrade_needs_to_see_redis(old):
    before = old.contents()
    with pytest.raises(SettingError, match="TACHIAI_REDIS_URL"):
        migrate_stores(Settings(None, old.settings.database_url))
    assert old.contents() == before


@pytest.mark.parametrize("store", ["redis", *REVISIONS])
def test_a_later_format_is_refused_and_nothing_changes(old, store):
    if store == "redis":
        old.redis.hset(key("time"), "format", 99)
    else:
        with old.engine.begin() as connection:
            connection.execute(text(f"UPDATE {store} SET version_num = '0099'"))
    before = old.contents()
    with pytest.raises(OtherFormat, match=r"99, and not .* later release"):
        migrate_stores(old.settings)
    assert old.contents() == before


@pytest.mark.parametrize("killed_in", REVISIONS)
def test_a_killed_migration_is_finished_by_the_next_and_a_third_changes_nothing(old, killed_in):
    stores = {"redis_url": old.settings.redis_url, "database_url": old.settings.database_url}
    command = [sys.executable, "-c", KILLED_PART_WAY, killed_in]
    assert subprocess.call(command, env=environment(**stores)) == -signal.SIGKILL
    with pytest.raises(OtherFormat):
        old.require_current()
    migrate_stores(old.settings)
    old.require_current()
    migrated = old.contents()
    migrate_stores(old.settings)
    assert old.contents() == migrated


@pytest.mark.parametrize("old", [BACKUP.parents[1] / "758000d" / "backup.gz"], indirect=True)
def test_the_matches_that_the_second_release_took_up_say_from(old, matchmaker):
    finished = json.loads((BACKUP.parents[1] / "758000d" / "index.json").read_text())["finished"]
    migrate_stores(old.settings)
    _, http = matchmaker

    def origins(ids):
        return [found for id in ids if (found := http.get(f"/v1/matches/{id}").json["from"])]

    with old.engine.connect() as connection:
        settled = connection.scalars(text("SELECT id FROM matchmaker_matches")).all()
    assert origins(settled) == [{"match": finished["sumo"], "index": 6}]
    assert origins(old.live) == [{"match": finished["sumo"], "index": 4}]
