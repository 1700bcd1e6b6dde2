"""Backups on real stores, with no server running."""

import gzip
import io
import json
import shutil
from datetime import date

import pytest
from sqlalchemy import inspect, select, text

from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_operating.backups import backup_paths, redis_copy, sql_copy
from tachiai_operating.backups.backup import back_up
from tachiai_operating.backups.backup_file import check_backup
from tachiai_operating.backups.restore import REVISIONS, restore
from tachiai_operating.migration import migrate_stores
from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import Settings
from tachiai_shared.storage.sql import create_engine
from tests.harness.fixtures import DATABASES, empty_database
from tests.harness.parts import run_tachiai
from tests.harness.replicated_redis import WatchedRedis
from tests.released.kept import KEPT, unpack

EVERY_BYTE = bytes(range(256))
SAMPLES = {
    str: "Zoë\n\"'; --",
    int: 7,
    bool: True,
    float: 0.1 + 0.2,
    bytes: EVERY_BYTE,
    date: date(2026, 2, 28),
}


def sample_row(table):
    def sample(column):
        is_json = column.type.__visit_name__ == "JSON"
        return {"empty": [], "large": 2**70} if is_json else SAMPLES[column.type.python_type]

    return {column.name: sample(column) for column in table.c}


def execute(settings, *statements):
    engine = create_engine(settings.database_url, 60)
    with engine.begin() as connection:
        results = map(connection.execute, statements)
        found = [result.all() if result.returns_rows else None for result in results]
    engine.dispose()
    return found


def tables(settings):
    engine = create_engine(settings.database_url, 60)
    with engine.connect() as connection:
        found = sql_copy.data_tables(connection)
    engine.dispose()
    return found


def rows(settings):
    found = tables(settings)
    return dict(zip(found, execute(settings, *map(select, found.values())), strict=True))


@pytest.fixture
def redis(shared_redis, redis_url):
    return shared_redis.client


@pytest.fixture
def filled(redis, redis_url, database_url):
    settings = Settings(redis_url, database_url)
    migrate_stores(settings)
    execute(
        settings, *(table.insert().values(sample_row(table)) for table in tables(settings).values())
    )
    redis.set(key("string"), EVERY_BYTE, ex=5000)
    redis.hset(key("hash"), mapping={EVERY_BYTE: b"", "b": "2"})
    redis.rpush(key("list"), "b", "a", "b")
    redis.sadd(key("set"), EVERY_BYTE)
    redis.zadd(key("zset"), {"a": 1798163150123456, "b": 0.1 + 0.2, "c": float("inf")})
    return settings


def backup_of(settings):
    back_up(settings, file := io.BytesIO())
    return file.getvalue()


def restore_from(data, settings, replace=False):
    file = io.BytesIO(data)
    return restore(settings, file, check_backup(file), replace)


@pytest.mark.parametrize("kind", DATABASES)
def test_every_table_and_key_comes_back_in_either_database(filled, redis, kind, tmp_path_factory):
    data = backup_of(filled)
    redis.flushall()
    with empty_database(kind, tmp_path_factory.mktemp("restored")) as url:
        restored = Settings(filled.redis_url, url)
        restore_from(data, restored)
        assert rows(restored) == rows(filled)
        matches = tables(restored)["matchmaker_matches"]
        row = {name: value for name, value in sample_row(matches).items() if name != "number"}
        adding = matches.insert().values(row | {"id": "next"}).returning(matches.c.number)
        assert execute(restored, adding) == [[(8,)]]
    assert redis.get(key("string")) == EVERY_BYTE
    assert 4000 < redis.ttl(key("string")) <= 5000
    assert redis.hgetall(key("hash")) == {EVERY_BYTE: b"", b"b": b"2"}
    assert redis.ttl(key("hash")) == -1
    assert redis.lrange(key("list"), 0, -1) == [b"b", b"a", b"b"]
    assert redis.smembers(key("set")) == {EVERY_BYTE}
    scores = dict(redis.zrange(key("zset"), 0, -1, withscores=True))
    assert scores == {b"a": 1798163150123456, b"b": 0.1 + 0.2, b"c": float("inf")}


def test_a_backup_leaves_out_no_table_that_the_migrations_make(filled):
    engine = create_engine(filled.database_url, 60)
    made = set(inspect(engine).get_table_names())
    engine.dispose()
    entries = map(json.loads, gzip.decompress(backup_of(filled)).splitlines())
    assert {entry["table"] for entry in entries if "table" in entry} == made - REVISIONS.keys()


@pytest.fixture
def next_release(monkeypatch, tmp_path):
    """Its one more revision adds a column that must be filled in from the rows that are there."""

    def install(settings):
        [[(head,)]] = execute(settings, text("SELECT * FROM matchmaker_version"))
        folder = shutil.copytree(REVISIONS["matchmaker_version"], tmp_path / "revisions")
        (folder / "next.py").write_text(
            f"from alembic import op\nrevision, down_revision = 'next', {head!r}\n"
            "def upgrade():\n"
            "    op.execute('ALTER TABLE matchmaker_players ADD COLUMN alias TEXT')\n"
            "    op.execute('UPDATE matchmaker_players SET alias = name')\n"
        )
        monkeypatch.setitem(REVISIONS, "matchmaker_version", folder)

    return install


def test_an_older_backups_rows_go_through_the_migrations(filled, next_release):
    data = backup_of(filled)
    next_release(filled)
    # Into tables like its own, and then into newer ones.
    for _ in range(2):
        [said] = restore_from(data, filled, replace=True)
        assert "migrated" in said
        assert rows(filled)["matchmaker_players"][0].alias == SAMPLES[str]


def test_the_releases_backup_restores_with_every_row_and_its_empty_columns(redis_url, database_url):
    settings, data = Settings(redis_url, database_url), (KEPT / "backup.gz").read_bytes()
    migrate_stores(settings)
    restore_from(data, settings)
    entries = [json.loads(line) for line in gzip.decompress(data).splitlines()]
    batches = [entry for entry in entries if "table" in entry]
    found = {name: len(kept) for name, kept in rows(settings).items()}
    assert len(batches) == 8
    assert all(found[batch["table"]] == len(batch["rows"]) for batch in batches)
    unreported = text("SELECT count(*) FROM bots_simulations WHERE report IS NULL")
    assert execute(settings, unreported) == [[(2,)]]


@pytest.mark.slow
def test_backup_and_restore_find_the_primary_through_sentinel(tmp_path):
    with WatchedRedis() as redis:
        settings = Settings(redis.url, f"sqlite:///{tmp_path / 'tachiai.db'}", redis_replicas=2)
        migrate_stores(settings)
        redis.primary.client.set(key("kept"), "then")
        data = backup_of(settings)
        redis.primary.client.set(key("kept"), "later")
        restore_from(data, settings, replace=True)
        assert redis.replicas[0].client.get(key("kept")) == b"then"


@pytest.mark.parametrize("damaged", ["redis/appendonlydir/*.base.*", "tachiai.db"])
def test_replace_works_on_a_folder_that_cannot_be_opened_and_keeps_the_wreck(tmp_path, damaged):
    unpack((KEPT / "data.tar.gz").read_bytes(), tmp_path)
    wreck = b"not what was written\n" * 500
    (tmp_path / "tachiai.db-wal").unlink()
    next(tmp_path.glob(damaged)).write_bytes(wreck)
    done = run_tachiai("admin", "restore", KEPT / "backup.gz", "--replace", "--data", tmp_path)
    assert done.returncode == 0, done.stderr
    assert "damaged" in done.stdout + done.stderr
    assert (
        len(rows(Settings(None, f"sqlite:///{tmp_path / 'tachiai.db'}"))["bots_simulations"]) == 4
    )
    [kept] = (each for each in tmp_path.rglob("*") if each.is_file() and each.read_bytes() == wreck)
    assert "damaged" in str(kept.relative_to(tmp_path))


def test_data_is_replaced_only_when_asked_and_others_keys_never(filled, redis):
    data, before = backup_of(filled), rows(filled)
    execute(filled, tables(filled)["matchmaker_players"].update().values(name="later"))
    redis.mset({key("later"): 1, "not-ours": 1})
    with pytest.raises(CommandError, match="--replace"):
        restore_from(data, filled)
    assert rows(filled) != before
    assert redis.exists(key("later"))
    restore_from(data, filled, replace=True)
    assert rows(filled) == before
    assert redis.mget(key("later"), "not-ours") == [None, b"1"]


def test_nothing_is_restored_under_a_running_matchmaker(filled, redis):
    with redis.pubsub() as listener:
        listener.subscribe(key("news"))
        listener.get_message(timeout=60)
        with pytest.raises(CommandError, match="Stop every part"):
            restore_from(backup_of(filled), filled, replace=True)


def with_header(data, **changes):
    header, _, rest = gzip.decompress(data).partition(b"\n")
    return gzip.compress(json.dumps(json.loads(header) | changes).encode() + b"\n" + rest)


def test_a_file_that_is_not_a_whole_backup_changes_nothing(filled, redis):
    data, before = backup_of(filled), rows(filled)
    middle = len(data) // 2
    lines = gzip.decompress(data).splitlines(keepends=True)
    for bad, said in [
        (b"", "not a tachiai backup"),
        (b"SQLite format 3\0", "not a tachiai backup"),
        (gzip.compress(b"[]\n"), "not a tachiai backup"),
        (data[:middle], "damaged"),
        (data[:-6] + bytes([data[-6] ^ 1]) + data[-5:], "damaged"),
        (gzip.compress(b"".join(lines[:-1])), "damaged"),
        (with_header(data, format=2), "later release"),
        (with_header(data, revisions={"matchmaker_version": "x"}, release="9.9"), "later.*9.9"),
        (with_header(data, revisions={"other_version": "x"}), "upgrade first"),
    ]:
        with pytest.raises(CommandError, match=said):
            restore_from(bad, filled, replace=True)
    assert rows(filled) == before
    assert len(redis_copy.held_keys(redis)) == 5


def test_an_empty_database_is_not_mistaken_for_a_server(redis_url, database_url):
    with pytest.raises(CommandError, match="no tachiai tables"):
        backup_of(Settings(redis_url, database_url))


def test_a_backup_never_spoils_an_earlier_file(tmp_path):
    def write(replace, then=lambda: None):
        with backup_paths.creating(path, replace) as file:
            file.write(b"new")
            then()

    path = tmp_path / "backup.gz"
    path.write_bytes(b"old")
    with pytest.raises(CommandError, match="exists"):
        write(replace=False)
    with pytest.raises(ZeroDivisionError):
        write(replace=True, then=lambda: 1 / 0)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
    write(replace=True)
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)
