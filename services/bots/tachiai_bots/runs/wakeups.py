"""The tasks that keep runs going. They carry no work: the database says what is due.

One waiting task is enough for any number of workers, since the worker that gets it sends another
before it starts to play. So a task that is lost or delivered twice does no harm.
"""

from typing import Final

from celery import Celery
from kombu.exceptions import OperationalError

from tachiai_shared.house import SIMULATION_QUEUE
from tachiai_shared.logs import get_logger
from tachiai_shared.storage.redis import UNAVAILABLE

log = get_logger()

WORK_TASK: Final = "tachiai.simulate"
SWEEP_TASK: Final = "tachiai.sweep"


def wake_a_worker(celery: Celery) -> None:
    """See that a task waits in the queue. If Redis is away, the next sweep does."""
    try:
        with celery.producer_or_acquire() as producer:
            if not producer.channel.queue_declare(SIMULATION_QUEUE).message_count:
                celery.send_task(WORK_TASK, queue=SIMULATION_QUEUE, producer=producer)
    except (OperationalError, *UNAVAILABLE) as outage:
        log.warning("workers_not_woken", cause=type(outage).__name__)
