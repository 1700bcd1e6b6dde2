"""Bots that the server runs: their owners' routes, and their workers'."""

from typing import Any

from flask import Response

from tachiai_matchmaker.model.callers import ProgramPass
from tachiai_matchmaker.play import decisions
from tachiai_matchmaker.programs import checks, logs, uploads
from tachiai_matchmaker.routes.calls import Call, Routes, account
from tachiai_matchmaker.schemas import programs as schemas
from tachiai_matchmaker.schemas.answers import Match
from tachiai_shared.http import routes as shared
from tachiai_shared.http.routes import Reply
from tachiai_shared.http.schemas import WaitQuery
from tachiai_shared.programs import Program, read_program

routes = Routes("Programs")


def _read_source(call: shared.Call[Any, Any]) -> Program:
    return read_program(call.body.pop("language"), call.body.pop("source"))


@routes.add(
    "POST /v1/programs",
    body=schemas.NewProgram,
    prepare=_read_source,
    answers={202: schemas.Program},
    token="required",
    scope="programs",
    idempotent=True,
    problems=(409,),
)
def create_program(call: Call) -> Reply:
    """Upload a bot for the server to run.

    It is `checking` until it has played a few trial games. The first accepted program makes the
    bot's account, and the newest accepted one plays.
    """
    asker = (account(call).player, call.address, call.idempotency_key)
    made = uploads.upload(call.context, *asker, call.prepared, **call.body)
    return made, 202, {"Location": f"/v1/programs/{made['id']}"}


@routes.add("GET /v1/programs", answers={200: schemas.Programs}, token="required", scope="programs")
def list_programs(call: Call) -> Reply:
    """Your programs."""
    return uploads.listing(call.context, account(call).player)


@routes.add(
    "GET /v1/programs/{id}",
    query=WaitQuery,
    answers={200: schemas.Program},
    token="required",
    scope="programs",
)
def get_program(call: Call, id: str) -> Reply:
    """One of your programs. `wait` holds the request while it is `checking`."""
    context, owner = call.context, account(call).player
    found = uploads.read(context, owner, id)
    if found["status"] != "checking" or not call.query["wait"]:
        return found
    return context.news.wait(
        id,
        call.query["wait"],
        lambda: uploads.read(context, owner, id),
        lambda it: it["status"] != "checking",
    )


@routes.add(
    "GET /v1/programs/{id}/source",
    answers={200: schemas.ProgramSource},
    token="required",
    scope="programs",
)
def get_program_source(call: Call, id: str) -> Reply:
    """The files of one of your programs."""
    return uploads.source(call.context, call.caller, id)


@routes.add(
    "GET /v1/programs/{id}/log",
    query=schemas.LogQuery,
    answers={200: schemas.ProgramLog},
    token="required",
    scope="programs",
    problems=(409,),
)
def get_program_log(call: Call, id: str) -> Reply:
    """What your bot printed and raised in a match that is over.

    Any of the bot's programs will do, whichever one played.
    """
    return logs.read(call.context, account(call).player, id, call.query["match"])


@routes.add("DELETE /v1/programs/{id}", answers={204: None}, token="required", scope="programs")
def delete_program(call: Call, id: str) -> Reply:
    """Delete one of your programs.

    The bot resigns the matches that it is playing with it, and leaves such running tournaments.
    The newest accepted program that is left plays. With none, the bot is offline and its logs go.
    """
    uploads.delete(call.context, account(call).player, id)
    return Response(status=204)


@routes.add(
    "POST /v1/programs/{id}/verdict",
    body=schemas.Verdict,
    answers={204: None},
    token="required",
    scope="programs",
)
def give_verdict(call: Call, id: str) -> Reply:
    """For the server's own workers: accept or reject a program."""
    if call.caller != ProgramPass(id):
        raise uploads.not_found()
    checks.conclude(call.context, id, **call.body)
    return Response(status=204)


@routes.add(
    "POST /v1/matches/{id}/decisions",
    body=schemas.Decision,
    answers={200: Match},
    token="required",
    scope="play",
    frequent=True,
    problems=(403, 409),
)
def report_decision(call: Call, id: str) -> Reply:
    """For the server's own workers: a hosted bot's actions or fault, with its output."""
    return decisions.decide(call.context, id, call.caller, **call.body)
