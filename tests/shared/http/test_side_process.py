import os
import pickle
import signal
import subprocess
import sys

import orjson
import psutil
import pytest

from tachiai_bots import service as bots
from tachiai_matchmaker import service as matchmaker
from tachiai_rules import service as rules
from tachiai_shared.games import IllegalAction, InvalidInput
from tachiai_shared.http.problems import Problem
from tachiai_shared.http.request_reader import Reader
from tachiai_shared.http.side_jobs import LONGEST_JOB
from tachiai_shared.http.side_process import run_aside
from tests.harness.waiting import wait_until


def fail_with(error):
    raise error


def test_jobs_share_one_other_process_which_gives_way_to_the_server():
    assert run_aside(os.getpid) == run_aside(os.getpid) != os.getpid()
    assert run_aside(os.nice, 0) >= min(19, os.nice(0) + 1)


def test_what_a_job_prints_is_not_taken_for_its_answer():
    assert run_aside(print, "noise", flush=True) is None
    assert run_aside(len, b"x" * 5_000_000) == 5_000_000


def test_the_deepest_json_comes_back():
    value = run_aside(orjson.loads, b'[{"a":' * 512 + b"7" + b"}]" * 512)
    for _ in range(512):
        value = value[0]["a"]
    assert value == 7


@pytest.mark.parametrize(
    ("error", "fields"),
    [
        (Problem("invalid_request", "No.", limit="x"), {"status": 422, "extra": {"limit": "x"}}),
        (IllegalAction("rule", "No.", 7), {"rule": "rule", "detail": "No.", "index": 7}),
        (InvalidInput("a.b", "No."), {"field": "a.b", "message": "No."}),
    ],
)
def test_a_refusal_comes_back_whole_and_says_where_it_was_raised(error, fields):
    with pytest.raises(type(error)) as caught:
        run_aside(fail_with, error)
    assert {name: getattr(caught.value, name) for name in fields} == fields
    assert "fail_with" in caught.value.__notes__[0]


def test_a_process_that_dies_costs_only_the_job_that_it_had():
    with pytest.raises(Problem) as caught:
        run_aside(signal.raise_signal, signal.SIGKILL)
    assert caught.value.status == 503
    idle = psutil.Process(run_aside(os.getpid))
    idle.kill()
    wait_until(lambda: idle.status() == psutil.STATUS_ZOMBIE, "it to die")
    assert run_aside(abs, -7) == 7


def spin_from_the_last_moment():
    left, _ = signal.getitimer(signal.ITIMER_PROF)
    assert left == pytest.approx(LONGEST_JOB, abs=0.1)
    signal.setitimer(signal.ITIMER_PROF, 0.01)
    while True:
        pass


def test_a_job_that_would_never_end_is_stopped():
    run_aside(sum, range(20_000_000))
    with pytest.raises(Problem, match="cut short"):
        run_aside(spin_from_the_last_moment)


def test_it_ends_when_its_server_is_killed():
    program = (
        "import os; from tachiai_shared.http.side_process import run_aside;"
        "print(run_aside(os.getpid), flush=True); os.kill(os.getpid(), 9)"
    )
    # Its error output stays open for as long as the side process lives.
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.stdout.strip().isdigit(), ended.stderr) == (True, b"")


def test_every_route_can_be_read_there():
    for route in (*rules.API.routes, *matchmaker.API.routes, *bots.API.routes):
        assert pickle.dumps((Reader(route.options), route.handler)), route.path
