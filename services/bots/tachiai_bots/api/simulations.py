"""The routes of simulations."""

import gzip
from dataclasses import dataclass
from typing import Final

from celery import Celery
from flask import Response, request
from sqlalchemy import Engine

from tachiai_bots.api import schemas
from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.quotas import Asker
from tachiai_bots.runs import admission, lifecycle, queries
from tachiai_bots.runs.long_polls import Watchers
from tachiai_bots.runs.wakeups import wake_a_worker
from tachiai_bots.tables import simulations
from tachiai_lab.report import without_links
from tachiai_shared.http.downloads import INERT_PAGE
from tachiai_shared.http.problems import Problem, insufficient_scope
from tachiai_shared.http.routes import Call, Reply, Routes
from tachiai_shared.http.schemas import WaitQuery, page_of
from tachiai_shared.http.side_process import run_aside
from tachiai_shared.storage.sql import writing

_PAGE_HEADERS: Final = INERT_PAGE | {"Vary": "Accept-Encoding"}


@dataclass(frozen=True)
class Lab:
    engine: Engine
    celery: Celery
    watchers: Watchers
    quotas: bool
    matchmaker: Matchmaker


routes = Routes[Lab, str]("Simulations")


def asker_of(call: Call[Lab, str]) -> Asker:
    return Asker.at(call.address, call.caller, call.context.quotas)


def _read_request(call: Call[Lab, str]) -> admission.Asked:
    return admission.read_request(call.body)


@routes.add(
    "POST /v1/simulations",
    body=schemas.NewSimulation,
    answers={202: schemas.Simulation},
    token="required",
    scope="lab",
    idempotent=True,
    prepare=_read_request,
)
def create_simulation(call: Call[Lab, str]) -> Reply:
    """Start a duel, a playtest or a balance search, played by house bots."""
    lab = call.context
    id = admission.admit(lab.engine, call.prepared, asker_of(call), call.idempotency_key)
    created = queries.simulation(lab.engine, id)
    wake_a_worker(lab.celery)
    return created, 202, {"Location": f"/v1/simulations/{id}"}


@routes.add(
    "GET /v1/simulations",
    query=schemas.SimulationsQuery,
    answers={200: page_of(schemas.SimulationSummary)},
    problems=(403,),
    token="optional",
    scope="read",
)
def list_simulations(call: Call[Lab, str]) -> Reply:
    """List simulations, nightly runs among them, without their reports.

    Those with a custom ruleset are listed only for their owner, with `mine=true`, which takes
    the scope `lab`.
    """
    owner = call.caller if call.query["mine"] else None
    if owner and "lab" not in call.scopes:
        raise insufficient_scope("lab")
    return queries.listing(call.context.engine, owner, call.query)


@routes.add(
    "GET /v1/simulations/{id}",
    query=WaitQuery,
    answers={200: schemas.Simulation},
    token="optional",
    scope="read",
)
def get_simulation(call: Call[Lab, str], id: str) -> Reply:
    """Get a simulation's progress, and at the end its report.

    Anyone who has the id may. For `wait`, a change of status is news at once, and progress after
    half a second.
    """
    if call.query["wait"]:
        call.context.watchers.wait(id, call.query["wait"])
    return queries.simulation(call.context.engine, id)


@routes.add(
    "DELETE /v1/simulations/{id}",
    query=schemas.CancelQuery,
    answers={200: schemas.Simulation},
    token="required",
    scope="lab",
    problems=(403,),
)
def cancel_simulation(call: Call[Lab, str], id: str) -> Reply:
    """Cancel a simulation of your own. One that has ended stays as it is, unless `forget`."""
    engine = call.context.engine
    if queries.find(engine, id, simulations.c.owner).owner != call.caller:
        raise Problem("forbidden", "Only the player who started a simulation may cancel it.")
    with writing(engine) as connection:
        lifecycle.end(connection, id, "cancelled")
    ended = queries.simulation(engine, id)
    if call.query["forget"]:
        with writing(engine) as connection:
            lifecycle.forget(connection, id)
    return ended


@routes.add(
    "GET /v1/simulations/{id}/report.html",
    query=schemas.ReportQuery,
    answers={200: None},
    media=("text/html",),
    token="optional",
    scope="read",
)
def get_report_page(call: Call[Lab, str], id: str) -> Reply:
    """Get a finished simulation's report as one page, which needs no network."""
    status = queries.find(call.context.engine, id, simulations.c.status).status
    page = queries.gzipped_page(call.context.engine, id, call.query["lang"])
    if page is None:
        detail = f"Only a finished simulation has a report, and this one's status is `{status}`."
        raise Problem("not_found", detail)
    if call.query["download"]:
        saved = _PAGE_HEADERS | {"Content-Disposition": f'attachment; filename="{id}.html"'}
        html = run_aside(_to_save, page)
        return Response(html, headers=saved, mimetype="text/html")
    if request.accept_encodings["gzip"]:
        zipped = _PAGE_HEADERS | {"Content-Encoding": "gzip"}
        return Response(page, headers=zipped, mimetype="text/html")
    html = run_aside(gzip.decompress, page)
    return Response(html, headers=_PAGE_HEADERS, mimetype="text/html")


def _to_save(page: bytes) -> bytes:
    return without_links(gzip.decompress(page))
