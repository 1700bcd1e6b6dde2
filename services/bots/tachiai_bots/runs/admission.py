"""What a player may ask for: a run of bounded size, a few at a time, and each only once."""

from hashlib import sha256
from typing import Final

import orjson
from sqlalchemy import Connection, Engine, func, select

from tachiai_bots.lab import plans
from tachiai_bots.runs.lifecycle import IS_ACTIVE, begin
from tachiai_bots.tables import simulations
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing

MAX_SECONDS: Final = 3600
MAX_GAMES: Final = 100_000
MAX_ACTIVE: Final = 2
MAX_ACTIVE_IN_ALL: Final = 100

_RETRY_SECONDS: Final = 10


def plan_for(request: Json) -> Json:
    """With no `games`, the lab's usual number, or as many as fit."""
    plan = _plan(request)
    share = min(MAX_SECONDS / plans.cost(plan), MAX_GAMES / plans.total_games(plan))
    if share >= 1:
        return plan
    fitting = int(plan["games"] * share) // 2 * 2
    if fitting and request.get("games") is None:
        return _plan(request | {"games": fitting})
    detail = (
        f"This run is too large: {plans.total_games(plan):,} games in all, for about "
        f"{plans.cost(plan):,.0f} s of one core. The limits are {MAX_GAMES:,} games and "
        f"{MAX_SECONDS:,} s. Ask for at most {fitting} games, for fewer rulesets or for quicker "
        "bots; the command line has no such limit."
    )
    fields: Json = {"errors": {"games": [detail]}, "limit": "simulation_size", "max_games": fitting}
    raise Problem("invalid_request", detail, **fields)


def _plan(request: Json) -> Json:
    game, bots = request["game"], request.get("bots")
    size: Json = {"games": request.get("games"), "seed": request.get("seed")}
    if request["kind"] == "duel":
        return plans.duel_plan(game, bots, ruleset=request.get("ruleset"), **size)
    proposals = request.get("proposals", False)
    return plans.playtest_plan(game, request["rulesets"], bots=bots, proposals=proposals, **size)


def admit(engine: Engine, request: Json, owner: str, key: str | None, quotas: bool) -> str:
    """The id of the new run, or of the one that this idempotency key made before."""
    plan = plan_for(request)
    asked = plan | {"seed": request.get("seed")}
    digest = sha256(orjson.dumps(asked, option=orjson.OPT_SORT_KEYS)).hexdigest()
    with writing(engine) as connection:
        if engine.dialect.name == "postgresql":
            connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(owner))))
        if key is not None and (id := _made_before(connection, owner, key, digest)):
            return id
        if quotas:
            _require_room(connection, owner)
        return begin(connection, plan, owner=owner, idempotency_key=key, request_digest=digest)


def _made_before(connection: Connection, owner: str, key: str, digest: str) -> str | None:
    earlier = connection.execute(
        select(simulations.c.id, simulations.c.request_digest).where(
            simulations.c.owner == owner, simulations.c.idempotency_key == key
        )
    ).first()
    if earlier and earlier.request_digest != digest:
        raise InvalidInput("Idempotency-Key", "It was used for another request. Send a new key.")
    return str(earlier.id) if earlier else None


def _require_room(connection: Connection, owner: str) -> None:
    active = connection.execute(
        select(simulations.c.id, simulations.c.owner).where(IS_ACTIVE)
    ).all()
    own = sorted(run.id for run in active if run.owner == owner)
    if len(own) >= MAX_ACTIVE:
        detail = (
            f"A player may have {MAX_ACTIVE} simulations queued or running, and you have "
            f"{' and '.join(own)}. Wait for one, or cancel it with `DELETE /v1/simulations/ID`."
        )
        raise Problem("rate_limited", detail, retry_after=_RETRY_SECONDS, limit="simulations")
    if len(active) >= MAX_ACTIVE_IN_ALL:
        detail = f"The server runs {MAX_ACTIVE_IN_ALL} simulations at most. Try again later."
        raise Problem("rate_limited", detail, retry_after=_RETRY_SECONDS, limit="all_simulations")
