"""A data folder's Redis and database, or those that the settings name in their place."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from redis import exceptions

from tachiai_operating import redis_files
from tachiai_operating.data_folder import DataFolder
from tachiai_operating.pulse import Pulse
from tachiai_operating.redis_server import find_redis, redis_command
from tachiai_operating.requirements import check_redis
from tachiai_operating.supervisor import PartFailed, Supervisor
from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import SettingError, Settings
from tachiai_shared.storage.redis import Client, create_redis, redis_client, redis_is_ready


@contextlib.contextmanager
def supervise_stores(
    folder: DataFolder, lock: int, *, until_signal: bool = False, discard_damaged: bool = False
) -> Iterator[Supervisor]:
    """A supervisor whose `env` names both stores and the secret, once Redis answers.

    With `discard_damaged`, files that the folder's Redis cannot load are moved aside.
    """
    settings = Settings.from_env()
    if settings.redis_replicas and not settings.redis_url:
        raise SettingError(
            "TACHIAI_REDIS_REPLICAS needs TACHIAI_REDIS_URL: a data folder's Redis has no replicas."
        )
    with folder.redis_socket() as socket, Supervisor(folder.logs, lock) as supervisor:
        redis_url = settings.redis_url or f"unix://{socket}"
        supervisor.env |= {
            "TACHIAI_REDIS_URL": redis_url,
            "TACHIAI_DATABASE_URL": settings.database_url or folder.database_url,
            "TACHIAI_SECRET": settings.secret or folder.secret(),
        }
        Settings.from_env(supervisor.env).require_secret()
        # First, so that a signal still cuts a download short.
        program = None if settings.redis_url else find_redis()
        if until_signal:
            supervisor.stop_at_signals()
        with create_redis(redis_url) as client:
            if program is None:
                _check_given_redis(settings)
            else:
                try:
                    _start_redis(supervisor, program, folder.redis, socket, client)
                except CommandError:
                    if not discard_damaged:
                        raise
                    redis_files.set_aside(folder.redis)
                    _start_redis(supervisor, program, folder.redis, socket, client)
            yield supervisor


def _check_given_redis(settings: Settings) -> None:
    check_redis(settings)
    try:
        with redis_client(settings) as client:
            client.ping()
    except exceptions.RedisError as error:
        raise CommandError(f"Cannot use TACHIAI_REDIS_URL: {error}", 1) from None


def _start_redis(
    supervisor: Supervisor, program: Path, folder: Path, socket: Path, client: Client
) -> None:
    def read_clock() -> object:
        try:
            return client.time()
        except exceptions.RedisError:
            return None

    redis_files.cut_torn_tail(folder)
    command = redis_command(program, folder, socket)
    supervisor.start_program("redis", command, pulse=Pulse(read_clock))
    try:
        supervisor.wait_until(lambda: redis_is_ready(client))
    except PartFailed as failure:
        advice = redis_files.advice(folder, program, failure.log)
        raise CommandError(f"{failure}{advice}", 1) from None
