"""The one place that admits simulations, reviews and uploads: by account, by address and in all."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, Table, case, delete, func, select, true

from tachiai_bots.runs.lifecycle import IS_ACTIVE, IS_SIMULATION
from tachiai_bots.tables import simulations, uploads
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing

_MIB: Final = 2**20
#: A run counts as at least this, so that the quota also bounds the rows that admission adds up.
_LEAST_RUN_BYTES: Final = 8 * 2**10
_RUN_SIZE: Final = case(
    (simulations.c.stored_bytes > _LEAST_RUN_BYTES, simulations.c.stored_bytes),
    else_=_LEAST_RUN_BYTES,
)


class Asker(NamedTuple):
    owner: str
    #: A hash that many addresses share, so that no stored row tells where a player was.
    address: str
    is_limited: bool

    @classmethod
    def at(cls, address: str, owner: str, is_limited: bool = True) -> "Asker":
        return cls(owner, sha256(address.encode()).hexdigest()[:4], is_limited)

    @property
    def columns(self) -> dict[str, Any]:
        return {"owner": self.owner, "address": self.address}


@dataclass
class Quota:
    #: An account's refusal has this `limit`. The others have `address_` or `all_` before it.
    name: str
    #: For an account, for an address, and in all. An address has room for a class of 40.
    limits: tuple[int, int, int]
    what: str
    #: What an account at its limit can do. It may name its `{ids}`.
    remedy: str
    table: Table
    counted: ColumnElement[bool]
    #: Each row's bytes. A quota with none counts rows.
    size: ColumnElement[int] | None = None
    least_size: int = 0
    retry_after: int = 3600


SIMULATIONS: Final = Quota(
    "simulations",
    (2, 80, 400),
    "simulations queued or running",
    "You have {ids}. Wait for one, or cancel it with `DELETE /v1/simulations/ID`.",
    simulations,
    IS_ACTIVE & IS_SIMULATION,
    retry_after=10,
)
REVIEWS: Final = Quota(
    "reviews",
    (2, 80, 400),
    "reviews queued or running",
    "Wait for one of yours.",
    simulations,
    IS_ACTIVE & ~IS_SIMULATION,
    retry_after=2,
)
RUN_BYTES: Final = Quota(
    "simulation_bytes",
    (100 * _MIB, 2048 * _MIB, 20_480 * _MIB),
    "of simulations and reviews",
    "Delete old simulations with `DELETE /v1/simulations/ID?forget=true`.",
    simulations,
    true(),
    _RUN_SIZE,
    _LEAST_RUN_BYTES,
)
_DELETE_ONE: Final = "Delete an old one with `DELETE /v1/uploads/ID`."
UPLOADS: Final = Quota("uploads", (100, 4000, 64_000), "uploads", _DELETE_ONE, uploads, true())
UPLOAD_BYTES: Final = Quota(
    "uploads",
    (20 * _MIB, 256 * _MIB, 4096 * _MIB),
    "of uploads",
    _DELETE_ONE,
    uploads,
    true(),
    uploads.c.size,
)
_QUOTAS_OF: Final = {
    "simulation": (SIMULATIONS, RUN_BYTES),
    "turn": (SIMULATIONS,),
    "review": (REVIEWS, RUN_BYTES),
    "upload": (UPLOADS, UPLOAD_BYTES),
}


@contextmanager
def taking_turns(engine: Engine, *names: str) -> Iterator[Connection]:
    """A transaction that waits for others that gave one of these names.

    Give the address, the account and then any other, so that none waits in a circle. SQLite has
    one writer at a time anyway.
    """
    with writing(engine) as connection:
        if connection.dialect.name == "postgresql":
            for name in names:
                connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(name))))
        yield connection


def require_room(connection: Connection, asker: Asker, kind: str, size: int) -> None:
    """Raises a 429 unless the asker may add a `simulation`, `review` or `upload` of that size.

    A `turn` is a simulation whose size is not known yet.
    """
    for quota in _QUOTAS_OF[kind] if asker.is_limited else ():
        row = quota.table.c
        scopes = row.owner == asker.owner, row.address == asker.address, true()
        used = func.count() if quota.size is None else func.coalesce(func.sum(quota.size), 0)
        for place, (scope, limit) in enumerate(zip(scopes, quota.limits, strict=True)):
            total = select(used).select_from(quota.table).where(quota.counted, scope)
            excess = connection.execute(total).scalar_one() - limit
            excess += 1 if quota.size is None else max(size, quota.least_size)
            if excess > 0 and quota is RUN_BYTES:
                excess -= _drop_oldest_reviews(connection, scope, excess)
            if excess > 0:
                ids = select(row.id).where(quota.counted, scopes[0]).limit(2)
                raise _refusal(quota, place, " and ".join(connection.scalars(ids)))


def _drop_oldest_reviews(connection: Connection, scope: ColumnElement[bool], needed: int) -> int:
    """A review can be made again, so it gives way. Returns the bytes that this freed."""
    run = simulations.c
    older = (func.sum(_RUN_SIZE).over(order_by=(run.created_at, run.id)) - _RUN_SIZE).label("older")
    ended = select(run.id, older).where(scope, ~IS_SIMULATION, ~IS_ACTIVE).subquery()
    oldest = run.id.in_(select(ended.c.id).where(ended.c.older < needed))
    return sum(connection.scalars(delete(simulations).where(oldest).returning(_RUN_SIZE)))


def _refusal(quota: Quota, place: int, ids: str) -> Problem:
    limit = quota.limits[place]
    amount = f"{limit:,}" if quota.size is None else f"{limit // _MIB:,} MiB"
    shared = "Try again later, and tell the server's operator if it lasts."
    prefix, holder, remedy = (
        ("", "A player", quota.remedy.format(ids=ids)),
        ("address_", "The players at one network address", shared),
        ("all_", "The server", shared),
    )[place]
    detail = f"{holder} may have {amount} {quota.what}. {remedy}"
    return Problem("rate_limited", detail, retry_after=quota.retry_after, limit=prefix + quota.name)
