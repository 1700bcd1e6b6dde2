"""The background work of each process. Every step is atomic and safe to repeat, so none leads."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Final

from kombu.exceptions import OperationalError

from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.lobby import queues
from tachiai_matchmaker.model import pairing
from tachiai_matchmaker.play import erasure, failures, hosted_bots, house_bots, settlement
from tachiai_matchmaker.programs import checks
from tachiai_matchmaker.tournaments import runner
from tachiai_shared.broker import celery_client
from tachiai_shared.logs import get_logger, set_request_id
from tachiai_shared.storage.redis import warn_unless_durable

log = get_logger()

#: Under the 300 ms for which service time coasts between ticks.
_TICK: Final = 0.25
_ROUND: Final = 0.5
#: Nobody waits for it, and each look is a query.
_ERASING: Final = 2.0

#: Seconds between two steps of a job.
Pause = float | Callable[[], float]


class Upkeep:
    """Each job has a thread (under gevent, a greenlet), so that a stalled one delays no other."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._has_begun = False

    def start(self) -> None:
        context = self._context
        celery = celery_client(context.settings.require_redis_url())
        tournaments = runner.Runner(context)
        jobs: dict[str, tuple[Callable[[], bool | None], Pause]] = {
            "clocks": (self._tick, _TICK),
            "database": (self._probe_database, _ROUND),
            "settling": (self._settle, _ROUND),
            "pairing": (partial(queues.pair_all, context), pairing.ROUND),
            "idle_bots": (partial(house_bots.wake_idle, context), _ROUND),
            "bot_turns": (partial(house_bots.send_turns, context, celery), _ROUND),
            "idle_hosted_bots": (partial(hosted_bots.wake_idle, context), _ROUND),
            "hosted_turns": (partial(hosted_bots.send_turns, context, celery), _ROUND),
            "checks": (partial(checks.send_checks, context, celery), _ROUND),
            "tournaments": (tournaments.step_all, tournaments.pause),
            "erasing": (partial(erasure.erase_deleted, context), _ERASING),
            "presence": (context.presence.flush, _ROUND),
            "token_uses": (partial(context.token_uses.write, context.engine), _ROUND),
            "news": (context.news.listen, _TICK),
        }
        for name, (step, pause) in jobs.items():
            threading.Thread(target=self._repeat, args=(name, step, pause), daemon=True).start()

    def stop(self) -> None:
        """Also answers every waiting request and ends every stream."""
        self._context.stopping.set()
        self._context.news.ring_all()

    def _repeat(self, name: str, step: Callable[[], bool | None], pause: Pause) -> None:
        """A step that returns True has more to do. An outage is logged once, not at each try."""
        set_request_id(None)
        failing = None
        while not self._context.stopping.is_set():
            busy = None
            try:
                busy = step()
            except Exception as error:
                if type(error) is not failing:
                    expected = isinstance(error, (*OUTAGES, OperationalError))
                    cause = type(error).__name__
                    log.warning("job_failing", job=name, cause=cause, exc_info=not expected)
                failing = type(error)
            else:
                if failing:
                    log.info("job_recovered", job=name)
                failing = None
            if not busy:
                self._context.stopping.wait(pause() if callable(pause) else pause)

    def _tick(self) -> bool:
        # A process that is not ready gets no requests, so its players' clocks must stand still.
        is_ready = self._has_begun and not self._context.database_is_down
        return is_ready and self._context.deadlines.tick()

    def _probe_database(self) -> None:
        try:
            self._context.check_database()
        except Exception:
            self._context.database_is_down = True
            raise
        self._context.database_is_down = False

    def _settle(self) -> bool:
        if not self._has_begun:
            settlement.drop_settled_copies(self._context)
            failures.abort_matches_of_missing_games(self._context)
            warn_unless_durable(self._context.redis)
            self._has_begun = True
        return settlement.settle_waiting(self._context)
