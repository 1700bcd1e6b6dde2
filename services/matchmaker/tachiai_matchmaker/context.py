"""One process's connections. All that matters is in Redis or SQL, so any process can serve."""

import threading
from queue import Queue
from typing import Final

from tachiai_matchmaker.model.match import Match, Player, Terms
from tachiai_matchmaker.model.results import Places
from tachiai_matchmaker.model.times import SteadyClock
from tachiai_matchmaker.stores.redis.bot_turns import BotTurns
from tachiai_matchmaker.stores.redis.challenges import Challenges
from tachiai_matchmaker.stores.redis.data_format import DataFormat
from tachiai_matchmaker.stores.redis.deadlines import Deadlines
from tachiai_matchmaker.stores.redis.guesses import Guesses
from tachiai_matchmaker.stores.redis.hosted_turns import HostedTurns
from tachiai_matchmaker.stores.redis.matches import Matches
from tachiai_matchmaker.stores.redis.news import News
from tachiai_matchmaker.stores.redis.players import Players
from tachiai_matchmaker.stores.redis.presence import Presence
from tachiai_matchmaker.stores.redis.tickets import Tickets
from tachiai_matchmaker.stores.sql import tables
from tachiai_matchmaker.stores.sql.archive import LaterFormat
from tachiai_matchmaker.stores.sql.migrations import SCHEMA
from tachiai_matchmaker.stores.sql.token_uses import TokenUses
from tachiai_shared.games import State
from tachiai_shared.http.budget import Budget
from tachiai_shared.recent import Recent
from tachiai_shared.settings import Settings
from tachiai_shared.storage import redis, sql
from tachiai_shared.storage.formats import OtherFormat

OUTAGES: Final = (*redis.UNAVAILABLE, *sql.UNAVAILABLE, LaterFormat, OtherFormat)


class Context:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = redis.redis_client(settings)
        self.engine = SCHEMA.create_engine(settings.require_database_url())
        self.data_format = DataFormat(self.redis)
        self.players = Players(self.redis)
        self.tickets = Tickets(self.redis)
        self.challenges = Challenges(self.redis)
        self.matches = Matches(self.redis)
        self.deadlines = Deadlines(self.redis)
        self.bot_turns = BotTurns(self.redis)
        self.hosted_turns = HostedTurns(self.redis)
        self.presence = Presence(self.redis)
        self.guesses = Guesses(self.redis)
        self.token_uses = TokenUses()
        self.steady_clock = SteadyClock()
        #: The app puts its own here.
        self.budget = Budget(enforced=False)
        self.stopping = threading.Event()
        self.news = News(self.redis, self.stopping)
        #: Matches whose house bots' turns have changed, each with the id of the request that did
        #: it. A job sends the tasks, so that no request waits for the broker.
        self.bot_calls: Queue[tuple[Terms, str | None]] = Queue(10_000)
        #: The same for hosted bots, by their owner's id. House bots never wait behind these.
        self.hosted_calls: Queue[tuple[str, str | None]] = Queue(10_000)
        #: Wakes the job that has programs checked.
        self.check_calls: Queue[None] = Queue(1)
        #: With these two, an action needs no reading first. The states are never changed.
        self.recent_matches: Recent[tuple[Match, State]] = Recent(5000)
        #: Each with its player's `News.epoch` from before it was checked.
        self.recent_tokens: Recent[tuple[Player, int]] = Recent(20_000)
        #: Rendered answers, each with its version.
        self.recent_tournaments: Recent[tuple[int, bytes]] = Recent(64)
        #: Where each entrant stands, weighed by their number.
        self.recent_places: Recent[Places] = Recent(20_000)
        #: As of the last probe. Requests skip what can wait, and service time stands still.
        self.database_is_down = False
        self.moves = self.open_sockets = 0

    @property
    def secret(self) -> str:
        return self.settings.require_secret()

    def check_redis(self) -> None:
        """Raises unless Redis holds this format, and would accept a write."""
        self.redis.check_writable()
        self.data_format.check()

    def check_database(self) -> None:
        """Raises unless the database has its tables, and would accept a write."""
        sql.check_writable(self.engine, tables.players)

    def close(self) -> None:
        self.redis.connection_pool.disconnect()
        self.engine.dispose()
