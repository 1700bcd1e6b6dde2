import pytest
from kombu.exceptions import OperationalError
from redis.exceptions import NoScriptError

from tachiai_shared.broker import celery_client, queue_lists
from tachiai_shared.settings import Settings
from tachiai_shared.storage import redis
from tests.harness.forwarder import Forwarder
from tests.harness.replicated_redis import ReplicatedRedis, WatchedRedis
from tests.harness.waiting import wait_until


@pytest.fixture
def pair():
    with ReplicatedRedis(replicas=1) as servers:
        yield servers


def client_of(servers):
    variables = {"TACHIAI_REDIS_URL": servers.url, "TACHIAI_REDIS_REPLICAS": "1"}
    client = redis.redis_client(Settings.from_env(variables))
    wait_until(lambda: client.check_writable() is None, ignoring=redis.UNAVAILABLE)
    return client


def test_a_reply_means_that_the_replica_has_the_write(pair):
    client = client_of(pair)
    for count in range(1, 50):
        assert client.replicated("INCR", "count") == count
        assert int(pair.replicas[0].client.get("count")) == count
    with pytest.raises(NoScriptError):
        client.replicated("EVALSHA", "0" * 40, 0)


def test_a_read_waits_for_what_another_connection_wrote(pair):
    client = client_of(pair)
    pair.replicas[0].pause()
    pair.primary.client.set("move", "made")
    with pytest.raises(redis.UNAVAILABLE, match="0 of the 1 replicas"):
        client.replicated("GET", "move")
    pair.replicas[0].resume()
    read = wait_until(lambda: client.replicated("GET", "move"), ignoring=redis.UNAVAILABLE)
    assert read == b"made"


def test_nothing_more_is_written_while_the_replica_is_away(pair):
    client = client_of(pair)
    pair.replicas[0].kill()
    for _ in range(2):
        with pytest.raises(redis.UNAVAILABLE):
            client.replicated("INCR", "count")
    assert pair.primary.client.get("count") == b"1"


def test_both_clients_leave_a_primary_that_has_been_demoted(pair):
    old, new = pair.servers
    with Forwarder(lambda: pair.primary.port) as address:
        url = f"redis://127.0.0.1:{address.port}"
        client, celery = redis.create_redis(url), celery_client(url, 30)
        client.check_writable()
        celery.send_task("before")
        new.client.replicaof("NO", "ONE")
        old.client.replicaof("127.0.0.1", new.port)
        pair.servers.reverse()
        with pytest.raises(redis.UNAVAILABLE, match="read only"):
            client.check_writable()
        with pytest.raises(OperationalError, match="read only"):
            celery.send_task("refused")
        client.check_writable()
        celery.send_task("after")
    assert b"after" in new.client.lindex(queue_lists("celery")[1], 0)


@pytest.mark.slow
def test_both_clients_follow_the_sentinels_when_the_primary_comes_back_empty():
    with WatchedRedis() as servers:
        client, celery, old = client_of(servers), celery_client(servers.url, 30), servers.primary
        client.replicated("SET", "move", "made")
        celery.send_task("before")
        old.lose_data(wait=False)
        read = wait_until(lambda: client.replicated("GET", "move"), ignoring=redis.UNAVAILABLE)
        assert read == b"made"
        wait_until(lambda: celery.send_task("after"), ignoring=OperationalError)
        servers.wait_until_whole()
        assert servers.primary is not old
        assert b"after" in servers.primary.client.lindex(queue_lists("celery")[1], 0)
        assert wait_until(lambda: old.client.get("move"), ignoring=redis.UNAVAILABLE) == b"made"


@pytest.mark.slow
def test_a_primary_that_wakes_during_its_failover_acknowledges_nothing_that_is_then_lost():
    def count():
        acknowledged.append(client.replicated("INCR", "count"))
        return servers.primary is not old

    with WatchedRedis() as servers:
        client, acknowledged = client_of(servers), []
        old = servers.freeze_until_promotion()
        old.resume()
        wait_until(count, ignoring=redis.UNAVAILABLE)
        servers.wait_until_whole()
        wait_until(count, ignoring=redis.UNAVAILABLE)
    assert acknowledged == sorted(set(acknowledged))
