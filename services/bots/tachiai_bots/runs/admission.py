"""What a player may ask for: a run of bounded size, a few at a time, and each only once."""

from hashlib import sha256
from typing import Final, NamedTuple

import orjson
from sqlalchemy import Connection, Engine, func, select

from tachiai_bots.lab.kinds.plan import Plan
from tachiai_bots.lab.plans import KINDS
from tachiai_bots.runs.budget import MAX_SECONDS
from tachiai_bots.runs.lifecycle import IS_ACTIVE, IS_SIMULATION, begin, size_of
from tachiai_bots.tables import simulations
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing

MAX_ACTIVE: Final = 2
MAX_ACTIVE_IN_ALL: Final = 100
#: Estimated, for the games of one seed, which no worker can share with another run.
MAX_DEAL_SECONDS: Final = 30
#: Of plans, reports and pages.
MAX_BYTES: Final = 100 * 2**20
MAX_BYTES_IN_ALL: Final = 20 * 2**30

_RETRY_SECONDS: Final = 10
_BYTES: Final = select(func.coalesce(func.sum(simulations.c.stored_bytes), 0))


class Asked(NamedTuple):
    plan: Json
    #: Equal for equal requests, also when the plan's seed was drawn at random.
    digest: str


def plan_for(request: Json) -> Plan:
    """With no `games`, the lab's usual number, or as many as fit."""
    kind = KINDS[request["kind"]]
    plan = kind.from_request(request)
    if plan.slowest_deal > MAX_DEAL_SECONDS:
        detail = (
            f"Games under these rules last too long: one deal would take about "
            f"{plan.slowest_deal:,.0f} s, and the limit is {MAX_DEAL_SECONDS} s. Ask for quicker "
            "bots; the command line has no such limit."
        )
        raise _too_large(detail, "bots", 0)
    share = min(MAX_SECONDS / plan.cost, kind.MAX_SERVER_GAMES / plan.total_games)
    if share >= 1:
        return plan
    fitting = int(plan.stored["games"] * share) // 2 * 2
    if fitting and request.get("games") is None:
        return kind.from_request(request | {"games": fitting})
    detail = (
        f"This run is too large: {plan.total_games:,} games in all, for about "
        f"{plan.cost:,.0f} s of one core. The limits are {kind.MAX_SERVER_GAMES:,} games and "
        f"{MAX_SECONDS:,} s. Ask for at most {fitting} games, for fewer rulesets or for quicker "
        "bots; the command line has no such limit."
    )
    raise _too_large(detail, "games", fitting)


def _too_large(detail: str, field: str, fitting: int) -> Problem:
    fields: Json = {"errors": {field: [detail]}, "limit": "simulation_size", "max_games": fitting}
    return Problem("invalid_request", detail, **fields)


def read_request(request: Json) -> Asked:
    """The part of admission that only computes."""
    plan = plan_for(request).stored
    asked = plan | {"seed": request.get("seed")}
    return Asked(plan, sha256(orjson.dumps(asked, option=orjson.OPT_SORT_KEYS)).hexdigest())


def admit(engine: Engine, asked: Asked, owner: str, key: str | None, quotas: bool) -> str:
    """The id of the new run, or of the one that this idempotency key made before."""
    plan, digest = asked
    with writing(engine) as connection:
        take_turns(connection, owner)
        if key is not None and (id := _made_before(connection, owner, key, digest)):
            return id
        if quotas:
            _require_room(connection, owner)
            _require_space(connection, owner, size_of(plan))
        return begin(connection, plan, owner=owner, idempotency_key=key, request_digest=digest)


def take_turns(connection: Connection, name: str) -> None:
    """Wait for other transactions that gave this name. SQLite has one writer at a time anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(name))))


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
        select(simulations.c.id, simulations.c.owner).where(IS_ACTIVE, IS_SIMULATION)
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


def _require_space(connection: Connection, owner: str, size: int) -> None:
    own = _BYTES.where(simulations.c.owner == owner, IS_SIMULATION)
    if connection.execute(own).scalar_one() + size > MAX_BYTES:
        detail = (
            f"A player's simulations may take {MAX_BYTES >> 20} MiB, and yours are at that limit. "
            "Delete old ones with `DELETE /v1/simulations/ID?forget=true`."
        )
        raise Problem("rate_limited", detail, retry_after=_RETRY_SECONDS, limit="simulation_bytes")
    require_space_in_all(connection, size)


def require_space_in_all(connection: Connection, size: int) -> None:
    if connection.execute(_BYTES).scalar_one() + size > MAX_BYTES_IN_ALL:
        detail = "The server has no room for another run until old ones expire."
        raise Problem("rate_limited", detail, retry_after=3600, limit="all_simulation_bytes")
