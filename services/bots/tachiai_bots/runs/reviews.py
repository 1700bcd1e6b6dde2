"""Admits reviews. Each is stored once, under an id that follows from its record."""

from hashlib import sha256
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, Engine, select

from tachiai_bots.quotas import Asker, require_room, taking_turns
from tachiai_bots.runs.lifecycle import begin, forget, size_of
from tachiai_bots.tables import simulations
from tachiai_lab.review.plan import review_plan
from tachiai_shared.games import Json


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


def admit(engine: Engine, asked: Asked, asker: Asker) -> None:
    """Start the review, unless it is under way or finished. One that failed starts again."""
    with taking_turns(engine, asker.address, asker.owner, asked.id) as connection:
        if _exists(connection, asked.id):
            return
        forget(connection, asked.id)
        require_room(connection, asker, "review", size_of(asked.plan))
        begin(connection, asked.plan, asked.id, **asker.columns)


def _exists(connection: Connection, id: str) -> bool:
    status = connection.scalar(select(simulations.c.status).where(simulations.c.id == id))
    return status in ("queued", "running", "finished")
