"""The background job. Any process may take any step at any time, so no leader is needed."""

import time
from typing import Final

from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.stores.sql import tournament_lists
from tachiai_matchmaker.tournaments import evaluation, matches
from tachiai_matchmaker.tournaments.changing import changing
from tachiai_shared.logs import get_logger

log = get_logger()

#: Seconds between looks, and before a tournament whose step failed is tried again.
ROUND: Final = 0.25
_AFTER_A_FAILURE: Final = 60


class Runner:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._failed_at: dict[str, float] = {}

    def step_all(self) -> None:
        """Step each tournament that is due. One that fails holds up no other."""
        with self._context.engine.connect() as connection:
            due = tournament_lists.due(connection, now_ms())
        recently = time.monotonic() - _AFTER_A_FAILURE
        self._failed_at = {id: at for id, at in self._failed_at.items() if at > recently}
        for id in due:
            if id in self._failed_at or self._context.stopping.is_set():
                continue
            try:
                step(self._context, id)
            except OUTAGES:
                raise
            except Exception:
                log.exception("tournament_failed", tournament=id)
                self._failed_at[id] = time.monotonic()


def step(context: Context, id: str) -> None:
    """A match starts only once its fixture is stored, so a crash never leaves a stray one."""
    with changing(context) as change, change.of(id) as tournament:
        matches.enter_results(context, change.connection, tournament, change.now_ms)
    matches.start_missing(context, tournament)
    matches.end_unwanted(context, tournament)
    if tournament.status == "running" and tournament.is_over:
        evaluation.finish(context, tournament)
