"""The routes of simulations."""

import gzip
from dataclasses import dataclass
from typing import Final

from celery import Celery
from flask import Response, request
from sqlalchemy import Engine, update

from tachiai_bots import designers, real_matches
from tachiai_bots.api import schemas
from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.quotas import Asker
from tachiai_bots.runs import admission, lifecycle, privacy, queries
from tachiai_bots.runs.kinds import REQUESTABLE
from tachiai_bots.runs.long_polls import Watchers
from tachiai_bots.runs.wakeups import wake_a_worker
from tachiai_bots.tables import simulations
from tachiai_bots.uploads.reading import built_in_parent
from tachiai_lab.playtest.plan import PlaytestPlan
from tachiai_lab.playtest.summary import plain_answers
from tachiai_lab.report import without_links
from tachiai_shared.games import Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.downloads import INERT_PAGE
from tachiai_shared.http.problems import Problem, insufficient_scope
from tachiai_shared.http.routes import Call, Reply, Routes
from tachiai_shared.http.schemas import WaitQuery, page_of
from tachiai_shared.http.side_process import run_aside
from tachiai_shared.storage.sql import writing

_PAGE_HEADERS: Final = INERT_PAGE | {"Vary": "Accept-Encoding"}
_COOKIE: Final = "tachiai-report"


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


def _reader(call: Call[Lab, str]) -> str | None:
    """A token reads as a run's owner only if it has the scope `lab`."""
    return call.visitor if "lab" in call.scopes else None


def _require_own(call: Call[Lab, str], id: str, doing: str) -> None:
    run = queries.find(call.context.engine, id, simulations.c.owner, reader=call.caller)
    if run.owner != call.caller:
        raise Problem("forbidden", f"Only the player who started a simulation may {doing}.")


def _read_request(call: Call[Lab, str]) -> admission.Asked:
    if "parent" in call.body:
        built_in_parent(GAMES[call.body["game"]], call.body["parent"])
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
    engine, asked, asker = call.context.engine, call.prepared, asker_of(call)
    id = admission.look_ahead(engine, asked, asker, call.idempotency_key)
    if id is None:
        id = admission.admit(
            engine,
            asked._replace(plan=_callers_plan(call, asked.plan)),
            asker,
            call.idempotency_key,
            shared=privacy.starts_shared(engine, call.caller, call.body, asked.plan),
            parent=call.body.get("parent"),
        )
    created = queries.simulation(engine, id, call.caller)
    wake_a_worker(call.context.celery)
    return created, 202, {"Location": f"/v1/simulations/{id}"}


def _callers_plan(call: Call[Lab, str], plan: Json) -> Json:
    """Returns the plan with the caller's goals, pace and real matches, where it takes them."""
    lab, body, records = call.context, call.body, []
    own = designers.recall(lab.engine, call.caller, body["game"])
    if "goals" in body or "goals" not in REQUESTABLE[body["kind"]].takes:
        own.pop("goals", None)
    if body["kind"] != PlaytestPlan.KIND:
        own.pop("pace", None)
    if body.get("real_matches"):
        token = request.headers["Authorization"]
        records = real_matches.for_playtest(lab.matchmaker, token, body["game"], plan["rulesets"])
    return run_aside(admission.plan_with, body | own, records) if own or any(records) else plan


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

    Those that are private or have a custom ruleset are listed only for their owner, with
    `mine=true`, which takes the scope `lab`.
    """
    if call.query["mine"] and call.caller != _reader(call):
        raise insufficient_scope("lab")
    return queries.listing(call.context.engine, _reader(call), call.query)


@routes.add(
    "GET /v1/simulations/{id}",
    query=WaitQuery,
    answers={200: schemas.Simulation},
    token="optional",
    scope="read",
)
def get_simulation(call: Call[Lab, str], id: str) -> Reply:
    """Get a simulation's progress, and at the end its report.

    Anyone who has the id may, if it is `shared`. A private one is 404 for all but its owner's
    tokens with the scope `lab`. For `wait`, a change of status is news at once, and progress after
    half a second.
    """
    if call.query["wait"]:
        call.context.watchers.wait(id, call.query["wait"], reader=_reader(call))
    return queries.simulation(call.context.engine, id, _reader(call))


@routes.add(
    "PATCH /v1/simulations/{id}",
    body=schemas.Sharing,
    answers={200: schemas.Simulation},
    token="required",
    scope="lab",
    problems=(403,),
)
def share_simulation(call: Call[Lab, str], id: str) -> Reply:
    """Share a simulation of your own, or make it private.

    Whoever reads a shared one gets its cards and figures, but not the players' comments.
    """
    _require_own(call, id, "share it")
    with writing(call.context.engine) as connection:
        connection.execute(update(simulations).filter_by(id=id).values(shared=call.body["shared"]))
    return queries.simulation(call.context.engine, id, call.caller)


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
    _require_own(call, id, "cancel it")
    with writing(engine) as connection:
        lifecycle.end(connection, id, "cancelled")
    ended = queries.simulation(engine, id, call.caller)
    if call.query["forget"]:
        with writing(engine) as connection:
            lifecycle.forget(connection, id)
    return ended


@routes.add(
    "GET /v1/simulations/{id}/answers",
    query=schemas.AnswersQuery,
    answers={200: schemas.PlainAnswers},
    token="optional",
    scope="read",
)
def get_answers(call: Call[Lab, str], id: str) -> Reply:
    """Get a finished playtest's verdict, and what its real matches showed, as plain text."""
    run = queries.simulation(call.context.engine, id, _reader(call))
    if run["kind"] != PlaytestPlan.KIND or run["report"] is None:
        detail = f"Only a finished playtest has answers, and this {run['kind']} is {run['status']}."
        raise Problem("not_found", detail)
    if run["game"] not in GAMES:
        detail = f"This server no longer has the game {run['game']}. You can still read the report."
        raise Problem("not_found", detail)
    return {"items": run_aside(plain_answers, run["report"], call.query["lang"])}


@routes.add(
    "POST /v1/simulations/{id}/cookie",
    answers={204: None},
    token="required",
    scope="lab",
    problems=(403,),
)
def create_report_cookie(call: Call[Lab, str], id: str) -> Reply:
    """Let this browser open your simulation's `report.html` by a plain link, for an hour.

    A link cannot carry a token, and a key in the address would go to whoever is shown it.
    """
    _require_own(call, id, "read it as its owner")
    response = Response(status=204)
    response.set_cookie(
        _COOKIE,
        privacy.new_cookie(call.context.engine, id),
        max_age=privacy.COOKIE_SECONDS,
        path=f"/v1/simulations/{id}/report.html",
        secure=request.is_secure,
        httponly=True,
        samesite="Strict",
    )
    return response


@routes.add(
    "GET /v1/simulations/{id}/report.html",
    query=schemas.ReportQuery,
    answers={200: None},
    media=("text/html",),
    token="optional",
    scope="read",
)
def get_report_page(call: Call[Lab, str], id: str) -> Reply:
    """Get a finished simulation's report as one page, which needs no network.

    A private one takes its owner's token, or the cookie from `POST /v1/simulations/{id}/cookie`.
    """
    engine, reader = call.context.engine, _reader(call)
    if call.visitor is None and (cookie := request.cookies.get(_COOKIE)):
        reader = privacy.holder_of(engine, id, cookie)
    run = queries.find(engine, id, *simulations.c["status", "owner"], reader=reader)
    page = queries.gzipped_page(engine, id, call.query["lang"], queries.is_owner(run, reader))
    if page is None:
        detail = f"Only a finished simulation has a report, and this one is `{run.status}`."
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
