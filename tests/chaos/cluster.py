"""The processes of a chaos run, and the ways to kill them. It signals no process but its own."""

import contextlib

import psutil

from tests.harness.parts import Serve, Worker, migrate
from tests.harness.redis_server import RedisServer
from tests.harness.waiting import wait_until


class Cluster(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.database_url = f"sqlite:///{folder / 'tachiai.db'}"
        self.blows = {
            "gunicorn worker": lambda rng: _kill_a_child(self.matchmaker, rng),
            "Celery process": lambda rng: _kill_a_child(self.worker, rng),
            "Celery worker": lambda rng: self.worker.restart(),
            "Redis": lambda rng: self.redis.restart(),
        }

    def start(self):
        migrate(self.database_url)
        self.redis = self.enter_context(RedisServer())
        stores = {"redis_url": self.redis.url, "database_url": self.database_url}
        self.matchmaker = self.enter_context(Serve("matchmaker", self.folder, workers=2, **stores))
        self.url = self.matchmaker.url
        self.worker = self.enter_context(
            Worker("live", self.folder, concurrency=2, matchmaker_url=self.url, **stores)
        )

    def strike(self, name, rng):
        """SIGKILL that part. Whatever dies is replaced, by its parent or by us."""
        self.blows[name](rng)


def _kill_a_child(parent, rng):
    def kill():
        rng.choice(parent.family()[1:]).kill()
        return True

    wait_until(kill, "a process to kill", ignoring=(psutil.NoSuchProcess, IndexError))
