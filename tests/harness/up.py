"""A whole `tachiai up`."""

import contextlib
import json
from pathlib import Path

import psutil

from tests.harness.parts import TACHIAI, environment, run_tachiai
from tests.harness.ports import free_port
from tests.harness.process import Process, is_running
from tests.harness.waiting import wait_until

PARTS = ("redis", "server", "live-worker", "hosted-worker", "simulation-worker", "beat")


class Up(Process):
    """Its data is in `folder / "data"`. `kill()` ends every part; `stop(SIGKILL)` only itself."""

    def __init__(self, folder, *arguments, program=TACHIAI, **settings):
        self.data = Path(folder) / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*program, "up", "--port", self.port, "--data", self.data, *arguments]
        super().__init__(command, Path(folder) / "up.log", env=environment(**settings), cwd=folder)

    def is_ready(self):
        return "is ready" in self.output()

    @property
    def redis_url(self):
        return self._setting("REDIS_URL")

    @property
    def database_url(self):
        return self._setting("DATABASE_URL")

    @property
    def secret(self):
        return self._setting("SECRET")

    def part(self, name):
        """The main process of one of `PARTS`, as psutil has it. Waits if it is being restarted."""

        def find():
            for child in psutil.Process(self.pid).children():
                with contextlib.suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                    writes = [Path(file.path).stem for file in child.open_files() if file.fd == 2]
                    if writes == [name] and is_running(child):
                        return child
            return None

        return wait_until(find, f"the part {name}")

    def logs(self):
        """Each part's log, by name."""
        paths = sorted((self.data / "logs").glob("*.log"))
        return {path.stem: path.read_text(errors="replace") for path in paths}

    def last_words(self):
        ends = [f"--- {name}\n{text[-3000:]}" for name, text in self.logs().items()]
        return "\n".join([super().last_words(), *ends])

    def admin(self, *arguments):
        return run_tachiai("admin", *arguments, "--data", self.data)

    def _setting(self, name):
        return json.loads((self.data / "run" / "settings.json").read_text())[f"TACHIAI_{name}"]
