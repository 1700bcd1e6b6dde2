"""Deletes the cards of players who have deleted their accounts.

Only the matchmaker knows who they are. Asking it at each sweep needs no message that could be
lost, and nothing is deleted unless it answers.
"""

from typing import Final

import httpx
from sqlalchemy import Engine, delete, select, union

from tachiai_bots.runs.lifecycle import IS_SIMULATION
from tachiai_bots.tables import simulations, uploads
from tachiai_shared.logs import get_logger
from tachiai_shared.storage.sql import writing

log = get_logger()

_ASKED_AT_ONCE: Final = 200
_TIMEOUT: Final = 3
#: These hold a custom ruleset whole.
_IS_PRIVATE: Final = IS_SIMULATION & ~simulations.c.listed & simulations.c.owner.is_not(None)


def forget_deleted_players(engine: Engine, matchmaker_url: str) -> None:
    """Their uploads go, and so do their simulations of custom rulesets."""
    query = union(select(uploads.c.owner), select(simulations.c.owner).where(_IS_PRIVATE))
    with engine.connect() as connection:
        owners = list(connection.scalars(query))
    for start in range(0, len(owners), _ASKED_AT_ONCE):
        try:
            gone = _deleted(matchmaker_url, owners[start : start + _ASKED_AT_ONCE])
        except (httpx.HTTPError, ValueError, KeyError) as failure:
            log.warning("deleted_players_unknown", cause=type(failure).__name__)
            return
        if gone:
            with writing(engine) as connection:
                connection.execute(delete(uploads).where(uploads.c.owner.in_(gone)))
                theirs = simulations.c.owner.in_(gone)
                connection.execute(delete(simulations).where(theirs, _IS_PRIVATE))


def _deleted(matchmaker_url: str, ids: list[str]) -> list[str]:
    with httpx.Client(base_url=matchmaker_url, timeout=_TIMEOUT, trust_env=False) as matchmaker:
        answer = matchmaker.post("/v1/players/by-id/deleted", json={"ids": ids})
    return list(answer.raise_for_status().json()["deleted"])
