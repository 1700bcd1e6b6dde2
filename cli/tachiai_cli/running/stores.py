"""A data folder's Redis and database, or those that the settings name in their place."""

import contextlib
from collections.abc import Iterator

from redis import exceptions

from tachiai_cli.errors import CommandError
from tachiai_cli.running.data_folder import DataFolder
from tachiai_cli.running.redis_server import find_redis, redis_command
from tachiai_cli.running.supervisor import Supervisor
from tachiai_shared.settings import Settings
from tachiai_shared.storage.redis import create_redis, redis_is_ready


@contextlib.contextmanager
def supervise_stores(
    folder: DataFolder, lock: int, *, until_signal: bool = False
) -> Iterator[Supervisor]:
    """A supervisor whose `env` names both stores and the secret, once Redis answers."""
    settings = Settings.from_env()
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
                try:
                    client.ping()
                except exceptions.RedisError as error:
                    raise CommandError(f"Cannot use TACHIAI_REDIS_URL: {error}", 1) from None
            else:
                supervisor.start_program("redis", redis_command(program, folder.redis, socket))
                supervisor.wait_until(lambda: redis_is_ready(client))
        yield supervisor
