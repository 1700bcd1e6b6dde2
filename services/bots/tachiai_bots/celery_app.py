"""The Celery app of the workers and of beat. Its tasks are thin callers of plain functions."""

import logging
import warnings
from contextlib import suppress
from functools import cache
from typing import Any, Final

from celery import Celery, signals
from celery.exceptions import CPendingDeprecationWarning
from celery.utils.dispatch import Signal
from celery.utils.log import get_multiprocessing_logger
from kombu import Connection, Queue
from kombu.exceptions import OperationalError
from sqlalchemy import Engine

from tachiai_bots import upkeep
from tachiai_bots.hosted_bots import check_program, play_hosted_turn
from tachiai_bots.live_turns import play_turn
from tachiai_bots.matchmaker import WORKER_SECONDS, Matchmaker
from tachiai_bots.migrations import SCHEMA
from tachiai_bots.runs.wakeups import SWEEP_TASK, WORK_TASK, wake_a_worker
from tachiai_bots.runs.worker import work
from tachiai_shared.broker import celery_client
from tachiai_shared.house import (
    CHECK_TASK,
    HOSTED_PLAY_TASK,
    HOSTED_QUEUE,
    LIVE_QUEUE,
    PLAY_TASK,
    SIMULATION_QUEUE,
    BotTurn,
    HostedTurn,
    ProgramPass,
)
from tachiai_shared.logs import configure_logs, get_logger, set_request_id
from tachiai_shared.settings import Settings

log = get_logger()

QUEUES: Final = (LIVE_QUEUE, HOSTED_QUEUE, SIMULATION_QUEUE)
#: A chunk that takes longer has hung: its process is killed, which counts as a failed attempt.
_CHUNK_SECONDS: Final = 1800
#: The same for a house bot's turn, which goes on from its last action in another process.
_TURN_SECONDS: Final = 30
#: The sandbox has limits of its own, and such a task may have to wait for a runner's build.
_HOSTED_SECONDS: Final = 300
_STATEMENT_SECONDS: Final = 30
_REDIS_SECONDS: Final = 3

#: Sent after each failed attempt to reach Redis.
retrying_redis: Final = Signal(name="retrying_redis")


def create_celery(settings: Settings) -> Celery:
    """It connects to nothing yet, and only a worker for simulations needs a database."""
    app = celery_client(settings.require_redis_url(), _REDIS_SECONDS)
    app.conf.update(
        task_queues=[Queue(name, routing_key=name) for name in QUEUES],
        task_default_queue=SIMULATION_QUEUE,
        # Together, these keep a busy worker from holding tasks that an idle one could run.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        worker_enable_remote_control=False,
        worker_proc_alive_timeout=60,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        # In memory: what is due follows from the database, so beat needs no file and no lock.
        beat_scheduler="celery.beat:Scheduler",
        beat_schedule={
            "sweep": {
                "task": SWEEP_TASK,
                "schedule": upkeep.sweep_schedule(),
                "options": {"expires": 20 * upkeep.SWEEP_SECONDS},
            }
        },
        result_expires=None,
    )
    app.amqp.Connection = _WorkerConnection
    _log_as_json(settings.log_level)
    _add_tasks(app, settings)
    return app


class _WorkerConnection(Connection):
    def channel(self) -> Any:
        """Drops the tasks in hand when Redis goes. kombu would write them, and so their tokens,
        to a temporary file."""
        channel: Any = super().channel()
        channel.do_restore = False
        return channel

    def ensure_connection(self, errback: Any = None, *args: Any, **options: Any) -> Any:
        """Tries every second. Celery would back off to 30 s, while players wait for a bot."""

        def on_failure(error: Exception, pause: float) -> None:
            retrying_redis.send(self)
            if errback is not None:
                errback(error, pause)

        options.update(interval_start=1, interval_step=0, interval_max=1)
        return super().ensure_connection(on_failure, *args, **options)


def _log_as_json(level: str) -> None:
    def set_up(**_signal: Any) -> None:
        configure_logs(level)
        # Below this level Celery logs each task's arguments, and so a seat's token.
        pool = get_multiprocessing_logger()
        for logger in filter(None, (logging.getLogger("celery"), logging.getLogger("kombu"), pool)):
            logger.setLevel(max(logging.WARNING, logging.root.level))
            logger.propagate = True

    signals.setup_logging.connect(set_up, weak=False, dispatch_uid=__name__)
    signals.worker_ready.connect(_on_ready)


def _on_ready(sender: Any, **_signal: Any) -> None:
    # Celery turns these on as it starts, and would repeat one at each lost connection.
    warnings.simplefilter("ignore", CPendingDeprecationWarning)
    queues = sorted(sender.app.amqp.queues.consume_from)
    if SIMULATION_QUEUE in queues:
        with suppress(OperationalError):
            sender.app.send_task(SWEEP_TASK)
    log.info("worker_ready", queues=queues)


def _add_tasks(app: Celery, settings: Settings) -> None:
    matchmaker = Matchmaker(settings.matchmaker_url, WORKER_SECONDS)

    @cache
    def engine() -> Engine:
        return SCHEMA.create_engine(settings.require_database_url(), _STATEMENT_SECONDS)

    @app.task(name=PLAY_TASK, shared=False, time_limit=_TURN_SECONDS)
    def play(turn: BotTurn) -> None:
        set_request_id(turn.get("request_id"))
        play_turn(matchmaker, turn)

    @app.task(name=HOSTED_PLAY_TASK, shared=False, time_limit=_HOSTED_SECONDS)
    def play_hosted(turn: HostedTurn) -> None:
        set_request_id(turn.get("request_id"))
        play_hosted_turn(matchmaker, turn)

    @app.task(name=CHECK_TASK, shared=False, time_limit=_HOSTED_SECONDS)
    def check(asked: ProgramPass) -> None:
        set_request_id(None)
        check_program(matchmaker, asked)

    @app.task(name=WORK_TASK, shared=False, time_limit=_CHUNK_SECONDS)
    def simulate() -> None:
        set_request_id(None)
        work(engine(), lambda: wake_a_worker(app))

    @app.task(name=SWEEP_TASK, shared=False, time_limit=_CHUNK_SECONDS)
    def sweep() -> None:
        set_request_id(None)
        try:
            upkeep.sweep(engine(), settings, matchmaker)
        finally:
            wake_a_worker(app)
