"""Redis is copied in small steps while it is written to, and the copy is still of one instant."""

import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tachiai_operating.backups.redis_copy import read_keys
from tachiai_shared.storage.redis import create_redis
from tests.harness.waiting import wait_until

PURSES = 3000
#: Moves a coin, so keys come and go. `total` counts the moves, and `log` lists them.
MOVE = """
if redis.call('LMOVE', KEYS[1], KEYS[2], 'LEFT', 'RIGHT') then
  redis.call('RPUSH', 'matchmaker:log', redis.call('INCR', 'matchmaker:total'))
end
"""


@pytest.fixture
def redis(redis_server):
    redis_server.client.config_set("appendfsync", "no")
    with redis_server.client.pipeline() as filling:
        for number in range(PURSES):
            filling.rpush(f"matchmaker:purse:{number}", number)
        filling.execute()
    return redis_server


def copy_of(url):
    with create_redis(url) as client:
        return {entry["key"]: entry["words"] for entry in read_keys(client)}


def coins(copy):
    return sorted(int(coin) for key in copy if ":purse:" in key for coin in copy[key])


def test_a_copy_taken_under_writes_is_of_one_instant_and_never_reads_all_at_once(redis, capsys):
    done, rng = threading.Event(), Random(0)

    def keep_moving():
        while not done.is_set():
            purses = [f"matchmaker:purse:{rng.randrange(PURSES)}" for _ in range(2)]
            redis.client.eval(MOVE, 2, *purses)

    with ThreadPoolExecutor(2) as pool:
        movers = [pool.submit(keep_moving) for _ in range(2)]
        try:
            wait_until(lambda: redis.client.exists("matchmaker:total"), "the first move")
            copies = [copy_of(redis.url) for _ in range(3)]
        finally:
            done.set()
    assert [mover.result() for mover in movers] == [None, None]
    for copy in copies:
        assert coins(copy) == list(range(PURSES))
        assert copy["matchmaker:log"][-1:] == copy["matchmaker:total"]
    assert len(copies[0]["matchmaker:log"]) < len(copies[-1]["matchmaker:log"])
    assert "cmdstat_keys" not in redis.client.info("commandstats")
    assert capsys.readouterr().err == ""


def test_a_redis_that_forbids_tracking_is_read_in_one_step_with_a_warning(redis, capsys):
    redis.client.execute_command("ACL", "SETUSER", "default", "-client|tracking")
    assert coins(copy_of(redis.url)) == list(range(PURSES))
    assert "holds up play" in capsys.readouterr().err
