"""Every released Python name, command, flag and setting is still there."""

import json
import subprocess
import sys

import pytest

from tests.released.kept import SURFACE, read

THEN = read("surface.json")


@pytest.fixture(scope="module")
def now():
    return json.loads(subprocess.check_output([sys.executable, SURFACE]))


def takes_every_call_of(then, now):
    def by_place(parameters):
        return [each for each in parameters if each["kind"].startswith("POSITIONAL")]

    added = [each for each in now if each not in then and not each["kind"].startswith("VAR_")]
    return (
        all(each in now for each in then)
        and by_place(now)[: len(by_place(then))] == by_place(then)
        and all(each["default"] is not None for each in added)
    )


def test_every_python_name_takes_the_calls_that_it_took(now):
    assert THEN["python"].keys() - now["python"].keys() == set()
    functions = {name: then for name, then in THEN["python"].items() if then is not None}
    assert {"game", "Client", "Client.play", "Game.new", "State.apply"} <= functions.keys()
    for name, then in functions.items():
        assert takes_every_call_of(then, now["python"][name]), name


@pytest.mark.parametrize("name", THEN["commands"])
def test_a_command_keeps_its_arguments_and_flags_and_needs_no_more(now, name):
    then, today = THEN["commands"][name], now["commands"][name]
    assert then["flags"].keys() - today["flags"].keys() == set()
    assert [f for f, needed in today["flags"].items() if needed and not then["flags"].get(f)] == []
    assert len(today["arguments"]) >= len(then["arguments"])
    assert sum(today["arguments"]) <= sum(then["arguments"])


def test_every_setting_is_still_read(now):
    assert "TACHIAI_REDIS_URL" in THEN["settings"]
    assert set(THEN["settings"]) - set(now["settings"]) == set()
