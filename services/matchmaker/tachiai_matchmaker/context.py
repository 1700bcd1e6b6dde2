"""One process's connections. All that matters is in Redis or SQL, so any process can serve."""

import threading
from queue import Queue
from typing import Final

from tachiai_matchmaker.match import Match, Player
from tachiai_matchmaker.news import News
from tachiai_matchmaker.recent import Recent
from tachiai_matchmaker.scripts import Scripts
from tachiai_shared.games import State
from tachiai_shared.house import BotTurn
from tachiai_shared.settings import Settings
from tachiai_shared.storage import redis, sql

OUTAGES: Final = redis.UNAVAILABLE + sql.UNAVAILABLE


class Context:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = redis.create_redis(settings.require_redis_url())
        self.engine = sql.create_engine(settings.require_database_url())
        self.run = Scripts(self.redis).run
        self.stopping = threading.Event()
        self.news = News(self.redis, self.stopping)
        #: Tasks on their way to the broker, which no request waits for.
        self.bot_turns: Queue[BotTurn] = Queue(10_000)
        #: With these two, an action needs no reading first. The states are never changed.
        self.recent_matches: Recent[tuple[Match, State]] = Recent(2000)
        self.recent_tokens: Recent[Player] = Recent(4000)
        #: As of the last probe. Requests skip what can wait, and service time stands still.
        self.database_is_down = False

    @property
    def secret(self) -> str:
        return self.settings.require_secret()

    def close(self) -> None:
        self.redis.connection_pool.disconnect()
        self.engine.dispose()
