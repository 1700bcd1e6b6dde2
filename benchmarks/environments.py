"""Random play through `tachiai.env`, beside PettingZoo's texas_holdem_v4, by CPU time."""

import argparse
from random import Random
from typing import Any

import pettingzoo

import tachiai
from benchmarks._engine_work import Contestant
from benchmarks.engines import compare
from tachiai_shared.games import Game

TARGET = 5


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.environments", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="short runs, with rough figures")
    seconds = 0.4 if parser.parse_args().quick else 3.0
    holdem = pettingzoo.make("aec", "classic/texas_holdem-v4")
    compare("Random play", "texas_holdem_v4", random_games(holdem), ours, seconds, TARGET)
    bare = random_games(holdem.unwrapped)
    compare("The same, without the baseline's wrappers", "texas_holdem_v4", bare, ours, seconds)


def ours(game: Game) -> Contestant:
    return random_games(tachiai.env(game.id))


def random_games(env: Any) -> Contestant:
    """PettingZoo's usual loop. A game's deal counts in the time, and only real actions as steps."""
    rng = Random(0)
    env.reset(seed=0)

    def play() -> int:
        env.reset()
        steps = 0
        for _agent in env.agent_iter():
            seen, _, is_over, _, _ = env.last()
            env.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0]))
            steps += not is_over
        return steps

    return play


if __name__ == "__main__":
    main()
