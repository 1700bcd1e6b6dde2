"""The `tachiai` command's parts, each as a process of its own."""

import os

import httpx

from tests.harness.forking import TACHIAI, run
from tests.harness.ports import free_port
from tests.harness.process import Process
from tests.harness.waiting import PATIENCE

SECRET = "a-secret-for-tests-0123456789abcdef"


def environment(**settings):
    """Ours, with only these settings: `redis_url=...` is TACHIAI_REDIS_URL, and None unsets."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("TACHIAI_")}
    # Compiling every library anew would take most of each process's time to start.
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    settings = {"nightly": "off", **settings}
    given = {f"TACHIAI_{k.upper()}": str(v) for k, v in settings.items() if v is not None}
    return inherited | given


def run_tachiai(*arguments, **settings):
    """Runs a command to its end."""
    return run([*TACHIAI, *map(str, arguments)], environment(**settings), PATIENCE)


def migrate(database_url):
    done = run_tachiai("migrate", database_url=database_url)
    assert done.returncode == 0, done.stderr


def answers(url):
    try:
        return httpx.get(url, timeout=5, trust_env=False, verify=False).status_code == 200
    except httpx.TransportError:
        return False


class Serve(Process):
    """`tachiai serve`, ready when /readyz says so. Its log goes in `folder`."""

    def __init__(self, service, folder, *, port=None, workers=1, program=TACHIAI, **settings):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*program, "serve", service, "--port", self.port, "--workers", workers]
        env = environment(**{"secret": SECRET, **settings})
        super().__init__(command, folder / f"{service}-{self.port}.log", env=env)

    def is_ready(self):
        return answers(f"{self.url}/readyz")


class Worker(Process):
    def __init__(self, queues, folder, *, concurrency=1, program=TACHIAI, **settings):
        name = f"worker-{queues}-{os.urandom(3).hex()}"
        self.ready_file = folder / f"{name}.ready"
        options = ["--concurrency", concurrency, "--ready-file", self.ready_file]
        command = [*program, "worker", "--queues", queues, *options]
        super().__init__(command, folder / f"{name}.log", env=environment(**settings))

    def start(self, wait=True):
        self.ready_file.unlink(missing_ok=True)
        return super().start(wait)

    def is_ready(self):
        return self.ready_file.exists()


class Beat(Process):
    def __init__(self, folder, *, program=TACHIAI, **settings):
        log = folder / f"beat-{os.urandom(3).hex()}.log"
        super().__init__([*program, "beat"], log, env=environment(**settings))
