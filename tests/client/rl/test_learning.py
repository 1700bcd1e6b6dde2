"""From the environment to a bot that `tachiai eval` measures."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

import tachiai
from tests.client.test_documented_examples import examples
from tests.harness.parts import run_tachiai

EXAMPLE = Path(__file__).parents[3] / "examples" / "train_policy.py"
BOT = """
import numpy as np, tachiai
encoding, appeal = tachiai.encoding("sumo"), np.array({appeal})
def choose(view, legal_actions):
    mask = encoding.encode(view, legal_actions)["action_mask"]
    return encoding.decode(np.where(mask, appeal, -np.inf).argmax(), view, legal_actions)
"""


def duel(bot, games):
    options = ["--game", "sumo", "--games", games, "--seed", "unseen", "--jobs", 1, "--json"]
    done = run_tachiai("eval", bot, "random", *options)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert report["forfeits"] == [0, 0]
    return report["score"]


def test_a_policy_learnt_from_the_rewards_beats_random(tmp_path):
    """REINFORCE, with one weight for each action, so that it needs no torch."""
    env = tachiai.env("sumo").against(tachiai.house_bot("random", "sumo"))
    rng, appeal = np.random.default_rng(0), np.zeros(env.action_space.n)
    for seed in range(400):
        (_, info), is_over, gradient = env.reset(seed=seed), False, np.zeros_like(appeal)
        while not is_over:
            chances = np.exp(appeal) * info["action_mask"]
            chances /= chances.sum()
            action = rng.choice(len(chances), p=chances)
            gradient -= chances
            gradient[action] += 1
            _, reward, is_over, _, info = env.step(action)
        appeal += 0.05 * reward * gradient
    (bot := tmp_path / "policy.py").write_text(BOT.format(appeal=appeal.tolist()))
    assert duel(bot, 100) > 0.7


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("sb3_contrib"), reason="the example needs sb3-contrib")
def test_the_example_trains_and_then_plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, EXAMPLE, "--steps", "1"], check=True)
    duel(EXAMPLE, 4)


def test_the_pages_examples_run():
    page = {}
    exec(examples("rl.md", "python"), page)
    state = tachiai.game("sumo").new("page")
    assert page["choose"](state.view(state.to_move), state.legal_actions()) in state.legal_actions()
