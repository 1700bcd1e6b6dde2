"""Celery over Redis, as both the senders and the workers must set it up."""

from typing import Any

from celery import Celery

from tachiai_shared.house import (
    CHECK_TASK,
    HOSTED_PLAY_TASK,
    HOSTED_QUEUE,
    LIVE_QUEUE,
    PLAY_TASK,
    BotTurn,
    HostedTurn,
    ProgramPass,
)
from tachiai_shared.storage.kombu_transport import Channel
from tachiai_shared.storage.redis import connection_options

KEY_PREFIX = "celery:"
#: What Celery's logs call the broker. The transport takes the real address from its options.
_SHOWN_URL = "redis://tachiai-redis-url"
#: Three of kombu's priorities. While all wait, six tasks in eight are urgent ones.
PRIORITIES = URGENT, NORMAL, PATIENT = 0, 3, 6


def queue_lists(queue: str) -> tuple[str, ...]:
    """The Redis keys that hold a queue's tasks, in order of priority."""
    name = KEY_PREFIX + queue
    return name, *(f"{name}{Channel.sep}{priority}" for priority in (NORMAL, PATIENT))


LIVE_LISTS = queue_lists(LIVE_QUEUE)
HOSTED_LISTS = queue_lists(HOSTED_QUEUE)
CHECK_LIST = HOSTED_LISTS[PRIORITIES.index(NORMAL)]


class _Celery(Celery):
    def send_task(self, *args: Any, **options: Any) -> Any:
        """Left alone, kombu takes a task with no priority for an urgent one."""
        if options.get("priority") is None:
            options["priority"] = NORMAL
        return super().send_task(*args, **options)


def celery_client(redis_url: str, timeout: float = 1.0) -> Celery:
    """An app that connects when first used, and raises `OperationalError` after `timeout`."""
    timeouts = {"socket_timeout": timeout, "socket_connect_timeout": timeout}
    pool_options = timeouts | connection_options(redis_url)
    app = _Celery("tachiai", set_as_current=False, fixups=[])
    app.conf.update(
        # Unlike broker_url, these two do not yield to a stray CELERY_BROKER_URL.
        broker_read_url=_SHOWN_URL,
        broker_write_url=_SHOWN_URL,
        broker_transport="tachiai_shared.storage.kombu_transport:Transport",
        broker_connection_timeout=timeout,
        broker_transport_options={
            "global_keyprefix": KEY_PREFIX,
            "pool_options": pool_options,
            "max_retries": 0,
            # Lost tasks are sent again from our own records, far sooner than Celery would, and
            # its ledger of unacknowledged tasks would cost two more fsyncs each.
            "ack_emulation": False,
        },
        task_publish_retry=False,
        task_serializer="json",
        accept_content=["json"],
        task_ignore_result=True,
    )
    return app


def send_bot_turn(app: Celery, turn: BotTurn, expires: float, priority: int = NORMAL) -> None:
    """Wake a house bot. The task is dropped if no worker starts it within `expires` seconds."""
    shown = f"{turn['bot']} in {turn['match']}"
    _send(app, PLAY_TASK, turn, shown, queue=LIVE_QUEUE, priority=priority, expires=expires)


def send_hosted_turn(app: Celery, turn: HostedTurn, priority: int) -> None:
    """The task never expires, since its owner gets no other while it waits."""
    shown = f"{turn['program']} in {turn['match']}"
    _send(app, HOSTED_PLAY_TASK, turn, shown, queue=HOSTED_QUEUE, priority=priority)


def send_check(app: Celery, check: ProgramPass) -> None:
    _send(app, CHECK_TASK, check, check["program"], queue=HOSTED_QUEUE)


def _send(app: Celery, task: str, argument: object, shown: str, **options: Any) -> None:
    """Celery shows `shown` in place of the argument, which holds a token."""
    app.send_task(task, args=[argument], ignore_result=True, argsrepr=f"({shown})", **options)
