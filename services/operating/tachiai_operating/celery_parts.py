"""Running a Celery worker or beat so that its ready file shows whether it still works."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import billiard
from celery import Celery, bootsteps, signals
from celery.worker import state

from tachiai_bots.celery_app import retrying_redis
from tachiai_operating import pulse
from tachiai_shared.command_error import CommandError


def run_worker(celery: Celery, queues: list[str], processes: int, ready_file: Path | None) -> None:
    # macOS would spawn the pool, whose processes then have no tasks (Celery's issue 10683).
    billiard.set_start_method("fork", force=True)
    if ready_file is not None:
        _create_on(signals.worker_ready, ready_file)
        # A worker that waits for Redis has not hung, and a new one would do no better.
        retrying_redis.connect(lambda **_: pulse.beat(ready_file), weak=False)
        celery.steps["consumer"].add(_pulse_step(lambda: _beat_unless_stuck(ready_file, processes)))
    options = [f"--queues={','.join(queues)}", f"--concurrency={processes}", "--pool=prefork"]
    alone = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    celery.start(["--quiet", "worker", *options, *alone])


def run_beat(celery: Celery, ready_file: Path | None) -> None:
    def beat_at_each_tick(sender: Any, **_signal: object) -> None:
        tick = sender.scheduler.tick

        def beat_and_tick() -> Any:
            pulse.beat(ready_file)
            return tick()

        sender.scheduler.tick = beat_and_tick

    if ready_file is not None:
        _create_on(signals.beat_init, ready_file)
        signals.beat_init.connect(beat_at_each_tick, weak=False)
        retrying_redis.connect(lambda **_: pulse.beat(ready_file), weak=False)
    celery.start(["--quiet", "beat", f"--max-interval={pulse.INTERVAL:.0f}"])


def _create_on(signal: Any, ready_file: Path) -> None:
    if not os.access(ready_file.parent, os.W_OK):
        raise CommandError(f"Cannot write the ready file in {ready_file.parent}.")
    ready_file.unlink(missing_ok=True)
    signal.connect(lambda **_: ready_file.touch(), weak=False)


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
