"""Every released Python name, command, flag and setting is still there."""

import json
import re
import subprocess
import sys

import pytest

from tests.released.kept import RELEASES, SURFACE

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=str)


@pytest.fixture(scope="module")
def now():
    return json.loads(subprocess.check_output([sys.executable, SURFACE]))


def takes_every_call_of(*signatures):
    # A default that is an object shows its address, which differs in every process.
    then, now = json.loads(re.sub(" at 0x[0-9a-f]+", "", json.dumps(signatures)))
    # No caller passes `self`, whose kind differs between the compiled build and plain Python.
    then, now = ([each for each in one if each["name"] != "self"] for one in (then, now))

    def by_place(parameters):
        return [each for each in parameters if each["kind"].startswith("POSITIONAL")]

    added = [each for each in now if each not in then and not each["kind"].startswith("VAR_")]
    return (
        all(each in now for each in then)
        and by_place(now)[: len(by_place(then))] == by_place(then)
        and all(each["default"] is not None for each in added)
    )


def test_every_python_name_takes_the_calls_that_it_took(release, now):
    names = release.read("surface.json")["python"]
    assert names.keys() - now["python"].keys() == set()
    functions = {name: then for name, then in names.items() if then is not None}
    assert {"game", "Client", "Client.play", "Game.new", "State.apply"} <= functions.keys()
    for name, then in functions.items():
        assert takes_every_call_of(then, now["python"][name]), name


def test_every_command_keeps_its_arguments_and_flags_and_needs_no_more(release, now):
    commands = release.read("surface.json")["commands"]
    assert {"up", "connect", "admin restore"} <= commands.keys()
    for name, then in commands.items():
        today = now["commands"][name]
        assert then["flags"].keys() - today["flags"].keys() == set(), name
        needed = [flag for flag, required in today["flags"].items() if required]
        assert [flag for flag in needed if not then["flags"].get(flag)] == [], name
        assert len(today["arguments"]) >= len(then["arguments"]), name
        assert sum(today["arguments"]) <= sum(then["arguments"]), name


def test_every_setting_is_still_read(release, now):
    settings = release.read("surface.json")["settings"]
    assert "TACHIAI_REDIS_URL" in settings
    assert set(settings) - set(now["settings"]) == set()
