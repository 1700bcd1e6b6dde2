"""Brings Redis and the database up to date."""

from tachiai_bots import migrations as bots_migrations
from tachiai_matchmaker.stores.redis.data_format import DataFormat
from tachiai_matchmaker.stores.sql import migrations as matchmaker_migrations
from tachiai_operating.connections import (
    brief_engine,
    database_errors,
    patient_redis,
    patient_stores,
)
from tachiai_operating.redis_rights import check_rights
from tachiai_operating.requirements import check_database
from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import SettingError, Settings
from tachiai_shared.storage.formats import OtherFormat

_PATIENCE = 60.0


def migrate_stores(settings: Settings) -> None:
    """Each step happens whole or not at all, so a run that was killed can be run again."""
    database_url = settings.require_database_url()
    check_database(database_url)
    with database_errors("Cannot migrate the database"):
        has_earlier_tables = _has_earlier_tables(database_url)
        if settings.redis_url:
            _upgrade_redis(settings)
            if has_earlier_tables:
                # Before the tables' upgrade, so that a run that was killed does it again.
                with patient_stores(settings) as (redis, engine), engine.connect() as connection:
                    DataFormat(redis).mark_taken_up(connection)
        elif has_earlier_tables:
            raise SettingError("Set TACHIAI_REDIS_URL too: an upgrade changes both stores.")
        matchmaker_migrations.upgrade(database_url)
        bots_migrations.upgrade(database_url)


def _has_earlier_tables(database_url: str) -> bool:
    """Raises `OtherFormat` if either service's tables are at a later revision."""
    is_earlier = False
    with brief_engine(database_url, _PATIENCE) as engine, engine.connect() as connection:
        for schema in (matchmaker_migrations.SCHEMA, bots_migrations.SCHEMA):
            try:
                schema.check(connection)
            except OtherFormat as found:
                if not found.is_earlier:
                    raise
                is_earlier = True
    return is_earlier


def _upgrade_redis(settings: Settings) -> None:
    with patient_redis(settings) as redis:
        data_format = DataFormat(redis)
        if data_format.matchmakers().on_other_formats:
            raise CommandError(
                "An old matchmaker is still using this Redis, so nothing was changed. "
                "Stop every part, and then migrate.",
                1,
            )
        try:
            data_format.check()
        except OtherFormat:
            # A script that is refused half-way is not undone.
            check_rights(redis, settings.redis_replicas, upgrading=True)
        data_format.upgrade()
