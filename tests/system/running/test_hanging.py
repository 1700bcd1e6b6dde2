"""Parts of `tachiai up` that still exist, but have stopped working."""

import re
import time

import pytest

from tachiai_operating import pulse
from tests.harness.http_player import HttpPlayer
from tests.harness.process import is_running
from tests.harness.up import Up
from tests.harness.waiting import wait_until


@pytest.fixture(scope="module")
def up(tmp_path_factory):
    with Up(tmp_path_factory.mktemp("up")) as server:
        yield server


def family(up, name):
    part = up.part(name)
    return [part, *part.children(recursive=True)]


def restarts_during_a_rated_match(up, frozen):
    player, said = HttpPlayer(up.url), len(up.output())
    for process in frozen:
        process.suspend()
    match = player.play(player.queue("face-to-face", clock="blitz", bot_after=0))
    assert match["rated"]
    player.verified_record(match)
    wait_until(lambda: not any(map(is_running, frozen)), "the frozen processes to be replaced")
    return set(re.findall(r"Restarting (\S+), which hung", up.output()[said:]))


@pytest.mark.slow
def test_frozen_workers_and_beat_are_replaced_and_no_other_part(up):
    names = {"live-worker", "simulation-worker", "beat"}
    frozen = [process for name in names for process in family(up, name)]
    assert restarts_during_a_rated_match(up, frozen) == names


@pytest.mark.slow
def test_a_worker_whose_pool_is_frozen_is_replaced_and_no_other_part(up):
    wait_until(lambda: len(family(up, "live-worker")) > 3, "its pool")
    assert restarts_during_a_rated_match(up, family(up, "live-worker")[1:]) == {"live-worker"}


@pytest.mark.slow
def test_a_frozen_redis_and_server_are_replaced_and_not_the_parts_that_wait_for_them(up):
    frozen = family(up, "redis") + family(up, "server")
    assert restarts_during_a_rated_match(up, frozen) == {"redis", "server"}


def test_the_watchers_own_stall_is_not_held_against_a_part(monkeypatch):
    now, beats = [0.0], [0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    watched = pulse.Pulse(lambda: beats[0])

    def has_stopped_after(seconds):
        now[0] += seconds
        return watched.has_stopped()

    beats[0] += 1
    assert not has_stopped_after(1)
    assert not has_stopped_after(3600)
    beats[0] += 1
    assert [has_stopped_after(1) for _ in range(21)] == [False] * 20 + [True]
