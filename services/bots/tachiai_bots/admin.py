"""What an operator can ask of the bots service."""

from datetime import UTC, datetime

from tachiai_bots import real_matches
from tachiai_bots.deleted_accounts import purge_accounts
from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.migrations import SCHEMA
from tachiai_bots.runs.lifecycle import begin
from tachiai_bots.runs.wakeups import wake_a_worker
from tachiai_lab.league.nightly import nightly_plan
from tachiai_shared.broker import celery_client
from tachiai_shared.settings import Settings
from tachiai_shared.storage.sql import writing

_PATIENCE = 10


def start_nightly(settings: Settings) -> str:
    """Start a nightly run now, on top of the scheduled ones, and return its id."""
    celery = celery_client(settings.require_redis_url(), _PATIENCE)
    engine = SCHEMA.create_engine(settings.require_database_url(), _PATIENCE)
    now, matchmaker = datetime.now(UTC), Matchmaker(settings.matchmaker_url)
    plan = nightly_plan(now.date(), real_matches.for_night(matchmaker, now))
    try:
        with writing(engine) as connection:
            id = begin(connection, plan)
        wake_a_worker(celery)
    finally:
        engine.dispose()
        celery.close()
    return id


def purge(settings: Settings, player_id: str) -> dict[str, int]:
    """Stop and delete an account's simulations, reviews and uploads. Returns how many of each."""
    engine = SCHEMA.create_engine(settings.require_database_url(), _PATIENCE)
    try:
        return purge_accounts(engine, [player_id])
    finally:
        engine.dispose()
