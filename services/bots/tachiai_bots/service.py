"""The bots API, and its wiring."""

from functools import partial

from tachiai_bots import tables
from tachiai_bots.api import goals, house_bots, reviews, simulations
from tachiai_bots.api.metrics import SimulationMetrics
from tachiai_bots.matchmaker import Matchmaker
from tachiai_bots.migrations import SCHEMA
from tachiai_bots.runs.long_polls import Watchers
from tachiai_bots.uploads import routes as uploads
from tachiai_shared.broker import celery_client
from tachiai_shared.http.routes import Api, Service
from tachiai_shared.settings import Settings
from tachiai_shared.storage import redis, sql
from tachiai_shared.storage.formats import OtherFormat

API = Api(
    "bots",
    "The bots service lists the house bots, runs duels and playtests between them, reviews "
    "finished matches, and keeps designers' uploads and goals.",
    [house_bots.routes, simulations.routes, reviews.routes, uploads.routes, goals.routes],
)


def build(settings: Settings) -> Service:
    redis_url = settings.require_redis_url()
    engine = SCHEMA.create_engine(settings.require_database_url())
    watchers, matchmaker = Watchers(engine), Matchmaker(settings.matchmaker_url)

    return Service(
        API,
        simulations.Lab(
            engine, celery_client(redis_url), watchers, settings.rate_limits, matchmaker
        ),
        authenticate=matchmaker.identify,
        checks={
            "redis": redis.redis_client(settings).check_writable,
            "database": partial(sql.check_writable, engine, tables.simulations),
        },
        outages=(*sql.UNAVAILABLE, OtherFormat),
        collectors=[SimulationMetrics(engine)],
        stop=watchers.stop,
    )
