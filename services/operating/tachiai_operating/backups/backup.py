"""Backing both stores up while the server runs."""

from itertools import chain
from typing import IO

from tachiai_operating.backups import redis_copy, sql_copy
from tachiai_operating.backups.backup_file import write_backup
from tachiai_operating.connections import patient_stores
from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import Settings


def back_up(settings: Settings, file: IO[bytes]) -> None:
    with patient_stores(settings) as (redis, engine):
        # Redis first. A match leaves it only once it is in SQL, so none can fall between the two;
        # the matchmaker drops the live copy of one that is in both.
        keys = redis_copy.read_keys(redis)
        with sql_copy.snapshot(engine) as connection:
            revisions = sql_copy.read_revisions(connection)
            if not revisions:
                raise CommandError("The database has no tachiai tables. Is it the right one?")
            write_backup(file, revisions, chain(keys, sql_copy.read_rows(connection)))
