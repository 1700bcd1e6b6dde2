import httpx
import pytest

from tachiai_matchmaker.players.tokens import seat_token
from tachiai_matchmaker.stores.redis.scripts import key
from tachiai_matchmaker.stores.sql import migrations
from tests.harness.parts import SECRET, Serve
from tests.harness.waiting import PATIENCE, wait_until
from tests.matchmaker.driving import Visitor
from tests.system.matchmaker.cluster import metric


@pytest.mark.slow
def test_metrics_count_each_thing_once_across_a_servers_workers(redis_server, tmp_path):
    stores = {"redis_url": redis_server.url, "database_url": f"sqlite:///{tmp_path / 'a.db'}"}
    migrations.upgrade(stores["database_url"])
    # A new connection each time, so that the requests spread over the workers.
    options = {"limits": httpx.Limits(max_keepalive_connections=0), "timeout": PATIENCE}
    with (
        Serve("matchmaker", tmp_path, workers=2, **stores) as server,
        httpx.Client(base_url=server.url, trust_env=False, verify=False, **options) as http,
    ):
        for number in range(6):
            player = Visitor(http).sign_up()
            ticket = player.queue(bot_after=0)
            match = player.match(player.get(f"/v1/tickets/{ticket['id']}?wait=30")["match"])
            while match["legal_actions"]:
                match = player.act(match)
            bot = Visitor(http, seat_token(SECRET, match["id"], 1 - match["seat"]))
            bot.act(bot.match(match["id"]))
            if number % 2:
                player.resign(match["id"])
        ticket = player.queue()
        expected = {
            "tachiai_queue_tickets": 1,
            "tachiai_queue_wait_seconds_count": 6,
            "tachiai_bot_reply_seconds_count": 6,
            "tachiai_live_matches": 3,
            "tachiai_matches_settled_total": 3,
            "tachiai_settling_seconds_count": 3,
            "tachiai_settling_lag_seconds": 0,
        }
        wait_until(lambda: not redis_server.client.exists(key("unsettled")))
        for _ in range(2):
            player.ticket(ticket)
            assert {name: metric(http, name) for name in expected} == expected
