"""Unfinished playtests of 0.1.0 play their chunks again, since those lack the newer figures."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_runs = sa.table(
    "bots_simulations",
    sa.column("id"),
    sa.column("kind"),
    sa.column("status"),
    sa.column("games_done", sa.Integer),
    sa.column("plan", sa.JSON),
)
_chunks = sa.table(
    "bots_chunks",
    sa.column("simulation"),
    sa.column("number", sa.Integer),
    sa.column("due_at", sa.Double),
    sa.column("attempts", sa.Integer),
    sa.column("result", sa.JSON(none_as_null=True)),
)


def upgrade() -> None:
    connection = op.get_bind()
    unfinished = sa.select(_runs.c.id, _runs.c.plan).where(
        _runs.c.status.in_(("queued", "running")), _runs.c.kind.in_(("playtest", "nightly"))
    )
    for id, plan in connection.execute(unfinished).all():
        parts = plan.get("parts", [plan])
        for part in parts:
            if part["kind"] == "playtest":
                part.setdefault("warnings", [])
        games_done = _runs.c.games_done - _reopen_old_chunks(connection, id, parts)
        this_run = sa.update(_runs).where(_runs.c.id == id)
        connection.execute(this_run.values(plan=plan, games_done=games_done))


def _reopen_old_chunks(connection: sa.Connection, id: str, parts: list[Any]) -> int:
    """Returns how many games those chunks had counted."""
    of_the_run = _chunks.c.simulation == id
    played = sa.select(_chunks.c.number, _chunks.c.result).where(
        of_the_run, _chunks.c.due_at.is_(None)
    )
    old = {
        number: len(result["metrics"]["skill_gap"])
        for number, result in connection.execute(played)
        if "metrics" in result and "win_effects" not in result
    }
    for number in old:
        this_chunk = sa.update(_chunks).where(of_the_run, _chunks.c.number == number)
        connection.execute(this_chunk.values(due_at=0, attempts=0, result=None))
    if old:
        # The number after the last chunk stands for making the report, which must now wait.
        rows = [row for part in parts for row in part["rows"]]
        count = sum(len(range(0, row["seeds"], row["seeds_per_chunk"])) for row in rows)
        connection.execute(sa.delete(_chunks).where(of_the_run, _chunks.c.number == count))
    return sum(old.values())
