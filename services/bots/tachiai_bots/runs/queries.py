"""Reads runs from the database, in the form in which the API shows them."""

from datetime import UTC, datetime
from typing import Any, Final

from sqlalchemy import ColumnElement, Engine, Row, literal, select, tuple_

from tachiai_bots.runs.kinds import rulesets_of
from tachiai_bots.runs.lifecycle import IS_SIMULATION
from tachiai_bots.runs.privacy import without_comments
from tachiai_bots.tables import OWNERS_PAGE, pages, simulations
from tachiai_lab.playtest.plan import PlaytestPlan
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.cursors import read_cursor
from tachiai_shared.http.problems import Problem

_SHOWN: Final = simulations.c[
    "id",
    "kind",
    "status",
    "created_at",
    "finished_at",
    "games_done",
    "games_total",
    "error",
    "summary",
    "owner",
    "shared",
]


def find(
    engine: Engine,
    id: str,
    *columns: ColumnElement[Any],
    noun: str = "simulation",
    reader: str | None = None,
) -> Row[Any]:
    """Returns those columns of a `simulation` or a `review`. A private one is only its owner's."""
    may_read = simulations.c.shared | (simulations.c.owner == (reader or ""))
    wanted = (simulations.c.id == id) & (~IS_SIMULATION if noun == "review" else IS_SIMULATION)
    with engine.connect() as connection:
        row = connection.execute(select(*columns).where(wanted, may_read)).first()
    if row is None:
        private = ", or its owner has not shared it" if noun == "simulation" else ""
        raise Problem("not_found", f"No {noun} has that id{private}. Old ones are deleted in time.")
    return row


def simulation(engine: Engine, id: str, reader: str | None = None) -> Json:
    row = find(engine, id, *_SHOWN, *simulations.c["plan", "report", "parent"], reader=reader)
    is_own = is_owner(row, reader)
    whole = {
        "rulesets": rulesets_of(row.plan),
        "under_test": _under_test(row),
        "parent": row.parent if is_own else None,
        "report": row.report if is_own else row.report and without_comments(row.report),
    }
    return _shown(row, reader) | whole


def is_owner(row: Row[Any], reader: str | None) -> bool:
    return reader is not None and row.owner == reader


def _under_test(row: Row[Any]) -> object:
    if row.kind == PlaytestPlan.KIND and row.plan["game"] in GAMES:
        return PlaytestPlan(row.plan).under_test
    return (row.report or row.plan).get("under_test")


def review(engine: Engine, id: str) -> Json:
    row = find(engine, id, *_SHOWN, simulations.c.report, noun="review")
    return _run(row) | {"game": row.summary["game"], "report": row.report}


def listing(engine: Engine, reader: str | None, query: Json) -> Json:
    """Returns one page of the public runs, or with `mine`, of the reader's own."""
    is_public = simulations.c.listed & simulations.c.shared
    is_own = simulations.c.owner == (reader or "")
    order = simulations.c.created_at, simulations.c.id
    found = select(*_SHOWN).where(is_own if query.get("mine") else is_public, IS_SIMULATION)
    for name in query.keys() & {"kind", "status"}:
        found = found.where(simulations.c[name] == query[name])
    if "cursor" in query:
        last = read_cursor(query["cursor"], float, str, separator="-")
        found = found.where(tuple_(*order) < tuple_(*map(literal, last)))
    newest_first = found.order_by(*(column.desc() for column in order))
    with engine.connect() as connection:
        rows = connection.execute(newest_first.limit(query["limit"] + 1)).all()
    page = rows[: query["limit"]]
    cursor = f"{page[-1].created_at!r}-{page[-1].id}" if len(rows) > len(page) else None
    return {"items": [_shown(row, reader) for row in page], "next": cursor}


def latest_reports(engine: Engine, kind: str, count: int) -> list[Json]:
    """Returns the last finished runs' reports, oldest first."""
    finished = (simulations.c.kind == kind) & (simulations.c.status == "finished")
    found = select(simulations.c.report).where(finished).order_by(simulations.c.created_at.desc())
    with engine.connect() as connection:
        return list(connection.scalars(found.limit(count)))[::-1]


def gzipped_page(engine: Engine, id: str, language: str, is_own: bool) -> bytes | None:
    editions = [language, language + OWNERS_PAGE] if is_own else [language]
    found = select(pages.c.gzipped_html).filter_by(simulation=id)
    found = found.where(pages.c.language.in_(editions))
    owners_first = found.order_by((pages.c.language == language).asc()).limit(1)
    with engine.connect() as connection:
        page: bytes | None = connection.scalar(owners_first)
    return page


def _shown(row: Row[Any], reader: str | None) -> Json:
    access = {"shared": row.shared, "mine": is_owner(row, reader)}
    return _run(row) | {"kind": row.kind, **row.summary} | access


def _run(row: Row[Any]) -> Json:
    return {
        "id": row.id,
        "status": row.status,
        "progress": {"done": row.games_done, "total": row.games_total},
        "created_at": timestamp(row.created_at),
        "finished_at": row.finished_at and timestamp(row.finished_at),
        "error": row.error,
    }


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
