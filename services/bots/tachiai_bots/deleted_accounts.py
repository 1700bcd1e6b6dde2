"""Deletes all that an account left in the bots service."""

from typing import Final

from sqlalchemy import Engine, delete, select, union

from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.runs.lifecycle import IS_SIMULATION
from tachiai_bots.tables import designers, simulations, uploads
from tachiai_shared.http.problems import Problem
from tachiai_shared.logs import get_logger
from tachiai_shared.storage.sql import writing

log = get_logger()

_ASKED_AT_ONCE: Final = 200


def purge_accounts(engine: Engine, owners: list[str]) -> dict[str, int]:
    """Deletes their simulations, reviews and uploads, and returns how many of each.

    Their goals go too. A worker that is playing one of those runs stops when it next renews its
    lease.
    """
    runs = delete(simulations).where(simulations.c.owner.in_(owners))
    deletions = {
        "simulations": runs.where(IS_SIMULATION),
        "reviews": runs.where(~IS_SIMULATION),
        "uploads": delete(uploads).where(uploads.c.owner.in_(owners)),
    }
    with writing(engine) as connection:
        connection.execute(delete(designers).where(designers.c.owner.in_(owners)))
        return {kind: connection.execute(each).rowcount for kind, each in deletions.items()}


def purge_deleted_accounts(engine: Engine, matchmaker: Matchmaker) -> None:
    """Purges the accounts that the matchmaker says are deleted.

    Asking at each sweep needs no message that could be lost, and nothing goes unless it answers.
    """
    owner = simulations.c.owner
    of_runs = select(owner).where(owner.is_not(None))
    query = union(select(uploads.c.owner), select(designers.c.owner), of_runs)
    with engine.connect() as connection:
        owners = list(connection.scalars(query))
    for start in range(0, len(owners), _ASKED_AT_ONCE):
        try:
            gone = matchmaker.deleted(owners[start : start + _ASKED_AT_ONCE])
        except Problem as failure:
            log.warning("deleted_players_unknown", cause=type(failure.__context__).__name__)
            return
        if gone:
            purge_accounts(engine, gone)
