"""The background job. Any process may take any step at any time, so no leader is needed."""

import time
from collections import defaultdict
from typing import Final

from tachiai_matchmaker.context import OUTAGES, Context
from tachiai_matchmaker.stores.sql import tournament_lists, tournaments
from tachiai_matchmaker.tournaments import evaluation, matches
from tachiai_matchmaker.tournaments.transaction import changing, read_clocks
from tachiai_shared.games.errors import GameError
from tachiai_shared.logs import get_logger

log = get_logger()

#: Seconds between looks, and the same once no tournament has been due for a minute.
ROUND, _QUIET_ROUND, _QUIET_AFTER = 0.25, 1.0, 60
#: Seconds before a tournament that could not go on is tried again.
_AFTER_A_FAILURE: Final = 60
_AFTER_A_REFUSAL: Final = 5
#: Seconds of steps, after which it looks again for those that have become due.
_PASS: Final = 0.05
#: The share of an organiser's time that still counts at the next look.
_FADING: Final = 0.95


class Runner:
    """The organiser whose steps have lately taken the least time goes first."""

    def __init__(self, context: Context) -> None:
        self._context = context
        #: Until when, by tournament.
        self._put_off: dict[str, float] = {}
        #: The due tournaments with their organisers, in the order in which they became due.
        self._line: dict[str, str] = {}
        #: Seconds, by organiser.
        self._spent: defaultdict[str, float] = defaultdict(float)
        self._busy_until = 0.0

    def pause(self) -> float:
        return ROUND if time.monotonic() < self._busy_until else _QUIET_ROUND

    def step_all(self) -> bool:
        """Steps the tournaments that are due. Returns whether some are left for the next call."""
        self._look()
        began = time.monotonic()
        while self._line and not self._context.stopping.is_set():
            id = min(self._line, key=lambda id: self._spent[self._line[id]])
            organiser, before = self._line.pop(id), time.monotonic()
            try:
                self._try_step(id)
            finally:
                self._spent[organiser] += time.monotonic() - before
            if time.monotonic() - began >= _PASS:
                break
        return bool(self._line)

    def _look(self) -> None:
        now = read_clocks(self._context)
        with self._context.engine.connect() as connection:
            due = tournament_lists.due(connection, now)
        if due:
            self._busy_until = time.monotonic() + _QUIET_AFTER
        self._put_off = {id: at for id, at in self._put_off.items() if at > time.monotonic()}
        self._line |= {id: due[id] for id in due if id not in self._put_off}
        faded = {id: spent * _FADING for id, spent in self._spent.items() if spent > _PASS / 100}
        self._spent = defaultdict(float, faded)

    def _try_step(self, id: str) -> None:
        """A tournament that is locked, or whose step fails, holds up no other."""
        try:
            if not step(self._context, id):
                self._put_off[id] = time.monotonic() + _AFTER_A_REFUSAL
        except tournaments.Locked:
            pass
        except GameError as error:
            log.warning("tournament_waits", tournament=id, game=error.game, cause=str(error))
            self._put_off[id] = time.monotonic() + _AFTER_A_FAILURE
        except OUTAGES:
            raise
        except Exception:
            log.exception("tournament_failed", tournament=id)
            self._put_off[id] = time.monotonic() + _AFTER_A_FAILURE


def step(context: Context, id: str) -> bool:
    """Returns False if a match must wait for room in the organiser's quota, or for a pause.

    A match starts only once its fixture is stored, so a crash never leaves a stray one.
    """
    with changing(context, waits=False) as change:
        with change.of(id, partly=True) as tournament:
            matches.enter_results(context, change.connection, tournament, change.now)
        if tournament.is_partial and tournament.due_ms == 0:
            with change.of(id) as tournament:
                pass
    has_room = matches.start_missing(context, tournament)
    matches.end_unwanted(context, tournament)
    if tournament.waits_for_room == has_room and not tournament.is_paused:
        with changing(context, waits=False) as change, change.of(id, partly=True) as noted:
            noted.waits_for_room = not (has_room or noted.is_over)
    if tournament.status == "running" and tournament.is_over:
        evaluation.finish(context, tournament)
    return has_room
