"""Service time, and what is waiting on it."""

from typing import NamedTuple

from tachiai_matchmaker.stores.redis import service_time
from tachiai_matchmaker.stores.redis.scripts import Store, key


class Backlog(NamedTuple):
    live_matches: int
    bot_turns: int
    unsettled: int
    #: When the oldest unsettled match ended.
    oldest_unsettled_ms: float | None


class Deadlines(Store):
    def tick(self) -> bool:
        """Advance service time, and end what is overdue. Returns whether more is overdue."""
        return bool(self._run("tick"))

    def service_now(self) -> int:
        pipeline = self._redis.pipeline(transaction=False)
        wall, stored = pipeline.time().hmget(key("time"), service_time.FIELDS).execute()
        return service_time.read_service_time(wall, stored).now

    def backlog(self) -> Backlog:
        names = ("match-deadlines", "bot-turns", "unsettled")
        live, bot_turns, unsettled = (self._redis.zcard(key(name)) for name in names)
        oldest = self._redis.zrange(key("unsettled"), 0, 0)
        ended = oldest and self._redis.hget(key("match", oldest[0].decode()), "finished")
        return Backlog(live, bot_turns, unsettled, float(ended) if ended else None)
