"""Erases what a closed account wrote. It goes in short transactions, and is safe to repeat."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.play import settlement
from tachiai_matchmaker.stores.sql import archive, erasures, program_logs, versions
from tachiai_shared.storage.sql import writing

_ACCOUNTS_AT_ONCE: Final = 20
_MATCHES_AT_ONCE: Final = 200
#: Seconds between two transactions, in which requests are served and other processes may write.
_PAUSE: Final = 0.01


def erase_deleted(context: Context) -> None:
    """The background job. Until it has reached an account, readers leave out the same things."""
    with context.engine.connect() as connection:
        waiting = erasures.waiting(connection, _ACCOUNTS_AT_ONCE)
    for player_id in waiting:
        for id in context.players.set_status(player_id, "deleted"):
            settlement.settle(context, id)
        erase(context, player_id)
        with writing(context.engine) as connection:
            erasures.mark_done(connection, player_id)


def erase(context: Context, player_id: str, all_unrated: bool = False) -> dict[str, int]:
    """Erases its titles, versions, feedback and custom cards, and returns counts by kind.

    Its matches, and those of its tournaments, must be settled. Those that no other account needs
    are deleted if they have custom cards, or with `all_unrated` unless they are rated.
    """
    forgotten = 0
    while True:
        with briefly(context) as connection:
            if not (count := archive.forget_private(connection, player_id, all_unrated)):
                break
        forgotten += count
    with context.engine.connect() as connection:
        tournament_ids = erasures.tournaments_of(connection, player_id)
        seats = erasures.seats_of(connection, player_id)
    for id in tournament_ids:
        with briefly(context) as connection:
            erasures.erase_from_tournament(connection, id, player_id)
    for start in range(0, len(seats), _MATCHES_AT_ONCE):
        with briefly(context) as connection:
            erasures.erase_from_matches(connection, dict(seats[start : start + _MATCHES_AT_ONCE]))
    with briefly(context) as connection:
        versions.set_current(connection, player_id, None)
        program_logs.delete_all(connection, player_id)
        count = erasures.delete_versions(connection, player_id)
    return {"stored matches": forgotten, "bot versions": count}


@contextmanager
def briefly(context: Context) -> Iterator[Connection]:
    """One transaction of many, with a pause after it."""
    with writing(context.engine) as connection:
        yield connection
    time.sleep(_PAUSE)
