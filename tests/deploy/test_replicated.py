"""The `replicated` overlay's servers and Sentinels, which find each other through a mock DNS."""

import pytest

from tachiai_shared.broker import celery_client
from tachiai_shared.storage import redis
from tests.deploy.manifests import render
from tests.deploy.network import own_network
from tests.deploy.stateful_sets import SENTINELS, SERVERS, StatefulSets, valkey_folder
from tests.harness.waiting import PATIENCE, wait_until
from tests.released.installing import unpack_release

pytestmark = pytest.mark.slow


@pytest.fixture
def sets(tmp_path):
    # These may download their programs, which they cannot do inside.
    valkey_folder(), render("replicated")
    with own_network() as dns, StatefulSets(dns, tmp_path) as running:
        yield running


def start_all(sets, objects, password):
    sets.start(SENTINELS + SERVERS, objects, password)
    sets.wait_until_whole()


def url(password, suffix=""):
    hosts = ",".join(name + suffix for name in SENTINELS)
    return f"redis+sentinel://:{password}@{hosts}/tachiai"


def count(client):
    return wait_until(lambda: client.replicated("INCR", "count"), ignoring=redis.UNAVAILABLE)


def stored(client, key):
    return wait_until(lambda: client.replicated("GET", key), key, ignoring=redis.UNAVAILABLE)


def test_a_lost_machine_is_replaced_while_dns_is_silent_and_a_new_password_keeps_that(sets):
    start_all(sets, render("replicated"), "first")
    client = redis.create_redis(url("first"), replicas=1)
    count(client)

    sets.dns.is_silent = True
    sets.delete("redis-0", "sentinel-0", gently=False)
    assert count(client) > 1
    celery_client(url("first"), PATIENCE).send_task("any")
    promoted = sets.primary()
    client.replicated("SET", "move", "made")

    sets.dns.is_silent = False
    sets.start(["redis-0", "sentinel-0"], render("replicated"), "first")
    sets.wait_until_whole()

    # As docs/kubernetes.md says. The Services get new addresses too, as in a restored cluster.
    sets.delete(*SENTINELS, *SERVERS)
    sets.make_services()
    start_all(sets, render("replicated"), 'se"c\\ond')
    assert sets.primary() == promoted != "redis-0"
    assert stored(redis.create_redis(url("se%22c%5Cond"), replicas=1), "move") == b"made"
    for pod in sets.pods.values():
        with pytest.raises(Exception, match="invalid username-password"):
            pod.client.auth("first")


def test_the_overlay_of_0_2_0_is_replaced_with_its_data_and_its_url_but_never_mixed(sets, tmp_path):
    unpack_release(tmp_path / "released", "758000d")
    start_all(sets, render("replicated", tmp_path / "released" / "deploy" / "k8s"), "same")
    client = redis.create_redis(url("same", ".sentinel"), replicas=1)
    count(client)
    client.replicated("SET", "move", "made")

    # Applied too early, it rolls the last pod of each.
    sets.delete("redis-2", "sentinel-2")
    sets.start(["redis-2", "sentinel-2"], render("replicated"), "same")
    for pod in (sets.pods["redis-2"], sets.pods["sentinel-2"]):
        wait_until(lambda pod=pod: pod.output().count("Sentinels of 0.2.0") > 1, "it to wait")
        assert not pod.is_ready()
    count(client)

    sets.delete(*SENTINELS, *SERVERS)
    start_all(sets, render("replicated"), "same")
    assert stored(client, "move") == b"made"
    for name in SENTINELS:
        assert "redis-0.redis" not in (tmp_path / name / "data" / "sentinel.conf").read_text()
