"""How a run begins, ends and is forgotten."""

import secrets
import time
from typing import Any, Final

import orjson
from sqlalchemy import Connection, Engine, Text, cast, delete, func, insert, select, update

from tachiai_bots.runs.kinds import SIMULATION_KINDS, first_chunk, open_plan, rulesets_of
from tachiai_bots.tables import chunks, simulations, whole_plans
from tachiai_lab.runner.plan import Plan
from tachiai_lab.runner.rulesets import ruleset_name
from tachiai_shared.games import Json
from tachiai_shared.logs import current_request_id
from tachiai_shared.storage.sql import writing

STATUSES: Final = ("queued", "running", "finished", "cancelled", "failed")
IS_ACTIVE: Final = simulations.c.status.in_(("queued", "running"))
IS_SIMULATION: Final = simulations.c.kind.in_(SIMULATION_KINDS)

_PRUNED_AT_ONCE: Final = 50


def begin(connection: Connection, stored: Json, id: str | None = None, **columns: Any) -> str:
    """Stores a run with its chunks, and returns its id. The default one cannot be guessed."""
    id = id or f"s_{secrets.token_hex(12)}"
    plan, is_built_in = open_plan(stored), all(isinstance(it, str) for it in rulesets_of(stored))
    connection.execute(
        insert(simulations).values(
            id=id,
            kind=plan.KIND,
            status="queued",
            listed=plan.KIND in SIMULATION_KINDS and is_built_in,
            request_id=current_request_id() or id,
            created_at=time.time(),
            games_done=0,
            games_total=plan.total_games,
            summary=_summary(stored),
            plan=plan.kept(),
            stored_bytes=size_of(stored),
            **columns,
        )
    )
    add_work(connection, id, plan)
    return id


def _summary(stored: Json) -> Json:
    """Returns what lists show of the plan."""
    names = [stored.get("ruleset_name") or ruleset_name(one) for one in rulesets_of(stored)]
    return {name: stored.get(name) for name in ("game", "seed", "date")} | {
        "bots": stored.get("bots", []),
        "ruleset_names": stored.get("ruleset_names", names),
    }


def size_of(value: Json) -> int:
    return len(orjson.dumps(value))


def add_work(connection: Connection, id: str, plan: Plan) -> None:
    """Stores what only the workers need: the chunks, and the whole plan if less of it is kept.

    All chunks are due at once. Their times, long past, only give the order in which to play them.
    """
    if plan.kept() != plan.stored:
        connection.execute(insert(whole_plans).values(simulation=id, plan=plan.stored))
    rows = [
        {"simulation": id, "number": number, "due_at": share, "attempts": 0}
        for number, share in enumerate(plan.progress, first_chunk(plan.stored))
    ]
    connection.execute(insert(chunks), rows)


def drop_work(connection: Connection, id: str) -> bool:
    """Deletes what `add_work` stored, and returns whether that had a whole plan."""
    connection.execute(delete(chunks).where(chunks.c.simulation == id))
    return connection.execute(delete(whole_plans).filter_by(simulation=id)).rowcount == 1


def close_stage(connection: Connection, id: str, plan: Plan) -> None:
    """Drops the unplayed chunks, and adds the one that stands for making the report."""
    connection.execute(delete(chunks).where(chunks.c.simulation == id, chunks.c.due_at >= 0))
    number = first_chunk(plan.stored) + plan.chunk_count
    connection.execute(insert(chunks).values(simulation=id, number=number, due_at=0, attempts=0))


def end(connection: Connection, id: str, status: str, **columns: Any) -> bool:
    """Ends the run, unless it has ended already."""
    change = update(simulations).where(simulations.c.id == id)
    ended = connection.execute(
        change.where(IS_ACTIVE).values(status=status, finished_at=time.time(), **columns)
    )
    if drop_work(connection, id) and "stored_bytes" not in columns:
        connection.execute(change.values(stored_bytes=func.length(cast(simulations.c.plan, Text))))
    return ended.rowcount == 1


def forget(connection: Connection, id: str) -> None:
    """Deletes the run with its chunks and pages."""
    connection.execute(delete(simulations).where(simulations.c.id == id))


def prune(engine: Engine, before: float) -> None:
    """Deletes some of the ended runs that were created before that time."""
    is_old = simulations.c.created_at < before
    with engine.connect() as connection:
        found = select(simulations.c.id).where(is_old, ~IS_ACTIVE).limit(_PRUNED_AT_ONCE)
        ids = connection.scalars(found).all()
    if ids:
        with writing(engine) as connection:
            connection.execute(delete(simulations).where(simulations.c.id.in_(ids)))
