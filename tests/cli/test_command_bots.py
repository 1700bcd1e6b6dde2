"""The JavaScript example, in real Node, under each command that takes a bot offline."""

import json
import shutil
from pathlib import Path

import pytest

from tests.harness.parts import run_tachiai
from tests.harness.waiting import PATIENCE
from tests.lab.runs import untimed

EXAMPLE = f"cmd:node '{Path(__file__).parents[2] / 'examples' / 'first_bot.mjs'}'"

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def report_of(*arguments):
    done = run_tachiai(*arguments, "--seed", "s", "--move-time", PATIENCE, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.slow
def test_it_beats_random_at_both_games_and_plays_alike_for_any_jobs():
    sumo, again, face_to_face = (
        report_of("eval", EXAMPLE, "random", "--games", 8, "--game", game, "--jobs", jobs)
        for game, jobs in (("sumo", 1), ("sumo", 2), ("face-to-face", 1))
    )
    assert untimed(sumo) == untimed(again)
    for report in (sumo, face_to_face):
        assert (report["forfeits"], report["score"] > 0.7) == ([0, 0], True)


def test_it_playtests():
    (result,) = report_of("playtest", "--bot", EXAMPLE, "--games", 2, "--jobs", 1)["results"]
    assert (result["bot"], result["games"]) == (EXAMPLE, 2)


def test_a_script_that_is_not_there_is_bad_input():
    done = run_tachiai("eval", "cmd:node gone.js", "random", "--game", "sumo", "--jobs", 1)
    assert done.returncode == 2
    assert "gone.js: It never read its input. Its process ended (exit status 1)." in done.stderr
