"""The longest that a write waits while Redis is copied for a backup, beside reading it in one step.

The live matches are copies of a real one, from the kept backup. The writer is a process of its
own, and changes the keys that an action changes.
"""

import argparse
import multiprocessing
import time
from collections.abc import Callable
from ctypes import c_double, c_int
from random import Random

from redis import Redis

from tachiai_operating.backups import redis_copy
from tachiai_operating.backups.backup_file import read_entries
from tachiai_shared.storage.redis import create_redis
from tests.harness.redis_server import RedisServer
from tests.released.kept import KEPT

TARGET_SECONDS = 0.25
#: Every match moves once in five seconds.
ACTIONS_A_SECOND = 2000
_PREFIX = "matchmaker:1:"
_ACT = """
for i = 2, #ARGV do
  local match = ARGV[1] .. 'match:' .. ARGV[i]
  redis.call('HINCRBY', match, 'version', 1)
  redis.call('RPUSH', match .. ':log', '{}')
  redis.call('RPUSH', match .. ':events', '{}')
  redis.call('ZINCRBY', ARGV[1] .. 'match-deadlines', 1, ARGV[i])
end
"""


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.backup", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="short runs, with rough figures")
    parser.add_argument("--rate", type=int, default=ACTIONS_A_SECOND, help="actions a second")
    arguments = parser.parse_args()
    matches, rate = 1000 if arguments.quick else 10_000, arguments.rate
    with RedisServer() as server, create_redis(server.url) as redis:
        redis.connection_pool.connection_kwargs["socket_timeout"] = 60
        fill(redis, matches)
        print(f"{matches:,} live matches, and {rate:,} actions a second")
        ways: dict[str, Callable[[], object]] = {
            "no backup": lambda: time.sleep(2),
            "in one step": lambda: redis_copy.read_in_one_step(redis),
            "backup": lambda: redis_copy.read_keys(redis),
        }
        longest = {name: report(name, server.url, matches, rate, way) for name, way in ways.items()}
    verdict = "met" if longest["backup"] <= TARGET_SECONDS else "MISSED"
    ratio = longest["backup"] / longest["in one step"]
    print(f"{ratio:.3f} of the wait in one step; target {TARGET_SECONDS} s: {verdict}")


def fill(redis: Redis, matches: int) -> None:
    with (KEPT / "backup.gz").open("rb") as file:
        entries = [each for each in read_entries(file) if ":match:" in each.get("key", "")]
    events = max(entries, key=lambda each: len(each["words"]) * each["key"].endswith(":events"))
    name = events["key"].removesuffix(":events")
    copies = (
        entry | {"key": entry["key"].replace(name, f"{_PREFIX}match:{number}")}
        for number in range(matches)
        for entry in entries
        if entry["key"].startswith(name)
    )
    redis_copy.replace_keys(redis, copies)
    for index in ("match-deadlines", "listed:sumo"):
        redis.zadd(_PREFIX + index, {str(number): number for number in range(matches)})


def report(name: str, url: str, matches: int, rate: int, work: Callable[[], object]) -> float:
    longest, actions = multiprocessing.RawValue(c_double), multiprocessing.RawValue(c_int)
    writer = multiprocessing.Process(target=write, args=(url, matches, rate, longest, actions))
    writer.start()
    try:
        time.sleep(0.5)
        start, before = time.monotonic(), actions.value
        work()
        seconds = time.monotonic() - start
        kept = (actions.value - before) / seconds
        time.sleep(0.5)
    finally:
        writer.kill()
    print(
        f"  {name:12}{seconds:5.1f} s  {kept:5,.0f} actions/s  longest wait {longest.value:.3f} s"
    )
    return float(longest.value)


def write(url: str, matches: int, rate: int, longest: c_double, actions: c_int) -> None:
    """Each round trip takes all the actions that have fallen due, as many clients would."""
    redis, rng, began = Redis.from_url(url), Random(0), time.monotonic()
    while True:
        due = int((time.monotonic() - began) * rate) - actions.value
        batch = [str(rng.randrange(matches)) for _ in range(min(due, 200))]
        start = time.monotonic()
        redis.eval(_ACT, 0, _PREFIX, *batch)
        longest.value = max(longest.value, time.monotonic() - start)
        actions.value += len(batch)
        time.sleep(0.002)


if __name__ == "__main__":
    main()
