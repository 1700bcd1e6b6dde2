"""Runs a Celery worker or beat, whose ready file shows whether it still works."""

import os
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import billiard
from celery import Celery, bootsteps, signals
from celery.exceptions import SecurityWarning
from celery.worker import state

from tachiai_bots.celery_app import retrying_redis
from tachiai_lab.sandbox.runners import place_of
from tachiai_operating import pulse
from tachiai_operating.failed_games import log_failed_games
from tachiai_shared.command_error import CommandError
from tachiai_shared.house import LIVE_QUEUE
from tachiai_shared.logs import get_logger
from tachiai_shared.programs import LANGUAGES

log = get_logger()

#: Against a live bot, a simulation or a hosted bot then gets a tenth of a core.
SIMULATION_NICENESS = 10
_MOST_LIVE_PROCESSES = 8


def run_worker(
    celery: Celery, queues: list[str], concurrency: int | None, ready_file: Path | None
) -> None:
    cores = os.cpu_count() or 1
    if LIVE_QUEUE in queues:
        processes = concurrency or min(max(cores, 2), _MOST_LIVE_PROCESSES)
    else:
        processes = concurrency or cores
        # The pool alone: the main process must still answer signals on a busy machine.
        signals.worker_process_init.connect(lambda **_: os.nice(SIMULATION_NICENESS), weak=False)
    signals.celeryd_after_setup.connect(lambda **_: log_failed_games(), weak=False)
    # Celery's warning about root is about pickled tasks, and ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    # macOS would spawn the pool, whose processes then have no tasks (Celery's issue 10683).
    billiard.set_start_method("fork", force=True)
    if ready_file is not None:
        _keep_ready_file(signals.worker_ready, ready_file)
        celery.steps["consumer"].add(_pulse_step(lambda: _beat_unless_stuck(ready_file, processes)))
    options = [f"--queues={','.join(queues)}", f"--concurrency={processes}", "--pool=prefork"]
    alone = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    celery.start(["--quiet", "worker", *options, *alone])


def build_runners_once_ready() -> None:
    """Builds the sandbox's missing runners in the background, so that no start waits for them."""

    def build() -> None:
        log.info("building_runners")
        command = ["nice", sys.executable, "-P", "-m", "tachiai_lab.sandbox"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode == 0:
            log.info("runners_built")
        else:
            log.error("no_runner", error=" ".join(done.stderr.split()))

    if not all(place_of(language).exists() for language in LANGUAGES):
        builder = threading.Thread(target=build, daemon=True)
        signals.worker_ready.connect(lambda **_: builder.start(), weak=False)


def run_beat(celery: Celery, ready_file: Path | None) -> None:
    def beat_at_each_tick(sender: Any, **_signal: object) -> None:
        tick = sender.scheduler.tick

        def beat_and_tick() -> Any:
            pulse.beat(ready_file)
            return tick()

        sender.scheduler.tick = beat_and_tick

    if ready_file is not None:
        _keep_ready_file(signals.beat_init, ready_file)
        signals.beat_init.connect(beat_at_each_tick, weak=False)
    celery.start(["--quiet", "beat", f"--max-interval={pulse.INTERVAL:.0f}"])


def _keep_ready_file(signal: Any, ready_file: Path) -> None:
    if not os.access(ready_file.parent, os.W_OK):
        raise CommandError(f"Cannot write the ready file in {ready_file.parent}.")
    ready_file.unlink(missing_ok=True)
    signal.connect(lambda **_: ready_file.touch(), weak=False)
    # A part that waits for Redis has not hung, and a new one would do no better.
    retrying_redis.connect(lambda **_: pulse.beat(ready_file), weak=False)


def _pulse_step(beat: Callable[[], None]) -> type:
    class PulseStep(bootsteps.StartStopStep):
        """Celery drops its timers with each lost connection, and then starts this step again."""

        def start(self, parent: Any) -> None:
            parent.timer.call_repeatedly(pulse.INTERVAL, beat)

    return PulseStep


def _beat_unless_stuck(ready_file: Path, processes: int) -> None:
    """A task that waits while a process is free was given to one that has hung.

    A process that hangs within a task is killed at the task's time limit.
    """
    running = len(state.active_requests)
    if running >= min(len(state.reserved_requests), processes):
        pulse.beat(ready_file)
