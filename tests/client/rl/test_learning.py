"""From the environment to a bot that `tachiai eval` measures."""

import json
import subprocess
import sys
from pathlib import Path

import tachiai
from tests.client.test_documented_examples import examples
from tests.harness.parts import run_tachiai

EXAMPLE = Path(__file__).parents[3] / "examples" / "train_policy.py"
STAND_INS = Path(__file__).with_name("stand_ins")


def duel(bot, games):
    options = ["--game", "sumo", "--games", games, "--seed", "unseen", "--jobs", 1, "--json"]
    done = run_tachiai("eval", bot, "random", *options)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert report["forfeits"] == [0, 0]
    return report["score"]


def test_the_example_learns_from_the_rewards_to_beat_random(tmp_path, monkeypatch):
    """With a small learner in the place of its libraries, so that it runs everywhere."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(STAND_INS))
    subprocess.run([sys.executable, EXAMPLE, "--steps", "10000"], check=True)
    assert duel(EXAMPLE, 100) > 0.7


def test_the_pages_examples_run():
    page = {}
    exec(examples("rl.md", "python"), page)
    state = tachiai.game("sumo").new("page")
    assert page["choose"](state.view(state.to_move), state.legal_actions()) in state.legal_actions()
