"""A real Redis, as durable as the one that `tachiai up` runs."""

import shutil
import tempfile
from pathlib import Path

import redis

from tachiai_operating.redis_server import find_redis, redis_command
from tests.harness.ports import free_port
from tests.harness.process import Process


class RedisServer(Process):
    """`url` is a unix:// one, as under `tachiai up`; `tcp_url` is redis://, as in a cluster."""

    def __init__(self):
        # Not under pytest's folder, whose paths can be too long for a socket.
        self.folder = Path(tempfile.mkdtemp(prefix="tachiai-redis-"))
        socket, self.port = self.folder / "socket", free_port()
        self.url = f"unix://{socket}"
        self.tcp_url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        command = redis_command(find_redis(), self.folder, socket, self.port)
        super().__init__(command, self.folder / "redis.log")

    def is_ready(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def lose_data(self, wait=True):
        """Kills it, and starts it again with nothing."""
        self.kill()
        shutil.rmtree(self.folder / "appendonlydir")
        (self.folder / "dump.rdb").unlink(missing_ok=True)  # A replica may have one.
        self.start(wait)

    def close(self):
        self.client.close()
        super().close()
        shutil.rmtree(self.folder, ignore_errors=True)
