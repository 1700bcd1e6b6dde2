"""Trains a Sumo policy with sb3-contrib's masked PPO, and plays it as a bot.

python examples/train_policy.py
tachiai eval examples/train_policy.py random --game sumo
"""

import argparse
import time
from functools import cache
from pathlib import Path
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import tachiai

ENCODING = tachiai.encoding("sumo")
POLICY = Path(f"sumo-policy-v{ENCODING.version}.zip")

# The network is too small to gain from more.
torch.set_num_threads(1)


def train(opponent: str, steps: int, seed: int) -> None:
    bot = tachiai.house_bot(opponent, "sumo")
    games = make_vec_env(lambda: tachiai.env("sumo").against(bot), n_envs=64, seed=seed)
    model = MaskablePPO(
        "MlpPolicy",
        games,
        n_steps=128,
        batch_size=1024,
        n_epochs=4,
        # The last round overshoots `steps`, which makes `left` negative.
        learning_rate=lambda left: 2e-3 * max(left, 0),
        gamma=1.0,
        gae_lambda=0.8,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
        verbose=1,
    )
    model.learn(steps, log_interval=4).save(POLICY)
    print(f"Wrote {POLICY} after {time.process_time():.0f} s of processor time.")


@cache
def policy() -> Any:
    return MaskablePPO.load(POLICY)


def choose(view: tachiai.Json, legal_actions: list[tachiai.Json]) -> tachiai.Json:
    seen = ENCODING.encode(view, legal_actions)
    mask = seen["action_mask"]
    number, _ = policy().predict(seen["observation"], action_masks=mask, deterministic=True)
    return ENCODING.decode(number, view, legal_actions)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a Sumo policy.")
    parser.add_argument("--opponent", default="random", help="a house bot")
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    train(**vars(parser.parse_args()))
else:
    # As the bot loads, or its first move would be charged for it.
    policy()
