"""The engines' speed on one core, beside OpenSpiel's crazy_eights and RLCard's uno.

Neither has our games, so they are baselines only. Figures are by CPU time, in short turns that
alternate between the contestants, so that other load on the machine falls on all alike.
"""

import argparse
import gc
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from operator import truediv
from random import Random
from statistics import median
from typing import Any

import psutil
import pyspiel
import rlcard

from benchmarks import _engine_work
from benchmarks._engine_work import DEALS, WORK, api_games, build, playouts, searches
from benchmarks._engine_work import Contestant as Contestant
from tachiai_shared.games import Game
from tachiai_shared.games.registry import GAMES

PLAYOUT_TARGET = 3
API_TARGET = 5
#: The allocator's pools may still settle by this much.
FLAT_MEGABYTES = 2
#: Playouts may lose this much of another install's speed.
LEAST_SHARE = 0.95


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.engines", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="short runs, with rough figures")
    parser.add_argument("--against", metavar="PYTHON", help="compare with another install instead")
    arguments = parser.parse_args()
    quick, seconds = arguments.quick, 0.4 if arguments.quick else 3.0
    if arguments.against:
        compare_installs(arguments.against, seconds)
        return
    print("Build:", build())
    compare("Random playouts", "OpenSpiel", open_spiel_games(), playouts, seconds, PLAYOUT_TARGET)
    compare("Through tachiai.game", "RLCard", rlcard_games(), api_games, seconds, API_TARGET)
    viewless = partial(api_games, views=False)
    compare("The same with no views", "RLCard", rlcard_games(), viewless, seconds)
    compare("Simulated in search", "OpenSpiel MCTS", open_spiel_searches(), searches, seconds)
    for game in GAMES.values():
        report_memory(game, 20_000 if quick else 1_000_000)


def compare(
    title: str,
    baseline_name: str,
    baseline: Contestant,
    ours: Callable[[Game], Contestant],
    seconds: float,
    target: int | None = None,
) -> None:
    base, *rates = race([baseline, *map(ours, GAMES.values())], seconds)
    print(f"\n{title}, actions a second\n  {baseline_name:16}{base:12,.0f}")
    for id, rate in zip(GAMES, rates, strict=True):
        verdict = f"  target {target}: {_verdict(rate >= target * base)}" if target else ""
        print(f"  {id:16}{rate:12,.0f}  {rate / base:6.2f} times{verdict}", flush=True)


def compare_installs(python: str, seconds: float, turns: int = 40) -> None:
    """Each install works in a process of its own, and they take turns."""
    installs = [
        subprocess.Popen(
            [each, _engine_work.__file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        for each in (sys.executable, python)
    ]

    def answers(question: str) -> Iterator[str]:
        for install in installs:
            assert install.stdin
            assert install.stdout
            print(question, end="", file=install.stdin, flush=True)
            yield install.stdout.readline().strip()

    print("This install is {}, and the other is {}. This one's speed:".format(*answers("")))
    for game, work in product(("face-to-face", "sumo"), WORK):
        question = f"{work} {game} {seconds / turns}\n"
        share = median(truediv(*map(float, answers(question))) for _ in range(turns))
        verdict = f"  target {LEAST_SHARE}: {_verdict(share >= LEAST_SHARE)}"
        print(f"  {game:14}{work:14}{share:6.2f} times{verdict if work == 'playouts' else ''}")
    for install in installs:
        install.communicate()


def race(contestants: list[Contestant], seconds: float, turns: int = 10) -> list[float]:
    actions, spent = [0] * len(contestants), [0.0] * len(contestants)
    for contestant in contestants:
        contestant()
    for turn in range(1, turns + 1):
        for number, contestant in enumerate(contestants):
            while spent[number] < seconds * turn / turns:
                start = time.thread_time()
                actions[number] += contestant()
                spent[number] += time.thread_time() - start
    return [done / cost for done, cost in zip(actions, spent, strict=True)]


def open_spiel_games() -> Contestant:
    """From states that are already dealt, like ours. Its draws count as actions, unlike ours."""
    rng = Random(0)
    deals = [_dealt_crazy_eights(rng) for _ in range(20)]
    return lambda: sum(_random_length(state.clone(), rng) for state in deals)


def open_spiel_searches(simulations: int = 300) -> Contestant:
    """Its C++ bot counts no actions, so each simulation counts as an average random game."""
    rng = Random(0)
    deals = [_dealt_crazy_eights(rng) for _ in range(20)]
    length = sum(_random_length(state.clone(), rng) for state in deals * 20) / (20 * len(deals))
    evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
    bot = pyspiel.MCTSBot(deals[0].get_game(), evaluator, 2.0, simulations, 100, False, 0, False)

    def search() -> int:
        bot.mcts_search(rng.choice(deals))
        return round(simulations * length)

    return search


def rlcard_games() -> Contestant:
    environment, rng = rlcard.make("uno", config={"seed": 0}), Random(0)

    def play() -> int:
        (observation, _), steps = environment.reset(), 0
        while not environment.is_over():
            observation, _ = environment.step(rng.choice(list(observation["legal_actions"])))
            steps += 1
        return steps

    return play


def report_memory(game: Game, games: int) -> None:
    """Most games are playouts; one in 200 is dealt and played through the public API."""
    unchecked, checked, sizes = playouts(game), api_games(game), []
    for batches in (10, games // DEALS):
        for _ in range(batches):
            unchecked()
            checked()
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    flat = _verdict(sizes[1] - sizes[0] < FLAT_MEGABYTES)
    print(f"\nMemory over {games:,} games of {game.id}: {sizes[0]:.1f} to {sizes[1]:.1f} MiB")
    print(f"  target flat: {flat}", flush=True)


def _dealt_crazy_eights(rng: Random) -> Any:
    state = pyspiel.load_game("crazy_eights", {"players": 2}).new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def _random_length(state: Any, rng: Random) -> int:
    actions = 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        actions += 1
    return actions


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


if __name__ == "__main__":
    main()
