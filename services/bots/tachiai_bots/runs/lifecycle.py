"""How a run begins, ends and is forgotten."""

import secrets
import time
from typing import Any, Final

from sqlalchemy import Connection, Engine, delete, func, insert, select, update

from tachiai_bots.lab.plans import has_custom_ruleset
from tachiai_bots.runs import parts
from tachiai_bots.tables import chunks, simulations
from tachiai_shared.games import Json
from tachiai_shared.logs import current_request_id
from tachiai_shared.storage.sql import writing

STATUSES: Final = ("queued", "running", "finished", "cancelled", "failed")
IS_ACTIVE: Final = simulations.c.status.in_(("queued", "running"))

_PRUNED_AT_ONCE: Final = 50


def begin(connection: Connection, plan: Json, **columns: Any) -> str:
    """Store a run with all its chunks, and return its id, which cannot be guessed."""
    id = f"s_{secrets.token_hex(12)}"
    # Level with the least served: a newcomer neither waits for older runs nor shuts them out.
    level = connection.scalar(select(func.min(simulations.c.served)).where(IS_ACTIVE))
    connection.execute(
        insert(simulations).values(
            id=id,
            kind=plan["kind"],
            status="queued",
            listed=not any(map(has_custom_ruleset, parts.parts_of(plan))),
            request_id=current_request_id() or id,
            created_at=time.time(),
            games_done=0,
            games_total=parts.total_games(plan),
            served=level or 0.0,
            summary=parts.summary(plan),
            plan=plan,
            **columns,
        )
    )
    add_chunks(connection, id, range(parts.chunk_count(plan)))
    return id


def add_chunks(connection: Connection, id: str, numbers: range) -> None:
    rows = [{"simulation": id, "number": number, "due_at": 0, "attempts": 0} for number in numbers]
    connection.execute(insert(chunks), rows)


def end(connection: Connection, id: str, status: str, **columns: Any) -> bool:
    """End the run, unless it has ended already."""
    ended = connection.execute(
        update(simulations)
        .where(simulations.c.id == id, IS_ACTIVE)
        .values(status=status, finished_at=time.time(), **columns)
    )
    connection.execute(delete(chunks).where(chunks.c.simulation == id))
    return ended.rowcount == 1


def prune(engine: Engine, keep_days: int) -> None:
    """Delete some of the ended runs that are older than that; 0 keeps all."""
    if not keep_days:
        return
    is_old = simulations.c.created_at < time.time() - keep_days * 86_400
    with engine.connect() as connection:
        found = select(simulations.c.id).where(is_old, ~IS_ACTIVE).limit(_PRUNED_AT_ONCE)
        ids = connection.scalars(found).all()
    if ids:
        with writing(engine) as connection:
            connection.execute(delete(simulations).where(simulations.c.id.in_(ids)))
