from contextlib import ExitStack

import pytest

from tachiai_shared.http.problems import Problem
from tachiai_shared.http.rate_limits import MOST_WAITING, RateLimiter


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def admitted(rate, seconds, cost=0.0, connections=8):
    """How many requests get through, of a client that sends `rate` a second."""
    clock = Clock()
    limiter = RateLimiter(clock)
    count = 0
    for number in range(rate * seconds):
        clock.now += 1 / rate
        try:
            limiter.admit("client")
        except Problem:
            continue
        limiter.charge("client", str(number % connections), computed_seconds=cost)
        count += 1
    return count


def test_a_client_under_the_rate_never_meets_the_limit():
    assert admitted(rate=490, seconds=130, cost=0.0004) == 490 * 130


def test_a_flood_gets_its_burst_and_then_the_rate():
    assert admitted(rate=2000, seconds=70) == pytest.approx(5000 + 500 * 70, abs=2)


@pytest.mark.parametrize("rate", [250, 1000, 4000])
def test_one_request_at_a_time_never_meets_the_limit_even_if_it_fills_the_processor(rate):
    assert admitted(rate, seconds=70, cost=1 / rate, connections=1) == rate * 70


@pytest.mark.parametrize("connections", [1, 8])
def test_costly_requests_get_a_quarter_of_the_processor(connections):
    seconds = admitted(rate=10, seconds=600, cost=0.1, connections=connections) * 0.1
    assert seconds == pytest.approx(600 / 4, abs=3)


def test_one_client_cannot_have_more_than_twenty_bodies_of_the_largest_size_read_at_once():
    limiter, chunk = RateLimiter(Clock()), 16 * 1024
    for _ in range(19 * 64):
        limiter.admit("client", chunk)
    with pytest.raises(Problem, match="too large"):
        [limiter.admit("client", chunk) for _ in range(64)]


def test_a_client_may_have_only_so_many_requests_waiting():
    limiter = RateLimiter()
    with ExitStack() as held:
        for _ in range(MOST_WAITING):
            held.enter_context(limiter.waiting("client"))
        held.enter_context(limiter.waiting("another"))
        with pytest.raises(Problem, match="waiting"):
            held.enter_context(limiter.waiting("client"))
    with limiter.waiting("client"):
        pass
