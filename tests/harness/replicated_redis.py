"""A real Redis primary with replicas on loopback: by themselves, or watched by Sentinels."""

import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import redis

from tachiai_operating.redis_server import find_redis
from tests.harness.ports import free_port
from tests.harness.process import Process
from tests.harness.redis_server import RedisServer
from tests.harness.waiting import wait_until

SCRIPTS = Path(__file__).parents[2] / "deploy" / "k8s" / "overlays" / "replicated"
NAME, PASSWORD = "tachiai", "a-password-for-tests"


class ReplicatedRedis(ExitStack):
    """A context manager. Give a part `redis_url=it.url, redis_replicas=1`."""

    def __init__(self, replicas=1):
        super().__init__()
        self.servers = [RedisServer() for _ in range(1 + replicas)]
        self.url = self.servers[0].tcp_url

    def __enter__(self):
        try:
            self._start()
            self.wait_until_whole()
        except BaseException:
            self.close()
            raise
        return self

    @property
    def primary(self):
        return self.servers[0]

    @property
    def replicas(self):
        primary = self.primary
        return [server for server in self.servers if server is not primary]

    def wait_until_whole(self):
        wait_until(self._is_whole, "every replica to be in step", ignoring=redis.ConnectionError)

    def _start(self):
        for server in self.servers:
            server.command += ["--repl-diskless-sync-delay", "0"]
            self.enter_context(server)
        for replica in self.replicas:
            replica.client.replicaof("127.0.0.1", self.primary.port)

    def _is_whole(self):
        said = self.primary.client.info("replication")
        states = [said[f"slave{n}"]["state"] for n in range(said["connected_slaves"])]
        return states == ["online"] * len(self.replicas)


class WatchedRedis(ReplicatedRedis):
    """Three servers and three Sentinels, each started by the Kubernetes overlay's own script."""

    def __init__(self):
        super().__init__(replicas=2)
        self.sentinels = [Sentinel(self.servers[0]) for _ in range(3)]
        addresses = [f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels]
        self.url = f"redis+sentinel://:{PASSWORD}@{','.join(addresses)}/{NAME}"
        for server in self.servers:
            server.command = ["sh", str(SCRIPTS / "start-redis.sh"), *server.command]
            server.popen_options["env"] = _variables(server, SENTINELS=" ".join(addresses))
            server.client = redis.Redis.from_url(server.url, password=PASSWORD)

    @property
    def primary(self):
        port = self.sentinels[0].ask("MASTER")["port"]
        return next(server for server in self.servers if server.port == port)

    def freeze_until_promotion(self):
        """Returns the primary, still frozen. The other replica follows it for a second more."""
        primary, replicas = self.primary, self.replicas
        primary.pause()
        wait_until(
            lambda: any(each.client.role()[0] == b"master" for each in replicas),
            "a replica to be promoted",
            ignoring=redis.ConnectionError,
        )
        return primary

    def _start(self):
        for process in (*self.sentinels, *self.servers):
            self.enter_context(process)
        # Only until they have found the replicas, for which they ask every ten seconds.
        self._set_info_period(200)
        self.wait_until_whole()
        self._set_info_period(10_000)

    def _set_info_period(self, milliseconds):
        for sentinel in self.sentinels:
            sentinel.client.execute_command("SENTINEL", "DEBUG", "info-period", milliseconds)

    def _is_whole(self):
        def knows_all(sentinel):
            state = sentinel.ask("MASTER")
            return (
                (state["flags"], state["port"]) == ("master", self.primary.port)
                and state["num-other-sentinels"] == 2
                and [replica["flags"] for replica in sentinel.ask("SLAVES")] == ["slave"] * 2
            )

        return all(map(knows_all, self.sentinels)) and super()._is_whole()


class Sentinel(Process):
    def __init__(self, first_primary):
        self.folder = Path(tempfile.mkdtemp(prefix="tachiai-sentinel-"))
        self.port = free_port()
        self.client = redis.Redis.from_url(f"redis://:{PASSWORD}@127.0.0.1:{self.port}")
        command = ["sh", SCRIPTS / "start-sentinel.sh", find_redis(), "--bind", "127.0.0.1"]
        env = _variables(self, FIRST_PRIMARY=f"127.0.0.1:{first_primary.port}")
        super().__init__(command, self.folder / "sentinel.log", env=env)

    def ask(self, about):
        return self.client.execute_command(f"SENTINEL {about}", NAME)

    def is_ready(self):
        return "+monitor" in self.output()

    def close(self):
        self.client.close()
        super().close()
        shutil.rmtree(self.folder, ignore_errors=True)


def _variables(process, **more):
    own = {"HOST": "127.0.0.1", "PORT": str(process.port), "DATA": str(process.folder)}
    return {**os.environ, **own, "REDISCLI_AUTH": PASSWORD, **more}
