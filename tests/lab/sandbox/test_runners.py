"""Building the runners."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tachiai_lab.sandbox import decisions, runners
from tachiai_lab.sandbox.recipes import ingredients
from tests.lab.sandbox.asking import ask, close_processes, python


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    return tmp_path


def test_without_node_the_error_says_what_is_missing_and_nothing_is_left(empty_cache, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(runners.NoRunner, match=r"JavaScript cannot be built\. It needs Node\.js"):
        runners.runner_file("javascript")
    assert [file.name for file in empty_cache.rglob("javascript*")] == ["javascript.lock"]


def test_a_change_to_the_rules_calls_for_another_runner(monkeypatch):
    files = ingredients("python")
    assert "tachiai_sumo/rules/play.py" in files
    monkeypatch.setattr(runners, "ingredients", lambda _: files | {"tachiai/bots.py": b""})
    changed = runners._file_name.__wrapped__("python")
    monkeypatch.undo()
    assert changed != runners.place_of("python").name


@pytest.mark.slow
def test_a_build_on_another_file_system_uses_exactly_the_same_fuel(monkeypatch):
    bot = python(
        "import tachiai\n"
        "state = tachiai.game('sumo').sample(view, 1)\n"
        "print([id(it) for it in {state.copy() for _ in range(50)}], set(view), time.time_ns())"
    )
    ours = ask(bot)
    close_processes()
    with tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None) as at:
        build = [sys.executable, "-m", "tachiai_lab.sandbox.building", "python", f"{at}/other"]
        subprocess.run(build, cwd=at, check=True)
        monkeypatch.setattr(decisions, "runner_file", lambda *_: f"{at}/other")
        theirs = ask(bot)
    assert ours.fault is None
    assert (ours.output, ours.fuel) == (theirs.output, theirs.fuel)
