"""A whole server whose stores turn read-only, as they do when another becomes the primary."""

import httpx
import pytest

from tests.harness.forwarder import Forwarder
from tests.harness.http_player import HttpPlayer
from tests.harness.postgres import connect
from tests.harness.replicated_redis import ReplicatedRedis
from tests.harness.up import Up
from tests.harness.waiting import PATIENCE, wait_until


@pytest.mark.slow
def test_readiness_names_a_read_only_store_and_play_goes_on_after_it(tmp_path, postgres_server):
    def is_named(fault):
        return fault in http.get("/readyz").text

    with (
        ReplicatedRedis() as pair,
        Forwarder(lambda: pair.primary.port) as address,
        Up(
            tmp_path,
            redis_url=f"redis://127.0.0.1:{address.port}",
            database_url=postgres_server.url,
        ) as up,
        httpx.Client(base_url=up.url, timeout=PATIENCE, trust_env=False) as http,
        connect(postgres_server.url) as admin,
    ):
        player, (old, new) = HttpPlayer(up.url), pair.servers
        match = player.post("/v1/matches", game="face-to-face", bot="greedy")
        player.act(player.await_turn(match["id"]))

        admin.execute("SET default_transaction_read_only = off")
        admin.execute("ALTER SYSTEM SET default_transaction_read_only = on")
        admin.execute("SELECT pg_reload_conf()")
        wait_until(lambda: is_named("database is read-only"))
        assert http.post("/v1/players", json={"name": "refused"}).status_code == 503
        admin.execute("ALTER SYSTEM RESET default_transaction_read_only")
        admin.execute("SELECT pg_reload_conf()")

        old.client.pipeline(transaction=False).publish("any", "").wait(1, 0).execute()
        new.client.replicaof("NO", "ONE")
        old.client.replicaof("127.0.0.1", new.port)
        wait_until(lambda: is_named("redis is read-only"))
        pair.servers.reverse()

        player.verified_record(player.play(match["id"]))
        assert player.get("/readyz")["checks"] == {"redis": "ok", "database": "ok"}
        assert "Restarting" not in up.output()
