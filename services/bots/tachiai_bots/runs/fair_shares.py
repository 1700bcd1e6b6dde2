"""Whose run goes next: workers' time goes round addresses, then accounts, then an account's runs.

What each run used lately is kept apart from the run, so that deleting it gains nobody a turn.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Final

from sqlalchemy import Connection, Engine, Row, delete, insert, select, update

from tachiai_bots.tables import usage
from tachiai_shared.storage.sql import writing

_NEGLIGIBLE_SECONDS: Final = 0.01
#: A player waits for a tried choice, and has just paid for its match's review. So a review of one
#: decision goes as if this much less had been used.
_HEAD_START_SECONDS: Final = 10


def in_turn(connection: Connection, runs: Sequence[Row[Any]]) -> list[Row[Any]]:
    """Sorts runs by the time used lately by their address, their account, and themselves."""
    used: defaultdict[object, float] = defaultdict(float)
    for row in connection.execute(select(usage)):
        for sharer in _sharers(row):
            used[sharer] += row.seconds
    tries = (run for run in runs if (run.kind, run.games_total) == ("review", 1))
    for sharer in {sharer for run in tries for sharer in _sharers(run)}:
        used[sharer] -= _HEAD_START_SECONDS
    return sorted(runs, key=lambda run: [used[sharer] for sharer in _sharers(run)])


def begin_turn(connection: Connection, run: Row[Any], seconds: float) -> None:
    """Counts the first seconds of a turn. The caller has locked the run's row."""
    if not count(connection, run.id, seconds):
        row = {"id": run.id, "address": run.address, "owner": run.owner, "seconds": seconds}
        connection.execute(insert(usage), row)


def count(connection: Connection, id: str, seconds: float) -> bool:
    """Adds to what the run used lately, and returns whether it has had a turn lately."""
    adding = update(usage).where(usage.c.id == id).values(seconds=usage.c.seconds + seconds)
    return connection.execute(adding).rowcount == 1


def fade(engine: Engine) -> None:
    """Halves all that was used. Each sweep does, so a newcomer goes first only for a while."""
    is_free = usage.c.id.in_(select(usage.c.id).with_for_update(skip_locked=True))
    with writing(engine) as connection:
        connection.execute(update(usage).where(is_free).values(seconds=usage.c.seconds / 2))
        connection.execute(delete(usage).where(is_free, usage.c.seconds < _NEGLIGIBLE_SECONDS))


def _sharers(run: Row[Any]) -> tuple[object, ...]:
    return (run.address,), (run.address, run.owner), run.id
