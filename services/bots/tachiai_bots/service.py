"""The bots API, and its wiring."""

from tachiai_bots.api import house_bots, simulations
from tachiai_bots.api.metrics import SimulationMetrics
from tachiai_bots.api.players import Players
from tachiai_bots.runs.watching import Watchers
from tachiai_shared.broker import celery_client
from tachiai_shared.http.routes import Api, Service
from tachiai_shared.settings import Settings
from tachiai_shared.storage import redis, sql

API = Api(
    "bots",
    "The bots service lists the house bots, and runs duels and playtests between them.",
    [house_bots.routes, simulations.routes],
)


def build(settings: Settings) -> Service:
    redis_url = settings.require_redis_url()
    engine = sql.create_engine(settings.require_database_url())
    watchers = Watchers(engine)

    def reach_database() -> None:
        with engine.connect() as connection:
            connection.exec_driver_sql("SELECT 1")

    return Service(
        API,
        simulations.Lab(engine, celery_client(redis_url), watchers, settings.rate_limits),
        authenticate=Players(settings.matchmaker_url).identify,
        checks={"redis": redis.create_redis(redis_url).ping, "database": reach_database},
        outages=sql.UNAVAILABLE,
        collectors=[SimulationMetrics(engine)],
        stop=watchers.stop,
    )
