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

from tachiai_bots.runs import fair_shares
from tachiai_bots.runs.budget import Meter, charge
from tachiai_bots.runs.kinds import open_plan
from tachiai_bots.runs.lifecycle import IS_ACTIVE, add_work, close_stage, drop_work, end, size_of
from tachiai_bots.tables import chunks, simulations, whole_plans
from tachiai_lab.runner.plan import Plan
from tachiai_shared.games import Json
from tachiai_shared.logs import get_logger
from tachiai_shared.storage.sql import UNAVAILABLE, writing

log = get_logger()

LEASE_SECONDS: Final = 15.0
MAX_ATTEMPTS: Final = 5
#: Charged to a run when it is handed a chunk, until the real time is known.
_ADVANCE_SECONDS: Final = 1.0
#: How a worker waits while others are changing every run that has work.
_TRIES: Final = 40
_PAUSE_SECONDS: Final = 0.025


@dataclass(frozen=True)
class Lease:
    simulation: str
    #: One past the plan's last chunk stands for making the report, or the next stage.
    number: int
    plan: Json
    request_id: str
    owner: str | None


def take(engine: Engine) -> Lease | None:
    """Leases the first due chunk of the run whose turn it is, passing over runs that are locked."""
    columns = simulations.c["id", "address", "owner", "kind", "games_total"]
    with_work = select(*columns).order_by(simulations.c.created_at)
    for _ in range(_TRIES):
        with engine.connect() as connection:
            found = with_work.where(IS_ACTIVE, exists().where(_is_due(simulations.c.id)))
            runs = fair_shares.in_turn(connection, connection.execute(found).all())
        if not runs:
            break
        for run in runs:
            with writing(engine) as connection:
                if lease := _take_from(connection, run.id):
                    fair_shares.begin_turn(connection, run, _ADVANCE_SECONDS)
                    return lease
        time.sleep(_PAUSE_SECONDS)
    return None


def _take_from(connection: Connection, id: str) -> Lease | None:
    wanted = select(*simulations.c["plan", "request_id", "owner"]).where(simulations.c.id == id)
    run = connection.execute(wanted.with_for_update(skip_locked=True)).first()
    due = select(chunks.c.number, chunks.c.attempts).where(_is_due(id))
    retries_first = due.order_by(chunks.c.attempts.desc(), chunks.c.due_at, chunks.c.number)
    chunk = connection.execute(retries_first.limit(1)).first()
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
    whole = connection.scalar(select(whole_plans.c.plan).filter_by(simulation=id))
    lease = Lease(id, chunk.number, whole or run.plan, run.request_id, run.owner)
    _change(connection, lease, due_at=time.time() + LEASE_SECONDS, attempts=chunk.attempts + 1)
    _update_run(connection, id, status="running")
    return lease


@contextmanager
def renewing(engine: Engine, lease: Lease) -> Iterator[Meter]:
    """Keeps the lease and charges the run meanwhile. Stops the meter's bots when it must."""
    done, meter = threading.Event(), Meter()

    def renew() -> None:
        while not done.wait(LEASE_SECONDS / 8):
            with suppress(*UNAVAILABLE), engine.connect() as connection:
                # In a transaction, this thread would hold SQLite's one write lock while it waited
                # for the GIL, which a compiled bot keeps for a whole decision.
                connection.execution_options(isolation_level="AUTOCOMMIT")
                is_held = _change(connection, lease, due_at=time.time() + LEASE_SECONDS)
                seconds = meter.uncharged()
                fair_shares.count(connection, lease.simulation, seconds)
                may_go_on = charge(connection, lease.simulation, seconds, meter.seconds)
                if not (is_held and may_go_on):
                    meter.stop.set()

    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield meter
    finally:
        done.set()
        renewer.join()


def shorten_those_from_the_future(engine: Engine) -> None:
    """After the clock is set back, a dead worker's lease would last for that much longer."""
    of_active_runs = chunks.c.simulation.in_(select(simulations.c.id).where(IS_ACTIVE))
    with writing(engine) as connection:
        due_at = time.time() + LEASE_SECONDS
        too_long = of_active_runs & (chunks.c.due_at > due_at + LEASE_SECONDS)
        connection.execute(update(chunks).where(too_long).values(due_at=due_at))


def give_back(engine: Engine, lease: Lease) -> None:
    with writing(engine) as connection:
        _change(connection, lease, due_at=0)


def store(engine: Engine, lease: Lease, result: Json, games: int, seconds: float) -> None:
    """Keep the chunk's first result. After the last, or at the budget's end, the report is due."""
    id = lease.simulation
    with writing(engine) as connection:
        _lock(connection, id)
        fair_shares.count(connection, id, seconds - _ADVANCE_SECONDS)
        if not _change(connection, lease, due_at=None, result=result):
            return
        _update_run(connection, id, games_done=simulations.c.games_done + games)
        may_go_on = charge(connection, id, seconds, result_bytes=size_of(result))
        if not may_go_on or not connection.scalar(select(exists().where(_is_unplayed(id)))):
            close_stage(connection, id, open_plan(lease.plan))


def cut_short(engine: Engine, lease: Lease) -> None:
    """Have the report made of what there is, unless the run has got that far already."""
    with writing(engine) as connection:
        _lock(connection, lease.simulation)
        if _change(connection, lease, due_at=0):
            close_stage(connection, lease.simulation, open_plan(lease.plan))


def begin_stage(engine: Engine, lease: Lease, plan: Plan) -> None:
    """Replace the plan and its chunks, unless another worker has, or the run has ended."""
    id = lease.simulation
    with writing(engine) as connection:
        _lock(connection, id)
        if _change(connection, lease, due_at=0):
            drop_work(connection, id)
            add_work(connection, id, plan)
            size = size_of(plan.stored)
            _update_run(connection, id, plan=plan.kept(), stored_bytes=size, result_bytes=0)


def results(engine: Engine, lease: Lease) -> dict[int, Json] | None:
    """By number, in order. Returns None if the run has ended or gone on to another stage."""
    found = select(chunks.c.number, chunks.c.result).where(chunks.c.simulation == lease.simulation)
    with engine.connect() as connection:
        rows = {row.number: row.result for row in connection.execute(found.order_by("number"))}
    if lease.number not in rows:
        return None
    return {number: result for number, result in rows.items() if result is not None}


def _lock(connection: Connection, id: str) -> None:
    connection.execute(select(simulations.c.id).where(simulations.c.id == id).with_for_update())


def _update_run(connection: Connection, id: str, **values: object) -> None:
    connection.execute(update(simulations).where(simulations.c.id == id).values(**values))


def _change(connection: Connection, lease: Lease, **values: object) -> bool:
    """Update the chunk, unless it has its result or its run has ended."""
    this_chunk = _is_unplayed(lease.simulation) & (chunks.c.number == lease.number)
    return connection.execute(update(chunks).where(this_chunk).values(**values)).rowcount == 1


def _is_unplayed(simulation: str) -> ColumnElement[bool]:
    return (chunks.c.simulation == simulation) & chunks.c.due_at.is_not(None)


def _is_due(simulation: object) -> ColumnElement[bool]:
    return (chunks.c.simulation == simulation) & (chunks.c.due_at <= time.time())
