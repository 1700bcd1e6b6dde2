"""Admits reviews. Each is stored once, under an id that follows from its record."""

from hashlib import sha256
from typing import Final, NamedTuple

import orjson
from sqlalchemy import Connection, Engine, delete, func, select

from tachiai_bots.lab.kinds.review import review_plan
from tachiai_bots.runs.admission import require_space_in_all, take_turns
from tachiai_bots.runs.lifecycle import IS_ACTIVE, IS_SIMULATION, begin, forget, size_of
from tachiai_bots.tables import simulations
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing

MAX_ACTIVE: Final = 2
MAX_ACTIVE_IN_ALL: Final = 200
#: Of the reviews that one player was the first to ask for. The oldest go, and can be made again.
MAX_BYTES: Final = 20 * 2**20

_RETRY_SECONDS: Final = 2


class Asked(NamedTuple):
    #: Only someone who has the record can work it out.
    id: str
    plan: Json


def asked_for(record: Json) -> Asked:
    """For a verified record, or the matchmaker's own."""
    plan = review_plan(record).stored
    digest = sha256(orjson.dumps(plan, option=orjson.OPT_SORT_KEYS)).hexdigest()
    return Asked(f"r_{digest[:24]}", plan)


def exists(engine: Engine, id: str) -> bool:
    with engine.connect() as connection:
        return _exists(connection, id)


def admit(engine: Engine, asked: Asked, owner: str, quotas: bool) -> None:
    """Start the review, unless it is under way or finished. One that failed starts again."""
    with writing(engine) as connection:
        take_turns(connection, "reviews")
        if _exists(connection, asked.id):
            return
        forget(connection, asked.id)
        if quotas:
            _require_room(connection, owner)
            _drop_oldest(connection, owner)
            require_space_in_all(connection, size_of(asked.plan))
        begin(connection, asked.plan, asked.id, owner=owner)


def _exists(connection: Connection, id: str) -> bool:
    status = connection.scalar(select(simulations.c.status).where(simulations.c.id == id))
    return status in ("queued", "running", "finished")


def _require_room(connection: Connection, owner: str) -> None:
    owners = connection.scalars(select(simulations.c.owner).where(IS_ACTIVE, ~IS_SIMULATION)).all()
    if owners.count(owner) >= MAX_ACTIVE:
        detail = f"A player may have {MAX_ACTIVE} reviews queued or running. Wait for one of yours."
        raise Problem("rate_limited", detail, retry_after=_RETRY_SECONDS, limit="reviews")
    if len(owners) >= MAX_ACTIVE_IN_ALL:
        detail = f"The server runs {MAX_ACTIVE_IN_ALL} reviews at most. Try again shortly."
        raise Problem("rate_limited", detail, retry_after=_RETRY_SECONDS, limit="all_reviews")


def _drop_oldest(connection: Connection, owner: str) -> None:
    run = simulations.c
    with_newer = func.sum(run.stored_bytes).over(order_by=run.created_at.desc()).label("bytes")
    own = select(run.id, with_newer).where(run.owner == owner, ~IS_SIMULATION, ~IS_ACTIVE)
    sizes = own.subquery()
    past_the_limit = select(sizes.c.id).where(sizes.c.bytes > MAX_BYTES)
    connection.execute(delete(simulations).where(run.id.in_(past_the_limit)))
