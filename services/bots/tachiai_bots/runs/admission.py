"""Admits the simulations and reviews that players ask for: of bounded size, and each only once."""

from hashlib import sha256
from typing import Any, Final, NamedTuple

import orjson
from sqlalchemy import Connection, Engine, select

from tachiai_bots.quotas import Asker, require_room, taking_turns
from tachiai_bots.runs.budget import MAX_SECONDS
from tachiai_bots.runs.kinds import REQUESTABLE, SERVICE_FIELDS
from tachiai_bots.runs.lifecycle import begin, forget, size_of
from tachiai_bots.tables import simulations
from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.review.plan import review_plan
from tachiai_lab.runner.plan import Plan
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.registry import find_game
from tachiai_shared.http.problems import Problem

#: Estimated, for the games of one seed, which no worker can share with another run.
MAX_DEAL_SECONDS: Final = 30
MAX_CARD_ROWS: Final = 6000


class Asked(NamedTuple):
    plan: Json
    #: Equal for equal requests, also when the plan's seed was drawn at random.
    digest: str

    @property
    def review_id(self) -> str:
        """Only someone who has the record can work it out."""
        return f"r_{self.digest[:24]}"


def plan_for(request: Json) -> Plan:
    """Returns the plan. With no `games` it has the lab's usual number, or as many as fit."""
    kind = REQUESTABLE[request["kind"]]
    fields = _plan_fields(request)
    plan = kind.plan(kind.build(**fields))
    if _card_rows(plan.stored) > MAX_CARD_ROWS:
        message = f"A report has at most {MAX_CARD_ROWS:,} rows of cards, over all bots."
        raise InvalidInput("rulesets", f"{message} Ask for fewer rulesets or bots.")
    if plan.slowest_deal > MAX_DEAL_SECONDS:
        detail = (
            f"Games under these rules last too long: one deal would take about "
            f"{plan.slowest_deal:,.0f} s, and the limit is {MAX_DEAL_SECONDS} s. Ask for quicker "
            "bots; the command line has no such limit."
        )
        raise _too_large(detail, "bots", 0)
    share = min(MAX_SECONDS / plan.cost, kind.max_games / plan.total_games)
    if share >= 1:
        return plan
    fitting = int(plan.stored["games"] * share) // 2 * 2
    if fitting and request.get("games") is None:
        return kind.plan(kind.build(**fields | {"games": fitting}))
    detail = (
        f"This run is too large: {plan.total_games:,} games in all, for about "
        f"{plan.cost:,.0f} s of one core. The limits are {kind.max_games:,} games and "
        f"{MAX_SECONDS:,} s. Ask for at most {fitting} games, for fewer rulesets or for quicker "
        "bots; the command line has no such limit."
    )
    raise _too_large(detail, "games", fitting)


def _plan_fields(request: Json) -> Json:
    return {name: value for name, value in request.items() if name not in SERVICE_FIELDS}


def plan_with(request: Json, records: list[list[bytes]]) -> Json:
    """Returns the stored plan with those real matches, which have limits of their own."""
    plan = plan_for(request).stored
    if not any(records):
        return plan
    real = {"games": plan["games"], "records": [list(map(orjson.loads, it)) for it in records]}
    return REQUESTABLE[request["kind"]].build(**_plan_fields(request) | real)


def _card_rows(plan: Json) -> int:
    game, measure = find_game(plan["game"]), measure_of(plan["game"])
    cards = sum(len(measure.cards(game.ruleset(one))) for one in plan.get("rulesets", []))
    return cards * len(plan["bots"])


def _too_large(detail: str, field: str, fitting: int) -> Problem:
    fields: Json = {"errors": {field: [detail]}, "limit": "simulation_size", "max_games": fitting}
    return Problem("invalid_request", detail, **fields)


def read_request(request: Json) -> Asked:
    """The part of a simulation's admission that only computes.

    Nothing of the caller's is in it yet, so a repeat has the same digest whatever he did meanwhile.
    """
    plan = plan_for(request).stored
    others = {name: request[name] for name in SERVICE_FIELDS if name in request}
    return Asked(plan, _digest(plan | others | {"seed": request.get("seed")}))


def read_record(record: Json, tried: Json | None = None) -> Asked:
    """The same for a review. The record is verified, or the matchmaker's own."""
    plan = review_plan(record)
    if tried:
        plan = plan.trying(tried["index"], tried["actions"])
    return Asked(plan.stored, _digest(plan.stored))


def _digest(plan: Json) -> str:
    return sha256(orjson.dumps(plan, option=orjson.OPT_SORT_KEYS)).hexdigest()


def look_ahead(engine: Engine, asked: Asked, asker: Asker, key: str | None) -> str | None:
    """Returns the run that this key made before, or refuses one too many, before any dear work."""
    with engine.connect() as connection:
        if key is not None and (id := _made_before(connection, asker.owner, key, asked.digest)):
            return id
        require_room(connection, asker, "turn", 0)
    return None


def admit(engine: Engine, asked: Asked, asker: Asker, key: str | None, **columns: Any) -> str:
    """Returns the id of the new run, or of the one that this idempotency key made before."""
    plan, digest = asked
    with taking_turns(engine, asker.address, asker.owner) as connection:
        if key is not None and (id := _made_before(connection, asker.owner, key, digest)):
            return id
        require_room(connection, asker, "simulation", size_of(plan))
        columns |= asker.columns
        return begin(connection, plan, **columns, idempotency_key=key, request_digest=digest)


def _made_before(connection: Connection, owner: str, key: str, digest: str) -> str | None:
    earlier = connection.execute(
        select(simulations.c.id, simulations.c.request_digest).where(
            simulations.c.owner == owner, simulations.c.idempotency_key == key
        )
    ).first()
    if earlier and earlier.request_digest != digest:
        raise InvalidInput("Idempotency-Key", "It was used for another request. Send a new key.")
    return str(earlier.id) if earlier else None


def is_reviewed(connection: Connection, id: str) -> bool:
    """Whether that review is under way or finished. One that failed may start again."""
    status = connection.scalar(select(simulations.c.status).where(simulations.c.id == id))
    return status in ("queued", "running", "finished")


def admit_review(engine: Engine, asked: Asked, asker: Asker) -> None:
    id = asked.review_id
    with taking_turns(engine, asker.address, asker.owner, id) as connection:
        if not is_reviewed(connection, id):
            forget(connection, id)
            require_room(connection, asker, "review", size_of(asked.plan))
            begin(connection, asked.plan, id, **asker.columns)
