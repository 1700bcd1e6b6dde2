"""Metrics. Each event is counted by the one process whose write made it; gauges come from Redis."""

from collections.abc import Iterator

from prometheus_client import Counter, Histogram
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.match import QUEUES, Summary
from tachiai_matchmaker.model.times import now_ms

_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 20, 30, 60, 300)

QUEUE_WAIT = Histogram(
    "tachiai_queue_wait_seconds", "From joining to a match.", ("game", "clock"), buckets=_SECONDS
)
BOT_REPLY = Histogram(
    "tachiai_bot_reply_seconds", "A house bot's time to act.", ("game", "bot"), buckets=_SECONDS
)
_SETTLING = Histogram(
    "tachiai_settling_seconds", "From a match's end until it is in SQL.", buckets=_SECONDS
)
_SETTLED = Counter("tachiai_matches_settled", "Matches stored in SQL.", ("game", "status"))


def note_settled(summary: Summary) -> None:
    _SETTLED.labels(summary.terms.game, summary.status).inc()
    _SETTLING.observe(max(0, now_ms() - (summary.finished_ms or 0)) / 1000)


class LiveGauges(Collector):
    """The same in every replica, so aggregate them with `max`."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def collect(self) -> Iterator[Metric]:
        waiting = GaugeMetricFamily(
            "tachiai_queue_tickets", "Tickets waiting.", labels=("game", "clock")
        )
        for game, clock in QUEUES:
            waiting.add_metric((game, clock), self._context.tickets.count(game, clock))
        yield waiting
        live, bot_turns, unsettled, oldest_ms = self._context.deadlines.backlog()
        hosted_turns = len(self._context.hosted_turns.waiting())
        lag = 0 if oldest_ms is None else max(0, now_ms() - oldest_ms) / 1000
        for name, meaning, value in (
            ("tachiai_live_matches", "Matches in play.", live),
            ("tachiai_bot_turns", "Matches in which a house bot is to move.", bot_turns),
            ("tachiai_hosted_turns", "Matches in which a hosted bot is to move.", hosted_turns),
            ("tachiai_unsettled_matches", "Ended matches not yet in SQL.", unsettled),
            ("tachiai_settling_lag_seconds", "The oldest one's age.", lag),
        ):
            yield GaugeMetricFamily(name, meaning, value)
