"""A matchmaker in this process, on real Redis and SQL.

Its background jobs run only when a test says so, and service time stands still in between.
"""

from dataclasses import asdict

import httpx
import pytest

from tachiai_matchmaker.lobby import queues
from tachiai_matchmaker.model.ratings import Rating
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.play import settlement
from tachiai_matchmaker.service import build
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.sql import migrations, ratings, tables
from tachiai_matchmaker.stores.sql.token_uses import TokenUses
from tachiai_shared.http.app import create_app
from tachiai_shared.settings import Settings
from tachiai_shared.storage import redis, sql
from tests.harness.parts import SECRET
from tests.harness.waiting import PATIENCE
from tests.matchmaker.driving import Visitor, advance


class Server:
    def __init__(self, settings):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(redis, "TIMEOUT", PATIENCE)
            self.service = build(settings)
        self.settings, self.context = settings, self.service.context
        self.context.engine = sql.create_engine(settings.database_url, PATIENCE)
        self.redis = self.context.redis
        # No limit on requests a second: these tests are about the matchmaker's own quotas.
        app = create_app(Settings(rate_limits=False), [self.service])

        def as_wsgi_has_it(environ, start_response):
            environ["PATH_INFO"] = environ["PATH_INFO"].encode().decode("latin-1")
            return app(environ, start_response)

        transport = httpx.WSGITransport(as_wsgi_has_it)
        self.anyone = Visitor(httpx.Client(transport=transport, base_url="http://tachiai"))
        self._app = as_wsgi_has_it

    def visitor_at(self, address="127.0.0.1", url="http://tachiai"):
        """A client with an address and cookies of its own."""
        transport = httpx.WSGITransport(self._app, remote_addr=address)
        return Visitor(httpx.Client(transport=transport, base_url=url))

    def reset(self):
        self.redis.flushall()
        self.context.settings, self.context.database_is_down = self.settings, False
        self.context.bot_calls.queue.clear()
        self.context.hosted_calls.queue.clear()
        self.context.token_uses = TokenUses()
        with self.context.engine.begin() as connection:
            for table in tables.metadata.sorted_tables:
                connection.execute(table.delete())

    def pass_time(self, seconds):
        advance(self.redis, seconds)
        self.context.deadlines.tick()
        self.redis.hdel(key("time"), "ticked_at")
        queues.pair_all(self.context)

    def settle(self):
        for id in self.redis.zrange(key("unsettled"), 0, -1):
            settlement.settle(self.context, id.decode())

    def rated_match(self, first, second, game="sumo"):
        tickets = [player.queue(game) for player in (first, second)]
        while (id := second.ticket(tickets[1])["match"]) is None:
            assert first.ticket(tickets[0])["status"] == "waiting"
            self.pass_time(10)
        for player in (first, second):
            player.match(id)
        return id

    def set_standing(self, player, game="sumo", **changes):
        established = Rating(deviation=60, rated_ms=now_ms(), games=20, proven_games=20)
        with sql.writing(self.context.engine) as connection:
            ratings.lock(connection, [player.id], game)
            ratings.save(connection, player.id, game, Rating(**asdict(established) | changes))
        return player


@pytest.fixture(scope="module")
def module_server(shared_redis, module_database_url):
    migrations.upgrade(module_database_url)
    server = Server(Settings(shared_redis.url, module_database_url, SECRET))
    yield server
    server.context.close()


@pytest.fixture
def server(module_server):
    module_server.reset()
    return module_server


@pytest.fixture
def anyone(server):
    return server.anyone


@pytest.fixture
def ada(anyone):
    return anyone.sign_up("ada")


@pytest.fixture
def bob(anyone):
    return anyone.sign_up("bob")


@pytest.fixture
def eve(anyone):
    return anyone.sign_up("eve")


@pytest.fixture
def four(anyone, ada, bob, eve):
    return [ada, bob, eve, anyone.sign_up("zoe")]
