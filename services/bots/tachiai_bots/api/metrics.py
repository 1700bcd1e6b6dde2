"""Metrics read from the database at each scrape, so that every process gives the same."""

from collections.abc import Iterator

from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import Connection, Engine, func, select

from tachiai_bots.runs.lifecycle import IS_ACTIVE
from tachiai_bots.tables import simulations
from tachiai_lab.league.nightly import NightlyPlan
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS


class SimulationMetrics(Collector):
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def collect(self) -> Iterator[Metric]:
        with self._engine.connect() as connection:
            yield from _backlog(connection)
            yield from _last_night(connection)


def _backlog(connection: Connection) -> Iterator[Metric]:
    unplayed = func.sum(simulations.c.games_total - simulations.c.games_done)
    runs, games = connection.execute(select(func.count(), unplayed).where(IS_ACTIVE)).one()
    yield GaugeMetricFamily("tachiai_simulations_active", "Runs queued or running.", runs)
    yield GaugeMetricFamily("tachiai_simulation_games_left", "Their unplayed games.", games or 0)


def _last_night(connection: Connection) -> Iterator[Metric]:
    night = connection.execute(
        select(simulations.c.finished_at, simulations.c.report["regressions"].label("flagged"))
        .where(simulations.c.kind == NightlyPlan.KIND, simulations.c.status == "finished")
        .order_by(simulations.c.created_at.desc())
        .limit(1)
    ).first()
    yield GaugeMetricFamily(
        "tachiai_nightly_finished_timestamp_seconds",
        "When the last nightly run finished; 0 if none has.",
        night.finished_at if night else 0,
    )
    flagged = {(found["game"], found["bot"]) for found in night.flagged} if night else set()
    weakened = GaugeMetricFamily(
        "tachiai_nightly_bot_weakened",
        "1 if the last nightly run found the bot weaker than before.",
        labels=("game", "bot"),
    )
    for game in GAMES:
        for bot in HOUSE_BOTS:
            weakened.add_metric((game, bot), (game, bot) in flagged)
    yield weakened
