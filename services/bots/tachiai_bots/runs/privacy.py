"""Which runs start private, and what of a run only its owner reads."""

import hmac
import secrets
import time
from contextlib import suppress
from typing import Final

import orjson
from sqlalchemy import Engine, Text, cast, func, select, update

from tachiai_bots.runs.kinds import rulesets_of
from tachiai_bots.tables import simulations, uploads
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.registry import GAMES
from tachiai_shared.http.side_process import run_aside
from tachiai_shared.same_rules import rules_key
from tachiai_shared.storage.sql import writing

COOKIE_SECONDS: Final = 3600


def starts_shared(engine: Engine, owner: str, request: Json, plan: Json) -> bool:
    """Unless the request says, a run is private if it has real matches or an upload's cards."""
    if "shared" in request or request.get("real_matches"):
        return bool(request.get("shared"))
    sent = [it for it in rulesets_of(request) if isinstance(it, dict)]
    if not sent:
        return True
    # As text, since all of an account's uploads take too long to read in this process.
    own = select(cast(uploads.c.ruleset, Text)).where(uploads.c.owner == owner)
    with engine.connect() as connection:
        kept = list(connection.scalars(own))
    plain = [{name: it[name] for name in it if name != "variants"} for it in sent]
    varied = [it for it in rulesets_of(plan) if isinstance(it, dict)]
    return not kept or not run_aside(_any_is_kept, plan["game"], plain + varied, kept)


def _any_is_kept(game: str, rulesets: list[Json], kept: list[str]) -> bool:
    return not _keys(game, rulesets).isdisjoint(_keys(game, list(map(orjson.loads, kept))))


def _keys(game: str, rulesets: list[Json]) -> set[str]:
    keys = set()
    for ruleset in rulesets:
        with suppress(InvalidInput):  # Another game's, or one that cannot be played.
            keys.add(rules_key(GAMES[game], ruleset))
    return keys


def without_comments(report: Json) -> Json:
    """Players wrote their comments for the run's owner, so a shared report leaves them out."""
    if not any(entry.get("comments") for entry in report.get("results", ())):
        return report
    results = [it | {"comments": []} if "comments" in it else it for it in report["results"]]
    return report | {"results": results}


def new_cookie(engine: Engine, id: str) -> str:
    """Returns a signed time, until which its holder reads that run's page as the owner does."""
    secret = func.coalesce(simulations.c.secret, secrets.token_hex(32))
    with writing(engine) as connection:
        signing = update(simulations).where(simulations.c.id == id).values(secret=secret)
        key = connection.scalar(signing.returning(simulations.c.secret))
    return _signed(key or "", str(int(time.time()) + COOKIE_SECONDS))


def holder_of(engine: Engine, id: str, cookie: str) -> str | None:
    """Returns the run's owner, if the cookie is that run's and has not expired."""
    found = select(*simulations.c["owner", "secret"]).where(simulations.c.id == id)
    with engine.connect() as connection:
        owner, secret = connection.execute(found).first() or (None, None)
    until = cookie.partition(".")[0]
    is_genuine = secret and hmac.compare_digest(_signed(secret, until).encode(), cookie.encode())
    return owner if is_genuine and time.time() < int(until) else None


def _signed(secret: str, until: str) -> str:
    return f"{until}.{hmac.digest(secret.encode(), until.encode(), 'sha256').hex()}"
