"""Every part on one machine, behind one port."""

import http.client
import socket
import sys
from collections.abc import Callable
from functools import partial

from tachiai_operating.data_folder import LISTENING, DataFolder
from tachiai_operating.failed_games import print_failed_games
from tachiai_operating.http_server import listen
from tachiai_operating.part import Part
from tachiai_operating.pulse import LAST_MOVE, Pulse
from tachiai_operating.spare_core import SpareCore
from tachiai_operating.stores import supervise_stores
from tachiai_operating.supervisor import Supervisor
from tachiai_shared.house import HOSTED_QUEUE, LIVE_QUEUE, SIMULATION_QUEUE
from tachiai_shared.settings import Settings

# A new interpreter, for gevent to patch. Without -P, a file such as random.py in the current
# folder would replace the library's.
_SERVER = [sys.executable, "-P", "-m", "tachiai_operating.services"]
_WORKERS = {"live-worker": LIVE_QUEUE, "simulation-worker": SIMULATION_QUEUE}
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}

#: Takes the words of a `tachiai` command, and returns a function that runs it.
Commands = Callable[..., Callable[[], None]]


def run_whole_server(
    folder: DataFolder, host: str, port: int, workers: int, commands: Commands
) -> None:
    # We hold the port, so a request that comes while the HTTP server restarts waits for it.
    with (
        folder.claim() as lock,
        listen(host, port) as listener,
        supervise_stores(folder, lock, until_signal=True) as supervisor,
    ):
        address = _address(listener, _LOOPBACK)
        supervisor.env |= {
            "TACHIAI_MATCHMAKER_URL": f"http://{address}",
            "TACHIAI_ONE_ORIGIN": "on",
            "TMPDIR": str(folder.run),
        }
        settings = {k: v for k, v in supervisor.env.items() if k.startswith("TACHIAI_")}
        folder.publish(settings | {LISTENING: _address(listener, {})})
        supervisor.run_to_end("migrate", commands("migrate"))
        folder.mark_migrated()
        start = partial(_start_command, supervisor, folder, commands)
        patient = [_start_parts(supervisor, folder, listener, workers, start)]
        supervisor.wait_until(lambda: _answers(address))
        chosen = Settings.from_env(settings)
        if chosen.hosting:
            # Last, so that it never delays a start. Its tasks wait for it in the queue.
            patient.append(start("hosted-worker", "worker", "--queues", HOSTED_QUEUE))
        spare_cores = [SpareCore(worker, folder.run / LAST_MOVE) for worker in patient]
        print_failed_games()
        public = chosen.public_url
        origin = public or f"http://{address}"
        listening = f"  Listening on:   {_address(listener, {})}\n" if public else ""
        print(
            f"tachiai is ready.\n"
            f"  Play:           {origin}/\n"
            f"  API reference:  {origin}/docs\n"
            f"{listening}"
            f"  Data and logs:  {folder.path}\n"
            "Ctrl-C stops it.",
            flush=True,
        )
        supervisor.watch(*(spare_core.adjust for spare_core in spare_cores))


def _start_command(
    supervisor: Supervisor, folder: DataFolder, commands: Commands, name: str, *command: str
) -> Part:
    file = folder.run / name
    run = commands(*command, f"--ready-file={file}")
    return supervisor.start(name, run, pulse=Pulse.of_file(file))


def _start_parts(
    supervisor: Supervisor,
    folder: DataFolder,
    listener: socket.socket,
    workers: int,
    start: Callable[..., Part],
) -> Part:
    """Returns the simulation worker."""
    descriptor, file = listener.fileno(), folder.run / "server"
    server = [*_SERVER, str(descriptor), str(workers), str(file)]
    supervisor.start_program("server", server, descriptor, pulse=Pulse.of_file(file))
    parts = {queue: start(name, "worker", "--queues", queue) for name, queue in _WORKERS.items()}
    start("beat", "beat")
    supervisor.wait_until(lambda: all((folder.run / name).exists() for name in _WORKERS))
    return parts[SIMULATION_QUEUE]


def _address(listener: socket.socket, stand_ins: dict[str, str]) -> str:
    host, port = listener.getsockname()[:2]
    return f"{stand_ins.get(host, f'[{host}]' if ':' in host else host)}:{port}"


def _answers(address: str) -> bool:
    connection = http.client.HTTPConnection(address, timeout=1)
    try:
        connection.request("GET", "/readyz")
        return connection.getresponse().status == http.HTTPStatus.OK
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
