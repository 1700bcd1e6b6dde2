"""Starts `tachiai` commands as forks of a process that has imported them already.

Most of a short command's time goes on its imports. A fork is still a process of its own, with
its own arguments, environment, folder, signals and exit status.
"""

import atexit
import contextlib
import functools
import gc
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TACHIAI = [sys.executable, "-m", "tachiai_cli"]
#: No command's imports read these, and they might read any other. PettingZoo sets the last two.
_HARMLESS = ("TACHIAI_", "PYTEST_", "PYGAME_", "SDL_")
_USUAL = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith((*_HARMLESS, "PYTHONDONTWRITEBYTECODE"))
}
_asking = threading.Lock()


def start(command, *, stdout, stderr, env=None, cwd=None, **options):
    """Starts any command in a new session, with no input. It returns a `Popen`, or the like."""
    variables = {name: it for name, it in (env or {}).items() if not name.startswith(_HARMLESS)}
    # gevent must patch a server before its imports.
    is_ours = command[: len(TACHIAI)] == TACHIAI and "serve" not in command
    if is_ours and variables == _USUAL and not options:
        with _asking:
            return Fork(command, env, cwd, stdout, stderr)
    streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr}
    return subprocess.Popen(command, env=env, cwd=cwd, start_new_session=True, **streams, **options)


def run(command, env, timeout):
    """Runs a command until it has ended and closed its output, and returns that as text."""
    (out, stdout), (err, stderr) = [map(open, os.pipe(), "rw") for _ in range(2)]
    with out, err, ThreadPoolExecutor(2) as readers:
        with stdout, stderr:
            process = start(command, env=env, stdout=stdout, stderr=stderr)
        texts = readers.map(lambda stream: stream.read(), (out, err))
        try:
            return subprocess.CompletedProcess(command, process.wait(timeout), *texts)
        except BaseException:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise


class Fork:
    """Has those parts of `Popen` that the tests use."""

    def __init__(self, command, env, cwd, stdout, stderr):
        self.args, self.returncode = command, None
        ours, theirs = socket.socketpair()
        with ours, theirs:
            descriptors = [each.fileno() for each in (theirs, stdout, stderr)]
            socket.send_fds(_template(), [b"."], descriptors)
            request = [command[len(TACHIAI) :], env, str(Path(cwd or ".").absolute())]
            ours.sendall(json.dumps(request).encode())
            ours.shutdown(socket.SHUT_WR)
            self._news = ours.makefile("rb", buffering=0)
        self.pid = int(self._news.readline())

    def poll(self):
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self.wait(0)
        return None

    def wait(self, timeout=None):
        if self.returncode is None:
            news = select.poll()
            news.register(self._news, select.POLLIN)
            if not news.poll(None if timeout is None else 1000 * timeout):
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._news:
                self.returncode = int(self._news.readline())
        return self.returncode

    def send_signal(self, signum):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signum)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@functools.cache
def _template():
    """Starts the process that forks. It ends when the returned socket closes."""
    ours, theirs = socket.socketpair()
    with theirs:
        streams = {"stdin": theirs, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [sys.executable, "-P", __file__]
        template = subprocess.Popen(command, env=_USUAL, start_new_session=True, **streams)
    if (said := template.stdout.readline()) != b"ready\n":
        ours.close()
        raise AssertionError((said + template.communicate()[0]).decode())
    atexit.register(template.communicate)
    atexit.register(ours.close)
    return ours


def _import_commands():
    from tachiai_cli.main import COMMANDS, command_module

    gc.disable()
    # The worker's module must come before NumPy.
    for name in ("worker", *(name for group in COMMANDS.values() for name in group)):
        command_module(name)
    gc.freeze()
    gc.enable()
    print("ready", flush=True)


def _fork_at_each_request():
    """Returns only in a fork, with its request's descriptors."""
    with socket.socket(fileno=os.dup(0)) as requests:
        while descriptors := socket.recv_fds(requests, 1, 3)[1]:
            if os.fork() == 0:
                return descriptors
            for descriptor in descriptors:
                os.close(descriptor)
            _reap()
    _reap()
    os._exit(0)


def _reap():
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _become_command(channel, stdout, stderr):
    """Forks again. The parent stays to report the exit status, and the child returns."""
    with socket.socket(fileno=channel) as asker, asker.makefile("rb") as request:
        sys.argv[1:], env, cwd = json.load(request)
        for number, descriptor in enumerate((os.open(os.devnull, os.O_RDONLY), stdout, stderr)):
            os.dup2(descriptor, number)
            os.close(descriptor)
        if pid := os.fork():
            with contextlib.suppress(OSError):
                asker.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
            os._exit(0)
        os.setsid()
        asker.sendall(b"%d\n" % os.getpid())
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path.insert(0, cwd)


if __name__ == "__main__":
    _import_commands()
    _become_command(*_fork_at_each_request())
    runpy.run_module("tachiai_cli", run_name="__main__", alter_sys=True)
