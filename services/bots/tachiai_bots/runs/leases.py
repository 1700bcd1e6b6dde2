"""Which chunk a worker plays next, and how its result comes to count exactly once.

A worker holds a chunk for as long as it keeps renewing its lease, so a dead worker's chunk falls
due again. Transactions lock a run's row before its chunks'.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Final

from sqlalchemy import ColumnElement, Connection, Engine, exists, select, update

from tachiai_bots.runs import parts
from tachiai_bots.runs.lifecycle import IS_ACTIVE, add_chunks, end
from tachiai_bots.tables import chunks, simulations
from tachiai_shared.games import Json
from tachiai_shared.logs import get_logger
from tachiai_shared.storage.sql import UNAVAILABLE, writing

log = get_logger()

LEASE_SECONDS: Final = 15.0
MAX_ATTEMPTS: Final = 5
#: Charged to a run when it is handed a chunk, until the real time is known.
_ADVANCE_SECONDS: Final = 1.0


@dataclass(frozen=True)
class Lease:
    simulation: str
    #: One past the plan's last chunk stands for making the report.
    number: int
    plan: Json
    request_id: str

    @property
    def is_for_report(self) -> bool:
        return self.number == parts.chunk_count(self.plan)


def take(engine: Engine) -> Lease | None:
    """The first due chunk of the run that has had the least time so far."""
    while True:
        with engine.connect() as connection:
            id = connection.scalar(
                select(simulations.c.id)
                .where(IS_ACTIVE, exists().where(_is_due(simulations.c.id)))
                .order_by(simulations.c.served, simulations.c.created_at.desc())
                .limit(1)
            )
        if id is None:
            return None
        with writing(engine) as connection:
            if lease := _take_from(connection, id):
                return lease


def _take_from(connection: Connection, id: str) -> Lease | None:
    wanted = select(simulations.c.plan, simulations.c.request_id).where(simulations.c.id == id)
    run = connection.execute(wanted.with_for_update()).first()
    first_due = select(chunks.c.number, chunks.c.attempts).where(_is_due(id)).order_by("number")
    chunk = connection.execute(first_due.limit(1)).first()
    if run is None or chunk is None:
        return None
    if chunk.attempts >= MAX_ATTEMPTS:
        error = (
            f"Chunk {chunk.number} failed {MAX_ATTEMPTS} times. "
            f"The server's log has the cause, under the request id {run.request_id}."
        )
        end(connection, id, "failed", error=error)
        log.error("simulation_failed", simulation=id, chunk=chunk.number, request_id=run.request_id)
        return None
    lease = Lease(id, chunk.number, run.plan, run.request_id)
    _change(connection, lease, due_at=time.time() + LEASE_SECONDS, attempts=chunk.attempts + 1)
    connection.execute(
        update(simulations)
        .where(simulations.c.id == id)
        .values(status="running", served=simulations.c.served + _ADVANCE_SECONDS)
    )
    return lease


@contextmanager
def renewing(engine: Engine, lease: Lease) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(LEASE_SECONDS / 4):
            with suppress(*UNAVAILABLE), engine.connect() as connection:
                # In a transaction, this thread would hold SQLite's one write lock while it waited
                # for the GIL, which a compiled bot keeps for a whole decision.
                connection.execution_options(isolation_level="AUTOCOMMIT")
                _change(connection, lease, due_at=time.time() + LEASE_SECONDS)

    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()


def give_back(engine: Engine, lease: Lease) -> None:
    with writing(engine) as connection:
        _change(connection, lease, due_at=0)


def store(engine: Engine, lease: Lease, result: Json, games: int, seconds: float) -> None:
    """Keep the chunk's first result. After the run's last one, its report falls due."""
    this_run = simulations.c.id == lease.simulation
    with writing(engine) as connection:
        connection.execute(select(simulations.c.id).where(this_run).with_for_update())
        if not _change(connection, lease, due_at=None, result=result):
            return
        connection.execute(
            update(simulations)
            .where(this_run)
            .values(
                games_done=simulations.c.games_done + games,
                served=simulations.c.served + (seconds - _ADVANCE_SECONDS),
            )
        )
        if not connection.scalar(select(exists().where(_is_unplayed(lease.simulation)))):
            count = parts.chunk_count(lease.plan)
            add_chunks(connection, lease.simulation, range(count, count + 1))


def results(engine: Engine, lease: Lease) -> list[Json]:
    """In the order of their numbers; none if the run has ended meanwhile."""
    played = (chunks.c.simulation == lease.simulation) & chunks.c.due_at.is_(None)
    with engine.connect() as connection:
        return list(
            connection.scalars(select(chunks.c.result).where(played).order_by(chunks.c.number))
        )


def _change(connection: Connection, lease: Lease, **values: object) -> bool:
    """Update the chunk, unless it has its result or its run has ended."""
    this_chunk = _is_unplayed(lease.simulation) & (chunks.c.number == lease.number)
    return connection.execute(update(chunks).where(this_chunk).values(**values)).rowcount == 1


def _is_unplayed(simulation: str) -> ColumnElement[bool]:
    return (chunks.c.simulation == simulation) & chunks.c.due_at.is_not(None)


def _is_due(simulation: object) -> ColumnElement[bool]:
    return (chunks.c.simulation == simulation) & (chunks.c.due_at <= time.time())
