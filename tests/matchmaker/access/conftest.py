import time

import pytest

from tachiai_matchmaker.stores.redis.scripts import key


@pytest.fixture
def later(server, monkeypatch):
    """Moves the wall clock on, and repays the tallies of guesses by as much."""

    def move(seconds):
        before = time.time_ns
        monkeypatch.setattr(time, "time_ns", lambda: before() + seconds * 10**9)
        for name in server.redis.scan_iter(key("guesses", "*")):
            server.redis.pexpire(name, server.redis.pttl(name) - seconds * 1000)

    return move
