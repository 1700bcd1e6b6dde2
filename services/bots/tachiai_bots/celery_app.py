"""The Celery app of the workers and of beat. Its tasks are thin callers of plain functions."""

import logging
import warnings
from typing import Any

import httpx
from celery import Celery, signals
from celery.exceptions import CPendingDeprecationWarning
from kombu import Connection, Queue

from tachiai_bots.live import play_turn
from tachiai_shared.broker import celery_client
from tachiai_shared.house import LIVE_QUEUE, PLAY_TASK, SIMULATION_QUEUE, BotTurn
from tachiai_shared.logs import configure_logs, set_request_id
from tachiai_shared.settings import Settings


def create_celery(settings: Settings) -> Celery:
    """It connects to nothing yet, and a worker for live matches alone needs no database."""
    app = celery_client(settings.require_redis_url())
    app.conf.update(
        task_queues=[Queue(name, routing_key=name) for name in (LIVE_QUEUE, SIMULATION_QUEUE)],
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
        result_expires=None,
    )
    app.amqp.Connection = _EagerConnection
    _log_as_json(settings.log_level)
    _add_live_task(app, settings)
    return app


class _EagerConnection(Connection):
    """Tries Redis every second. Celery would back off to 30 s, and a bot's clock would run."""

    def ensure_connection(self, *args: Any, **options: Any) -> Any:
        options.update(interval_start=1, interval_step=0, interval_max=1)
        return super().ensure_connection(*args, **options)


def _log_as_json(level: str) -> None:
    def set_up(**_signal: Any) -> None:
        configure_logs(level)
        # Below this level Celery logs each task's arguments, and so a seat's token.
        for name in ("celery", "kombu"):
            logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))

    signals.setup_logging.connect(set_up, weak=False, dispatch_uid=__name__)
    signals.worker_ready.connect(_ignore_deprecations)


def _ignore_deprecations(**_signal: Any) -> None:
    warnings.simplefilter("ignore", CPendingDeprecationWarning)


def _add_live_task(app: Celery, settings: Settings) -> None:
    matchmaker = httpx.Client(
        base_url=settings.matchmaker_url,
        timeout=5,
        limits=httpx.Limits(keepalive_expiry=1),
        trust_env=False,
    )

    @app.task(name=PLAY_TASK, shared=False, time_limit=120)
    def play(turn: BotTurn) -> None:
        set_request_id(turn.get("request_id"))
        play_turn(matchmaker, turn)
